//! A pattern's text, its lines, and messages that name one of them.

use std::fmt::Display;

use lifepool_protocol::{ErrorCode::BadPattern, Refusal};

/// Ends a line where markup did, and is not counted in the lines' numbers.
pub(super) const SOFT_BREAK: char = '\u{b}';
pub(super) const LINE_ENDS: [char; 2] = ['\n', SOFT_BREAK];

/// A text. Each `part` that its methods take is a slice of it, and so knows its own place.
#[derive(Clone, Copy)]
pub(super) struct Source<'a>(pub(super) &'a str);

impl<'a> Source<'a> {
    fn start_of(self, part: &str) -> usize {
        part.as_ptr().addr() - self.0.as_ptr().addr()
    }

    pub(super) fn before(self, part: &str) -> &'a str {
        &self.0[..self.start_of(part)]
    }

    pub(super) fn after(self, part: &str) -> &'a str {
        &self.0[self.start_of(part) + part.len()..]
    }

    pub(super) fn starting_at(self, part: &str) -> &'a str {
        &self.0[self.start_of(part)..]
    }

    pub(super) fn ending_with(self, part: &str) -> &'a str {
        &self.0[..self.start_of(part) + part.len()]
    }

    pub(super) fn span(self, first: &str, last: &str) -> &'a str {
        Self(self.ending_with(last)).starting_at(first)
    }

    /// A sentence about the line on which `part` begins.
    pub(super) fn remark(self, part: &str, cause: impl Display) -> String {
        let number = self.before(part).matches('\n').count() + 1;
        format!("Line {number} of the pattern: {cause}.")
    }

    pub(super) fn refuse(self, part: &str, cause: impl Display) -> Refusal {
        BadPattern.because(self.remark(part, cause))
    }
}

/// White space, or the mark of a quotation in mail.
pub(super) fn is_gap(symbol: char) -> bool {
    symbol == '>' || symbol.is_whitespace()
}

/// Lines without their indentation or the marks of a quotation.
pub(super) fn lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    let lines = text.lines().flat_map(|line| line.split(SOFT_BREAK));
    lines.map(|line| line.trim_start_matches(is_gap).trim_end())
}

/// Those that are neither empty nor comments.
pub(super) fn data_lines(text: &str) -> impl DoubleEndedIterator<Item = &str> + Clone {
    lines(text).filter(|line| !line.is_empty() && !is_comment(line))
}

pub(super) fn is_comment(line: &str) -> bool {
    line.starts_with('#') || (line.starts_with('!') && line != "!")
}

/// The part of the last line that `before` has, which may be empty.
pub(super) fn lead(before: &str) -> &str {
    &before[before.rfind(LINE_ENDS).map_or(0, |at| at + 1)..]
}

/// The part of the first line that `after` has, which may be empty.
pub(super) fn rest_of_line(after: &str) -> &str {
    &after[..after.find(LINE_ENDS).unwrap_or(after.len())]
}

/// `text` up to the comment with which another file begins.
pub(super) fn up_to_next_file(text: &str) -> &str {
    let begins_file =
        |line: &&str| ["#Life", "[M2]", "!Name:"].iter().any(|it| line.starts_with(it));
    lines(text).find(begins_file).map_or(text, |line| Source(text).before(line))
}

/// At most the first `bytes` of `text`.
pub(super) fn head(text: &str, bytes: usize) -> &str {
    &text[..text.floor_char_boundary(bytes)]
}

/// At most its last `bytes`.
pub(super) fn tail(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}
