//! Sets of species.

use std::ops::{BitAnd, BitOr};

pub(crate) use lifepool_protocol::limits::{MAX_SPECIES, MAX_STATES};

/// For each species' number, the number that it becomes.
pub(crate) type SpeciesMap = [u8; MAX_STATES];

/// A bit for each of the first 16 species, which are all that a ruleset file can have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct SpeciesSet(u16);

impl SpeciesSet {
    /// Empty space alone.
    pub(crate) const VOID: Self = Self::of(0);

    pub(crate) const ALL: Self = Self(u16::MAX);

    pub(crate) const fn of(species: u8) -> Self {
        Self(1 << species)
    }

    pub(crate) fn insert(&mut self, species: u8) {
        *self = *self | Self::of(species);
    }

    pub(crate) fn contains(self, species: u8) -> bool {
        self.0 >> species & 1 == 1
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// The highest number in the set; 0 if it is empty.
    pub(crate) fn highest(self) -> u8 {
        self.0.checked_ilog2().unwrap_or(0) as u8
    }

    /// How many bit planes these species need.
    pub(crate) fn depth(self) -> usize {
        (u8::BITS - self.highest().leading_zeros()) as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = u8> {
        let mut rest = self.0;
        std::iter::from_fn(move || {
            let lowest = rest.trailing_zeros() as u8;
            rest &= rest.checked_sub(1)?;
            Some(lowest)
        })
    }
}

impl BitOr for SpeciesSet {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for SpeciesSet {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl FromIterator<u8> for SpeciesSet {
    fn from_iter<I: IntoIterator<Item = u8>>(species: I) -> Self {
        species.into_iter().fold(Self::default(), |set, one| set | Self::of(one))
    }
}
