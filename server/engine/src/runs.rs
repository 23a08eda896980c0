//! Between runs of cells and the words that hold them.

use std::ops::Range;

use lifepool_protocol::codec::{Plane, TILE_SIDE, species_at};
use lifepool_protocol::common::area;

use crate::grid::Grid;
use crate::place::Place;
use crate::tile::{BLANK, occupied, spread};

/// Cells of one species, side by side in a row: x, y, length and species.
pub(crate) type Run = (i32, i32, u16, u8);

/// The part of a span that is in `grid`, as the place of each tile, its row, and the cells in that.
#[inline]
pub(crate) fn words_of(
    grid: &Grid,
    across: Range<i32>,
    y: i32,
) -> impl Iterator<Item = (Place, usize, u64)> + use<> {
    let (inside, [right, bottom]) = (grid.area(), area::end(grid.area()));
    let (mut x, end) = (across.start.max(inside.x), across.end.min(right));
    let end = if (inside.y..bottom).contains(&y) { end } else { x };
    std::iter::from_fn(move || {
        let first = (x < end).then_some(x as u32 % TILE_SIDE)?;
        let (count, place) = (end.abs_diff(x).min(TILE_SIDE - first), Place::of_cell(x, y));
        x += count as i32;
        Some((place, (y as u32 % TILE_SIDE) as usize, u64::MAX >> (TILE_SIDE - count) << first))
    })
}

#[inline]
pub(crate) fn set_cells(planes: &mut Vec<Plane>, row: usize, cells: u64, species: u8) {
    while u32::from(species) >> planes.len() != 0 {
        planes.push(BLANK);
    }
    for (bit, plane) in planes.iter_mut().enumerate() {
        plane[row] = plane[row] & !cells | spread(u64::from(species >> bit)) & cells;
    }
}

/// The runs among the cells in `mask`, of the tile whose top left cell is `left`, `top`.
pub(crate) fn runs_in(
    planes: &[Plane],
    mask: Plane,
    [left, top]: [i32; 2],
) -> impl Iterator<Item = Run> {
    (0..).zip(mask).flat_map(move |(y, mut cells)| {
        std::iter::from_fn(move || {
            let x = (cells != 0).then(|| cells.trailing_zeros())?;
            let species = species_at(planes, x, y);
            let agree = |same, (bit, plane): (usize, &Plane)| {
                same & !(plane[y as usize] ^ spread(u64::from(species >> bit)))
            };
            let length = (planes.iter().enumerate().fold(cells, agree) >> x).trailing_ones();
            cells ^= u64::MAX >> (TILE_SIDE - length) << x;
            Some((left + x as i32, top + y as i32, length as u16, species))
        })
    })
}

impl Grid {
    /// Its occupied cells, tile by tile.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        self.placed_tiles().flat_map(|(corner, planes)| runs_in(planes, occupied(planes), corner))
    }
}
