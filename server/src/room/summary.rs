//! What is known of a world without waiting for its room, or loading it.

use std::net::IpAddr;
use std::sync::Arc;

use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::{ErrorCode, Refusal, WorldStatus};

use super::persistence::{Head, read_head};
use super::state::Room;
use super::world::report_unreadable;
use crate::access::AccessPolicy;
use crate::limits::{CpuShare, Usage};
use crate::store::Storage;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoadState {
    Loaded,
    Stored,
    /// The last attempt to load it found damage.
    Damaged,
    /// Or a record from a newer version.
    TooNew,
}

impl LoadState {
    /// After a failure to read the world. Any other cause may pass.
    pub(crate) fn after(why: &Refusal) -> Self {
        match why.error {
            ErrorCode::Damaged => Self::Damaged,
            ErrorCode::UnsupportedVersion => Self::TooNew,
            _ => Self::Stored,
        }
    }

    pub(crate) fn is_readable(self) -> bool {
        matches!(self, Self::Loaded | Self::Stored)
    }
}

/// How far a world has come, for those who wait for it to change.
#[derive(Clone, Copy, Default)]
pub(crate) struct Progress {
    pub(crate) generation: u64,
    /// Differs after any change but the passing of time.
    pub(crate) changes: u32,
}

pub(crate) struct RoomSummary {
    pub(crate) state: LoadState,
    pub(crate) status: WorldStatus,
    pub(crate) policy: Arc<AccessPolicy>,
    pub(crate) creator: Option<IpAddr>,
    pub(crate) usage: Usage,
    pub(crate) cpu: CpuShare,
    /// Those of its grid.
    pub(crate) tiles: u32,
    pub(crate) progress: Progress,
    /// In seconds since 1970.
    pub(crate) last_visit: u64,
    #[cfg(test)]
    pub(super) present: Option<lifepool_engine::Scene>,
}

impl RoomSummary {
    /// It blocks.
    pub(crate) fn read(storage: &Storage, id: &str) -> Result<Self, Refusal> {
        let (Head { status, creator, last_visit, bytes, .. }, policy) =
            read_head(storage, id).map_err(|why| report_unreadable(id, why))?;
        let running = status.info.keep_running.into();
        Ok(Self {
            state: LoadState::Stored,
            tiles: status.info.width.div_ceil(TILE_SIDE) * status.info.height.div_ceil(TILE_SIDE),
            progress: Progress::default(),
            status,
            policy: policy.into(),
            creator,
            usage: Usage { disk: bytes, worlds: 1, running, ..Usage::default() },
            cpu: CpuShare::default(),
            last_visit,
            #[cfg(test)]
            present: None,
        })
    }

    pub(super) fn of(room: &mut Room, cpu: CpuShare) -> Self {
        let (status, world) = (room.recent_status(), room.world());
        Self {
            state: LoadState::Loaded,
            status,
            policy: world.policy.clone(),
            creator: world.creator,
            usage: room.usage(),
            cpu,
            tiles: world.tiles(),
            progress: room.progress(),
            last_visit: world.last_visit,
            #[cfg(test)]
            present: Some(world.present().clone()),
        }
    }
}
