//! Catagolue's names for objects, such as `xq4_153`, alone or in a link.

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Line, at_line};
use super::metadata::Metadata;

const STRIP_HEIGHT: u64 = 5;

pub(super) struct Code<'a> {
    line: usize,
    word: &'a str,
    /// Strips of five rows, a character for each column.
    cells: &'a str,
    /// What follows it in a link.
    rule: Option<&'a str>,
}

pub(super) fn find((line, text): Line<'_>) -> Option<Code<'_>> {
    let is_part = |symbol: char| symbol.is_ascii_alphanumeric() || symbol == '_' || symbol == '-';
    let mut words = text.split(|symbol| !is_part(symbol));
    let (word, cells) = words.by_ref().find_map(|word| {
        let (kind, cells) = word.split_once('_')?;
        let period = ["xs", "xp", "xq"].iter().find_map(|prefix| kind.strip_prefix(prefix))?;
        (period.parse::<u32>().is_ok() && !cells.is_empty()).then_some((word, cells))
    })?;
    let rule =
        words.next().filter(|rule| text.contains(&format!("{word}/{rule}")) && !rule.is_empty());
    Some(Code { line, word, cells, rule })
}

pub(super) fn read(code: &Code, meta: &mut Metadata, grid: &mut Builder) -> Result<(), Refusal> {
    meta.name = Some(format!("{:.80}", code.word));
    code.rule.inspect(|rule| meta.set_rule(rule));
    draw(code.cells, grid).map_err(|cause| at_line(code.line, cause))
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
