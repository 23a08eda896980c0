//! What hosts and admins see and decide.

use bon::Builder;
use serde::{Deserialize, Serialize};

use crate::{Role, SnapshotId, WorldStatus};

/// Something that a world may keep to its hosts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Power {
    /// Pause, step and speed.
    Pause,
    /// Emptying or replacing all cells.
    Clear,
    /// Changing the size.
    Resize,
    /// Rules, edges, and the world's name and description.
    Rules,
    /// Chat, pings and labels.
    Chat,
    /// One from a later version.
    #[serde(other)]
    Unknown,
}

/// Names somebody in one world, across their visits.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PersonId(pub String);

/// `GET /api/worlds/ID/people`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct People {
    /// Those who are here, then those who have left a trace or were dealt with; 1,000 at most.
    pub people: Vec<Person>,
}

/// Somebody as a host sees them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Person {
    /// What [`Intent::Moderate`](crate::Intent::Moderate) takes.
    pub id: PersonId,
    /// Their latest name.
    pub name: String,
    /// Their latest colour.
    pub color: String,
    /// They are in the world now.
    pub here: bool,
    /// What they may do, if they are here or a host has set it.
    #[serde(default, deserialize_with = "crate::features::optional_role")]
    pub role: Option<Role>,
    /// They may not chat, ping or pin labels.
    pub muted: bool,
    /// They are kept out.
    pub banned: bool,
    /// How many of their gestures are in effect.
    pub gestures: u32,
    /// The role of the key that they last came with, if they had one.
    #[serde(default, deserialize_with = "crate::features::optional_role")]
    pub link: Option<Role>,
    /// Reverting them would leave some of what they did, since replay does not reach it.
    #[serde(default)]
    #[builder(default)]
    pub beyond_undo: bool,
    /// The last snapshot from before their first change.
    #[serde(default)]
    pub snapshot: Option<SnapshotId>,
}

/// What a host does about somebody. Only `revert` applies to another host.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Measure {
    /// Makes them an editor, until the link that they came by is renewed.
    Promote,
    /// Makes them a viewer, whichever link they came by.
    Demote,
    /// Stops their chat, pings and new labels.
    Mute,
    /// Allows those again.
    Unmute,
    /// Ends their connections. They may come back.
    Kick,
    /// Keeps them out, and removes their chat and labels.
    Ban,
    /// As `ban`, and keeps out everyone at their network address but hosts and the promoted.
    BanAddress,
    /// Ends either ban.
    Unban,
    /// Takes back their gestures with all that came of them, their saves and labels, and their changes
    /// of name, description, speed and pause. The host's `redo` reverses it.
    Revert,
}

/// `GET /api/admin`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct Overview {
    /// A page of the worlds, private ones too, the busiest first.
    pub worlds: Vec<WorldLoad>,
    /// Where the next page begins, if there is one. It is given as `after`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    pub next: Option<String>,
    /// The ids of the worlds that cannot be read.
    pub damaged: Vec<String>,
    /// What is used of each limit on the whole server.
    pub gauges: Vec<Gauge>,
    /// How long the server has run.
    pub uptime_seconds: u64,
}

/// What one world costs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[non_exhaustive]
pub struct WorldLoad {
    /// Its settings and players.
    pub status: WorldStatus,
    /// It is in memory.
    pub loaded: bool,
    /// The share of one core that it took lately, 0 to 100.
    pub cpu_percent: f32,
    /// What it counts for against the limit on memory.
    pub memory_bytes: u64,
    /// What it counts for against the limit on disk.
    pub disk_bytes: u64,
    /// When somebody was last in it, in seconds since 1970.
    pub last_visit: u64,
}

/// One limit, and how much of it is used.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[builder(on(String, into))]
#[non_exhaustive]
pub struct Gauge {
    /// For people, with its unit, such as "Memory, MiB".
    pub label: String,
    /// The server's flag for the limit, without its dashes.
    pub setting: String,
    /// How much is used.
    pub used: u64,
    /// How much may be.
    pub limit: u64,
}
