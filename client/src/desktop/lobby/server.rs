//! The server that the lobby shows.

use eframe::egui::{Response, Ui};
use lifepool_client::WorldUrl;
use lifepool_protocol::Lobby;

use crate::desktop::net::{Api, PageQuery, Thumbnails};
use crate::desktop::{launch::Launch, services::Destination, widgets::Tile};

pub(super) struct Server {
    pub(super) api: Api,
    pub(super) listing: Lobby,
    /// The page of worlds that the player wants, which the listing follows.
    pub(super) query: PageQuery,
    pub(super) thumbnails: Thumbnails,
}

impl Server {
    pub(super) fn url_of(&self, world: &str) -> WorldUrl {
        WorldUrl::on(self.api.url(), world)
    }

    pub(super) fn launch(&self, launch: Launch) -> Destination {
        Destination::Launch(self.api.url().clone(), launch)
    }

    /// With the picture at a route that takes no key.
    pub(super) fn show_tile(&mut self, ui: &mut Ui, tile: Tile, route: &str) -> Response {
        let ctx = ui.ctx().clone();
        tile.show(ui, || self.thumbnails.get(&ctx, &self.api, route))
    }

    pub(super) fn show_world(
        &mut self,
        ui: &mut Ui,
        tile: Tile,
        id: &str,
        key: Option<&String>,
    ) -> Response {
        let (ctx, world) = (ui.ctx().clone(), self.api.world(id, key.cloned()));
        tile.show(ui, || self.thumbnails.get(&ctx, &world.server, &world.path("/thumbnail.png")))
    }
}
