//! The campaign's challenges, with the stars that the player has won.

use eframe::egui::{Context, Ui, vec2};
use lifepool_protocol::{Campaign, ChallengeInfo};
use lucide_icons::Icon;

use super::server::Server;
use crate::desktop::campaign::{self, MOST_STARS};
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets::{self, Button, Tile};
use crate::desktop::{launch::Launch, net::Fetched};

pub(super) struct ChallengesPage(Fetched<Campaign>);

impl ChallengesPage {
    pub(super) fn new(ctx: &Context, server: &Server) -> Self {
        let api = server.api.clone();
        Self(Fetched::start(ctx, move || api.campaign()))
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        services: &Services,
        server: &mut Server,
    ) -> Option<Destination> {
        let (all, progress) = (self.0.show(ui)?, &services.profile.read().challenges);
        let stars_in = |it: &ChallengeInfo| {
            campaign::best_in(progress, it)
                .map_or(0, |cells| campaign::stars_for(&it.challenge, cells))
        };
        let (next, mut chosen) = (campaign::next(all, progress, None), None);
        ui.add_space(widgets::GAP);
        ui.horizontal(|ui| {
            let Some(next) = next else {
                ui.label(widgets::bold("You have won them all."));
                return;
            };
            let verb = if progress.values().any(|it| it.best.is_some()) { "Next" } else { "Start" };
            if ui
                .add(Button::primary(format!("{verb}: {}", next.challenge.title)).icon(Icon::Play))
                .clicked()
            {
                chosen = next.id.clone();
            }
            ui.colored_label(
                widgets::MUTED,
                "Place a few cells, press Run, and see whether the goals are met.",
            );
        });
        let width = widgets::tile_width(ui, 190.0);
        for chapter in &all.chapters {
            ui.add_space(widgets::GAP);
            let earned: usize = chapter.challenges.iter().map(stars_in).sum();
            let title = |ui: &mut Ui| {
                ui.label(widgets::bold(&chapter.title).size(widgets::LARGE));
                widgets::note(ui, &chapter.about);
            };
            let count = format!("{earned} of {} stars", chapter.challenges.len() * MOST_STARS);
            widgets::row(ui, 24.0, title, |ui| widgets::note(ui, count));
            ui.horizontal_wrapped(|ui| {
                for (info, id) in
                    chapter.challenges.iter().filter_map(|it| Some((it, it.id.as_ref()?)))
                {
                    let subtitle = &campaign::best_in(progress, info)
                        .map_or("Not won yet".into(), widgets::cells_in_words);
                    let tile = Tile {
                        name: &info.challenge.title,
                        subtitle,
                        width,
                        is_selected: Some(info) == next,
                    };
                    let card =
                        server.show_tile(ui, tile, &format!("/challenges/{id}/thumbnail.png"));
                    let place = card.rect.right_bottom() - vec2(widgets::STARS_WIDTH + 8.0, 16.0);
                    widgets::paint_stars(ui.painter(), place, stars_in(info));
                    if card.on_hover_text(&info.challenge.brief).clicked() {
                        chosen = Some(id.clone());
                    }
                }
            });
        }
        ui.add_space(widgets::GAP);
        Some(server.launch(Launch::Challenge(chosen?)))
    }
}
