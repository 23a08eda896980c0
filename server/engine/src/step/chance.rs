//! The rolls of chance rules. Stored histories replay through these, so they never change.

use lifepool_protocol::codec::Plane;

use crate::hash::{mix, multiplied};
use crate::tile::any;

/// What one row further down adds to a cell's key.
const ROW: u64 = 1 << 24;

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
    pub(super) fn leans_left(self, y: i32) -> bool {
        let row = mix(mix(self.seed) ^ u64::from(y as u32));
        let spell = (self.generation + row % LEAN_GENERATIONS) / LEAN_GENERATIONS;
        mix(row.wrapping_add(spell)) & 1 == 1
    }

    /// A bit for each row of a tile, from `top` down.
    pub(super) fn rows_leaning_left(self, top: i32) -> u64 {
        (0..u64::BITS).fold(0, |rows, y| rows | u64::from(self.leans_left(top + y as i32)) << y)
    }

    /// Keeps those `cells` of the tile at `corner` whose roll is below `odds`, out of 2³².
    /// `position` is the rule's among those of its species.
    #[inline(always)]
    pub(super) fn roll(self, cells: &mut Plane, corner: [i32; 2], position: usize, odds: u64) {
        let [x, y] = corner.map(|at| u64::from(at as u32));
        let key = self.key.wrapping_add(((position as u64) << 48) + y * ROW + x);
        roll(cells, key, odds);
    }
}

#[cfg_attr(
    not(feature = "without-avx512"),
    multiversion::multiversion(targets(
        "x86_64+avx512f+avx512vl+avx512dq+avx512bw+avx512cd+avx2+bmi1+bmi2+popcnt",
        "x86_64+avx2+bmi1+bmi2+popcnt",
    ))
)]
#[cfg_attr(
    feature = "without-avx512",
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
fn roll(cells: &mut Plane, key: u64, odds: u64) {
    // Narrower vectors cannot multiply words, nor count their zeros.
    let has_lanes = multiversion::target::target_cfg_f!(target_feature = "avx512f");
    // The last round of the mix changes only the lowest bit of a roll, and only of one above a half.
    let is_rough = odds < 1 << 31;
    match (has_lanes, is_rough) {
        (true, true) => roll_rows::<16, true>(cells, key, odds),
        (true, false) => roll_rows::<16, false>(cells, key, odds),
        (false, _) => roll_rows::<1, false>(cells, key, odds),
    }
}

/// Each lane has a row, and takes that row's cells one after the other.
#[inline(always)]
fn roll_rows<const LANES: usize, const IS_ROUGH: bool>(cells: &mut Plane, key: u64, odds: u64) {
    for (top, rows) in (0..).step_by(LANES).zip(cells.as_chunks_mut::<LANES>().0) {
        let (mut unrolled, mut lucky) = (*rows, [0; LANES]);
        let last_keys: [u64; LANES] =
            std::array::from_fn(|lane| key.wrapping_add((top + lane as u64) * ROW + 63));
        while any(&unrolled) {
            for lane in 0..LANES {
                let cell = unrolled[lane] & unrolled[lane].wrapping_neg();
                let key = last_keys[lane].wrapping_sub(cell.leading_zeros().into());
                let is_lucky =
                    if IS_ROUGH { multiplied(key) < odds << 32 } else { mix(key) >> 32 < odds };
                lucky[lane] |= if is_lucky { cell } else { 0 };
                unrolled[lane] ^= cell;
            }
        }
        *rows = lucky;
    }
}
