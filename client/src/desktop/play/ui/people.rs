//! Who is here, and for a host, what can be done about them.

use anyhow::Result;
use eframe::egui::{Id, Popup, Ui};
use lifepool_client::protocol::common::choices::{Choice, MEASURES};
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::limits::MAX_PLAYER_NAME;
use lifepool_client::protocol::{Intent, Measure, People, Person, Player, Request, Role};
use lucide_icons::Icon;

use super::Dialog;
use crate::desktop::look::{self, Button, Field};
use crate::desktop::net::{Pending, Throttle};
use crate::desktop::play::Play;

const REFRESH_MS: u64 = 1000;

#[derive(Default)]
pub(crate) struct PeopleForm {
    name: String,
    /// For a host.
    people: Vec<Person>,
    fetching: Option<Pending<Result<People>>>,
    roster: Throttle<Vec<Player>>,
    to_confirm: Option<(Person, Choice<Measure>)>,
}

fn applies(measure: Measure, person: &Person) -> bool {
    match measure {
        Measure::Revert => person.gestures > 0,
        _ if person.role == Some(Role::Host) => false,
        _ if person.banned => measure == Measure::Unban,
        Measure::Promote => person.role != Some(Role::Editor),
        Measure::Demote => person.role != Some(Role::Viewer),
        Measure::Mute | Measure::Unmute => person.muted == (measure == Measure::Unmute),
        Measure::Kick | Measure::BanAddress => person.here,
        _ => measure == Measure::Ban,
    }
}

fn show_tags(ui: &mut Ui, role: Option<Role>, others: &[(bool, &str)]) {
    let roles = [(role == Some(Role::Host), "host"), (role == Some(Role::Viewer), "viewer")];
    roles
        .iter()
        .chain(others)
        .filter(|(holds, _)| *holds)
        .for_each(|(_, tag)| look::note(ui, *tag));
}

impl Play {
    pub(super) fn show_corner(&mut self, ui: &mut Ui) {
        let is_roomy = ui.content_rect().width() > 1100.0;
        let headcount = Button::quiet(format!("{} here", self.seen.headcount));
        if ui.add(headcount.swatch(look::color(&self.seen.you.color)).labelled(is_roomy)).clicked()
        {
            self.dialog = Some(Dialog::People(PeopleForm {
                name: self.seen.you.name.clone(),
                ..Default::default()
            }));
        }
        let has_news = self.chat.unread > 0;
        self.offer_as(ui, Action::Chat, |button| button.lit(has_news));
        self.offer_as(ui, Action::Share, |button| button.labelled(is_roomy).lit(true));
        self.offer(ui, &[Action::Menu]);
    }

    pub(super) fn show_people(&mut self, ui: &mut Ui, form: &mut PeopleForm) {
        if let Some((person, (measure, label, warning))) = form.to_confirm.clone() {
            ui.label(look::bold(format!("{label}: {}", person.name)));
            ui.label(warning);
            let (confirms, cancels) = ui
                .horizontal(|ui| {
                    (
                        ui.add(Button::danger("Do it")).clicked(),
                        ui.add(Button::plain("Cancel")).clicked(),
                    )
                })
                .inner;
            if confirms {
                self.moderate(form, person, measure);
            }
            form.to_confirm.take_if(|_| confirms || cancels);
            return;
        }
        self.show_own_name(ui, &mut form.name);
        ui.separator();
        self.refresh_people(ui, form);
        for player in self.seen.players.clone() {
            ui.horizontal(|ui| {
                let is_you = player.id == self.seen.you.id;
                if ui.add(Button::quiet(&player.name).swatch(look::color(&player.color))).clicked()
                    && !is_you
                {
                    self.follow(Some(player.id));
                    ui.close();
                }
                show_tags(ui, Some(player.role), &[(is_you, "you"), (player.muted, "muted")]);
                // No two people who are here have the same name.
                if let Some(person) =
                    form.people.iter().find(|it| it.here && it.name == player.name && !is_you)
                {
                    self.offer_measures(ui, person.clone(), form);
                }
            });
        }
        look::note(ui, "Click a player to follow what they see.");
        for person in form.people.clone().into_iter().filter(|person| !person.here) {
            ui.horizontal(|ui| {
                ui.weak(&person.name);
                show_tags(
                    ui,
                    person.role,
                    &[(!person.banned, "away"), (person.banned, "banned"), (person.muted, "muted")],
                );
                self.offer_measures(ui, person, form);
            });
        }
    }

    fn show_own_name(&mut self, ui: &mut Ui, name: &mut String) {
        let entered = Field::new("Your name", name).limit(MAX_PLAYER_NAME).show(ui);
        let (name, is_new) =
            (name.trim(), !name.trim().is_empty() && name.trim() != self.seen.you.name);
        if (ui.add(Button::plain("Change name").enabled(is_new)).clicked() || entered) && is_new {
            self.remote.send(Request::Rename { name: name.into() });
            self.desk.profile.change(|stored| stored.name = Some(name.into()));
        }
    }

    fn refresh_people(&mut self, ui: &Ui, form: &mut PeopleForm) {
        match Pending::finish(&mut form.fetching) {
            Some(Ok(listed)) => form.people = listed.people,
            Some(Err(error)) => self.toasts.warn(error),
            None => {}
        }
        if self.is_host()
            && form.fetching.is_none()
            && form.roster.passes(ui, &self.seen.players, REFRESH_MS)
        {
            let api = self.api.clone();
            form.fetching = Some(Pending::start(ui, move || api.people()));
        }
    }

    fn offer_measures(&mut self, ui: &mut Ui, person: Person, form: &mut PeopleForm) {
        let possible: Vec<_> = MEASURES.into_iter().filter(|it| applies(it.0, &person)).collect();
        let button = Button::symbol(Icon::Ellipsis, format!("Deal with {}", person.name));
        // By person, so that it stays open, and theirs, while the list changes.
        let menu = Popup::menu(&ui.add(button.enabled(!possible.is_empty())));
        menu.id(Id::unique(&person.id.0)).show(|ui| {
            match possible.into_iter().filter(|it| ui.add(Button::quiet(it.1)).clicked()).last() {
                Some((measure, _, "")) => self.moderate(form, person, measure),
                Some(choice) => form.to_confirm = Some((person, choice)),
                None => {}
            }
        });
    }

    /// Over HTTP, where it goes ahead of whatever a vandal has queued.
    fn moderate(&self, form: &mut PeopleForm, person: Person, measure: Measure) {
        let (api, intent) = (self.api.clone(), Intent::Moderate { person: person.id, measure });
        form.fetching = Some(Pending::start(&self.desk.ctx, move || {
            api.intend(&intent).and_then(|()| api.people())
        }));
    }
}
