//! Plaintext: a row of characters for each row of cells.

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Source, data_lines, lines, up_to_next_file};

pub(super) const ALIVE: [char; 3] = ['O', 'o', '*'];
/// A picture has one of these, and the first if it can.
const DEAD: [char; 4] = ['.', '_', '-', '·'];

/// Mostly is enough, so that a row with a slip in it is an error rather than words to pass over.
pub(super) fn is_row(line: &str, dead: char) -> bool {
    let cells = line.chars().filter(|symbol| *symbol == dead || ALIVE.contains(symbol)).count();
    let counts = line.bytes().filter(|digit| dead == '.' && digit.is_ascii_digit()).count();
    let is_number = line.ends_with(|it: char| it.is_ascii_digit()) && !line.contains(ALIVE);
    cells > 0 && 3 * (cells + counts) >= 2 * line.chars().count() && !is_number
}

/// The text from the first row to the last, and its sign for dead cells.
pub(super) fn find(region: &str) -> Option<(&str, char)> {
    let (source, data) = (Source(region), data_lines(region));
    let has_both = |line: &str, dead| {
        line.contains(dead)
            && line.contains(ALIVE)
            && line.chars().all(|it| it == dead || ALIVE.contains(&it))
    };
    let dead = DEAD.into_iter().find(|dead| data.clone().any(|line| has_both(line, *dead)));
    let dead = dead.unwrap_or('.');
    let rows = |text| data_lines(text).filter(move |line| is_row(line, dead));

    // Dots alone are a picture only if there is nothing else, since prose has them too.
    let is_drawn = rows(region).any(|row| row.contains(ALIVE) && !row.contains(' '));
    let is_blank = || data.clone().all(|line| line.bytes().all(|symbol| symbol == b'.'));
    let has_two_rows = rows(region).nth(1).is_some();
    if !(is_drawn && (dead == '.' || has_two_rows) || has_two_rows && is_blank()) {
        return None;
    }
    let rest = source.starting_at(rows(region).next()?);
    let last = rows(up_to_next_file(rest)).next_back()?;
    Some((Source(rest).ending_with(last), dead))
}

/// Calls `run` with the start and length of each live run, and returns the row's width.
pub(super) fn read_row(
    row: &str,
    dead: char,
    mut run: impl FnMut(u64, u64) -> Result<(), String>,
) -> Result<u64, String> {
    let no_cell = |symbol: char| {
        format!("{symbol:?} is no cell: a picture has {dead} for dead ones and O for live ones")
    };
    let (mut x, mut count) = (0u64, None);
    for symbol in row.chars() {
        // A zero that begins a count was meant as a letter.
        if let Some(digit) = symbol.to_digit(10).filter(|digit| *digit > 0 || count.is_some()) {
            count = Some(count.unwrap_or(0u64).saturating_mul(10).saturating_add(digit.into()));
            continue;
        }
        let length = count.take().unwrap_or(1);
        if ALIVE.contains(&symbol) {
            run(x, length)?;
        } else if symbol != dead {
            return Err(no_cell(symbol));
        }
        x = x.saturating_add(length);
    }
    row.chars().next_back().filter(|_| count.is_some()).map_or(Ok(x), |digit| Err(no_cell(digit)))
}

/// An empty line is an empty row.
pub(super) fn rows(cells: &str) -> impl Iterator<Item = &str> + Clone {
    lines(cells).filter(|line| !line.starts_with(['!', '#']))
}

pub(super) fn read(
    source: Source,
    cells: &str,
    dead: char,
    grid: &mut Builder,
) -> Result<(), Refusal> {
    for (y, row) in (0..).zip(rows(cells)) {
        let width = read_row(row, dead, |x, length| grid.fill(x, y, length, 1));
        grid.declare(width.map_err(|cause| source.refuse(row, cause))?, y + 1);
    }
    Ok(())
}
