//! Runs a shape rule over a tile: by its table with AVX-512, and else by its circuit.

use lifepool_protocol::codec::Plane;

use super::counts::select;
use super::padded_tile::{Bitboard, ROWS, beside};
use crate::families::{Circuit, MAX_GATES};
use crate::tile::{BLANK, SIDE};

/// The rows that are done at once. So few keep all gates' values in the fastest cache.
const STRIP: usize = 32;
/// This many gates take as long as a tile of the fused kernel.
const GATES_PER_COST: usize = 16;

#[repr(align(64))]
pub(super) struct Kernel {
    values: [[u64; STRIP]; 2 + MAX_GATES],
    /// Each row, as seen from one cell to the east, from the cell itself, and from one to the west.
    columns: [[u64; ROWS]; 3],
}

impl Kernel {
    pub(super) const NEW: Self = {
        let mut values = [[0; STRIP]; 2 + MAX_GATES];
        values[1] = [u64::MAX; STRIP];
        Self { values, columns: [[0; ROWS]; 3] }
    };

    /// The cells that are alive next, and the cost of finding them.
    #[inline(always)]
    pub(super) fn lives(
        &mut self,
        circuit: &Circuit,
        alive: &Bitboard,
        width: usize,
    ) -> (Plane, u64) {
        for row in 0..ROWS {
            (self.columns[0][row], self.columns[2][row]) = beside(alive, row, width);
            self.columns[1][row] = alive[row];
        }
        let cost = (circuit.gates.len() / GATES_PER_COST) as u64;
        #[cfg(all(target_arch = "x86_64", not(feature = "without-avx512")))]
        if is_x86_feature_detected!("avx512vbmi") && is_x86_feature_detected!("avx512bw") {
            // SAFETY: the processor has the instructions that it uses.
            #[allow(unsafe_code)]
            return (unsafe { self.by_table(&circuit.table) }, cost);
        }
        (self.by_gates(circuit), cost)
    }

    /// Each cell is a byte of a vector. Its row and the one above choose a byte of the table, and the
    /// row below a bit of that.
    #[cfg(all(target_arch = "x86_64", not(feature = "without-avx512")))]
    #[target_feature(enable = "avx512vbmi,avx512bw")]
    fn by_table(&self, table: &[u64; 8]) -> Plane {
        use std::arch::x86_64::*;
        let [a, b, c, d, e, f, g, h] = table.map(u64::cast_signed);
        let table = _mm512_setr_epi64(a, b, c, d, e, f, g, h);
        let powers = _mm512_set1_epi64(0x8040_2010_0804_0201_u64.cast_signed());
        let three = |row: usize| {
            let west = _mm512_maskz_set1_epi8(self.columns[0][row], 4);
            let two = _mm512_mask_add_epi8(west, self.columns[1][row], west, _mm512_set1_epi8(2));
            _mm512_mask_add_epi8(two, self.columns[2][row], two, _mm512_set1_epi8(1))
        };
        let (mut above, mut own, mut lives) = (three(0), three(1), BLANK);
        for (y, cells) in lives.iter_mut().enumerate() {
            let (upper, below) =
                (_mm512_or_si512(_mm512_slli_epi16::<3>(above), own), three(y + 2));
            let outcomes = _mm512_permutexvar_epi8(upper, table);
            *cells = _mm512_test_epi8_mask(outcomes, _mm512_shuffle_epi8(powers, below));
            (above, own) = (own, below);
        }
        lives
    }

    #[inline(always)]
    fn by_gates(&mut self, circuit: &Circuit) -> Plane {
        let mut lives = BLANK;
        for top in (0..SIDE).step_by(STRIP) {
            for (at, gate) in circuit.gates.iter().enumerate() {
                let cell = usize::from(gate.cell);
                let cells = &self.columns[cell % 3][top + cell / 3..][..STRIP];
                let (if_dead, if_alive) = (
                    &self.values[usize::from(gate.if_dead)],
                    &self.values[usize::from(gate.if_alive)],
                );
                let mut value = [0; STRIP];
                for y in 0..STRIP {
                    value[y] = select(cells[y], if_dead[y], if_alive[y]);
                }
                self.values[2 + at] = value;
            }
            lives[top..top + STRIP].copy_from_slice(&self.values[usize::from(circuit.output)]);
        }
        lives
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_circuit_and_the_table_give_each_shapes_outcome() {
        let (mut random, mut kernel) = (fastrand::Rng::with_seed(1), Kernel::NEW);
        let outcomes = std::array::from_fn(|_| random.bool());
        let (circuit, alive) = (Circuit::of(&outcomes), std::array::from_fn(|_| random.u64(..)));
        let (lives, _) = kernel.lives(&circuit, &alive, SIDE);
        assert_eq!(lives, kernel.by_gates(&circuit));
        for (x, y) in (0..SIDE * SIDE).map(|at| (at % SIDE, at / SIDE)) {
            let cell = |at: usize| (kernel.columns[at % 3][y + at / 3] >> x & 1) as usize;
            assert_eq!(
                lives[y] >> x & 1 == 1,
                outcomes[(0..9).fold(0, |all, at| all << 1 | cell(at))]
            );
        }
    }
}
