//! The built-in patterns, the player's own stamps, and the other ways to bring a pattern in.

use eframe::egui::Ui;
use lifepool_protocol::{Library, LibraryEntry, common::controls::Action};
use lucide_icons::Icon;

use super::{context::DialogContext, prompts::Prompt};
use crate::desktop::widgets::{self, Button, Field, Tile};
use crate::desktop::{net::Task, play::world::World, profile::OwnStamp, render::GhostView};

const TILE_WIDTH: f32 = 144.0;

pub(super) struct LibraryForm {
    query: String,
    fetching: Option<Task<anyhow::Result<Library>>>,
    entries: Vec<LibraryEntry>,
    failure: Option<String>,
    stamps: Vec<(OwnStamp, Option<GhostView>)>,
}

/// Whether each word of the query is in one of the texts, whatever its case.
fn matches(query: &str, texts: &[&str]) -> bool {
    let all = texts.join(" ").to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| all.contains(word))
}

impl LibraryForm {
    pub(super) fn new(world: &World) -> Self {
        let with_ghost = |own: &OwnStamp| {
            let ghost = serde_json::from_value(own.ghost.clone()).ok();
            (own.clone(), ghost.map(|ghost| GhostView::new(world.ctx(), &ghost, world.colors())))
        };
        let stamps = world.services.profile.read().stamps.iter().map(with_ghost).collect();
        let api = world.api().server;
        let fetching = Some(Task::start(world.ctx(), move || api.library()));
        Self { query: String::new(), fetching, entries: Vec::new(), failure: None, stamps }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World, cx: &mut DialogContext) {
        match Task::finish(&mut self.fetching) {
            Some(Ok(library)) => self.entries = library.entries,
            Some(Err(error)) => self.failure = Some(format!("{error:#}")),
            None => {}
        }
        Field::new("Search by name, kind or discoverer", &mut self.query).focused().show(ui);
        ui.horizontal(|ui| {
            cx.buttons.show_as(ui, Action::Open, |button| button.labelled(true).filled());
            if ui.add(Button::plain("Paste text").icon(Icon::ClipboardPaste)).clicked() {
                cx.prompt = Some(Prompt::PasteText(String::new()));
            }
        });
        widgets::failure(ui, self.failure.as_deref());
        self.show_own_stamps(ui, world, cx);

        let is_wanted = |it: &&LibraryEntry| {
            let credit = it.credit.as_deref().unwrap_or_default();
            matches(&self.query, &[&it.name, &it.group, &it.about, credit])
        };
        let found: Vec<_> = self.entries.iter().filter(is_wanted).collect();
        if found.is_empty() && !self.entries.is_empty() {
            widgets::note(ui, "No built-in pattern matches that.");
        }
        let api = world.api().server;
        let mut show_entry = |ui: &mut Ui, entry: &LibraryEntry| {
            let subtitle = entry.credit.as_ref().unwrap_or(&entry.rules);
            let tile = Tile { name: &entry.name, subtitle, width: TILE_WIDTH, is_selected: false };
            let path = format!("/library/{}/thumbnail.png", entry.id);
            let response = tile.show(ui, || cx.thumbnails.get(world.ctx(), &api, &path));
            if response.on_hover_text(&entry.about).clicked() {
                cx.jobs.take_from_library(world, entry);
                ui.close();
            }
        };
        for group in found.chunk_by(|a, b| a.group == b.group) {
            ui.label(widgets::bold(&group[0].group));
            ui.horizontal_wrapped(|ui| group.iter().for_each(|entry| show_entry(ui, entry)));
        }
    }

    fn show_own_stamps(&mut self, ui: &mut Ui, world: &World, cx: &mut DialogContext) {
        let Self { stamps, query, .. } = self;
        if stamps.is_empty() {
            return;
        }
        ui.label(widgets::bold("Your stamps"));
        ui.horizontal_wrapped(|ui| {
            stamps.retain(|(own, view)| {
                if !matches(query, &[&own.name]) {
                    return true;
                }
                let (name, subtitle) = (&own.name, "Right-click to delete");
                let tile = Tile { name, subtitle, width: TILE_WIDTH, is_selected: false };
                let response = tile.show(ui, || view.as_ref().map(|view| view.texture.clone()));
                if response.clicked() {
                    cx.jobs.paste_text(world, own.pattern.clone(), true);
                    ui.close();
                }
                let mut is_kept = true;
                response.context_menu(|ui| {
                    is_kept = !ui.add(Button::danger("Delete for good")).clicked()
                });
                if !is_kept {
                    world.services.profile.change(|data| data.stamps.retain(|other| other != own));
                }
                is_kept
            });
        });
    }
}
