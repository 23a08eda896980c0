//! Tells a text's format by its content, and finds the cells among other words.

use super::lines::{Source, data_lines, is_gap, lead};
use super::rle_header::Header;
use super::{apgcode, blocks, macrocell, mcell, picture, rle_start, rle_words};

pub(super) enum Format<'a> {
    Rle(Option<Header<'a>>),
    Macrocell,
    MCell,
    /// Life 1.06.
    List,
    /// Life 1.05.
    Blocks,
    Picture {
        dead: char,
    },
    Apgcode,
}

/// A pattern in a text.
pub(super) struct Found<'a> {
    pub(super) format: Format<'a>,
    /// The format's reader reads all of this, or refuses it.
    pub(super) cells: &'a str,
    /// The block of code that it was found in, or else the whole text.
    pub(super) region: &'a str,
}

impl<'a> Found<'a> {
    pub(super) fn header(&self) -> Option<&Header<'a>> {
        match &self.format {
            Format::Rle(header) => header.as_ref(),
            _ => None,
        }
    }

    /// Its header and its cells.
    pub(super) fn text(&self) -> &'a str {
        self.header().map_or(self.cells, |it| Source(self.region).span(it.text, self.cells))
    }

    pub(super) fn has_cells(&self) -> bool {
        match self.format {
            // Words may follow a header that has lost its cells.
            Format::Rle(_) => rle_words::begins(self.cells) || self.cells.contains('$'),
            Format::MCell => true,
            _ => data_lines(self.cells).next().is_some(),
        }
    }

    /// Whether it is more than a word in a sentence or in a command.
    fn stands_alone(&self) -> bool {
        let lead = lead(Source(self.region).before(self.cells)).trim_start_matches(is_gap);
        self.header().is_some() || !lead.contains(' ') || lead.starts_with("rule")
    }
}

/// The pattern that a text is about: the first in a block of code, or else the first in all of it.
pub(super) fn choose<'a>(text: &'a str, code: impl Iterator<Item = &'a str>) -> Option<Found<'a>> {
    let mut in_a_command = None;
    for found in code.filter_map(find).filter(Found::has_cells) {
        if found.stands_alone() {
            // RLE may come before the block, or have its header there.
            let earlier = rle_start::find(Source(text).ending_with(found.region));
            let earlier = earlier.filter(|it| it.stands_alone() && rle_words::begins(it.cells));
            let starts_sooner = |it: &Found| it.text().as_ptr() < found.region.as_ptr();
            return earlier.filter(starts_sooner).or(Some(found));
        }
        in_a_command = in_a_command.or(Some(found));
    }
    match find(text) {
        Some(found) if found.stands_alone() => Some(found),
        found => in_a_command.or(found),
    }
}

/// The formats that are surest of themselves go first.
pub(super) fn find(region: &str) -> Option<Found<'_>> {
    let found = |format, cells| Found { format, cells, region };
    (macrocell::find(region).map(|cells| found(Format::Macrocell, cells)))
        .or_else(|| mcell::find(region).map(|cells| found(Format::MCell, cells)))
        .or_else(|| rle_start::find(region))
        .or_else(|| blocks::find_list(region).map(|cells| found(Format::List, cells)))
        .or_else(|| blocks::find_blocks(region).map(|cells| found(Format::Blocks, cells)))
        .or_else(|| {
            let code = || apgcode::find(region).map(|cells| found(Format::Apgcode, cells));
            let Some((cells, dead)) = picture::find(region) else { return code() };
            // One row of stars may only part two paragraphs.
            let is_divider = cells.bytes().all(|symbol| symbol == b'*');
            is_divider.then(code).flatten().or(Some(found(Format::Picture { dead }, cells)))
        })
        .or_else(|| blocks::find_list_after_words(region).map(|cells| found(Format::List, cells)))
}
