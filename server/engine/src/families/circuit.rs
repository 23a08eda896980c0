//! A function of nine cells as a list of selections, so that 64 cells take it in one word.

use rustc_hash::FxHashMap;

/// A decision diagram of nine inputs has no more nodes.
pub(crate) const MAX_GATES: usize = 141;

/// Orders in which to decide on the cells, which are numbered in reading order. The size of a
/// diagram depends on that.
const ORDERS: [[u8; 9]; 5] = [
    [4, 0, 1, 2, 5, 8, 7, 6, 3],
    [0, 1, 2, 5, 8, 7, 6, 3, 4],
    [4, 0, 2, 8, 6, 1, 5, 7, 3],
    [4, 1, 5, 7, 3, 0, 2, 8, 6],
    [0, 1, 2, 3, 4, 5, 6, 7, 8],
];

/// Values are numbered: 0 and 1 stand for themselves, and each gate's follows.
#[derive(Debug, Default)]
pub(crate) struct Circuit {
    pub(crate) gates: Vec<Gate>,
    pub(crate) output: u8,
    /// The same function as a bit for each shape, for processors that can look 64 of those up at once.
    #[cfg_attr(any(not(target_arch = "x86_64"), feature = "without-avx512"), expect(dead_code))]
    pub(crate) table: [u64; 8],
}

/// Gives one of two earlier values, by whether a cell is alive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Gate {
    pub(crate) cell: u8,
    pub(crate) if_dead: u8,
    pub(crate) if_alive: u8,
}

impl Circuit {
    /// `outcomes` go by a shape's index.
    pub(crate) fn of(outcomes: &[bool; 512]) -> Self {
        let circuits = ORDERS.iter().map(|order| {
            let mut circuit = Self::default();
            circuit.output = circuit.decide(order, 0, outcomes, &mut FxHashMap::default());
            circuit
        });
        let word = |at: usize| {
            outcomes[64 * at..][..64].iter().rfold(0, |all, it| all << 1 | u64::from(*it))
        };
        let smallest = circuits.min_by_key(|circuit| circuit.gates.len()).unwrap_or_default();
        Self { table: std::array::from_fn(word), ..smallest }
    }

    /// The value for the cells that are left, once the others are as in `index`.
    fn decide(
        &mut self,
        cells: &[u8],
        index: usize,
        outcomes: &[bool; 512],
        known: &mut FxHashMap<Gate, u8>,
    ) -> u8 {
        let Some((&cell, rest)) = cells.split_first() else { return outcomes[index].into() };
        let [if_dead, if_alive] =
            [0, 256 >> cell].map(|bit| self.decide(rest, index | bit, outcomes, known));
        if if_dead == if_alive {
            return if_dead;
        }
        *known.entry(Gate { cell, if_dead, if_alive }).or_insert_with_key(|gate| {
            self.gates.push(*gate);
            self.gates.len() as u8 + 1
        })
    }
}
