//! The worlds that this server has, loaded or not. In a cluster, those are the ones that it owns.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio_util::sync::CancellationToken;

use crate::limits::{Slot, Slots};
use crate::room::{LoadState, RoomHandle, RoomSummary, Services};

#[derive(Default)]
pub(crate) struct Registry {
    entries: DashMap<String, Entry>,
    counts: Arc<Slots>,
}

struct Entry {
    /// A world whose head cannot be read is only the reason for that.
    room: Result<RoomHandle, Refusal>,
    /// Those of its lease, in a cluster.
    epoch: Option<i64>,
    evicted: CancellationToken,
    last_wanted: Instant,
    _slot: Slot,
}

impl Entry {
    fn state(&self) -> LoadState {
        self.room.as_ref().map_or_else(LoadState::after, |room| room.summary().state)
    }
}

pub(crate) fn no_such_world() -> Refusal {
    ErrorCode::NotFound.because("There is no such world here.")
}

impl Registry {
    /// Counts one more world, for as long as the slot lasts.
    pub(crate) fn count(&self, creator: Option<IpAddr>) -> Slot {
        self.counts.take(creator)
    }

    pub(crate) fn insert(
        &self,
        id: String,
        room: Result<RoomHandle, Refusal>,
        slot: Slot,
        services: &Services,
    ) {
        let (epoch, evicted) = (services.storage.epoch, services.evicted.clone());
        self.entries
            .insert(id, Entry { room, epoch, evicted, last_wanted: Instant::now(), _slot: slot });
    }

    pub(crate) fn insert_stored(
        &self,
        id: String,
        summary: Result<RoomSummary, Refusal>,
        services: &Services,
    ) {
        let slot = self.count(summary.as_ref().ok().and_then(|it| it.creator));
        self.insert(id, summary.map(|it| RoomHandle::open(it, services.clone())), slot, services);
    }

    pub(crate) fn epoch_of(&self, id: &str) -> Option<i64> {
        self.entries.get(id)?.epoch
    }

    pub(crate) fn remove(&self, id: &str) {
        self.entries.remove(id);
    }

    /// Nothing unless this server has that world.
    pub(crate) fn get(&self, id: &str) -> Option<Result<RoomHandle, Refusal>> {
        let mut entry = self.entries.get_mut(id).filter(|entry| !entry.evicted.is_cancelled())?;
        entry.last_wanted = Instant::now();
        Some(entry.room.clone())
    }

    /// What `pick` takes of each world whose head has been read.
    pub(crate) fn collect<T>(&self, pick: impl Fn(&RoomSummary) -> Option<T>) -> Vec<T> {
        let live = self.entries.iter().filter(|entry| !entry.evicted.is_cancelled());
        live.filter_map(|entry| pick(&entry.room.as_ref().ok()?.summary())).collect()
    }

    pub(crate) fn damaged(&self) -> Vec<String> {
        self.ids_where(|entry| entry.state() == LoadState::Damaged)
    }

    /// Those whose head could not be read, for a reason that may have passed.
    pub(crate) fn unread(&self) -> Vec<String> {
        self.ids_where(|entry| entry.room.is_err() && entry.state().is_readable())
    }

    fn ids_where(&self, is_meant: impl Fn(&Entry) -> bool) -> Vec<String> {
        self.entries.iter().filter(|it| is_meant(it)).map(|it| it.key().clone()).collect()
    }

    /// Forgets the worlds whose lease has ended or that nobody has wanted for `idle`, and gives
    /// their ids and epochs. An unreadable one is kept, to be reported.
    pub(crate) fn evict_idle(&self, idle: Duration) -> Vec<(String, i64)> {
        let is_idle = |room: &RoomHandle| {
            let summary = room.summary();
            room.is_alone()
                && summary.state == LoadState::Stored
                && !summary.status.info.keep_running
        };
        let mut gone = Vec::new();
        self.entries.retain(|id, entry| {
            let goes = entry.evicted.is_cancelled()
                || entry.last_wanted.elapsed() > idle && entry.room.as_ref().is_ok_and(is_idle);
            if goes {
                entry.evicted.cancel();
                gone.extend(entry.epoch.map(|epoch| (id.clone(), epoch)));
            }
            !goes
        });
        gone
    }
}
