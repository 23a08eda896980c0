//! Steps a busy world of one species by many generations at once, a band of rows at a time.
//!
//! A band is copied out of its tiles with a margin as wide as the number of generations. It stays in
//! the cache while it is stepped, and nothing is compared, woken or allocated until the end.

use std::ops::Range;

use lifepool_protocol::Edges;
use rayon::prelude::*;

use super::counts::add;
use super::fused::Outcomes;
use crate::grid::Grid;
use crate::place::Place;
use crate::rules::LifeLike;
use crate::scene::Scene;
use crate::tile::{BLANK, SIDE, Tile, plane_at};

/// The margin at the sides is one word.
pub(crate) const MAX_GENERATIONS: u64 = SIDE as u64;
const TILE_ROWS: usize = 8;
const LANES: usize = 8;

type Lanes = [u64; LANES];

/// The low and the high bits of each cell's sum with those to its left and right.
#[derive(Clone, Copy, Default)]
#[repr(align(64))]
struct Sums(Lanes, Lanes);

/// A grid that can be stepped in bands.
pub(crate) struct Bands<'a> {
    grid: &'a Grid,
    table: LifeLike,
    wraps: bool,
}

/// Rows of `width` words, each followed by empty lanes. An empty row lies before and after them all.
struct Band<'a> {
    words: &'a mut [u64],
    width: usize,
    /// The first word of a row that is not all inside the world, and its cells that are.
    border: (usize, u64),
}

impl<'a> Bands<'a> {
    pub(crate) fn of(Scene { grid, laws, .. }: &'a Scene) -> Option<Self> {
        let table = laws.rules.life_like(1).filter(|table| !table.birth.contains(0))?;
        let wraps = laws.edges == Edges::Wrap && grid.size().width as usize >= SIDE;
        let is_simple = (wraps || laws.edges == Edges::Dead) && grid.highest_species() <= 1;
        is_simple.then_some(Self { grid, table, wraps })
    }

    /// How many tiles a step computes.
    pub(crate) fn tiles(&self) -> usize {
        self.all().map(|(rows, columns)| rows.len() * columns.len().next_multiple_of(LANES)).sum()
    }

    /// The grid after at most [`MAX_GENERATIONS`], and how many of its tiles have changed.
    pub(crate) fn step(&self, generations: usize) -> (Grid, usize) {
        let bands: Vec<_> = self.all().collect();
        let run = |(rows, columns)| self.step_band(rows, columns, generations);
        let stepped: Vec<_> = bands.into_par_iter().flat_map_iter(run).collect();
        let (mut grid, changed) = (self.grid.clone(), stepped.len());
        stepped.into_iter().for_each(|(place, tile)| grid.set(place, tile));
        (grid, changed)
    }

    /// The rows of each band's tiles, and the columns that its cells can reach.
    fn all(&self) -> impl Iterator<Item = (Range<usize>, Range<usize>)> {
        let (rows, columns) = (self.grid.rows(), self.grid.columns());
        (0..rows).step_by(TILE_ROWS).filter_map(move |top| {
            let own = top..rows.min(top + TILE_ROWS);
            let near = &self.grid.all_tiles
                [top.saturating_sub(1) * columns..rows.min(own.end + 1) * columns];
            let is_used = |column: &usize| {
                self.wraps || near[*column..].iter().step_by(columns).any(|it| !it.is_void())
            };
            let (first, last) = ((0..columns).find(is_used)?, (0..columns).rfind(is_used)?);
            Some((own, first.saturating_sub(1)..columns.min(last + 2)))
        })
    }

    /// Gives the tiles that change.
    fn step_band(
        &self,
        rows: Range<usize>,
        columns: Range<usize>,
        generations: usize,
    ) -> Vec<(Place, Tile)> {
        let [width, height] =
            [self.grid.size().width, self.grid.size().height].map(|it| it as usize);
        let (top, bottom) = (rows.start * SIDE, height.min(rows.end * SIDE));
        let margin = |room: usize| if self.wraps { generations } else { generations.min(room) };
        let (above, below, side) = (margin(top), margin(height - bottom), usize::from(self.wraps));
        let count = above + bottom - top + below;

        let words = (columns.len() + 2 * side).next_multiple_of(LANES);
        let mut buffer = vec![0u64; (count + 3) * (words + LANES)];
        let aligned = buffer.as_ptr().align_offset(size_of::<Lanes>()).min(LANES);
        let inside = if self.wraps {
            words * SIDE
        } else {
            (width - columns.start * SIDE).min(words * SIDE)
        };
        let border = (inside / SIDE, (1 << (inside % SIDE)) - 1);
        let mut band = Band { words: &mut buffer[aligned..], width: words, border };
        for row in 0..count {
            let y = (top + row + SIDE * height - above) % height;
            self.copy_row(y, columns.clone(), band.row(row));
        }
        // A margin that ends at a dead edge stays right. Any other is wrong one row further each time.
        let shrinks =
            [top > above || self.wraps, bottom + below < height || self.wraps].map(usize::from);
        for done in 1..=generations {
            step_rows(&mut band, done * shrinks[0]..count - done * shrinks[1], self.table);
        }

        let places = rows.flat_map(|row| columns.clone().map(move |column| (row, column)));
        let changed = places.filter_map(|(row, column)| {
            let place = Place { row: row as i32, column: column as i32 };
            let (mut cells, extent) = (BLANK, self.grid.extent(place));
            for (y, word) in cells.iter_mut().enumerate().take(extent.height) {
                *word = band.row(above + row * SIDE - top + y)[side + column - columns.start]
                    & extent.columns();
            }
            (cells != *plane_at(self.grid.at(place).planes(), 0))
                .then(|| (place, Tile::new([cells], extent)))
        });
        changed.collect()
    }

