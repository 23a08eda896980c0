//! Explains one cell: history is replayed, the latest stretch first, until the cell is seen to change.

use std::collections::HashMap;
use std::sync::Arc;

use lifepool_protocol::common::area;
use lifepool_protocol::{ErrorCode, GestureId, Inspection, Moment, Refusal};

use super::checkpoints::Checkpoint;
use super::journal::{Deed, Entry, Stretch};
use super::{Replay, Timeline};
use crate::rules::Ruleset;
use crate::scene::Scene;
use crate::step::Fate;
use crate::world::World;

/// How far back it looks, in tiles stepped: a minute and more of a busy world of the usual size.
const MAX_WORK: u64 = 1 << 14;

/// A question about one cell. It needs its timeline no more.
pub struct Inquiry {
    at: [i32; 2],
    /// Nothing for a moment of the past, which the first leg arrives at.
    present: Option<World>,
    /// The latest first.
    legs: Vec<Leg>,
    /// The first entries of the gestures in those.
    openings: HashMap<GestureId, Arc<Entry>>,
}

struct Leg {
    from: Checkpoint,
    to_generation: u64,
    entries: Stretch,
}

impl Timeline {
    /// Asks about a cell at a moment, or else in the present.
    pub fn inquire(&self, at: [i32; 2], moment: Option<Moment>) -> Result<Inquiry, Refusal> {
        let mut end = moment.map_or(Ok(self.now()), |moment| self.position_of(moment))?;
        let present = (end == self.now()).then(|| self.world.clone());
        let base = self.checkpoints.last_before(end).ok_or_else(|| self.before_history())?;
        // A moment of the past has to be replayed anyway.
        let spent = if present.is_some() { self.checkpoints.work_since(base) } else { 0 };
        let earlier =
            self.checkpoints.list().iter().rev().skip_while(|it| it.serial != base.serial);
        let mut legs = Vec::new();
        for from in earlier.take_while(|it| spent + base.label.work - it.label.work <= MAX_WORK) {
            let start = from.label.position;
            let entries = self
                .journal
                .stretch(start.entry..end.entry, |gesture| !self.journal.is_undone(gesture));
            legs.push(Leg { from: from.clone(), to_generation: end.generation, entries });
            end = start;
        }
        let gestures = legs.iter().flat_map(|leg| &leg.entries).map(|(entry, _)| entry.gesture);
        let openings = gestures
            .filter_map(|gesture| Some((gesture, self.journal.get(gesture.0)?.clone())))
            .collect();
        Ok(Inquiry { at, present, legs, openings })
    }
}

impl Leg {
    fn replay(&self) -> Result<Replay, Refusal> {
        let start = (self.from.scene()?.into(), self.from.label.position.entry);
        Ok(Replay::through(start, self.to_generation, self.entries.clone(), 0))
    }
}

/// Where the cell that lies at `place` on the plane that stays put is in a scene, if it is inside.
fn cell_in(scene: &Scene, place: [i32; 2]) -> Option<[u32; 2]> {
    let cell = [0, 1].map(|axis| place[axis].wrapping_sub(scene.origin[axis]));
    area::covers(area::whole(scene.grid.size()), cell).then(|| cell.map(|it| it as u32))
}

/// Empty space is one kind, whatever it is called.
fn kind_at(scene: &Scene, place: [i32; 2]) -> Option<u32> {
    let species = cell_in(scene, place).map(|[x, y]| scene.grid.get(x, y)).filter(|it| *it > 0)?;
    scene.kinds().get(usize::from(species)).copied()
}

fn by_rule(fate: &Fate, rules: &Ruleset, generation: u64) -> Option<String> {
    let was = &rules.palette().species[usize::from(fate.species)];
    let rule = fate.fires.filter(|_| fate.next != fate.species)?;
    Some(format!(
        "It was {} until generation {generation}. Rule {} of {0}: {}",
        was.name,
        rule + 1,
        was.rules[rule]
    ))
}

