//! Starts a match, and lists those in which the player has a seat.

use anyhow::Result;
use eframe::egui::{Context, Ui};
use lifepool_client::WorldUrl;
use lifepool_protocol::common::choices::Choice;
use lifepool_protocol::{Arenas, ComputerLevel, ErrorCode, NewMatch, Refusal, Role};
use lucide_icons::Icon;

use super::server::Server;
use crate::desktop::launch::Launch;
use crate::desktop::net::{Fetched, Task};
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets::{self, Button, Tile};

const LEVELS: [Choice<ComputerLevel>; 3] = [
    (ComputerLevel::Easy, "Easy", "It tries a few moves in each round."),
    (ComputerLevel::Medium, "Medium", "It tries dozens of moves."),
    (ComputerLevel::Hard, "Hard", "It tries hundreds, and thinks two rounds ahead."),
];
const ROUNDS: [Choice<u32>; 4] = [(1, "1", ""), (3, "3", ""), (5, "5", ""), (8, "8", "")];
const LATE: &str = "When the time is up, a plan lands as it is.";
const CLOCKS: [Choice<u32>; 4] = [
    (0, "None", "Take minutes or days. The match waits for you."),
    (30, "30 s", LATE),
    (60, "1 min", LATE),
    (180, "3 min", LATE),
];

pub(super) struct MatchPage {
    arenas: Fetched<Arenas>,
    /// The first unless one is chosen.
    arena: Option<String>,
    level: ComputerLevel,
    rounds: u32,
    seconds: u32,
    deleting: Option<Task<Result<WorldUrl>>>,
    failure: Option<String>,
}

impl MatchPage {
    pub(super) fn new(ctx: &Context, server: &Server) -> Self {
        let api = server.api.clone();
        let (arenas, level) = (Fetched::start(ctx, move || api.arenas()), ComputerLevel::Easy);
        Self { arenas, arena: None, level, rounds: 5, seconds: 0, deleting: None, failure: None }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        services: &Services,
        server: &mut Server,
    ) -> Option<Destination> {
        ui.add_space(widgets::GAP);
        let opponent = ui.horizontal(|ui| {
            let computer = ui.add(Button::primary("Play the computer").icon(Icon::Cpu)).clicked();
            let friend = ui.add(Button::plain("Play a friend by link").icon(Icon::Link)).clicked();
            ui.colored_label(
                widgets::MUTED,
                "Two teams plan in secret. The one whose life grows larger wins.",
            );
            (computer || friend).then_some(computer.then_some(self.level))
        });
        self.show_options(ui, server);
        let resumed = self.show_own_matches(ui, services, server);
        let new = NewMatch::builder()
            .rounds(self.rounds)
            .seconds(self.seconds)
            .maybe_arena(self.arena.clone());
        opponent
            .inner
            .map(|level| server.launch(Launch::Match(new.maybe_computer(level).build())))
            .or(resumed)
    }

    fn show_options(&mut self, ui: &mut Ui, server: &mut Server) {
        ui.add_space(widgets::GAP);
        widgets::note(ui, "Arena");
        let width = widgets::tile_width(ui, 205.0);
        let arenas = self.arenas.show(ui).map_or(&[][..], |it| &it.arenas);
        ui.horizontal_wrapped(|ui| {
            for arena in arenas {
                let is_selected = *self.arena.get_or_insert_with(|| arena.id.clone()) == arena.id;
                let tile = Tile { name: &arena.name, subtitle: &arena.about, width, is_selected };
                let card =
                    server.show_tile(ui, tile, &format!("/arenas/{}/thumbnail.png", arena.id));
                if card.on_hover_text(&arena.about).clicked() {
                    self.arena = Some(arena.id.clone());
                }
            }
        });
        ui.columns_const(|[level, rounds, clock]| {
            widgets::choice(level, "The computer's level", &mut self.level, &LEVELS);
            widgets::choice(rounds, "Rounds", &mut self.rounds, &ROUNDS);
            widgets::choice(clock, "Clock for each plan", &mut self.seconds, &CLOCKS);
        });
    }

    fn show_own_matches(
        &mut self,
        ui: &mut Ui,
        services: &Services,
        server: &mut Server,
    ) -> Option<Destination> {
        match Task::finish(&mut self.deleting) {
            Some(Ok(url)) => services.profile.change(|data| data.forget(&url)),
            Some(Err(error)) => self.failure = Some(format!("{error:#}")),
            None => {}
        }
        let data = services.profile.read();
        let mut own = data
            .server(server.api.url())?
            .worlds
            .iter()
            .filter(|it| it.1.seat().is_some())
            .peekable();
        own.peek()?;
        ui.add_space(widgets::GAP);
        ui.label(widgets::bold("Your matches").size(widgets::LARGE));
        widgets::failure(ui, self.failure.as_deref());
        let (width, mut chosen) = (widgets::tile_width(ui, 190.0), None);
        ui.horizontal_wrapped(|ui| {
            for (id, known) in own {
                let tile = Tile {
                    name: &known.name,
                    subtitle: "Right-click to remove",
                    width,
                    is_selected: false,
                };
                let (card, url) =
                    (server.show_world(ui, tile, id, known.seat()), server.url_of(id));
                card.context_menu(|ui| {
                    let host =
                        known.key(Role::Host).map(|key| server.api.world(id, Some(key.clone())));
                    let label =
                        if host.is_some() { "Delete it for everyone" } else { "Give up your seat" };
                    if ui.add(Button::danger(label)).clicked() {
                        let url = url.clone();
                        let remove = move || match host.map(|world| world.delete()) {
                            Some(Err(error)) if !is_gone(&error) => Err(error),
                            _ => Ok(url),
                        };
                        self.deleting = Some(Task::start(&services.ctx, remove));
                    }
                });
                if card.clicked() {
                    chosen = Some(Destination::World(url));
                }
            }
        });
        chosen
    }
}

fn is_gone(error: &anyhow::Error) -> bool {
    error.downcast_ref::<Refusal>().is_some_and(|it| it.error == ErrorCode::NotFound)
}
