//! The rolls of chance rules. Stored histories replay through these, so they never change.

use lifepool_protocol::codec::Plane;

use crate::hash::mix;

/// A row leans one way for this many generations, so that a liquid flows and does not just jitter.
const LEAN_GENERATIONS: u64 = 32;

/// The rolls of one generation.
#[derive(Clone, Copy)]
pub(super) struct Dice {
    key: u64,
    seed: u64,
    generation: u64,
}

impl Dice {
    pub(super) fn new(seed: u64, generation: u64) -> Self {
        Self { key: mix(mix(seed).wrapping_add(generation)), seed, generation }
    }

    /// Whether the cells of a row prefer to swap to the left. Rows do not all turn at once.
    pub(super) fn leans_left(self, y: u32) -> bool {
        let row = mix(mix(self.seed) ^ u64::from(y));
        let spell = (self.generation + row % LEAN_GENERATIONS) / LEAN_GENERATIONS;
        mix(row.wrapping_add(spell)) & 1 == 1
    }

    /// A bit for each row of a tile, from `top` down.
    pub(super) fn rows_leaning_left(self, top: u32) -> u64 {
        (0..u64::BITS).fold(0, |rows, y| rows | u64::from(self.leans_left(top + y)) << y)
    }

    /// Keeps those `cells` of the tile at `corner` whose roll is below `odds`, out of 2³².
    /// `position` is the rule's among those of its species.
    #[inline(always)]
    pub(super) fn roll(self, cells: &mut Plane, corner: (u32, u32), position: usize, odds: u64) {
        for (y, row) in (u64::from(corner.1)..).zip(cells) {
            let key =
                self.key.wrapping_add((position as u64) << 48 | y << 24 | u64::from(corner.0));
            let (mut unrolled, mut lucky) = (*row, 0);
            while unrolled != 0 {
                let x = unrolled.trailing_zeros();
                lucky |= u64::from(mix(key.wrapping_add(x.into())) >> 32 < odds) << x;
                unrolled &= unrolled - 1;
            }
            *row = lucky;
        }
    }
}
