//! The rolls of chance rules. Stored histories replay through these, so they never change.

use lifepool_protocol::codec::Plane;

use crate::hash::mix;

/// The rolls of one generation.
#[derive(Clone, Copy)]
pub(super) struct Dice(u64);

impl Dice {
    pub(super) fn new(seed: u64, generation: u64) -> Self {
        Self(mix(mix(seed).wrapping_add(generation)))
    }

    /// Keeps those `cells` of the tile at `corner` whose roll is below `odds`, out of 2³².
    /// `position` is the rule's among those of its species.
    #[inline(always)]
    pub(super) fn roll(self, cells: &mut Plane, corner: (u32, u32), position: usize, odds: u64) {
        for (y, row) in (u64::from(corner.1)..).zip(cells) {
            let key = self.0.wrapping_add((position as u64) << 48 | y << 24 | u64::from(corner.0));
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
