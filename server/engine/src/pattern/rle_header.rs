//! The header of RLE: fields such as `x = 3`, in any order, on one line or on several.

use super::lines::{Source, head, is_comment, is_gap, lead, lines, rest_of_line, tail};
use super::rle_words::{self, is_piece_of_row, is_rle};
use crate::rules::Ruleset;

/// These bound the search: signs of equality that are tried, fields, and bytes of a value.
const MAX_CANDIDATES: usize = 1024;
const MAX_FIELDS: usize = 16;
const MAX_VALUE_BYTES: usize = 288;
/// How far cells may be from a header that does not begin its line.
const MAX_BYTES_TO_CELLS: usize = 4096;

pub(super) struct Header<'a> {
    pub(super) text: &'a str,
    /// Only a hint, which is often wrong. A side that is no number is 0.
    pub(super) size: [u64; 2],
    pub(super) rule: Option<&'a str>,
    /// The text from its first cell on.
    pub(super) rest: &'a str,
}

/// The headers that begin in `candidates`, which are lines of `text`.
pub(super) fn find<'a>(
    text: &'a str,
    candidates: impl Iterator<Item = &'a str>,
) -> impl Iterator<Item = Header<'a>> {
    let starts = candidates.flat_map(|line| line.match_indices('=').map(|(at, _)| &line[..at]));
    starts.take(MAX_CANDIDATES).filter_map(move |start| {
        // The key may be glued to a label, such as a forum puts above its code.
        let start = start.trim_end();
        let key = ["x", "y", "rule"].iter().find_map(|key| {
            let end = start.get(start.len().checked_sub(key.len())?..)?;
            end.eq_ignore_ascii_case(key).then_some(end)
        })?;
        let source = Source(text);
        let begins_line = lead(tail(source.before(key), MAX_VALUE_BYTES)).chars().all(is_gap);
        parse(source.starting_at(key), begins_line)
    })
}

/// A header has a size, and either begins its line or is followed by cells, as a sentence is not.
fn parse(text: &str, begins_line: bool) -> Option<Header<'_>> {
    let (mut known, mut rest) = ([None; 3], text);
    for _ in 0..MAX_FIELDS {
        let Some((key, value, after)) = field(rest) else { break };
        let index = ["x", "y", "rule"].iter().position(|it| it.eq_ignore_ascii_case(key));
        // A key that comes again belongs to a later header, which is nearer to the cells.
        if index.is_some_and(|index| known[index].replace(value).is_some()) {
            return None;
        }
        rest = after;
    }
    let [Some(width), Some(height), rule] = known else { return None };
    let is_number = |side: &str| {
        let digits = side.strip_prefix('-').unwrap_or(side);
        !digits.is_empty() && digits.bytes().all(|digit| digit.is_ascii_digit())
    };
    let has_cells = || rle_words::begins(first_cells(head(rest, MAX_BYTES_TO_CELLS)));
    let is_header = is_number(width) && (begins_line || is_number(height) && has_cells());
    is_header.then(|| Header {
        text: Source(text).before(rest),
        size: [width, height].map(|side| side.parse().unwrap_or(0)),
        rule: rule.map(|rule| rule.trim_end_matches('.')).filter(|rule| !rule.is_empty()),
        rest: first_cells(rest),
    })
}

fn first_cells(after_header: &str) -> &str {
    let rest = after_header.trim_start_matches([',', ';']);
    let mut lines = (0..).zip(lines(rest));
    let first = lines.find(|(at, line)| !line.is_empty() && (*at == 0 || !is_comment(line)));
    first.map_or(&rest[rest.len()..], |(_, line)| Source(rest).starting_at(line))
}

/// The key and value that `text` begins with, and the rest of it.
fn field(text: &str) -> Option<(&str, &str, &str)> {
    let text = text.trim_start_matches(|symbol| is_gap(symbol) || ",;".contains(symbol));
    let end = head(text, MAX_VALUE_BYTES).find(|it: char| !it.is_alphanumeric() && it != '_')?;
    let (key, rest) = text.split_at(end);
    let rest = rest.trim_start_matches(is_gap).strip_prefix('=')?;
    let (value, rest) = value(rest, key.eq_ignore_ascii_case("rule"));
    (key.starts_with(char::is_alphabetic) && !is_piece_of_row(key)).then_some((key, value, rest))
}

/// The value that `text` begins with, and the rest of it.
pub(super) fn value(text: &str, is_rule: bool) -> (&str, &str) {
    let source = Source(text);
    let start = head(text.trim_start_matches(is_gap), MAX_VALUE_BYTES);
    let mut value = match start.find(')') {
        Some(end) if start.starts_with('(') => &start[..=end],
        _ => first_word(start),
    };
    // These have commas or signs of equality of their own.
    if let Some(rule) = spelt_out_rule(start).filter(|_| is_rule) {
        return (rule, source.after(rule));
    }
    let is_on_next_line = source.before(value).contains('\n');
    if source.after(value).trim_start_matches(is_gap).starts_with('=') {
        // The next key, after no value or glued to a number.
        value = &value[..value.find(|it: char| !it.is_ascii_digit()).unwrap_or(value.len())];
    } else if is_on_next_line && (value.contains(['$', '!', '#']) || is_piece_of_row(value)) {
        value = &text[..0];
    } else if is_rule {
        value = whole_rule(start, value);
    }
    // Two stars end bold type, and one is a twist in a surface.
    (value.trim_end_matches("**").trim_matches(['"', '\'']), source.after(value))
}

/// A MAP or a range rule with its surface, if `text` begins with one.
fn spelt_out_rule(text: &str) -> Option<&str> {
    let word = text.split(|it: char| it.is_whitespace() || "\"'`;$!".contains(it)).next()?;
    let word = word.trim_end_matches(',');
    let rule = word.split(':').next()?;
    let is_range = rule.starts_with(['R', 'r']) && rule.contains(',');
    let is_whole = !word.contains(':') || word.contains(":S") || word[rule.len()..].contains(',');
    ((is_range || rule.starts_with("MAP")) && is_whole && Ruleset::parse(rule).is_ok())
        .then_some(word)
}

fn first_word(text: &str) -> &str {
    &text[..text.find(|it: char| it.is_whitespace() || ",;=".contains(it)).unwrap_or(text.len())]
}

/// A rule goes on after its first word if it has a surface with a comma, or a name with spaces.
fn whole_rule<'a>(text: &'a str, mut rule: &'a str) -> &'a str {
    let source = Source(text);
    if let Some(rest) = source.after(rule).strip_prefix(',').filter(|_| rule.contains(':')) {
        let height = first_word(rest.trim_start_matches(is_gap));
        if height.starts_with(|it: char| it.is_ascii_digit()) && !rle_words::begins(height) {
            rule = source.ending_with(height);
        }
    }
    let line = rest_of_line(source.after(rule));
    let more =
        if line.contains('=') { line.split([',', ';']).next().unwrap_or(line) } else { line };
    let more = more.trim_end_matches([',', ';', ' ', '\t']);
    let is_name = !more.contains(['$', '!', '=']) && !more.split_whitespace().all(is_rle);
    if is_name { source.ending_with(more) } else { rule }
}
