//! Lets cells change places, once the rules of a generation have said which of them want to.
//!
//! A cell asks one neighbour. A neighbour that neither changes nor asks anybody itself accepts one
//! of those that ask it. So the pairs never overlap, and no cell is lost or doubled. Requests and
//! acceptances are grids too, in which a cell holds its partner's number plus 1.

use lifepool_protocol::codec::Plane;
use lifepool_protocol::{Area, Edges};
use rayon::prelude::*;

use super::chance::Dice;
use super::padded_tile::{Bitboard, ROWS, gather, neighbour_plane};
use super::surroundings::Surroundings;
use crate::grid::Grid;
use crate::moving::part_of_tile;
use crate::place::Place;
use crate::rules::opposite;
use crate::tile::{BLANK, NarrowPlanes, SIDE, Tile, cells_of, spread};

/// Fewer tiles than this are not worth another thread.
const TILES_PER_THREAD: usize = 32;

/// The order in which a cell prefers the directions to move in: each is a left one and its mirror
/// image, of which the one that the row leans to goes first. Stored histories depend on it.
pub(super) const PREFERENCE: [[usize; 2]; 5] = [[6, 6], [1, 1], [5, 7], [0, 2], [3, 4]];

/// Gives each of `cells` the first direction in which it has a candidate, and marks it with the
/// number that `partner` makes of that direction.
#[inline(always)]
pub(super) fn choose(
    mut cells: Plane,
    candidates: &[Plane; 8],
    leans_left: u64,
    partner: impl Fn(usize) -> usize,
    marks: &mut NarrowPlanes,
) {
    for [left, right] in PREFERENCE {
        let [left_mark, right_mark] = [partner(left) as u64 + 1, partner(right) as u64 + 1];
        for y in 0..SIDE {
            let (to_left, to_right) = (candidates[left][y], candidates[right][y]);
            let go_left = cells[y] & to_left & (spread(leans_left >> y) | !to_right);
            let go_right = cells[y] & to_right & !go_left;
            cells[y] &= !(go_left | go_right);
            for (bit, plane) in marks.iter_mut().enumerate() {
                plane[y] |=
                    go_left & spread(left_mark >> bit) | go_right & spread(right_mark >> bit);
            }
        }
    }
}

/// The swaps of the step that led from `before` to `grid`.
pub(super) struct Swaps<'a> {
    pub(super) before: &'a Grid,
    pub(super) grid: &'a Grid,
    pub(super) edges: Edges,
    pub(super) dice: Dice,
    /// Their cells accept nobody.
    pub(super) closed: &'a [Area],
}

impl Swaps<'_> {
    /// The tiles that change, given the tiles of requests.
    pub(super) fn resolve(&self, asking: Vec<(Place, Tile)>) -> Vec<(Place, Tile)> {
        let mut near: Vec<_> = asking.iter().flat_map(|(at, _)| self.around(*at)).collect();
        near.sort_unstable();
        near.dedup();
        let each = || near.par_iter().with_min_len(TILES_PER_THREAD);
        let requests = self.grid_of(asking);
        let accepted = self.grid_of(each().map(|at| (*at, accept(self, &requests, *at))).collect());
        let exchanged = each().map(|at| (*at, exchange(self, &accepted, *at)));
        exchanged.filter(|(at, tile)| tile != self.grid.at(*at)).collect()
    }

    fn grid_of(&self, tiles: Vec<(Place, Tile)>) -> Grid {
        let mut grid = self.grid.emptied();
        tiles.into_iter().for_each(|(place, tile)| grid.set(place, tile));
        grid
    }

    fn around(&self, place: Place) -> impl Iterator<Item = Place> {
        let wrapped = |Place { row, column }| Place {
            row: row.rem_euclid(self.grid.rows() as i32),
            column: column.rem_euclid(self.grid.columns() as i32),
        };
        let near =
            place.around().map(move |it| if self.edges == Edges::Wrap { wrapped(it) } else { it });
        near.filter(|it| self.grid.has(*it))
    }

    #[inline(always)]
    fn padded(&self, grid: &Grid, place: Place) -> [Bitboard; 4] {
        let around = Surroundings::of(grid, place, self.edges);
        let mut planes = [[0; 2 * ROWS]; 4];
        for (bit, board) in planes.iter_mut().enumerate().take(around.species.depth()) {
            gather(&around, bit, board);
        }
        planes
    }

    /// By neighbour, the cells of a tile that this neighbour has marked as its partner.
    #[inline(always)]
    fn chosen_by(&self, marks: &Grid, place: Place) -> [Plane; 8] {
        let (marks, mut chosen) = (self.padded(marks, place), [BLANK; 8]);
        for (neighbour, cells) in chosen.iter_mut().enumerate() {
            let pointing_back =
                cells_of(opposite(neighbour) as u8 + 1, &marks, [u64::MAX; 2 * ROWS]);
            *cells = neighbour_plane(&pointing_back, neighbour, self.grid.extent(place).width);
        }
        chosen
    }
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn accept(swaps: &Swaps, requests: &Grid, place: Place) -> Tile {
    let (extent, mut accepted) = (swaps.grid.extent(place), [BLANK; 4]);
    let mut free = cells_of(0, requests.at(place).planes(), extent.mask());
    let (old, new) = (swaps.before.at(place).narrow_planes(), swaps.grid.at(place).narrow_planes());
    for bit in 0..4 {
        for y in 0..SIDE {
            free[y] &= !(old[bit][y] ^ new[bit][y]);
        }
    }
    for area in swaps.closed {
        let closed = part_of_tile(place, *area);
        free.iter_mut().zip(closed).for_each(|(free, closed)| *free &= !closed);
    }
    // By the direction that the asking cell would move in.
    let mut asking = swaps.chosen_by(requests, place);
    asking.reverse();
    let leans_left = swaps.dice.rows_leaning_left(place.corner()[1]);
    choose(free, &asking, leans_left, opposite, &mut accepted);
    Tile::new(accepted, extent)
}

#[multiversion::multiversion(targets("x86_64+avx2"))]
fn exchange(swaps: &Swaps, accepted: &Grid, place: Place) -> Tile {
    let (extent, cells) = (swaps.grid.extent(place), swaps.padded(swaps.grid, place));
    let granted = swaps.chosen_by(accepted, place);
    let (own, mut next) =
        (accepted.at(place).narrow_planes(), swaps.grid.at(place).narrow_planes());
    for (neighbour, granted) in granted.iter().enumerate() {
        let accepting = cells_of(neighbour as u8 + 1, &own, [u64::MAX; SIDE]);
        for (plane, board) in next.iter_mut().zip(&cells) {
            let theirs = neighbour_plane(board, neighbour, extent.width);
            for y in 0..SIDE {
                plane[y] ^= (plane[y] ^ theirs[y]) & (accepting[y] | granted[y]);
            }
        }
    }
    Tile::new(next, extent)
}
