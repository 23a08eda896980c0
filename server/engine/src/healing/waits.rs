//! How long each part of a world still waits before it heals.

use std::io::{Read, Write};

use bytes::Bytes;
use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use lifepool_protocol::Size;
use lifepool_protocol::codec::Plane;
use lifepool_protocol::limits::MAX_SIDE;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use super::noise::{self, DITHER, FADE_TICKS};
use crate::tile::{BLANK, SIDE};

/// The side of a block, in cells.
pub(super) const BLOCK: usize = 4;
/// The unit of a wait, small enough that a fade looks even and large enough that one fits a byte.
pub(super) const TICKS_A_SECOND: u8 = 3;
/// When a whole world waits, some parts do so for this many ticks more, so that it grows in patches.
const PATCHINESS: usize = 30 * TICKS_A_SECOND as usize;

/// The ticks that are left for each block, row by row.
#[derive(Clone, Debug)]
pub(super) struct Waits {
    columns: usize,
    ticks: Vec<u8>,
}

/// Across and down.
pub(super) fn blocks_in(size: Size) -> [usize; 2] {
    [size.width, size.height].map(|side| (side as usize).div_ceil(BLOCK))
}

impl Waits {
    pub(super) fn none(size: Size) -> Self {
        let [columns, rows] = blocks_in(size);
        Self { columns, ticks: vec![0; columns * rows] }
    }

    pub(super) fn fits(&self, size: Size) -> bool {
        let [columns, rows] = blocks_in(size);
        (self.columns, self.ticks.len()) == (columns, columns * rows)
    }

    /// A wait is never cut short.
    pub(super) fn extend(&mut self, column: usize, row: usize, ticks: u8) {
        let wait = &mut self.ticks[row * self.columns + column];
        *wait = ticks.max(*wait);
    }

    /// Makes every block of a world that now has this size wait for at least so long.
    pub(super) fn extend_all(&mut self, size: Size, seconds: u8) {
        if !self.fits(size) {
            *self = Self::none(size);
        }
        let [columns, rows] = blocks_in(size);
        for (column, row) in (0..rows).flat_map(|row| (0..columns).map(move |it| (it, row))) {
            let more = noise::smooth(column, row, PATCHINESS) as u8;
            self.extend(column, row, FADE_TICKS + seconds * TICKS_A_SECOND + more);
        }
    }

    /// Returns whether any block still waits.
    pub(super) fn count_down(&mut self, ticks: u8) -> bool {
        let mut any = 0;
        for wait in &mut self.ticks {
            *wait = wait.saturating_sub(ticks);
            any |= *wait;
        }
        any > 0
    }

    /// The cells that wait no longer, of the tile whose top left cell is `left`, `top`.
    pub(super) fn cells_due(&self, [left, top]: [i32; 2]) -> Plane {
        let (mut due, dither) = (BLANK, &DITHER[..]);
        let rows = self.ticks.chunks(self.columns).skip(top as usize / BLOCK);
        for (y, waits) in (0..SIDE).step_by(BLOCK).zip(rows) {
            for (x, wait) in (0..SIDE).step_by(BLOCK).zip(&waits[left as usize / BLOCK..]) {
                let (cells, block) =
                    (&dither[usize::from(FADE_TICKS.min(*wait))], ((1 << BLOCK) - 1) << x);
                (y..y + BLOCK).for_each(|y| due[y] |= cells[y] & block);
            }
        }
        due
    }
}

/// The number of columns, and the ticks deflated, since most are 0.
impl Serialize for Waits {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut encoder = DeflateEncoder::new(Vec::new(), Compression::fast());
        let deflated = encoder.write_all(&self.ticks).and_then(|()| encoder.finish());
        (self.columns, Bytes::from(deflated.map_err(ser::Error::custom)?)).serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Waits {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let (columns, deflated) = <(usize, Bytes)>::deserialize(deserializer)?;
        let (mut ticks, most) = (Vec::new(), (u64::from(MAX_SIDE) / BLOCK as u64).pow(2));
        let mut decoder = DeflateDecoder::new(&deflated[..]).take(most);
        decoder.read_to_end(&mut ticks).map_err(de::Error::custom)?;
        Ok(Self { columns, ticks })
    }
}
