//! What makes it safe to skip the text around a pattern's cells.
//!
//! A line that may be one of its rows is refused. A line that gives its rule is read. Another
//! pattern, or a rule that is only mentioned, gets a warning. What remains is prose.

use lifepool_protocol::Refusal;

use super::lines::{
    Source, data_lines, head, is_comment, lead, lines, rest_of_line, tail, up_to_next_file,
};
use super::locate::{self, Format, Found};
use super::metadata::Metadata;
use super::{apgcode, blocks, credit, picture_doubts, rle_start, rule_lines};
use crate::rules::Ruleset;

/// Text that is more bytes than this away from a pattern is no part of it.
const REACH: usize = 64 * 1024;

pub(super) fn examine(
    source: Source,
    found: &Found,
    rules: Option<&Ruleset>,
) -> Result<Metadata, Refusal> {
    refuse_stray_cells(source, found)?;

    let mut meta = Metadata::default();
    let (all_before, after) = (source.before(found.text()), head(source.after(found.cells), REACH));
    let before = tail(all_before, REACH);
    let [earlier, later] = [before, after].map(|text| other_pattern(text, found));
    if let Some(other) = earlier.or(later) {
        let cause = "these cells were left out, since they seem to be another pattern";
        meta.warnings.push(source.remark(other, cause));
    }

    // What stands before an earlier pattern, or between this and a later one, belongs to those.
    let [all_before, before] =
        [all_before, before].map(|text| earlier.map_or(text, |it| Source(text).after(it)));
    let after = if later.is_some() { rest_of_line(after) } else { after };
    let is_rle = matches!(found.format, Format::Rle(_));
    let opening = if is_rle { &found.cells[..0] } else { found.cells };
    lines(source.span(all_before, opening)).for_each(|line| meta.read_comment(line));

    let own_rule = match found.format {
        Format::Apgcode => apgcode::rule_in_link(after),
        _ => found.header().and_then(|header| header.rule),
    };
    let header = tail(Source(found.text()).before(found.cells), REACH);
    let own_line = lead(all_before);
    let above = Source(all_before).before(own_line);
    let below = [header, if is_rle { "" } else { found.cells }, up_to_next_file(after)];
    let comments = [above].into_iter().chain(credit::run_together(own_line)).chain(below);
    meta.credit = credit::read(comments, matches!(found.format, Format::Picture { .. }));
    rule_lines::settle(source, own_rule, [before, header, after], rules, &mut meta)?;
    Ok(meta)
}

fn refuse_stray_cells(source: Source, found: &Found) -> Result<(), Refusal> {
    let region = Source(found.region);
    let above = tail(region.before(found.cells), REACH);
    let below = up_to_next_file(head(region.after(found.cells), REACH));
    let mut neighbours = data_lines(above).next_back().into_iter().chain(data_lines(below).next());
    let stray = match found.format {
        Format::Rle(_) => rle_start::stray_cells(source, found),
        Format::Picture { dead } => picture_doubts::stray_row(above, found.cells, below, dead),
        Format::Blocks => picture_doubts::stray_row(&above[..0], found.cells, below, '.'),
        Format::List => neighbours
            .find(|line| blocks::may_be_cell(line))
            .map(|line| (line, "a cell is two whole numbers, alone on their line")),
        Format::Macrocell | Format::MCell | Format::Apgcode => None,
    };
    stray.map_or(Ok(()), |(line, cause)| Err(source.refuse(line, cause)))
}

fn other_pattern<'a>(text: &'a str, own: &Found) -> Option<&'a str> {
    let is_pattern = |other: &Found| match other.format {
        // Prose names objects by their apgcodes, and has rows of stars.
        Format::Apgcode => matches!(own.format, Format::Apgcode) && other.cells != own.cells,
        Format::Picture { .. } => {
            let has_two_rows = data_lines(other.cells).nth(1).is_some();
            other.cells.contains("OO") || has_two_rows && other.cells.contains(['O', '.'])
        }
        _ => other.has_cells(),
    };
    let in_other_signs = || {
        let mut pairs = lines(text).zip(lines(text).skip(1));
        let is_row = |line: &str| !is_comment(line) && picture_doubts::is_drawing(line);
        let (first, second) = pairs.find(|(first, second)| is_row(first) && is_row(second))?;
        Some(Source(text).span(first, second))
    };
    locate::find(text).filter(is_pattern).map(|other| other.text()).or_else(in_other_signs)
}
