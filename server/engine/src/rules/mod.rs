//! Rulesets: what each species becomes, given its neighbours. `docs/rules.md` gives the format.

mod catalog;
mod counts;
mod file;
mod life_like;
mod limits;
mod materials;
mod neighbours;
mod reach;
mod review;
mod rule_entry;
mod rule_files;
mod rulestring;
mod sentence;
pub(crate) mod spelling;
mod writer;

use std::sync::Arc;

use lifepool_protocol::{ErrorCode::BadRules, Finding, Palette, Refusal, RuleBook};

use crate::families::{Definition, Family, is_rule_file};
use crate::hash::hash;
use crate::species::{MAX_SPECIES, SpeciesSet};
pub(crate) use counts::Counts;
pub(crate) use life_like::LifeLike;
pub(crate) use neighbours::{Neighbours, OFFSETS, opposite};
pub use review::Review;
pub(crate) use rulestring::{MAX_RULESTRING, history_base, unsupported};

/// Species and their rules, checked and ready to step. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Ruleset(Arc<Compiled>, Arc<Derived>);

impl PartialEq for Ruleset {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.source() == other.source()
    }
}

#[derive(Debug)]
struct Derived {
    revision: u64,
    palette: Palette,
    /// By species.
    life_like: [Option<LifeLike>; MAX_SPECIES],
}

#[derive(Debug)]
struct Compiled {
    source: String,
    book: RuleBook,
    /// By species, in the order in which they are tried.
    rules: Vec<Vec<Rule>>,
    /// The line of each in the source, if that is a file.
    lines: Vec<Vec<u32>>,
    /// With this, species have no rules of their own.
    family: Option<Family>,
}

impl Compiled {
    fn of_family(source: String, Definition { name, about, species, family }: Definition) -> Self {
        let rules = species.iter().map(|_| Vec::new()).collect();
        let book = RuleBook::builder().name(name).about(about).species(species).build();
        Self { source, book, rules, lines: Vec::new(), family: Some(family) }
    }
}

#[derive(Debug, PartialEq)]
pub(crate) struct Rule {
    /// The cell's own species, if it swaps.
    pub(crate) to: u8,
    pub(crate) swap: Option<Swap>,
    pub(crate) when: Vec<CountTest>,
    /// Out of 2³², unless the rule is certain.
    pub(crate) odds: Option<u64>,
}

/// The neighbours that a cell may change places with.
#[derive(Debug, PartialEq)]
pub(crate) struct Swap {
    pub(crate) with: SpeciesSet,
    pub(crate) among: Neighbours,
}

/// A compiled condition: how many neighbours must be of the counted species.
#[derive(Debug, PartialEq)]
pub(crate) struct CountTest {
    pub(crate) counted: SpeciesSet,
    pub(crate) among: Neighbours,
    pub(crate) accepted: Counts,
}

impl Ruleset {
    /// Reads a name such as `classic` or `HighLife`, a rulestring such as `B3/S23`, or the text of
    /// a ruleset file or of one of Golly's `.rule` files.
    pub fn parse(text: &str) -> Result<Self, Refusal> {
        catalog::compiled(text).unwrap_or_else(|| Self::compile(text))
    }

    fn compile(source: &str) -> Result<Self, Refusal> {
        match Self::is_file(source) {
            true => Self::from_toml(source.as_bytes()),
            false => rulestring::compile(source.trim()).map(Self::from_compiled),
        }
    }

    fn is_file(text: &str) -> bool {
        // A MAP rule may end in padding.
        let is_map = text.trim().starts_with("MAP") && !text.trim().contains('\n');
        text.contains('=') && !is_map || is_rule_file(text)
    }

    /// Reads a ruleset file, or one of Golly's `.rule` files.
    pub fn from_toml(file: &[u8]) -> Result<Self, Refusal> {
        Self::from_new_file(file).map_err(|error| BadRules.because(error.message))
    }

    fn from_new_file(file: &[u8]) -> Result<Self, Finding> {
        match limits::text_of(file)? {
            text if is_rule_file(&text) => rule_files::compile(&text),
            text => file::compile(&text, limits::check).map(Self::from_compiled),
        }
    }

    /// Reads a [`Ruleset::source`] that was accepted once, whatever the limits and names are now.
    pub(crate) fn from_stored(source: &str) -> Result<Self, Refusal> {
        if let Some(built_in) = catalog::compiled_from(source) {
            return built_in;
        }
        if !Self::is_file(source) {
            return rulestring::compile(source).map(Self::from_compiled);
        }
        let rules = match is_rule_file(source) {
            true => rule_files::compile(source),
            false => file::compile(source, |_| Ok(())).map(Self::from_compiled),
        };
        rules.map_err(|error| BadRules.because(error.message))
    }

