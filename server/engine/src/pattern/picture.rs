//! Plaintext: a row of characters for each row of cells.

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Line, Lines, at_line, is_data};

const ALIVE: [char; 3] = ['O', 'o', '*'];

/// Mostly is enough, so that a row with a slip in it is an error rather than words to pass over.
pub(super) fn is_row((_, line): &Line) -> bool {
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

/// `text` is what the lines were trimmed from.
pub(super) fn read<'a>(
    lines: impl Lines<'a>,
    text: &str,
    grid: &mut Builder,
) -> Result<(), Refusal> {
    let mut numbers =
        lines.clone().filter(|line| is_data(line) && is_row(line)).map(|(number, _)| number);
    let first = numbers.next().unwrap_or(1);
    let span = first..=numbers.last().unwrap_or(first);
    let rows = lines
        .clone()
        .filter(|(number, line)| span.contains(number) && !line.starts_with(['!', '#']));
    refuse_doubt(rows.clone(), text)?;

    for (number, line) in lines.filter(is_data) {
        let mut words = line.split_whitespace();
        let nearest = if number + 1 == first {
            words.next_back()
        } else {
            words.next().filter(|_| number == span.end() + 1)
        };
        if nearest.is_some_and(|word| {
            word.len() > 1
                && word.contains(ALIVE)
                && word.chars().all(|symbol| ".O*".contains(symbol))
        }) {
            return Err(at_line(number, "a row of the picture shares its line with words"));
        }
    }
    for (y, (number, row)) in (0..).zip(rows) {
        let width = read_row(row, |x, length| grid.fill(x, y, length, 1));
        grid.declare(width.map_err(|cause| at_line(number, cause))?, y + 1);
    }
    Ok(())
}

/// Refuses rows that could be read, but probably not as they were meant.
fn refuse_doubt<'a>(rows: impl Lines<'a>, text: &str) -> Result<(), Refusal> {
    let first_with =
        |symbol: char| rows.clone().find(|(_, row)| row.contains(symbol)).map(|(number, _)| number);
    if let (Some(letter), Some(star)) = (first_with('O'), first_with('*')) {
        return Err(at_line(
            letter.max(star),
            "live cells are both O and *, so this may not belong to the picture",
        ));
    }
    if first_with('.').is_some() {
        return Ok(());
    }
    let mut untrimmed = (1..).zip(text.lines());
    let mut indents = rows.filter(|(_, row)| !row.is_empty()).filter_map(|(number, row)| {
        Some((
            number,
            untrimmed.find(|(other, _)| *other == number)?.1.trim_end().len() - row.len(),
        ))
    });
    let usual = indents.next().map(|(_, indent)| indent);
    match indents.find(|(_, indent)| Some(*indent) != usual) {
        Some((number, _)) => {
            Err(at_line(number, "spaces are not cells: write . for the dead ones"))
        }
        None => Ok(()),
    }
}
