//! What is known of a world without waiting for its room, or loading it.

use std::sync::Arc;
use std::time::{Duration, Instant};

use lifepool_protocol::WorldStatus;

use super::{Head, Room};
use crate::access::Door;
use crate::limits::Usage;

/// Work that is this old counts for a third.
const EFFORT_MEMORY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Condition {
    Loaded,
    Stored,
    /// The last attempt to load it found damage.
    Damaged,
}

pub(crate) struct Posted {
    pub(crate) condition: Condition,
    pub(crate) status: WorldStatus,
    pub(crate) door: Arc<Door>,
    pub(crate) usage: Usage,
    pub(crate) effort: Effort,
    /// In seconds since 1970.
    pub(crate) last_visit: u64,
}

impl Posted {
    pub(super) fn from_head(head: Head) -> Self {
        let running = head.settings.keep_running.into();
        Self {
            condition: Condition::Stored,
            status: head.status,
            door: Door { keys: head.keys, standings: head.standings }.into(),
            usage: Usage { disk: head.bytes, worlds: 1, running, ..Usage::default() },
            effort: Effort::default(),
            last_visit: head.last_visit,
        }
    }

    pub(super) fn of(room: &Room) -> Self {
        let (status, door, usage, last_visit) =
            (room.status(), room.door.clone(), room.usage(), room.visited_at);
        Self {
            condition: Condition::Loaded,
            status,
            door,
            usage,
            effort: Effort::default(),
            last_visit,
        }
    }

    pub(super) fn follow(&mut self, room: &Room, status: Option<WorldStatus>) {
        (self.door, self.usage, self.last_visit) =
            (room.door.clone(), room.usage(), room.visited_at);
        if let Some(status) = status {
            self.status = status;
        }
    }
}

/// How busy a room has been lately.
#[derive(Default)]
pub(crate) struct Effort(Option<(Instant, f32)>);

impl Effort {
    /// Of one core.
    pub(crate) fn share(&self) -> f32 {
        self.0.map_or(0.0, |(at, share)| {
            share * (-at.elapsed().div_duration_f32(EFFORT_MEMORY)).exp()
        })
    }

    pub(super) fn add(&mut self, work: Duration) {
        self.0 =
            Some((Instant::now(), (self.share() + work.div_duration_f32(EFFORT_MEMORY)).min(1.0)));
    }
}
