//! A world's past, its saves and its snapshots.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::PersonId;

/// Names what one undo takes back: a stroke, a clear, a resize. Later gestures have higher ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct GestureId(pub u64);

/// A point in a world's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Moment {
    /// The generation, with all the edits that were made during it.
    pub generation: u64,
    /// Stop short of this gesture, which began in that generation.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub before: Option<GestureId>,
}

impl From<u64> for Moment {
    fn from(generation: u64) -> Self {
        Self { generation, before: None }
    }
}

/// How far back a world's history reaches, and what people did in it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct History {
    /// The earliest generation that can be shown.
    pub oldest: u64,
    /// The current generation.
    pub newest: u64,
    /// The gestures in effect, oldest first: the latest hundred, and a sample of those before.
    pub marks: Vec<Mark>,
    /// The generation of the last edit that is in effect, or else the earliest that can be shown.
    #[serde(default)]
    #[builder(default)]
    pub last_edit: u64,
    /// The latest hundred stretches that were jumped over, oldest first. The generations between the
    /// two of each cannot be shown.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<(u64, u64)>>", optional))]
    #[builder(default)]
    pub jumps: Vec<[u64; 2]>,
}

/// One gesture in a [`History`].
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Mark {
    /// Which it is.
    pub gesture: GestureId,
    /// When it began.
    pub generation: u64,
    /// Its author's name at the time.
    pub name: String,
    /// Its author's colour at the time.
    pub color: String,
    /// The words that follow the name, such as "painted".
    pub text: String,
    /// It changed the whole world, so any editor may revert it.
    pub sweeping: bool,
}

/// What a player's undo and redo would do.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct UndoState {
    /// Why undo is off, if it is.
    pub no_undo: Option<String>,
    /// Why redo is off, if it is.
    pub no_redo: Option<String>,
}

/// Names a save within its world. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SaveId(pub u64);

/// A state of a world that is kept by name, however far history moves on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Save {
    /// Which it is.
    pub id: SaveId,
    /// What it is called.
    pub name: String,
    /// Who made it.
    pub author: String,
    /// The same, as `welcome` names a player to themselves.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub person: Option<PersonId>,
    /// When, in seconds since 1970.
    pub time: u64,
    /// The generation that it holds.
    pub generation: u64,
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
}

/// Names a snapshot within its world. Later ones have higher ids.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct SnapshotId(pub u64);

/// A state of a world that the server has kept by itself, for its hosts.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Snapshot {
    /// Which it is.
    pub id: SnapshotId,
    /// What the world was called then.
    pub name: String,
    /// The change that came next, such as "Before Ann cleared the world".
    pub about: String,
    /// When it was taken, in seconds since 1970.
    pub time: u64,
    /// The generation that it holds.
    pub generation: u64,
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
    /// It has no border.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[builder(default)]
    pub endless: bool,
}

/// `GET /api/worlds/ID/snapshots`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Snapshots {
    /// Oldest first.
    pub snapshots: Vec<Snapshot>,
}

/// The body of `POST /api/worlds/ID/fork`. With no moment and no save, it copies the present.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Fork {
    /// Made from the old name unless given.
    pub name: Option<String>,
    /// Start from this generation.
    pub generation: Option<u64>,
    /// As in [`Moment`].
    pub before: Option<GestureId>,
    /// Start from this save.
    pub save: Option<SaveId>,
    /// Whether the lobby leaves the new world out; as the old one unless given.
    pub unlisted: Option<bool>,
}
