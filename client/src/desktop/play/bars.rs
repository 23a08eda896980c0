//! The bars that are always there: title, people, tools and species.

use eframe::egui::{Label, Role, Ui, WidgetInfo};
use lifepool_protocol::common::controls::{Action, SPECIES_KEYS};
use lifepool_protocol::limits::MAX_SPECIES;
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

/// What was clicked in the dock.
pub(super) enum DockChoice {
    Species(u8),
    AllSpecies,
}

pub(super) fn species_button(world: &World, species: u8, tools: &Toolbox) -> Button {
    let name = widgets::capitalized(world.name_of(species));
    let label =
        world.cost_of(species).map_or(name.clone(), |cost| format!("{name} (costs {cost})"));
    let glyph = Some(species).filter(|it| *it > 0 && world.services.profile.read().glyphs);
    let button = Button::quiet(label).swatch(world.color_of(species)).glyph(glyph);
    let button = button.key(SPECIES_KEYS.get(usize::from(species)).copied());
    button.selected(species == tools.species()).enabled(world.can_paint())
}

pub(super) fn show_species(
    ui: &mut Ui,
    world: &World,
    tools: &Toolbox,
    buttons: &mut Buttons,
) -> Option<DockChoice> {
    let all = (0..=u8::MAX).zip(&world.palette.species).filter(|(number, _)| world.offers(*number));
    let (count, mut chosen) = (all.clone().count(), None);
    let is_crowded = count > MAX_SPECIES;
    let shown = all.enumerate().filter(|(at, (number, _))| {
        !is_crowded || *at < SPECIES_KEYS.len() || *number == tools.species()
    });
    let shown: Vec<_> = shown.map(|(_, it)| it).collect();
    let letters: usize = shown.iter().map(|(_, it)| it.name.chars().count()).sum();
    let has_room = (shown.len() + 1 + usize::from(is_crowded)) as f32 * SPECIES_WIDTH
        + letters as f32 * LETTER_WIDTH
        < ui.content_rect().width();
    for (number, species) in shown {
        let button = ui.add(species_button(world, number, tools).labelled(has_room));
        let button =
            if species.about.is_empty() { button } else { button.on_hover_text(&species.about) };
        if button.clicked() {
            chosen = Some(DockChoice::Species(number));
        }
    }
    if is_crowded && ui.add(Button::quiet(format!("All {count}")).icon(Icon::LayoutGrid)).clicked()
    {
        chosen = Some(DockChoice::AllSpecies);
    }
    if !world.is_game() && has_room {
        widgets::divider(ui);
        buttons.show(ui, &[Action::Rules]);
    }
    chosen
}
