//! How cells travel.

use bon::Builder;
use bytes::Bytes;
use serde::{Deserialize, Serialize};

use crate::limits::{MAX_SIDE, MIN_SIDE};
use crate::{Area, ErrorCode, Pane, PlayerId, Refusal};

/// What changed since the last frame that this client was sent.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Frame {
    /// Grows within one connection, with gaps. Acknowledgements name it.
    pub number: u64,
    /// The generation that the cells show.
    pub generation: u64,
    /// The world's current generation, in a frame that shows its past.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub live: Option<u64>,
    /// Start again from an empty world of this size, with every chunk at version 0.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub reset: Option<Size>,
    /// With `reset`: the world is endless. Its chunks and panes are then counted from the cell at minus
    /// [`ENDLESS_REACH`](crate::limits::ENDLESS_REACH) each way, and not from the cell at 0, 0.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    #[builder(default)]
    pub endless: bool,
    /// In an endless world, the smallest area around all its cells, unless there are none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub bounds: Option<Area>,
    /// What the client is sent from now on, one for each of its windows. It forgets the chunks
    /// that none of them has, which go back to version 0. Absent while they stay as they were.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub panes: Option<Vec<Pane>>,
    /// The chunks that changed.
    #[builder(default)]
    pub chunks: Vec<Chunk>,
    /// The frame goes on in the next message: draw and acknowledge only after its last piece.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    #[builder(default)]
    pub more: bool,
    /// Every cursor to show, the client's own too. Absent while they stay as they were.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cursors: Option<Vec<Cursor>>,
}

/// The size of a world, in cells.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Size {
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
}

impl Size {
    /// This size, if a world may have it where sides are capped at `max_side`.
    pub fn checked(self, max_side: u32) -> Result<Self, Refusal> {
        let max_side = max_side.min(MAX_SIDE);
        if [self.width, self.height].iter().all(|side| (MIN_SIDE..=max_side).contains(side)) {
            return Ok(self);
        }
        Err(ErrorCode::OutOfRange.because(format!(
            "A world cannot be {self}: each side must be {MIN_SIDE} to {max_side} cells."
        )))
    }
}

impl std::fmt::Display for Size {
    fn fmt(&self, formatter: &mut std::fmt::Formatter) -> std::fmt::Result {
        write!(formatter, "{}x{}", self.width, self.height)
    }
}

/// A new version of one square of 256 by 256 cells, or dots of a coarser level.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct Chunk {
    /// See [`Pane::level`].
    #[serde(default, skip_serializing_if = "is_full_detail")]
    #[cfg_attr(test, ts(as = "Option<u8>"))]
    #[builder(default)]
    pub level: u8,
    /// Its column among the chunks.
    pub x: u32,
    /// Its row among the chunks.
    pub y: u32,
    /// The version that the replica holds afterwards.
    pub version: u64,
    /// The version that the replica must hold before. A keyframe has none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub base: Option<u64>,
    /// The coded cells.
    #[cfg_attr(test, ts(type = "Uint8Array"))]
    pub data: Bytes,
    /// Now and then, the CRC-32 of the new version.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub checksum: Option<u32>,
}

fn is_full_detail(level: &u8) -> bool {
    *level == 0
}

/// Where a player points, in cells from the top left.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Cursor {
    /// Whose it is.
    pub player: PlayerId,
    /// Across.
    pub x: f32,
    /// Down.
    pub y: f32,
}
