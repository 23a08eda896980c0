//! Concrete changes to a world.

use lifepool_protocol::{Edges, Size};
use serde::{Deserialize, Serialize};

use crate::canvas::Canvas;
use crate::grid::Grid;
use crate::scene::Scene;

/// A change that needs no further interpretation: it says which cells become what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Sets some cells.
    Paint(Patch),
    /// Empties every cell.
    Clear,
    /// Sets every cell.
    Replace(Grid),
    /// Moves the border.
    Resize {
        /// The new size, which should have passed [`Size::checked`].
        size: Size,
        /// Where the old top left cell ends up.
        offset: [i32; 2],
    },
    /// Sets what lies beyond the border.
    Edges(Edges),
    /// Sets everything but the generation.
    Restore(Box<Scene>),
}

impl Edit {
    /// Whether it changes the world as a whole.
    pub fn is_sweeping(&self) -> bool {
        !matches!(self, Self::Paint(_))
    }

    /// About how much memory its cells take.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Paint(patch) => size_of_val(&patch.runs[..]),
            Self::Replace(grid) => grid.bytes(),
            Self::Restore(scene) => scene.grid.bytes(),
            Self::Clear | Self::Resize { .. } | Self::Edges(_) => 0,
        }
    }

    /// About as many tiles could be stepped in the time that it takes to apply to `grid`.
    pub(crate) fn work(&self, grid: &Grid) -> u64 {
        let tiles = if self.is_sweeping() { grid.tiles.len() } else { 0 };
        (1 + tiles + self.bytes() / 1024) as u64
    }
}

/// Some cells and their new species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patch {
    pub(crate) runs: Box<[Run]>,
}

/// Cells of one species, side by side in a row: x, y, length and species.
pub(crate) type Run = (u16, u16, u16, u8);

impl Patch {
    /// Returns the indices of the tiles that it touched.
    pub(crate) fn draw(&self, grid: &mut Grid, [dx, dy]: [i32; 2]) -> Vec<usize> {
        let mut canvas = Canvas::over(grid);
        for &(x, y, length, species) in &self.runs {
            canvas.fill(i32::from(x) + dx, i32::from(y) + dy, length.into(), species);
        }
        canvas.finish()
    }
}
