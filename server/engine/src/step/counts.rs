//! Counts the neighbours of all cells of a tile at once, a bit of each count per plane.

use std::ops::{BitAnd, BitOr, BitXor, Not};

use lifepool_protocol::codec::Plane;

use super::padded_tile::{Bitboard, PaddedTile, ROWS, beside, neighbour_plane};
use crate::rules::{CountTest, Counts, Neighbours};
use crate::species::SpeciesSet;
use crate::tile::{BLANK, SIDE, spread};

/// A bit for each of some cells.
pub(crate) trait Word:
    Copy
    + Default
    + Not<Output = Self>
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
{
}

impl Word for u32 {}
impl Word for u64 {}

/// Remembers the counts of the current tile, since rules tend to ask for the same ones.
#[derive(Default)]
pub(super) struct CountCache {
    known: Vec<(SpeciesSet, [Plane; 4])>,
    /// The cells that have any such neighbour.
    touching: Vec<(SpeciesSet, Plane)>,
}

impl CountCache {
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.known.clear();
        self.touching.clear();
    }

    /// Keeps those `cells` for which `condition` holds.
    #[inline(always)]
    pub(super) fn narrow(&mut self, cells: &mut Plane, condition: &CountTest, padded: &PaddedTile) {
        let counted = condition.counted & padded.present;
        if condition.among != Neighbours::ALL {
            return keep_counts_among(cells, &padded.union(counted), padded.width, condition);
        }
        if let Counts::NONE | Counts::SOME = condition.accepted {
            let index = self.touching.iter().position(|(species, _)| *species == counted);
            if index.is_none() && counted.len() == 1 {
                self.touching
                    .push((counted, touching(padded.board(counted.highest()), padded.width)));
            } else if index.is_none() {
                self.touching.push((counted, touching(&padded.union(counted), padded.width)));
            }
            let touching = &self.touching[index.unwrap_or(self.touching.len() - 1)].1;
            let flip = spread((condition.accepted == Counts::NONE).into());
            for y in 0..SIDE {
                cells[y] &= touching[y] ^ flip;
            }
            return;
        }
        let index = self.known.iter().position(|(species, _)| *species == counted);
        if index.is_none() {
            self.known.push((counted, count(&padded.union(counted), padded.width)));
        }
        keep_counts(
            cells,
            &self.known[index.unwrap_or(self.known.len() - 1)].1,
            condition.accepted,
        );
    }
}

/// As [`CountCache::narrow`], for a condition that counts only some of the neighbours.
#[inline(always)]
fn keep_counts_among(cells: &mut Plane, board: &Bitboard, width: usize, condition: &CountTest) {
    let mut bits = [BLANK; 4];
    for neighbour in 0..8 {
        if !condition.among.contains(neighbour) {
            continue;
        }
        // Seven neighbours at most, so three bits hold the sum.
        let added = neighbour_plane(board, neighbour, width);
        for y in 0..SIDE {
            let carry = bits[0][y] & added[y];
            bits[0][y] ^= added[y];
            bits[2][y] |= bits[1][y] & carry;
            bits[1][y] ^= carry;
        }
    }
    keep_counts(cells, &bits, condition.accepted);
}

/// Whether a cell has such a neighbour at all is much cheaper to find than how many.
#[inline(always)]
fn touching(board: &Bitboard, width: usize) -> Plane {
    let (mut cells, (rows, ends)) = (BLANK, board.split_at(ROWS));
    for y in 0..SIDE {
        let upright = rows[y] | rows[y + 2];
        let (three, ends) = (upright | rows[y + 1], ends[y] | ends[y + 1] | ends[y + 2]);
        cells[y] = upright | three << 1 | ends >> 63 | three >> 1 | (ends & 1) << (width - 1);
    }
    cells
}

/// The low and the high bit of a sum of three bits.
#[inline(always)]
pub(crate) fn add<W: Word>(a: W, b: W, c: W) -> (W, W) {
    (a ^ b ^ c, a & b | (a ^ b) & c)
}

#[inline(always)]
pub(super) fn select<W: Word>(bit: W, clear: W, set: W) -> W {
    clear ^ bit & (clear ^ set)
}

#[inline(always)]
fn count(board: &Bitboard, width: usize) -> [Plane; 4] {
    let (mut low, mut high) = ([0; ROWS], [0; ROWS]);
    for row in 0..ROWS {
        let (west, east) = beside(board, row, width);
        (low[row], high[row]) = add(west, board[row], east);
    }
    let mut bits = [BLANK; 4];
    for y in 0..SIDE {
        let (west, east) = beside(board, y + 1, width);
        let (ones, carry) = add(low[y], west ^ east, low[y + 2]);
        let (twos, fours) = add(high[y], west & east, high[y + 2]);
        bits[0][y] = ones;
        bits[1][y] = twos ^ carry;
        bits[2][y] = fours ^ (twos & carry);
        bits[3][y] = fours & twos & carry;
    }
    bits
}

/// Looks each cell's count up in `accepted`, by a tree of selections.
#[inline(always)]
fn keep_counts(cells: &mut Plane, bits: &[Plane; 4], accepted: Counts) {
    let table: [u64; 9] = std::array::from_fn(|count| spread(accepted.contains(count).into()));
    for y in 0..SIDE {
        let pair = |first: usize| select(bits[0][y], table[first], table[first + 1]);
        let low = select(bits[1][y], pair(0), pair(2));
        let high = select(bits[1][y], pair(4), pair(6));
        cells[y] &= select(bits[3][y], select(bits[2][y], low, high), table[8]);
    }
}
