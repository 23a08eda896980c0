//! Steps a grid, computing only the tiles that may do something new.
//!
//! The generation before the current one is kept, and overwritten with the next. If a tile and the
//! cells along its border are what they were two generations ago, and it rolled no dice then, its
//! next state is the one that is already there: it sleeps. So still lifes and blinkers cost nothing.
//! Swaps follow the step, and wake tiles as an edit does.

mod chance;
mod counts;
mod family;
mod fused;
mod general;
mod padded_tile;
mod prediction;
mod range;
mod rim;
mod row;
mod shape;
mod surroundings;
mod swap;
mod table;
mod tile_set;

use lifepool_protocol::{Area, Edges};
use rayon::prelude::*;

use crate::grid::Grid;
use crate::scene::Physics;
use chance::Dice;
pub(crate) use prediction::Prediction;
use row::{Outcome, Step};
use surroundings::beside;
use swap::Swaps;
use tile_set::{Bits, TileSet};

/// Less work than this is not worth other threads.
const WORK_FOR_THREADS: u64 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    before: Grid,
    /// The tiles to compute in the next step, and in the one after.
    awake: [TileSet; 2],
    /// That of the last step, as a guess at the next.
    work: u64,
    /// Whether chance or a swap has had a say in any step.
    pub(crate) has_rolled: bool,
}

impl Stepper {
    pub(crate) fn new(grid: &Grid) -> Self {
        let all = TileSet::full(grid.columns(), grid.rows());
        let work = grid.tiles.len() as u64;
        Self { before: grid.clone(), awake: [all.clone(), all], work, has_rolled: false }
    }

    /// The generation before, unless nothing has been stepped since the last sweeping edit.
    pub(crate) fn before(&self) -> &Grid {
        &self.before
    }

    /// An edited tile follows from nothing, so neither kept generation predicts what it causes.
    pub(crate) fn wake_around(&mut self, grid: &Grid, index: usize, edges: Edges) {
        let mut columns = Bits::default();
        for column in beside(index % grid.columns(), grid.columns(), edges).into_iter().flatten() {
            columns.insert(column);
        }
        for row in beside(index / grid.columns(), grid.rows(), edges).into_iter().flatten() {
            self.awake.iter_mut().for_each(|awake| awake.add(row, columns));
        }
    }

    /// Turns `grid`, which is at `generation`, into the next. Returns the work that this took.
    /// No cell moves into the `closed` areas.
    pub(crate) fn step(
        &mut self,
        grid: &mut Grid,
        laws: &Physics,
        generation: u64,
        closed: &[Area],
    ) -> u64 {
        let dice = Dice::new(laws.seed, generation);
        let step = Step::new(grid, laws, dice, generation);
        if step.looks_across_edges {
            self.awake[0].add_border(grid, laws.rules.radius());
        }
        let (mut targets, mut passed) = (self.before.tiles.chunks_mut(grid.columns()), 0);
        let due = self.awake[0].drain().filter_map(|(row, columns)| {
            let skipped = row - std::mem::replace(&mut passed, row + 1);
            Some((row, columns, targets.nth(skipped)?))
        });
        let run = |(row, columns, targets)| (row, step.run(row, columns, targets));
        let outcomes: Vec<(usize, Outcome)> = if self.work < WORK_FOR_THREADS {
            due.map(run).collect()
        } else {
            due.collect::<Vec<_>>().into_par_iter().map(run).collect()
        };

        self.awake.swap(0, 1);
        for (row, outcome) in &outcomes {
            self.awake[1].add(*row, outcome.rolled);
            self.has_rolled |= outcome.rolled != Bits::default();
            for (row, columns) in beside(*row, grid.rows(), laws.edges).iter().zip(outcome.woken) {
                row.inspect(|row| self.awake[0].add(*row, columns));
            }
        }
        self.work = Outcome::work(outcomes.iter().map(|(_, outcome)| outcome));
        std::mem::swap(grid, &mut self.before);
        let requests: Vec<_> = outcomes.into_iter().flat_map(|(_, it)| it.requests).collect();
        if !requests.is_empty() {
            let swaps = Swaps { before: &self.before, grid, edges: laws.edges, dice, closed };
            for (index, tile) in swaps.resolve(requests) {
                grid.tiles[index] = tile;
                self.wake_around(grid, index, laws.edges);
            }
        }
        self.work
    }
}
