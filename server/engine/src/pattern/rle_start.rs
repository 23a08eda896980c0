//! Finds where RLE begins and ends among other words.

use super::lines::{Source, data_lines, is_comment, is_gap, lines, rest_of_line};
use super::locate::{Format, Found};
use super::rle_header::{self, Header};
use super::rle_words::{begins, has_count, has_rows, is_piece_of_row, is_rle, words};

/// Programs break RLE into lines of about 70 characters.
const SHORTEST_BROKEN_LINE: usize = 60;
/// Bounds the search, since each costs the rest of its line.
const MAX_HEADERS_IN_COMMENTS: usize = 16;

pub(super) fn find(region: &str) -> Option<Found<'_>> {
    let header = header(region);
    let start = header.as_ref().map(|it| it.rest).or_else(|| without_header(region))?;
    let end = lines(start)
        .filter(|line| !line.starts_with('#'))
        .find_map(|line| line.find('!').map(|at| Source(start).ending_with(&line[..=at])));
    let cells = end.unwrap_or(start.trim_end());
    let is_rle = !is_picture(cells, header.as_ref());
    is_rle.then_some(Found { format: Format::Rle(header), cells, region })
}

fn header(region: &str) -> Option<Header<'_>> {
    let is_body = |line: &&str| has_rows(line) && is_rle(line);
    let before_body = data_lines(region).take_while(|line| !is_body(line));
    rle_header::find(region, before_body).next().or_else(|| {
        // Where line breaks became spaces, the start of a file looks like one comment.
        let has_body = data_lines(region).any(|line| is_body(&line));
        let comments = lines(region).filter(|line| line.starts_with('#'));
        rle_header::find(region, comments).take(MAX_HEADERS_IN_COMMENTS).find(|header| {
            let line = rest_of_line(Source(region).after(header.text));
            begins(line) && !(line.contains('!') && has_body)
        })
    })
}

/// Rows on lines of their own, with no `$`, would run together into one.
fn is_picture(cells: &str, header: Option<&Header>) -> bool {
    let is_row = |line: &str| {
        line.chars().all(|symbol| ".Oo*b_-!".contains(symbol))
            && header.map_or(line.len() < SHORTEST_BROKEN_LINE, |header| header.size[1] != 1)
    };
    let first_lines = data_lines(cells).take(2);
    first_lines.filter(|line| *line != "!" && is_row(line)).count() == 2 && !cells.contains('$')
}

/// The text from the first cell on, where no header shows the place.
fn without_header(region: &str) -> Option<&str> {
    let (source, data) = (Source(region), data_lines(region));
    let is_one_row = |word: &str| word.ends_with('!') && has_count(word) && is_piece_of_row(word);
    let with_rows = data.clone().filter(|line| line.contains(['$', '!'])).find_map(|line| {
        let goes_on = || line.contains('$') && (line.ends_with('!') || begins(source.after(line)));
        let is_whole_line = is_rle(line) && (is_one_row(line) || goes_on());
        if is_whole_line { Some(line) } else { words(line).find(|word| has_rows(word)) }
    });
    let all_that_there_is = || {
        let mut data = data.clone().filter(|line| !line.contains(['=', '/']));
        let is_all = data.clone().all(is_rle) && data.clone().next_back()?.ends_with('!');
        data.next().filter(|line| is_all && *line != "!")
    };
    let in_a_sentence = || {
        let ended = data.clone().filter(|line| line.contains('!'));
        ended.flat_map(words).find(|word| word.contains('o') && is_rle(word) && is_one_row(word))
    };
    let word = with_rows.or_else(all_that_there_is).or_else(in_a_sentence)?;
    Some(source.starting_at(first_piece(source, word)))
}

/// The first row may have been broken into pieces before `start`.
fn first_piece<'a>(source: Source<'a>, mut start: &'a str) -> &'a str {
    for line in data_lines(source.before(start)).rev() {
        let is_whole_line = line.contains('$') && is_rle(line);
        for word in words(line).rev() {
            // A name with a colon after it is no piece, though it be "bob".
            let stands_free = source.after(word).starts_with(is_gap) || has_count(word);
            let ends_row = word.contains('$') && (word.contains(['b', 'o']) || is_whole_line);
            if word.ends_with('!') || !(ends_row || stands_free && is_piece_of_row(word)) {
                return start;
            }
            start = word;
        }
    }
    start
}

/// A line outside the RLE that may be a part of it, and why that cannot be read.
pub(super) fn stray_cells<'a>(
    source: Source<'a>,
    found: &Found<'a>,
) -> Option<(&'a str, &'static str)> {
    let after = source.after(found.cells).trim_start_matches(is_gap);
    if !found.cells.ends_with('!') && found.has_cells() && begins(after) {
        return Some((after, "the cells seem to go on outside their block of code"));
    }
    if found.header().is_some() {
        return None;
    }
    let above = Source(found.region).before(found.cells);
    let is_open = |word: &str| !word.ends_with('!') && is_rle(word);
    let in_comment = lines(above).next_back().filter(|line| {
        is_comment(line) && words(line).next_back().is_some_and(|it| has_rows(it) && is_open(it))
    });
    let is_long_piece = |line: &str| line.len() > 3 && has_count(line) && is_piece_of_row(line);
    let apart = || data_lines(above).find(|line| is_open(line) && is_long_piece(line));
    let line = in_comment.or_else(apart)?;
    Some((line, "this may be the start of the cells, but words stand in the way"))
}
