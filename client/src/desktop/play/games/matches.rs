//! A match's panel, and planning a round.

use eframe::egui::{Align, Layout, Ui, vec2};
use lifepool_protocol::common::controls::Action;
use lifepool_protocol::{Ghost, Intent, Match, MatchPhase, Team};
use lucide_icons::Icon;

use super::seeds::{self, SEEDS, Seed};
use super::{look_ahead::LookAhead, match_ending, match_marks, scoreboard};
use crate::desktop::play::{actions::Buttons, editor::Editor, painter::WorldPainter, world::World};
use crate::desktop::widgets::{self, Button, GAP};
use crate::desktop::{render::middle_of, services::Destination};

const RULES: [&str; 3] = [
    "1. Both teams secretly place a few cells, at home or near their own life.",
    "2. The cells land and grow. A newborn takes the colour of most of its parents.",
    "3. Die out and you lose. After the last round, the larger side wins.",
];

#[derive(Default)]
pub(super) struct MatchPanel {
    look_ahead: Option<LookAhead>,
    /// The phase and the planned cells at the last update.
    seen: Option<(MatchPhase, Option<Ghost>)>,
    has_offered_link: bool,
    /// Ready was pressed with a plan that would lose at once.
    has_warned: bool,
}

fn is_planning(state: &Match) -> bool {
    matches!(state.phase, MatchPhase::Waiting | MatchPhase::Planning)
}

fn left_to_spend(world: &World) -> u32 {
    world
        .team()
        .zip(world.plan.as_ref())
        .map_or(0, |(team, plan)| team.budget.saturating_sub(plan.spent))
}

fn seed_in_hand(editor: &Editor) -> Option<&'static Seed> {
    let name = editor.selection().stamp()?.name.as_deref();
    SEEDS.iter().find(|seed| Some(seed.name) == name)
}

impl MatchPanel {
    pub(super) fn update(&mut self, world: &mut World, editor: &mut Editor) {
        let Some(phase) = world.match_state.as_ref().map(|state| state.phase) else { return };
        let now = Some((phase, world.plan.as_ref().and_then(|plan| plan.cells.clone())));
        if now != self.seen {
            match std::mem::replace(&mut self.seen, now).map(|(before, _)| before) {
                // A rematch must not begin behind the replay.
                Some(MatchPhase::Over) => world.rewind.go_to(None),
                Some(MatchPhase::Waiting) if phase != MatchPhase::Waiting => {
                    world.toasts.inform("Both teams are here.")
                }
                _ => {}
            }
            (self.look_ahead, self.has_warned) = (None, false);
        }
        if !world.can_paint()
            || seed_in_hand(editor).is_some_and(|it| it.cost() > left_to_spend(world))
        {
            editor.dismiss();
        }
        if let Some(Err(error)) = self.look_ahead.as_mut().map(|it| it.update(world)) {
            self.look_ahead = None;
            world.toasts.warn(error);
        }
    }

    pub(super) fn is_looking_ahead(&self) -> bool {
        self.look_ahead.is_some()
    }

    /// Tells whether it was on.
    pub(super) fn stop_looking_ahead(&mut self) -> bool {
        self.look_ahead.take().is_some()
    }

    pub(super) fn press(&mut self, world: &mut World, editor: &mut Editor, shortcut: &str) -> bool {
        let Some(state) = world.match_state.clone() else { return false };
        let may_plan = is_planning(&state) && world.team().is_some();
        match (shortcut, state.phase) {
            ("Space", MatchPhase::Over) => match_ending::toggle_replay(world, &state),
            ("Shift+D", MatchPhase::Over) => match_ending::ask_for_rematch(world),
            ("Space", _) if may_plan => self.toggle_look_ahead(world, editor),
            ("Shift+D", _) if may_plan => self.toggle_ready(world, editor),
            _ => return false,
        }
        true
    }

    fn toggle_look_ahead(&mut self, world: &World, editor: &mut Editor) {
        editor.dismiss();
        self.look_ahead = self.look_ahead.is_none().then(|| LookAhead::start(world));
    }

    fn toggle_ready(&mut self, world: &World, editor: &mut Editor) {
        let Some(team) = world.team() else { return };
        self.look_ahead = None;
        editor.finish_gesture(world);
        editor.land_draft(world);
        let is_empty = left_to_spend(world) == team.budget && world.session().unanswered() == 0;
        if team.ready {
            world.submit(Intent::Reset);
        } else if team.cells > 0 || !is_empty || std::mem::replace(&mut self.has_warned, true) {
            world.submit(Intent::Ready);
        }
    }

