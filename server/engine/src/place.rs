//! Where a tile lies.

use lifepool_protocol::Area;
use lifepool_protocol::codec::TILE_SIDE;

const SIDE: i32 = TILE_SIDE as i32;

/// A tile's row and column. Places sort row by row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Place {
    pub(crate) row: i32,
    pub(crate) column: i32,
}

impl Place {
    #[inline(always)]
    pub(crate) fn of_cell(x: i32, y: i32) -> Self {
        Self { row: y.div_euclid(SIDE), column: x.div_euclid(SIDE) }
    }

    /// Its top left cell.
    #[inline(always)]
    pub(crate) fn corner(self) -> [i32; 2] {
        [self.column * SIDE, self.row * SIDE]
    }

    pub(crate) fn area(self) -> Area {
        let [x, y] = self.corner();
        Area { x, y, width: TILE_SIDE, height: TILE_SIDE }
    }

    #[inline(always)]
    pub(crate) fn beside(self, across: i32, down: i32) -> Self {
        Self { row: self.row + down, column: self.column + across }
    }

    /// Itself and the eight around it, row by row.
    pub(crate) fn around(self) -> impl Iterator<Item = Self> {
        (0..9).map(move |at| self.beside(at % 3 - 1, at / 3 - 1))
    }

    /// Its place where tiles are twice as large.
    pub(crate) fn halved(self) -> Self {
        Self { row: self.row >> 1, column: self.column >> 1 }
    }

    /// The four whose halved place it is, row by row.
    pub(crate) fn quarters(self) -> [Self; 4] {
        let first = Self { row: 2 * self.row, column: 2 * self.column };
        [0, 1, 2, 3].map(|at| first.beside(at % 2, at / 2))
    }

    /// Those of the tiles that overlap an area, row by row.
    pub(crate) fn all_in(area: Area) -> impl Iterator<Item = Self> {
        let [right, bottom] = lifepool_protocol::common::area::end(area);
        let (first, last) = (Self::of_cell(area.x, area.y), Self::of_cell(right - 1, bottom - 1));
        let across =
            move |row| (first.column..=last.column).map(move |column| Self { row, column });
        (first.row..=last.row).flat_map(across)
    }
}
