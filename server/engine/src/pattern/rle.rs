//! Run-length encoded patterns, with two states or more.

use std::hint::select_unpredictable;

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Source, is_gap, lead, lines};
use super::metadata::Metadata;
use super::rle_header::Header;
use crate::rules::Ruleset;
use crate::tile::SIDE;

pub(super) fn read(
    source: Source,
    header: Option<Header>,
    cells: &str,
    rules: Option<&Ruleset>,
    meta: &mut Metadata,
    grid: &mut Builder,
) -> Result<(), Refusal> {
    let (header, [width, height]) = header.map_or((&cells[..0], [0; 2]), |it| (it.text, it.size));
    if header.contains(['$', '!']) {
        return Err(source.refuse(header, "the header and the cells run together: part them"));
    }
    grid.declare(width, height);
    meta.lacks_size = !header.is_empty() && width.min(height) == 0;
    let lines = lines(cells).filter(|line| !line.is_empty() && !line.starts_with('#'));

    let has_two = |rules: &Ruleset| rules.palette().species.len() == 2;
    let has_two_states = match &meta.rule {
        Some(name) => meta.base_rule.is_none() && Ruleset::parse(name).is_ok_and(|it| has_two(&it)),
        None => rules.is_none_or(has_two),
    };
    // Next to `.` or other states, a `B` is a state whatever the rule is said to be.
    let shouts = has_two_states && !lines.clone().any(uses_states);
    let mut body = Body { grid, shouts, x: 0, y: 0, count: None, prefix: 0, has_empty_run: false };
    let mut last = header;
    for line in lines {
        if is_words(line) {
            return Err(source.refuse(line, "words stand among the cells, which end with !"));
        }
        if is_numbered(source, line) {
            return Err(source.refuse(line, "it seems to begin with a line number: take those off"));
        }
        if body.read(line).map_err(|cause| source.refuse(line, cause))? {
            if body.has_empty_run {
                let cause = "it has runs of 0 cells, where the letter o may have been meant";
                meta.warnings.push(source.remark(cells, cause));
            }
            return Ok(());
        }
        last = line;
    }
    match body {
        Body { count: Some(_), .. } => {
            return Err(source.refuse(last, "it is cut off in the middle of a run"));
        }
        Body { x: 0, y: 0, .. } => return Err(source.refuse(last, "no cells follow the header")),
        Body { x, y, .. } if y.saturating_add(u64::from(x > 0)) < height => {
            let cause = format!("it ends with no ! and short of its {height} rows, as if cut off");
            meta.warnings.push(source.remark(last, cause));
        }
        _ => {}
    }
    Ok(())
}

/// A word with a capital, though it be "Bob", whose letters are all cells.
fn is_words(line: &str) -> bool {
    matches!(line.as_bytes(), [b'A'..=b'Z', b'a'..=b'z', b'a'..=b'z', ..]) && !line.contains('$')
}

/// A number, a gap and the cells, as they are copied from an editor or a listing.
fn is_numbered(source: Source, line: &str) -> bool {
    let rest = line.trim_start_matches(|symbol: char| symbol.is_ascii_digit());
    rest.starts_with([' ', '\t'])
        && !rest.trim_start().contains(' ')
        && lead(source.before(line)).chars().all(is_gap)
}

/// No pattern of two states has this tag, even in capitals.
pub(super) fn is_only_a_state(tag: u8) -> bool {
    matches!(tag, b'.' | b'A' | b'C'..=b'N' | b'P'..=b'X')
}

fn uses_states(line: &str) -> bool {
    line.bytes().fold(false, |any, tag| any | is_only_a_state(tag))
}

struct Body<'a> {
    grid: &'a mut Builder,
    /// `B` and `O` stand for `b` and `o`.
    shouts: bool,
    x: u64,
    y: u64,
    /// Outlives a line, since mail programs break lines inside a count.
    count: Option<u64>,
    /// What a letter from `p` on adds to the state that follows it.
    prefix: u32,
    has_empty_run: bool,
}

impl Body<'_> {
    /// Returns whether the pattern ended in this line.
    fn read(&mut self, line: &str) -> Result<bool, String> {
        let has_two_states = line.contains('b') || line.contains('o');
        let is_between_runs = self.count.is_none() && self.prefix == 0;
        let mut symbols =
            if has_two_states && is_between_runs { self.read_short_runs(line)? } else { line }
                .chars();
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
                '$' => (self.x, self.y) = (0, self.y.saturating_add(self.take_count())),
                '!' => return Ok(true),
                _ if symbol.is_whitespace() => {}
                _ => return Err(format!("{symbol:?} has no meaning in RLE")),
            }
        }
        Ok(false)
    }

    /// Takes the short runs of `b` and `o` that `line` begins with, and returns the rest. They are most
    /// of a soup, and this has no branch that depends on which they are.
    fn read_short_runs<'a>(&mut self, line: &'a str) -> Result<&'a str, String> {
        const LONGEST: usize = 32;
        const ROOM: usize = 4 * SIDE;
        let first = (self.x % SIDE as u64) as usize;
        let (mut cells, mut x, mut count, mut taken) = ([0; ROOM + 2 * SIDE], first, 0, 0);
        for (at, byte) in line.bytes().enumerate() {
            let (digit, is_live) = (usize::from(byte.wrapping_sub(b'0')), byte == b'o');
            let (is_tag, longer) = (is_live | (byte == b'b'), 10 * count + digit);
            if !(is_tag | (digit < 10) & (1..=LONGEST).contains(&longer)) | (x >= ROOM) {
                break;
            }
            cells[x..][..LONGEST].fill(u8::from(is_live));
            (x, count, taken) =
                select_unpredictable(is_tag, (x + count.max(1), 0, at + 1), (x, longer, taken));
        }
        cells[x..][..LONGEST].fill(0);
        for (start, word) in (0..x as u64).step_by(SIDE).zip(cells.as_chunks::<SIDE>().0) {
            let bits = word.as_chunks::<8>().0.iter().map(|eight| {
                (u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
            });
            let bits = bits.rfold(0, |all, eight| all << 8 | u64::from(eight));
            self.grid.fill_word((self.x - first as u64).saturating_add(start), self.y, bits)?;
        }
        self.x = self.x.saturating_add((x - first) as u64);
        Ok(&line[taken..])
    }

    #[inline]
    fn take_count(&mut self) -> u64 {
        self.has_empty_run |= self.count == Some(0);
        self.count.take().unwrap_or(1)
    }

    #[inline]
    fn run(&mut self, state: u32) -> Result<(), String> {
        let (length, state) = (self.take_count(), state + std::mem::take(&mut self.prefix));
        let species = self.grid.species(state);
        self.grid.fill(self.x, self.y, length, species)?;
        self.x = self.x.saturating_add(length);
        Ok(())
    }
}
