//! Takes a world many generations on, by whichever way is the fastest for it.
//!
//! All ways give the cells that single steps would. A busy world of one species is stepped in bands.
//! A bounded world is watched until it repeats, and then whole periods are skipped. An endless one
//! is given to HashLife, for as long as that keeps up with the tiles.

use crate::grid::Grid;
use crate::hashlife::{HashLife, Overflow};
use crate::step::{Bands, MAX_BAND_GENERATIONS, Stepper};
use crate::world::World;

/// Tiles are stepped this many generations at a time, and only then is the world looked at.
const STRIDE: u64 = MAX_BAND_GENERATIONS;
/// This many tiles in a band take as long as a unit of work,
const BAND_TILES_PER_WORK: u64 = 40;
/// and this many that are stepped alone.
const LIGHT_TILES_PER_WORK: u64 = 8;
/// Looking at this many tiles of a grid does too.
const TILES_SEEN_PER_WORK: u64 = 64;
/// The work that a step of HashLife may take beyond the tiles', since it gets faster as it learns.
const TREE_ALLOWANCE: u64 = 1 << 16;

/// What is learnt about one world on the way. After an edit or a single step, make a new one.
pub struct FastForward {
    /// The most memory for an endless world's cells, and as much again for HashLife.
    max_bytes: usize,
    /// That of one step of the tiles, lately. Nothing before the first.
    step_work: Option<u64>,
    /// All that the tiles have taken.
    tile_work: u64,
    /// The tiles' work at which the world is next looked at, and at which HashLife is next tried.
    next_look: u64,
    next_tree: u64,
    in_bands: bool,
    /// An earlier generation and its cells, and how long it is compared with the later ones.
    sighting: Option<(u64, Grid, u64)>,
    period: Option<u64>,
    tree: Option<HashLife>,
    /// What HashLife's current step has taken so far. Nothing if it does not have the world's cells.
    tree_work: Option<u64>,
}

/// How far a call has come.
#[derive(Clone, Copy, Debug, Default)]
pub struct Leap {
    /// The generations that were taken.
    pub generations: u64,
    /// About the work that they would take one by one.
    pub work: u64,
    /// Some generations further on, the cells do not fit an endless world.
    pub overflow: Option<Overflow>,
}

impl FastForward {
    /// An endless world's cells may take `max_bytes`, as [`Grid::bytes`] counts them.
    pub fn new(max_bytes: usize) -> Self {
        let (step_work, tile_work, next_look, next_tree, in_bands) = Default::default();
        let (sighting, period, tree, tree_work) = Default::default();
        Self {
            max_bytes,
            step_work,
            tile_work,
            next_look,
            next_tree,
            in_bands,
            sighting,
            period,
            tree,
            tree_work,
        }
    }

    /// The memory that HashLife takes.
    pub fn bytes(&self) -> usize {
        self.tree.as_ref().map_or(0, HashLife::bytes)
    }

    /// Takes `world` at `most` so many generations on, until `budget` is spent.
    pub fn advance(&mut self, world: &mut World, most: u64, budget: &mut u64) -> Leap {
        let (start, mut leap) = (world.generation(), Leap::default());
        while leap.generations < most && *budget > 0 && leap.overflow.is_none() {
            let (left, is_alone) =
                (most - leap.generations, !world.is_under_repair() && world.walls.is_empty());
            let may_try_tree = is_alone && left >= STRIDE && self.tile_work >= self.next_tree;
            match self.period.filter(|period| *period <= left) {
                Some(period) => world.skip(left - left % period),
                None if may_try_tree
                    && world.grid().is_endless()
                    && HashLife::runs(&world.laws().rules, world.grid()) =>
                {
                    leap.overflow = self.step_tree(world, left, budget).err();
                }
                None => {
                    self.step_tiles(world, left, is_alone, budget);
                    leap.overflow = self.look_at(world, is_alone).err();
                }
            }
            leap.generations = world.generation() - start;
        }
        leap.work = leap.generations.saturating_mul(self.step_work.unwrap_or(1));
        leap
    }

