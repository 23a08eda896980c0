//! Sets of a cell's eight neighbours, and their names.

use lifepool_protocol::Direction;
use lifepool_protocol::common::choices::{DIRECTIONS, PLACES};

/// From a cell to each neighbour, row by row. A neighbour's number is its place in this list.
pub(crate) const OFFSETS: [[i32; 2]; 8] =
    [[-1, -1], [0, -1], [1, -1], [-1, 0], [1, 0], [-1, 1], [0, 1], [1, 1]];

/// The number that a cell has, as seen from its `neighbour`.
pub(crate) const fn opposite(neighbour: usize) -> usize {
    7 - neighbour
}

/// A bit for each neighbour's number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Neighbours(u8);

impl Neighbours {
    pub(crate) const ALL: Self = Self(u8::MAX);

    /// Reads `above` or `sides, row-below`. The error is a name that it does not know.
    pub(super) fn parse(text: &str) -> Result<Self, &str> {
        text.split(',').map(str::trim).try_fold(Self(0), |all, name| {
            let plain = name.to_lowercase().replace([' ', '_'], "-");
            let (bits, ..) = PLACES.iter().find(|(_, known, _)| *known == plain).ok_or(name)?;
            Ok(Self(all.0 | bits))
        })
    }

    /// None stands for all eight.
    pub(super) fn of(directions: &[Direction]) -> Self {
        let has = |at: &usize| directions.is_empty() || directions.contains(&DIRECTIONS[*at]);
        Self((0..8).filter(has).fold(0, |bits, at| bits | 1 << at))
    }

    pub(super) fn directions(self) -> Vec<Direction> {
        self.iter().map(|at| DIRECTIONS[at]).collect()
    }

    /// As [`Neighbours::parse`] reads it.
    pub(super) fn text(self) -> String {
        self.places().map(|(name, _)| name).collect::<Vec<_>>().join(", ")
    }

    /// The fewest places that it is made of, each with its name and its words in a sentence.
    pub(super) fn places(self) -> impl Iterator<Item = (&'static str, &'static str)> {
        let mut rest = self.0;
        PLACES.into_iter().filter_map(move |(bits, name, words)| {
            rest = (rest & bits == bits).then_some(rest & !bits)?;
            Some((name, words))
        })
    }

    #[inline]
    pub(crate) fn contains(self, neighbour: usize) -> bool {
        self.0 >> neighbour & 1 == 1
    }

    #[inline]
    pub(crate) fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    pub(crate) fn iter(self) -> impl Iterator<Item = usize> {
        (0..8).filter(move |neighbour| self.contains(*neighbour))
    }
}
