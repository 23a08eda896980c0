//! A challenge's panel: its brief, goals and allowances, the run, and what came of it.

use anyhow::Result;
use eframe::egui::{Frame, Label, RichText, Ui};
use lifepool_protocol::common::controls::Action;
use lifepool_protocol::{
    Attempt, AttemptPhase, Challenge, ChallengeInfo, ChallengeRecord, Goal, GoalProgress,
    GoalState, Intent,
};
use lucide_icons::Icon;

use super::{challenge_marks, challenge_words};
use crate::desktop::campaign::{best_in, stars_for};
use crate::desktop::net::{Fetched, Task, Throttle};
use crate::desktop::play::{actions::Buttons, editor::Editor, painter::WorldPainter, world::World};
use crate::desktop::widgets::{self, Button, CONTROL, GAP, cells_in_words};
use crate::desktop::{launch::Launch, render::Cell, services::Destination};

const PLACED_MS: u64 = 100;

#[derive(Default)]
pub(super) struct ChallengePanel {
    hint: Option<usize>,
    /// Only the server knows the start under them.
    placed: Vec<Cell>,
    placed_asked: Throttle<u64>,
    fetching_placed: Option<Task<Result<String>>>,
    /// With the world's best win when it was asked for.
    record: Option<(Option<u32>, Fetched<ChallengeRecord>)>,
    /// Each goal's count before the run.
    first_counts: Vec<u32>,
}

fn is_over(attempt: &Attempt) -> bool {
    matches!(attempt.phase, AttemptPhase::Won | AttemptPhase::Lost)
}

/// Tells whether there was a run to end.
pub(super) fn back_to_placing(world: &World) -> bool {
    let has_run = world.attempt.as_ref().is_some_and(|it| it.phase != AttemptPhase::Placing);
    has_run && world.can_edit() && world.submit(Intent::Reset).is_some()
}

pub(super) fn press(world: &World, shortcut: &str) -> bool {
    shortcut == "Space" && world.attempt.as_ref().is_some_and(is_over) && back_to_placing(world)
}

impl ChallengePanel {
    pub(super) fn update(&mut self, world: &World, editor: &mut Editor) {
        let Some((info, attempt)) = world.challenge.as_ref().zip(world.attempt.as_ref()) else {
            return;
        };
        if let Some(Ok(rle)) = Task::finish(&mut self.fetching_placed) {
            self.placed = challenge_marks::cells_in(&rle);
        }
        if attempt.phase == AttemptPhase::Placing {
            self.first_counts = attempt.goals.iter().map(|it| it.count).collect();
            self.follow_placed(world, attempt);
        } else if attempt.phase == AttemptPhase::Running && !world.info.paused {
            // A pattern in hand would lie over the run.
            editor.dismiss();
        }
        // Only the campaign and the gallery keep records, and a class would copy the best solution.
        let has_record =
            (info.id.is_some() || info.creation.is_some()) && world.info.class.is_none();
        if has_record && self.record.as_ref().is_none_or(|(best, _)| *best != attempt.best) {
            let api = world.api();
            self.record = Some((attempt.best, Fetched::start(world.ctx(), move || api.record())));
            if let Some((id, cells)) = info.id.as_ref().zip(attempt.best) {
                world.services.profile.change(|data| {
                    let best = &mut data.challenges.entry(id.clone()).or_default().best;
                    *best = Some(best.unwrap_or(cells).min(cells));
                });
            }
        }
    }

    fn follow_placed(&mut self, world: &World, attempt: &Attempt) {
        if attempt.cells == 0 {
            (self.placed, self.fetching_placed, self.placed_asked) = Default::default();
        } else if self.fetching_placed.is_none()
            && self.placed_asked.passes(world.ctx(), &world.sync().revision, PLACED_MS)
        {
            let api = world.api();
            self.fetching_placed = Some(Task::start(world.ctx(), move || api.solution()));
        }
    }

    pub(super) fn paint(&self, on: &WorldPainter) {
        if let Some((info, attempt)) = on.world.challenge.as_ref().zip(on.world.attempt.as_ref()) {
            challenge_marks::paint(on, &info.challenge, attempt, &self.placed);
        }
    }

