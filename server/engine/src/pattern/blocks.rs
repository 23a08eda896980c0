//! Life 1.05 and 1.06, which place pictures and single cells by signed coordinates.

use lifepool_protocol::{ErrorCode::BadPattern, Refusal};

use super::builder::Builder;
use super::lines::{Lines, at_line, is_data};
use super::picture::read_row;

/// Takes a live run's place and length.
type Found<'a> = &'a mut dyn FnMut([i64; 2], u64) -> Result<(), String>;

pub(super) fn coordinates(text: &str) -> Option<[i64; 2]> {
    let mut numbers =
        text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(str::parse);
    let pair = [numbers.next()?.ok()?, numbers.next()?.ok()?];
    numbers.next().is_none().then_some(pair)
}

pub(super) fn is_list<'a>(lines: impl Lines<'a>) -> bool {
    let mut first_lines = lines.clone().filter(is_data).take(2).peekable();
    let has_pairs =
        first_lines.peek().is_some() && first_lines.all(|(_, line)| coordinates(line).is_some());
    has_pairs || lines.take(20).any(|(_, line)| line.starts_with("#Life 1.06"))
}

pub(super) fn read_list<'a>(lines: impl Lines<'a>, grid: &mut Builder) -> Result<(), Refusal> {
    measure_and_draw(grid, |found| {
        for (number, line) in lines.clone().skip_while(is_preamble(&lines)).filter(is_data) {
            let place =
                coordinates(line).ok_or_else(|| at_line(number, "a cell is two whole numbers"))?;
            found(place, 1).map_err(|cause| at_line(number, cause))?;
        }
        Ok(())
    })
}

pub(super) fn read_blocks<'a>(lines: impl Lines<'a>, grid: &mut Builder) -> Result<(), Refusal> {
    measure_and_draw(grid, |found| {
        let [mut left, mut y] = [0i64; 2];
        for (number, line) in lines.clone().skip_while(is_preamble(&lines)) {
            if let Some(place) = line.strip_prefix("#P") {
                let place = if place.is_empty() { Some([0, 0]) } else { coordinates(place) };
                [left, y] = place.ok_or_else(|| at_line(number, "#P takes two whole numbers"))?;
            } else if is_data(&(number, line)) {
                read_row(line, |x, length| found([left.saturating_add_unsigned(x), y], length))
                    .map_err(|cause| at_line(number, cause))?;
                y = y.saturating_add(1);
            }
        }
        Ok(())
    })
}

/// Whatever comes before a `#Life` line is not part of the file.
fn is_preamble<'a>(lines: &impl Lines<'a>) -> impl Fn(&(usize, &'a str)) -> bool {
    let start =
        lines.clone().find(|(_, line)| line.starts_with("#Life")).map_or(0, |(number, _)| number);
    move |(number, _)| *number < start
}

/// Goes through the cells twice, so that a pattern that is too wide is refused before any is drawn.
fn measure_and_draw(
    grid: &mut Builder,
    cells: impl Fn(Found) -> Result<(), Refusal>,
) -> Result<(), Refusal> {
    let (mut least, mut most) = ([i64::MAX; 2], [i64::MIN; 2]);
    cells(&mut |[x, y], length| {
        least = [least[0].min(x), least[1].min(y)];
        most = [most[0].max(x.saturating_add_unsigned(length)), most[1].max(y.saturating_add(1))];
        grid.allow(most[0].abs_diff(least[0]), most[1].abs_diff(least[1]))
    })?;
    if least[0] > most[0] {
        return Err(BadPattern.because("There is no pattern here: no cells follow the header."));
    }
    cells(&mut |[x, y], length| grid.fill(x.abs_diff(least[0]), y.abs_diff(least[1]), length, 1))
}
