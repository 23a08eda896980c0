//! Steps the tiles of one row, each by the cheapest kernel that can.
//!
//! The kernels are plain loops over words, inlined into one function. That is compiled once for
//! each instruction set, and the best that the processor has is chosen at run time.

use std::cell::RefCell;

use lifepool_protocol::codec::{Plane, TILE_SIDE};
use multiversion::multiversion;

use super::chance::Dice;
use super::fused;
use super::general::Kernel;
use super::surroundings::{Surroundings, TileRows, beside};
use super::tile_set::Bits;
use crate::grid::Grid;
use crate::scene::Physics;
use crate::species::SpeciesSet;
use crate::tile::{BLANK, Extent, Planes, SIDE, Tile};

/// A tile that needs the general kernel is one unit of work, and so are this many others.
const LIGHT_TILES: u64 = 8;

/// The further units of work for a tile in which cells swap.
const SWAP_WORK: u64 = 2;

/// What every row of one generation is computed from.
pub(super) struct Step<'a> {
    pub(super) grid: &'a Grid,
    pub(super) laws: &'a Physics,
    pub(super) dice: Dice,
}

#[derive(Default)]
pub(super) struct Outcome {
    /// The tiles that may do something new next, in the row above, this one and the one below.
    pub(super) woken: [Bits; 3],
    /// Where chance or a swap had a say, so that the same surroundings may give another outcome.
    pub(super) rolled: Bits,
    /// By index, the tiles in which cells ask to swap.
    pub(super) requests: Vec<(usize, Tile)>,
    /// In light tiles.
    cost: u64,
}

struct Scratch {
    kernel: Kernel,
    next: Planes,
}

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> =
        RefCell::new(Box::new(Scratch { kernel: Kernel::new(), next: [BLANK; 4] }));
}

#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt",
))]
fn step_row(step: &Step, row: usize, due: Bits, tiles: &mut [Tile], it: &mut Scratch) -> Outcome {
    step.step_row(row, due, tiles, it)
}

impl Step<'_> {
    /// `targets` are the row's tiles in the generation before, of which those `due` are overwritten.
    pub(super) fn run(&self, row: usize, due: Bits, targets: &mut [Tile]) -> Outcome {
        SCRATCH.with_borrow_mut(|scratch| step_row(self, row, due, targets, scratch))
    }

    #[inline(always)]
    fn step_row(&self, row: usize, due: Bits, targets: &mut [Tile], it: &mut Scratch) -> Outcome {
        let (rows, mut outcome) =
            (TileRows::of(self.grid, row, self.laws.edges), Outcome::default());
        let columns_in_row = targets.len();
        for column in due.iter() {
            let columns = beside(column, columns_in_row, self.laws.edges);
            let around = rows.surroundings(columns);
            let (current, target) = (around.centre(), &mut targets[column]);
            outcome.cost += 1;
            let (mut species, corner) = (
                self.step_fused(&around, &mut it.next),
                (column as u32 * TILE_SIDE, row as u32 * TILE_SIDE),
            );
            // Not in a closure, which might be compiled for the plainest instruction set.
            if species.is_none()
                && let Some(summary) =
                    it.kernel.step(&around, &self.laws.rules, self.dice, corner, &mut it.next)
            {
                outcome.cost += LIGHT_TILES - 1;
                outcome.rolled.insert_if(column, summary.rolled || summary.has_requests);
                if summary.has_requests {
                    let requests = Tile::new(it.kernel.requests, around.extent);
                    outcome.requests.push((row * columns_in_row + column, requests));
                    outcome.cost += SWAP_WORK * LIGHT_TILES;
                }
                species = Some(summary.species);
            }
            let next = species.map_or(current.planes(), |species| &it.next[..species.depth()]);
            if outcome.wake(columns, next, target.planes(), around.extent) {
                match species {
                    // Sharing an equal tile saves memory, and later comparisons.
                    Some(species) if !current.is(species, next) => {
                        target.overwrite(species, next, around.extent)
                    }
                    _ => target.clone_from(current),
                }
            }
        }
        outcome
    }

    /// Gives the species of the next tile, if the rules come to a table here.
    #[inline(always)]
    fn step_fused(&self, around: &Surroundings, next: &mut Planes) -> Option<SpeciesSet> {
        let species = around.species.highest();
        let (alone, both) = (SpeciesSet::of(species), SpeciesSet::of(species) | SpeciesSet::VOID);
        let table = self.laws.rules.life_like(species).filter(|_| around.species == both)?;
        let (lower, [cells, ..]) = next.split_at_mut(species.ilog2() as usize) else { return None };
        fused::step(around, lower.len(), table, cells);
        for (bit, plane) in lower.iter_mut().enumerate() {
            *plane = if species >> bit & 1 == 1 { *cells } else { BLANK };
        }
        let (mut some, mut all) = (0, around.extent.columns());
        for row in &cells[..around.extent.height] {
            (some, all) = (some | row, all & row);
        }
        Some(match (some, all) {
            (0, _) => SpeciesSet::VOID,
            _ if all == around.extent.columns() => alone,
            _ => both,
        })
    }
}

impl Outcome {
    pub(super) fn work<'a>(of: impl Iterator<Item = &'a Self>) -> u64 {
        of.map(|outcome| outcome.cost).sum::<u64>().div_ceil(LIGHT_TILES)
    }

    /// If a tile differs from two generations ago, wakes it, and those along the sides that do.
    #[inline(always)]
    fn wake(&mut self, at: [Option<usize>; 3], new: &[Plane], old: &[Plane], size: Extent) -> bool {
        let (mut top, mut anywhere, mut bottom) = (0, 0, 0);
        for bit in 0..new.len().max(old.len()) {
            let (new, old) = (new.get(bit).unwrap_or(&BLANK), old.get(bit).unwrap_or(&BLANK));
            for y in 0..SIDE {
                anywhere |= new[y] ^ old[y];
            }
            top |= new[0] ^ old[0];
            bottom |= new[size.height - 1] ^ old[size.height - 1];
        }
        for (woken, changes) in self.woken.iter_mut().zip([top, anywhere, bottom]) {
            let reaches = [changes & 1 != 0, changes != 0, changes >> (size.width - 1) != 0];
            for (column, is_reached) in at.into_iter().zip(reaches) {
                woken.insert_if(column.unwrap_or(0), is_reached & column.is_some());
            }
        }
        anywhere != 0
    }
}
