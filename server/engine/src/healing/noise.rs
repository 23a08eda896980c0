//! Fixed patterns that keep the border of what heals from being straight or sharp.

use std::sync::LazyLock;

use lifepool_protocol::codec::Plane;

use crate::hash::mix;
use crate::tile::SIDE;

/// The last ticks of a block's wait, during which its cells become due a few at a time.
pub(super) const FADE_TICKS: u8 = 30;
/// In blocks, between the points that [`smooth`] runs through.
const SPACING: usize = 6;

fn random(x: usize, y: usize) -> usize {
    (mix(mix(x as u64 + 1).wrapping_add(y as u64)) >> 56) as usize
}

/// From 0 to `most`, and much the same for blocks that are close together.
pub(super) fn smooth(column: usize, row: usize, most: usize) -> usize {
    let around =
        |at: usize| [(at / SPACING, SPACING - at % SPACING), (at / SPACING + 1, at % SPACING)];
    let mut sum = 0;
    for (x, across) in around(column) {
        for (y, down) in around(row) {
            sum += random(x, y) * across * down;
        }
    }
    sum * most / (255 * SPACING * SPACING)
}

/// The cells of a tile that are due, by the ticks that are left: all at 0, none at [`FADE_TICKS`].
pub(super) static DITHER: LazyLock<Vec<Plane>> = LazyLock::new(|| {
    let is_due = |x, y, left| random(x, y) * usize::from(FADE_TICKS) / 256 >= left;
    let row = |y, left| (0..SIDE).map(|x| u64::from(is_due(x, y, left)) << x).sum();
    (0..=FADE_TICKS.into()).map(|left| std::array::from_fn(|y| row(y, left))).collect()
});
