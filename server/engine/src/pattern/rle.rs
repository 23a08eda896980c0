//! Run-length encoded patterns, with two states or more.

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Line, Lines, at_line};
use super::metadata::Metadata;
use super::rle_start::{read_fields, read_size};
use crate::rules::Ruleset;

pub(super) fn read<'a>(
    (first_number, first): Line<'a>,
    lines: impl Lines<'a>,
    rules: Option<&Ruleset>,
    meta: &mut Metadata,
    grid: &mut Builder,
) -> Result<(), Refusal> {
    let mut later = lines.skip(first_number).filter(|(_, line)| !line.starts_with('#')).peekable();
    let mut start = (first_number, first);
    if let Some(fields) = read_size(first, grid) {
        start.1 = read_fields(fields, meta);
        // Mail may have broken the header.
        if let Some((number, line)) =
            later.next_if(|(_, line)| start.1.is_empty() && line.contains('='))
        {
            start = (number, read_fields(line, meta));
        }
    }
    let lines = [start].into_iter().chain(later);

    let has_two = |rules: &Ruleset| rules.palette().species.len() == 2;
    let has_two_states = match meta.rule {
        Some(_) => !meta.is_marked_life() && meta.rules().is_ok_and(|rules| has_two(&rules)),
        None => rules.is_none_or(has_two),
    };
    // Next to `.` or other states, a `B` is a state whatever the rule is said to be.
    let shouts = has_two_states && !uses_states(lines.clone());
    let mut body =
        Body { grid, shouts, is_marked: meta.is_marked_life(), x: 0, y: 0, count: None, prefix: 0 };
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

/// No pattern of two states has this tag, even in capitals.
pub(super) fn is_only_a_state(tag: u8) -> bool {
    matches!(tag, b'.' | b'A' | b'C'..=b'N')
}

fn uses_states<'a>(lines: impl Lines<'a>) -> bool {
    for (_, line) in lines {
        let (cells, _) = line.split_once('!').unwrap_or((line, ""));
        let has_state = cells.bytes().fold(false, |any, tag| any | is_only_a_state(tag));
        if has_state || cells.len() < line.len() {
            return has_state;
        }
    }
    false
}

struct Body<'a> {
    grid: &'a mut Builder,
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
        let has_two_states =
            line.split('!').next().is_some_and(|cells| cells.contains('b') || cells.contains('o'));
        let mut symbols = line.chars();
        while let Some(symbol) = symbols.next() {
            match symbol {
                '0'..='9' => {
                    let tens = self.count.unwrap_or(0).saturating_mul(10);
                    self.count = Some(tens.saturating_add(symbol as u64 - '0' as u64));
                }
                '.' if has_two_states && symbols.as_str().starts_with("..") => {
                    return Err("a part of it has been left out at \"...\"".into());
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
        self.grid.fill(self.x, self.y, length, if self.is_marked { state % 2 } else { state })?;
        self.x = self.x.saturating_add(length);
        Ok(())
    }
}
