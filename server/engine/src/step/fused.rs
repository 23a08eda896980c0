//! Steps a tile in whose surroundings only empty space and one species meet.

use lifepool_protocol::codec::Plane;

use super::counts::{Word, add, select};
use super::padded_tile::ROWS;
use super::surroundings::Surroundings;
use crate::rules::LifeLike;
use crate::tile::SIDE;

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

    let inside = around.extent.columns();
    let rows = |y: usize| [(low[y], high[y]), (low[y + 1], high[y + 1]), (low[y + 2], high[y + 2])];
    if table == LifeLike::LIFE {
        for y in 0..SIDE {
            next[y] = Outcomes::of_life(rows(y), cells[y]) & inside;
        }
    } else {
        let outcomes = Outcomes::new(table);
        for y in 0..SIDE {
            next[y] = outcomes.of(rows(y), cells[y]) & inside;
        }
    }
    next[around.extent.height..].fill(0);
}

/// For each sum of nine cells, whether the middle one is alive next: if it is dead, and if it is alive.
/// Rows can share that sum, unlike the sum of eight neighbours.
pub(crate) struct Outcomes<W>([[W; 2]; 10]);

impl<W: Word> Outcomes<W> {
    #[inline(always)]
    pub(crate) fn new(table: LifeLike) -> Self {
        Self(std::array::from_fn(|total| {
            [table.birth.contains(total), total > 0 && table.survival.contains(total - 1)]
                .map(|lives| if lives { !W::default() } else { W::default() })
        }))
    }

    /// The next `cells`, from the low and the high bit of the sums of three cells in three rows.
    #[inline(always)]
    pub(crate) fn of(&self, [above, own, below]: [(W, W); 3], cells: W) -> W {
        let ((ones, carry), (twos, fours)) =
            (add(above.0, own.0, below.0), add(above.1, own.1, below.1));
        let (twos, fours, eights) = (twos ^ carry, fours ^ (twos & carry), fours & twos & carry);
        let at = |total: usize| select(cells, self.0[total][0], self.0[total][1]);
        let pair = |first: usize| select(ones, at(first), at(first + 1));
        let (few, many) = (select(twos, pair(0), pair(2)), select(twos, pair(4), pair(6)));
        select(eights, select(fours, few, many), pair(8))
    }

    /// The same under Life, whose table has a much shorter circuit.
    #[inline(always)]
    pub(crate) fn of_life([above, own, below]: [(W, W); 3], cells: W) -> W {
        let ((ones, carry), (twos, fours)) =
            (add(above.0, own.0, below.0), add(above.1, own.1, below.1));
        let (has_one_two, has_two_twos) =
            ((carry ^ twos) & !fours, !(carry ^ twos) & (carry ^ fours));
        select(ones, has_two_twos & cells, has_one_two)
    }
}
