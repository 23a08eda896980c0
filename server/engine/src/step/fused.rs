//! Steps a tile in whose surroundings only empty space and one species meet.

use lifepool_protocol::codec::Plane;

use super::counts::{add, select};
use super::padded_tile::ROWS;
use super::surroundings::Surroundings;
use crate::rules::LifeLike;
use crate::tile::{SIDE, spread};

/// Writes where that species will be. `bit` is one that its number has.
#[inline(always)]
pub(super) fn step(around: &Surroundings, bit: usize, table: LifeLike, next: &mut Plane) {
    let (west_shift, east_shift) = (SIDE - around.north_west.width, around.extent.width - 1);
    let sum_of_three = |[west, cells, east]: [u64; 3]| {
        add(cells << 1 | (west << west_shift) >> 63, cells, cells >> 1 | (east & 1) << east_shift)
    };
    let [west, cells, east] = around.planes(1, bit);
    let (mut low, mut high) = ([0; ROWS], [0; ROWS]);
    for y in 0..SIDE {
        (low[y + 1], high[y + 1]) = sum_of_three([west[y], cells[y], east[y]]);
    }
    for (row, words) in around.rims(bit) {
        (low[row], high[row]) = sum_of_three(words);
    }

    // The bits of the sum of all nine cells, which rows can share unlike that of eight neighbours.
    let total = |y: usize| {
        let (ones, carry) = add(low[y], low[y + 1], low[y + 2]);
        let (twos, fours) = add(high[y], high[y + 1], high[y + 2]);
        [ones, twos ^ carry, fours ^ (twos & carry), fours & twos & carry]
    };
    let inside = around.extent.columns();
    if table == LifeLike::LIFE {
        // Its table has a much shorter circuit than the look-up below.
        for y in 0..SIDE {
            let [ones, twos, fours, _] = total(y);
            next[y] = select(fours, ones & twos, !(ones | twos) & cells[y]) & inside;
        }
    } else {
        let outcomes: [[u64; 2]; 10] = std::array::from_fn(|total| {
            [table.birth.contains(total), total > 0 && table.survival.contains(total - 1)]
                .map(|lives| spread(lives.into()))
        });
        for y in 0..SIDE {
            let [ones, twos, fours, eights] = total(y);
            let at = |total: usize| select(cells[y], outcomes[total][0], outcomes[total][1]);
            let pair = |first: usize| select(ones, at(first), at(first + 1));
            let (few, many) = (select(twos, pair(0), pair(2)), select(twos, pair(4), pair(6)));
            next[y] = select(eights, select(fours, few, many), pair(8)) & inside;
        }
    }
    next[around.extent.height..].fill(0);
}
