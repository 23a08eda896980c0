//! Who is here, and for a host, what can be done about them.

use anyhow::Result;
use eframe::egui::{Id, Popup, Ui};
use lifepool_protocol::common::choices::{Choice, MEASURES};
use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{
    ErrorCode, Intent, Measure, People, Person, Player, Refusal, Request, Role,
};
use lucide_icons::Icon;

use super::{context::DialogContext, loopholes, snapshots::SnapshotList};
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
    asked: Option<(Person, Question)>,
    /// Whose edits the request that is under way reverts.
    reverting: Option<Person>,
}

enum Question {
    Confirm(Choice<Measure>),
    /// Offers the snapshot from before somebody whose changes a revert cannot all reach.
    OutOfReach {
        snapshots: SnapshotList,
        may_revert: bool,
    },
}

impl Question {
    fn out_of_reach(world: &World, may_revert: bool) -> Self {
        Self::OutOfReach { snapshots: SnapshotList::new(world), may_revert }
    }
}

fn applies(measure: Measure, person: &Person) -> bool {
    match measure {
        // A name, a speed or a save is no gesture, but a snapshot was taken before it.
        Measure::Revert => person.gestures > 0 || person.beyond_undo || person.snapshot.is_some(),
        _ if person.role == Some(Role::Host) => false,
        Measure::BanAddress => true,
        _ if person.banned => measure == Measure::Unban,
        Measure::Promote => person.role != Some(Role::Editor),
        Measure::Demote => person.role != Some(Role::Viewer),
        Measure::Mute | Measure::Unmute => person.muted == (measure == Measure::Unmute),
        Measure::Kick => person.here,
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

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        world: &World,
        presence: &mut Presence,
        cx: &mut DialogContext,
    ) {
        self.refresh(world);
        if let Some((person, question)) = self.asked.take() {
            return self.ask(ui, person, question, world, cx);
        }
        let field = Field::new("Your name", &mut self.name).limit(MAX_PLAYER_NAME);
        if let Some(name) = field.submit(ui, "Change name", &world.you.name) {
            world.services.profile.change(|data| data.name = Some(name.clone()));
            world.session().send(Request::Rename { name });
        }
        ui.separator();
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

    /// Takes the list's place until it is answered.
    fn ask(
        &mut self,
        ui: &mut Ui,
        mut person: Person,
        mut question: Question,
        world: &World,
        cx: &mut DialogContext,
    ) {
        let action = match &mut question {
            Question::Confirm((measure, label, warning)) => {
                ui.label(widgets::bold(format!("{label}: {}", person.name)));
                ui.label(*warning);
                let ways_back = loopholes::of_ban(person.link, world.info.access);
                for loophole in ways_back.filter(|_| *measure == Measure::Ban) {
                    if loophole.show(ui, world, cx.jobs) {
                        person.link = None;
                    }
                }
                Some((*measure, "Do it"))
            }
            Question::OutOfReach { snapshots, may_revert } => {
                ui.label(widgets::bold("A revert cannot reach it all"));
                ui.label(format!(
                    "Some of what {} did lies too far back to be reverted.",
                    person.name
                ));
                snapshots.show_before(ui, person.snapshot, world, cx);
                ui.separator();
                may_revert.then_some((Measure::Revert, "Revert only what can be reached"))
            }
        };
        ui.horizontal(|ui| match action.filter(|it| ui.add(Button::danger(it.1)).clicked()) {
            Some((measure, _)) => self.moderate(world, person, measure),
            None if ui.add(Button::plain("Cancel")).clicked() => {}
            None => self.asked = Some((person, question)),
        });
    }

    fn refresh(&mut self, world: &World) {
        if let Some(outcome) = Task::finish(&mut self.fetching) {
            let is_too_old = |error: &anyhow::Error| {
                error.downcast_ref::<Refusal>().is_some_and(|it| it.error == ErrorCode::TooOld)
            };
            match (outcome, self.reverting.take()) {
                (Ok(listed), _) => self.people = listed.people,
                (Err(error), Some(person)) if is_too_old(&error) => {
                    self.asked = Some((person, Question::out_of_reach(world, false)));
                }
                (Err(error), _) => world.toasts.warn(error),
            }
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
                Some((Measure::Revert, ..)) if person.beyond_undo => {
                    let question = Question::out_of_reach(world, person.gestures > 0);
                    self.asked = Some((person, question));
                }
                Some(choice) => self.asked = Some((person, Question::Confirm(choice))),
                None => {}
            }
        });
    }

    /// Over HTTP, where it goes ahead of whatever a vandal has queued.
    fn moderate(&mut self, world: &World, person: Person, measure: Measure) {
        let (api, intent) = (world.api(), Intent::Moderate { person: person.id.clone(), measure });
        self.reverting = (measure == Measure::Revert).then_some(person);
        self.fetching =
            Some(Task::start(world.ctx(), move || api.submit(&intent).and_then(|()| api.people())));
    }
}
