//! Tells a text's format by its content, and finds where the pattern begins among other words.

use lifepool_protocol::{ErrorCode::BadPattern, Refusal};

use super::plot::Plot;
use super::{Notes, Pattern, apgcode, at_line, blocks, macrocell, picture, rle, rle_start};
use crate::rules::Ruleset;

/// A line's number, and its text without indentation or the marks of a quotation.
pub(super) type Line<'a> = (usize, &'a str);

pub(super) trait Lines<'a>: Iterator<Item = Line<'a>> + Clone {}

impl<'a, T: Iterator<Item = Line<'a>> + Clone> Lines<'a> for T {}

pub(super) fn is_data((_, line): &Line) -> bool {
    !line.is_empty() && !line.starts_with('#') && (!line.starts_with('!') || *line == "!")
}

pub(super) fn read(text: &str, rules: Option<&Ruleset>, max_side: u32) -> Result<Pattern, Refusal> {
    let unquoted = text
        .lines()
        .map(|line| line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end());
    let lines = (1..).zip(unquoted);
    let mut notes = Notes::default();
    lines
        .clone()
        .take_while(|(_, line)| !line.contains('$') || line.starts_with('#'))
        .for_each(|(_, line)| note(line, &mut notes));
    let mut data = lines.clone().filter(is_data);
    let mut plot = Plot::new(max_side);

    if let Some(start) = data.clone().position(|(_, line)| line.starts_with("[M2]")) {
        macrocell::read(unsigned(data.skip(start + 1)), &notes, &mut plot)?;
    } else if let Some(start) = rle_start::find(lines.clone()) {
        rle::read(start, lines, rules, &mut notes, &mut plot)?;
    } else if blocks::is_list(lines.clone()) {
        blocks::read_list(unsigned(lines), &mut plot)?;
    } else if lines
        .clone()
        .any(|(_, line)| line.starts_with("#P") || line.starts_with("#Life 1.05"))
    {
        blocks::read_blocks(unsigned(lines), &mut plot)?;
    } else if picture::is_among(data.clone()) {
        picture::read(lines, text, &mut plot)?;
    } else if let Some(code) = data.clone().find_map(apgcode::find) {
        apgcode::read(&code, &mut notes, &mut plot)?;
    } else if let Some((number, line)) = data.next() {
        let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode";
        let shown: String = line.chars().take(24).collect();
        return Err(at_line(number, format_args!("{shown:?} does not begin {formats}")));
    } else {
        return Err(
            BadPattern.because("There is no pattern here: the text is empty, or all comments.")
        );
    }
    Ok(Pattern { grid: plot.finish(), notes })
}

/// Without the words that end a message, for formats that do not mark their own end.
fn unsigned<'a>(lines: impl Lines<'a>) -> impl Lines<'a> {
    let is_words = |line: &Line| {
        !picture::is_row(line)
            && (line.1.starts_with(char::is_alphabetic) || line.1.starts_with("--"))
    };
    let last = lines
        .clone()
        .filter(|line| !line.1.is_empty() && !is_words(line))
        .last()
        .map_or(0, |(number, _)| number);
    lines.take_while(move |(number, _)| *number <= last)
}

/// Takes from a comment what it says of name, rule or position.
fn note(line: &str, notes: &mut Notes) {
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| line.strip_prefix(prefix)).map(str::trim)
    };
    if let Some(name) = after(&["#N ", "!Name:", "#D Name:"]) {
        notes
            .name
            .get_or_insert_with(|| name.chars().filter(|c| !c.is_control()).take(80).collect());
    } else if let Some(rule) = after(&["#R ", "#r ", "!Rule:"]) {
        // In old RLE files, `#R` gives a position.
        if blocks::coordinates(rule).is_none() {
            notes.set_rule(rule);
        }
    } else if let Some(fields) = after(&["#CXRLE"]) {
        let position = fields.split_whitespace().find_map(|field| field.strip_prefix("Pos="));
        let position = position.and_then(blocks::coordinates);
        notes.position =
            position.map(|place| place.map(|along| along.clamp(-1 << 20, 1 << 20) as i32));
    }
}
