//! Runs a shape rule's circuit over a tile.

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
        (lives, (circuit.gates.len() / GATES_PER_COST) as u64)
    }
}
