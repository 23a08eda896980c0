//! The world's saves.

use std::time::SystemTime;

use eframe::egui::{Label, Ui, vec2};
use lifepool_client::protocol::common::choices::SWEEPING_POWERS;
use lifepool_client::protocol::limits::MAX_WORLD_NAME;
use lifepool_client::protocol::{Fork, Intent, Save};
use lucide_icons::Icon;

use super::Dialog;
use crate::desktop::look::{self, Button, Field};
use crate::desktop::play::Play;

fn age_of(time: u64) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    match now.saturating_sub(time) / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

impl Play {
    pub(super) fn show_saves(&mut self, ui: &mut Ui, name: &mut String) {
        ui.add_enabled_ui(self.can_edit(), |ui| {
            let usual = format!("Save {}", self.seen.saves.len() + 1);
            let entered = Field::new("Save the world as it is now", name)
                .hint(&usual)
                .limit(MAX_WORLD_NAME)
                .show(ui);
            if ui.add(Button::primary("Save")).clicked() || entered {
                let typed = Some(std::mem::take(name)).filter(|name| !name.trim().is_empty());
                self.submit(Intent::Save { name: typed.unwrap_or(usual) });
            }
        });
        if self.seen.saves.is_empty() {
            look::note(
                ui,
                "The world is stored all the time. A save keeps one moment of it to come back to.",
            );
        }
        for save in self.seen.saves.clone().into_iter().rev() {
            ui.separator();
            ui.horizontal_top(|ui| {
                let (_, place) = ui.allocate_space(vec2(144.0, 81.0));
                let path = self.api.path(&format!("/saves/{}/thumbnail.png", save.id.0));
                let texture = ui
                    .is_rect_visible(place)
                    .then(|| self.pictures.get(ui, &self.api.server, &path));
                look::picture(ui, place, texture.flatten().as_ref());
                ui.vertical(|ui| self.show_save(ui, save));
            });
        }
    }

    fn show_save(&mut self, ui: &mut Ui, save: Save) {
        ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
        ui.add(Label::new(look::bold(&save.name)).truncate());
        look::note(ui, format!("{} · {}", save.author, age_of(save.time)));
        ui.horizontal(|ui| {
            let can_edit = self.can_edit();
            if ui
                .add(Button::plain("Load").enabled(can_edit && self.may(&SWEEPING_POWERS)))
                .clicked()
            {
                self.submit(Intent::LoadSave { save: save.id });
                ui.close();
            }
            if ui.add(Button::symbol(Icon::GitFork, "Fork this save")).clicked() {
                self.fork(Fork::builder().save(save.id).build());
            }
            if ui.add(Button::symbol(Icon::Pencil, "Rename this save").enabled(can_edit)).clicked()
            {
                self.dialog = Some(Dialog::RenameSave(save.id, save.name.clone()));
            }
            if ui.add(Button::symbol(Icon::Trash, "Delete this save").enabled(can_edit)).clicked() {
                self.dialog = Some(Dialog::DeleteSave(save));
            }
        });
    }
}
