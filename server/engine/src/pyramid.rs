//! A grid at ever coarser levels, for those who see it from afar.

use lifepool_protocol::Size;
use lifepool_protocol::codec::Plane;
use rayon::prelude::*;

use crate::grid::Grid;
use crate::place::Place;
use crate::sampling::sample;
use crate::tile::{BLANK, SIDE, Tile};

/// Fewer tiles than this are not worth another thread.
const TILES_PER_THREAD: usize = 64;
pub(crate) const HALF: usize = SIDE / 2;
pub(crate) const EVEN_BITS: u64 = 0x5555_5555_5555_5555;

/// At each level, a cell stands for the four below it. By default it has their highest species, so
/// a lone one never vanishes.
///
/// Levels are made when asked for, and only where their tiles have changed.
#[derive(Debug, Default)]
pub struct Pyramid {
    base: Grid,
    levels: Vec<Level>,
    /// How many of those are up to date.
    current: usize,
    keeps_density: bool,
}

#[derive(Debug, Default)]
struct Level {
    source: Grid,
    halved: Grid,
}

impl Pyramid {
    /// One whose cells are samples of those below, so that a region is as dense at every level.
    /// Where that would leave a block of 4 by 4 empty, it keeps one of its cells.
    pub fn keeping_density() -> Self {
        Self { keeps_density: true, ..Self::default() }
    }

    /// Replaces level 0.
    pub fn show(&mut self, grid: &Grid) {
        // A level that nobody asked for would keep old cells in memory.
        self.levels.truncate(self.current);
        (self.base, self.current) = (grid.clone(), 0);
    }

    /// The grid that has a cell for 2 to the power of `level` cells each way.
    pub fn level(&mut self, level: u8) -> &Grid {
        let level = usize::from(level);
        self.levels.resize_with(self.levels.len().max(level), Level::default);
        while self.current < level {
            let (finer, coarser) = self.levels.split_at_mut(self.current);
            let source = finer.last().map_or(&self.base, |finer| &finer.halved);
            coarser[0].follow(source, self.keeps_density);
            self.current += 1;
        }
        self.levels[..level].last().map_or(&self.base, |level| &level.halved)
    }
}

impl Level {
    fn follow(&mut self, source: &Grid, keeps_density: bool) {
        let Size { width, height } = source.size();
        if (source.size(), source.is_endless()) != (self.source.size(), self.source.is_endless()) {
            self.source = source.emptied();
            self.halved =
                source.empty_of(Size { width: width.div_ceil(2), height: height.div_ceil(2) });
        }
        let mut stale: Vec<_> =
            source.places_unlike(&self.source).into_iter().map(Place::halved).collect();
        stale.sort();
        stale.dedup();
        let remake = |place: &Place| {
            let quarters = place.quarters().map(|quarter| source.at(quarter));
            Tile::new(halve(quarters, keeps_density), self.halved.extent(*place))
        };
        let tiles: Vec<_> = stale.par_iter().with_min_len(TILES_PER_THREAD).map(remake).collect();
        for (place, tile) in stale.into_iter().zip(tiles) {
            if *self.halved.at(place) != tile {
                self.halved.set(place, tile);
            }
        }
        self.source.clone_from(source);
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn halve(quarters: [&Tile; 4], keeps_density: bool) -> Vec<Plane> {
    let highest = highest(quarters);
    if keeps_density { sample(quarters, &highest) } else { highest }
}

#[inline(always)]
fn highest(quarters: [&Tile; 4]) -> Vec<Plane> {
    let depth = quarters.iter().map(|tile| tile.planes().len()).max();
    let mut halved = vec![BLANK; depth.unwrap_or(0)];
    for (quarter, tile) in quarters.into_iter().enumerate() {
        // Of the four cells of each dot, those that may still be the highest: top left and top
        // right in the first word, and the lower two in the second.
        let mut leading = [[u64::MAX; HALF]; 2];
        for (bit, plane) in tile.planes().iter().enumerate().rev() {
            let dots = &mut halved[bit][quarter / 2 * HALF..][..HALF];
            for y in 0..HALF {
                let set = [leading[0][y] & plane[2 * y], leading[1][y] & plane[2 * y + 1]];
                let any = (set[0] | set[1] | (set[0] | set[1]) >> 1) & EVEN_BITS;
                let undecided = !(any | any << 1);
                leading[0][y] = set[0] | leading[0][y] & undecided;
                leading[1][y] = set[1] | leading[1][y] & undecided;
                dots[y] |= close_gaps(any) << (quarter % 2 * HALF);
            }
        }
    }
    halved
}

/// Moves the even bits of a word into its lower half.
#[inline(always)]
pub(crate) fn close_gaps(bits: u64) -> u64 {
    let bits = (bits | bits >> 1) & 0x3333_3333_3333_3333;
    let bits = (bits | bits >> 2) & 0x0f0f_0f0f_0f0f_0f0f;
    let bits = (bits | bits >> 4) & 0x00ff_00ff_00ff_00ff;
    let bits = (bits | bits >> 8) & 0x0000_ffff_0000_ffff;
    (bits | bits >> 16) & 0xffff_ffff
}
