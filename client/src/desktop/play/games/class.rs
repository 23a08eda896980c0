//! A pupil's assignment, and handing it in.

use eframe::egui::{TextEdit, Ui, vec2};
use lifepool_protocol::{PupilAssignment, limits::MAX_NOTE};
use lucide_icons::Icon;

use crate::desktop::widgets::{self, Button};
use crate::desktop::{net::Fetched, play::world::World};

#[derive(Default)]
pub(super) struct ClassPanel {
    own: Option<Fetched<PupilAssignment>>,
    handed_in: Option<Fetched<PupilAssignment>>,
    note: String,
    is_typing: bool,
}

pub(super) fn has_panel(world: &World) -> bool {
    world.info.class.is_some() || world.info.frozen
}

impl ClassPanel {
    pub(super) fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World) {
        self.is_typing = false;
        if world.info.frozen {
            let who = if world.info.class.is_some() { "Your teacher" } else { "The host" };
            let text = if world.is_host() {
                "This world is frozen, so the others only watch.".into()
            } else {
                format!("{who} has frozen this world for now.")
            };
            ui.colored_label(widgets::WARNING, text);
        }
        if world.info.class.is_none() {
            return;
        }
        let api = world.api();
        let own = self.own.get_or_insert_with(|| Fetched::start(ui, move || api.assignment()));
        let Some(PupilAssignment { assignment, pupil, .. }) = own.show(ui).cloned() else { return };
        ui.label(widgets::bold(&assignment.title).size(widgets::LARGE));
        let brief = world.challenge.as_ref().map(|it| &it.challenge.brief);
        if !assignment.task.is_empty() && Some(&assignment.task) != brief {
            ui.label(&assignment.task);
        }
        let (name, code) = (&pupil.name, &pupil.return_code);
        widgets::note(
            ui,
            format!("You are {name}. On another computer, your return code is {code}."),
        );
        let edit = TextEdit::singleline(&mut self.note)
            .char_limit(MAX_NOTE)
            .hint_text("A note for your teacher");
        let field = ui.add(edit.margin(vec2(10.0, 9.0)).desired_width(f32::INFINITY));
        self.is_typing = field.accessible_name("Note").has_focus();
        let is_handed_in = match &mut self.handed_in {
            Some(answer) => answer.show(ui).is_some(),
            None => pupil.handed_in.is_some(),
        };
        if is_handed_in {
            ui.colored_label(widgets::ACCENT, "You have handed it in.");
        }
        let button =
            Button::plain(if is_handed_in { "Hand in again" } else { "Hand in" }).icon(Icon::Send);
        if ui.add(button.enabled(world.is_editor()).wide(ui.available_width())).clicked() {
            let (api, note) = (world.api(), self.note.clone());
            self.handed_in = Some(Fetched::start(ui, move || api.hand_in(note)));
        }
        if world.is_game() {
            ui.separator();
        }
    }
}
