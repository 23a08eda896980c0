//! The cards of a server's worlds.

use eframe::egui::Ui;
use lifepool_protocol::{Access, Edges, Role, WorldStatus};

use super::{paging, server::Server};
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets::{self, Tile};

pub(super) fn show(ui: &mut Ui, services: &Services, server: &mut Server) -> Option<Destination> {
    let data = services.profile.read();
    let known = data.server(server.api.url());
    let listed = &server.listing.worlds;
    // The campaign and the matches have pages of their own.
    let unlisted = known.into_iter().flat_map(|it| &it.worlds).filter(|(id, world)| {
        let is_of_campaign = known.is_some_and(|it| it.campaign.iter().any(|it| it.world == **id));
        world.best_key().is_some()
            && server.query.after.is_none()
            && world.name.to_lowercase().contains(&server.query.search.trim().to_lowercase())
            && world.seat().is_none()
            && !is_of_campaign
            && listed.iter().all(|status| status.info.id != **id)
    });
    let cards: Vec<_> = unlisted
        .map(|(id, world)| {
            (
                id.clone(),
                world.name.clone(),
                if world.key(Role::Host).is_some() { "Yours" } else { "You have its link" }.into(),
            )
        })
        .chain(listed.iter().map(|it| (it.info.id.clone(), it.info.name.clone(), summary(it))))
        .collect();

    paging::show_search(ui, "Search the worlds", &mut server.query);
    if cards.is_empty() {
        widgets::note(ui, "Nothing was found.");
    }
    let (width, mut chosen) = (widgets::tile_width(ui, 240.0), None);
    ui.horizontal_wrapped(|ui| {
        for (id, name, subtitle) in &cards {
            let key = known.and_then(|it| it.worlds.get(id)?.best_key());
            let tile = Tile { name, subtitle, width, is_selected: false };
            if server.show_world(ui, tile, id, key).clicked() {
                chosen = Some(Destination::World(server.url_of(id)));
            }
        }
    });
    paging::show_turning(ui, &mut server.query, server.listing.next.as_ref());
    chosen
}

fn summary(WorldStatus { info, players, .. }: &WorldStatus) -> String {
    let is_endless = info.edges == Edges::Endless;
    let summary = [
        (*players > 0).then(|| format!("{players} playing")),
        Some(info.game.as_ref().unwrap_or(&info.rules).clone()),
        Some(if is_endless {
            "endless".into()
        } else {
            format!("{} × {}", info.width, info.height)
        }),
        (info.paused && info.game.is_none()).then(|| "paused".into()),
        (info.access == Access::Watch).then(|| "view only".into()),
    ];
    summary.into_iter().flatten().collect::<Vec<_>>().join(" · ")
}
