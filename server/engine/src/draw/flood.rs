//! Flood fill, a span at a time. It does not pass corners, so any line holds it.

use std::ops::Range;

use lifepool_protocol::common::{area, stroke};
use lifepool_protocol::{Area, Fill, Refusal, Size};

use super::{Sketch, out_of_range};
use crate::grid::Grid;
use crate::place::Place;
use crate::tile::{SIDE, cells_of};

/// In an endless world, a fill must end within this many cells of where it starts.
const REACH: u32 = 1024;

/// A bit for each cell that can still be filled.
struct Unfilled {
    words: Vec<u64>,
    words_per_row: usize,
}

impl Unfilled {
    fn cells_of(species: u8, grid: &Grid) -> Self {
        let words_per_row = (grid.size().width as usize).div_ceil(SIDE);
        let mut words = vec![0; grid.all_tiles.len() * SIDE];
        for place in Place::all_in(grid.area()).filter(|place| grid.at(*place).may_hold(species)) {
            let first = place.row as usize * SIDE * words_per_row + place.column as usize;
            let cells = cells_of(species, grid.at(place).planes(), grid.extent(place).mask());
            for (word, row) in words[first..].iter_mut().step_by(words_per_row).zip(cells) {
                *word = row;
            }
        }
        Self { words, words_per_row }
    }

    /// The first unfilled cell of a row in `across`.
    fn find(&self, across: Range<usize>, y: usize) -> Option<usize> {
        let row = self.words.chunks(self.words_per_row).nth(y)?;
        let mut x = across.start;
        while x < across.end {
            match row[x / SIDE] >> (x % SIDE) {
                0 => x = (x + 1).next_multiple_of(SIDE),
                cells => {
                    return Some(x + cells.trailing_zeros() as usize).filter(|x| *x < across.end);
                }
            }
        }
        None
    }

    /// Removes the unfilled span around a cell, and returns it.
    fn take(&mut self, x: usize, y: usize) -> Range<usize> {
        let row = &mut self.words[y * self.words_per_row..][..self.words_per_row];
        let (mut start, mut end) = (x, x);
        while let Some(count @ 1..) =
            row.get(end / SIDE).map(|word| (word >> (end % SIDE)).trailing_ones() as usize)
        {
            row[end / SIDE] ^= u64::MAX >> (SIDE - count) << (end % SIDE);
            end += count;
        }
        while let Some(last) = start.checked_sub(1)
            && let count @ 1.. =
                (row[last / SIDE] << (SIDE - 1 - last % SIDE)).leading_ones() as usize
        {
            start -= count;
            row[last / SIDE] ^= u64::MAX >> (SIDE - count) << (start % SIDE);
        }
        start..end
    }
}

impl Sketch<'_> {
    pub(super) fn flood(&mut self, fill: &Fill) -> Result<(), Refusal> {
        self.check_species(fill.species)?;
        self.check_point(fill.at)?;
        // The figures before it count, so that a drafted outline holds it.
        let mut grid = self.scene.grid.clone();
        self.stencil().draw(&mut grid, [0, 0]);

        let [x, y] = fill.at;
        for (y, across) in stroke::mirrored((y, x..x + 1), fill.mirror, grid.size()) {
            if !grid.is_endless() {
                self.flood_within(&grid, [0, 0], [across.start as u32, y as u32], fill.species)?;
                continue;
            }
            let [left, top] = [across.start, y].map(|middle| middle - REACH as i32);
            let part =
                grid.reframed(left, top, Size { width: 2 * REACH + 1, height: 2 * REACH + 1 });
            let filled = self.flood_within(&part, [left, top], [REACH; 2], fill.species)?;
            if !area::contains(
                Area { x: 1, y: 1, width: 2 * REACH - 1, height: 2 * REACH - 1 },
                filled,
            ) {
                return out_of_range(format!(
                    "That is not enclosed within {REACH} cells, so in an endless world it cannot be filled."
                ));
            }
        }
        Ok(())
    }

    /// `grid` is the part of the world from `left`, `top` on. Returns the box that was filled in it.
    fn flood_within(
        &mut self,
        grid: &Grid,
        [left, top]: [i32; 2],
        [x, y]: [u32; 2],
        species: u8,
    ) -> Result<Area, Refusal> {
        let mut unfilled = Unfilled::cells_of(grid.get(x, y), grid);
        self.count(unfilled.words.len() as u64)?;
        // A hexagon also shares a side with the cells to its upper left and lower right.
        let (lean, width) =
            (usize::from(self.scene.laws.rules.palette().hexagonal), grid.size().width as usize);

        let mut filled = Area { x: x as i32, y: y as i32, width: 1, height: 1 };
        let mut unsearched = vec![(x as usize..x as usize + 1, y as usize)];
        while let Some((across, y)) = unsearched.pop() {
            while let Some(x) = unfilled.find(across.clone(), y) {
                let span = unfilled.take(x, y);
                self.span(
                    left + span.start as i32..left + span.end as i32,
                    top + y as i32,
                    species,
                )?;
                filled = area::around(
                    filled,
                    Area { x: span.start as i32, y: y as i32, width: span.len() as u32, height: 1 },
                );
                let above =
                    y.checked_sub(1).map(|y| (span.start.saturating_sub(lean)..span.end, y));
                let below = (span.start..width.min(span.end + lean), y + 1);
                let leads_on = |(across, y): &(Range<usize>, usize)| {
                    unfilled.find(across.clone(), *y).is_some()
                };
                unsearched.extend(above.into_iter().chain([below]).filter(leads_on));
            }
        }
        Ok(filled)
    }
}