    /// If the world wraps, the row gets a word before it and one after, from its other end.
    fn copy_row(&self, y: usize, columns: Range<usize>, row: &mut [u64]) {
        let tiles = &self.grid.all_tiles[y / SIDE * self.grid.columns()..][columns];
        for (word, tile) in row[usize::from(self.wraps)..].iter_mut().zip(tiles) {
            *word = plane_at(tile.planes(), 0)[y % SIDE];
        }
        if self.wraps {
            let (last, used) = (tiles.len(), (self.grid.size().width as usize - 1) % SIDE + 1);
            row[0] = ((u128::from(row[last]) << SIDE | u128::from(row[last - 1])) >> used) as u64;
            let repeated = u128::from(row[1]) << used;
            row[last] |= repeated as u64;
            row[last + 1] = (repeated >> SIDE) as u64;
        }
    }
}

impl Band<'_> {
    #[inline(always)]
    fn start_of(&self, row: usize) -> usize {
        LANES + (row + 1) * (self.width + LANES)
    }

    #[inline(always)]
    fn row(&mut self, row: usize) -> &mut [u64] {
        let start = self.start_of(row);
        &mut self.words[start..][..self.width]
    }
}

#[cfg_attr(
    not(feature = "without-avx512"),
    multiversion::multiversion(targets(
        "x86_64+avx512f+avx512vl+avx512bw+avx512vbmi2+avx2+bmi1+bmi2+popcnt",
        "x86_64+avx512f+avx512vl+avx512dq+avx512bw+avx512cd+avx2+bmi1+bmi2+popcnt",
        "x86_64+avx2+bmi1+bmi2+popcnt",
    ))
)]
#[cfg_attr(
    feature = "without-avx512",
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn step_rows(band: &mut Band, rows: Range<usize>, table: LifeLike) {
    if table == LifeLike::LIFE {
        step_rows_by::<true>(band, rows, &Outcomes::new(table));
    } else {
        step_rows_by::<false>(band, rows, &Outcomes::new(table));
    }
}

/// `words` are some lanes with the word before and the word after them.
#[inline(always)]
fn sums_of(words: &[u64]) -> Sums {
    let (words, mut sums) = (&words[..LANES + 2], Sums::default());
    for at in 0..LANES {
        let [west, cells, east] = [words[at], words[at + 1], words[at + 2]];
        (sums.0[at], sums.1[at]) = add(cells << 1 | west >> 63, cells, cells >> 1 | east << 63);
    }
    sums
}

/// In place: a row is overwritten once its sums are known.
#[inline(always)]
fn step_rows_by<const IS_LIFE: bool>(
    band: &mut Band,
    rows: Range<usize>,
    outcomes: &Outcomes<u64>,
) {
    let (pitch, pieces) = (band.width + LANES, band.width / LANES);
    let first = band.start_of(rows.start);
    let mut sums = vec![[Sums::default(); 2]; pieces];
    for (piece, sums) in sums.iter_mut().enumerate() {
        let start = first + piece * LANES - 1;
        *sums = [sums_of(&band.words[start - pitch..]), sums_of(&band.words[start..])];
    }
    for row in rows {
        let start = band.start_of(row);
        let (own, next) = band.words[start..].split_at_mut(pitch - 1);
        let pieces = own.as_chunks_mut::<LANES>().0.iter_mut().zip(&mut sums);
        for (piece, (cells, sums)) in pieces.enumerate() {
            let ([above, own], below, mut lanes) = (*sums, sums_of(&next[piece * LANES..]), *cells);
            #[expect(clippy::needless_range_loop, reason = "plain indexes become lanes")]
            for at in 0..LANES {
                let three = [
                    (above.0[at], above.1[at]),
                    (own.0[at], own.1[at]),
                    (below.0[at], below.1[at]),
                ];
                lanes[at] = if IS_LIFE {
                    Outcomes::of_life(three, lanes[at])
                } else {
                    outcomes.of(three, lanes[at])
                };
            }
            (*cells, *sums) = (lanes, [own, below]);
        }
        // Only the first cell beyond a dead edge can be born.
        own[band.border.0] &= band.border.1;
    }
}
