//! The keys, and the world's rules.

use eframe::egui::{Sides, Ui};
use lifepool_client::protocol::common::controls::{GESTURES, GROUPS};

use crate::desktop::look;
use crate::desktop::play::Play;

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(look::GAP);
    ui.label(look::bold(text));
}

fn row(ui: &mut Ui, what: &str, how: &str) {
    Sides::new().show(ui, |ui| look::note(ui, what), |ui| ui.small(look::key_caps(how)));
}

impl Play {
    pub(super) fn show_help(&self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 3.0;
        let palette = &self.seen.palette;
        heading(ui, &format!("The rules: {}", palette.name));
        let how = "In each generation, every cell looks at its eight neighbours and follows the first of its rules that fits.";
        look::note(ui, format!("{} {how}", palette.about).trim_start());
        for (species, color) in palette.species.iter().zip(&self.colors) {
            ui.add_space(look::GAP);
            ui.horizontal(|ui| {
                look::swatch(ui, *color);
                ui.label(look::capitalized(&species.name));
            });
            ui.small(&species.about);
            (1..)
                .zip(&species.rules)
                .for_each(|(number, rule)| look::note(ui, format!("{number}. {rule}")));
        }
        for (title, actions) in GROUPS.iter().filter(|(title, _)| !title.is_empty()) {
            heading(ui, title);
            actions
                .iter()
                .for_each(|action| row(ui, action.control().label, action.control().shortcut));
        }
        heading(ui, "Mouse and more");
        GESTURES.iter().for_each(|(what, how)| row(ui, what, how));
    }
}
