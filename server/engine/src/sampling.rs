//! Halves a grid's sides so that each region keeps its share of every species.

use lifepool_protocol::codec::Plane;

use crate::hash::mix;
use crate::pyramid::{EVEN_BITS, HALF, close_gaps};
use crate::tile::{BLANK, SIDE, Tile};

/// A block of this many dots each way is never left empty if it has any cell.
const BLOCK: usize = 4;
/// The lowest bit of each block's part of a row.
const BLOCK_STARTS: u64 = 0x1111_1111_1111_1111;

/// Each dot takes one of its four cells. Which one is fixed, so that still cells give still dots,
/// and irregular, so that stripes and grids are sampled fairly. `highest` has the same dots with
/// the highest species of each.
#[inline(always)]
pub(crate) fn sample(quarters: [&Tile; 4], highest: &[Plane]) -> Vec<Plane> {
    let mut sampled = vec![BLANK; highest.len()];
    for (quarter, tile) in quarters.into_iter().enumerate() {
        for y in 0..HALF {
            let choices = mix((quarter * HALF + y + 1) as u64);
            let (takes_right, lower) = (choices & EVEN_BITS, choices >> 1 & EVEN_BITS);
            let takes_lower = lower | lower << 1;
            for (dots, plane) in sampled.iter_mut().zip(tile.planes()) {
                let pairs = plane[2 * y] & !takes_lower | plane[2 * y + 1] & takes_lower;
                let cells = (pairs & !takes_right | pairs >> 1 & takes_right) & EVEN_BITS;
                dots[quarter / 2 * HALF + y] |= close_gaps(cells) << (quarter % 2 * HALF);
            }
        }
    }
    keep_lone_cells(&mut sampled, highest);
    sampled
}

/// Gives each block that the samples left empty its first dot that has a cell.
#[inline(always)]
fn keep_lone_cells(sampled: &mut [Plane], highest: &[Plane]) {
    let occupied = |planes: &[Plane], y: usize| planes.iter().fold(0, |all, it| all | it[y]);
    for top in (0..SIDE).step_by(BLOCK) {
        let rows = top..top + BLOCK;
        let mut empty = !whole_blocks(rows.clone().fold(0, |all, y| all | occupied(sampled, y)));
        for y in rows {
            let kept = first_of_each_block(occupied(highest, y) & empty);
            empty &= !whole_blocks(kept);
            (0..highest.len()).for_each(|bit| sampled[bit][y] |= highest[bit][y] & kept);
        }
    }
}

/// All the bits of the blocks that have any.
#[inline(always)]
fn whole_blocks(bits: u64) -> u64 {
    ((bits | bits >> 1 | bits >> 2 | bits >> 3) & BLOCK_STARTS) * 0xf
}

#[inline(always)]
fn first_of_each_block(bits: u64) -> u64 {
    let shifted = |by: u32| bits << by & (BLOCK_STARTS * (0xf << by & 0xf));
    bits & !(shifted(1) | shifted(2) | shifted(3))
}
