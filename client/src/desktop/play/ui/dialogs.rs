//! The dialog that is open, and the small ones.

use std::path::PathBuf;

use eframe::egui::{Context, Ui};
use lifepool_client::protocol::common::area;
use lifepool_client::protocol::limits::MAX_WORLD_NAME;
use lifepool_client::protocol::{Anchor, Intent, Save, SaveId, Size, Stamp};

use super::drawer::Drawer;
use super::export::ExportForm;
use super::library::LibraryForm;
use super::people::PeopleForm;
use super::share::ShareForm;
use crate::desktop::app::Goto;
use crate::desktop::files::{Answer, Question};
use crate::desktop::look::{self, Button, Field};
use crate::desktop::play::errands::Download;
use crate::desktop::play::{Play, middle_of};

pub(crate) enum Dialog {
    Drawer(Drawer),
    People(PeopleForm),
    Share(ShareForm),
    Leave(Option<Goto>),
    Library(LibraryForm),
    PasteText(String),
    Keep(String),
    Export(ExportForm),
    Misfit(Misfit),
    Open(Question),
    SaveAs(Question, Download),
    RenameSave(SaveId, String),
    DeleteSave(Save),
    DeleteWorld,
}

/// A pattern that does not suit this world, while the player decides what to do with it.
pub(crate) struct Misfit {
    pub(crate) stamp: Box<Stamp>,
    pub(crate) file: Vec<u8>,
    pub(crate) repeats: bool,
}

impl Dialog {
    pub(crate) fn library(play: &Play) -> Self {
        Self::Library(LibraryForm::new(play))
    }

    pub(crate) fn export(play: &Play) -> Self {
        Self::Export(ExportForm::new(play))
    }

    pub(crate) fn open(play: &Play) -> Self {
        Self::Open(Question::open(&play.desk.ctx, play.desk.chooser))
    }

    pub(super) fn save_as(play: &Play, what: Download, extension: &str) -> Self {
        Self::SaveAs(
            Question::save(&play.desk.ctx, play.desk.chooser, play.world_name(), extension),
            what,
        )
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

impl Play {
    /// A dialog may open another in its place.
    pub(super) fn show_dialog(&mut self, ctx: &Context) {
        let Some(mut dialog) = self.dialog.take() else { return };
        let small =
            |title, content: &mut dyn FnMut(&mut Ui)| look::dialog(ctx, title, 420.0, content);
        let stays_open = match &mut dialog {
            Dialog::Drawer(drawer) => look::sheet(ctx, "Menu", |ui| self.show_drawer(ui, drawer)),
            Dialog::People(form) => {
                look::sheet(ctx, "Who is here", |ui| self.show_people(ui, form))
            }
            Dialog::Library(form) => {
                look::tall_dialog(ctx, "Library", 760.0, |ui| self.show_library(ui, form))
            }
            Dialog::Share(form) => {
                look::dialog(ctx, "Share", 640.0, |ui| self.show_share(ui, form))
            }
            Dialog::Leave(place) => {
                small("Leave this world?", &mut |ui| {
                    ui.label("Your draft, and any changes that have not reached the server, will be lost.");
                    if ui.add(Button::danger("Leave")).clicked() {
                        self.next = place.take();
                    }
                })
            }
            Dialog::PasteText(text) => {
                small("Paste text", &mut |ui| self.show_text_entry(ui, text))
            }
            Dialog::Export(form) => small("Export", &mut |ui| self.show_export(ui, form)),
            Dialog::Keep(name) => small("Keep as a stamp", &mut |ui| {
                ask_for_name(ui, name, "Keep it")
                    .into_iter()
                    .for_each(|name| self.keep_stamp(name));
            }),
            Dialog::Misfit(misfit) => {
                let title = misfit
                    .stamp
                    .too_big
                    .as_ref()
                    .map_or("This pattern is for other rules", |_| "This pattern is too big");
                small(title, &mut |ui| self.show_misfit(ui, misfit))
            }
            Dialog::RenameSave(save, name) => small("Rename this save", &mut |ui| {
                if let Some(name) = ask_for_name(ui, name, "Rename") {
                    self.submit(Intent::RenameSave { save: *save, name });
                }
            }),
            Dialog::DeleteSave(save) => small("Delete this save?", &mut |ui| {
                if confirm_deletion(ui, &save.name) {
                    self.submit(Intent::DeleteSave { save: save.id });
                }
            }),
            Dialog::DeleteWorld => small("Delete this world?", &mut |ui| {
                if confirm_deletion(ui, self.world_name()) {
                    self.delete_world();
                }
            }),
            Dialog::Open(question) => ask(ctx, question, |path| self.open_file(path)),
            Dialog::SaveAs(question, what) => {
                ask(ctx, question, |path| self.download(what.clone(), path))
            }
        };
        if self.dialog.is_none() {
            self.dialog = stays_open.map(|()| dialog);
        }
    }

    fn show_misfit(&mut self, ui: &mut Ui, Misfit { stamp, file, repeats }: &Misfit) {
        stamp.name.iter().for_each(|name| _ = ui.label(look::bold(name)));
        stamp.too_big.iter().chain(&stamp.warning).for_each(|why| _ = ui.label(why));
        let mut is_first = true;
        let mut offer = |label: &str| {
            let button = Button::plain(label).lit(std::mem::take(&mut is_first));
            ui.add(button).clicked().then(|| ui.close()).is_some()
        };
        if let Some(Size { width, height }) = stamp.resize
            && offer(&format!("Resize this world to {width} × {height}"))
        {
            self.submit(Intent::Resize { width, height, anchor: Anchor::Center });
            self.hold((**stamp).clone(), *repeats);
            let middle = middle_of(area::whole(Size { width, height }));
            self.floating.iter_mut().for_each(|floating| floating.middle = middle);
        }
        if let Some(wish) = stamp.new_world.as_ref().filter(|_| offer("Open it in a new world")) {
            self.open_in_new_world(wish.clone(), file.clone());
        }
        if stamp.pastable
            && offer(if stamp.too_big.is_some() {
                "Paste the part that fits"
            } else {
                "Paste it anyway"
            })
        {
            self.hold((**stamp).clone(), *repeats);
        }
    }
}

fn ask(ctx: &Context, question: &mut Question, then: impl FnOnce(PathBuf)) -> Option<()> {
    match question.show(ctx) {
        Answer::Waiting => return Some(()),
        Answer::Chosen(path) => then(path),
        Answer::Cancelled => {}
    }
    None
}
