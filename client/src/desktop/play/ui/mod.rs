//! The world's screen, drawn.

mod bars;
mod chat;
mod dialogs;
mod drawer;
mod export;
mod help;
mod inspector;
mod library;
mod notices;
mod options;
mod overview;
mod people;
mod saves;
mod share;
mod stage;
mod timeline;

use eframe::egui::Ui;

use super::Play;
use crate::desktop::app::Goto;
pub(super) use dialogs::{Dialog, Misfit};
pub(super) use drawer::Panel;
pub(super) use inspector::Inspector;
pub(super) use share::ShareForm;

impl Play {
    pub(crate) fn show(&mut self, ui: &mut Ui) -> Option<Goto> {
        let ctx = ui.ctx().clone();
        self.finish_errand();
        self.finish_lifting();
        if self.dialog.is_none() && !self.chat.is_typing {
            self.listen_to_keys(&ctx);
        }
        if let Some(path) =
            ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
        {
            self.dialog = None;
            self.open_file(path);
        }
        self.show_stage(ui);
        self.show_bars(&ctx);
        self.show_options(&ctx);
        self.show_timeline(&ctx);
        self.show_overview(&ctx);
        self.show_inspector(&ctx);
        self.show_chat(&ctx);
        self.show_notices(&ctx);
        self.show_dialog(&ctx);

        self.send_stroke();
        self.update_previews();
        self.update_sight();
        self.rewind.update(&ctx, &self.remote, &self.seen);
        self.had_focus = ctx.memory(|memory| memory.focused().is_some());
        self.next.take()
    }
}
