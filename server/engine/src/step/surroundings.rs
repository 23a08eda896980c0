//! Which tiles lie around a tile.

use lifepool_protocol::Edges;
use lifepool_protocol::codec::Plane;

use crate::grid::Grid;
use crate::place::Place;
use crate::species::SpeciesSet;
use crate::tile::{BLANK, Extent, SIDE, Tile};

/// The column or row before `at`, itself, and the one after; none beyond a dead edge.
#[inline(always)]
pub(super) fn beside(at: usize, count: usize, edges: Edges) -> [Option<usize>; 3] {
    let wrapped = |other| (edges == Edges::Wrap).then_some(other);
    let after = if at + 1 < count { Some(at + 1) } else { wrapped(0) };
    [at.checked_sub(1).or(wrapped(count - 1)), Some(at), after]
}

/// A row of tiles, and those above and below it.
pub(super) struct TileRows<'a> {
    grid: &'a Grid,
    rows: [&'a [Tile]; 3],
    height: usize,
    north_height: usize,
}

/// A tile and the eight around it.
pub(super) struct Surroundings<'a> {
    pub(super) tiles: [[&'a Tile; 3]; 3],
    pub(super) extent: Extent,
    /// The size of the neighbours that lie up and left. They are partial where a world wraps.
    pub(super) north_west: Extent,
    pub(super) species: SpeciesSet,
    /// Whether a dead edge lies before and after it, across and down.
    pub(super) dead_edges: [[bool; 2]; 2],
}

#[inline(always)]
fn length(at: Option<usize>, cells: u32) -> usize {
    at.map_or(SIDE, |at| SIDE.min(cells as usize - at * SIDE))
}

impl<'a> TileRows<'a> {
    pub(super) fn of(grid: &'a Grid, row: usize, edges: Edges) -> Self {
        let (rows, columns) = (beside(row, grid.rows(), edges), grid.columns());
        Self {
            grid,
            rows: rows
                .map(|row| row.map_or(&[][..], |row| &grid.all_tiles[row * columns..][..columns])),
            height: length(rows[1], grid.size().height),
            north_height: length(rows[0], grid.size().height),
        }
    }

    /// Of the tile in the middle of `columns`, which are as [`beside`] gives them.
    #[inline(always)]
    pub(super) fn surroundings(&self, columns: [Option<usize>; 3]) -> Surroundings<'a> {
        let (mut tiles, mut species) = ([[Tile::VOID; 3]; 3], SpeciesSet::default());
        for (found, row) in tiles.iter_mut().zip(self.rows) {
            for (tile, column) in found.iter_mut().zip(columns) {
                *tile = column.and_then(|column| row.get(column)).unwrap_or(Tile::VOID);
                species = species | tile.species();
            }
        }
        let width = |column| length(column, self.grid.size().width);
        Surroundings {
            tiles,
            extent: Extent { width: width(columns[1]), height: self.height },
            north_west: Extent { width: width(columns[0]), height: self.north_height },
            species,
            dead_edges: [
                [columns[0].is_none(), columns[2].is_none()],
                [self.rows[0].is_empty(), self.rows[2].is_empty()],
            ],
        }
    }
}

impl<'a> Surroundings<'a> {
    #[inline]
    pub(super) fn of(grid: &'a Grid, place: Place, edges: Edges) -> Self {
        if !grid.is_endless() {
            let columns = beside(place.column as usize, grid.columns(), edges);
            return TileRows::of(grid, place.row as usize, edges).surroundings(columns);
        }
        let tiles = [-1, 0, 1].map(|down| grid.three_at(place.beside(0, down)));
        let species =
            tiles.as_flattened().iter().fold(SpeciesSet::default(), |all, it| all | it.species());
        let dead_edges = [[(-1, 0), (1, 0)], [(0, -1), (0, 1)]];
        let dead_edges =
            dead_edges.map(|sides| sides.map(|(dx, dy)| !grid.has(place.beside(dx, dy))));
        Self { tiles, extent: Extent::FULL, north_west: Extent::FULL, species, dead_edges }
    }

    #[inline(always)]
    pub(super) fn centre(&self) -> &'a Tile {
        self.tiles[1][1]
    }

    /// The most planes that any of the tiles has.
    #[inline(always)]
    pub(super) fn depth(&self) -> usize {
        self.tiles.as_flattened().iter().map(|tile| tile.planes().len()).max().unwrap_or(0)
    }

    /// Keeps those `cells` whose neighbour at an offset lies inside the world.
    #[inline(always)]
    pub(super) fn keep_inside(&self, cells: &mut Plane, [dx, dy]: [i32; 2]) {
        let [[left, right], [top, bottom]] = self.dead_edges;
        let outside =
            u64::from(left && dx < 0) | u64::from(right && dx > 0) << (self.extent.width - 1);
        cells.iter_mut().for_each(|row| *row &= !outside);
        if top && dy < 0 {
            cells[0] = 0;
        }
        if bottom && dy > 0 {
            cells[self.extent.height - 1] = 0;
        }
    }

    /// One bit of the three tiles in the top, the middle or the bottom row.
    #[inline(always)]
    pub(super) fn planes(&self, row: usize, bit: usize) -> [&'a Plane; 3] {
        let plane = |column: usize| self.tiles[row][column].planes().get(bit).unwrap_or(&BLANK);
        [plane(0), plane(1), plane(2)]
    }

    /// The rows of cells just above and just below, each with its place among the rows of a tile
    /// that has one more at the top.
    #[inline(always)]
    pub(super) fn rims(&self, bit: usize) -> [(usize, [u64; 3]); 2] {
        let row = |[west, centre, east]: [&Plane; 3], y: usize| [west[y], centre[y], east[y]];
        [
            (0, row(self.planes(0, bit), self.north_west.height - 1)),
            (self.extent.height + 1, row(self.planes(2, bit), 0)),
        ]
    }
}
