//! What a goal counts, and when it is decided.

use std::ops::RangeInclusive;

use lifepool_protocol::limits::MAX_GOAL_GENERATION;
use lifepool_protocol::{self as wire, Area, GoalProgress, GoalState, Refusal};

use super::{faulty, unknown, zone};
use crate::scene::Scene;

/// The most tiles times generations in one run, which is some seconds of work.
const MAX_WORK: u32 = 1 << 22;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Timing {
    Until,
    At,
    By,
}

#[derive(Debug)]
pub(super) struct Goal {
    counted: Vec<u8>,
    area: Area,
    accepted: RangeInclusive<u32>,
    pub(super) timing: Timing,
    pub(super) generation: u32,
}

impl Goal {
    pub(super) fn new(
        goal: &wire::Goal,
        challenge: &wire::Challenge,
        start: &Scene,
    ) -> Result<Self, Refusal> {
        let (timing, generation) = match (goal.until, goal.at, goal.by) {
            (Some(until), None, None) => (Timing::Until, until),
            (None, Some(at), None) => (Timing::At, at),
            (None, None, Some(by)) => (Timing::By, by),
            _ => return Err(faulty("It needs one of `until`, `at` and `by`.")),
        };
        let last = MAX_GOAL_GENERATION.min(MAX_WORK / start.grid.stored_tiles() as u32);
        let accepted = goal.at_least.unwrap_or(0)..=goal.at_most.unwrap_or(u32::MAX);
        if generation > last {
            return Err(faulty(format!(
                "In this world a goal may look {last} generations ahead at most."
            )));
        } else if goal.at_least.or(goal.at_most).is_none() {
            return Err(faulty("It needs `at_least` or `at_most`."));
        } else if accepted.is_empty() {
            return Err(faulty("Its `at_least` is more than its `at_most`."));
        }
        let (counted, area) =
            (counted(&goal.species, start)?, zone(goal.zone.as_deref(), challenge, start)?);
        Ok(Self { counted, area, accepted, timing, generation })
    }

    /// For a goal that was open in the generation before.
    pub(super) fn judge(&self, scene: &Scene) -> GoalProgress {
        let count = self.count(scene);
        let (holds, is_last) =
            (self.accepted.contains(&count), scene.generation >= self.generation.into());
        let state = match (self.timing, holds, is_last) {
            (Timing::By, true, _) | (_, true, true) => GoalState::Met,
            (Timing::Until, false, _) | (_, false, true) => GoalState::Failed,
            _ => GoalState::Open,
        };
        GoalProgress::builder().count(count).state(state).build()
    }

    pub(super) fn count(&self, scene: &Scene) -> u32 {
        scene.grid.count_in(self.area, &self.counted)
    }

    /// How many cells too few or too many that is.
    pub(super) fn miss(&self, count: u32) -> u32 {
        count.abs_diff(count.clamp(*self.accepted.start(), *self.accepted.end()))
    }
}

fn counted(name: &str, start: &Scene) -> Result<Vec<u8>, Refusal> {
    let book = start.laws.rules.book();
    let group = book.groups.iter().find(|group| group.name == name);
    let mut counted = Vec::new();
    for (number, species) in (0..=u8::MAX).zip(&book.species) {
        if species.name == name || group.is_some_and(|group| group.members.contains(&species.name))
        {
            counted.push(number);
        }
    }
    let names =
        book.species.iter().map(|it| &*it.name).chain(book.groups.iter().map(|it| &*it.name));
    (!counted.is_empty())
        .then_some(counted)
        .ok_or_else(|| unknown("species or group", name, names.collect()))
}

/// Such as "No water in town until generation 60".
pub(super) fn sentence(goal: &wire::Goal) -> String {
    let how_many = match (goal.at_least, goal.at_most) {
        (_, Some(0)) => "No".into(),
        (Some(least), Some(most)) if least == most => format!("Exactly {least}"),
        (Some(least), Some(most)) => format!("{least} to {most}"),
        (Some(least), None) => format!("At least {least}"),
        (None, most) => format!("At most {}", most.unwrap_or(0)),
    };
    let place = goal.zone.as_ref().map_or(String::new(), |zone| format!(" in {zone}"));
    let times = [("until", goal.until), ("at", goal.at), ("by", goal.by)];
    let time = times.iter().find_map(|(word, it)| Some(format!("{word} generation {}", (*it)?)));
    let unit = match goal.at_most.or(goal.at_least) {
        Some(0) => "",
        Some(1) => " cell",
        _ => " cells",
    };
    format!("{how_many} {}{unit}{place} {}", goal.species, time.unwrap_or_default())
}
