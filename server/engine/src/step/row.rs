//! Steps the tiles of one row, each by the cheapest kernel that can.
//!
//! The kernels are plain loops over words, inlined into one function. That is compiled once for
//! each instruction set, and the best that the processor has is chosen at run time.

use std::cell::RefCell;

use lifepool_protocol::Edges;
use lifepool_protocol::codec::{MAX_PLANES, Plane, TILE_SIDE};
use multiversion::multiversion;

use super::chance::Dice;
use super::general::Kernel;
use super::rim::Rim;
use super::surroundings::{Surroundings, TileRows, beside};
use super::tile_set::Bits;
use super::{family, fused};
use crate::families::Family;
use crate::grid::Grid;
use crate::scene::Physics;
use crate::species::SpeciesSet;
use crate::tile::{BLANK, Extent, NARROW, SIDE, Tile, cut_to};

/// A tile that needs the general kernel is one unit of work, and so are this many others.
const LIGHT_TILES: u64 = 8;

/// The further units of work for a tile in which cells swap.
const SWAP_WORK: u64 = 2;

/// The same for a tile that lies at a twisted edge.
const RIM_WORK: u64 = 2;

/// What every row of one generation is computed from.
pub(super) struct Step<'a> {
    pub(super) grid: &'a Grid,
    pub(super) laws: &'a Physics,
    dice: Dice,
    pub(super) generation: u64,
    /// Cells beyond the border are looked up one by one, since no tile lies squarely there. The
    /// tiles near it then never sleep.
    pub(super) looks_across_edges: bool,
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
    /// Made when it is first needed.
    family: Option<Box<family::Kernel>>,
    next: [Plane; MAX_PLANES],
}

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> =
        RefCell::new(Box::new(Scratch { kernel: Kernel::new(), family: None, next: [BLANK; MAX_PLANES] }));
}

#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx512dq+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt",
))]
fn step_row(step: &Step, row: usize, due: Bits, tiles: &mut [Tile], it: &mut Scratch) -> Outcome {
    step.step_row(row, due, tiles, it)
}

impl<'a> Step<'a> {
    pub(super) fn new(grid: &'a Grid, laws: &'a Physics, dice: Dice, generation: u64) -> Self {
        let is_far = laws.rules.family().is_some_and(Family::is_range);
        let looks_across_edges = laws.edges.is_twisted() || is_far && laws.edges == Edges::Wrap;
        Self { grid, laws, dice, generation, looks_across_edges }
    }

    /// `targets` are the row's tiles in the generation before, of which those `due` are overwritten.
    pub(super) fn run(&self, row: usize, due: Bits, targets: &mut [Tile]) -> Outcome {
        SCRATCH.with_borrow_mut(|scratch| step_row(self, row, due, targets, scratch))
    }

    #[inline(always)]
    fn step_row(&self, row: usize, due: Bits, targets: &mut [Tile], it: &mut Scratch) -> Outcome {
        let edges = if self.looks_across_edges { Edges::Dead } else { self.laws.edges };
        let (rows, mut outcome) = (TileRows::of(self.grid, row, edges), Outcome::default());
        let (columns_in_row, family) = (targets.len(), self.laws.rules.family());
        let is_far = family.is_some_and(Family::is_range);
        for column in due.iter() {
            let columns = beside(column, columns_in_row, edges);
            let corner = (column as u32 * TILE_SIDE, row as u32 * TILE_SIDE);
            let (rim, mut around);
            around = rows.surroundings(columns);
            if self.looks_across_edges && !is_far && around.dead_edges != [[false; 2]; 2] {
                rim = Rim::of(&around, self.grid, self.laws.edges, corner);
                rim.put_around(&mut around);
                outcome.cost += RIM_WORK * LIGHT_TILES;
            }
            let (current, target) = (around.centre(), &mut targets[column]);
            outcome.cost += 1;
            // Not in closures, which might be compiled for the plainest instruction set.
            let made = if let Some(family) = family {
                let kernel = it.family.get_or_insert_with(|| family::Kernel::new().into());
                let written = kernel.step(family, self, (&around, corner), &mut it.next);
                outcome.cost += written.cost;
                Some(cut_to(around.extent, &mut it.next[..written.planes]))
            } else if let Some(species) = self.step_fused(&around, &mut it.next) {
                Some((species, species.depth()))
            } else if let Some(summary) =
                it.kernel.step(&around, &self.laws.rules, self.dice, corner, &mut it.next[..NARROW])
            {
                outcome.cost += LIGHT_TILES - 1;
                outcome.rolled.insert_if(column, summary.rolled || summary.has_requests);
                if summary.has_requests {
                    let requests = Tile::new(it.kernel.requests, around.extent);
                    outcome.requests.push((row * columns_in_row + column, requests));
                    outcome.cost += SWAP_WORK * LIGHT_TILES;
                }
                Some((summary.species, summary.species.depth()))
            } else {
                None
            };
            let next = made.map_or(current.planes(), |(_, depth)| &it.next[..depth]);
            if outcome.wake(columns, next, target.planes(), around.extent, is_far) {
                match made {
                    // Sharing an equal tile saves memory, and later comparisons.
                    Some((species, _)) if !current.is(species, next) => {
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
    fn step_fused(&self, around: &Surroundings, next: &mut [Plane]) -> Option<SpeciesSet> {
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
    /// Under a rule that looks far, that is all sides.
    #[inline(always)]
    fn wake(
        &mut self,
        at: [Option<usize>; 3],
        new: &[Plane],
        old: &[Plane],
        size: Extent,
        is_far: bool,
    ) -> bool {
        let (mut top, mut anywhere, mut bottom) = (0, 0, 0);
        for bit in 0..new.len().max(old.len()) {
            let (new, old) = (new.get(bit).unwrap_or(&BLANK), old.get(bit).unwrap_or(&BLANK));
            for y in 0..SIDE {
                anywhere |= new[y] ^ old[y];
            }
            top |= new[0] ^ old[0];
            bottom |= new[size.height - 1] ^ old[size.height - 1];
        }
        if is_far && anywhere != 0 {
            (top, anywhere, bottom) = (u64::MAX, u64::MAX, u64::MAX);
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
