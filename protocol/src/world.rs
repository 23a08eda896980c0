//! Descriptions of worlds, on the socket and in the HTTP API.

use std::collections::BTreeMap;
use std::fmt;

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Attempt, Budget, Edges, Match, Material, Plan, PlotRules, Power, Size};

/// What somebody without a key may do.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Access {
    /// Edit.
    #[default]
    Open,
    /// Look.
    Watch,
    /// Nothing; the world is not listed either.
    Private,
    /// One from a later version.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(skip))]
    Unknown,
}

/// A world's settings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct WorldInfo {
    /// Names the world in URLs.
    pub id: String,
    /// Names the world for people.
    pub name: String,
    /// What every visitor is told of it; may be empty.
    #[serde(default)]
    #[builder(default)]
    pub description: String,
    /// What a visitor paints with at first, if the world suggests something.
    #[serde(default)]
    pub brush: Option<Brush>,
    /// Cells across.
    pub width: u32,
    /// Cells down.
    pub height: u32,
    /// Where its top left cell lies on a plane that stays put. Resizing moves it.
    #[serde(default)]
    #[builder(default)]
    pub origin: [i32; 2],
    /// Changes with each undo, redo or revert that makes the past another one.
    #[serde(default)]
    #[builder(default)]
    pub rewrites: u64,
    /// The first generation that the latest of those changed.
    #[serde(default)]
    #[builder(default)]
    pub rewritten_from: u64,
    /// The name of its ruleset.
    pub rules: String,
    /// Differs whenever anything in its ruleset does.
    #[serde(default)]
    #[builder(default)]
    pub rules_revision: String,
    /// What lies beyond the border.
    #[serde(deserialize_with = "crate::features::or_unknown")]
    pub edges: Edges,
    /// By how many cells their seam is shifted, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub shift: Option<i16>,
    /// Decides the rolls of chance rules.
    pub seed: u64,
    /// The generations a second that were asked for.
    pub speed: u32,
    /// The server cannot keep that speed, so the world runs slower.
    pub lagging: bool,
    /// Time stands still.
    pub paused: bool,
    /// What somebody without a key may do.
    #[serde(deserialize_with = "crate::features::or_unknown")]
    pub access: Access,
    /// The lobby leaves it out, whatever its access.
    #[serde(default)]
    #[builder(default)]
    pub unlisted: bool,
    /// What only hosts may do.
    #[serde(default)]
    #[builder(default)]
    pub reserved: Vec<Power>,
    /// The id of the gallery's creation that it was started from.
    #[serde(default)]
    pub remix_of: Option<String>,
    /// It runs with nobody in it.
    pub keep_running: bool,
    /// It grows back towards its home, so what is painted in it fades.
    #[serde(default)]
    #[builder(default)]
    pub heals: bool,
    /// What is played in it, unless it is a sandbox: `challenge` or `match`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub game: Option<String>,
    /// What players may claim, once a host has said so.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub plots: Option<PlotRules>,
    /// How much players may paint, if that is limited.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub budget: Option<Budget>,
    /// The code of the class in which it is a pupil's copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub class: Option<String>,
    /// Everyone but its hosts only watches for now.
    #[serde(default)]
    #[builder(default)]
    pub frozen: bool,
    /// The features that a client must understand in order to join, as its `hello` names them.
    #[serde(default)]
    #[builder(default)]
    pub needs: Vec<String>,
    /// Why changes are not being saved, while they are not. They are saved once that mends.
    pub not_saved: Option<String>,
    /// Why an endless world cannot run, for as long as its cells take too much memory.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub outgrown: Option<String>,
    /// Long work, for which the world and other changes wait.
    pub busy: Option<Progress>,
}

impl WorldInfo {
    /// Its width and height.
    pub fn size(&self) -> Size {
        Size { width: self.width, height: self.height }
    }
}

/// What to paint with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Brush {
    /// The species' name. The world's rules may have lost it since.
    pub species: String,
    /// Cells across.
    pub size: u32,
    /// It scatters its cells.
    #[serde(default)]
    #[builder(default)]
    pub spray: bool,
}

/// How far some long work has come.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Progress {
    /// What it is, such as "Undoing".
    pub text: String,
    /// 0 to 100.
    pub percent: u8,
    /// The intent `cancel` stops it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[builder(default)]
    pub cancellable: bool,
}

