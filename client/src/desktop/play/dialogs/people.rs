//! Who is here, and for a host, what can be done about them.

use anyhow::Result;
use eframe::egui::{Id, Popup, Ui};
use lifepool_protocol::common::choices::{Choice, MEASURES};
use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{Intent, Measure, People, Person, Player, Request, Role};
use lucide_icons::Icon;

use crate::desktop::net::{Task, Throttle};
use crate::desktop::play::{presence::Presence, world::World};
use crate::desktop::widgets::{self, Button, Field};

const REFRESH_MS: u64 = 1000;

#[derive(Default)]
pub(super) struct PeopleForm {
    name: String,
    /// For a host.
    people: Vec<Person>,
    fetching: Option<Task<Result<People>>>,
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
    let tags = roles.iter().chain(others).filter(|(holds, _)| *holds);
    tags.for_each(|(_, tag)| widgets::note(ui, *tag));
}

impl PeopleForm {
    pub(super) fn new(world: &World) -> Self {
        Self { name: world.you.name.clone(), ..Self::default() }
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &World, presence: &mut Presence) {
        if let Some((person, (measure, label, warning))) = self.to_confirm.clone() {
            ui.label(widgets::bold(format!("{label}: {}", person.name)));
            ui.label(warning);
            let choices = [Button::danger("Do it"), Button::plain("Cancel")];
            let [confirms, cancels] =
                ui.horizontal(|ui| choices.map(|it| ui.add(it).clicked())).inner;
            if confirms {
                self.moderate(world, person, measure);
            }
            self.to_confirm.take_if(|_| confirms || cancels);
            return;
        }
        let field = Field::new("Your name", &mut self.name).limit(MAX_PLAYER_NAME);
        if let Some(name) = field.submit(ui, "Change name", &world.you.name) {
            world.services.profile.change(|data| data.name = Some(name.clone()));
            world.session().send(Request::Rename { name });
        }
        ui.separator();
        self.refresh(world);
        for player in &world.players {
            ui.horizontal(|ui| {
                let is_you = player.id == world.you.id;
                let button = Button::quiet(&player.name).swatch(widgets::color(&player.color));
                if ui.add(button).clicked() && !is_you {
                    presence.follow(world, Some(player.id));
                    ui.close();
                }
                show_tags(ui, Some(player.role), &[(is_you, "you"), (player.muted, "muted")]);
                // No two people who are here have the same name.
                let person = self.people.iter().find(|it| it.here && it.name == player.name);
                if let Some(person) = person.filter(|_| !is_you) {
                    self.show_measures(ui, world, person.clone());
                }
            });
        }
        widgets::note(ui, "Click a player to follow what they see.");
        for person in self.people.clone().into_iter().filter(|person| !person.here) {
            ui.horizontal(|ui| {
                ui.weak(&person.name);
                let status = if person.banned { "banned" } else { "away" };
                show_tags(ui, person.role, &[(true, status), (person.muted, "muted")]);
                self.show_measures(ui, world, person);
            });
        }
    }

    fn refresh(&mut self, world: &World) {
        match Task::finish(&mut self.fetching) {
            Some(Ok(listed)) => self.people = listed.people,
            Some(Err(error)) => world.toasts.warn(error),
            None => {}
        }
        if world.is_host()
            && self.fetching.is_none()
            && self.roster.passes(world.ctx(), &world.players, REFRESH_MS)
        {
            let api = world.api();
            self.fetching = Some(Task::start(world.ctx(), move || api.people()));
        }
    }

    fn show_measures(&mut self, ui: &mut Ui, world: &World, person: Person) {
        let possible: Vec<_> = MEASURES.into_iter().filter(|it| applies(it.0, &person)).collect();
        let button = Button::symbol(Icon::Ellipsis, format!("Deal with {}", person.name));
        // By person, so that it stays open, and theirs, while the list changes.
        let menu = Popup::menu(&ui.add(button.enabled(!possible.is_empty())));
        menu.id(Id::unique(&person.id.0)).show(|ui| {
            match possible.into_iter().filter(|it| ui.add(Button::quiet(it.1)).clicked()).last() {
                Some((measure, _, "")) => self.moderate(world, person, measure),
                Some(choice) => self.to_confirm = Some((person, choice)),
                None => {}
            }
        });
    }

    /// Over HTTP, where it goes ahead of whatever a vandal has queued.
    fn moderate(&mut self, world: &World, person: Person, measure: Measure) {
        let (api, intent) = (world.api(), Intent::Moderate { person: person.id, measure });
        self.fetching =
            Some(Task::start(world.ctx(), move || api.submit(&intent).and_then(|()| api.people())));
    }
}
