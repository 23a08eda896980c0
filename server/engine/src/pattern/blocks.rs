//! Life 1.05 and 1.06, which place pictures and single cells by signed coordinates.

use lifepool_protocol::Refusal;

use super::builder::Builder;
use super::lines::{Source, data_lines, is_comment, lines, up_to_next_file};
use super::picture::{is_row, read_row};

/// Takes a live run's place and length.
type Found<'a> = &'a mut dyn FnMut([i64; 2], u64) -> Result<(), String>;

pub(super) fn coordinates(text: &str) -> Option<[i64; 2]> {
    let mut numbers =
        text.split([' ', '\t', ',']).filter(|number| !number.is_empty()).map(str::parse);
    let pair = [numbers.next()?.ok()?, numbers.next()?.ok()?];
    numbers.next().is_none().then_some(pair)
}

/// Whether a line ends or begins with two numbers, or has nothing else.
pub(super) fn may_be_cell(line: &str) -> bool {
    let words = || line.split([' ', '\t', ',', ':']).filter(|word| !word.is_empty());
    let is_number = |word: &&str| word.parse::<i64>().is_ok();
    words().take(2).filter(is_number).count() == 2
        || words().rev().take(2).filter(is_number).count() == 2
        || line.contains(|it: char| it.is_ascii_digit()) && !line.contains(char::is_alphabetic)
}

pub(super) fn find_list(region: &str) -> Option<&str> {
    let mark = lines(region).find(|line| line.starts_with("#Life 1.06"));
    let mut first_lines = data_lines(region).take(2);
    let has_pairs = first_lines.clone().all(|line| coordinates(line).is_some());
    Some(to_its_end(region, mark.or(first_lines.next().filter(|_| has_pairs))?))
}

/// A list with no `#Life` line, which has to be two cells long to stand out from prose.
pub(super) fn find_list_after_words(region: &str) -> Option<&str> {
    let first = data_lines(region).find(|line| coordinates(line).is_some())?;
    find_list(Source(region).starting_at(first)).filter(|it| data_lines(it).nth(1).is_some())
}

pub(super) fn find_blocks(region: &str) -> Option<&str> {
    let is_place = |line: &str| line.starts_with("#P");
    let first = lines(region).find(|line| line.starts_with("#Life 1.05")).or_else(|| {
        lines(region).find(|line| is_place(line))?;
        lines(region).find(|line| is_place(line) || !is_comment(line) && is_row(line, '.'))
    })?;
    Some(to_its_end(region, first))
}

/// From `first` up to the next file, or to the words that end a message: for formats that do not
/// mark their own end.
pub(super) fn to_its_end<'a>(region: &'a str, first: &'a str) -> &'a str {
    let own = up_to_next_file(Source(region).after(first));
    let is_words = |line: &str| {
        !is_row(line, '.') && (line.starts_with(char::is_alphabetic) || line.starts_with("--"))
    };
    let last = lines(own).rfind(|line| !line.is_empty() && !is_words(line));
    Source(region).span(first, last.unwrap_or(first))
}

pub(super) fn read_list(source: Source, cells: &str, grid: &mut Builder) -> Result<(), Refusal> {
    measure_and_draw(source, cells, grid, |found| {
        for line in data_lines(cells) {
            let place = coordinates(line).ok_or_else(|| "a cell is two whole numbers".to_owned());
            place.and_then(|place| found(place, 1)).map_err(|cause| source.refuse(line, cause))?;
        }
        Ok(())
    })
}

pub(super) fn read_blocks(source: Source, cells: &str, grid: &mut Builder) -> Result<(), Refusal> {
    measure_and_draw(source, cells, grid, |found| {
        let [mut left, mut y] = [0i64; 2];
        for line in lines(cells) {
            if let Some(place) = line.strip_prefix("#P") {
                let place = if place.is_empty() { Some([0, 0]) } else { coordinates(place) };
                [left, y] =
                    place.ok_or_else(|| source.refuse(line, "#P takes two whole numbers"))?;
            } else if line.starts_with("#I ") {
                return Err(source.refuse(line, "#I includes another pattern, which is not read"));
            } else if !line.is_empty() && !is_comment(line) {
                read_row(line, '.', |x, length| {
                    found([left.saturating_add_unsigned(x), y], length)
                })
                .map_err(|cause| source.refuse(line, cause))?;
                y = y.saturating_add(1);
            }
        }
        Ok(())
    })
}

/// Goes through the cells twice, so that a pattern that is too wide is refused before any is drawn.
fn measure_and_draw(
    source: Source,
    text: &str,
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
        return Err(source.refuse(text, "no cells follow the header, so there is no pattern"));
    }
    cells(&mut |[x, y], length| grid.fill(x.abs_diff(least[0]), y.abs_diff(least[1]), length, 1))
}
