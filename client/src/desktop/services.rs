//! What every screen works with, and how one screen leads to another.

use anyhow::Result;
use eframe::egui::Context;
use lifepool_client::WorldUrl;
use lifepool_protocol::Created;

use super::{net::Api, profile::Profile};

#[derive(Clone, Default)]
pub(super) struct Services {
    pub(super) ctx: Context,
    pub(super) profile: Profile,
    /// Whether to try the system's own, before asking for a typed path.
    pub(super) has_file_dialogs: bool,
}

pub(super) enum Destination {
    /// A server's lobby, or the connect screen alone.
    Lobby(Option<String>),
    World(WorldUrl),
}

impl Services {
    pub(super) fn api(&self, origin: &str) -> Api {
        Api::new(origin, self.profile.secret_for(origin))
    }

    /// Keeps a new world's keys, and leads into it.
    pub(super) fn keep_world(&self, origin: &str, new: &Created) -> Result<Destination> {
        let url = format!("{origin}/w/{}", new.id).parse()?;
        self.profile.change(|data| data.world(&url).set_keys(&new.keys));
        Ok(Destination::World(url))
    }
}
