//! The numbered lines that each format's reader is given.

use lifepool_protocol::{ErrorCode::BadPattern, Refusal};

/// A line's number, and its text without indentation or the marks of a quotation.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}

impl<'a, T: Iterator<Item = Line<'a>> + Clone> Lines<'a> for T {}

pub(super) fn is_data((_, line): &Line) -> bool {
    !line.is_empty() && !line.starts_with('#') && (!line.starts_with('!') || *line == "!")
}

pub(super) fn at_line(number: usize, cause: impl std::fmt::Display) -> Refusal {
    BadPattern.because(format!("Line {number} of the pattern: {cause}."))
}
