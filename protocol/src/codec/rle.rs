//! Tiles as RLE text. It lives here so that a replica prints exactly what the server does.

use super::{PlacedTile, TILE_SIDE, species_at};
use crate::common::area;
use crate::{Area, Edges, Palette, Size};

const LINE_LENGTH: usize = 70;
/// States are `A` to `X`, and then those again after each letter from `p` on.
const LETTERS: u8 = 24;

/// A letter, with the prefix that a high state has.
type Tag = (Option<char>, char);

/// What an RLE header says.
#[derive(Clone, Copy, Debug)]
pub struct RleHeader<'a> {
    /// The box that is written. No cell lies outside it.
    pub area: Area,
    /// The name of its rules, as a header can hold it.
    pub rules: Option<&'a str>,
    /// How many species those have: two are written `b` and `o`, more `.` and `A` to `yO`.
    pub species: usize,
    /// Edges that join are marked by a suffix of the rule, and endless ones by the box's place.
    pub edges: Edges,
    /// That of those edges.
    pub shift: i16,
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

/// Writes the cells of `tiles`, which come row by row.
pub fn write_rle<'a>(header: RleHeader, tiles: impl Iterator<Item = PlacedTile<'a>>) -> String {
    let Area { x: left, y: top, width, height } = header.area;
    let surface = header.edges.rle_suffix(header.shift, Size { width, height });
    let rule = header.rules.map(|name| format!(", rule = {name}{surface}"));
    let place = (header.edges == Edges::Endless).then(|| format!("#CXRLE Pos={left},{top}\n"));
    let text = format!(
        "{}x = {width}, y = {height}{}\n",
        place.unwrap_or_default(),
        rule.unwrap_or_default()
    );
    let mut body = Body {
        line_start: text.len(),
        text,
        has_two_states: header.species == 2,
        row: top,
        next_row: top,
    };

    let tiles: Vec<_> = tiles.filter(|(_, planes)| !planes.is_empty()).collect();
    for row_of_tiles in tiles.chunk_by(|a, b| a.0[1] == b.0[1]) {
        for y in 0..TILE_SIDE {
            body.next_row = row_of_tiles[0].0[1] + y as i32;
            let (mut start, mut species) = (left, 0);
            for_each_change(row_of_tiles, y, |x, next| {
                body.run(x.abs_diff(start), species);
                (start, species) = (x, next);
            });
        }
    }
    body.word(1, (None, '!'));
    body.text + "\n"
}

/// Calls `found` with each cell of a row that differs from the one to its left, and its species.
fn for_each_change(tiles: &[PlacedTile], y: u32, mut found: impl FnMut(i32, u8)) {
    let (mut left, mut end) = (0u8, 0);
    for &([start, _], tile) in tiles {
        if start != end && std::mem::take(&mut left) != 0 {
            found(end, 0);
        }
        let mut changes = u64::from(u32::from(left) >> tile.len() != 0);
        for (bit, plane) in tile.iter().enumerate() {
            let row = plane[y as usize];
            changes |= row ^ (row << 1 | u64::from(left >> bit & 1));
        }
        while changes != 0 {
            left = species_at(tile, changes.trailing_zeros(), y);
            found(start + changes.trailing_zeros() as i32, left);
            changes &= changes - 1;
        }
        end = start + TILE_SIDE as i32;
    }
    if left != 0 {
        found(end, 0);
    }
}

struct Body {
    text: String,
    line_start: usize,
    has_two_states: bool,
    /// That of the last run, and of the next. Row ends are written only once a run follows them.
    row: i32,
    next_row: i32,
}

impl Body {
    fn run(&mut self, length: u32, species: u8) {
        if length == 0 {
            return;
        }
        if let rows @ 1.. = std::mem::replace(&mut self.row, self.next_row).abs_diff(self.next_row)
        {
            self.word(rows, (None, '$'));
        }
        let tag = match (species, self.has_two_states) {
            (0, true) => (None, 'b'),
            (_, true) => (None, 'o'),
            (0, false) => (None, '.'),
            _ => {
                let (page, letter) = ((species - 1) / LETTERS, (species - 1) % LETTERS);
                ((page > 0).then(|| char::from(b'o' + page)), char::from(b'A' + letter))
            }
        };
        self.word(length, tag);
    }

    fn word(&mut self, count: u32, (prefix, tag): Tag) {
        let digits = match count {
            ..=1 => 0,
            2..=9 => 1,
            _ => count.ilog10() as usize + 1,
        };
        if self.text.len() - self.line_start + digits + prefix.iter().len() >= LINE_LENGTH {
            self.text.push('\n');
            self.line_start = self.text.len();
        }
        match count {
            1 => {}
            2..=9 => self.text.push(char::from(b'0' + count as u8)),
            _ => self.text.push_str(itoa::Buffer::new().format(count)),
        }
        if let Some(prefix) = prefix {
            self.text.push(prefix);
        }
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
    let header = RleHeader {
        area: area::whole(size),
        rules: Some(&rules),
        species,
        edges: Edges::Dead,
        shift: 0,
    };
    let corner = |index: u32| [index % across, index / across].map(|at| (at * TILE_SIDE) as i32);
    write_rle(header, (0..).map(corner).zip(tiles.iter().map(Vec::as_slice)))
}