/// A world's settings and how it is doing: `GET /api/worlds/ID`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct WorldStatus {
    /// Its settings.
    #[serde(flatten)]
    pub info: WorldInfo,
    /// How many steps it has taken.
    pub generation: u64,
    /// How many players are in it.
    pub players: u32,
    /// How many cells each species has, empty space included.
    pub population: BTreeMap<String, u64>,
    /// In a challenge's world.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub attempt: Option<Attempt>,
    /// In a match's world.
    #[serde(default, rename = "match", skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub match_state: Option<Match>,
    /// For somebody who asks with a seat's key.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub plan: Option<Plan>,
}

/// `GET /api/worlds`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Lobby {
    /// The worlds that are neither private nor unlisted: the starters, then the busiest.
    pub worlds: Vec<WorldStatus>,
    /// Where the next page begins, if there is one. It is given as `after`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next: Option<String>,
    /// The ids of those among them that are the server's own.
    #[serde(default)]
    #[builder(default)]
    pub starters: Vec<String>,
    /// The built-in rulesets and the well-known families, the default first.
    pub rulesets: Vec<Preset>,
    /// The longest side that this server gives a world.
    pub max_side: u32,
    /// Making, forking or uploading a world takes the admin key.
    #[serde(default)]
    #[builder(default)]
    pub only_admins_create: bool,
}

/// Something built in that a new world can name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Preset {
    /// What to ask for.
    pub name: String,
    /// What people call it.
    pub title: String,
    /// A sentence about it.
    pub about: String,
}

/// The body of `POST /api/worlds`.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct NewWorld {
    /// "Untitled world" unless given.
    pub name: Option<String>,
    /// What every visitor is told of it.
    pub description: Option<String>,
    /// The id of a library entry to put in it. A scene brings its own name, size, rules and edges.
    pub scene: Option<String>,
    /// 192 unless given.
    pub width: Option<u32>,
    /// 108 unless given.
    pub height: Option<u32>,
    /// A built-in name, a rulestring, or the text of a ruleset or a `.rule` file; `classic` unless given.
    pub rules: Option<String>,
    /// Dead unless given.
    pub edges: Option<Edges>,
    /// With `edges` that have one: by how many cells their seam is shifted. 0 unless given.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub shift: Option<i16>,
    /// 0 unless given.
    pub seed: Option<u64>,
    /// 15 unless given.
    pub speed: Option<u32>,
    /// Running unless given.
    pub paused: Option<bool>,
    /// Open unless given.
    pub access: Option<Access>,
    /// Listed in the lobby unless set.
    pub unlisted: Option<bool>,
    /// Unless set, it stops when nobody has been in it for a while.
    pub keep_running: Option<bool>,
    /// If set, it grows back towards how it begins.
    pub heal: Option<bool>,
}

/// The answer to `POST /api/worlds`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Created {
    /// The new world's id.
    pub id: String,
    /// Its keys.
    pub keys: Keys,
    /// For a match, a key for each team that the computer does not play.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub seats: Option<Vec<String>>,
    /// What its maker should know, if it is not all that they asked for.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub note: Option<String>,
}

/// A world's key for each role.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct Keys {
    /// Makes its holder the host.
    pub host: String,
    /// Makes its holder an editor.
    pub editor: String,
    /// Makes its holder a viewer.
    pub viewer: String,
}

/// Without the keys, which do not belong in a log.
impl fmt::Debug for Keys {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Keys").finish_non_exhaustive()
    }
}

/// All that a client knows of a world's rules: what to draw, and what to tell the player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Palette {
    /// The ruleset's name.
    pub name: String,
    /// A sentence about it; may be empty.
    pub about: String,
    /// 2 to 256 species, by number. Number 0 is empty space.
    pub species: Vec<Species>,
    /// The rulestring that species 1 follows with only empty space around, if there is one.
    pub life_like: Option<String>,
    /// `shape`, `range`, `marks` or `table`, for rules that a ruleset file cannot express. Those are
    /// edited as text, and RLE gives their name as it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub family: Option<String>,
    /// A cell has six neighbours: all but the upper right and the lower left one. So cells are
    /// hexagons, and each row is drawn half a cell further left than the one above.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[builder(default)]
    pub hexagonal: bool,
    /// Odd generations are shown inverted, so RLE that is copied in one begins with `#CXRLE Gen=1`.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>", optional))]
    #[builder(default)]
    pub alternates: bool,
}

/// One kind of cell.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Species {
    /// Its name.
    pub name: String,
    /// `#rrggbb`.
    pub color: String,
    /// How it is drawn.
    #[serde(default, deserialize_with = "crate::features::or_unknown")]
    #[builder(default)]
    pub material: Material,
    /// A sentence about it; may be empty.
    pub about: String,
    /// Its rules as sentences, in the order in which they are tried.
    pub rules: Vec<String>,
}
