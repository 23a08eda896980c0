//! Calm mode: a flickering cell shows as a steady blend of its last two species.

use lifepool_protocol::common::look::CALM_HOLD_MS;

/// The hold, in frames. Counting those rather than time keeps a stall from ending in a flash.
pub(crate) fn hold_at(speed: u32) -> u8 {
    (speed.min(30) * CALM_HOLD_MS).div_ceil(1000) as u8
}

/// The recent past of some cells.
pub(super) struct Calm {
    /// Each cell's species, and the one to mix it with.
    pub(super) shades: Vec<[u8; 2]>,
    /// For each cell, the frames that are left of the hold since it last changed.
    holds: Vec<u8>,
}

impl Calm {
    pub(super) fn new(cells: &[u8]) -> Self {
        Self { shades: cells.iter().map(|it| [*it; 2]).collect(), holds: vec![0; cells.len()] }
    }

    /// Holds run out only as the world has `advanced`. Tells whether any is left.
    pub(super) fn update(&mut self, cells: &[u8], hold: u8, advanced: bool) -> bool {
        for ((shown, left), &species) in self.shades.iter_mut().zip(&mut self.holds).zip(cells) {
            let before = shown[0];
            if species != before {
                // Within one generation, a change is somebody's edit.
                *shown = [species, if advanced && *left > 0 { before } else { species }];
                *left = hold;
            } else if advanced && *left > 0 {
                *left -= 1;
                if *left == 0 {
                    *shown = [species; 2];
                }
            }
        }
        self.holds.iter().any(|left| *left > 0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_blinking_cell_is_a_blend_until_it_rests() {
        let mut calm = Calm::new(&[0]);
        let shades =
            [1, 0, 1, 1, 1].map(|species| (calm.update(&[species], 2, true), calm.shades[0]));
        assert_eq!(
            shades,
            [(true, [1, 1]), (true, [0, 1]), (true, [1, 0]), (true, [1, 0]), (false, [1, 1])]
        );
    }
}