    pub(super) fn paint(&self, on: &WorldPainter) {
        on.world.match_state.iter().for_each(|state| match_marks::paint(on, state));
        self.look_ahead.iter().for_each(|it| it.paint(on));
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        world: &mut World,
        editor: &mut Editor,
        buttons: &mut Buttons,
    ) -> Option<Destination> {
        let state = world.match_state.clone()?;
        scoreboard::show(ui, world, &state, self.look_ahead.as_ref().and_then(LookAhead::frame));
        if state.phase == MatchPhase::Over {
            return match_ending::show(ui, world, &state);
        }
        match world.team() {
            Some(team) => self.show_planning(ui, world, editor, &state, team),
            None => _ = ui.label("You are watching, and the plans are secret."),
        }
        let may_invite = world
            .services
            .profile
            .read()
            .known(world.session().url())
            .is_some_and(|it| it.opponent().is_some());
        if state.phase == MatchPhase::Waiting && may_invite {
            let is_clicked = ui.add(Button::link("Invite your opponent")).clicked();
            if !std::mem::replace(&mut self.has_offered_link, true) || is_clicked {
                buttons.choose(Action::Share);
            }
        }
        ui.separator();
        RULES.into_iter().for_each(|rule| widgets::note(ui, rule));
        None
    }

    fn show_planning(
        &mut self,
        ui: &mut Ui,
        world: &World,
        editor: &mut Editor,
        state: &Match,
        team: &Team,
    ) {
        // It has room for its longest sentence, so that the buttons stay where they are.
        ui.allocate_ui_with_layout(
            vec2(ui.available_width(), 52.0),
            Layout::top_down(Align::Min),
            |ui| {
                ui.set_min_height(52.0);
                let color = if self.has_warned { widgets::WARNING } else { widgets::TEXT };
                ui.colored_label(color, self.advice(world, editor, state, team));
            },
        );
        let (left, third) =
            (left_to_spend(world), ((ui.available_width() - 2.0 * GAP) / 3.0).floor());
        for (row, seeds) in [&SEEDS[..2], &SEEDS[2..]].into_iter().enumerate() {
            ui.allocate_ui_with_layout(
                vec2(ui.available_width(), seeds::HEIGHT),
                Layout::left_to_right(Align::Center),
                |ui| {
                    if row == 0 {
                        widgets::readout(ui, third, &left.to_string(), "to spend");
                    }
                    for seed in seeds {
                        let is_in_hand =
                            seed_in_hand(editor).is_some_and(|it| it.name == seed.name);
                        let is_offered = world.can_paint() && seed.cost() <= left;
                        if ui
                            .add_enabled_ui(is_offered, |ui| {
                                seed.show(ui, world, third, is_in_hand)
                            })
                            .inner
                            .clicked()
                        {
                            self.look_ahead = None;
                            if is_in_hand {
                                _ = editor.dismiss()
                            } else {
                                editor.hold(
                                    world,
                                    &seed.pattern(world, team.species),
                                    middle_of(team.home),
                                )
                            }
                        }
                    }
                },
            );
        }
        let (half, is_enabled) =
            ((ui.available_width() - GAP) / 2.0, is_planning(state) && world.is_connected());
        ui.horizontal(|ui| {
            let (label, icon) = if self.is_looking_ahead() {
                ("Back to plan", Icon::EyeOff)
            } else {
                ("Look ahead", Icon::Eye)
            };
            if ui
                .add(
                    Button::plain(label)
                        .icon(icon)
                        .key(Some("Space"))
                        .enabled(is_enabled)
                        .wide(half),
                )
                .clicked()
            {
                self.toggle_look_ahead(world, editor);
            }
            let ready = match team.ready && is_planning(state) {
                true => Button::plain("Not ready").icon(Icon::Pencil),
                false if self.has_warned => Button::danger("Place nothing"),
                false => Button::primary("Ready").icon(Icon::Check),
            };
            if ui.add(ready.key(Some("Shift+D")).enabled(is_enabled).wide(half)).clicked() {
                self.toggle_ready(world, editor);
            }
        });
    }

    fn advice(&self, world: &World, editor: &Editor, state: &Match, team: &Team) -> String {
        let other = state.teams.iter().find(|it| *it != team).map_or("", |it| &it.name);
        match (&self.look_ahead, seed_in_hand(editor)) {
            _ if state.phase == MatchPhase::Running => format!("Both plans have landed, and grow for {} generations.", state.generations),
            (Some(ahead), _) => format!("Only you see this: {} generations ahead, if the other team placed nothing.", ahead.generation()),
            _ if team.ready && other.is_empty() => "You are ready. Waiting for your opponent to join…".into(),
            _ if team.ready => format!("You are ready. Waiting for {other}…"),
            _ if self.has_warned => "Your plan is empty. You have no life in the arena, so placing nothing loses the match.".into(),
            (_, Some(seed)) => format!("{} Now click on your tinted ground.", seed.about),
            _ if left_to_spend(world) < team.budget => "Look ahead shows how your plan grows. Press Ready when you like it.".into(),
            _ if state.phase == MatchPhase::Waiting => "Nobody has taken the other seat yet. You can plan already.".into(),
            _ if state.round == 1 => "Pick a seed below, then click in your home. Each of its cells costs 1.".into(),
            _ if state.round == state.rounds => "This is the last round. Whoever has more cells at its end wins.".into(),
            _ => "Your ground follows your life. Plant more, or aim at theirs.".into(),
        }
    }
}
