//! Who is in a world.

use bon::Builder;
use serde::{Deserialize, Serialize};

/// Tells the connections to one world apart. A player who reconnects gets a new one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
pub struct PlayerId(pub u32);

/// What a player may do. Each role may do all that the ones before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[cfg_attr(feature = "openapi", derive(utoipa::ToSchema))]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Role {
    /// Watches.
    Viewer,
    /// Changes the world.
    Editor,
    /// Owns the world.
    Host,
    /// One from a later version. It ranks below a viewer.
    #[serde(skip_deserializing)]
    #[cfg_attr(test, ts(skip))]
    Unknown = -1,
}

/// A player as the others see them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, Builder)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Player {
    /// Names the player in cursors and notices.
    pub id: PlayerId,
    /// Chosen by the player, or else by the server.
    pub name: String,
    /// `#rrggbb`, light enough for dark text.
    pub color: String,
    /// What the player may do.
    #[serde(deserialize_with = "crate::features::or_unknown")]
    pub role: Role,
    /// A host has stopped their chat and pings.
    #[serde(default)]
    #[builder(default)]
    pub muted: bool,
}
