//! Pictures that could be read, but probably not as they were meant.

use lifepool_protocol::Refusal;

use super::lines::{Source, data_lines, head, lead, lines};
use super::metadata::Metadata;
use super::picture::{ALIVE, rows};

pub(super) const OTHER_SIGNS: &str = "this looks like a row of cells, but a picture has only . for \
                                      dead ones and O for live ones, with each row on its own line";

/// Checks the rows themselves. `region` is the text that they were found in.
pub(super) fn check_rows(
    source: Source,
    region: &str,
    cells: &str,
    dead: char,
    meta: &mut Metadata,
) -> Result<(), Refusal> {
    let first_with = |symbol: char| rows(cells).find(|row| row.contains(symbol));
    if let (Some(letter), Some(star)) = (first_with('O'), first_with('*')) {
        let later = if letter.as_ptr() < star.as_ptr() { star } else { letter };
        let cause = "live cells are both O and *, so this may not belong to the picture";
        return Err(source.refuse(later, cause));
    }

    let indent = |row: &str| lead(Source(region).before(row)).len();
    let with_dead = rows(cells).filter(|row| row.contains(dead)).map(indent).max();
    let usual = indent(cells);
    let is_shifted = |row: &str| with_dead.map_or(indent(row) != usual, |most| indent(row) > most);
    if let Some(row) = rows(cells).find(|row| !row.is_empty() && is_shifted(row)) {
        return Err(source.refuse(row, "spaces are not cells: write . for the dead ones"));
    }

    let is_double_spaced = (0..).zip(rows(cells)).all(|(y, row)| row.is_empty() == (y % 2 == 1));
    if let Some(gap) = rows(cells).nth(1).filter(|_| is_double_spaced && rows(cells).count() > 3) {
        let cause = "every second line is empty, and each was read as a row of dead cells";
        meta.warnings.push(source.remark(gap, cause));
    }
    Ok(())
}

/// A line next to the picture, or a comment in it, that may be a row, and why it cannot be read.
pub(super) fn stray_row<'a>(
    above: &'a str,
    cells: &'a str,
    below: &'a str,
    dead: char,
) -> Option<(&'a str, &'static str)> {
    let mut comments =
        lines(above).next_back().into_iter().chain(lines(cells)).chain(lines(below).take(2));
    let is_row_of_hashes = |line: &&str| {
        line.starts_with('#')
            && line.contains(dead)
            && line.chars().all(|it| it == dead || "#O*".contains(it))
    };
    if let Some(line) = comments.find(is_row_of_hashes) {
        return Some((line, OTHER_SIGNS));
    }

    let alive = data_lines(cells).find_map(|row| row.chars().find(|it| ALIVE.contains(it)));
    let signs = Signs { alive: alive.unwrap_or('O'), dead };
    let has_dead = rows(cells).any(|row| row.contains(dead));
    let mut neighbours = data_lines(above).next_back().into_iter().chain(data_lines(below).next());
    neighbours.find_map(|line| {
        if is_drawing(line) || !has_dead && signs.has_other_dead_sign(line) {
            return Some((line, OTHER_SIGNS));
        }
        let has_row = signs.is_among_words(line) || signs.is_glued_to_words(line);
        has_row.then_some((line, "a row of the picture shares its line with words"))
    })
}

/// Whether a line may be a row in signs that are not read, such as `.X.`, `0 1 0` or `□■□`.
pub(super) fn is_drawing(line: &str) -> bool {
    let line = head(line, 1024);
    let is_mark = |symbol| {
        "OoXx0#@Оо".contains(symbol)
            || matches!(symbol, '\u{2580}'..='\u{25ff}' | '⬛' | '⬜' | '\u{1f7e0}'..='\u{1f7eb}')
    };
    let is_sign =
        |symbol: char| is_mark(symbol) || "b1".contains(symbol) || !symbol.is_alphanumeric();
    let has_stars = line.contains('*') && line.contains(['.', '_']);
    let has_marks = line.contains(is_mark) || line.contains("11") || has_stars;
    // Such as "bob" or "xoxo".
    let is_word = line.chars().all(char::is_lowercase) && !line.bytes().all(|it| it == b'x');
    let has_states = line.starts_with('.')
        && !line.starts_with("...")
        && line.contains(char::is_uppercase)
        && !line.contains(|it: char| it.is_lowercase() || it == ' ');
    let is_long_enough = line.chars().count() > 2 || line.contains('.');
    is_long_enough && !is_word && (has_states || has_marks && line.chars().all(is_sign))
}

#[derive(Clone, Copy)]
struct Signs {
    alive: char,
    dead: char,
}

impl Signs {
    fn has(self, symbol: char) -> bool {
        symbol == self.alive || symbol == self.dead
    }

    /// Such as `bob` or `~*`: the live sign and one other, but no word such as `OK`.
    fn has_other_dead_sign(self, line: &str) -> bool {
        let mut others = line.chars().filter(|symbol| *symbol != self.alive);
        let Some(other) = others.next().filter(|_| line.contains(self.alive)) else { return false };
        others.all(|symbol| symbol == other) && (line.len() > 2 || !other.is_alphabetic())
    }

    /// Such as `OOO <- a glider` or `row 1: .O. (top)`.
    fn is_among_words(self, line: &str) -> bool {
        let words = line.split(|it: char| !it.is_alphanumeric() && !self.has(it) && it != '\'');
        let mut words = words.map(|word| word.trim_matches('\'')).filter(|word| !word.is_empty());
        let is_row = |word: &str| {
            word.contains(self.alive)
                && word.chars().all(|symbol| self.has(symbol))
                && match word {
                    "o" | "*" => false,
                    // A face, or Markdown's bold type.
                    "O" | "**" => line.split_whitespace().any(|other| other == word),
                    _ => true,
                }
        };
        let ends = [words.clone().next(), words.clone().next_back()];
        ends.into_iter().flatten().any(is_row)
            || words.any(|word| word.len() > 2 && word.contains(self.dead) && is_row(word))
    }

    /// Such as `Select all.O.` or `OOOThanks`, but not `Hello.`, `OOPS` or `**Done.**`.
    fn is_glued_to_words(self, line: &str) -> bool {
        let (before, after) =
            (line.trim_end_matches(|it| self.has(it)), line.trim_start_matches(|it| self.has(it)));
        let (first, last) = (&line[..line.len() - after.len()], &line[before.len()..]);
        let ends_word = match self.alive {
            'O' => before.ends_with(char::is_uppercase),
            'o' => before.ends_with(char::is_alphabetic),
            _ => before.contains('*') || !last.contains(self.dead),
        };
        let last = if ends_word { last.trim_start_matches(self.alive) } else { last };
        let is_emphasis = self.alive == '*' && before.contains('*') && after.contains('*');
        let begins_with_row = first.len() > 2 && first.contains(self.alive) && first != "...O";
        let ends_with_row = last.len() > 1 && last.contains(self.alive);
        !is_emphasis && (begins_with_row || ends_with_row)
    }
}
