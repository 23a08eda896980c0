//! Pattern files. `docs/patterns.md` says what is read.

mod apgcode;
mod blocks;
mod builder;
mod containers;
mod credit;
mod lines;
mod locate;
mod macrocell;
mod markup;
mod metadata;
mod picture;
mod picture_doubts;
mod reader;
mod rle;
mod rle_header;
mod rle_start;
mod rle_words;
mod rule_lines;
mod skipped;
mod surface;

use lifepool_protocol::codec::rle_rule_name;
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Credit, Edges, Ghost, Refusal, Size};

use crate::encoding::decode_text;
use crate::ghost::ghost;
use crate::grid::Grid;
use crate::rules::Ruleset;
pub(crate) use containers::{PNG_CHUNK, PNG_KEYWORD};
pub(crate) use credit::mentions_rule;
use metadata::Metadata;

/// The cells of a pattern file, and what it says about their world. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Pattern {
    /// As large as the declared box, or as the cells if they overflow it.
    grid: Grid,
    meta: Metadata,
}

impl Pattern {
    /// The most bytes of a file, also once it is unpacked: room for the largest world full of noise.
    pub fn max_file_bytes(max_side: u32) -> usize {
        (2 * max_side.min(MAX_SIDE).pow(2) as usize).max(1 << 20)
    }

    /// Reads a file of any known format, whose cells span at most `max_side` each way.
    ///
    /// `rules` are those that the cells are meant for, where the file names none.
    pub fn read(file: &[u8], rules: Option<&Ruleset>, max_side: u32) -> Result<Self, Refusal> {
        let file = containers::unpack(file, Self::max_file_bytes(max_side))?;
        reader::read(&decode_text(&file), rules, max_side.min(MAX_SIDE))
            .map(|(grid, meta)| Self { grid, meta })
    }

    /// The size of its box.
    pub fn size(&self) -> Size {
        self.grid.size()
    }

    /// Its box.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The name that the file gives it.
    pub fn name(&self) -> Option<&str> {
        self.meta.credit.name.as_deref()
    }

    /// That name, with the file's author and comments.
    pub fn credit(&self) -> &Credit {
        &self.meta.credit
    }

    /// What reading left out or had to assume, where that may change what happens, as sentences.
    pub fn warnings(&self) -> &[String] {
        &self.meta.warnings
    }

    /// Whether it acts under `rules` as its file means it to: the file names no rule, or these
    /// rules, or the Life-like rule that their first species plays.
    pub fn is_for(&self, rules: &Ruleset) -> bool {
        let Some(named) = &self.meta.rule else { return true };
        let palette = rules.palette();
        let meant = self.rules().map_or(named.clone(), |rules| rules.palette().name.clone());
        *named == rle_rule_name(&palette.name)
            || meant == palette.name
            || Some(&meant) == palette.life_like.as_ref()
    }

    /// Its box as tidy RLE, with its credit and rule.
    pub fn to_rle(&self) -> String {
        let species = self.grid.species_count();
        // Under a rule of two states, a third would be read back as dead.
        let suits = self.rules().map_or(true, |rules| species <= rules.palette().species.len());
        let rule = self.meta.rule_to_write().filter(|_| suits);
        let rule = rule.or((species == 2).then_some("B3/S23"));
        let text = self.grid.rle(rule, species, Edges::Dead);
        // With no rule, `B` and `O` alone would be read back as `b` and `o`.
        let is_ambiguous = rule.is_none() && !text.bytes().any(rle::is_only_a_state);
        self.credit().to_rle() + &if is_ambiguous { text.replace('!', ".!") } else { text }
    }

    /// The rules that the file names, or Life.
    pub fn rules(&self) -> Result<Ruleset, Refusal> {
        self.meta.rules()
    }

    /// A picture of its box in at most `max_runs`.
    pub fn ghost(&self, max_runs: usize) -> Ghost {
        let Size { width, height } = self.size();
        ghost(Area { x: 0, y: 0, width, height }, self.grid.runs(), max_runs)
    }
}