    fn from_compiled(compiled: Compiled) -> Self {
        let life_like = std::array::from_fn(|species| {
            LifeLike::of(species as u8, &compiled.rules).filter(|_| compiled.family.is_none())
        });
        let mut palette = sentence::palette(&compiled.book, &compiled.rules);
        palette.life_like =
            life_like[1].filter(|table| !table.birth.contains(0)).map(LifeLike::rulestring);
        if let Some(family) = &compiled.family {
            palette.family = Some(family.name().into());
            (palette.hexagonal, palette.alternates) = (family.is_hexagonal(), family.alternates());
        }
        let derived = Derived { revision: hash(&compiled.source), palette, life_like };
        Self(Arc::new(compiled), Arc::new(derived))
    }

    /// Differs wherever the source does.
    pub fn revision(&self) -> u64 {
        self.1.revision
    }

    /// It as an editor shows it.
    pub fn book(&self) -> &RuleBook {
        &self.0.book
    }

    /// Its species' names were not made up for a rulestring or a table.
    pub(crate) fn has_own_names(&self) -> bool {
        self.family().is_none() && Self::is_file(self.source())
    }

    #[inline]
    pub(crate) fn family(&self) -> Option<&Family> {
        self.0.family.as_ref()
    }

    /// How many cells away a cell can have an effect in one generation.
    pub fn radius(&self) -> u32 {
        self.family().map_or(1, Family::radius) as u32
    }

    /// About the memory that its text takes, and what is compiled from that.
    #[doc(hidden)]
    pub fn bytes(&self) -> usize {
        4 * self.source().len() + self.family().map_or(0, Family::bytes)
    }

    /// Whether empty space may become something else where there is nothing but empty space.
    pub(crate) fn fills_empty_space(&self) -> bool {
        match self.family() {
            Some(family) => family.next(&|_| 0, 0) != 0,
            None => self.of(0).iter().any(|rule| rule.to != 0 && rule.holds_with([0; 8])),
        }
    }

    /// Whether the same nine cells always have the same outcome, but for the generation's parity, in
    /// all that can become of empty space and these species.
    pub(crate) fn depends_only_on_nearest(&self, mut species: SpeciesSet) -> bool {
        if self.family().is_some() {
            return self.radius() == 1;
        }
        species.insert(0);
        let known = species.iter().filter(|it| usize::from(*it) < self.0.rules.len());
        let firing = known.flat_map(|it| self.of(it)).filter(|rule| rule.can_fire_among(species));
        let mut next = species;
        for rule in firing {
            if rule.odds.is_some() || rule.swap.is_some() {
                return false;
            }
            next.insert(rule.to);
        }
        next == species || self.depends_only_on_nearest(next)
    }

    /// Whether a pattern surely acts the same when it is turned or mirrored.
    pub(crate) fn is_isotropic(&self) -> bool {
        let is_directional = || self.0.rules.iter().flatten().any(Rule::is_directional);
        self.family().map_or_else(|| !is_directional(), Family::is_isotropic)
    }

    /// The text that [`Ruleset::parse`] makes these rules of: a rulestring, or a whole file, so that
    /// it means the same if a built-in ruleset ever changes.
    pub fn source(&self) -> &str {
        &self.0.source
    }

    /// Its name, species and colours, and its rules in words.
    pub fn palette(&self) -> &Palette {
        &self.1.palette
    }

    /// What the rules come to where `species` meets only empty space, if that is a plain table.
    #[inline]
    pub(crate) fn life_like(&self, species: u8) -> Option<LifeLike> {
        self.1.life_like[usize::from(species)]
    }

    pub(crate) fn has_swaps(&self) -> bool {
        self.0.rules.iter().flatten().any(|rule| rule.swap.is_some())
    }

    /// A species that these rules lack is inert.
    #[inline]
    pub(crate) fn of(&self, species: u8) -> &[Rule] {
        self.0.rules.get(usize::from(species)).map_or(&[], Vec::as_slice)
    }
}

impl Rule {
    /// Whether its conditions hold for a cell with these neighbours, row by row.
    pub(crate) fn holds_with(&self, around: [u8; 8]) -> bool {
        self.when.iter().all(|CountTest { counted, among, accepted }| {
            accepted.contains(among.iter().filter(|at| counted.contains(around[*at])).count())
        })
    }

    /// Whether it matters where the neighbours are, and not only how many there are.
    fn is_directional(&self) -> bool {
        self.swap.is_some() || self.when.iter().any(|it| it.among != Neighbours::ALL)
    }

    /// False only if the rule fires nowhere among cells of these species.
    #[inline]
    pub(crate) fn can_fire_among(&self, present: SpeciesSet) -> bool {
        self.swap.as_ref().is_none_or(|swap| !(swap.with & present).is_empty())
            && self.when.iter().all(|condition| condition.verdict_among(present) != Some(false))
    }
}

impl CountTest {
    /// Whether it holds among cells of these species, if that is the same for every cell.
    #[inline]
    pub(crate) fn verdict_among(&self, present: SpeciesSet) -> Option<bool> {
        match self.counted & present {
            counted if counted.is_empty() => Some(self.accepted.contains(0)),
            counted if counted == present => Some(self.accepted.contains(self.among.len())),
            _ => None,
        }
    }
}
