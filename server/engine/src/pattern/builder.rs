//! Builds a grid from a pattern's cells, within the limits.

use lifepool_protocol::Size;
use lifepool_protocol::limits::MAX_SIDE;

use crate::canvas::Canvas;
use crate::families::KILLER;
use crate::grid::Grid;
use crate::species::MAX_STATES;

pub(super) struct Builder {
    canvas: Canvas,
    max_side: u64,
    used: Size,
    /// The odd states are alive, and the others dead.
    is_marked: bool,
    dropped_killing_cells: bool,
}

impl Builder {
    pub(super) fn new(max_side: u32, is_marked: bool) -> Self {
        let canvas = Canvas::over(Grid::new(Size { width: max_side, height: max_side }));
        let used = Size { width: 1, height: 1 };
        Self { canvas, max_side: max_side.into(), used, is_marked, dropped_killing_cells: false }
    }

    /// The species for one of the file's states.
    #[inline]
    pub(super) fn species(&mut self, state: u32) -> u32 {
        if !self.is_marked {
            return state;
        }
        self.dropped_killing_cells |= state == u32::from(KILLER);
        state % 2
    }

    pub(super) fn dropped_killing_cells(&self) -> bool {
        self.dropped_killing_cells
    }

    /// Refuses a pattern of this size. Formats that know theirs ask before they draw.
    pub(super) fn allow(&self, width: u64, height: u64) -> Result<(), String> {
        if width.max(height) <= self.max_side {
            return Ok(());
        }
        Err(format!(
            "it spans at least {width}x{height} cells, and a world's side is {} at most",
            self.max_side
        ))
    }

    /// Makes the box at least this large. A size that no world has is ignored.
    pub(super) fn declare(&mut self, width: u64, height: u64) {
        let side = |used: u32, declared: u64| {
            if declared > MAX_SIDE.into() { used } else { used.max(declared as u32) }
        };
        self.used =
            Size { width: side(self.used.width, width), height: side(self.used.height, height) };
    }

    #[inline]
    pub(super) fn fill(&mut self, x: u64, y: u64, length: u64, state: u32) -> Result<(), String> {
        if state == 0 || length == 0 {
            return Ok(());
        }
        if state as usize >= MAX_STATES {
            return Err(format!(
                "there is a cell in state {state}, and the most is {}",
                MAX_STATES - 1
            ));
        }
        let (right, bottom) = (x.saturating_add(length), y.saturating_add(1));
        self.allow(right, bottom)?;
        self.declare(right, bottom);
        self.canvas.fill(x as i32..right as i32, y as i32, state as u8);
        Ok(())
    }

    pub(super) fn finish(self) -> Grid {
        self.canvas.finish().0.reframed(0, 0, self.used)
    }
}
