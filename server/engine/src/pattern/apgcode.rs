//! Catagolue's names for objects, such as `xq4_153`, alone or in a link.

use std::collections::BTreeMap;

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Source, data_lines};
use super::metadata::Metadata;
use crate::cells::cells_in;
use crate::grid::Grid;

const STRIP_HEIGHT: u64 = 5;

fn is_part(symbol: char) -> bool {
    symbol.is_ascii_alphanumeric() || symbol == '_' || symbol == '-'
}

/// What follows the kind: strips of five rows, with a character for each column.
fn strips(word: &str) -> Option<&str> {
    let (kind, strips) = word.split_once('_')?;
    let period = ["xs", "xp", "xq"].iter().find_map(|prefix| kind.strip_prefix(prefix))?;
    (period.parse::<u32>().is_ok() && !strips.is_empty()).then_some(strips)
}

pub(super) fn find(region: &str) -> Option<&str> {
    let mut words = data_lines(region).flat_map(|line| line.split(|symbol| !is_part(symbol)));
    words.find(|word| strips(word).is_some())
}

/// The rule in what follows a code, if that is the rest of a link.
pub(super) fn rule_in_link(after: &str) -> Option<&str> {
    let rest = after.strip_prefix('/').or(after.strip_prefix("&rule="))?;
    rest.split(|symbol| !is_part(symbol)).next().filter(|rule| !rule.is_empty())
}

pub(super) fn read(
    source: Source,
    code: &str,
    meta: &mut Metadata,
    grid: &mut Builder,
) -> Result<(), Refusal> {
    meta.credit.name.get_or_insert_with(|| format!("{code:.80}"));
    draw(strips(code).unwrap_or_default(), grid).map_err(|cause| source.refuse(code, cause))
}

fn draw(cells: &str, grid: &mut Builder) -> Result<(), String> {
    let value = |symbol: char| {
        let value = symbol.to_digit(36).filter(|_| !symbol.is_ascii_uppercase());
        value
            .map(u64::from)
            .ok_or_else(|| format!("{symbol:?} has no meaning in a two-state apgcode"))
    };
    let (mut symbols, mut x, mut top) = (cells.chars(), 0, 0);
    while let Some(symbol) = symbols.next() {
        match symbol {
            'w' => x += 2,
            'x' => x += 3,
            'y' => x += 4 + value(symbols.next().ok_or("the apgcode is cut off after y")?)?,
            'z' => (x, top) = (0, top + STRIP_HEIGHT),
            _ => {
                let column = value(symbol)?;
                (0..STRIP_HEIGHT)
                    .try_for_each(|row| grid.fill(x, top + row, 1, (column >> row & 1) as u32))?;
                x += 1;
            }
        }
    }
    Ok(())
}

/// The strips of the cells that fill `grid`. If they `may_turn`, it is the shortest of all their
/// orientations, and among those the first in the alphabet. A huge grid has none.
pub(crate) fn encode(grid: &Grid, may_turn: bool) -> Option<String> {
    if grid.is_endless() {
        return None;
    }
    let (right, bottom) = (grid.size().width - 1, grid.size().height - 1);
    let codes = (0..if may_turn { 8 } else { 1 }).map(|way| {
        let mut columns = BTreeMap::new();
        for (x, y, _) in cells_in(grid.runs()) {
            let x = if way & 1 == 0 { x.into() } else { right - u32::from(x) };
            let y = if way & 2 == 0 { y.into() } else { bottom - u32::from(y) };
            let (x, y) = if way & 4 == 0 { (x, y) } else { (y, x) };
            *columns.entry((y / STRIP_HEIGHT as u32, x)).or_insert(0) |=
                1 << (y % STRIP_HEIGHT as u32);
        }
        spell(columns)
    });
    codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))
}

/// From the columns that have cells, by strip and place.
fn spell(columns: BTreeMap<(u32, u32), u32>) -> String {
    const LONGEST_GAP: u32 = 39;
    let (mut code, mut next) = (String::new(), (0, 0));
    for ((strip, x), column) in columns {
        code.extend((next.0..strip).map(|_| 'z'));
        let mut gap = if strip == next.0 { x - next.1 } else { x };
        while gap > 0 {
            let part = gap.min(LONGEST_GAP);
            code.push(['0', 'w', 'x', 'y'][part.min(4) as usize - 1]);
            code.extend(part.checked_sub(4).and_then(|more| char::from_digit(more, 36)));
            gap -= part;
        }
        code.extend(char::from_digit(column, 36));
        next = (strip, x + 1);
    }
    code
}
