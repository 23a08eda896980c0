//! What the larger dialogs work with, besides the world.

use lifepool_protocol::Area;

use super::prompts::Prompt;
use crate::desktop::net::Thumbnails;
use crate::desktop::play::{actions::Buttons, jobs::Jobs};

pub(super) struct DialogContext<'a> {
    pub(super) jobs: &'a mut Jobs,
    pub(super) thumbnails: &'a mut Thumbnails,
    pub(super) buttons: &'a mut Buttons,
    pub(super) selection: Option<Area>,
    /// Takes the dialog's place.
    pub(super) prompt: Option<Prompt>,
}