fn foretell(fate: &Fate, rules: &Ruleset) -> String {
    let own = &rules.palette().species[usize::from(fate.species)];
    match (fate.fires, fate.unlucky) {
        (Some(rule), _) => format!("Rule {}: {}", rule + 1, own.rules[rule]),
        (None, Some(rule)) => {
            format!("It stays, since the roll for rule {} fails: {}", rule + 1, own.rules[rule])
        }
        (None, None) if own.rules.is_empty() => {
            format!("It stays, since {} has no rules.", own.name)
        }
        (None, None) => "It stays, since none of its rules fits.".into(),
    }
}

impl Inquiry {
    /// It may take some tens of milliseconds, or in the past as long as a rewind.
    pub fn answer(self) -> Result<Inspection, Refusal> {
        let world = match (&self.present, self.legs.first()) {
            (None, Some(leg)) => {
                let mut replay = leg.replay()?;
                while replay.tick().is_some() {}
                replay.world
            }
            (present, _) => {
                present.clone().ok_or_else(|| ErrorCode::TooOld.because("That moment is gone."))?
            }
        };
        let Scene { laws, grid, generation, origin, .. } = world.scene();
        let place = [0, 1].map(|axis| self.at[axis].wrapping_add(origin[axis]));
        let outside = || {
            ErrorCode::OutOfRange.because(format!(
                "The cell {:?} is outside this {} world.",
                self.at,
                grid.size()
            ))
        };
        let cell = cell_in(world.scene(), place).ok_or_else(outside)?;
        let fate = Fate::of(cell, grid, laws, *generation);

        // Most cells that are looked at have only just changed, which needs no replay.
        let last = generation
            .checked_sub(1)
            .map(|before| Fate::of(cell, world.grid_before(), laws, before));
        let is_edited = self
            .legs
            .first()
            .and_then(|leg| leg.entries.back())
            .is_some_and(|(entry, _)| entry.generation == *generation);
        let last = last.filter(|last| last.next == fate.species && !is_edited);
        let cause = match last.and_then(|last| by_rule(&last, &laws.rules, *generation)) {
            Some(cause) => cause,
            None => self.search(place)?,
        };
        let neighbours = fate.neighbours[..laws.rules.palette().species.len()].into();
        let inspection = Inspection::builder()
            .generation(*generation)
            .species(fate.species)
            .neighbours(neighbours);
        Ok(inspection.cause(cause).next(fate.next).fate(foretell(&fate, &laws.rules)).build())
    }

    fn search(&self, place: [i32; 2]) -> Result<String, Refusal> {
        for leg in &self.legs {
            if let Some(cause) = self.last_change(leg.replay()?, place) {
                return Ok(cause);
            }
        }
        Ok(match self.legs.last().map(|leg| leg.from.label.position.generation) {
            Some(0) => "It has been this since the world began.".into(),
            Some(generation) => format!("It has been this since generation {generation} or earlier."),
            None => "It did not change in the last generation, and this world is too busy to look further back.".into(),
        })
    }

    fn last_change(&self, mut replay: Replay, place: [i32; 2]) -> Option<String> {
        let mut cause = None;
        loop {
            let (scene, gesture) =
                (replay.world.scene(), replay.entry_due().map(|entry| entry.gesture));
            let (before, generation) = (kind_at(scene, place), scene.generation);
            let fate = cell_in(scene, place)
                .map(|cell| Fate::of(cell, &scene.grid, &scene.laws, generation));
            if replay.tick().is_none() {
                return cause;
            }
            let scene = replay.world.scene();
            if kind_at(scene, place) != before {
                cause = match gesture {
                    Some(gesture) => Some(self.by_edit(gesture, generation)),
                    None => {
                        fate.and_then(|fate| by_rule(&fate, &scene.laws.rules, scene.generation))
                    }
                };
            }
        }
    }

    fn by_edit(&self, gesture: GestureId, generation: u64) -> String {
        match self.openings.get(&gesture).map(|entry| &entry.deed) {
            Some(Deed::Edit { byline: Some(it), .. }) => {
                format!("{} {} in generation {generation}.", it.name, it.text)
            }
            _ => format!("Somebody painted it in generation {generation}."),
        }
    }
}
