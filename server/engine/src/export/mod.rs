//! Scenes as files.

mod animation;
mod enlarge;
mod picture;

use std::str::FromStr;

use lifepool_protocol::codec::{RleHeader, rle_phase, write_rle};
use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Edges, ErrorCode, Refusal, Size};

use crate::draw::check_large_area;
use crate::grid::Grid;
use crate::pattern::mentions_rule;
use crate::rules::Ruleset;
use crate::scene::Scene;
pub use animation::Animation;
pub use enlarge::enlarge_thumbnail;

/// Plaintext takes a byte for every cell.
const MAX_PLAINTEXT_CELLS: u64 = 1 << 26;

/// A kind of file that holds one generation.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// `rle`.
    #[default]
    Rle,
    /// `cells`, which has only dead and live cells.
    Plaintext,
    /// `png`: a picture, with the cells inside it for reading back.
    Png,
    /// `mc`: Golly's macrocell format.
    Macrocell,
}

impl FromStr for Format {
    type Err = Refusal;

    /// Reads a file name's extension.
    fn from_str(extension: &str) -> Result<Self, Refusal> {
        match extension.to_ascii_lowercase().as_str() {
            "rle" => Ok(Self::Rle),
            "cells" | "txt" => Ok(Self::Plaintext),
            "mc" => Ok(Self::Macrocell),
            "png" => Ok(Self::Png),
            _ => Err(ErrorCode::Malformed.because("The formats are rle, mc, cells and png.")),
        }
    }
}

impl Grid {
    /// Its cells as RLE that names no rule.
    pub fn to_rle(&self) -> String {
        let edges = if self.is_endless() { Edges::Endless } else { Edges::Dead };
        self.rle(None, self.species_count(), (edges, 0))
    }

    pub(crate) fn rle(
        &self,
        rules: Option<&str>,
        species: usize,
        (edges, shift): (Edges, i16),
    ) -> String {
        write_rle(
            RleHeader { area: self.frame_for(edges), rules, species, edges, shift },
            self.placed_tiles(),
        )
    }

    /// A large part of an endless world is an endless grid too, but its size is its box.
    pub(crate) fn frame_for(&self, edges: Edges) -> Area {
        if edges == Edges::Endless { self.frame() } else { area::whole(self.size()) }
    }

    /// The fewest species that rules for it can have.
    pub(crate) fn species_count(&self) -> usize {
        usize::from(self.highest_species().max(1)) + 1
    }
}

impl Scene {
    /// The whole world as a file.
    pub fn export(&self, format: Format) -> Result<Vec<u8>, Refusal> {
        Ok(match format {
            Format::Rle => self.to_rle().into(),
            Format::Plaintext => self.to_plaintext()?.into(),
            Format::Macrocell => self.to_macrocell().into(),
            Format::Png => picture::export(self),
        })
    }

    /// The whole world as RLE, with each cell in its place, under the credit of its patterns.
    pub fn to_rle(&self) -> String {
        self.rle_comments() + &self.rle_without_credit()
    }

    fn rle_comments(&self) -> String {
        self.credit().to_rle() + rle_phase(self.laws.rules.palette(), self.generation)
    }

    fn rle_without_credit(&self) -> String {
        let palette = self.laws.rules.palette();
        self.grid.rle(Some(&palette.rle_name()), palette.species.len(), self.laws.border())
    }

    /// The whole world as RLE for Golly, which takes a plane to be endless unless its rule ends in
    /// a suffix such as `:P30,20`. The rule is chosen as for an [excerpt](Self::excerpt).
    pub fn to_bounded_rle(&self) -> String {
        let mut text = match self.life_like() {
            Some(rule) => self.grid.rle(Some(rule), 2, self.laws.border()),
            None => self.rle_without_credit(),
        };
        if let (Edges::Dead, Some(header_end)) = (self.laws.edges, text.find('\n')) {
            let Size { width, height } = self.grid.size();
            text.insert_str(header_end, &format!(":P{width},{height}"));
        }
        self.rle_comments() + &text
    }

    /// The part of `area` that is in the world, as a pattern. If it has only species 1 and that
    /// plays a Life-like rule, it has that rule, which other programs know.
    pub fn excerpt(&self, area: Area) -> Result<Self, Refusal> {
        let part = self.part_inside(area)?;
        let mut excerpt = Self { grid: self.grid.cut_out(part), ..self.clone() };
        (excerpt.laws.edges, excerpt.laws.shift, excerpt.credits) =
            (Edges::Dead, 0, self.credits.of_part(part));
        if let Some(rule) = excerpt.life_like() {
            excerpt.laws.rules = Ruleset::parse(rule)?;
        }
        Ok(excerpt)
    }

    /// What its files and pictures show.
    fn frame(&self) -> Area {
        self.grid.frame_for(self.laws.edges)
    }

    fn life_like(&self) -> Option<&str> {
        self.laws.rules.palette().life_like.as_deref().filter(|_| self.grid.species_count() == 2)
    }

    fn part_inside(&self, area: Area) -> Result<Area, Refusal> {
        let size = self.grid.size();
        area::overlap(check_large_area(area, &self.grid)?, self.grid.area()).ok_or_else(|| {
            ErrorCode::OutOfRange.because(format!("That area is outside this {size} world."))
        })
    }

    fn to_plaintext(&self) -> Result<String, Refusal> {
        let refuse = |why| Err(ErrorCode::OutOfRange.because(format!("Plaintext {why}. Use RLE.")));
        let (Area { x: left, y: top, width, height }, palette) =
            (self.frame(), self.laws.rules.palette());
        let size = Size { width, height };
        if let Some(other) =
            palette.species.iter().take(self.grid.species_count()).skip(2).next_back()
        {
            return refuse(format!(
                "has only dead and live cells, and there is {} here",
                other.name
            ));
        }
        if u64::from(size.width) * u64::from(size.height) > MAX_PLAINTEXT_CELLS {
            return refuse(format!("would take too much room for {size} cells"));
        }
        // The space keeps a comment from being read as a name or a rule.
        let mut text = self.credit().to_lines(["!Name: ", "!Author: ", "! "]);
        let rule = self.life_like().unwrap_or(&palette.name);
        if rule != "B3/S23" || mentions_rule(&text) {
            text += &format!("!Rule: {rule}\n");
        }
        if self.is_inverted() {
            return refuse("cannot tell that this generation is shown inverted".into());
        }
        for y in (top..).take(height as usize) {
            let row = (left..).take(width as usize).map(|x| self.grid.get_at([x, y]));
            text.extend(row.map(|species| if species == 0 { '.' } else { 'O' }));
            text.push('\n');
        }
        Ok(text)
    }
}
