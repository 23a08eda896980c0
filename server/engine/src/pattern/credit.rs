//! Reads a pattern's name, author and comments, and keeps only what is safe to write again.

use lifepool_protocol::Credit;

use super::lines::lines;
use super::{locate, markup, rule_lines};

/// In characters. What is longer is cut.
const MAX_NAME: usize = 80;
const MAX_AUTHOR: usize = 200;
const MAX_COMMENT: usize = 2000;
/// Of all comments, with their marks. Later ones are left out.
const MAX_BYTES: usize = 16 * 1024;
/// Bounds the work on a file of nothing but comments.
const MAX_LINES: usize = 1024;

enum Field {
    Name,
    Author,
    Comment,
}

/// The first that fits a line decides. The last counts only in plaintext.
const MARKS: [(&str, Field); 11] = [
    ("#N ", Field::Name),
    ("#D Name:", Field::Name),
    ("!Name:", Field::Name),
    ("#O ", Field::Author),
    ("#D Author:", Field::Author),
    ("!Author:", Field::Author),
    ("#C", Field::Comment),
    ("#c", Field::Comment),
    ("#D", Field::Comment),
    ("# ", Field::Comment),
    ("!", Field::Comment),
];

/// `texts` are the parts of a file that may have comments, in order.
pub(super) fn read<'a>(texts: impl IntoIterator<Item = &'a str>, is_plaintext: bool) -> Credit {
    let marked = texts.into_iter().flat_map(lines).filter_map(|line| {
        let (mark, field) = MARKS.iter().find(|(mark, _)| line.starts_with(mark))?;
        let is_prose = *mark == "!" && !is_plaintext;
        let is_data = line.starts_with("#CXRLE") || line.starts_with("!Rule:");
        let text = &line[mark.len()..];
        (!is_prose && !is_data).then_some((field, text.strip_prefix(' ').unwrap_or(text)))
    });
    let (mut credit, mut bytes) = (Credit::default(), 0);
    for (field, text) in marked.take(MAX_LINES) {
        let words = text.trim_matches(|it: char| it.is_whitespace() || is_unsafe(it));
        match field {
            Field::Name if credit.name.is_none() => credit.name = kept("#N", words, MAX_NAME),
            Field::Author if credit.author.is_none() => {
                credit.author = kept("#O", words, MAX_AUTHOR);
            }
            _ if bytes <= MAX_BYTES
                && let Some(comment) = kept("#C", text, MAX_COMMENT) =>
            {
                bytes += comment.len() + "#C \n".len();
                credit.comments.extend((bytes <= MAX_BYTES).then_some(comment));
            }
            _ => {}
        }
    }
    credit
}

/// Where a file's line breaks became spaces, its comments stand before its header on one line.
pub(super) fn run_together(line: &str) -> impl Iterator<Item = &str> {
    let starts = line
        .match_indices('#')
        .map(|(at, _)| at)
        .filter(|at| ["#N ", "#O ", "#C "].iter().any(|mark| line[*at..].starts_with(mark)));
    starts.clone().zip(starts.skip(1).chain([line.len()])).map(|(start, end)| &line[start..end])
}

/// `text` as one line, unless a reader would take more than words from it behind that `mark`: a
/// line break in markup, a rule, a script that changes cells, or another pattern.
fn kept(mark: &str, text: &str, most: usize) -> Option<String> {
    let text: String =
        text.chars().take(most).map(|it| if is_unsafe(it) { ' ' } else { it }).collect();
    let text = text.trim_end();
    let line = format!("{mark} {text}\n#\n");
    let unwrapped = markup::unwrap(&line);
    let is_only_words = unwrapped.text == line
        && unwrapped.cell_command.is_none()
        && !lines(&line).any(rule_lines::gives_rule)
        && locate::find(&line).is_none();
    (is_only_words && !text.is_empty()).then(|| text.into())
}

/// Whether it could break a line, or turn the direction of the text after it.
fn is_unsafe(letter: char) -> bool {
    letter.is_control() || matches!(letter, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// Whether a reader of this text, in a file that names no rule, might wonder about the rule.
pub(crate) fn mentions_rule(comments: &str) -> bool {
    lines(comments).any(rule_lines::is_about_rule)
}
