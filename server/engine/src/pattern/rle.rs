//! Run-length encoded patterns, with two states or more.

use std::sync::LazyLock;

use lifepool_protocol::Refusal;
use regex_lite::Regex;

use super::plot::Plot;
use super::sniff::{Line, Lines, is_data};
use super::{Notes, at_line};
use crate::rules::Ruleset;

fn regex(source: &str) -> Regex {
    Regex::new(source).expect("the tests use it")
}

static SIZE: LazyLock<Regex> =
    LazyLock::new(|| regex(r"(?i)\bx\s*=\s*(-?\d+)\s*[,;]?\s*y\s*=\s*(-?\d+\b)?"));
/// A value is in brackets, or one word, perhaps with a surface that has a comma of its own.
static FIELD: LazyLock<Regex> = LazyLock::new(|| {
    regex(r"^[\s,;]*(\w+)\s*=\s*(\([^)]*\)|[^\s,;:]*(?::[^\s,]*(?:,\s*\d[^\s,]*)?)?)")
});

/// A header is not looked for further into a line than this.
const HEADER_REACH: usize = 16 * 1024;

fn is_rle(word: &str) -> bool {
    word.bytes().all(|byte| matches!(byte, b'0'..=b'9' | b'A'..=b'X' | b'b' | b'o' | b'.' | b'p'..=b'y' | b'$' | b'!'))
}

/// The line on which RLE begins, from that place on.
pub(super) fn find<'a>(lines: impl Lines<'a>) -> Option<Line<'a>> {
    let header = |(number, line): Line<'a>| {
        let near = &line[..line.floor_char_boundary(HEADER_REACH)];
        Some((number, &line[near.contains('=').then(|| SIZE.find(near))??.start()..]))
    };
    let mut data = lines.clone().filter(is_data);
    let Some(first) = data.clone().next() else {
        // Where line breaks became spaces, it all looks like one comment.
        return lines.filter(|(_, line)| line.contains(['$', '!'])).find_map(header);
    };
    if let Some(start) =
        data.clone().take_while(|(_, line)| !(line.contains('$') && is_rle(line))).find_map(header)
    {
        return Some(start);
    }
    let Some((number, line)) = data.clone().find(|(_, line)| line.contains('$')) else {
        let is_one_row = data.all(|(_, line)| is_rle(line)) && first.1 != "!";
        return (is_one_row && lines.filter(is_data).any(|(_, line)| line.ends_with('!')))
            .then_some(first);
    };

    // With no header, words may come first. They end where nothing but RLE leads up to a `$`.
    let dollar = line.find('$')?;
    let start = line[..dollar]
        .rfind(char::is_whitespace)
        .map_or(0, |space| line.ceil_char_boundary(space + 1));
    let word = line[start..].split_whitespace().next()?;
    if !word.contains(['o', 'O', '.', 'A']) && !is_rle(line) {
        return None;
    }
    if !line[..start].split_whitespace().all(is_rle) {
        return Some((number, &line[start..]));
    }
    let earlier = data.take_while(|(earlier, _)| *earlier < number);
    earlier
        .fold(None, |start, line| if is_rle(line.1) { start.or(Some(line)) } else { None })
        .or(Some((number, line)))
}

pub(super) fn read<'a>(
    (first_number, first): Line<'a>,
    lines: impl Lines<'a>,
    rules: Option<&Ruleset>,
    notes: &mut Notes,
    plot: &mut Plot,
) -> Result<(), Refusal> {
    let rest = read_header(first, notes, plot);
    let later = lines.skip(first_number).filter(|(_, line)| !line.starts_with('#'));
    let lines = [(first_number, rest)].into_iter().chain(later);

    let has_two = |rules: &Ruleset| rules.palette().species.len() == 2;
    let has_two_states = match notes.rule {
        Some(_) => !notes.is_marked_life() && notes.rules().is_ok_and(|rules| has_two(&rules)),
        None => rules.is_none_or(has_two),
    };
    // Next to `.` or `A`, a `B` is a state whatever the rule is said to be.
    let shouts = has_two_states && !uses_states(lines.clone());
    let mut body = Body {
        plot,
        shouts,
        is_marked: notes.is_marked_life(),
        x: 0,
        y: 0,
        count: None,
        prefix: 0,
    };
    let mut last = first_number;
    for (number, line) in lines {
        if body.read(line).map_err(|cause| at_line(number, cause))? {
            return Ok(());
        }
        last = if line.is_empty() { last } else { number };
    }
    match body {
        Body { count: Some(_), .. } => Err(at_line(last, "it is cut off in the middle of a run")),
        Body { x: 0, y: 0, .. } => Err(at_line(last, "no cells follow the header")),
        _ => Ok(()),
    }
}

