//! Plaintext: a row of characters for each row of cells.

use lifepool_protocol::Refusal;

use super::at_line;
use super::plot::Plot;
use super::sniff::{Line, Lines, is_data};

const ALIVE: [char; 3] = ['O', 'o', '*'];

/// Mostly is enough, so that a row with a slip in it is an error rather than words to pass over.
fn is_row((_, line): &Line) -> bool {
    let cells = line.chars().filter(|symbol| *symbol == '.' || ALIVE.contains(symbol)).count();
    let digits = line.chars().filter(char::is_ascii_digit).count();
    cells > 0 && 3 * (cells + digits) >= 2 * line.chars().count()
}

/// Dots alone are a picture only if there is nothing else, since prose has them too.
pub(super) fn is_among<'a>(mut data: impl Lines<'a>) -> bool {
    let is_drawn = |line: Line| is_row(&line) && line.1.contains(ALIVE) && !line.1.contains(' ');
    let is_blank = |(_, line): Line| line.bytes().all(|symbol| symbol == b'.');
    data.clone().any(is_drawn) || (data.clone().nth(1).is_some() && data.all(is_blank))
}

/// Calls `run` with the start and length of each live run, and returns the row's width.
pub(super) fn read_row(
    row: &str,
    mut run: impl FnMut(u64, u64) -> Result<(), String>,
) -> Result<u64, String> {
    let (mut x, mut count) = (0u64, None);
    for symbol in row.chars() {
        if let Some(digit) = symbol.to_digit(10) {
            count = Some(count.unwrap_or(0u64).saturating_mul(10).saturating_add(digit.into()));
            continue;
        }
        let length = count.take().unwrap_or(1);
        if ALIVE.contains(&symbol) {
            run(x, length)?;
        } else if symbol != '.' {
            return Err(format!(
                "{symbol:?} is no cell: a picture has . for dead ones and O for live ones"
            ));
        }
        x = x.saturating_add(length);
    }
    Ok(x)
}

pub(super) fn read<'a>(lines: impl Lines<'a>, plot: &mut Plot) -> Result<(), Refusal> {
    let is_picture = |line: &Line| is_data(line) && is_row(line);
    let last = lines.clone().filter(is_picture).last().map_or(0, |(number, _)| number);
    let rows = lines
        .take(last)
        .skip_while(|line| !is_picture(line))
        .filter(|(_, line)| !line.starts_with(['!', '#']));
    for (y, (number, row)) in (0..).zip(rows) {
        let width = read_row(row, |x, length| plot.fill(x, y, length, 1));
        plot.declare(width.map_err(|cause| at_line(number, cause))?, y + 1);
    }
    Ok(())
}
