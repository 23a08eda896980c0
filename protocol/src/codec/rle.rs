//! Tiles as RLE text. It lives here so that a replica prints exactly what the server does.

use std::fmt::Write;

use super::{Plane, TILE_SIDE, species_at};
use crate::{Edges, Palette, Size};

const LINE_LENGTH: usize = 70;
/// States are `A` to `X`, and then those again after each letter from `p` on.
const LETTERS: u8 = 24;

/// A letter, with the prefix that a high state has.
type Tag = (Option<char>, char);

/// What an RLE header says.
#[derive(Clone, Copy, Debug)]
pub struct RleHeader<'a> {
    /// The size of the world.
    pub size: Size,
    /// The name of its rules, as a header can hold it.
    pub rules: Option<&'a str>,
    /// How many species those have: two are written `b` and `o`, more `.` and `A` to `yO`.
    pub species: usize,
    /// Edges that join are marked by a suffix of the rule.
    pub edges: Edges,
}

/// The name of a ruleset as an RLE header can hold it.
pub fn rle_rule_name(name: &str) -> String {
    let words = name.split(|c: char| !c.is_ascii_alphanumeric() && c != '/' && c != '_');
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    if words.is_empty() { "custom".into() } else { words.join("-") }
}

impl Palette {
    /// Its name as an RLE header can hold it.
    #[doc(hidden)]
    pub fn rle_name(&self) -> String {
        if self.family.is_some() { self.name.clone() } else { rle_rule_name(&self.name) }
    }
}

/// The line that RLE begins with if it is taken from a generation that is shown inverted.
pub fn rle_phase(palette: &Palette, generation: u64) -> &'static str {
    if palette.alternates && generation % 2 == 1 { "#CXRLE Gen=1\n" } else { "" }
}

/// Writes a whole world, given the planes of the tile in each column and row.
pub fn write_rle<'a>(header: RleHeader, tile: impl Fn(u32, u32) -> &'a [Plane]) -> String {
    let Size { width, height } = header.size;
    let surface = header.edges.rle_suffix(header.size);
    let rule = header.rules.map(|name| format!(", rule = {name}{surface}"));
    let text = format!("x = {width}, y = {height}{}\n", rule.unwrap_or_default());
    let mut body = Body { line_start: text.len(), text, rows_ended: 0 };
    let tag = |species: u8| match (species, header.species) {
        (0, 2) => (None, 'b'),
        (_, 2) => (None, 'o'),
        (0, _) => (None, '.'),
        _ => {
            let (page, letter) = ((species - 1) / LETTERS, (species - 1) % LETTERS);
            ((page > 0).then(|| char::from(b'o' + page)), char::from(b'A' + letter))
        }
    };

    for top in (0..height).step_by(TILE_SIDE as usize) {
        let tiles: Vec<_> =
            (0..width.div_ceil(TILE_SIDE)).map(|x| tile(x, top / TILE_SIDE)).collect();
        for y in top..height.min(top + TILE_SIDE) {
            let (mut start, mut species) = (0, 0);
            for_each_change(&tiles, y, |x, next| {
                body.run(x - start, tag(species));
                (start, species) = (x, next);
            });
            if species != 0 {
                body.run(width - start, tag(species));
            }
            body.rows_ended += 1;
        }
    }
    body.word(1, (None, '!'));
    body.text + "\n"
}

/// Calls `found` with each cell of a row that differs from the one to its left, and its species.
fn for_each_change(tiles: &[&[Plane]], y: u32, mut found: impl FnMut(u32, u8)) {
    let mut left = 0u8;
    for (column, tile) in (0..).zip(tiles) {
        let mut changes = u64::from(u32::from(left) >> tile.len() != 0);
        for (bit, plane) in tile.iter().enumerate() {
            let row = plane[(y % TILE_SIDE) as usize];
            changes |= row ^ (row << 1 | u64::from(left >> bit & 1));
        }
        while changes != 0 {
            let x = column * TILE_SIDE + changes.trailing_zeros();
            left = species_at(tile, x, y);
            found(x, left);
            changes &= changes - 1;
        }
    }
}

struct Body {
    text: String,
    line_start: usize,
    /// Row ends are written only once another run follows them.
    rows_ended: u32,
}

impl Body {
    fn run(&mut self, length: u32, tag: Tag) {
        if length > 0 {
            let rows = std::mem::take(&mut self.rows_ended);
            if rows > 0 {
                self.word(rows, (None, '$'));
            }
            self.word(length, tag);
        }
    }

    fn word(&mut self, count: u32, (prefix, tag): Tag) {
        let digits = if count > 1 { count.ilog10() as usize + 1 } else { 0 };
        if self.text.len() - self.line_start + digits + prefix.iter().len() >= LINE_LENGTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
        match count {
            1 => {}
            2..=9 => self.text.push(char::from(b'0' + count as u8)),
            _ => _ = write!(self.text, "{count}"),
        }
        self.text.extend(prefix);
        self.text.push(tag);
    }
}

/// A pattern for pasting, from the column, row and species of its occupied cells. If it has only
/// species 1 and that plays a Life-like rule, it has that rule, which other programs know.
pub fn write_excerpt(
    size: Size,
    cells: impl Iterator<Item = ([u32; 2], u8)>,
    palette: &Palette,
) -> String {
    let across = size.width.div_ceil(TILE_SIDE);
    let mut tiles = vec![Vec::new(); (across * size.height.div_ceil(TILE_SIDE)) as usize];
    for ([x, y], species) in cells {
        let tile = &mut tiles[(y / TILE_SIDE * across + x / TILE_SIDE) as usize];
        tile.resize(tile.len().max(species.ilog2() as usize + 1), [0; TILE_SIDE as usize]);
        for (bit, plane) in tile.iter_mut().enumerate() {
            plane[(y % TILE_SIDE) as usize] |= u64::from(species >> bit & 1) << (x % TILE_SIDE);
        }
    }
    let (rules, species) = match &palette.life_like {
        Some(rule) if tiles.iter().all(|planes| planes.len() <= 1) => (rule.clone(), 2),
        _ => (palette.rle_name(), palette.species.len()),
    };
    let header = RleHeader { size, rules: Some(&rules), species, edges: Edges::Dead };
    write_rle(header, |x, y| &tiles[(y * across + x) as usize])
}
