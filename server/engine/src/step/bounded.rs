//! Steps the awake tiles of a bounded grid, a row at a time.

use lifepool_protocol::Edges;
use rayon::prelude::*;

use super::rim::Rim;
use super::surroundings::{TileRows, beside};
use super::tile::{LIGHT_TILES, SCRATCH, Step, Tally, step_tile};
use super::tile_set::{Bits, TileSet};
use crate::grid::Grid;
use crate::place::Place;
use crate::tile::Tile;

/// The further units of work for a tile that lies at a twisted edge.
const RIM_WORK: u64 = 2;

/// The tiles to compute in the next step, and in the one after.
#[derive(Clone, Debug)]
pub(super) struct Awake([TileSet; 2]);

#[derive(Default)]
struct RowOutcome {
    /// The tiles that may do something new next, in the row above, this one and the one below.
    woken: [Bits; 3],
    rolled: Bits,
    tally: Tally,
}

impl Awake {
    pub(super) fn all(grid: &Grid) -> Self {
        let all = TileSet::full(grid.columns(), grid.rows());
        Self([all.clone(), all])
    }

    pub(super) fn wake_around(&mut self, grid: &Grid, place: Place, edges: Edges) {
        let mut columns = Bits::default();
        for column in beside(place.column as usize, grid.columns(), edges).into_iter().flatten() {
            columns.insert(column);
        }
        for row in beside(place.row as usize, grid.rows(), edges).into_iter().flatten() {
            self.0.iter_mut().for_each(|awake| awake.add(row, columns));
        }
    }

    /// Overwrites `before` with the next generation. Tells whether chance had a say.
    pub(super) fn step(
        &mut self,
        step: &Step,
        before: &mut Grid,
        in_parallel: bool,
    ) -> (Tally, bool) {
        let Step { grid, laws, .. } = step;
        if step.looks_across_edges {
            self.0[0].add_border(grid, laws.rules.radius());
        }
        let (mut targets, mut passed) = (before.all_tiles.chunks_mut(grid.columns()), 0);
        let due = self.0[0].drain().filter_map(|(row, columns)| {
            let skipped = row - std::mem::replace(&mut passed, row + 1);
            Some((row, columns, targets.nth(skipped)?))
        });
        let run = |(row, columns, targets)| (row, step_row(step, row, columns, targets));
        let outcomes: Vec<(usize, RowOutcome)> = match in_parallel {
            true => due.collect::<Vec<_>>().into_par_iter().map(run).collect(),
            false => due.map(run).collect(),
        };

        self.0.swap(0, 1);
        let (mut tally, mut rolled) = (Tally::default(), false);
        for (row, outcome) in outcomes {
            self.0[1].add(row, outcome.rolled);
            for (row, columns) in beside(row, grid.rows(), laws.edges).iter().zip(outcome.woken) {
                row.inspect(|row| self.0[0].add(*row, columns));
            }
            rolled |= outcome.rolled != Bits::default();
            tally.cost += outcome.tally.cost;
            tally.requests.extend(outcome.tally.requests);
        }
        (tally, rolled)
    }
}

/// `targets` are the row's tiles in the generation before, of which those `due` are overwritten.
fn step_row(step: &Step, row: usize, due: Bits, targets: &mut [Tile]) -> RowOutcome {
    let edges = if step.looks_across_edges { Edges::Dead } else { step.laws.edges };
    let (rows, mut outcome) = (TileRows::of(step.grid, row, edges), RowOutcome::default());
    SCRATCH.with_borrow_mut(|scratch| {
        for column in due.iter() {
            let columns = beside(column, targets.len(), edges);
            let place = Place { row: row as i32, column: column as i32 };
            let (rim, mut around);
            around = rows.surroundings(columns);
            if step.looks_across_edges && !step.is_far && around.dead_edges != [[false; 2]; 2] {
                rim = Rim::of(&around, step.grid, step.laws.border(), place.corner());
                rim.put_around(&mut around);
                outcome.tally.cost += RIM_WORK * LIGHT_TILES;
            }
            let change =
                step_tile(step, &around, place, &mut targets[column], scratch, &mut outcome.tally);
            outcome.rolled.insert_if(column, change.rolled);
            for (woken, wakes) in outcome.woken.iter_mut().zip(change.wakes(around.extent.width)) {
                for (column, is_woken) in columns.into_iter().zip(wakes) {
                    woken.insert_if(column.unwrap_or(0), is_woken & column.is_some());
                }
            }
        }
    });
    outcome
}
