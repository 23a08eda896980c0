//! Sets of tiles that cost as much as their rows in use, however large the world.

use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::limits::MAX_SIDE;

use crate::grid::Grid;

/// A bit for each column, or for each row.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Bits([u64; (MAX_SIDE / TILE_SIDE / u64::BITS) as usize]);

impl Bits {
    #[inline(always)]
    pub(super) fn insert(&mut self, at: usize) {
        self.insert_if(at, true);
    }

    /// Without a branch, for conditions that a processor cannot foresee.
    #[inline(always)]
    pub(super) fn insert_if(&mut self, at: usize, condition: bool) {
        self.0[at / 64] |= u64::from(condition) << (at % 64);
    }

    #[inline(always)]
    pub(super) fn iter(self) -> impl Iterator<Item = usize> {
        let (mut words, mut word) = (self.0, 0);
        std::iter::from_fn(move || {
            while *words.get(word)? == 0 {
                word += 1;
            }
            let bit = words[word].trailing_zeros() as usize;
            words[word] &= words[word] - 1;
            Some(word * 64 + bit)
        })
    }
}

#[derive(Clone, Debug)]
pub(super) struct TileSet {
    rows: Vec<Bits>,
    used: Bits,
}

impl TileSet {
    pub(super) fn full(columns: usize, rows: usize) -> Self {
        let up_to = |count| {
            let mut bits = Bits::default();
            (0..count).for_each(|at| bits.insert(at));
            bits
        };
        Self { rows: vec![up_to(columns); rows], used: up_to(rows) }
    }

    pub(super) fn add(&mut self, row: usize, columns: Bits) {
        if columns != Bits::default() {
            self.used.insert(row);
            self.rows[row].0.iter_mut().zip(columns.0).for_each(|(own, more)| *own |= more);
        }
    }

    /// Adds the tiles that have a cell within `reach` of the border.
    pub(super) fn add_border(&mut self, grid: &Grid, reach: u32) {
        let is_near = |at: usize, side: u32| at == 0 || (at as u32 + 1) * TILE_SIDE + reach > side;
        let (mut all, mut outer) = (Bits::default(), Bits::default());
        for column in 0..grid.columns() {
            all.insert(column);
            outer.insert_if(column, is_near(column, grid.size().width));
        }
        for row in 0..grid.rows() {
            self.add(row, if is_near(row, grid.size().height) { all } else { outer });
        }
    }

    /// Takes out each row that has tiles, from the top.
    pub(super) fn drain(&mut self) -> impl Iterator<Item = (usize, Bits)> {
        std::mem::take(&mut self.used).iter().map(|row| (row, std::mem::take(&mut self.rows[row])))
    }
}
