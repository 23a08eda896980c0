//! The built-in patterns, the player's own stamps, and the other ways to bring a pattern in.

use eframe::egui::{TextEdit, Ui};
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::{Library, LibraryEntry};
use lucide_icons::Icon;

use super::Dialog;
use crate::desktop::look::{self, Button, Field, Tile};
use crate::desktop::net::Pending;
use crate::desktop::play::Play;
use crate::desktop::profile::OwnStamp;
use crate::desktop::view::GhostView;

const TILE_WIDTH: f32 = 144.0;

pub(crate) struct LibraryForm {
    query: String,
    fetching: Option<Pending<anyhow::Result<Library>>>,
    entries: Vec<LibraryEntry>,
    failure: Option<String>,
    stamps: Vec<(OwnStamp, GhostView)>,
}

impl LibraryForm {
    pub(super) fn new(play: &Play) -> Self {
        let (ctx, api) = (&play.desk.ctx, play.api.server.clone());
        let with_view =
            |own: &OwnStamp| (own.clone(), GhostView::new(ctx, &own.ghost, &play.colors));
        Self {
            query: String::new(),
            fetching: Some(Pending::start(ctx, move || api.library())),
            entries: Vec::new(),
            failure: None,
            stamps: play.desk.profile.read().stamps.iter().map(with_view).collect(),
        }
    }
}

/// Whether each word of the query is in one of the texts, whatever its case.
fn matches(query: &str, texts: &[&str]) -> bool {
    let all = texts.join(" ").to_lowercase();
    query.to_lowercase().split_whitespace().all(|word| all.contains(word))
}

impl Play {
    pub(super) fn show_library(&mut self, ui: &mut Ui, form: &mut LibraryForm) {
        match Pending::finish(&mut form.fetching) {
            Some(Ok(library)) => form.entries = library.entries,
            Some(Err(error)) => form.failure = Some(format!("{error:#}")),
            None => {}
        }
        Field::new("Search by name, kind or discoverer", &mut form.query).focused().show(ui);
        ui.horizontal(|ui| {
            self.offer_as(ui, Action::Open, |button| button.labelled(true).filled());
            if ui.add(Button::plain("Paste text").icon(Icon::ClipboardPaste)).clicked() {
                self.dialog = Some(Dialog::PasteText(String::new()));
            }
        });
        look::failure(ui, form.failure.as_deref());
        self.show_own_stamps(ui, form);

        let is_wanted = |it: &&LibraryEntry| {
            matches(
                &form.query,
                &[&it.name, &it.group, &it.about, it.credit.as_deref().unwrap_or_default()],
            )
        };
        let found: Vec<_> = form.entries.iter().filter(is_wanted).collect();
        if found.is_empty() && !form.entries.is_empty() {
            look::note(ui, "No built-in pattern matches that.");
        }
        for group in found.chunk_by(|a, b| a.group == b.group) {
            ui.label(look::bold(&group[0].group));
            ui.horizontal_wrapped(|ui| group.iter().for_each(|entry| self.show_entry(ui, entry)));
        }
    }

    fn show_entry(&mut self, ui: &mut Ui, entry: &LibraryEntry) {
        let facts = entry.credit.as_ref().unwrap_or(&entry.rules);
        let tile = Tile { name: &entry.name, facts, width: TILE_WIDTH, is_selected: false };
        let path = format!("/library/{}/thumbnail.png", entry.id);
        let response = tile.show(ui, || self.pictures.get(&self.desk.ctx, &self.api.server, &path));
        if response.on_hover_text(&entry.about).clicked() {
            self.take_from_library(entry);
            ui.close();
        }
    }

    fn show_own_stamps(
        &mut self,
        ui: &mut Ui,
        LibraryForm { stamps, query, .. }: &mut LibraryForm,
    ) {
        if stamps.is_empty() {
            return;
        }
        ui.label(look::bold("Your stamps"));
        ui.horizontal_wrapped(|ui| {
            stamps.retain(|(own, view)| {
                if !matches(query, &[&own.name]) {
                    return true;
                }
                let tile = Tile {
                    name: &own.name,
                    facts: "Right-click to delete",
                    width: TILE_WIDTH,
                    is_selected: false,
                };
                let response = tile.show(ui, || Some(view.texture.clone()));
                if response.clicked() {
                    self.paste_text(own.pattern.clone(), true);
                    ui.close();
                }
                let mut is_kept = true;
                response.context_menu(|ui| {
                    is_kept = !ui.add(Button::danger("Delete for good")).clicked()
                });
                if !is_kept {
                    self.desk.profile.change(|stored| stored.stamps.retain(|other| other != own));
                }
                is_kept
            });
        });
    }

    pub(super) fn show_text_entry(&mut self, ui: &mut Ui, text: &mut String) {
        let label = ui.label("A pattern, as you found it in a post or a chat");
        ui.add(
            TextEdit::multiline(text).code_editor().desired_rows(8).desired_width(f32::INFINITY),
        )
        .labelled_by(label.id);
        if ui.add(Button::primary("Read it").enabled(!text.trim().is_empty())).clicked() {
            self.paste_text(std::mem::take(text), false);
            ui.close();
        }
    }
}
