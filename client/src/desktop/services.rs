//! What every screen works with, and how one screen leads to another.

use eframe::egui::Context;
use lifepool_client::{ServerUrl, WorldUrl};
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
    Lobby(Option<ServerUrl>),
    World(WorldUrl),
    /// With what its maker should know.
    NewWorld(WorldUrl, Option<String>),
}

impl Services {
    pub(super) fn api(&self, server: &ServerUrl) -> Api {
        Api::new(server, self.profile.secret_for(&server.to_string()))
    }

    /// Keeps a new world's keys, and leads into it.
    pub(super) fn keep_world(&self, server: &ServerUrl, new: &Created) -> Destination {
        let url = WorldUrl::on(server, &new.id);
        self.profile.change(|data| data.world(&url).set_keys(&new.keys));
        Destination::NewWorld(url, new.note.clone())
    }
}
