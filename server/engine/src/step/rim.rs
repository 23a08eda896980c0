//! Shows a tile at the border what lies beyond twisted edges, as if more tiles were there.

use lifepool_protocol::Edges;

use super::surroundings::Surroundings;
use crate::grid::Grid;
use crate::runs::set_cells;
use crate::tile::{Extent, SIDE, Tile};

/// A tile for each place around a tile that is outside the world. Only the cells that touch the
/// middle tile are filled in.
pub(super) struct Rim([[Option<Tile>; 3]; 3]);

impl Rim {
    pub(super) fn of(
        around: &Surroundings,
        grid: &Grid,
        border: (Edges, i16),
        corner: [i32; 2],
    ) -> Self {
        let Extent { width, height } = around.extent;
        // The cells that touch, as their places in that tile and their offsets from the corner.
        let touching = |at: usize, length: usize| match at {
            0 => (SIDE - 1..SIDE).zip(-1..),
            1 => (0..length).zip(0..),
            _ => (0..1).zip(length as i32..),
        };
        let is_beyond = |axis: usize, at: usize| at != 1 && around.dead_edges[axis][at / 2];
        let tile = |column: usize, row: usize| {
            let mut planes = Vec::new();
            for (y, down) in touching(row, height) {
                for (x, across) in touching(column, width) {
                    let place = [corner[0] + across, corner[1] + down];
                    set_cells(&mut planes, y, 1 << x, grid.get_on(border, place));
                }
            }
            Tile::new(planes, Extent::FULL)
        };
        Self(std::array::from_fn(|row| {
            std::array::from_fn(|column| {
                (is_beyond(0, column) || is_beyond(1, row)).then(|| tile(column, row))
            })
        }))
    }

    pub(super) fn put_around<'a>(&'a self, around: &mut Surroundings<'a>) {
        for (seen, tile) in around.tiles.as_flattened_mut().iter_mut().zip(self.0.as_flattened()) {
            if let Some(tile) = tile {
                (*seen, around.species) = (tile, around.species | tile.species());
            }
        }
    }
}
