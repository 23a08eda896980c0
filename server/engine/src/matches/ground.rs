//! Where a team may place cells: on empty space at its home, or near its life.

use lifepool_protocol::Ghost;
use lifepool_protocol::common::area;

use super::{Arena, LIFE};
use crate::cells::{cells_in, picture};
use crate::grid::Grid;

/// Species 1 where the team may place.
pub(super) struct Ground(Grid);

impl Ground {
    pub(super) fn of(team: usize, arena: &Arena, grid: &Grid) -> Self {
        let (size, reach) = (grid.size(), arena.reach as i32);
        let (width, height) = (size.width as i32, size.height as i32);
        let mut is_near = vec![false; (width * height) as usize];
        for (x, y, _) in cells_in(grid.runs()).filter(|cell| cell.2 == LIFE[team]) {
            for y in (i32::from(y) - reach).max(0)..(i32::from(y) + reach + 1).min(height) {
                let [left, right] =
                    [-reach, reach + 1].map(|by| (i32::from(x) + by).clamp(0, width));
                is_near[(y * width + left) as usize..(y * width + right) as usize].fill(true);
            }
        }
        Self(Grid::from_fn(size, |x, y| {
            let is_home = area::covers(arena.homes[team], [x as i32, y as i32]);
            u8::from((is_home || is_near[(y * size.width + x) as usize]) && grid.get(x, y) == 0)
        }))
    }

    pub(super) fn has(&self, x: u16, y: u16) -> bool {
        let (x, y) = (x.into(), y.into());
        x < self.0.size().width && y < self.0.size().height && self.0.get(x, y) == 1
    }

    pub(super) fn places(&self) -> Vec<(u16, u16)> {
        cells_in(self.0.runs()).map(|(x, y, _)| (x, y)).collect()
    }

    /// In the colour of the team.
    pub(super) fn picture(&self, team: usize) -> Ghost {
        let runs = self.0.runs();
        picture(&self.0, runs.map(|(x, y, length, _)| (x, y, length, LIFE[team])))
    }
}
