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
mod mcell;
mod metadata;
mod pasted_rules;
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

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Credit, Edges, Ghost, Refusal, Size};

use crate::encoding::decode_text;
use crate::ghost::ghost;
use crate::grid::Grid;
use crate::rules::Ruleset;
pub(crate) use apgcode::encode as apgcode_of;
pub(crate) use containers::{PNG_CHUNK, PNG_KEYWORD};
pub(crate) use credit::mentions_rule;
pub(crate) use macrocell::{Macrocell, Node as MacrocellNode};
use metadata::Metadata;
pub use reader::Reading;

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
        Self::read_as(file, Reading { rules, max_side, ..Reading::default() })
    }

    /// As [`Pattern::read`], which reduces a pattern of a History rule to its living cells. This
    /// keeps all its states.
    pub fn read_with_marks(
        file: &[u8],
        rules: Option<&Ruleset>,
        max_side: u32,
    ) -> Result<Self, Refusal> {
        Self::read_as(file, Reading { rules, max_side, keeps_marks: true, ..Reading::default() })
    }

    /// As [`Pattern::read`], with every choice.
    #[doc(hidden)]
    pub fn read_as(file: &[u8], reading: Reading) -> Result<Self, Refusal> {
        let file = containers::unpack(file, Self::max_file_bytes(reading.max_side))?;
        reader::read(&decode_text(&file), reading).map(|(grid, meta)| Self { grid, meta })
    }

    /// Its file's tree, if that was kept.
    pub(crate) fn macrocell(&self) -> Option<&Macrocell> {
        self.meta.macrocell.as_deref()
    }

    /// Whether that was kept, so that its grid is empty.
    #[doc(hidden)]
    pub fn is_a_tree(&self) -> bool {
        self.macrocell().is_some()
    }

    /// The History rule that its file names, if its marks were left out.
    #[doc(hidden)]
    pub fn rules_with_marks(&self) -> Option<Ruleset> {
        self.meta.base_rule.as_ref().and(Ruleset::parse(self.meta.rule.as_ref()?).ok())
    }

    /// The name of its rule, if that may be the name of a `.rule` file which it does not come with.
    pub fn missing_rule(&self) -> Option<&str> {
        self.meta.missing_rule()
    }

    /// Whether it is from a generation that `rules` show inverted.
    #[doc(hidden)]
    pub fn is_inverted_under(&self, rules: &Ruleset) -> bool {
        self.meta.is_odd && rules.palette().alternates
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
        if self.meta.has_rule_file() && rules.family().is_some() {
            let words = |rules: &Ruleset| rules.source().split_whitespace().collect::<String>();
            return self.rules().is_ok_and(|own| words(&own) == words(rules));
        }
        let palette = rules.palette();
        let meant = self.rules().map_or(named.clone(), |rules| rules.palette().name.clone());
        *named == palette.rle_name()
            || meant == palette.name
            || Some(&meant) == palette.life_like.as_ref()
    }

    /// Its box as tidy RLE, with its credit and rule.
    pub fn to_rle(&self) -> String {
        let species = self.grid.species_count();
        // Under a rule of two states, a third would be read back as dead.
        let suits = self.rules().map_or(true, |rules| species <= rules.palette().species.len());
        let rule = self.meta.rule_to_write().filter(|_| suits);
        let rule = rule.or((species == 2).then(|| "B3/S23".into()));
        let text = self.grid.rle(rule.as_deref(), species, (Edges::Dead, 0));
        // With no rule, `B` and `O` alone would be read back as `b` and `o`.
        let is_ambiguous = rule.is_none() && !text.bytes().any(rle::is_only_a_state);
        let phase = if self.meta.is_odd && rule.as_deref() != Some("B3/S23") {
            "#CXRLE Gen=1\n"
        } else {
            ""
        };
        self.credit().to_rle() + phase + &if is_ambiguous { text.replace('!', ".!") } else { text }
    }

    /// The rules that the file names, or Life.
    pub fn rules(&self) -> Result<Ruleset, Refusal> {
        self.meta.rules()
    }

    /// The same for all ways of turning, mirroring and framing its cells, and for no other cells.
    #[doc(hidden)]
    pub fn shape_code(&self) -> Option<String> {
        let bounds = self.grid.bounds().filter(|_| self.grid.highest_species() == 1)?;
        apgcode_of(&self.grid.cut_out(bounds), true)
    }

    /// A picture of its box in at most `max_runs`.
    pub fn ghost(&self, max_runs: usize) -> Ghost {
        let Size { width, height } = self.size();
        ghost(Area { x: 0, y: 0, width, height }, self.grid.runs(), max_runs)
    }
}
