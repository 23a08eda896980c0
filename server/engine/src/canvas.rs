//! Draws many runs of cells into a grid, rebuilding each tile once.

use std::collections::BTreeMap;
use std::ops::Range;

use lifepool_protocol::Size;
use lifepool_protocol::codec::Plane;

use crate::grid::Grid;
use crate::place::Place;
use crate::runs::{set_cells, words_of};
use crate::tile::{SIDE, Tile};

pub(crate) struct Canvas {
    grid: Grid,
    /// The tiles drawn on so far.
    drafts: Vec<(Place, Vec<Plane>)>,
    index_of: BTreeMap<Place, usize>,
    /// The index of the one that was drawn on last.
    last: usize,
}

impl Canvas {
    pub(crate) fn over(grid: Grid) -> Self {
        Self { grid, drafts: Vec::new(), index_of: BTreeMap::new(), last: 0 }
    }

    pub(crate) fn tiles_drawn_on(&self) -> usize {
        self.drafts.len()
    }

    /// Cells outside the grid are left out.
    #[inline]
    pub(crate) fn fill(&mut self, across: Range<i32>, y: i32, species: u8) {
        for (place, row, cells) in words_of(&self.grid, across, y) {
            set_cells(self.draft(place), row, cells, species);
        }
    }

    /// Some `cells` in one row of the tile that has the cell at `x`, `y`, which is inside the grid.
    pub(crate) fn fill_word(&mut self, x: i32, y: i32, cells: u64, species: u8) {
        set_cells(self.draft(Place::of_cell(x, y)), y as usize % SIDE, cells, species);
    }

    /// The cells of a tile inside the grid.
    #[inline]
    fn draft(&mut self, place: Place) -> &mut Vec<Plane> {
        let is_at = |index: &usize| self.drafts.get(*index).is_some_and(|draft| draft.0 == place);
        // Most drawings go along rows.
        self.last = [self.last, self.last + 1].into_iter().find(is_at).unwrap_or_else(|| {
            *self.index_of.entry(place).or_insert_with(|| {
                self.drafts.push((place, self.grid.at(place).planes().to_vec()));
                self.drafts.len() - 1
            })
        });
        &mut self.drafts[self.last].1
    }

    /// Returns the grid, and the places of the tiles that were drawn on.
    pub(crate) fn finish(mut self) -> (Grid, Vec<Place>) {
        for (place, planes) in self.drafts {
            self.grid.set(place, Tile::new(planes, self.grid.extent(place)));
        }
        (self.grid, self.index_of.into_keys().collect())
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
