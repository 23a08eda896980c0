//! Sets of neighbour counts.

use std::ops::RangeInclusive;

/// A bit for each count from 0 to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Counts(u16);

impl Counts {
    /// No neighbour.
    pub(crate) const NONE: Self = Self(1);
    /// One or more.
    pub(crate) const SOME: Self = Self(0b1_1111_1110);

    /// No count at all.
    pub(super) const EMPTY: Self = Self(0);

    pub(super) const fn span(low: u8, high: u8) -> Self {
        Self((2 << high) - (1 << low))
    }

    pub(super) fn with(self, more: Self) -> Self {
        Self(self.0 | more.0)
    }

    /// Reads `3`, `2-3` or `0-1,4-8`.
    pub(super) fn parse(text: &str) -> Option<Self> {
        let count = |text: &str| text.trim().parse::<u8>().ok().filter(|count| *count <= 8);
        text.split(',').try_fold(Self::EMPTY, |all, span| {
            let (low, high) = span.split_once(['-', '–']).unwrap_or((span, span));
            let (low, high) = (count(low)?, count(high)?);
            (low <= high).then(|| all.with(Self::span(low, high)))
        })
    }

    /// Reads half a rulestring, such as `23`.
    pub(super) fn from_digits(text: &str) -> Option<Self> {
        text.chars().try_fold(Self(0), |all, digit| Some(Self(all.0 | 1 << digit.to_digit(9)?)))
    }

    /// As [`Counts::parse`] reads it.
    pub(super) fn text(self) -> String {
        let span = |span: RangeInclusive<usize>| match span.into_inner() {
            (low, high) if low == high => low.to_string(),
            (low, high) => format!("{low}-{high}"),
        };
        self.spans().into_iter().map(span).collect::<Vec<_>>().join(",")
    }

    pub(super) fn digits(self) -> String {
        self.iter().map(|count| count.to_string()).collect()
    }

    #[inline]
    pub(crate) fn contains(self, count: usize) -> bool {
        self.0 >> count & 1 == 1
    }

    pub(super) fn is_empty(self) -> bool {
        self.0 == 0
    }

    pub(super) fn others(self) -> Self {
        Self(self.0 ^ (Self::NONE.0 | Self::SOME.0))
    }

    pub(super) fn spans(self) -> Vec<RangeInclusive<usize>> {
        let counts: Vec<usize> = self.iter().collect();
        counts.chunk_by(|a, b| a + 1 == *b).map(|span| span[0]..=span[span.len() - 1]).collect()
    }

    fn iter(self) -> impl Iterator<Item = usize> {
        (0..=8).filter(move |count| self.contains(*count))
    }
}
