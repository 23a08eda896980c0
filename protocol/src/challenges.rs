//! Challenges: a starting world, cells that may be placed in it, and goals.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::Area;

/// A challenge apart from its world: the body of `POST /api/worlds/ID/challenge`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Challenge {
    /// What it is called.
    pub title: String,
    /// What to do, in a sentence or two.
    pub brief: String,
    /// The places that allowances and goals name.
    #[serde(default)]
    pub zones: Vec<Zone>,
    /// What may be placed.
    pub allow: Vec<Allow>,
    /// All must be met.
    pub goals: Vec<Goal>,
    /// Shown one by one, on request.
    #[serde(default)]
    pub hints: Vec<String>,
    /// The most cells that earn two stars, and three. Without it, any win earns three.
    pub stars: Option<[u32; 2]>,
}

/// A named part of a challenge's world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Zone {
    /// What it is called.
    pub name: String,
    /// Its cells.
    pub area: Area,
}

/// Cells that a player may place.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Allow {
    /// Their species' name.
    pub species: String,
    /// How many at most.
    pub cells: u32,
    /// Where; anywhere unless given.
    pub zone: Option<String>,
}

/// A count of cells that must hold. It has a bound or two, and one of `until`, `at` and `by`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Goal {
    /// The species or the group that is counted.
    pub species: String,
    /// Where; in the whole world unless given.
    pub zone: Option<String>,
    /// The fewest cells.
    pub at_least: Option<u32>,
    /// The most cells.
    pub at_most: Option<u32>,
    /// It holds in every generation up to this one.
    pub until: Option<u32>,
    /// It holds in this generation.
    pub at: Option<u32>,
    /// It holds in some generation up to this one.
    pub by: Option<u32>,
}

/// The challenge that a world is for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ChallengeInfo {
    /// Its id, if it is from the campaign.
    pub id: Option<String>,
    /// The creation's id, if it is from the gallery.
    pub creation: Option<String>,
    /// What is asked.
    pub challenge: Challenge,
    /// Each goal in words.
    pub goals: Vec<String>,
}

/// How far a run has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum AttemptPhase {
    /// No run has begun since the cells were last changed.
    Placing,
    /// It is under way, or paused.
    Running,
    /// Every goal is met.
    Won,
    /// A goal has failed, in the generation that is shown.
    Lost,
}

/// Whether a goal is decided.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum GoalState {
    /// Not yet.
    Open,
    /// It is met for good.
    Met,
    /// It cannot be met any more.
    Failed,
}

/// One goal in the generation that is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct GoalProgress {
    /// The cells that it counts.
    pub count: u32,
    /// Whether it is decided.
    pub state: GoalState,
}

/// What has been placed in a challenge's world, and what comes of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Attempt {
    /// How far it has come.
    pub phase: AttemptPhase,
    /// The one that is shown. Each run begins at 0.
    pub generation: u64,
    /// How many are placed.
    pub cells: u32,
    /// How many of them each allowance pays for.
    pub used: Vec<u32>,
    /// By goal.
    pub goals: Vec<GoalProgress>,
    /// It shows somebody else's solution, and wins nothing.
    pub is_demonstration: bool,
    /// The fewest cells that have won in this world.
    pub best: Option<u32>,
    /// What those earn: 1 to 3, or 0 before a win.
    pub stars: u8,
}

/// `GET /api/challenges`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Campaign {
    /// In the order of play.
    pub chapters: Vec<Chapter>,
}

/// Challenges that belong together.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Chapter {
    /// What it is called.
    pub title: String,
    /// What it teaches.
    pub about: String,
    /// In the order of play.
    pub challenges: Vec<ChallengeInfo>,
}

/// The body of `POST /api/challenges/ID/play`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct PlayChallenge {
    /// Cells to begin with, as a pattern file of the world's size.
    pub solution: Option<String>,
}

/// `POST /api/worlds/ID/record`: the solution with the fewest cells on this server.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct ChallengeRecord {
    /// Nothing until somebody has won.
    pub cells: Option<u32>,
    /// As RLE, once the challenge is won in this world.
    pub solution: Option<String>,
}
