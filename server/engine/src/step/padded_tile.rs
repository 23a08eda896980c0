//! A tile with a rim of one cell from its neighbours, split by species.

use lifepool_protocol::codec::Plane;

use super::surroundings::Surroundings;
use crate::rules::OFFSETS;
use crate::species::{MAX_SPECIES, SpeciesSet};
use crate::tile::{BLANK, SIDE, any, cells_of};

/// The rows of a tile, the one above and the one below.
pub(super) const ROWS: usize = SIDE + 2;

/// A bit per cell of a padded tile: a word for each of the [`ROWS`], then a word for the two ends of
/// each, with the cell to the west in the top bit and the cell to the east in the lowest.
pub(super) type Bitboard = [u64; 2 * ROWS];

pub(super) const EMPTY: Bitboard = [0; 2 * ROWS];

#[inline(always)]
pub(super) fn gather(around: &Surroundings, bit: usize, board: &mut Bitboard) {
    let west_shift = SIDE - around.north_west.width;
    let ends = |west: u64, east: u64| (west << west_shift) & 1 << 63 | east & 1;
    let [west, centre, east] = around.planes(1, bit);
    for y in 0..SIDE {
        board[1 + y] = centre[y];
        board[ROWS + 1 + y] = ends(west[y], east[y]);
    }
    (board[ROWS - 1], board[2 * ROWS - 1]) = (0, 0);
    for (row, [west, centre, east]) in around.rims(bit) {
        (board[row], board[ROWS + row]) = (centre, ends(west, east));
    }
}

/// One row of a board, moved so that each cell sees its western and its eastern neighbour.
#[inline(always)]
pub(super) fn beside(board: &Bitboard, row: usize, width: usize) -> (u64, u64) {
    let (cells, ends) = (board[row], board[ROWS + row]);
    (cells << 1 | ends >> 63, cells >> 1 | (ends & 1) << (width - 1))
}

/// A board, moved so that each cell of the tile sees one of its eight neighbours.
#[inline(always)]
pub(super) fn neighbour_plane(board: &Bitboard, neighbour: usize, width: usize) -> Plane {
    let ([dx, dy], mut plane) = (OFFSETS[neighbour], BLANK);
    let first = ((dy + 1) as usize).min(2);
    for (y, cells) in plane.iter_mut().enumerate() {
        let (west, east) = beside(board, first + y, width);
        *cells = match dx {
            -1 => west,
            0 => board[first + y],
            _ => east,
        };
    }
    plane
}

/// Where each species is. It is reused for tile after tile.
#[repr(align(64))]
pub(super) struct PaddedTile {
    planes: [Bitboard; 4],
    /// Only the boards of the species in `present` are current.
    boards: [Bitboard; MAX_SPECIES],
    /// At least the species that occur.
    pub(super) present: SpeciesSet,
    pub(super) width: usize,
}

impl PaddedTile {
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
            gather(surroundings, bit, board);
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

    /// Of a species which is present.
    #[inline(always)]
    pub(super) fn board(&self, species: u8) -> &Bitboard {
        &self.boards[usize::from(species)]
    }

    /// The cells of the tile itself that hold a species which is present.
    #[inline(always)]
    pub(super) fn cells(&self, species: u8, inside: &Plane) -> Plane {
        let board = self.board(species);
        let mut cells = *inside;
        for y in 0..SIDE {
            cells[y] &= board[1 + y];
        }
        cells
    }

    /// The cells that hold any of some species which are present.
    #[inline(always)]
    pub(super) fn union(&self, species: SpeciesSet) -> Bitboard {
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
