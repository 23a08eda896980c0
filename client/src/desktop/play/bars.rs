//! The bars that are always there: title, people, tools and species.

use eframe::egui::{Label, Role, Ui, WidgetInfo};
use lifepool_protocol::common::controls::{Action, SPECIES_KEYS};
use lucide_icons::Icon;

use super::editor::{FAMILIES, Toolbox};
use super::{actions::Buttons, chat::Chat, world::World};
use crate::desktop::widgets::{self, BAR, Button, CONTROL, DANGER, MUTED};

/// What a species' button takes besides its name, and about what a letter of that does.
const SPECIES_WIDTH: f32 = 70.0;
const LETTER_WIDTH: f32 = 8.0;
const TRANSPORT_WIDTH: f32 = 400.0;

/// Tells whether the player wants to leave.
pub(super) fn show_title(ui: &mut Ui, world: &World) -> bool {
    let leaves = ui.add(Button::symbol(Icon::ChevronLeft, "All worlds")).clicked();
    ui.scope(|ui| {
        ui.set_max_width((ui.content_rect().width() - TRANSPORT_WIDTH) / 2.0 - 2.0 * BAR);
        ui.add(Label::new(widgets::bold(&world.info.name)).truncate());
    });
    let (icon, color, state) = match (&world.info.not_saved, world.sync().is_saved) {
        (Some(_), _) => (Icon::CloudOff, DANGER, "Not saved"),
        (None, false) => (Icon::CloudUpload, MUTED, "Saving…"),
        (None, true) => (Icon::CloudCheck, MUTED, "Saved"),
    };
    let cloud = ui.add_sized([CONTROL; 2], Label::new(widgets::icon(icon, 17.0).color(color)));
    cloud.on_hover_text(state).widget_info(|| WidgetInfo::labeled(Role::Image, true, state));
    leaves
}

/// Tells whether the player wants to see who is here.
pub(super) fn show_corner(ui: &mut Ui, world: &World, buttons: &mut Buttons, chat: &Chat) -> bool {
    let is_roomy = ui.content_rect().width() > 1100.0;
    let headcount = Button::quiet(format!("{} here", world.headcount)).labelled(is_roomy);
    let opens = ui.add(headcount.swatch(widgets::color(&world.you.color))).clicked();
    buttons.show_as(ui, Action::Chat, |button| button.lit(chat.has_unread()));
    buttons.show_as(ui, Action::Share, |button| button.labelled(is_roomy).lit(true));
    buttons.show(ui, &[Action::Menu]);
    opens
}

pub(super) fn show_tools(ui: &mut Ui, tools: &Toolbox, buttons: &mut Buttons) {
    ui.vertical(|ui| {
        for family in FAMILIES {
            let tool = tools.latest(|tool| family.contains(&tool)).unwrap_or(family[0]);
            buttons.show(ui, &[tool.action()]);
        }
        buttons.show(ui, &[Action::Library]);
        widgets::divider(ui);
        buttons.show(ui, &[Action::Undo, Action::Redo]);
        widgets::divider(ui);
        if ui.content_rect().height() > 740.0 {
            buttons.show(ui, &[Action::ZoomIn, Action::ZoomOut]);
        }
        buttons.show(ui, &[Action::Fit, Action::Help]);
    });
}

/// Gives the one that was clicked.
pub(super) fn show_species(ui: &mut Ui, world: &World, tools: &Toolbox) -> Option<u8> {
    let letters: usize = world.palette.species.iter().map(|it| it.name.chars().count()).sum();
    let has_room = world.colors().len() as f32 * SPECIES_WIDTH + letters as f32 * LETTER_WIDTH
        < ui.content_rect().width();
    let mut chosen = None;
    for (number, species) in (0..=u8::MAX).zip(&world.palette.species) {
        let is_chosen = number == tools.species();
        let button =
            Button::quiet(widgets::capitalized(&species.name)).swatch(world.color_of(number));
        let button = button.key(SPECIES_KEYS.get(usize::from(number)).copied()).selected(is_chosen);
        let button = ui.add(button.labelled(has_room).enabled(world.can_paint()));
        let button =
            if species.about.is_empty() { button } else { button.on_hover_text(&species.about) };
        if button.clicked() {
            chosen = Some(number);
        }
    }
    chosen
}
