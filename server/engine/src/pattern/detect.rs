//! Tells a text's format by its content, and finds where the pattern begins among other words.

use lifepool_protocol::{ErrorCode::BadPattern, Refusal};

use super::builder::Builder;
use super::lines::{Line, Lines, at_line, is_data};
use super::metadata::Metadata;
use super::{apgcode, blocks, macrocell, picture, rle, rle_start};
use crate::grid::Grid;
use crate::rules::Ruleset;

pub(super) fn read(
    text: &str,
    rules: Option<&Ruleset>,
    max_side: u32,
) -> Result<(Grid, Metadata), Refusal> {
    let unquoted = text
        .lines()
        .map(|line| line.trim_start_matches(|c: char| c == '>' || c.is_whitespace()).trim_end());
    let lines = (1..).zip(unquoted);
    let mut meta = Metadata::default();
    lines
        .clone()
        .take_while(|(_, line)| !line.contains('$') || line.starts_with('#'))
        .for_each(|(_, line)| read_comment(line, &mut meta));
    let mut data = lines.clone().filter(is_data);
    let mut grid = Builder::new(max_side);

    if let Some(start) = data.clone().position(|(_, line)| line.starts_with("[M2]")) {
        macrocell::read(without_signature(data.skip(start + 1)), &meta, &mut grid)?;
    } else if let Some(start) = rle_start::find(lines.clone()) {
        rle::read(start, lines, rules, &mut meta, &mut grid)?;
    } else if blocks::is_list(lines.clone()) {
        blocks::read_list(without_signature(lines), &mut grid)?;
    } else if lines
        .clone()
        .any(|(_, line)| line.starts_with("#P") || line.starts_with("#Life 1.05"))
    {
        blocks::read_blocks(without_signature(lines), &mut grid)?;
    } else if picture::is_among(data.clone()) {
        picture::read(lines, text, &mut grid)?;
    } else if let Some(code) = data.clone().find_map(apgcode::find) {
        apgcode::read(&code, &mut meta, &mut grid)?;
    } else if let Some((number, line)) = data.next() {
        let formats = "RLE, plaintext, Life 1.05 or 1.06, macrocell or an apgcode";
        let shown: String = line.chars().take(24).collect();
        return Err(at_line(number, format_args!("{shown:?} does not begin {formats}")));
    } else {
        return Err(
            BadPattern.because("There is no pattern here: the text is empty, or all comments.")
        );
    }
    Ok((grid.finish(), meta))
}

/// Without the words that end a message, for formats that do not mark their own end.
fn without_signature<'a>(lines: impl Lines<'a>) -> impl Lines<'a> {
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
fn read_comment(line: &str, meta: &mut Metadata) {
    let after = |prefixes: &[&str]| {
        prefixes.iter().find_map(|prefix| line.strip_prefix(prefix)).map(str::trim)
    };
    if let Some(name) = after(&["#N ", "!Name:", "#D Name:"]) {
        meta.name
            .get_or_insert_with(|| name.chars().filter(|c| !c.is_control()).take(80).collect());
    } else if let Some(rule) = after(&["#R ", "#r ", "!Rule:"]) {
        // In old RLE files, `#R` gives a position.
        if blocks::coordinates(rule).is_none() {
            meta.set_rule(rule);
        }
    } else if let Some(fields) = after(&["#CXRLE"]) {
        let position = fields.split_whitespace().find_map(|field| field.strip_prefix("Pos="));
        let position = position.and_then(blocks::coordinates);
        meta.position =
            position.map(|place| place.map(|along| along.clamp(-1 << 20, 1 << 20) as i32));
    }
}
