//! Draws many runs of cells into a grid, rebuilding each tile once.

use lifepool_protocol::codec::TILE_SIDE;

use crate::grid::Grid;
use crate::tile::{Planes, Tile, spread};

pub(crate) struct Canvas<'a> {
    grid: &'a mut Grid,
    /// The tiles drawn on so far, by index.
    drafts: Vec<Option<Box<Planes>>>,
}

impl<'a> Canvas<'a> {
    pub(crate) fn over(grid: &'a mut Grid) -> Self {
        Self { drafts: vec![None; grid.tiles.len()], grid }
    }

    /// Sets `length` cells from `x`, `y` rightwards. Those outside the grid are left out.
    pub(crate) fn fill(&mut self, x: i32, y: i32, length: u32, species: u8) {
        let size = self.grid.size();
        let Some(y) = u32::try_from(y).ok().filter(|y| *y < size.height) else { return };
        let end = x.saturating_add_unsigned(length).clamp(0, size.width as i32) as u32;
        let mut x = x.max(0) as u32;
        while x < end {
            let count = (end - x).min(TILE_SIDE - x % TILE_SIDE);
            let mask = u64::MAX >> (TILE_SIDE - count) << (x % TILE_SIDE);
            let index = self.grid.index(x / TILE_SIDE, y / TILE_SIDE);
            let tile = &self.grid.tiles[index];
            let draft = self.drafts[index].get_or_insert_with(|| Box::new(tile.unpacked()));
            for (bit, plane) in draft.iter_mut().enumerate() {
                let row = &mut plane[(y % TILE_SIDE) as usize];
                *row = *row & !mask | spread(u64::from(species >> bit)) & mask;
            }
            x += count;
        }
    }

    /// Puts the drawing into the grid, and returns the indices of the tiles that it touched.
    pub(crate) fn finish(self) -> Vec<usize> {
        let mut touched = Vec::new();
        for (index, draft) in self.drafts.into_iter().enumerate() {
            if let Some(planes) = draft {
                self.grid.tiles[index] = Tile::new(*planes, self.grid.extent(index));
                touched.push(index);
            }
        }
        touched
    }
}
