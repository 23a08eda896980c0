//! What challenges, matches, plots and classes add to a world: a panel beside it, and marks on it.

mod challenge;
mod challenge_marks;
mod challenge_words;
mod class;
mod look_ahead;
mod match_ending;
mod match_marks;
mod matches;
mod plot_marks;
mod plots;
mod scoreboard;
mod seeds;

use eframe::egui::{Align2, Area, Id, ScrollArea, Ui, vec2};

use super::{actions::Buttons, editor::Editor, painter::WorldPainter, world::World};
use crate::desktop::widgets::{self, BAR, GAP};
use crate::desktop::{render::Viewport, services::Destination};
use {challenge::ChallengePanel, class::ClassPanel, matches::MatchPanel, plots::PlotsPanel};

const PADDING: i8 = 14;
const GAME_WIDTH: f32 = 310.0;
const SANDBOX_WIDTH: f32 = 220.0;

#[derive(Default)]
pub(super) struct Games {
    challenge: ChallengePanel,
    matches: MatchPanel,
    plots: PlotsPanel,
    class: ClassPanel,
}

fn content_width(world: &World) -> Option<f32> {
    match world.is_game() {
        true => Some(GAME_WIDTH),
        false => (plots::has_panel(world) || class::has_panel(world)).then_some(SANDBOX_WIDTH),
    }
}

/// What the panel takes at the window's right.
pub(super) fn panel_room(world: &World) -> f32 {
    content_width(world).map_or(0.0, |width| width + 2.0 * f32::from(PADDING + 1) + GAP)
}

impl Games {
    pub(super) fn update(&mut self, world: &mut World, editor: &mut Editor) {
        self.challenge.update(world, editor);
        self.matches.update(world, editor);
        if !plots::may_claim(world) {
            editor.stop_claim();
        }
    }

    pub(super) fn is_typing(&self) -> bool {
        self.class.is_typing()
    }

    /// What is on show is not the world, so a press must not draw.
    pub(super) fn covers_world(&self) -> bool {
        self.matches.is_looking_ahead()
    }

    /// Tells whether the key has another meaning here, and was used.
    pub(super) fn press(&mut self, world: &mut World, editor: &mut Editor, shortcut: &str) -> bool {
        challenge::press(world, shortcut)
            || self.matches.press(world, editor, shortcut)
            || self.plots.press(world, editor, shortcut)
    }

    /// Goes back to placing or planning, and tells whether there was anything to go back from.
    pub(super) fn back_out(&mut self, world: &World) -> bool {
        self.matches.stop_looking_ahead() || challenge::back_to_placing(world)
    }

    pub(super) fn paint(&self, on: &WorldPainter, viewport: &Viewport, editor: &Editor) {
        self.challenge.paint(on);
        self.matches.paint(on);
        plot_marks::paint(on, viewport, editor);
    }

    /// `above` is how far from the window's lower edge the bars under it begin.
    pub(super) fn show(
        &mut self,
        world: &mut World,
        editor: &mut Editor,
        viewport: &mut Viewport,
        buttons: &mut Buttons,
        above: f32,
    ) -> Option<Destination> {
        let (ctx, width) = (world.ctx().clone(), content_width(world)?);
        let room =
            ctx.content_rect().height() - above - 2.0 * BAR - 2.0 * (GAP + f32::from(PADDING));
        let content = |ui: &mut Ui| {
            ui.set_width(width);
            self.class.show(ui, world);
            self.plots.show(ui, world, editor, viewport);
            let onward = self.challenge.show(ui, world, editor, buttons);
            self.matches.show(ui, world, editor, buttons).or(onward)
        };
        let area = Area::new(Id::unique("Game")).anchor(Align2::RIGHT_TOP, vec2(-GAP, BAR + GAP));
        let shown = area.accessible_name("Game").fade_in(false).show(&ctx, |ui| {
            let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
            widgets::frame()
                .inner_margin(PADDING)
                .show(ui, |ui| scroll.show(ui, content).inner)
                .inner
        });
        shown.inner
    }
}
