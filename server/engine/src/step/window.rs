//! A tile with a rim of one cell from its neighbours, split by species.

use lifepool_protocol::Edges;
use lifepool_protocol::codec::Plane;

use crate::grid::Grid;
use crate::species::{MAX_SPECIES, SpeciesSet};
use crate::tile::{BLANK, Extent, SIDE, Tile, cells_of};

/// The rows of a tile, the one above and the one below.
pub(super) const ROWS: usize = SIDE + 2;

/// A bit per cell of a window: a word for each of the [`ROWS`], then a word for the two ends of
/// each, with the cell to the west in the top bit and the cell to the east in the lowest.
pub(super) type Board = [u64; 2 * ROWS];

const EMPTY: Board = [0; 2 * ROWS];

/// A tile and the eight around it.
pub(super) struct Surroundings<'a> {
    tiles: [[&'a Tile; 3]; 3],
    pub(super) extent: Extent,
    /// The size of the neighbours that lie up and left. They are partial where a world wraps.
    north_west: Extent,
    pub(super) species: SpeciesSet,
}

impl<'a> Surroundings<'a> {
    #[inline(always)]
    pub(super) fn of(grid: &'a Grid, index: usize, edges: Edges) -> Self {
        let around = grid.around(index, edges);
        let tiles = around.map(|row| row.map(|at| at.map_or(Tile::VOID, |at| &grid.tiles[at])));
        let extent_of = |at: Option<usize>| at.map_or(Extent::FULL, |at| grid.extent(at));
        let (width, height) = (extent_of(around[1][0]).width, extent_of(around[0][1]).height);
        let all = tiles.as_flattened().iter();
        Self {
            tiles,
            extent: grid.extent(index),
            north_west: Extent { width, height },
            species: all.fold(SpeciesSet::default(), |species, tile| species | tile.species()),
        }
    }

    #[inline(always)]
    fn gather(&self, bit: usize, board: &mut Board) {
        let planes = |row: usize| -> [&Plane; 3] {
            let plane = |column: usize| self.tiles[row][column].planes().get(bit).unwrap_or(&BLANK);
            [plane(0), plane(1), plane(2)]
        };
        let west_shift = SIDE - self.north_west.width;
        let ends = |west: u64, east: u64| (west << west_shift) & 1 << 63 | east & 1;

        let [west, centre, east] = planes(1);
        for y in 0..SIDE {
            board[1 + y] = centre[y];
            board[ROWS + 1 + y] = ends(west[y], east[y]);
        }
        (board[ROWS - 1], board[2 * ROWS - 1]) = (0, 0);
        for (row, from, to) in [(0, self.north_west.height - 1, 0), (2, 0, self.extent.height + 1)]
        {
            let [west, centre, east] = planes(row);
            board[to] = centre[from];
            board[ROWS + to] = ends(west[from], east[from]);
        }
    }
}

/// Where each species is. One window is loaded with tile after tile.
pub(super) struct Window {
    planes: [Board; 4],
    /// Only the boards of the species in `present` are current.
    boards: [Board; MAX_SPECIES],
    /// At least the species that occur.
    pub(super) present: SpeciesSet,
    pub(super) width: usize,
}

impl Window {
    pub(super) const NEW: Self = Self {
        planes: [EMPTY; 4],
        boards: [EMPTY; MAX_SPECIES],
        present: SpeciesSet::VOID,
        width: SIDE,
    };

    #[inline(always)]
    pub(super) fn load(&mut self, surroundings: &Surroundings) {
        let planes = &mut self.planes[..surroundings.species.depth()];
        for (bit, board) in planes.iter_mut().enumerate() {
            surroundings.gather(bit, board);
        }
        let mut inside = [1 << 63 | 1; 2 * ROWS];
        inside[..ROWS].fill(surroundings.extent.columns());

        self.width = surroundings.extent.width;
        self.present = SpeciesSet::default();
        for species in surroundings.species.iter() {
            let board = &mut self.boards[usize::from(species)];
            *board = cells_of(species, planes, inside);
            if any(board) {
                self.present.insert(species);
            }
        }
    }

    /// The cells of the tile itself that hold a species which is present.
    #[inline(always)]
    pub(super) fn cells(&self, species: u8, inside: &Plane) -> Plane {
        let board = &self.boards[usize::from(species)];
        let mut cells = *inside;
        for y in 0..SIDE {
            cells[y] &= board[1 + y];
        }
        cells
    }

    /// The cells that hold any of some species which are present.
    #[inline(always)]
    pub(super) fn union(&self, species: SpeciesSet) -> Board {
        let mut union = EMPTY;
        for one in species.iter() {
            let board = &self.boards[usize::from(one)];
            for word in 0..union.len() {
                union[word] |= board[word];
            }
        }
        union
    }
}

/// Whether any bit is set. It has no early exit, so that it becomes vector code.
#[inline(always)]
pub(super) fn any(words: &[u64]) -> bool {
    let mut all = 0;
    for word in words {
        all |= word;
    }
    all != 0
}
