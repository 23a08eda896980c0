//! Patterns that the server has read for a client, and those that it has built in.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Ghost, NewWorld, Size};

/// A pattern file, read and ready to paste: the answer to `POST /api/worlds/ID/stamps`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Stamp {
    /// What to put in a [`Paste`](crate::Paste): RLE, or for a large pattern a short name that the
    /// world keeps for a while.
    pub pattern: String,
    /// Whether that is RLE, which stays good in any world.
    pub portable: bool,
    /// The name that the file gives.
    pub name: Option<String>,
    /// The author that it gives.
    #[serde(default)]
    #[cfg_attr(test, ts(optional = nullable))]
    pub author: Option<String>,
    /// Its comments, line by line.
    #[serde(default)]
    #[cfg_attr(test, ts(as = "Option<Vec<String>>", optional))]
    #[builder(default)]
    pub comments: Vec<String>,
    /// Its cells, with the top left of its box at 0, 0.
    pub ghost: Ghost,
    /// A world that would suit it, unless the server cannot make one.
    pub new_world: Option<NewWorld>,
    /// The same with the marks of its History rule, if it has one. Put the file itself into that world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub new_world_with_marks: Option<NewWorld>,
    /// An endless world for it, if it moves, grows or is too big, and this world is not endless. Put the
    /// file itself into that world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub endless_world: Option<NewWorld>,
    /// With that, a sentence on why.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub needs_room: Option<String>,
    /// The name of its rule, if that takes a `.rule` file. Send the pattern again with that after it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub missing_rule: Option<String>,
    /// A sentence on its size, if it is too big for this world.
    pub too_big: Option<String>,
    /// If so, a size of this world in which it would have room.
    pub resize: Option<Size>,
    /// Why it will not act in this world as it should, if that is so.
    pub warning: Option<String>,
    /// Whether this world has all its species. If not, it cannot be pasted.
    pub pastable: bool,
}

/// `GET /api/library`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Library {
    /// In the order in which to show them.
    pub entries: Vec<LibraryEntry>,
}

/// One built-in pattern.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct LibraryEntry {
    /// Names it in URLs, and as a new world's `scene`.
    pub id: String,
    /// Names it for people.
    pub name: String,
    /// A heading to list it under, such as "Spaceships".
    pub group: String,
    /// It is a whole world, to be offered when one is made.
    pub scene: bool,
    /// A sentence about it, with its period or speed.
    pub about: String,
    /// Who found it, and when.
    pub credit: Option<String>,
    /// The name of its rules.
    pub rules: String,
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
}
