//! Between runs of cells and the words that hold them.

use std::ops::Range;

use lifepool_protocol::codec::{Plane, TILE_SIDE, species_at};

use crate::grid::Grid;
use crate::tile::{BLANK, occupied, spread};

/// Cells of one species, side by side in a row: x, y, length and species.
pub(crate) type Run = (u16, u16, u16, u8);

/// The part of a span that is in `grid`, as the index of each tile, its row, and the cells in that.
#[inline]
pub(crate) fn words_of(
    grid: &Grid,
    across: Range<i32>,
    y: i32,
) -> impl Iterator<Item = (usize, usize, u64)> {
    let size = grid.size();
    let end = if (0..size.height as i32).contains(&y) {
        across.end.clamp(0, size.width as i32)
    } else {
        0
    };
    let (mut x, end, y) = (across.start.max(0) as u32, end as u32, y as u32);
    std::iter::from_fn(move || {
        let count = end.checked_sub(x).filter(|left| *left > 0)?.min(TILE_SIDE - x % TILE_SIDE);
        let cells = u64::MAX >> (TILE_SIDE - count) << (x % TILE_SIDE);
        let index = grid.index(x / TILE_SIDE, y / TILE_SIDE);
        x += count;
        Some((index, (y % TILE_SIDE) as usize, cells))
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
    (left, top): (u32, u32),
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
            Some(((left + x) as u16, (top + y) as u16, length as u16, species))
        })
    })
}

impl Grid {
    /// Its occupied cells, tile by tile.
    pub(crate) fn runs(&self) -> impl Iterator<Item = Run> {
        let tiles = self.tiles.iter().map(|tile| tile.planes()).enumerate();
        tiles
            .filter(|(_, planes)| !planes.is_empty())
            .flat_map(|(index, planes)| runs_in(planes, occupied(planes), self.corner(index)))
    }
}
