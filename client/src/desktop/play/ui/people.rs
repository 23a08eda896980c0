//! Who is here, and the link that brings more.

use eframe::egui::Ui;
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::limits::MAX_PLAYER_NAME;
use lifepool_client::protocol::{Request, Role};
use lucide_icons::Icon;

use super::Dialog;
use crate::desktop::look::{self, Button, Field};
use crate::desktop::play::Play;

impl Play {
    pub(super) fn show_corner(&mut self, ui: &mut Ui) {
        let headcount = Button::quiet(format!("{} here", self.seen.headcount));
        if ui.add(headcount.swatch(look::color(&self.seen.you.color))).clicked() {
            self.dialog = Some(Dialog::People(self.seen.you.name.clone()));
        }
        let is_roomy = ui.content_rect().width() > 1040.0;
        if ui.add(Button::primary("Copy link").icon(Icon::Link).labelled(is_roomy)).clicked() {
            let (url, stored) = (self.remote.url(), self.desk.profile.read());
            let key =
                stored.known(url).and_then(|known| known.key_for_friends(self.seen.world.access));
            ui.copy_text(key.map_or_else(|| url.to_string(), |key| format!("{url}#key={key}")));
            self.toasts.tell("copied the link");
        }
        self.offer(ui, &[Action::Menu]);
    }

    pub(super) fn show_people(&mut self, ui: &mut Ui, name: &mut String) {
        let entered = Field::new("Your name", name).limit(MAX_PLAYER_NAME).show(ui);
        let (name, is_new) =
            (name.trim(), !name.trim().is_empty() && name.trim() != self.seen.you.name);
        if (ui.add(Button::plain("Change name").enabled(is_new)).clicked() || entered) && is_new {
            self.remote.send(Request::Rename { name: name.into() });
            self.desk.profile.change(|stored| stored.name = Some(name.into()));
        }
        ui.separator();
        for player in self.seen.players.clone() {
            ui.horizontal(|ui| {
                let is_you = player.id == self.seen.you.id;
                if ui.add(Button::quiet(&player.name).swatch(look::color(&player.color))).clicked()
                    && !is_you
                {
                    self.follow(Some(player.id));
                    ui.close();
                }
                let role = match player.role {
                    Role::Host => Some("host"),
                    Role::Viewer => Some("viewer"),
                    _ => None,
                };
                is_you.then_some("you").into_iter().chain(role).for_each(|tag| look::note(ui, tag));
            });
        }
        look::note(ui, "Click a player to follow what they see.");
    }
}
