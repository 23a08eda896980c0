//! Which cells a client is sent, and in how much detail.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::codec::CHUNK_SIDE;
use crate::limits::ENDLESS_REACH;
use crate::{Area, Size};

/// A part of the world that a client wants. The default is all of it, at full detail.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Window {
    /// It may reach beyond the world. The whole world unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub area: Option<Area>,
    /// The pixels in which that is shown. The server then picks a level with at most one dot to a
    /// pixel, or a coarser one for a slow link. Without them, it is sent at full detail.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub pixels: Option<Size>,
}

/// The chunks that are sent for one window.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Pane {
    /// A dot stands for 2 to this power cells each way, and has the highest species among them,
    /// or a sample of them if the client's hello asked for `density`.
    pub level: u8,
    /// The first column among that level's chunks.
    pub x: u32,
    /// The first row.
    pub y: u32,
    /// Chunks across; none if the window lies outside the world.
    pub columns: u32,
    /// Chunks down.
    pub rows: u32,
}

impl Pane {
    /// The chunks of `level` that hold `cells`, which lie inside a world.
    pub fn over(cells: Area, level: u8) -> Self {
        let side = u64::from(CHUNK_SIDE) << level.min(32);
        let span = |start: i32, length: u32| {
            let (first, start) = (start.max(0) as u64 / side, start.max(0) as u64);
            (first as u32, ((start + u64::from(length)).div_ceil(side) - first) as u32)
        };
        let ((x, columns), (y, rows)) = (span(cells.x, cells.width), span(cells.y, cells.height));
        Self { level, x, y, columns, rows }
    }

    /// As [`Pane::over`], in an endless world.
    #[doc(hidden)]
    pub fn over_endless(cells: Area, level: u8) -> Self {
        let [x, y] = [cells.x, cells.y].map(|start| start.saturating_add(ENDLESS_REACH));
        Self::over(Area { x, y, ..cells }, level)
    }

    /// The column and row of an endless world's chunk at this level that begins with the cell at 0, 0.
    #[doc(hidden)]
    pub fn endless_origin(level: u8) -> u32 {
        (ENDLESS_REACH as u32 / CHUNK_SIDE).unbounded_shr(level.into())
    }

    /// Whether it has the chunk at this level, column and row.
    pub fn has(&self, level: u8, x: u32, y: u32) -> bool {
        let within = |at: u32, first, count| at.checked_sub(first).is_some_and(|at| at < count);
        level == self.level && within(x, self.x, self.columns) && within(y, self.y, self.rows)
    }

    /// The column and row of each of its chunks.
    pub fn places(self) -> impl Iterator<Item = (u32, u32)> {
        let span = |first: u32, count| first..first.saturating_add(count);
        span(self.y, self.rows).flat_map(move |y| span(self.x, self.columns).map(move |x| (x, y)))
    }
}
