//! Finds the first transition of a table that matches a cell, 64 transitions at a time.

/// Bounds the cost of a cell to some hundred times that of a tree's.
pub(super) const MAX_LISTED: usize = 1 << 14;

#[derive(Debug)]
pub(crate) struct TransitionList {
    states: usize,
    /// By input, by state, and by transition: a bit that is set if the transition takes that state there.
    matches: Vec<u64>,
    outcomes: Vec<u8>,
}

impl TransitionList {
    /// `takes` tells, by transition and input, whether a state matches. One transition matches any cell.
    pub(super) fn new(
        (inputs, states): (usize, usize),
        outcomes: Vec<u8>,
        takes: impl Fn(usize, usize, usize) -> bool,
    ) -> Self {
        let words = outcomes.len().div_ceil(64);
        let mut matches = vec![0; inputs * states * words];
        for (row, bits) in matches.chunks_mut(words).enumerate() {
            for transition in
                (0..outcomes.len()).filter(|it| takes(*it, row / states, row % states))
            {
                bits[transition / 64] |= 1 << (transition % 64);
            }
        }
        Self { states, matches, outcomes }
    }

    /// The words that a cell may have to try.
    pub(crate) fn words(&self) -> usize {
        self.outcomes.len().div_ceil(64)
    }

    pub(super) fn bytes(&self) -> usize {
        size_of_val(&self.matches[..])
    }

    pub(super) fn look_up(&self, species: impl Iterator<Item = u8>) -> u8 {
        let mut matching = [u64::MAX; MAX_LISTED / 64];
        let matching = &mut matching[..self.words()];
        for (input, one) in species.enumerate() {
            let row = input * self.states + usize::from(one).min(self.states - 1);
            let bits = &self.matches[row * self.words()..];
            matching.iter_mut().zip(bits).for_each(|(matching, bits)| *matching &= bits);
        }
        let first = matching.iter().position(|word| *word != 0);
        first.map_or(0, |at| self.outcomes[64 * at + matching[at].trailing_zeros() as usize])
    }
}
