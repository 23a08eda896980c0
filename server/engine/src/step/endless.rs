//! Steps the awake tiles of an endless grid.

use rayon::prelude::*;

use super::surroundings::Surroundings;
use super::tile::{Change, SCRATCH, Step, Tally, step_tile};
use crate::grid::Grid;
use crate::place::Place;
use crate::tile::{SIDE, Tile};

const TILES_PER_THREAD: usize = 64;
/// Finding a tile's neighbours costs as much as stepping this many light tiles.
const SEARCH_COST: u64 = 4;

/// The tiles to compute in the next step, and in the one after. Each may be listed many times.
#[derive(Clone, Debug)]
pub(super) struct Awake {
    due: [Vec<Place>; 2],
    /// For this many steps, all tiles are due that have cells in or beside them.
    all_for: u8,
}

impl Awake {
    pub(super) const ALL: Self = Self { due: [Vec::new(), Vec::new()], all_for: 2 };

    pub(super) fn wake_around(&mut self, grid: &Grid, place: Place) {
        // Edits to a paused world must not pile up.
        if self.due[0].len() > 9 * (grid.stored_tiles() + TILES_PER_THREAD) {
            self.due.iter_mut().for_each(tidy);
        }
        self.due.iter_mut().for_each(|due| due.extend(place.around()));
    }

    /// Overwrites `before` with the next generation. Tells whether chance had a say.
    pub(super) fn step(
        &mut self,
        step: &Step,
        before: &mut Grid,
        in_parallel: bool,
    ) -> (Tally, bool) {
        let mut due = std::mem::take(&mut self.due[0]);
        // Where cells arise from nothing, a tile depends on more than the rim of its neighbours.
        if self.all_for > 0 || step.laws.rules.fills_empty_space() {
            due.extend(step.grid.tiles().flat_map(|(place, _)| place.around()));
            due.extend(before.tiles().map(|(place, _)| place));
        }
        self.all_for = self.all_for.saturating_sub(1);
        tidy(&mut due);
        due.retain(|place| step.grid.has(*place));

        let run = |places: &[Place]| step_tiles(step, before, places);
        let outcomes: Vec<_> = match in_parallel {
            true => due.par_chunks(TILES_PER_THREAD).map(run).collect(),
            false => vec![run(&due)],
        };
        self.due.swap(0, 1);
        let mut all = Tally::default();
        for (tiles, tally) in outcomes {
            for (place, tile, change) in tiles {
                let wakes = change.wakes(SIDE);
                let woken = place.around().zip(wakes.as_flattened()).filter(|it| *it.1);
                self.due[0].extend(woken.map(|it| it.0));
                self.due[1].extend(change.rolled.then_some(place));
                if wakes[1][1] {
                    before.set(place, tile);
                }
            }
            all.cost += tally.cost;
            all.requests.extend(tally.requests);
        }
        (all, !self.due[1].is_empty())
    }
}

fn tidy(places: &mut Vec<Place>) {
    places.sort();
    places.dedup();
}

fn step_tiles(step: &Step, before: &Grid, places: &[Place]) -> (Vec<(Place, Tile, Change)>, Tally) {
    let mut tally = Tally { cost: SEARCH_COST * places.len() as u64, ..Tally::default() };
    let tiles = SCRATCH.with_borrow_mut(|scratch| {
        let run = |&place: &Place| {
            let (around, mut tile) =
                (Surroundings::of(step.grid, place, step.laws.edges), before.at(place).clone());
            // Far from all cells nothing arises, whatever the rules say. The plane could not hold it.
            let change = match around.depth() {
                0 => Change::to_void(&mut tile),
                _ => step_tile(step, &around, place, &mut tile, scratch, &mut tally),
            };
            (place, tile, change)
        };
        places.iter().map(run).collect()
    });
    (tiles, tally)
}
