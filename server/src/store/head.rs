//! The one record of a world that is rewritten.

use std::net::IpAddr;

use lifepool_engine::Outline;
use lifepool_protocol::{Keys, WorldStatus};
use serde::{Deserialize, Serialize};

use crate::access::Standing;
use crate::room::{Chat, Receipts, Saves};
use crate::settings::Settings;

/// Everything of a world but its cells and journal.
#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    pub(crate) keys: Keys,
    pub(crate) settings: Settings,
    pub(crate) timeline: Outline,
    pub(crate) saves: Saves,
    pub(crate) receipts: Receipts,
    /// What is left of a step that was under way.
    pub(crate) owed_generations: u32,
    /// For the lobby, while the world is not loaded.
    pub(crate) status: WorldStatus,
    #[serde(default)]
    pub(crate) standings: Vec<Standing>,
    #[serde(default)]
    pub(crate) chat: Chat,
    /// None for the server's own worlds and an admin's.
    #[serde(default)]
    pub(crate) creator: Option<IpAddr>,
    /// In seconds since 1970.
    #[serde(default = "crate::unix_time")]
    pub(crate) last_visit: u64,
    /// What its history and saves take.
    #[serde(default)]
    pub(crate) bytes: u64,
}
