//! Puts patterns down, flipped and turned.

use lifepool_protocol::{Area, Paste, Refusal};

use super::{Sketch, check_area};
use crate::pattern::Pattern;

impl Sketch<'_> {
    pub(super) fn paste(&mut self, paste: &Paste, pattern: &Pattern) -> Result<(), Refusal> {
        self.scene.laws.admit(pattern.grid())?;
        let (own, [x, y]) = (pattern.size(), paste.at);
        let is_upright = paste.turns.is_multiple_of(2);
        let (width, height) =
            if is_upright { (own.width, own.height) } else { (own.height, own.width) };
        let area = check_area(Area { x, y, width, height })?;
        // For reading it, which may have gone cell by cell.
        self.count(pattern.grid().tiles.len() as u64 + pattern.grid().occupied())?;
        if paste.replace {
            self.erase(area, false)?;
            self.credits.erase(area, false);
        }
        if !pattern.credit().is_empty() {
            let is_main = pattern.grid().occupied() >= self.scene.grid.occupied();
            self.credits.add(pattern.credit(), area, is_main);
        }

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
        for (column, row, length, species) in pattern.grid().runs() {
            let (column, row) = (i32::from(column), i32::from(row));
            let (first, last) = (place(column, row), place(column + i32::from(length) - 1, row));
            for y in first.1.min(last.1)..=first.1.max(last.1) {
                self.span(first.0.min(last.0)..first.0.max(last.0) + 1, y, species)?;
            }
        }
        Ok(())
    }
}
