//! The one record of a world that is rewritten.

use std::net::IpAddr;

use lifepool_engine::{Outline, Timeline};
use lifepool_protocol::{ErrorCode, Keys, Refusal, WorldStatus, decode};
use serde::{Deserialize, Serialize};

use super::{Chat, Receipts, Saves};
use crate::access::Standing;
use crate::settings::Settings;
use crate::store::{Shelf, Storage};

/// Everything of a world but its cells and journal.
#[derive(Serialize, Deserialize)]
pub(crate) struct Head {
    pub(super) keys: Keys,
    pub(super) settings: Settings,
    pub(super) timeline: Outline,
    pub(super) saves: Saves,
    pub(super) receipts: Receipts,
    /// What is left of a step that was under way.
    pub(super) owed_generations: u32,
    /// For the lobby, while the world is not loaded.
    pub(super) status: WorldStatus,
    #[serde(default)]
    pub(super) standings: Vec<Standing>,
    #[serde(default)]
    pub(super) chat: Chat,
    /// None for the server's own worlds and an admin's.
    #[serde(default)]
    pub(crate) creator: Option<IpAddr>,
    /// In seconds since 1970.
    #[serde(default = "crate::unix_time")]
    pub(super) last_visit: u64,
    /// What its history and saves take.
    #[serde(default)]
    pub(super) bytes: u64,
}

/// These block.
impl Head {
    pub(crate) fn read(storage: &Storage, world: &str) -> Result<Self, Refusal> {
        decode(&storage.record(world, Shelf::Head, 0)?).map_err(|error| {
            ErrorCode::Damaged.because(format!("its head cannot be read: {error}"))
        })
    }

    pub(super) fn read_timeline(
        &self,
        storage: &Storage,
        world: &str,
    ) -> Result<Timeline, Refusal> {
        let mut entries = storage.shelf(world, Shelf::Journal)?;
        let mut checkpoints = storage.shelf(world, Shelf::Checkpoints)?;
        Timeline::from_records(
            &self.timeline,
            |id| entries.remove(&id),
            |id| checkpoints.remove(&id),
        )
    }
}
