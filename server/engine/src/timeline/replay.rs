//! Replays a part of history, for a restart, an undo, a rewind or a fork.

use std::ops::Range;

use super::checkpoints::{Cost, Position};
use super::journal::{Action, Entry, EntryQueue};
use crate::scene::Scene;
use crate::species_ids::species_map;
use crate::world::World;

/// A world on its way to a moment of its history. It holds the entries that it needs.
#[derive(Debug)]
pub struct Replay {
    pub(super) world: World,
    /// The id of the first of `entries`.
    pub(super) entry: u64,
    entries: EntryQueue,
    generations: Range<u64>,
    /// It applies its entries one after the other, without the generations between them.
    pub(super) skips_steps: bool,
    /// Which version of history it follows.
    pub(super) revision: u64,
}

impl Replay {
    /// From `world`, which has seen the entries before `entry`, through `entries` to `generation`.
    pub(super) fn new(
        (world, entry): (World, u64),
        generation: u64,
        entries: EntryQueue,
        revision: u64,
    ) -> Self {
        let generations = world.generation()..generation;
        Self { world, entry, entries, generations, skips_steps: false, revision }
    }

    /// The entry that the next tick takes, unless that is a step.
    pub(super) fn entry_due(&self) -> Option<&Entry> {
        let next = self.entries.front().map(|(entry, _)| &**entry);
        let begins = |entry: &Entry| entry.skipped().map_or(entry.generation, |span| span.start);
        next.filter(|entry| self.skips_steps || begins(entry) <= self.world.generation())
    }

    /// How many cells of the stroke that the next tick paints have no place or no species any more.
    pub(super) fn cells_about_to_be_lost(&self) -> u64 {
        let (scene, is_in_effect) =
            (self.world.scene(), self.entries.front().is_some_and(|it| it.1));
        match self.entry_due().map(|entry| &entry.action) {
            Some(Action::Edit { edit, origin, species_ids, .. }) if is_in_effect => {
                let map = species_map(species_ids, &scene.species_ids());
                edit.cells_lost(scene.offset_from(*origin), &scene.grid, map)
            }
            _ => 0,
        }
    }

    pub(super) fn position(&self) -> Position {
        Position { generation: self.world.generation(), entry: self.entry }
    }

    /// Does the next edit or step, and returns its cost. Nothing once it has arrived.
    pub(super) fn tick(&mut self) -> Option<Cost> {
        let (generation, is_due) = (self.world.generation(), self.entry_due().is_some());
        let Some((entry, in_effect)) = self.entries.pop_front_if(|_| is_due) else {
            return (generation < self.generations.end)
                .then(|| Cost { work: self.world.step(), bytes: 0 });
        };
        self.entry += 1;
        let work = match &entry.action {
            Action::Edit { edit, origin, species_ids, .. } if in_effect => {
                let map = species_map(species_ids, &self.world.scene().species_ids());
                let renumbered = map.and_then(|map| edit.renumbered(&map));
                self.world.apply_from(*origin, renumbered.as_ref().unwrap_or(edit))
            }
            _ => 1,
        };
        Some(Cost { work, bytes: entry.bytes() })
    }

    /// Goes on until it has arrived or `budget` is spent. Returns the scene once it has arrived.
    pub fn advance(&mut self, budget: &mut u64) -> Option<&Scene> {
        self.advance_to(self.generations.end, budget)
    }

    /// As [`Replay::advance`], to any later generation. Beyond its own end, nobody edits any more.
    pub fn advance_to(&mut self, generation: u64, budget: &mut u64) -> Option<&Scene> {
        self.generations.end = self.generations.end.max(generation);
        while self.world.generation() < generation
            || self.entry_due().is_some_and(|it| it.generation <= self.world.generation())
        {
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
