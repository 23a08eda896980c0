//! Looks the cells of a tile up in a rule's tree, one by one.

use lifepool_protocol::codec::{MAX_PLANES, Plane};

use super::family::Written;
use super::padded_tile::{Bitboard, EMPTY, ROWS, beside};
use crate::families::RuleTree;
use crate::tile::{Extent, SIDE};

/// The bytes of a row: one cell to the west, the tile's, and one to the east.
const PITCH: usize = SIDE + 2;
/// This many cells take as long as a tile of the fused kernel.
const CELLS_PER_COST: u32 = 32;
const LOW_BITS: u64 = 0x0101_0101_0101_0101;

/// Eight bits as the lowest bits of eight bytes.
#[inline(always)]
fn bytes_of(bits: u8) -> u64 {
    let apart = u64::from(bits).wrapping_mul(LOW_BITS) & 0x8040_2010_0804_0201;
    (apart + 0x7f * LOW_BITS) >> 7 & LOW_BITS
}

/// One bit of each of a row's bytes.
#[inline(always)]
pub(super) fn low_bits(bytes: &[u8; SIDE], bit: usize) -> u64 {
    let mut bits = 0;
    for (at, eight) in bytes.as_chunks().0.iter().enumerate() {
        let apart = u64::from_le_bytes(*eight) >> bit & LOW_BITS;
        bits |= apart.wrapping_mul(0x0102_0408_1020_4080) >> 56 << (8 * at);
    }
    bits
}

#[inline(always)]
pub(super) fn step(
    tree: &RuleTree,
    boards: &[Bitboard],
    extent: Extent,
    next: &mut [Plane; MAX_PLANES],
) -> Written {
    let (mut cells, mut occupied) = ([0u8; ROWS * PITCH], EMPTY);
    for (row, bytes) in cells.as_chunks_mut::<PITCH>().0.iter_mut().enumerate() {
        let (mut words, mut west, mut east) = ([0; 8], 0, 0);
        for (bit, board) in boards.iter().enumerate() {
            for (word, eight) in words.iter_mut().zip(board[row].to_le_bytes()) {
                *word |= bytes_of(eight) << bit;
            }
            west |= ((board[ROWS + row] >> 63) as u8) << bit;
            east |= (board[ROWS + row] as u8 & 1) << bit;
            occupied[row] |= board[row];
            occupied[ROWS + row] |= board[ROWS + row];
        }
        bytes[1..=SIDE].copy_from_slice(words.map(u64::to_le_bytes).as_flattened());
        (bytes[0], bytes[1 + extent.width]) = (west, east);
    }

    let fills_void = tree.look_up(tree.inputs.iter().map(|_| 0)) != 0;
    let mut offsets = [0; 9];
    for (offset, [dx, dy]) in offsets.iter_mut().zip(&tree.inputs) {
        *offset = (dy + 1) as usize * PITCH + (dx + 1) as usize;
    }
    let (planes, mut looked_up) = ((tree.states - 1).ilog2() as usize + 1, 0);
    for y in 0..extent.height {
        let mut due = if fills_void { u64::MAX } else { 0 };
        for row in y..y + 3 {
            let (west, east) = beside(&occupied, row, extent.width);
            due |= west | occupied[row] | east;
        }
        due &= extent.columns();
        looked_up += due.count_ones();
        let mut outcomes = [0; SIDE];
        while due != 0 {
            let x = due.trailing_zeros() as usize;
            let around = &cells[y * PITCH + x..][..2 * PITCH + 3];
            outcomes[x] = tree.look_up(offsets[..tree.inputs.len()].iter().map(|at| around[*at]));
            due &= due - 1;
        }
        for (bit, plane) in next[..planes].iter_mut().enumerate() {
            plane[y] = low_bits(&outcomes, bit);
        }
    }
    let slowdown = tree.list.as_ref().map_or(1, |list| 8 + list.words() as u64 / 4);
    Written { planes, cost: 16 + slowdown * u64::from(looked_up / CELLS_PER_COST) }
}
