//! Steps one tile, by the cheapest kernel that can.
//!
//! The kernels are plain loops over words, inlined into one function. That is compiled once for
//! each instruction set, and the best that the processor has is chosen at run time.

use std::cell::RefCell;

use lifepool_protocol::Edges;
use lifepool_protocol::codec::{MAX_PLANES, Plane};

use super::chance::Dice;
use super::general::Kernel;
use super::surroundings::Surroundings;
use super::{family, fused};
use crate::families::Family;
use crate::grid::Grid;
use crate::place::Place;
use crate::scene::Physics;
use crate::species::SpeciesSet;
use crate::tile::{BLANK, Extent, NARROW, SIDE, Tile, cut_to, plane_at};

/// A tile that needs the general kernel is one unit of work, and so are this many others.
pub(super) const LIGHT_TILES: u64 = 8;

/// The further units of work for a tile in which cells swap.
const SWAP_WORK: u64 = 2;

/// What every tile of one generation is computed from.
pub(super) struct Step<'a> {
    pub(super) grid: &'a Grid,
    pub(super) laws: &'a Physics,
    pub(super) dice: Dice,
    pub(super) generation: u64,
    /// The rules look further than the nearest cells.
    pub(super) is_far: bool,
    /// Cells beyond the border are looked up one by one, since no tile lies squarely there. The
    /// tiles near it then never sleep.
    pub(super) looks_across_edges: bool,
}

/// What stepping some tiles has brought besides their cells.
#[derive(Default)]
pub(super) struct Tally {
    /// The tiles in which cells ask to swap.
    pub(super) requests: Vec<(Place, Tile)>,
    /// In light tiles.
    pub(super) cost: u64,
}

#[derive(Clone, Copy)]
pub(super) struct Change {
    /// The columns that differ from two generations ago: in the top row, anywhere, and in the bottom row.
    columns: [u64; 3],
    /// Chance or a swap had a say, so that the same surroundings may give another outcome.
    pub(super) rolled: bool,
}

pub(super) struct Scratch {
    kernel: Kernel,
    /// Made when it is first needed.
    family: Option<Box<family::Kernel>>,
    next: [Plane; MAX_PLANES],
}

thread_local! {
    pub(super) static SCRATCH: RefCell<Box<Scratch>> =
        RefCell::new(Box::new(Scratch { kernel: Kernel::new(), family: None, next: [BLANK; MAX_PLANES] }));
}

/// `target` is the tile in the generation before, and is overwritten with the next.
#[cfg_attr(
    not(feature = "without-avx512"),
    multiversion::multiversion(targets(
        "x86_64+avx512f+avx512vl+avx512dq+avx512bw+avx512cd+avx2+bmi1+bmi2+popcnt",
        "x86_64+avx2+bmi1+bmi2+popcnt",
    ))
)]
#[cfg_attr(
    feature = "without-avx512",
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
pub(super) fn step_tile(
    step: &Step,
    around: &Surroundings,
    place: Place,
    target: &mut Tile,
    scratch: &mut Scratch,
    tally: &mut Tally,
) -> Change {
    step.step_tile((around, place), target, scratch, tally)
}

impl<'a> Step<'a> {
    pub(super) fn new(grid: &'a Grid, laws: &'a Physics, generation: u64) -> Self {
        let is_far = laws.rules.family().is_some_and(Family::is_range);
        let looks_across_edges = laws.edges.is_twisted() || is_far && laws.edges == Edges::Wrap;
        Self {
            grid,
            laws,
            dice: Dice::new(laws.seed, generation),
            generation,
            is_far,
            looks_across_edges,
        }
    }

    #[inline(always)]
    fn step_tile(
        &self,
        (around, place): (&Surroundings, Place),
        target: &mut Tile,
        it: &mut Scratch,
        tally: &mut Tally,
    ) -> Change {
        let (current, corner, mut rolled) = (around.centre(), place.corner(), false);
        tally.cost += 1;
        // Not in closures, which might be compiled for the plainest instruction set.
        let made = if let Some(family) = self.laws.rules.family() {
            let kernel = it.family.get_or_insert_with(|| family::Kernel::new().into());
            let written = kernel.step(family, self, (around, corner), &mut it.next);
            tally.cost += written.cost;
            Some(cut_to(around.extent, &mut it.next[..written.planes]))
        } else if let Some(species) = self.step_fused(around, &mut it.next) {
            Some((species, species.depth()))
        } else if let Some(summary) =
            it.kernel.step(around, &self.laws.rules, self.dice, corner, &mut it.next[..NARROW])
        {
            tally.cost += LIGHT_TILES - 1;
            rolled = summary.rolled || summary.has_requests;
            if summary.has_requests {
                tally.requests.push((place, Tile::new(it.kernel.requests, around.extent)));
                tally.cost += SWAP_WORK * LIGHT_TILES;
            }
            Some((summary.species, summary.species.depth()))
        } else {
            None
        };
        let next = made.map_or(current.planes(), |(_, depth)| &it.next[..depth]);
        let columns = changed_columns(next, target.planes(), around.extent);
        if columns[1] == 0 {
            return Change { columns, rolled };
        }
        match made {
            // Sharing an equal tile saves memory, and later comparisons.
            Some((species, _)) if !current.is(species, next) => {
                target.overwrite(species, next, around.extent)
            }
            _ => target.clone_from(current),
        }
        Change { columns: if self.is_far { [u64::MAX; 3] } else { columns }, rolled }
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

#[inline(always)]
fn changed_columns(new: &[Plane], old: &[Plane], extent: Extent) -> [u64; 3] {
    let (mut top, mut anywhere, mut bottom) = (0, 0, 0);
    for bit in 0..new.len().max(old.len()) {
        let (new, old) = (plane_at(new, bit), plane_at(old, bit));
        for y in 0..SIDE {
            anywhere |= new[y] ^ old[y];
        }
        top |= new[0] ^ old[0];
        bottom |= new[extent.height - 1] ^ old[extent.height - 1];
    }
    [top, anywhere, bottom]
}

impl Change {
    /// Empties a tile.
    pub(super) fn to_void(tile: &mut Tile) -> Self {
        let was_void = std::mem::replace(tile, Tile::VOID.clone()).is_void();
        Self { columns: [if was_void { 0 } else { u64::MAX }; 3], rolled: false }
    }

    /// Which of the nine tiles around it may do something new next, row by row.
    #[inline(always)]
    pub(super) fn wakes(self, width: usize) -> [[bool; 3]; 3] {
        self.columns.map(|changes| [changes & 1 != 0, changes != 0, changes >> (width - 1) != 0])
    }
}