    pub(super) fn show(
        &mut self,
        ui: &mut Ui,
        world: &World,
        editor: &mut Editor,
        buttons: &mut Buttons,
    ) -> Option<Destination> {
        let (info, attempt) = world.challenge.as_ref().zip(world.attempt.as_ref())?;
        let record = self.record.as_mut().and_then(|(_, record)| record.get().cloned());
        match is_over(attempt) {
            true => show_outcome(ui, &info.challenge, attempt, record.as_ref()),
            false => self.show_brief(ui, &info.challenge),
        }
        let goals = info.challenge.goals.iter().zip(&info.goals).zip(&attempt.goals);
        for (at, ((goal, words), now)) in goals.enumerate() {
            let share =
                share_done(goal, now, attempt, self.first_counts.get(at).copied().unwrap_or(0));
            show_goal(ui, words, now, attempt.phase != AttemptPhase::Placing, share);
        }
        if attempt.phase != AttemptPhase::Won {
            show_allowances(ui, world, editor, &info.challenge, attempt);
        }
        let onward =
            ui.horizontal(|ui| self.show_run_buttons(ui, world, info, attempt, buttons)).inner;
        ui.separator();
        show_scores(ui, world, info, attempt, record.as_ref());
        ui.horizontal(|ui| {
            if world.info.class.is_none() && ui.add(Button::link("Solve it together")).clicked() {
                buttons.choose(Action::Share);
            }
            if let Some(solution) = record.and_then(|it| it.solution)
                && ui.add(Button::link("Watch the best").enabled(world.can_edit())).clicked()
            {
                world.submit(Intent::Demonstrate { solution });
            }
        });
        show_legend(ui, world, &info.challenge);
        onward
    }

    fn show_brief(&self, ui: &mut Ui, Challenge { brief, hints, .. }: &Challenge) {
        ui.label(brief);
        if let Some((at, hint)) = self.hint.and_then(|at| Some((at, hints.get(at)?))) {
            ui.colored_label(
                widgets::WARNING,
                format!("Hint {} of {}: {hint}", at + 1, hints.len()),
            );
        }
    }

    fn show_run_buttons(
        &mut self,
        ui: &mut Ui,
        world: &World,
        info: &ChallengeInfo,
        attempt: &Attempt,
        buttons: &mut Buttons,
    ) -> Option<Destination> {
        let (label, icon) = match attempt.phase {
            AttemptPhase::Lost => ("Try again", Icon::RotateCcw),
            AttemptPhase::Won if attempt.is_demonstration => ("Back to my cells", Icon::RotateCcw),
            AttemptPhase::Won => ("Improve", Icon::RotateCcw),
            AttemptPhase::Placing => ("Run", Icon::Play),
            _ if world.info.paused => ("Continue", Icon::Play),
            _ => ("Pause", Icon::Pause),
        };
        let main = Button::plain(label).icon(icon).key(Some("Space")).enabled(world.can_edit());
        if attempt.phase == AttemptPhase::Won {
            let onward = onward(world, info);
            let width = if onward.is_some() { 0.0 } else { ui.available_width() };
            if ui.add(main.lit(onward.is_none()).wide(width)).clicked() {
                back_to_placing(world);
            }
            let (label, destination) = onward?;
            return ui
                .add(Button::primary(label).wide(ui.available_width()))
                .clicked()
                .then_some(destination);
        }
        if ui.add(main.lit(true).wide(ui.available_width() - 2.0 * (CONTROL + GAP))).clicked() {
            if is_over(attempt) {
                _ = back_to_placing(world)
            } else {
                buttons.choose(Action::Pause)
            }
        }
        buttons.show_as(ui, Action::Step, |button| button.filled());
        if attempt.phase == AttemptPhase::Running {
            let back = Button::symbol(Icon::SkipBack, "Back to placing").key(Some("Esc"));
            if ui.add(back.filled().enabled(world.can_edit())).clicked() {
                back_to_placing(world);
            }
            return None;
        }
        let (next, count) = (self.hint.map_or(0, |at| at + 1), info.challenge.hints.len());
        let label = if next == 0 {
            "Hint"
        } else if next < count {
            "Next hint"
        } else {
            "Hide the hint"
        };
        if ui
            .add(
                Button::symbol(Icon::Lightbulb, label)
                    .filled()
                    .selected(next > 0)
                    .enabled(count > 0),
            )
            .clicked()
        {
            self.hint = Some(next).filter(|next| *next < count);
            back_to_placing(world);
        }
        None
    }
}

/// Where a win leads. A pupil's copy leads nowhere.
fn onward(world: &World, info: &ChallengeInfo) -> Option<(&'static str, Destination)> {
    match (&info.id, &info.creation) {
        _ if world.info.class.is_some() => None,
        (Some(id), _) => Some((
            "Next challenge",
            Destination::Launch(world.server(), Launch::ChallengeAfter(id.clone())),
        )),
        (None, creation) => creation.as_ref().map(|_| ("More challenges", world.lobby())),
    }
}

fn show_outcome(
    ui: &mut Ui,
    challenge: &Challenge,
    attempt: &Attempt,
    record: Option<&ChallengeRecord>,
) {
    let (heading, cells) =
        (|text: &str| widgets::bold(text).size(widgets::LARGE), cells_in_words(attempt.cells));
    if attempt.phase == AttemptPhase::Lost {
        ui.label(heading("Not yet").color(widgets::DANGER));
        ui.label(challenge_words::failure(challenge, attempt));
    } else if attempt.is_demonstration {
        ui.label(heading("The best so far"));
        ui.label(format!("It takes {cells}. Your own cells are kept."));
    } else {
        ui.horizontal(|ui| {
            widgets::stars(ui, stars_for(challenge, attempt.cells));
            ui.label(heading(&format!("Won with {cells}!")));
        });
        ui.label(challenge_words::after_win(
            challenge,
            attempt.cells,
            record.and_then(|it| it.cells),
        ));
    }
}

