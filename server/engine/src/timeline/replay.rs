//! Lives a stretch of history again. Restart, undo, rewind and fork are all this.

use std::ops::Range;

use lifepool_protocol::GestureId;

use super::checkpoints::{Effort, Position};
use super::journal::{Deed, Entry, Journal, Stretch};
use crate::lineage;
use crate::scene::Scene;
use crate::world::World;

/// A world on its way to a moment of its history. It needs its timeline no more.
#[derive(Debug)]
pub struct Replay {
    pub(super) world: World,
    /// The id of the first of `entries`.
    pub(super) entry: u64,
    entries: Stretch,
    generations: Range<u64>,
    /// Which version of history it follows.
    pub(super) revision: u64,
}

impl Replay {
    /// From `world`, which has seen the entries before `entry`, to `target`.
    pub(super) fn new(
        (world, entry): (World, u64),
        target: Position,
        journal: &Journal,
        in_effect: impl Fn(GestureId) -> bool,
        revision: u64,
    ) -> Self {
        Self::through(
            (world, entry),
            target.generation,
            journal.stretch(entry..target.entry, in_effect),
            revision,
        )
    }

    pub(super) fn through(
        (world, entry): (World, u64),
        generation: u64,
        entries: Stretch,
        revision: u64,
    ) -> Self {
        let generations = world.generation()..generation;
        Self { world, entry, entries, generations, revision }
    }

    /// The entry that the next tick takes, unless that is a step.
    pub(super) fn entry_due(&self) -> Option<&Entry> {
        self.entries
            .front()
            .map(|(entry, _)| &**entry)
            .filter(|entry| entry.generation <= self.world.generation())
    }

    pub(super) fn position(&self) -> Position {
        Position { generation: self.world.generation(), entry: self.entry }
    }

    /// Does the next edit or step, and returns its effort. Nothing once it has arrived.
    pub(super) fn tick(&mut self) -> Option<Effort> {
        let generation = self.world.generation();
        let Some((entry, in_effect)) =
            self.entries.pop_front_if(|(entry, _)| entry.generation <= generation)
        else {
            return (generation < self.generations.end)
                .then(|| Effort { work: self.world.step(), bytes: 0 });
        };
        self.entry += 1;
        let work = match &entry.deed {
            Deed::Edit { edit, origin, kinds, .. } if in_effect => {
                let heirs = lineage::heirs(kinds, &self.world.scene().kinds());
                let recast = heirs.and_then(|heirs| edit.recast(&heirs));
                self.world.apply_from(*origin, recast.as_ref().unwrap_or(edit));
                edit.work(self.world.grid())
            }
            _ => 1,
        };
        Some(Effort { work, bytes: entry.bytes() })
    }

    /// Goes on until it has arrived or `budget` is spent. Returns the scene once it has arrived.
    pub fn advance(&mut self, budget: &mut u64) -> Option<&Scene> {
        self.advance_to(self.generations.end, budget)
    }

    /// As [`Replay::advance`], to any later generation. Beyond its own end, nobody edits any more.
    pub fn advance_to(&mut self, generation: u64, budget: &mut u64) -> Option<&Scene> {
        self.generations.end = self.generations.end.max(generation);
        while self.world.generation() < generation || self.entry_due().is_some() {
            if *budget == 0 {
                return None;
            }
            *budget = budget.saturating_sub(self.tick()?.work);
        }
        Some(self.world.scene())
    }

    /// How far it has come, from 0 to 100.
    pub fn percent(&self) -> u8 {
        let Range { start, end } = self.generations;
        (100 * (self.world.generation() - start) / (end - start).max(1)) as u8
    }

    /// Goes all the way.
    pub fn finish(mut self) -> Scene {
        while self.tick().is_some() {}
        self.world.scene().clone()
    }
}
