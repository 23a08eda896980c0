//! Draws many runs of cells into a grid, rebuilding each tile once.

use std::ops::Range;

use lifepool_protocol::Size;
use lifepool_protocol::codec::Plane;

use crate::grid::Grid;
use crate::runs::{set_cells, words_of};
use crate::tile::Tile;

pub(crate) struct Canvas {
    grid: Grid,
    /// The tiles drawn on so far, by index.
    drafts: Vec<Option<Vec<Plane>>>,
}

impl Canvas {
    pub(crate) fn over(grid: Grid) -> Self {
        Self { drafts: vec![None; grid.tiles.len()], grid }
    }

    /// Cells outside the grid are left out.
    #[inline]
    pub(crate) fn fill(&mut self, across: Range<i32>, y: i32, species: u8) {
        for (index, row, cells) in words_of(&self.grid, across, y) {
            let draft =
                self.drafts[index].get_or_insert_with(|| self.grid.tiles[index].planes().to_vec());
            set_cells(draft, row, cells, species);
        }
    }

    /// Returns the grid, and the indices of the tiles that were drawn on.
    pub(crate) fn finish(mut self) -> (Grid, Vec<usize>) {
        let mut touched = Vec::new();
        for (index, draft) in self.drafts.into_iter().enumerate() {
            if let Some(planes) = draft {
                self.grid.tiles[index] = Tile::new(planes, self.grid.extent(index));
                touched.push(index);
            }
        }
        (self.grid, touched)
    }
}

impl Grid {
    /// A grid with the species that `cell` gives for each place.
    pub fn from_fn(size: Size, cell: impl Fn(u32, u32) -> u8) -> Self {
        let mut canvas = Canvas::over(Self::new(size));
        for (x, y) in (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y))) {
            canvas.fill(x as i32..x as i32 + 1, y as i32, cell(x, y));
        }
        canvas.finish().0
    }
}
