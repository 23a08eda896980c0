//! Copies of a world that the server takes by itself, just before somebody changes it.
//!
//! Whether one is kept depends on its age, its size and those before it in its hour or day. What
//! comes later never pushes it out, however much that is.

use std::collections::BTreeMap;

use bytes::Bytes;
use lifepool_engine::{Author, Scene};
use lifepool_protocol::{ErrorCode, Refusal, Snapshot, SnapshotId, encode};
use serde::{Deserialize, Serialize};

use super::scenes::{PackedScene, UnstoredScenes};
use crate::content::settings::Settings;
use crate::store::{RecordKind, Storage};

const MINUTE: u64 = 60;
/// All snapshots are kept for this long. None is taken while those hold more than `RECENT_BYTES`.
const RECENT: u64 = 15 * MINUTE;
const RECENT_BYTES: usize = 32 << 20;
/// The length of a period, and for how many of those the chosen snapshots of each are kept.
const PERIODS: [(u64, usize); 2] = [(60 * MINUTE, 48), (24 * 60 * MINUTE, 30)];
/// A snapshot is kept for no more periods than it fits into this, but at least for two.
const BYTES_FOR_PERIODS: usize = 16 << 20;
/// In one minute. Twice as many may be taken where they keep a host's work.
const MOST_A_MINUTE: usize = 3;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct SnapshotLog {
    /// The oldest is first.
    list: Vec<Entry>,
    next_id: u64,
    /// A host has changed the world since the last snapshot.
    has_host_work: bool,
    #[serde(skip)]
    last_author: Option<Author>,
    #[serde(skip)]
    pub(crate) unstored: UnstoredScenes,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    pub(crate) snapshot: Snapshot,
    #[serde(default)]
    pub(crate) description: String,
    pub(crate) speed: u32,
    pub(crate) paused: bool,
    bytes: usize,
    is_before_sweeping: bool,
    has_host_work: bool,
}

/// The change that is about to be made.
#[derive(Clone, Copy)]
pub(crate) struct Change {
    pub(crate) author: Author,
    pub(crate) by_host: bool,
    pub(crate) is_their_first: bool,
    pub(crate) is_sweeping: bool,
    pub(crate) time: u64,
}

impl SnapshotLog {
    /// Those of `self` whose `cells` are intact.
    pub(crate) fn salvaged(mut self, mut cells: BTreeMap<u64, Bytes>) -> Self {
        self.list.retain(|entry| cells.contains_key(&entry.snapshot.id.0));
        cells.retain(|number, _| self.list.iter().any(|entry| entry.snapshot.id.0 == *number));
        Self { unstored: UnstoredScenes(cells), ..self }
    }

    pub(crate) fn list(&self) -> Vec<Snapshot> {
        self.list.iter().map(|entry| entry.snapshot.clone()).collect()
    }

    /// Rising.
    pub(crate) fn numbers(&self) -> Vec<u64> {
        self.list.iter().map(|entry| entry.snapshot.id.0).collect()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.list.iter().map(|entry| entry.bytes).sum()
    }

    /// All that are taken from now on have this id or a higher one.
    pub(crate) fn next_id(&self) -> SnapshotId {
        SnapshotId(self.next_id)
    }

    pub(crate) fn last_before(&self, end: SnapshotId) -> Option<SnapshotId> {
        self.list.iter().map(|entry| entry.snapshot.id).rfind(|id| *id < end)
    }

    pub(crate) fn get(&self, id: SnapshotId) -> Result<&Entry, Refusal> {
        let entry = self.list.iter().find(|entry| entry.snapshot.id == id);
        entry.ok_or_else(|| ErrorCode::NotFound.because("This world has no such snapshot."))
    }

    /// It may block.
    pub(crate) fn fetch(
        &self,
        id: SnapshotId,
        storage: &Storage,
        world: &str,
    ) -> Result<PackedScene, Refusal> {
        self.get(id).and_then(|_| self.unstored.fetch(storage, world, RecordKind::Snapshots, id.0))
    }

    /// One is due once a minute, and when a newcomer or a sweeping change follows somebody else's work.
    pub(crate) fn is_due(&self, change: Change) -> bool {
        let within =
            |seconds| self.list.iter().rev().take_while(move |it| it.age(change.time) < seconds);
        let takes_over = self.last_author != Some(change.author)
            && (change.is_their_first || change.is_sweeping);
        let most =
            if takes_over { MOST_A_MINUTE * (1 + usize::from(self.has_host_work)) } else { 1 };
        within(MINUTE).count() < most
            && within(RECENT).map(|it| it.bytes).sum::<usize>() <= RECENT_BYTES
    }

