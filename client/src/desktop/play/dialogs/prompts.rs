//! Small dialogs that ask one thing.

use eframe::egui::{TextEdit, Ui, vec2};
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Anchor, Intent, Save, SaveId, Size};

use crate::desktop::play::jobs::{self, Download, Jobs, Pattern};
use crate::desktop::play::{bars, editor::Editor, world::World};
use crate::desktop::render::{Viewport, middle_of};
use crate::desktop::widgets::{self, Button, Field};
use crate::desktop::{files::FilePrompt, services::Destination};

const LOST_BY_LEAVING: &str =
    "Your draft, and any changes that have not reached the server, will be lost.";

pub(crate) enum Prompt {
    Leave(Option<Destination>),
    PasteText(String),
    KeepStamp(String),
    /// One that is too big for this world, or for other rules.
    UnsuitablePattern(Pattern),
    Open(FilePrompt),
    SaveAs(FilePrompt, Download),
    RenameSave(SaveId, String),
    DeleteSave(Save),
    DeleteWorld,
    /// For rules with more than the dock has room for.
    Species,
}

impl Prompt {
    pub(super) fn save_as(world: &World, what: Download, extension: &str) -> Self {
        Self::SaveAs(FilePrompt::save(&world.services, &world.info.name, extension), what)
    }

    /// Gives nothing once it has closed.
    pub(super) fn show(
        &mut self,
        world: &World,
        viewport: &Viewport,
        editor: &mut Editor,
        jobs: &mut Jobs,
        leave_for: &mut Option<Destination>,
    ) -> Option<()> {
        let ctx = world.ctx();
        let small =
            |title, content: &mut dyn FnMut(&mut Ui)| widgets::dialog(ctx, title, 420.0, content);
        match self {
            Self::Leave(destination) => small("Leave this world?", &mut |ui| {
                ui.label(LOST_BY_LEAVING);
                if ui.add(Button::danger("Leave")).clicked() {
                    *leave_for = destination.take();
                }
            }),
            Self::PasteText(text) => small("Paste text", &mut |ui| {
                let label = ui.label("A pattern, as you found it in a post or a chat");
                let edit = TextEdit::multiline(text).code_editor().desired_rows(8);
                let response = ui.add(edit.desired_width(f32::INFINITY)).labelled_by(label.id);
                if ui.memory(|memory| memory.focused().is_none()) {
                    response.request_focus();
                }
                if ui.add(Button::primary("Read it").enabled(!text.trim().is_empty())).clicked() {
                    jobs.paste_text(world, std::mem::take(text), false);
                    ui.close();
                }
            }),
            Self::KeepStamp(name) => small("Keep as a stamp", &mut |ui| {
                let Some(name) = ask_for_name(ui, name, "Keep it") else { return };
                if let Some(stamp) = editor.selection().stamp() {
                    jobs::keep_stamp(world, stamp.clone(), name);
                } else if let Some(rle) = editor.selection_as_rle(world) {
                    jobs.keep_cells(world, rle, name);
                }
            }),
            Self::UnsuitablePattern(pattern) => {
                let title = match pattern.stamp.too_big {
                    Some(_) => "This pattern is too big",
                    None => "This pattern is for other rules",
                };
                small(title, &mut |ui| show_unsuitable(ui, pattern, world, viewport, editor, jobs))
            }
            Self::RenameSave(save, name) => small("Rename this save", &mut |ui| {
                if let Some(name) = ask_for_name(ui, name, "Rename") {
                    world.submit(Intent::RenameSave { save: *save, name });
                }
            }),
            Self::DeleteSave(save) => small("Delete this save?", &mut |ui| {
                if confirm_deletion(ui, &save.name) {
                    world.submit(Intent::DeleteSave { save: save.id });
                }
            }),
            Self::DeleteWorld => small("Delete this world?", &mut |ui| {
                if confirm_deletion(ui, &world.info.name) {
                    jobs.delete_world(world);
                }
            }),
            Self::Species => widgets::dialog(ctx, "All species", 760.0, |ui| {
                ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
                ui.horizontal_wrapped(|ui| {
                    for species in (0..=u8::MAX).take(world.colors().len()) {
                        let button = bars::species_button(world, species, editor.tools());
                        if ui.add(button.key(None).wide(122.0)).clicked() {
                            editor.choose_species(world, species);
                            ui.close();
                        }
                    }
                });
            }),
            Self::Open(prompt) => prompt.show(ctx, |path| jobs.open_file(world, path)),
            Self::SaveAs(prompt, what) => {
                prompt.show(ctx, |path| jobs.download(world, what.clone(), path))
            }
        }
    }
}

/// Gives the name once it is entered, and closes.
fn ask_for_name(ui: &mut Ui, name: &mut String, action: &str) -> Option<String> {
    let entered = Field::new("Name", name).limit(MAX_WORLD_NAME).focused().show(ui);
    let name = Some(name.trim().to_owned()).filter(|name| !name.is_empty());
    let is_done = ui.add(Button::primary(action).enabled(name.is_some())).clicked() || entered;
    name.filter(|_| is_done).inspect(|_| ui.close())
}

/// Closes once it is confirmed.
fn confirm_deletion(ui: &mut Ui, name: &str) -> bool {
    ui.label(format!("“{name}” will be gone for everyone. This cannot be undone."));
    ui.add(Button::danger("Delete for good")).clicked().then(|| ui.close()).is_some()
}

fn show_unsuitable(
    ui: &mut Ui,
    pattern: &Pattern,
    world: &World,
    viewport: &Viewport,
    editor: &mut Editor,
    jobs: &mut Jobs,
) {
    let stamp = &pattern.stamp;
    stamp.name.iter().for_each(|name| _ = ui.label(widgets::bold(name)));
    stamp.too_big.iter().chain(&stamp.warning).for_each(|why| _ = ui.label(why));
    let mut is_first = true;
    let mut offer = |label: &str| {
        let button = Button::plain(label).lit(std::mem::take(&mut is_first));
        ui.add(button).clicked().then(|| ui.close()).is_some()
    };
    if let Some(Size { width, height }) = stamp.resize
        && offer(&format!("Resize this world to {width} × {height}"))
    {
        world.submit(Intent::Resize { width, height, anchor: Anchor::Center });
        // It follows the resize into the middle of the larger world.
        editor.hold(world, pattern, middle_of(world.area()));
    }
    if let Some(new) = stamp.new_world.as_ref().filter(|_| offer("Open it in a new world")) {
        jobs.open_in_new_world(world, new.clone(), pattern.file.clone());
    }
    if let Some(new) = stamp.endless_world.as_ref().filter(|_| offer("Open it in an endless world"))
    {
        jobs.open_in_new_world(world, new.clone(), pattern.file.clone());
    }
    let paste =
        if stamp.too_big.is_some() { "Paste the part that fits" } else { "Paste it anyway" };
    if stamp.pastable && offer(paste) {
        editor.hold(world, pattern, viewport.focal_point());
    }
}
