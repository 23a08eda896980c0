//! The keys, and the world's rules.

use eframe::egui::{Sides, Ui};
use lifepool_protocol::common::controls::{GESTURES, GROUPS};
use lifepool_protocol::{Species, limits::MAX_SPECIES};

use crate::desktop::{play::world::World, widgets};

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(widgets::GAP);
    ui.label(widgets::bold(text));
}

fn row(ui: &mut Ui, what: &str, how: &str) {
    Sides::new().show(ui, |ui| widgets::note(ui, what), |ui| ui.small(widgets::key_caps(how)));
}

pub(super) fn show(ui: &mut Ui, world: &World) {
    ui.spacing_mut().item_spacing.y = 3.0;
    let palette = &world.palette;
    heading(ui, &format!("The rules: {}", palette.name));
    let how = match palette.family {
        None => {
            "In each generation, every cell looks at its neighbours and follows the first of its rules that fits."
        }
        Some(_) => "",
    };
    widgets::note(ui, format!("{} {how}", palette.about).trim_start());
    let is_described = |(it, _): &(&Species, _)| !it.about.is_empty() || !it.rules.is_empty();
    for (species, color) in
        palette.species.iter().zip(world.colors()).filter(is_described).take(MAX_SPECIES)
    {
        ui.add_space(widgets::GAP);
        ui.horizontal(|ui| {
            widgets::swatch(ui, *color);
            ui.label(widgets::capitalized(&species.name));
        });
        ui.small(&species.about);
        for (number, rule) in (1..).zip(&species.rules) {
            widgets::note(ui, format!("{number}. {rule}"));
        }
    }
    for (title, actions) in GROUPS.iter().filter(|(title, _)| !title.is_empty()) {
        heading(ui, title);
        actions.iter().map(|it| it.control()).for_each(|it| row(ui, it.label, it.shortcut));
    }
    heading(ui, "Mouse and more");
    GESTURES.iter().for_each(|(what, how)| row(ui, what, how));
}
