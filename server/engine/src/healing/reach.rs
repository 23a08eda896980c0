//! The surroundings of a stroke, in which it may play out.
//!
//! The painted cells wait longest, and those further away less. So a flood spreads as far as the
//! reach, and is then pushed back to where it began. Beyond the reach, healing goes on.

use std::collections::BTreeMap;

use lifepool_protocol::Edges;

use super::noise::{self, FADE_TICKS};
use super::waits::{BLOCK, TICKS_A_SECOND, Waits, blocks_in};
use crate::edit::Edit;
use crate::runs::Run;
use crate::scene::Scene;

/// How long painted cells wait.
const LONGEST_WAIT: usize = (60 * TICKS_A_SECOND + FADE_TICKS) as usize;
/// The reach is a third of the world's longer side, within these numbers of cells.
const RADII: [usize; 2] = [48, 160];
/// Where cells can fall or rise, a stroke reaches this many times as far up and down.
const STRETCH: usize = 4;
/// Working out the distances of this many blocks costs as much as stepping a tile.
const BLOCKS_MEASURED: usize = 8192;
const FAR: u16 = u16::MAX;

pub(super) struct Reach {
    /// For each row of blocks that is painted: 0 for a painted block, and otherwise [`FAR`].
    painted: BTreeMap<usize, Vec<u16>>,
    columns: usize,
    rows: usize,
    wraps: bool,
    /// In blocks.
    radius: usize,
    stretch: usize,
}

impl Reach {
    /// Of a stroke that is about to land in `scene`, moved by `dx`, `dy`. Other edits have none.
    pub(super) fn of(edit: &Edit, [dx, dy]: [i32; 2], scene: &Scene) -> Option<Self> {
        let runs: Box<dyn Iterator<Item = Run>> = match edit {
            Edit::Paint(patch) => Box::new(patch.runs.iter().copied()),
            Edit::Stencil(stencil) => Box::new(stencil.mask.runs()),
            _ => return None,
        };
        let size = scene.grid.size();
        let ([columns, rows], mut painted) = (blocks_in(size), BTreeMap::new());
        for (x, y, length, _) in runs {
            let [left, right] = [x, x + i32::from(length)]
                .map(|x| x.saturating_add(dx).clamp(0, size.width as i32) as usize);
            let y = y.saturating_add(dy);
            if left < right && (0..size.height as i32).contains(&y) {
                let row = painted.entry(y as usize / BLOCK).or_insert_with(|| vec![FAR; columns]);
                row[left / BLOCK..right.div_ceil(BLOCK)].fill(0);
            }
        }
        let mut rules = scene.laws.rules.book().species.iter().flat_map(|species| &species.rules);
        Some(Self {
            painted,
            columns,
            rows,
            wraps: scene.laws.edges == Edges::Wrap,
            radius: (size.width.max(size.height) as usize / 3).clamp(RADII[0], RADII[1]) / BLOCK,
            stretch: if rules.any(|rule| rule.swap.is_some()) { STRETCH } else { 1 },
        })
    }

    /// Makes the blocks within it wait. Returns the work that this took.
    pub(super) fn delay(mut self, waits: &mut Waits) -> u64 {
        let (limit, mut measured) = (self.radius.pow(2), 0);
        // The square of each block's distance from the stroke, for the rows within reach.
        let mut squares = BTreeMap::new();
        for (row, mut across) in std::mem::take(&mut self.painted) {
            self.measure_along(&mut across);
            for (other, down) in self.rows_around(row) {
                let nearest = squares.entry(other).or_insert_with(|| vec![FAR; self.columns]);
                for (nearest, across) in nearest.iter_mut().zip(&across) {
                    *nearest = across.saturating_add(down).min(*nearest);
                }
                measured += self.columns;
            }
        }
        for (row, squares) in squares {
            let near = squares.into_iter().map(usize::from).enumerate().filter(|it| it.1 < limit);
            for (column, square) in near {
                let uneven = square + noise::smooth(column, row, square);
                let ticks = LONGEST_WAIT * limit.saturating_sub(uneven) / limit;
                waits.extend(column, row, ticks as u8);
                measured += 16;
            }
        }
        (measured / BLOCKS_MEASURED) as u64
    }

    /// Gives each block of a painted row the square of its distance from the paint in that row.
    fn measure_along(&self, row: &mut [u16]) {
        let laps = || (0..self.columns * (1 + usize::from(self.wraps))).map(|at| at % self.columns);
        let mut sweep = |columns: &mut dyn Iterator<Item = usize>| {
            let mut distance = FAR;
            for column in columns {
                distance = row[column].min(distance.saturating_add(1));
                row[column] = distance;
            }
        };
        sweep(&mut laps());
        sweep(&mut laps().rev());
        row.iter_mut().for_each(|distance| *distance = distance.saturating_mul(*distance));
    }

    /// The rows within reach of one, each with the square of its distance.
    fn rows_around(&self, row: usize) -> impl Iterator<Item = (usize, u16)> {
        let (most, rows) =
            ((self.radius * self.stretch).min(self.rows) as isize, self.rows as isize);
        (-most..=most).filter_map(move |down| {
            let other = row as isize + down;
            let square = down.unsigned_abs().pow(2) / self.stretch.pow(2);
            (self.wraps || (0..rows).contains(&other))
                .then(|| (other.rem_euclid(rows) as usize, square as u16))
        })
    }
}
