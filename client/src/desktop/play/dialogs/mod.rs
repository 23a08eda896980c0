//! The dialog that is open, if one is.

mod context;
mod drawer;
mod export;
mod help;
mod library;
mod loopholes;
mod people;
mod plot_settings;
mod prompts;
mod saves;
mod share;
mod snapshots;

use lifepool_protocol::common::controls::Action;

use super::{actions::Buttons, editor::Editor, jobs::Jobs, presence::Presence, world::World};
use crate::desktop::widgets::{dialog, sheet, tall_dialog};
use crate::desktop::{files::FilePrompt, net::Thumbnails, render::Viewport, services::Destination};
use context::DialogContext;
use drawer::{Drawer, Panel};
pub(super) use prompts::Prompt;
use {export::ExportForm, library::LibraryForm, people::PeopleForm, share::ShareForm};

enum Dialog {
    Drawer(Drawer),
    People(Box<PeopleForm>),
    Share(ShareForm),
    Library(LibraryForm),
    Export(ExportForm),
    Prompt(Prompt),
}

#[derive(Default)]
pub(super) struct Dialogs {
    open: Option<Dialog>,
    thumbnails: Thumbnails,
}

impl Dialogs {
    pub(super) fn is_open(&self) -> bool {
        self.open.is_some()
    }

    pub(super) fn close(&mut self) {
        self.open = None;
    }

    pub(super) fn ask(&mut self, prompt: Prompt) {
        self.open = Some(Dialog::Prompt(prompt));
    }

    pub(super) fn open_people(&mut self, world: &World) {
        self.open = Some(Dialog::People(PeopleForm::new(world).into()));
    }

    pub(super) fn run(&mut self, world: &World, jobs: &mut Jobs, action: Action) {
        self.open = Some(match action {
            Action::Menu => Dialog::Drawer(Drawer::new(world, Panel::World)),
            Action::Help => Dialog::Drawer(Drawer::new(world, Panel::Help)),
            Action::Share => Dialog::Share(ShareForm::new(world, jobs)),
            Action::Library => Dialog::Library(LibraryForm::new(world)),
            Action::Export => Dialog::Export(ExportForm::new(&world.rewind)),
            Action::Keep => Dialog::Prompt(Prompt::KeepStamp(String::new())),
            Action::Open => Dialog::Prompt(Prompt::Open(FilePrompt::open(&world.services))),
            _ => return,
        });
    }

    pub(super) fn show(
        &mut self,
        world: &mut World,
        viewport: &Viewport,
        editor: &mut Editor,
        presence: &mut Presence,
        jobs: &mut Jobs,
        buttons: &mut Buttons,
    ) -> Option<Destination> {
        let (ctx, thumbnails, mut destination) = (&world.ctx().clone(), &mut self.thumbnails, None);
        let selection = editor.selection().area(world);
        let cx = &mut DialogContext { jobs, thumbnails, buttons, selection, prompt: None };
        let stays_open = match self.open.as_mut()? {
            Dialog::Drawer(drawer) => sheet(ctx, "Menu", |ui| drawer.show(ui, world, cx)),
            Dialog::People(form) => {
                sheet(ctx, "Who is here", |ui| form.show(ui, world, presence, cx))
            }
            Dialog::Share(form) => dialog(ctx, "Share", 640.0, |ui| form.show(ui, world, cx.jobs)),
            Dialog::Library(form) => tall_dialog(ctx, "Library", |ui| form.show(ui, world, cx)),
            Dialog::Export(form) => dialog(ctx, "Export", 420.0, |ui| form.show(ui, world, cx)),
            Dialog::Prompt(prompt) => {
                prompt.show(world, viewport, editor, cx.jobs, &mut destination)
            }
        };
        self.open = cx.prompt.take().map(Dialog::Prompt).or(stays_open.and(self.open.take()));
        destination
    }
}
