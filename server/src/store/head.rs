//! The one record of a world that is rewritten.

use lifepool_engine::Outline;
use lifepool_protocol::{Keys, WorldStatus};
use serde::{Deserialize, Serialize};

use crate::room::{Receipts, Saves};
use crate::settings::Settings;

/// Everything of a world but its cells and journal.
#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) keys: Keys,
    pub(crate) settings: Settings,
    pub(crate) timeline: Outline,
    pub(crate) saves: Saves,
    pub(crate) receipts: Receipts,
    /// What is left of a step that was under way.
    pub(crate) owed_generations: u32,
    /// For the lobby, while the world is not loaded.
    pub(crate) status: WorldStatus,
}
