//! A server, and the cards of its worlds.

use eframe::egui::Ui;
use lifepool_protocol::{Access, Lobby, WorldStatus};

use crate::desktop::net::{Api, Thumbnails};
use crate::desktop::profile::ProfileData;
use crate::desktop::widgets::{self, Tile};

/// The server lists the busiest first.
const MOST_CARDS: usize = 200;

pub(super) struct Server {
    pub(super) api: Api,
    pub(super) listing: Lobby,
    pub(super) thumbnails: Thumbnails,
}

impl Server {
    /// Gives the id of the world that was chosen.
    pub(super) fn show_cards(&mut self, ui: &mut Ui, data: &ProfileData) -> Option<String> {
        let known = data.servers.get(&self.api.url().to_string()).map(|server| &server.worlds);
        let listed = &self.listing.worlds;
        let unlisted = known.into_iter().flatten().filter(|(id, world)| {
            world.best_key().is_some() && listed.iter().all(|status| status.info.id != **id)
        });
        let cards = unlisted
            .map(|(id, world)| (id, &world.name, "private".into()))
            .chain(listed.iter().map(|it| (&it.info.id, &it.info.name, summary(it))));

        let columns = (ui.available_width() / 240.0).floor().max(1.0);
        let width = ((ui.available_width() + widgets::GAP) / columns - widgets::GAP).floor();
        let (ctx, mut chosen) = (&ui.ctx().clone(), None);
        ui.horizontal_wrapped(|ui| {
            for (id, name, summary) in cards.take(MOST_CARDS) {
                let picture = || {
                    let key = known.and_then(|worlds| worlds.get(id)?.best_key());
                    let world = self.api.world(id, key.cloned());
                    self.thumbnails.get(ctx, &world.server, &world.path("/thumbnail.png"))
                };
                let tile = Tile { name, subtitle: &summary, width, is_selected: false };
                if tile.show(ui, picture).clicked() {
                    chosen = Some(id.clone());
                }
            }
        });
        chosen
    }
}

fn summary(WorldStatus { info, players, .. }: &WorldStatus) -> String {
    let summary = [
        (*players > 0).then(|| format!("{players} playing")),
        Some(info.rules.clone()),
        Some(format!("{} × {}", info.width, info.height)),
        info.paused.then(|| "paused".into()),
        (info.access == Access::Watch).then(|| "view only".into()),
    ];
    summary.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
