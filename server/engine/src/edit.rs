//! Concrete changes to a world.

use crate::canvas::Canvas;
use crate::grid::Grid;

/// A change that needs no further interpretation: it says which cells become what.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Edit {
    /// Sets some cells.
    Paint(Patch),
    /// Empties every cell.
    Clear,
    /// Sets every cell.
    Replace(Grid),
}

/// Some cells and their new species.
#[derive(Clone, Debug, PartialEq)]
pub struct Patch {
    pub(crate) runs: Vec<Run>,
}

/// Cells of one species, side by side in a row.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Run {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) length: u16,
    pub(crate) species: u8,
}

impl Patch {
    /// Returns the indices of the tiles that it touched.
    pub(crate) fn draw(&self, grid: &mut Grid) -> Vec<usize> {
        let mut canvas = Canvas::over(grid);
        for run in &self.runs {
            canvas.fill(run.x, run.y, run.length.into(), run.species);
        }
        canvas.finish()
    }
}
