//! Steps a grid, computing only the tiles that may do something new.
//!
//! The generation before the current one is kept, and overwritten with the next. If a tile and the
//! cells along its border are what they were two generations ago, and it rolled no dice then, its
//! next state is the one that is already there: it sleeps. So still lifes and blinkers cost nothing.
//! Swaps follow the step, and wake tiles as an edit does.

mod bands;
mod bounded;
mod chance;
mod counts;
mod endless;
mod family;
mod fused;
mod general;
mod padded_tile;
mod prediction;
mod range;
mod rim;
mod shape;
mod surroundings;
mod swap;
mod table;
mod tile;
mod tile_set;

use lifepool_protocol::{Area, Edges};

use crate::grid::Grid;
use crate::place::Place;
use crate::scene::Physics;
pub(crate) use bands::{Bands, MAX_GENERATIONS as MAX_BAND_GENERATIONS};
pub(crate) use counts::add;
pub(crate) use fused::Outcomes;
pub(crate) use prediction::Prediction;
use swap::Swaps;
use tile::{LIGHT_TILES, Step};

/// Less work than this is not worth other threads.
const WORK_FOR_THREADS: u64 = 64;

#[derive(Clone, Debug)]
pub(crate) struct Stepper {
    before: Grid,
    awake: Awake,
    /// That of the last step, as a guess at the next.
    work: u64,
    /// Whether chance or a swap has had a say in a step since this was last cleared.
    pub(crate) has_rolled: bool,
}

#[derive(Clone, Debug)]
enum Awake {
    Bounded(bounded::Awake),
    Endless(endless::Awake),
}

impl Stepper {
    pub(crate) fn new(grid: &Grid) -> Self {
        let awake = match grid.is_endless() {
            true => Awake::Endless(endless::Awake::ALL),
            false => Awake::Bounded(bounded::Awake::all(grid)),
        };
        Self { before: grid.clone(), awake, work: grid.stored_tiles() as u64, has_rolled: false }
    }

    /// The generation before, unless nothing has been stepped since the last sweeping edit.
    pub(crate) fn before(&self) -> &Grid {
        &self.before
    }

    /// An edited tile follows from nothing, so neither kept generation predicts what it causes.
    pub(crate) fn wake_around(&mut self, grid: &Grid, place: Place, edges: Edges) {
        match &mut self.awake {
            Awake::Bounded(awake) => awake.wake_around(grid, place, edges),
            Awake::Endless(awake) => awake.wake_around(grid, place),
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
        let step = Step::new(grid, laws, generation);
        let in_parallel = self.work >= WORK_FOR_THREADS && rayon::current_num_threads() > 1;
        let (tally, rolled) = match &mut self.awake {
            Awake::Bounded(awake) => awake.step(&step, &mut self.before, in_parallel),
            Awake::Endless(awake) => awake.step(&step, &mut self.before, in_parallel),
        };
        let dice = step.dice;
        (self.work, self.has_rolled) =
            (tally.cost.div_ceil(LIGHT_TILES), self.has_rolled || rolled);
        std::mem::swap(grid, &mut self.before);
        if !tally.requests.is_empty() {
            let swaps = Swaps { before: &self.before, grid, edges: laws.edges, dice, closed };
            for (place, tile) in swaps.resolve(tally.requests) {
                grid.set(place, tile);
                self.wake_around(grid, place, laws.edges);
            }
        }
        self.work
    }
}