/// A goal that has to last fills with time, and one that has to be reached as its count gets there.
fn share_done(goal: &Goal, now: &GoalProgress, attempt: &Attempt, first_count: u32) -> f32 {
    let miss = |count: u32| {
        goal.at_least
            .unwrap_or(0)
            .saturating_sub(count)
            .max(count.saturating_sub(goal.at_most.unwrap_or(count)))
    };
    match goal.until.or(goal.at) {
        _ if now.state == GoalState::Met => 1.0,
        Some(end) => attempt.generation as f32 / end.max(1) as f32,
        None if miss(first_count) == 0 => 0.0,
        None => 1.0 - miss(now.count) as f32 / miss(first_count) as f32,
    }
}

fn show_goal(ui: &mut Ui, words: &str, now: &GoalProgress, has_run: bool, share: f32) {
    let (icon, color) = match now.state {
        GoalState::Met if has_run => (Icon::Check, widgets::ACCENT),
        GoalState::Failed if has_run => (Icon::X, widgets::DANGER),
        _ => (Icon::Target, widgets::WARNING),
    };
    Frame::new().fill(widgets::WELL).corner_radius(widgets::RADIUS).inner_margin(10).show(
        ui,
        |ui| {
            ui.horizontal_top(|ui| {
                ui.label(widgets::icon(icon, 16.0).color(color));
                ui.vertical(|ui| {
                    ui.spacing_mut().item_spacing.y = 2.0;
                    ui.add(Label::new(words).wrap());
                    widgets::note(ui, format!("{} now", cells_in_words(now.count)));
                });
            });
            widgets::meter(ui, &[(if has_run { share } else { 0.0 }, color)]);
        },
    );
}

fn show_allowances(
    ui: &mut Ui,
    world: &World,
    editor: &mut Editor,
    challenge: &Challenge,
    attempt: &Attempt,
) {
    for (allow, used) in challenge.allow.iter().zip(&attempt.used) {
        let species = (0..=u8::MAX).find(|it| world.name_of(*it) == allow.species).unwrap_or(0);
        let place = allow.zone.as_ref().map_or(String::new(), |zone| format!(" in {zone}"));
        let left = widgets::grouped(allow.cells.saturating_sub(*used).into());
        let label = format!("{}{place}: {left} left", widgets::capitalized(&allow.species));
        let button = Button::quiet(label)
            .swatch(world.color_of(species))
            .selected(species == editor.tools().species());
        if ui.add(button.enabled(world.can_paint()).wide(ui.available_width())).clicked() {
            editor.choose_species(world, species);
        }
    }
}

fn show_scores(
    ui: &mut Ui,
    world: &World,
    info: &ChallengeInfo,
    attempt: &Attempt,
    record: Option<&ChallengeRecord>,
) {
    let line = |ui: &mut Ui, left: &dyn Fn(&mut Ui), right: String| {
        widgets::row(ui, 16.0, left, |ui| ui.small(right));
    };
    if let Some([two, three]) = info.challenge.stars {
        for (stars, most) in
            [(3, three), (2, two)].into_iter().take(if two == three { 1 } else { 2 })
        {
            line(ui, &|ui| widgets::stars(ui, stars), format!("up to {}", cells_in_words(most)));
        }
    }
    let kept = best_in(&world.services.profile.read().challenges, info)
        .filter(|_| world.info.class.is_none());
    if let Some(best) = kept.or(attempt.best) {
        line(ui, &|ui| widgets::note(ui, "Your best"), cells_in_words(best));
    }
    if let Some(record) = record {
        line(
            ui,
            &|ui| widgets::note(ui, "Server's record"),
            record.cells.map_or("None yet".into(), cells_in_words),
        );
    }
}

/// What the species that the challenge names do.
fn show_legend(ui: &mut Ui, world: &World, Challenge { allow, goals, .. }: &Challenge) {
    for (species, color) in world.palette.species.iter().zip(world.colors()).skip(1) {
        let mut named =
            allow.iter().map(|it| &it.species).chain(goals.iter().map(|it| &it.species));
        if named.any(|name| *name == species.name) && !species.about.is_empty() {
            ui.horizontal_top(|ui| {
                widgets::swatch(ui, *color);
                let text = format!("{}: {}", widgets::capitalized(&species.name), species.about);
                ui.add(
                    Label::new(RichText::new(text).size(widgets::SMALL).color(widgets::MUTED))
                        .wrap(),
                );
            });
        }
    }
}
