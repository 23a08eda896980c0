//! Running and examining cells without changing the world.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Area, Figure, Ghost};

/// The body of `POST /api/worlds/ID/try`: cells that run alone, under the world's rules.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Experiment {
    /// Start from the world's present cells in this area, or else from empty space.
    pub area: Option<Area>,
    /// Drawn over that, in the world's coordinates.
    pub figures: Option<Vec<Figure>>,
    /// Run on a plane with no edge, and not within the world's own. Then a first figure that is a
    /// paste may also hang over the border.
    pub open: Option<bool>,
    /// The generation that it starts in, which decides the rolls; the world's unless given.
    pub from: Option<u64>,
    /// How far to step before the first frame; 0 unless given.
    pub generations: Option<u32>,
    /// How many successive generations to show, from 1 to 64; 1 unless given.
    pub frames: Option<u32>,
}

/// What came of an [`Experiment`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ExperimentRun {
    /// The generation that it started in.
    pub from: u64,
    /// At least one. Large ones are fewer than were asked for.
    pub frames: Vec<ExperimentFrame>,
    /// The first frame as RLE, to be pasted at the top left of its ghost. Absent if it is empty.
    pub pattern: Option<String>,
}

/// One generation of an [`ExperimentRun`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct ExperimentFrame {
    /// The smallest box around its cells, in the world's coordinates. Absent if there are none.
    pub ghost: Option<Ghost>,
    /// How many cells are not empty.
    pub population: u64,
}

/// What a pattern does: the answer to `POST /api/worlds/ID/identify`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Identification {
    /// `still life`, `oscillator`, `spaceship` or `other`.
    pub kind: String,
    /// All of it in a sentence or two.
    pub about: String,
    /// How many cells it starts with.
    pub population: u64,
    /// The generations after which it is itself again.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub period: Option<u64>,
    /// How far it has moved by then, across and down.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub displacement: Option<[i64; 2]>,
    /// For a spaceship, such as `c/4 diagonal`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub speed: Option<String>,
    /// What Catagolue calls it, under rules of two states.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub apgcode: Option<String>,
    /// What the library calls it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// For `other`: the generation from which its population only repeats.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub settles: Option<u64>,
}

/// `GET /api/rules`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NamedRules {
    /// In the order in which to show them.
    pub rules: Vec<NamedRule>,
}

/// Rules that are worth a look, and a start that shows them off.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NamedRule {
    /// What to give as a world's `rules`.
    pub name: String,
    /// What people call it.
    pub title: String,
    /// A heading to list it under, such as "Generations".
    pub group: String,
    /// A sentence about it.
    pub about: String,
    /// How much of a random fill suits it, in percent.
    pub density: u8,
    /// The side of the square to fill, in cells. Without one, it is best to fill the whole world.
    pub patch: Option<u32>,
    /// The id of a scene in the library that suits it better than a random fill.
    pub scene: Option<String>,
}
