//! What every screen works with, and how one screen leads to another.

use std::path::PathBuf;

use eframe::egui::Context;
use lifepool_client::{ServerUrl, WorldUrl};
use lifepool_protocol::Created;

use super::{launch::Launch, lobby::Page, local_server::LocalServer, net::Api, profile::Profile};
use crate::target::Target;

#[derive(Clone, Default)]
pub(super) struct Services {
    pub(super) ctx: Context,
    pub(super) profile: Profile,
    pub(super) local: LocalServer,
    /// Whether to try the system's file dialog and its browser.
    pub(super) uses_other_programs: bool,
}

pub(super) enum Destination {
    /// The lobby with no server chosen.
    Start,
    Lobby(ServerUrl, Page),
    /// This computer's lobby, or a file on it. Its server is started first.
    Local(Option<PathBuf>),
    Launch(ServerUrl, Launch),
    World(WorldUrl),
    /// With what its maker should know.
    NewWorld(WorldUrl, Option<String>),
}

impl From<Target> for Destination {
    fn from(target: Target) -> Self {
        match target {
            Target::World(url) => Self::World(url),
            Target::Class(server, code) => Self::Lobby(server, Page::Class(code)),
            Target::Creation(server, id) => Self::Launch(server, Launch::Creation(id)),
            Target::File(path) => Self::Local(Some(path)),
        }
    }
}

impl Services {
    pub(super) fn api(&self, server: &ServerUrl) -> Api {
        Api::new(server, self.profile.secret_for(&server.to_string()))
    }

    /// Keeps a new world's keys, and leads into it.
    pub(super) fn keep_world(&self, server: &ServerUrl, new: &Created) -> Destination {
        let url = WorldUrl::on(server, &new.id);
        self.profile.change(|data| {
            data.world(&url).set_keys(&new.keys);
            data.world(&url).set_seats(new.seats.as_deref().unwrap_or_default());
        });
        Destination::NewWorld(url, new.note.clone())
    }
}
