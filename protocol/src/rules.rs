//! Rulesets as an editor sees them, and what they do to one cell.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Material, Palette};

/// A ruleset file's content, field for field. Species and groups go by name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct RuleBook {
    /// What exported patterns call these rules.
    pub name: String,
    /// A sentence about them; may be empty.
    #[serde(default)]
    #[builder(default)]
    pub about: String,
    /// The generations a second that a new world runs them at, unless it asks for another speed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub speed: Option<u32>,
    /// Sets of species that conditions count together.
    #[serde(default)]
    #[builder(default)]
    pub groups: Vec<Group>,
    /// The first is empty space.
    pub species: Vec<SpeciesRules>,
}

/// Species that are counted together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Group {
    /// No species has the same.
    pub name: String,
    /// Names of species.
    pub members: Vec<String>,
}

/// One species in a [`RuleBook`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct SpeciesRules {
    /// Its name.
    pub name: String,
    /// `#rrggbb`.
    pub color: String,
    /// How it is drawn.
    #[serde(default, deserialize_with = "crate::features::or_unknown")]
    #[builder(default)]
    pub material: Material,
    /// A sentence about it; may be empty.
    #[serde(default)]
    #[builder(default)]
    pub about: String,
    /// A cell follows the first that fires.
    #[serde(default)]
    #[builder(default)]
    pub rules: Vec<Rule>,
}

/// What a cell becomes, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Rule {
    /// The name of a species. A rule that swaps names its own.
    pub to: String,
    /// The cell changes places with a neighbour, and stays what it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub swap: Option<Swap>,
    /// All must hold, and no two count the same in the same places.
    #[serde(default)]
    #[builder(default)]
    pub when: Vec<Condition>,
    /// 0 to 1. Without it, the rule is certain.
    pub chance: Option<f64>,
    /// What the inspector says of it; may be empty.
    #[serde(default)]
    #[builder(default)]
    pub why: String,
}

/// The neighbours with which a cell may change places.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Swap {
    /// The name of a species or a group.
    pub with: String,
    /// Where such a neighbour may be.
    pub among: Vec<Direction>,
}

/// Where one of a cell's eight neighbours lies.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "kebab-case")]
#[allow(missing_docs)]
pub enum Direction {
    AboveLeft,
    Above,
    AboveRight,
    Left,
    Right,
    BelowLeft,
    Below,
    BelowRight,
}

/// How many of a cell's neighbours must be of some kind.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Condition {
    /// The name of a species or a group.
    pub of: String,
    /// Such as `3`, `2-3` or `0-1,4-8`.
    pub counts: String,
    /// The neighbours that are counted; all eight if none is named.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Direction>>", optional))]
    #[builder(default)]
    pub among: Vec<Direction>,
}

/// A species that keeps its cells under another name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Renaming {
    /// Its name in the world's rules.
    pub from: String,
    /// Its name in the new ones.
    pub to: String,
}

/// New rules for a world. Cells keep their species by name, and the rest become empty space.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NewRules {
    /// A built-in name, a rulestring, or the text of a ruleset or a `.rule` file.
    pub rules: String,
    /// The revision that they were made from. If the world's is another by now, they are refused.
    pub base: Option<String>,
    /// Species whose names have changed since that revision.
    #[serde(default)]
    #[builder(default)]
    pub renamings: Vec<Renaming>,
}

/// The body of `POST /api/worlds/ID/rules/check`. With neither form, it is the world's own rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct RulesDraft {
    /// As in [`NewRules`].
    pub rules: Option<String>,
    /// The other form.
    pub book: Option<RuleBook>,
    /// As in [`NewRules`].
    #[serde(default)]
    #[builder(default)]
    pub renamings: Vec<Renaming>,
}

/// What the server makes of a [`RulesDraft`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct RulesReport {
    /// The draft as a file, to which the lines of findings refer.
    pub toml: String,
    /// Why it cannot be used, if it cannot.
    pub error: Option<Finding>,
    /// What is probably a mistake.
    #[builder(default)]
    pub warnings: Vec<Finding>,
    /// The draft in the other form, unless there is an error or its palette has a `family`.
    pub book: Option<RuleBook>,
    /// Its palette, unless there is an error.
    pub palette: Option<Palette>,
    /// The cells that applying it would empty.
    #[builder(default)]
    pub losses: Vec<Loss>,
    /// The revision of the world's rules, against which it was checked.
    pub revision: String,
}

/// An error or a warning about a ruleset.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Finding {
    /// The whole of it, with its line, as `lifepool rules check` prints it.
    pub message: String,
    /// Counted from 1.
    pub line: Option<u32>,
    /// The number of the species that it is about, where that is known.
    pub species: Option<u32>,
    /// The same for the rule among that species', from 0.
    pub rule: Option<u32>,
}

/// Cells of a species that new rules lack.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Loss {
    /// The species' name.
    pub species: String,
    /// How many there are now.
    pub cells: u64,
}

/// The body of `POST /api/worlds/ID/rules/preview`. With no `cells` and no `around`, a sample of
/// every species is stepped.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Trial {
    /// As in [`NewRules`].
    pub rules: String,
    /// As in [`NewRules`].
    #[serde(default)]
    #[builder(default)]
    pub renamings: Vec<Renaming>,
    /// Go on from this, which is written as a frame of a [`TrialRun`] is.
    pub cells: Option<String>,
    /// Or start from the part of the world around this cell.
    pub around: Option<[i32; 2]>,
    /// The generation of the first frame, which decides the rolls. 0 unless given.
    pub generation: Option<u32>,
}

/// A small world under draft rules, with edges that wrap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct TrialRun {
    /// The start and the 30 generations after it. Each is [`TRIAL_WIDTH`](crate::limits::TRIAL_WIDTH)
    /// by [`TRIAL_HEIGHT`](crate::limits::TRIAL_HEIGHT) species, row by row, as hexadecimal digits:
    /// one for each cell, or two under rules of more than 16 species.
    pub frames: Vec<String>,
}

/// What one species does, shown in a small world: `GET /api/worlds/ID/rules/demo`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Demo {
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
    /// Successive moments. Each is written as a frame of a [`TrialRun`] is.
    pub frames: Vec<String>,
}

/// One cell, explained: `GET /api/worlds/ID/cell`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Inspection {
    /// The generation that it tells of.
    pub generation: u64,
    /// The cell's species.
    pub species: u8,
    /// How many of its eight neighbours each species has, by number.
    pub neighbours: Vec<u8>,
    /// The species of those eight, row by row.
    #[serde(default)]
    #[builder(default)]
    pub around: Vec<u8>,
    /// The rule or the edit that made it what it is, as sentences.
    pub cause: String,
    /// Its species in the next generation, unless somebody edits it.
    pub next: u8,
    /// Why, as sentences.
    pub fate: String,
}

/// Whether rules suit an endless world: the answer to `POST /api/rules/growth`, which takes [`NewRules`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Growth {
    /// A sentence on what fills empty space without end under them, if anything does.
    pub warning: Option<String>,
}
