//! Puts patterns down, flipped and turned.

use std::borrow::Cow;

use lifepool_protocol::{Area, Edges, Paste, Refusal};

use super::sketch::MARKS_PER_WORK;
use super::{Sketch, check_large_area};
use crate::grid::Grid;
use crate::pattern::Pattern;
use crate::scene::Physics;
use crate::step::Stepper;

impl Sketch<'_> {
    pub(super) fn paste(&mut self, paste: &Paste, pattern: &Pattern) -> Result<(), Refusal> {
        self.scene.laws.admit(pattern.grid())?;
        let (own, [x, y]) = (pattern.size(), paste.at);
        let is_upright = paste.turns.is_multiple_of(2);
        let (width, height) =
            if is_upright { (own.width, own.height) } else { (own.height, own.width) };
        let area = check_large_area(Area { x, y, width, height }, &self.scene.grid)?;
        // For reading it, which may have gone cell by cell.
        self.count(pattern.grid().stored_tiles() as u64 + pattern.grid().occupied())?;
        if paste.replace {
            self.erase(area, false)?;
            self.credits.erase(area, false);
        }
        if !pattern.credit().is_empty() {
            let is_main = pattern.grid().occupied() >= self.scene.grid.occupied();
            self.credits.add(pattern.credit(), area, is_main);
        }

        let cells = self.in_phase(pattern)?;
        let (right, bottom) = (own.width as i32 - 1, own.height as i32 - 1);
        let place = |column: i32, row: i32| {
            let column = if paste.flip { right - column } else { column };
            match paste.turns % 4 {
                0 => (x + column, y + row),
                1 => (x + bottom - row, y + column),
                2 => (x + right - column, y + bottom - row),
                _ => (x + row, y + right - column),
            }
        };
        for (column, row, length, species) in cells.runs() {
            let (first, last) = (place(column, row), place(column + i32::from(length) - 1, row));
            for y in first.1.min(last.1)..=first.1.max(last.1) {
                self.span(first.0.min(last.0)..first.0.max(last.0) + 1, y, species)?;
            }
        }
        Ok(())
    }

    /// Its cells. If it is inverted and the world is not, or
    /// the other way round, it is taken one generation further.
    fn in_phase<'a>(&mut self, pattern: &'a Pattern) -> Result<Cow<'a, Grid>, Refusal> {
        let rules = &self.scene.laws.rules;
        if pattern.is_inverted_under(rules) == self.scene.is_inverted() {
            return Ok(Cow::Borrowed(pattern.grid()));
        }
        let mut cells = pattern.grid().clone().made_endless(true);
        let laws = Physics::new(rules.clone(), Edges::Endless, 0);
        let work = Stepper::new(&cells).step(&mut cells, &laws, self.scene.generation + 1, &[]);
        self.count(work * MARKS_PER_WORK)?;
        Ok(Cow::Owned(cells))
    }
}
