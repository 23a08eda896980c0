//! Builds a grid from a pattern's cells, within the limits.

use lifepool_protocol::Size;
use lifepool_protocol::limits::{ENDLESS_REACH, MAX_SIDE};

use crate::canvas::Canvas;
use crate::families::KILLER;
use crate::grid::{Grid, LEAST_TILE_BYTES};
use crate::species::MAX_STATES;
use crate::tile::SIDE;

pub(super) struct Builder {
    canvas: Canvas,
    max_side: u64,
    max_tiles: usize,
    used: Size,
    /// The first column and row beyond the cells so far.
    reached: [u64; 2],
    /// The odd states are alive, and the others dead.
    is_marked: bool,
    dropped_killing_cells: bool,
}

impl Builder {
    /// With `endless_bytes`, it is bounded by those and not by its sides.
    pub(super) fn new(max_side: u32, endless_bytes: Option<usize>, is_marked: bool) -> Self {
        let canvas = Canvas::over(Grid::endless(Size::default()));
        let max_side = endless_bytes.map_or(max_side.min(MAX_SIDE), |_| ENDLESS_REACH as u32);
        let max_tiles = endless_bytes.unwrap_or(usize::MAX) / LEAST_TILE_BYTES;
        let used = Size { width: 1, height: 1 };
        Self {
            canvas,
            max_side: max_side.into(),
            max_tiles,
            used,
            reached: [0; 2],
            is_marked,
            dropped_killing_cells: false,
        }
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
            if declared > self.max_side.max(MAX_SIDE.into()) {
                used
            } else {
                used.max(declared as u32)
            }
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
        self.make_room(x, y, length)?;
        self.canvas.fill(x as i32..(x + length) as i32, y as i32, state as u8);
        Ok(())
    }

    /// Puts `cells` of one row of a tile, which begins at `x`, into state 1.
    pub(super) fn fill_word(&mut self, x: u64, y: u64, cells: u64) -> Result<(), String> {
        if let Some(last) = cells.checked_ilog2() {
            self.make_room(x, y, u64::from(last) + 1)?;
            self.canvas.fill_word(x as i32, y as i32, cells, 1);
        }
        Ok(())
    }

    #[inline]
    fn make_room(&mut self, x: u64, y: u64, length: u64) -> Result<(), String> {
        let (right, bottom) = (x.saturating_add(length), y.saturating_add(1));
        if right > self.reached[0] || bottom > self.reached[1] {
            self.allow(right, bottom)?;
            self.declare(right, bottom);
            self.reached = [self.reached[0].max(right), self.reached[1].max(bottom)];
        }
        if self.canvas.tiles_drawn_on() + length as usize / SIDE > self.max_tiles {
            return Err(self.too_many());
        }
        Ok(())
    }

    #[cold]
    fn too_many(&self) -> String {
        format!(
            "its cells take more than the {} MiB that an endless world has",
            (self.max_tiles * LEAST_TILE_BYTES) >> 20
        )
    }

    pub(super) fn finish(self) -> Grid {
        self.canvas.finish().0.cut_out(lifepool_protocol::common::area::whole(self.used))
    }
}
