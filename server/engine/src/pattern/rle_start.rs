//! Finds where RLE begins among other words, and reads its header.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::builder::Builder;
use super::lines::{Line, Lines, is_data};
use super::metadata::Metadata;

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("the tests use it")
}

static SIZE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\bx\s*=\s*(-?\d+)\s*[,;]?\s*y\s*=\s*(-?\d+\b)?"));
/// A value is in brackets, or one word, perhaps with a surface that has a comma of its own.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^[\s,;]*(\w+)\s*=\s*(\([^)]*\)|[^\s,;:]*(?::[^\s,]*(?:,\s*\d[^\s,]*)?)?)")
});

/// These three bound the search, which is slow: bytes of a line, lines with `=`, and fields.
const REACH: usize = 16 * 1024;
const MAX_CANDIDATES: usize = 64;
const MAX_FIELDS: usize = 16;

fn near(text: &str) -> &str {
    &text[..text.floor_char_boundary(REACH)]
}

fn is_rle(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o' | b'.' | b'p'..=b'y' | b'$' | b'!'))
}

/// The line on which RLE begins, from that place on.
pub(super) fn find<'a>(lines: impl Lines<'a>) -> Option<Line<'a>> {
    let data = lines.clone().filter(is_data);
    let is_body = |(_, line): &Line| line.contains('$') && is_rle(line);
    let header = headers(data.clone().take_while(|line| !is_body(line))).next();
    // Where line breaks became spaces, the start of a file looks like one comment.
    let is_only_pattern =
        |(_, rest): &Line| !rest.contains('!') || !data.clone().any(|line| is_body(&line));
    let flattened = || {
        let comments = lines.filter(|(_, line)| line.starts_with('#'));
        headers(comments).find(|header| {
            header.1.contains(['$', 'o'])
                && header.1.contains(['$', '!'])
                && is_only_pattern(header)
        })
    };
    header.or_else(flattened).or_else(|| without_header(data.clone()))
}

/// `x = 3, y = 3` that begins a line, or goes on as a header does and a sentence does not.
fn headers<'a>(lines: impl Iterator<Item = Line<'a>>) -> impl Iterator<Item = Line<'a>> {
    lines.filter(|(_, line)| near(line).contains('=')).take(MAX_CANDIDATES).filter_map(
        |(number, line)| {
            let goes_on = |rest: &str| {
                let word = rest.split_whitespace().next().unwrap_or_default();
                rest.is_empty()
                    || FIELD.is_match(near(rest))
                    || (word.contains('$') && is_rle(word))
            };
            let size = SIZE
                .find_iter(near(line))
                .take(MAX_FIELDS)
                .find(|size| size.start() == 0 || goes_on(&line[size.end()..]))?;
            Some((number, &line[size.start()..]))
        },
    )
}

/// RLE with no header begins with the word that has its first `$`, or with pieces of its first row
/// before that.
fn without_header<'a>(mut data: impl Lines<'a>) -> Option<Line<'a>> {
    let Some((last, line)) = data.clone().find(|(_, line)| line.contains('$')) else {
        let is_one_row =
            data.clone().all(|(_, line)| is_rle(line)) && data.clone().last()?.1.ends_with('!');
        return data.next().filter(|(_, line)| is_one_row && *line != "!");
    };
    let dollar = line.find('$')?;
    let opener =
        line[..dollar].rfind(|symbol: char| symbol.is_whitespace() || "\"'“‘«([:".contains(symbol));
    let start = opener.map_or(0, |at| line.ceil_char_boundary(at + 1));
    let word = line[start..].split_whitespace().next()?;
    if !word.contains(|symbol: char| symbol == 'o' || symbol.is_ascii_uppercase()) && !is_rle(line)
    {
        return None;
    }

    let mut first = None;
    for (number, line) in data.take_while(|(number, _)| *number <= last) {
        let mut offset = 0;
        for word in line[..if number == last { start } else { line.len() }]
            .split_inclusive(char::is_whitespace)
        {
            if !word.trim().is_empty() {
                first = is_piece_of_row(word.trim())
                    .then(|| first.unwrap_or((number, &line[offset..])));
            }
            offset += word.len();
        }
    }
    first.or(Some((last, &line[start..])))
}

/// Mostly is enough, so that a piece with a slip in it is an error rather than a word to pass over.
fn is_piece_of_row(word: &str) -> bool {
    let share = |tags: &str| {
        word.chars().filter(|symbol| symbol.is_ascii_digit() || tags.contains(*symbol)).count()
    };
    let has_count = word.contains(|symbol: char| symbol.is_ascii_digit());
    let has_two_states = word.contains(['b', 'o'])
        && if has_count { 4 * share("bo") >= 3 * word.len() } else { share("bo") == word.len() };
    let has_more =
        has_count && word.contains(char::is_uppercase) && share(".ABCDEFGHIJKLMNO") == word.len();
    has_two_states || has_more
}

/// Returns what is left of the line.
pub(super) fn read_size<'a>(line: &'a str, grid: &mut Builder) -> Option<&'a str> {
    let size = SIZE.captures(near(line)).filter(|_| line.starts_with(['x', 'X']))?;
    // The declared size is only a hint, and is often wrong.
    let side = |index| size.get(index).and_then(|side| side.as_str().parse().ok()).unwrap_or(0);
    grid.declare(side(1), side(2));
    Some(&line[size[0].len()..])
}

/// Reads the header's other fields, and returns what is left of the line.
pub(super) fn read_fields<'a>(mut rest: &'a str, meta: &mut Metadata) -> &'a str {
    for _ in 0..MAX_FIELDS {
        let Some(field) = FIELD.captures(near(rest)) else { break };
        rest = &rest[field[0].len()..];
        if field[1].eq_ignore_ascii_case("rule") {
            // A name may have spaces, if nothing else follows it.
            let is_name = !rest.contains(['$', '!', '=']) && !rest.split_whitespace().all(is_rle);
            let more = if is_name { std::mem::take(&mut rest) } else { "" };
            meta.set_rule(format!("{}{more}", &field[2]).trim_end_matches([',', ';']));
        }
    }
    rest.trim_start_matches([',', ';', ' '])
}
