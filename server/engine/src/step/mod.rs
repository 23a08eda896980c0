//! Steps a grid, computing only the tiles that may do something new.
//!
//! The generation before the current one is kept, and overwritten with the next. If a tile's
//! surroundings are what they were two generations ago, and it rolled no dice then, its next state
//! is the one that is already there: it sleeps. So still lifes and blinkers cost nothing.

mod chance;
mod counts;
mod fate;
mod kernel;
mod window;

use fixedbitset::FixedBitSet;
use lifepool_protocol::Edges;
use rayon::prelude::*;

use crate::grid::Grid;
use crate::scene::Laws;
use chance::Dice;
pub(crate) use chance::{hash, mix};
pub(crate) use fate::Fate;
use kernel::{Outcome, Task};

/// Fewer tiles than this are not worth another thread.
const TILES_PER_THREAD: usize = 64;
/// New tiles replace old ones after this many, so that a third generation is never held whole.
const BATCH: usize = 4096;

#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    before: Grid,
    /// The tiles to compute in the next step, and in the one after.
    awake: [FixedBitSet; 2],
}

impl Stepper {
    pub(crate) fn new(grid: &Grid) -> Self {
        let mut all = FixedBitSet::with_capacity(grid.tiles.len());
        all.insert_range(..);
        Self { before: grid.clone(), awake: [all.clone(), all] }
    }

    /// The generation before, unless nothing has been stepped since the last sweeping edit.
    pub(crate) fn before(&self) -> &Grid {
        &self.before
    }

    /// An edited tile follows from nothing, so neither kept generation predicts what it causes.
    pub(crate) fn disturb(&mut self, grid: &Grid, index: usize, edges: Edges) {
        for awake in &mut self.awake {
            wake_around(awake, grid, index, edges);
        }
    }

    /// Turns `grid`, which is at `generation`, into the next. Returns how many tiles were awake.
    pub(crate) fn step(&mut self, grid: &mut Grid, laws: &Laws, generation: u64) -> usize {
        let due: Vec<usize> = self.awake[0].ones().collect();
        self.awake[0].clear();
        self.awake.swap(0, 1);
        let dice = Dice::new(laws.seed, generation);

        for batch in due.chunks(BATCH) {
            let task = Task { grid, before: &self.before, laws, dice };
            let outcomes: Vec<Outcome> = if batch.len() < 2 * TILES_PER_THREAD {
                task.run(batch)
            } else {
                batch.par_chunks(TILES_PER_THREAD).flat_map_iter(|part| task.run(part)).collect()
            };
            for (&index, outcome) in batch.iter().zip(outcomes) {
                if outcome.rolled {
                    self.awake[1].insert(index);
                }
                if let Some(tile) = outcome.news {
                    self.before.tiles[index] = tile;
                    wake_around(&mut self.awake[0], grid, index, laws.edges);
                }
            }
        }
        std::mem::swap(grid, &mut self.before);
        due.len()
    }
}

fn wake_around(awake: &mut FixedBitSet, grid: &Grid, index: usize, edges: Edges) {
    for neighbour in grid.around(index, edges).as_flattened().iter().flatten() {
        awake.insert(*neighbour);
    }
}
