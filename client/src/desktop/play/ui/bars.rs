//! The bars that are always there: title, time, tools and species.

use eframe::egui::{Align2, Context, Label, Role, Ui, Vec2, WidgetInfo};
use lifepool_client::protocol::common::controls::{Action, SPECIES_KEYS};
use lifepool_client::protocol::limits::MAX_SPEED;
use lucide_icons::Icon;

use crate::desktop::app::Goto;
use crate::desktop::look::{self, Button};
use crate::desktop::play::Play;
use crate::desktop::play::tools::FAMILIES;

/// What a species' button takes besides its name, and about what a letter of that does.
const SPECIES_WIDTH: f32 = 70.0;
const LETTER_WIDTH: f32 = 8.0;
const TRANSPORT_WIDTH: f32 = 400.0;

impl Play {
    pub(super) fn show_bars(&mut self, ctx: &Context) {
        look::bar(ctx, "World", Align2::LEFT_TOP, Vec2::ZERO, |ui| self.show_title(ui));
        look::bar(ctx, "Time", Align2::CENTER_TOP, Vec2::ZERO, |ui| self.show_transport(ui));
        look::bar(ctx, "People", Align2::RIGHT_TOP, Vec2::ZERO, |ui| self.show_corner(ui));
        look::bar(ctx, "Tools", Align2::LEFT_CENTER, Vec2::ZERO, |ui| {
            _ = ui.vertical(|ui| self.show_rail(ui))
        });
        look::bar(ctx, "Species", Align2::CENTER_BOTTOM, Vec2::ZERO, |ui| self.show_dock(ui));
    }

    fn show_title(&mut self, ui: &mut Ui) {
        if ui.add(Button::symbol(Icon::ChevronLeft, "All worlds")).clicked() {
            self.leave_for(Goto::Lobby(Some(self.remote.url().origin())));
        }
        ui.scope(|ui| {
            ui.set_max_width((ui.content_rect().width() - TRANSPORT_WIDTH) / 2.0 - 2.0 * look::BAR);
            ui.add(Label::new(look::bold(self.world_name())).truncate());
        });
        let (icon, color, state) = match (&self.seen.world.not_saved, self.seen.is_saved) {
            (Some(_), _) => (Icon::CloudOff, look::DANGER, "Not saved"),
            (None, false) => (Icon::CloudUpload, look::MUTED, "Saving…"),
            (None, true) => (Icon::CloudCheck, look::MUTED, "Saved"),
        };
        let cloud =
            ui.add_sized([look::CONTROL; 2], Label::new(look::icon(icon, 17.0).color(color)));
        cloud.on_hover_text(state).widget_info(|| WidgetInfo::labeled(Role::Image, true, state));
    }

    fn show_transport(&mut self, ui: &mut Ui) {
        self.offer(ui, &[Action::Pause, Action::Step]);
        let state = if self.seen.world.paused { "paused" } else { "generation" };
        look::readout(ui, 80.0, &look::grouped(self.rewind.present), state);
        look::divider(ui);
        self.offer(ui, &[Action::Slower]);
        match self.seen.world.speed {
            MAX_SPEED => look::readout(ui, 50.0, "Max", "speed"),
            speed => look::readout(ui, 50.0, &speed.to_string(), "a second"),
        }
        self.offer(ui, &[Action::Faster]);
        look::divider(ui);
        self.offer(ui, &[Action::Timeline, Action::Clear]);
    }

    fn show_rail(&mut self, ui: &mut Ui) {
        for family in FAMILIES {
            let tool = self.tools.latest(|tool| family.contains(&tool)).unwrap_or(family[0]);
            self.offer(ui, &[tool.action()]);
        }
        self.offer(ui, &[Action::Library]);
        look::divider(ui);
        self.offer(ui, &[Action::Undo, Action::Redo]);
        look::divider(ui);
        if ui.content_rect().height() > 740.0 {
            self.offer(ui, &[Action::ZoomIn, Action::ZoomOut]);
        }
        self.offer(ui, &[Action::Fit, Action::Help]);
    }

    fn show_dock(&mut self, ui: &mut Ui) {
        let letters: usize =
            self.seen.palette.species.iter().map(|it| it.name.chars().count()).sum();
        let has_room = self.colors.len() as f32 * SPECIES_WIDTH + letters as f32 * LETTER_WIDTH
            < ui.content_rect().width();
        let mut chosen = None;
        for (number, species) in (0..).zip(&self.seen.palette.species) {
            let is_chosen = number == self.tools.species;
            let button =
                Button::quiet(look::capitalized(&species.name)).swatch(self.color_of(number));
            let button =
                button.key(SPECIES_KEYS.get(usize::from(number)).copied()).selected(is_chosen);
            if ui.add(button.labelled(has_room).enabled(self.can_paint())).clicked() {
                chosen = Some(number);
            }
        }
        chosen.into_iter().for_each(|species| self.choose_species(species));
    }
}
