//! Rulesets: what each species becomes, given its neighbours. `docs/rules.md` gives the format.

mod counts;
mod file;
mod rulestring;
mod sentence;

use std::sync::Arc;

use lifepool_protocol::{ErrorCode::BadRules, Palette, Refusal};

use crate::species::SpeciesSet;
pub(crate) use counts::Counts;

/// By name, the default first.
const BUILT_IN: [(&str, &str); 2] = [
    ("classic", include_str!("../../rules/classic.toml")),
    ("tides", include_str!("../../rules/tides.toml")),
];

/// Species and their rules, checked and ready to step. A clone is cheap.
#[derive(Clone, Debug, PartialEq)]
pub struct Ruleset(Arc<Compiled>);

#[derive(Debug, PartialEq)]
struct Compiled {
    source: String,
    palette: Palette,
    /// By species, in the order in which they are tried.
    rules: Vec<Vec<Rule>>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Rule {
    pub(crate) to: u8,
    pub(crate) when: Vec<Condition>,
    /// Out of 2³², unless the rule is certain.
    pub(crate) odds: Option<u64>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Condition {
    pub(crate) counted: SpeciesSet,
    pub(crate) accepted: Counts,
}

impl Ruleset {
    /// The names of the built-in rulesets, the default first.
    pub fn built_in() -> impl Iterator<Item = &'static str> {
        BUILT_IN.iter().map(|(name, _)| *name)
    }

    /// Reads a built-in name, a rulestring such as `B3/S23`, or the text of a ruleset file.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        let name = text.trim();
        if name.contains('=') {
            return Self::from_toml(text.as_bytes());
        }
        if let Some((_, source)) = BUILT_IN.iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            return Self::from_toml(source.as_bytes());
        }
        rulestring::compile(name).map(Self::from_compiled)
    }

    /// Reads a ruleset file.
    pub fn from_toml(file: &[u8]) -> Result<Self, Refusal> {
        if file.len() > file::MAX_BYTES {
            let limit = file::MAX_BYTES / 1024;
            return Err(BadRules.because(format!("A ruleset may be {limit} KiB long at most.")));
        }
        file::compile(&crate::pattern::decode_text(file)).map(Self::from_compiled)
    }

    fn from_compiled(mut compiled: Compiled) -> Self {
        compiled.palette.life_like = rulestring::of_first_species(&compiled.rules);
        Self(Arc::new(compiled))
    }

    /// The text that [`Ruleset::parse`] makes these rules of: a rulestring, or a whole file, so that
    /// it means the same if a built-in ruleset ever changes.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// Its name, species and colours, and its rules in words.
    pub fn palette(&self) -> &Palette {
        &self.0.palette
    }

    /// A species that these rules lack is inert.
    #[inline]
    pub(crate) fn of(&self, species: u8) -> &[Rule] {
        self.0.rules.get(usize::from(species)).map_or(&[], Vec::as_slice)
    }
}

impl Rule {
    /// False only if the rule fires nowhere among cells of these species.
    #[inline]
    pub(crate) fn can_fire_among(&self, present: SpeciesSet) -> bool {
        self.when.iter().all(|condition| condition.verdict_among(present) != Some(false))
    }
}

impl Condition {
    /// Whether it holds among cells of these species, if that is the same for every cell.
    #[inline]
    pub(crate) fn verdict_among(&self, present: SpeciesSet) -> Option<bool> {
        match self.counted & present {
            counted if counted.is_empty() => Some(self.accepted.contains(0)),
            counted if counted == present => Some(self.accepted.contains(8)),
            _ => None,
        }
    }
}
