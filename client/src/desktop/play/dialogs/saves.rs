//! The world's saves.

use std::time::SystemTime;

use eframe::egui::{Label, Ui, vec2};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Fork, Intent, Save, common::choices::SWEEPING_POWERS};
use lucide_icons::Icon;

use super::{context::DialogContext, prompts::Prompt};
use crate::desktop::play::world::World;
use crate::desktop::widgets::{self, Button, Field};

pub(super) fn age_of(time: u64) -> String {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs();
    match now.saturating_sub(time) / 60 {
        0 => "just now".into(),
        minutes @ ..120 => format!("{minutes} min ago"),
        minutes @ ..2880 => format!("{} hours ago", minutes / 60),
        minutes => format!("{} days ago", minutes / 1440),
    }
}

pub(super) fn show(ui: &mut Ui, name: &mut String, world: &World, cx: &mut DialogContext) {
    ui.add_enabled_ui(world.can_edit(), |ui| {
        let usual = format!("Save {}", world.saves.len() + 1);
        let field = Field::new("Save the world as it is now", name).hint(&usual);
        let entered = field.limit(MAX_WORLD_NAME).show(ui);
        if ui.add(Button::primary("Save")).clicked() || entered {
            let typed = Some(std::mem::take(name)).filter(|name| !name.trim().is_empty());
            world.submit(Intent::Save { name: typed.unwrap_or(usual) });
        }
    });
    if world.saves.is_empty() {
        let text =
            "The world is stored all the time. A save keeps one moment of it to come back to.";
        widgets::note(ui, text);
    }
    for save in world.saves.iter().rev() {
        let route = format!("/saves/{}", save.id.0);
        show_with_thumbnail(ui, &route, world, cx, |ui, cx| show_save(ui, save, world, cx));
    }
}

/// A row for the save or the snapshot at `route`.
pub(super) fn show_with_thumbnail(
    ui: &mut Ui,
    route: &str,
    world: &World,
    cx: &mut DialogContext,
    details: impl FnOnce(&mut Ui, &mut DialogContext),
) {
    ui.separator();
    ui.horizontal_top(|ui| {
        let (api, (_, place)) = (world.api(), ui.allocate_space(vec2(144.0, 81.0)));
        let path = api.path(&format!("{route}/thumbnail.png"));
        let texture = ui.is_rect_visible(place).then(|| cx.thumbnails.get(ui, &api.server, &path));
        widgets::picture(ui, place, texture.flatten().as_ref());
        ui.spacing_mut().item_spacing = vec2(2.0, 4.0);
        ui.vertical(|ui| details(ui, cx));
    });
}

fn show_save(ui: &mut Ui, save: &Save, world: &World, cx: &mut DialogContext) {
    ui.add(Label::new(widgets::bold(&save.name)).truncate());
    widgets::note(ui, format!("{} · {}", save.author, age_of(save.time)));
    ui.horizontal(|ui| {
        let can_edit = world.can_edit();
        if ui.add(Button::plain("Load").enabled(can_edit && world.may(&SWEEPING_POWERS))).clicked()
        {
            world.submit(Intent::LoadSave { save: save.id });
            ui.close();
        }
        if ui.add(Button::symbol(Icon::GitFork, "Fork this save")).clicked() {
            cx.jobs.fork(world, Fork::builder().save(save.id).build());
        }
        // An older server names nobody, so there both are offered.
        if !world.is_host() && save.person != world.person {
            return;
        }
        if ui.add(Button::symbol(Icon::Pencil, "Rename this save").enabled(can_edit)).clicked() {
            cx.prompt = Some(Prompt::RenameSave(save.id, save.name.clone()));
        }
        if ui.add(Button::symbol(Icon::Trash, "Delete this save").enabled(can_edit)).clicked() {
            cx.prompt = Some(Prompt::DeleteSave(save.clone()));
        }
    });
}
