//! Counts far around each cell of a tile, from a summed-area table of the tile and its margin.

use lifepool_protocol::codec::Plane;

use super::family::cells_if_any;
use super::surroundings::Surroundings;
use super::table::low_bits;
use super::tile::Step;
use crate::families::{MAX_RADIUS, RangeRule};
use crate::tile::{BLANK, SIDE};

/// A tile with the widest margin.
const WINDOW: usize = SIDE + 2 * MAX_RADIUS;
/// Rows and columns of zeros before the sums, for the terms that reach a stride beyond the margin.
const LEAD: usize = 8;
const PITCH: usize = LEAD + WINDOW;

/// By stride and by eight cells: the sum at each, of those cells alone.
static SUMS_OF_BYTE: [[[u16; 8]; 256]; 2] = {
    let (mut sums, mut index) = ([[[0; 8]; 256]; 2], 0);
    while index < 2 * 256 * 8 {
        let (stride, byte, x) = (1 + index / 2048, index / 8 % 256, index % 8);
        let earlier = if x >= stride { sums[stride - 1][byte][x - stride] } else { 0 };
        sums[stride - 1][byte][x] = earlier + (byte >> x & 1) as u16;
        index += 1;
    }
    sums
};

pub(super) struct Kernel {
    sums: [u16; PITCH * PITCH],
}

impl Kernel {
    pub(super) const NEW: Self = Self { sums: [0; PITCH * PITCH] };

    /// The cells that are alive next, and the cost of finding them.
    #[inline(always)]
    pub(super) fn lives(
        &mut self,
        rule: &RangeRule,
        step: &Step,
        around: &Surroundings,
        corner: [i32; 2],
    ) -> (Plane, u64) {
        let (window, looked_up) = window(rule.radius, step, around, corner);
        let (rows, mut lives) = (&window[..SIDE + 2 * rule.radius], BLANK);
        if rows.iter().all(|row| *row == 0) {
            return (lives, looked_up / 16);
        }
        if rule.stride == 1 {
            self.add_up::<1>(rows)
        } else {
            self.add_up::<2>(rows)
        }

        let origin = (LEAD + rule.radius) * (PITCH + 1);
        for (y, row) in lives.iter_mut().enumerate().take(around.extent.height) {
            let mut counts = [0u16; SIDE];
            for &([dx, dy], factor) in &rule.terms {
                let start =
                    (origin + y * PITCH).wrapping_add_signed((dy * PITCH as i32 + dx) as isize);
                let sums = &self.sums[start..][..SIDE];
                for x in 0..SIDE {
                    counts[x] = counts[x].wrapping_add(sums[x].wrapping_mul(factor));
                }
            }
            let mut is_accepted = [0u8; SIDE];
            for span in &rule.accepted {
                let (low, length) = (*span.start(), span.end() - span.start());
                for x in 0..SIDE {
                    is_accepted[x] |= u8::from(counts[x].wrapping_sub(low) <= length);
                }
            }
            *row = low_bits(&is_accepted, 0);
        }
        (lives, 16 + (rule.terms.len() + rule.accepted.len()) as u64 / 2 + looked_up / 16)
    }

    #[inline(always)]
    fn add_up<const STRIDE: usize>(&mut self, rows: &[u128]) {
        for (y, cells) in rows.iter().enumerate() {
            let (earlier, own) = self.sums.split_at_mut((LEAD + y) * PITCH + LEAD);
            let above = earlier[(LEAD + y - STRIDE) * PITCH + LEAD..].as_chunks::<8>().0;
            let (bytes, mut carry) = (cells.to_le_bytes(), [0u16; 8]);
            let pieces = own.as_chunks_mut::<8>().0.iter_mut().zip(above).zip(bytes);
            for ((sums, above), byte) in pieces.take(rows.len().div_ceil(8)) {
                let added = &SUMS_OF_BYTE[STRIDE - 1][usize::from(byte)];
                for x in 0..8 {
                    sums[x] = above[x].wrapping_add(carry[x]).wrapping_add(added[x]);
                }
                for x in 0..8 {
                    carry[x] = carry[x].wrapping_add(added[8 - STRIDE + x % STRIDE]);
                }
            }
        }
    }
}

/// The living cells from `radius` above and left of the tile on, and how many of them were looked up
/// one by one across an edge.
#[inline(always)]
fn window(
    radius: usize,
    step: &Step,
    around: &Surroundings,
    corner: [i32; 2],
) -> ([u128; WINDOW], u64) {
    let mut window = [0; WINDOW];
    let bands = [(SIDE - radius..SIDE, 0), (0..SIDE, radius), (0..radius, radius + SIDE)];
    for (tiles, (rows, top)) in around.tiles.iter().zip(bands) {
        let west = cells_if_any(1, tiles[0].planes());
        let (middle, east) =
            (cells_if_any(1, tiles[1].planes()), cells_if_any(1, tiles[2].planes()));
        for (row, y) in window[top..].iter_mut().zip(rows) {
            let rest = u128::from(middle[y]) | u128::from(east[y]) << SIDE;
            *row = u128::from(west[y] >> (SIDE - radius)) | rest << radius;
        }
    }
    if !step.looks_across_edges {
        return (window, 0);
    }
    let (size, mut looked_up) = (step.grid.size(), 0);
    let [left, top] = corner.map(|start| start - radius as i32);
    let right = left + (around.extent.width + 2 * radius) as i32;
    for (y, row) in (top..).zip(&mut window[..around.extent.height + 2 * radius]) {
        let inside =
            if (0..size.height as i32).contains(&y) { 0..size.width as i32 } else { left..left };
        for x in (left..inside.start).chain(inside.end..right) {
            *row |= u128::from(step.grid.get_on(step.laws.border(), [x, y]) == 1) << (x - left);
            looked_up += 1;
        }
    }
    (window, looked_up)
}
