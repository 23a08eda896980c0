//! Applies a ruleset to tiles.
//!
//! All of it is plain loops over words, inlined into one function. That is compiled once for each
//! instruction set, and the best that the processor has is chosen at run time.

use std::cell::RefCell;

use lifepool_protocol::codec::Plane;
use multiversion::multiversion;

use super::chance::Dice;
use super::counts::Census;
use super::window::{Surroundings, Window, any};
use crate::grid::Grid;
use crate::rules::Rule;
use crate::scene::Laws;
use crate::species::SpeciesSet;
use crate::tile::{Extent, Planes, SIDE, Tile};

/// One generation's worth of work.
pub(super) struct Task<'a> {
    pub(super) grid: &'a Grid,
    pub(super) before: &'a Grid,
    pub(super) laws: &'a Laws,
    pub(super) dice: Dice,
}

pub(super) struct Outcome {
    /// The next tile, unless it is the one of the generation before.
    pub(super) news: Option<Tile>,
    /// Chance had a say, so the same surroundings may give another result.
    pub(super) rolled: bool,
}

struct Scratch {
    window: Window,
    census: Census,
}

/// A tile's next generation, as far as it is decided.
struct Draft {
    planes: Planes,
    species: SpeciesSet,
    rolled: bool,
}

thread_local! {
    static SCRATCH: RefCell<Box<Scratch>> =
        RefCell::new(Box::new(Scratch { window: Window::NEW, census: Census::default() }));
}

#[multiversion(targets(
    "x86_64+avx512f+avx512vl+avx2+bmi1+bmi2+popcnt",
    "x86_64+avx2+bmi1+bmi2+popcnt",
))]
fn step_tile(task: &Task, index: usize, scratch: &mut Scratch) -> Outcome {
    task.step_tile(index, scratch)
}

impl Task<'_> {
    pub(super) fn run(&self, tiles: &[usize]) -> Vec<Outcome> {
        SCRATCH.with_borrow_mut(|scratch| {
            tiles.iter().map(|index| step_tile(self, *index, scratch)).collect()
        })
    }

    #[inline(always)]
    fn step_tile(&self, index: usize, scratch: &mut Scratch) -> Outcome {
        let (tile, before) = (&self.grid.tiles[index], &self.before.tiles[index]);
        let surroundings = Surroundings::of(self.grid, index, self.laws.edges);
        let mut rules = tile.species().iter().flat_map(|species| self.laws.rules.of(species));
        if !rules.any(|rule| rule.can_fire_among(surroundings.species)) {
            return Outcome { news: (tile != before).then(|| tile.clone()), rolled: false };
        }

        scratch.window.load(&surroundings);
        scratch.census.forget();
        let inside = surroundings.extent.mask();
        let mut draft =
            Draft { planes: tile.unpacked(), species: SpeciesSet::default(), rolled: false };
        for species in tile.species().iter() {
            let cells = scratch.window.cells(species, &inside);
            self.decide(species, cells, index, scratch, &mut draft);
        }
        Outcome { news: draft.news(tile, before, surroundings.extent), rolled: draft.rolled }
    }

    /// Gives each of the `undecided` cells of `species` to the first of its rules that fires.
    #[inline(always)]
    fn decide(
        &self,
        species: u8,
        mut undecided: Plane,
        index: usize,
        scratch: &mut Scratch,
        draft: &mut Draft,
    ) {
        for (position, rule) in self.laws.rules.of(species).iter().enumerate() {
            let Some(mut firing) = scratch.holds(rule, &undecided) else { continue };
            if let Some(odds) = rule.odds {
                draft.rolled = true;
                self.dice.roll(&mut firing, self.grid.corner(index), position, odds);
                if !any(&firing) {
                    continue;
                }
            }
            draft.species.insert(rule.to);
            for (bit, plane) in draft.planes.iter_mut().enumerate() {
                if (species ^ rule.to) >> bit & 1 == 1 {
                    flip(plane, &firing);
                }
            }
            flip(&mut undecided, &firing);
            if !any(&undecided) {
                return;
            }
        }
        draft.species.insert(species);
    }
}

impl Scratch {
    /// Those of `cells` that meet all conditions of `rule`, if there are any.
    #[inline(always)]
    fn holds(&mut self, rule: &Rule, cells: &Plane) -> Option<Plane> {
        if !rule.can_fire_among(self.window.present) {
            return None;
        }
        let mut cells = *cells;
        for condition in &rule.when {
            if condition.verdict_among(self.window.present).is_none() {
                self.census.narrow(&mut cells, condition, &self.window);
                if !any(&cells) {
                    return None;
                }
            }
        }
        Some(cells)
    }
}

impl Draft {
    /// Reuses an equal tile where there is one, which saves memory and later comparisons.
    #[inline(always)]
    fn news(&self, current: &Tile, before: &Tile, extent: Extent) -> Option<Tile> {
        let equals = |tile: &Tile| {
            tile.species() == self.species && *tile.planes() == self.planes[..self.species.depth()]
        };
        if equals(before) {
            None
        } else if equals(current) {
            Some(current.clone())
        } else {
            Some(Tile::holding(self.species, &self.planes, extent))
        }
    }
}

#[inline(always)]
fn flip(plane: &mut Plane, cells: &Plane) {
    for y in 0..SIDE {
        plane[y] ^= cells[y];
    }
}
