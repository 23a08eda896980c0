//! Small pictures of cells, for previews.

use lifepool_protocol::{Area, Ghost};

use crate::grid::Grid;
use crate::runs::Run;

/// The most dots along a side.
const MAX_DOTS: u32 = 1024;

/// The finest picture of `cells`, which all lie in `area`, that has at most `max_runs`.
pub(crate) fn ghost(area: Area, cells: impl Iterator<Item = Run>, max_runs: usize) -> Ghost {
    let mut scale = area.width.max(area.height).div_ceil(MAX_DOTS);
    let mut width = area.width.div_ceil(scale) as usize;
    let mut dots = vec![0u16; width * area.height.div_ceil(scale) as usize];
    for (x, y, length, species) in cells {
        let (x, y) = (x.abs_diff(area.x), y.abs_diff(area.y));
        let row = &mut dots[(y / scale) as usize * width..];
        // The highest species wins a dot, so that a thin line does not vanish.
        for dot in &mut row[(x / scale) as usize..(x + u32::from(length)).div_ceil(scale) as usize]
        {
            *dot = (u16::from(species) + 1).max(*dot);
        }
    }
    loop {
        let runs = dots.chunk_by(u16::eq).map(|run| (run.len() as u32, run[0]));
        let runs: Vec<_> = runs.take(max_runs.max(1) + 1).collect();
        if runs.len() <= max_runs.max(1) {
            return Ghost::of_runs(area, scale, &runs);
        }
        (dots, width, scale) = (halved(&dots, width), width.div_ceil(2), scale.saturating_mul(2));
    }
}

impl Grid {
    /// A picture of the box around its cells in at most `max_runs`, if it has any.
    #[doc(hidden)]
    pub fn ghost(&self, max_runs: usize) -> Option<Ghost> {
        Some(ghost(self.bounds()?, self.runs(), max_runs))
    }
}

fn halved(dots: &[u16], width: usize) -> Vec<u16> {
    let dot = |rows: &[u16], x: usize| {
        rows.chunks(width).flat_map(|row| row[x..].iter().take(2)).copied().max().unwrap_or(0)
    };
    dots.chunks(2 * width)
        .flat_map(|rows| (0..width).step_by(2).map(move |x| dot(rows, x)))
        .collect()
}