    /// `scene` and `settings` are those from before the change.
    pub(crate) fn take(
        &mut self,
        change: Change,
        about: String,
        scene: &Scene,
        settings: Settings,
    ) {
        let (cells, size) = (encode(scene), scene.grid.size());
        let snapshot = Snapshot::builder()
            .id(self.next_id())
            .name(settings.name)
            .about(about)
            .time(change.time);
        self.list.push(Entry {
            snapshot: snapshot
                .generation(scene.generation)
                .width(size.width)
                .height(size.height)
                .endless(scene.grid.is_endless())
                .build(),
            description: settings.description,
            speed: settings.speed,
            paused: settings.paused,
            bytes: cells.len(),
            is_before_sweeping: change.is_sweeping,
            has_host_work: std::mem::take(&mut self.has_host_work),
        });
        self.unstored.0.insert(self.next_id, cells);
        self.next_id += 1;

        let mut kept = Vec::from_iter((0..self.list.len()).map(|at| self.is_kept(at, change.time)))
            .into_iter();
        for entry in self.list.extract_if(.., |_| kept.next() == Some(false)) {
            self.unstored.0.remove(&entry.snapshot.id.0);
        }
    }

    pub(crate) fn note(&mut self, change: Change) {
        self.last_author = Some(change.author);
        self.has_host_work |= change.by_host;
    }

    /// Each hour and each day keeps its first snapshot, its first from before a sweeping change, and
    /// its last with a host's work. The last of all with a host's work stays for good.
    fn is_kept(&self, index: usize, now: u64) -> bool {
        let (earlier, entry, later) =
            (&self.list[..index], &self.list[index], &self.list[index + 1..]);
        let stands_for = |(length, count): (u64, usize)| {
            let is_beside =
                |other: &&Entry| other.snapshot.time / length == entry.snapshot.time / length;
            let count = (BYTES_FOR_PERIODS / entry.bytes.max(1)).clamp(2, count) as u64;
            entry.age(now) < count * length
                && (earlier.iter().find(is_beside).is_none()
                    || entry.is_before_sweeping
                        && !earlier.iter().filter(is_beside).any(|it| it.is_before_sweeping)
                    || entry.has_host_work
                        && !later.iter().filter(is_beside).any(|it| it.has_host_work))
        };
        entry.age(now) < RECENT
            || entry.has_host_work && !later.iter().any(|it| it.has_host_work)
            || PERIODS.into_iter().any(stands_for)
    }
}

impl Entry {
    fn age(&self, now: u64) -> u64 {
        now.abs_diff(self.snapshot.time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::content::settings;

    const HOUR: u64 = PERIODS[0].0;
    const DAY: u64 = PERIODS[1].0;

    /// Author 0 is the host. Each change is a sweeping one, and its author's first.
    fn change(log: &mut SnapshotLog, author: u64, time: u64) {
        thread_local!(static WORLD: (Settings, lifepool_engine::World) = settings::resolve(&Default::default(), 8).unwrap());
        let change = Change {
            author: Author(author),
            by_host: author == 0,
            is_their_first: true,
            is_sweeping: true,
            time,
        };
        if log.is_due(change) {
            WORLD.with(|(settings, world)| {
                log.take(change, author.to_string(), world.scene(), settings.clone())
            });
        }
        log.note(change);
    }

    fn times(log: &SnapshotLog) -> Vec<u64> {
        log.list().iter().map(|it| it.time).collect()
    }

    #[test]
    fn no_flood_of_new_identities_pushes_out_what_was_there_before_them() {
        let mut log = SnapshotLog::default();
        (0..3000).for_each(|second| change(&mut log, 0, second));
        for (guest, second) in (1..).zip(3000..3600) {
            (0..20).for_each(|count| change(&mut log, 20 * guest + count, second));
        }
        assert!(log.list.len() <= 6 * 15 && times(&log).contains(&3000), "{:?}", times(&log));

        (4..40 * 24).for_each(|hour| change(&mut log, 100_000 + hour, hour * HOUR));
        let (all, now) = (times(&log), 40 * DAY - HOUR);
        let hourly = all.iter().filter(|time| now - **time < 2 * DAY).count();
        assert_eq!((all[0], hourly, all.len()), (3000, 48, 1 + 28 + 48));
        assert_eq!(log.unstored.0.len(), all.len());
    }

    #[test]
    fn a_large_snapshot_is_kept_for_fewer_periods_and_delays_the_next() {
        let mut log = SnapshotLog::default();
        change(&mut log, 1, 0);
        change(&mut log, 2, HOUR);
        log.list[1].bytes = 40 << 20;
        change(&mut log, 3, HOUR + 5 * MINUTE);
        assert_eq!(times(&log), [0, HOUR]);
        change(&mut log, 4, 3 * HOUR);
        assert_eq!(times(&log), [0, 3 * HOUR]);
    }
}