    /// Goes up to the next multiple of [`STRIDE`] at most.
    fn step_tiles(&mut self, world: &mut World, most: u64, is_alone: bool, budget: &mut u64) {
        let (count, mut work) = (most.min(STRIDE - world.generation() % STRIDE), 0);
        // The first stride is tried in bands, since single steps would have to wake every tile.
        let wants_bands =
            is_alone && count >= STRIDE / 8 && (self.in_bands || self.step_work.is_none());
        if let Some(bands) = wants_bands.then(|| Bands::of(world.scene())).flatten() {
            let (tiles, (grid, changed)) = (bands.tiles() as u64, bands.step(count as usize));
            work = 1 + count * tiles / BAND_TILES_PER_WORK;
            let step_work = 1 + changed as u64 / LIGHT_TILES_PER_WORK;
            (self.step_work, self.in_bands) = (Some(step_work), step_work * count > work);
            (world.stepper, world.scene.grid) = (Stepper::new(&grid), grid);
            world.scene.generation += count;
        } else {
            for _ in 0..count {
                work += *self.step_work.insert(world.step());
                if work >= *budget {
                    break;
                }
            }
        }
        (self.tile_work, self.tree_work) = (self.tile_work + work, None);
        *budget = budget.saturating_sub(work);
    }

    /// Chooses the way for the next strides, and looks for a period. That is done only so often that
    /// it costs little beside the steps.
    fn look_at(&mut self, world: &mut World, is_alone: bool) -> Result<(), Overflow> {
        let (generation, tiles) = (world.generation(), world.grid().stored_tiles() as u64);
        if !generation.is_multiple_of(STRIDE) {
            return Ok(());
        }
        let every = STRIDE * (1 + tiles / 256).next_power_of_two();
        if let Some((since, cells, _)) = &self.sighting
            && (generation - since).is_multiple_of(every)
            && !world.stepper.has_rolled
            && !world.is_under_repair()
            && cells == world.grid()
        {
            self.period.get_or_insert(generation - since);
        }
        // It is renewed after twice as long each time, so that any period is found in the end.
        let patience = self.sighting.as_ref().map_or(Some(every), |(since, _, patience)| {
            (generation - since >= *patience).then_some(2 * patience)
        });
        if let Some(patience) = patience.filter(|_| !world.is_under_repair()) {
            (self.sighting, world.stepper.has_rolled) =
                (Some((generation, world.grid().clone(), patience)), false);
        }
        if self.tile_work < self.next_look {
            return Ok(());
        }
        self.next_look = self.tile_work + 16 * tiles / TILES_SEEN_PER_WORK;
        if !self.in_bands && is_alone {
            let band_work =
                Bands::of(world.scene()).map(|bands| bands.tiles() as u64 / BAND_TILES_PER_WORK);
            self.in_bands =
                band_work.zip(self.step_work).is_some_and(|(bands, steps)| steps > 2 * bands + 1);
        }
        match world.grid().is_endless() && world.grid().bytes() > self.max_bytes {
            true => Err(Overflow::TooMany),
            false => Ok(()),
        }
    }

    fn step_tree(
        &mut self,
        world: &mut World,
        most: u64,
        budget: &mut u64,
    ) -> Result<(), Overflow> {
        let tree = self
            .tree
            .get_or_insert_with(|| HashLife::new(world.laws().rules.clone(), self.max_bytes));
        let (before, tiles) = (*budget, world.grid().stored_tiles() as u64);
        if self.tree_work.is_none() {
            tree.show(world.grid(), world.generation());
        }
        let (span, outcome) = (tree.next_span(most), tree.step(most, budget));
        let spent = self.tree_work.unwrap_or(tiles) + before - *budget;
        self.tree_work = Some(spent);

        let step_work = self.step_work.unwrap_or(1 + tiles);
        let allowed =
            span.saturating_mul(step_work).saturating_add(TREE_ALLOWANCE + self.tile_work / 4);
        match outcome {
            Ok(0) if spent <= allowed => return Ok(()),
            Ok(1..) => match tree.to_grid(world.grid().size(), self.max_bytes) {
                Ok(grid) => {
                    *budget = budget.saturating_sub(grid.stored_tiles() as u64 / 4);
                    (self.step_work, self.tree_work) =
                        (Some(1 + grid.stored_tiles() as u64), Some(0));
                    (world.stepper, world.scene.grid) = (Stepper::new(&grid), grid);
                    world.scene.generation += span;
                    self.sighting = None;
                    if span >= STRIDE || world.generation().is_multiple_of(2) && span == 1 {
                        return Ok(());
                    }
                }
                Err(overflow) => {
                    tree.stay_below(span);
                    self.tree_work = None;
                    self.next_tree = self.tile_work + if span > STRIDE { 0 } else { 4 * spent };
                    return Err(overflow);
                }
            },
            _ => {}
        }
        // The tiles get four times as long as it has taken, so that it wastes a fifth at most.
        (self.next_tree, self.tree_work) = (self.tile_work + 4 * spent, None);
        Ok(())
    }
}
