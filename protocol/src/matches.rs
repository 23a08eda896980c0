//! Matches: two teams plan in secret, and their cells then fight it out.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Area, Ghost};

/// How hard the computer thinks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ComputerLevel {
    /// It tries a few moves.
    Easy,
    /// It tries dozens.
    Medium,
    /// It tries hundreds.
    Hard,
}

/// The body of `POST /api/matches`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct NewMatch {
    /// 5 unless given.
    pub rounds: Option<u32>,
    /// The time to plan a round. With 0 or none, there is no clock.
    pub seconds: Option<u32>,
    /// An arena's id; the first unless given.
    pub arena: Option<String>,
    /// The computer takes the second seat.
    pub computer: Option<ComputerLevel>,
}

/// A place for matches.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Arena {
    /// Names it in requests.
    pub id: String,
    /// What it is called.
    pub name: String,
    /// What is special about it.
    pub about: String,
}

/// `GET /api/arenas`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Arenas {
    /// The simplest first.
    pub arenas: Vec<Arena>,
}

/// What a match is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum MatchPhase {
    /// A seat has not been used yet. The other team may plan already.
    Waiting,
    /// Both teams plan.
    Planning,
    /// The plans have landed, and the world runs.
    Running,
    /// It is decided.
    Over,
}

/// What everyone may know of a team.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Team {
    /// Whoever took its seat last; empty while nobody has.
    pub name: String,
    /// Its life.
    pub species: u8,
    /// What it may spend in a round.
    pub budget: u32,
    /// Where it may always place cells.
    pub home: Area,
    /// The computer plays it.
    pub is_computer: bool,
    /// It has ended its planning or, once the match is over, wants another.
    pub ready: bool,
    /// Its life in the world now.
    pub cells: u32,
}

/// What a cell of a species that belongs to no team costs. Life costs 1.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Price {
    /// Its number.
    pub species: u8,
    /// What it takes of the budget.
    pub cost: u32,
}

/// What everyone may know of a match.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Match {
    /// Its arena's id.
    pub arena: String,
    /// From 1.
    pub round: u32,
    /// How many it has at most.
    pub rounds: u32,
    /// How long the world runs in each.
    pub generations: u32,
    /// What it is doing.
    pub phase: MatchPhase,
    /// The time to plan a round, if it has a clock.
    pub seconds: Option<u32>,
    /// While that clock runs.
    pub seconds_left: Option<u32>,
    /// The team's number, once it is over and unless it is a draw.
    pub winner: Option<u8>,
    /// Both.
    pub teams: Vec<Team>,
    /// What else may be placed.
    pub prices: Vec<Price>,
    /// Where its replay begins. A rematch is played in the same world.
    pub first_generation: u64,
    /// Once it is over, both teams' cells in each generation since then.
    pub scores: Vec<[u32; 2]>,
}

/// What only one team knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Plan {
    /// Its number.
    pub team: u8,
    /// Of this round's budget.
    pub spent: u32,
    /// What it will place.
    pub cells: Option<Ghost>,
    /// The cells on which it may place, while it may plan.
    pub ground: Option<Ghost>,
}

/// `GET /api/worlds/ID/look-ahead`: what would come of a team's plan if the other placed nothing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct LookAhead {
    /// The whole world in each generation of the round.
    pub frames: Vec<Ghost>,
}
