//! Explains one cell: history is replayed, the latest segment first, until the cell is seen to change.

use std::collections::HashMap;
use std::sync::Arc;

use lifepool_protocol::common::area;
use lifepool_protocol::{ErrorCode, GestureId, Inspection, Moment, Refusal};

use super::checkpoints::Checkpoint;
use super::explanation::{describe_next, describe_rule};
use super::journal::{Action, Entry, EntryQueue};
use super::{Replay, Timeline};
use crate::edit::Edit;
use crate::scene::Scene;
use crate::step::Prediction;
use crate::world::World;

/// How far back it looks, in tiles stepped: a minute and more of a busy world of the usual size.
const MAX_WORK: u64 = 1 << 14;

/// A question about one cell, with all the history that is needed to answer it.
pub struct CellQuery {
    at: [i32; 2],
    /// Nothing for a moment of the past, which the first segment arrives at.
    present: Option<World>,
    /// The latest first.
    segments: Vec<Segment>,
    /// The first entries of the gestures in those.
    first_entries: HashMap<GestureId, Arc<Entry>>,
}

struct Segment {
    from: Checkpoint,
    to_generation: u64,
    entries: EntryQueue,
}

impl Timeline {
    /// Asks about a cell at a moment, or else in the present.
    pub fn inquire(&self, at: [i32; 2], moment: Option<Moment>) -> Result<CellQuery, Refusal> {
        let mut end = moment.map_or(Ok(self.now()), |moment| self.position_of(moment))?;
        let present = (end == self.now()).then(|| self.world.clone());
        let base = self.base_to_show(end)?;
        // A moment of the past has to be replayed anyway.
        let spent = if present.is_some() { self.checkpoints.work_since(base) } else { 0 };
        let earlier =
            self.checkpoints.list().iter().rev().skip_while(|it| it.serial != base.serial);
        let mut segments = Vec::new();
        for from in earlier.take_while(|it| spent + base.label.work - it.label.work <= MAX_WORK) {
            let start = from.label.position;
            let entries = self.journal.current(start.entry..end.entry);
            segments.push(Segment { from: from.clone(), to_generation: end.generation, entries });
            end = start;
        }
        let gestures =
            segments.iter().flat_map(|segment| &segment.entries).map(|(entry, _)| entry.gesture);
        let first_entries = gestures
            .filter_map(|gesture| Some((gesture, self.journal.get(gesture.0)?.clone())))
            .collect();
        Ok(CellQuery { at, present, segments, first_entries })
    }
}

impl Segment {
    fn replay(&self) -> Result<Replay, Refusal> {
        let start = (self.from.world()?, self.from.label.position.entry);
        Ok(Replay::new(start, self.to_generation, self.entries.clone(), 0))
    }
}

/// Where the cell that lies at `place` on the plane that stays put is in a scene, if it is inside.
fn cell_in(scene: &Scene, place: [i32; 2]) -> Option<[i32; 2]> {
    let cell = [0, 1].map(|axis| place[axis].wrapping_sub(scene.origin[axis]));
    area::covers(scene.grid.area(), cell).then_some(cell)
}

/// Empty space has none, whatever it is called.
fn species_id_at(scene: &Scene, place: [i32; 2]) -> Option<u32> {
    let species = cell_in(scene, place).map(|cell| scene.grid.get_at(cell)).filter(|it| *it > 0)?;
    scene.species_ids().get(usize::from(species)).copied()
}

/// Healing and walls may overrule the rules, which only a step shows.
fn next_if_overruled(world: &World, cell: [i32; 2]) -> Option<u8> {
    let mut world = (world.is_under_repair() || !world.walls.is_empty()).then(|| world.clone())?;
    world.step();
    Some(world.grid().get_at(cell))
}

impl CellQuery {
    /// It may take some tens of milliseconds, or in the past as long as a rewind.
    pub fn answer(self) -> Result<Inspection, Refusal> {
        let world = match (&self.present, self.segments.first()) {
            (None, Some(segment)) => {
                let mut replay = segment.replay()?;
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
            let (at, size) = (self.at, grid.size());
            ErrorCode::OutOfRange.because(format!("The cell {at:?} is outside this {size} world."))
        };
        let cell = cell_in(world.scene(), place).ok_or_else(outside)?;
        let prediction = Prediction::of(cell, grid, laws, *generation);

        // Most cells that are looked at have only just changed, which needs no replay.
        let last = generation
            .checked_sub(1)
            .map(|before| Prediction::of(cell, world.grid_before(), laws, before));
        let newest = self.segments.first().and_then(|segment| segment.entries.back());
        let is_edited = newest.is_some_and(|(entry, _)| entry.generation == *generation);
        let last = last.filter(|last| last.next == prediction.species && !is_edited);
        let cause = match last.and_then(|last| describe_rule(&last, &laws.rules, *generation)) {
            Some(cause) => cause,
            None => self.search(place)?,
        };
        let count = |species| prediction.around.iter().filter(|it| **it == species).count() as u8;
        let neighbours =
            (0..=u8::MAX).take(laws.rules.palette().species.len()).map(count).collect();
        let (next, why) = match next_if_overruled(&world, cell).filter(|it| *it != prediction.next)
        {
            Some(next) if !world.is_under_repair() => {
                (next, "A wall hides some of its neighbours.".into())
            }
            Some(next) => (next, "This world heals here, whatever the rules say.".into()),
            None => (prediction.next, describe_next(&prediction, &laws.rules)),
        };
        let inspection = Inspection::builder().generation(*generation).species(prediction.species);
        let inspection = inspection.neighbours(neighbours).around(prediction.around.into());
        Ok(inspection.cause(cause).next(next).fate(why).build())
    }

    fn search(&self, place: [i32; 2]) -> Result<String, Refusal> {
        for segment in &self.segments {
            if let Some(cause) = self.last_change(segment.replay()?, place) {
                return Ok(cause);
            }
        }
        Ok(match self.segments.last().map(|segment| segment.from.label.position.generation) {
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
            let (before, generation) = (species_id_at(scene, place), scene.generation);
            let prediction = cell_in(scene, place)
                .map(|cell| Prediction::of(cell, &scene.grid, &scene.laws, generation));
            if replay.tick().is_none() {
                return cause;
            }
            let scene = replay.world.scene();
            let (rules, now) = (&scene.laws.rules, scene.generation);
            if species_id_at(scene, place) != before {
                let species = cell_in(scene, place).map(|cell| scene.grid.get_at(cell));
                cause = match gesture {
                    Some(gesture) => Some(self.describe_edit(gesture, generation)),
                    None if prediction.as_ref().map(|it| it.next) != species => {
                        Some(format!("It grew back in generation {now}, since this world heals."))
                    }
                    None => prediction.and_then(|it| describe_rule(&it, rules, now)),
                };
            }
        }
    }

    fn describe_edit(&self, gesture: GestureId, generation: u64) -> String {
        match self.first_entries.get(&gesture).map(|entry| &entry.action) {
            Some(Action::Edit { byline: Some(it), .. }) => {
                format!("{} {} in generation {generation}.", it.name, it.text)
            }
            Some(Action::Edit { edit: Edit::Healing(_), .. }) => {
                format!("The world got its own size and rules back in generation {generation}.")
            }
            _ => format!("Somebody painted it in generation {generation}."),
        }
    }
}