fn uses_states<'a>(lines: impl Lines<'a>) -> bool {
    for (_, line) in lines {
        let (cells, _) = line.split_once('!').unwrap_or((line, ""));
        if cells.contains('.') || cells.contains('A') || cells.len() < line.len() {
            return cells.contains(['.', 'A']);
        }
    }
    false
}

/// Returns what is left of the line.
fn read_header<'a>(line: &'a str, notes: &mut Notes, plot: &mut Plot) -> &'a str {
    let near = &line[..line.floor_char_boundary(HEADER_REACH)];
    let Some(size) = SIZE.captures(near).filter(|_| line.starts_with(['x', 'X'])) else {
        return line;
    };
    // The declared size is only a hint, and is often wrong.
    let side = |index| size.get(index).and_then(|side| side.as_str().parse().ok()).unwrap_or(0);
    plot.declare(side(1), side(2));

    let mut rest = &line[size[0].len()..];
    while let Some(field) = FIELD.captures(&rest[..rest.floor_char_boundary(HEADER_REACH)]) {
        rest = &rest[field[0].len()..];
        if field[1].eq_ignore_ascii_case("rule") {
            // A name may have spaces, if nothing else follows it.
            let more = if rest.contains(['$', '!', '=']) { "" } else { std::mem::take(&mut rest) };
            notes.set_rule(format!("{}{more}", &field[2]).trim_end_matches([',', ';']));
        }
    }
    rest.trim_start_matches([',', ';'])
}

struct Body<'a> {
    plot: &'a mut Plot,
    /// `B` and `O` stand for `b` and `o`.
    shouts: bool,
    is_marked: bool,
    x: u64,
    y: u64,
    /// Outlives a line, since mail programs break lines inside a count.
    count: Option<u64>,
    /// What a letter from `p` on adds to the state that follows it.
    prefix: u32,
}

impl Body<'_> {
    /// Returns whether the pattern ended in this line.
    fn read(&mut self, line: &str) -> Result<bool, String> {
        let mut symbols = line.chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '0'..='9' => {
                    let tens = self.count.unwrap_or(0).saturating_mul(10);
                    self.count = Some(tens.saturating_add(symbol as u64 - '0' as u64));
                }
                'b' | '.' => self.run(0)?,
                'o' => self.run(1)?,
                'B' if self.shouts => self.run(0)?,
                'O' if self.shouts => self.run(1)?,
                'A'..='X' => self.run(symbol as u32 - 'A' as u32 + 1)?,
                'p'..='y'
                    if symbols.as_str().starts_with(|next: char| next.is_ascii_uppercase()) =>
                {
                    self.prefix = 24 * (symbol as u32 - 'o' as u32);
                }
                'x' | 'y' => self.run(1)?,
                '$' => {
                    (self.x, self.y) = (0, self.y.saturating_add(self.count.take().unwrap_or(1)))
                }
                '!' => return Ok(true),
                _ if symbol.is_whitespace() => {}
                _ => return Err(format!("{symbol:?} has no meaning in RLE")),
            }
        }
        Ok(false)
    }

    #[inline]
    fn run(&mut self, state: u32) -> Result<(), String> {
        let (length, state) =
            (self.count.take().unwrap_or(1), state + std::mem::take(&mut self.prefix));
        self.plot.fill(self.x, self.y, length, if self.is_marked { state % 2 } else { state })?;
        self.x = self.x.saturating_add(length);
        Ok(())
    }
}
