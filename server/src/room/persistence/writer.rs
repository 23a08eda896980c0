//! Keeps the store up with a world.
//!
//! A commit is the difference between the world and what is known to be stored, and only one is
//! under way at a time. So nothing queues up behind a failing disk: the next try is a new difference.

use std::collections::BTreeMap;
use std::ops::Range;
use std::time::Duration;

use bytes::Bytes;
use lifepool_engine::Outline;
use lifepool_protocol::{ErrorCode, PlayerId, Refusal, WorldStatus, encode};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::records::{Head, Loaded};
use crate::room::world::{Game, WorldState};
use crate::store::{ALL, Commit, FORMAT, RecordKind};
use crate::util::Metrics;

/// How often a running world's generation is saved, and how often a failed commit is tried again.
const INTERVAL: Duration = Duration::from_secs(1);
/// The least time between commits for members, who are told with the next frame anyway.
const GATHERING: Duration = Duration::from_millis(25);

pub(crate) type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

/// Which records a world has.
#[derive(Default)]
struct Contents {
    timeline: Outline,
    saves: Vec<u64>,
    snapshots: Vec<u64>,
    receipts: Vec<u64>,
    /// Those that are rewritten when they change.
    rewritten: Vec<(RecordKind, Bytes)>,
}

impl Contents {
    fn of(world: &WorldState) -> Self {
        let has_game = !matches!(world.game, Game::Sandbox);
        let optional = [
            (RecordKind::Labels, world.labels.were_ever_used().then(|| encode(&world.labels))),
            (RecordKind::Game, has_game.then(|| encode(&world.game))),
            (RecordKind::Plots, world.plots.were_ever_used().then(|| encode(&world.plots))),
            (RecordKind::Budgets, world.settings.budget.is_some().then(|| encode(&world.budgets))),
        ];
        Self {
            timeline: world.timeline.outline(),
            saves: world.saves.numbers(),
            snapshots: world.snapshots.numbers(),
            receipts: world.receipts.numbers(),
            rewritten: [
                (RecordKind::AccessPolicy, encode(&*world.policy)),
                (RecordKind::SaveList, encode(&world.saves)),
                (RecordKind::Chat, encode(&world.chat)),
                (RecordKind::People, encode(&world.people)),
                (RecordKind::SettingsLog, encode(&world.settings_log)),
                (RecordKind::SnapshotList, encode(&world.snapshots)),
            ]
            .into_iter()
            .chain(optional.into_iter().filter_map(|(kind, record)| Some((kind, record?))))
            .collect(),
        }
    }
}

/// Who is told of the outcome of a commit.
#[derive(Default)]
struct Waiters {
    /// Each member's last submission.
    members: BTreeMap<PlayerId, u32>,
    /// Each with the generation to answer.
    requests: Vec<(Reply<u64>, u64)>,
    /// When the first of them began to wait.
    since: Option<Instant>,
}

pub(crate) struct Persistence {
    stored: Contents,
    under_way: Option<(Contents, Waiters)>,
    waiting: Waiters,
    /// More than time has moved on since the last commit began.
    is_behind: bool,
    /// Counts the requests for a commit. It starts anywhere, so that no count comes back after a load.
    changes: u32,
    last_commit: Instant,
    /// Why the last commit failed. It may have been made all the same.
    failure: Option<Refusal>,
}

impl Persistence {
    /// For a world of which nothing is stored yet.
    pub(crate) fn new(now: Instant) -> Self {
        let (stored, waiting) = Default::default();
        let changes = fastrand::u32(..);
        Self {
            stored,
            under_way: None,
            waiting,
            is_behind: true,
            changes,
            last_commit: now,
            failure: None,
        }
    }

    pub(crate) fn of(loaded: &Loaded, now: Instant) -> Self {
        let timeline = loaded.stored_timeline.clone();
        let mut stored = Contents { timeline, ..Contents::of(&loaded.world) };
        if loaded.was_migrated {
            (stored.receipts, stored.rewritten) = Default::default();
        }
        Self { stored, is_behind: false, ..Self::new(now) }
    }

    pub(crate) fn failure(&self) -> Option<&Refusal> {
        self.failure.as_ref()
    }

    pub(crate) fn request_commit(&mut self) {
        (self.is_behind, self.changes) = (true, self.changes.wrapping_add(1));
    }

    pub(crate) fn changes(&self) -> u32 {
        self.changes
    }

    pub(crate) fn confirm_when_saved(&mut self, player: PlayerId, seq: u32, now: Instant) {
        self.waiting.since.get_or_insert(now);
        let last = self.waiting.members.entry(player).or_default();
        *last = seq.max(*last);
        self.request_commit();
    }

    pub(crate) fn reply_when_saved(&mut self, reply: Reply<u64>, generation: u64, now: Instant) {
        self.waiting.since.get_or_insert(now);
        self.waiting.requests.push((reply, generation));
        self.request_commit();
    }

    pub(crate) fn forget(&mut self, player: PlayerId) {
        self.waiting.members.remove(&player);
        self.under_way.iter_mut().for_each(|(_, waiters)| _ = waiters.members.remove(&player));
    }

    /// When the next commit is due, unless one is under way or none is needed.
    pub(crate) fn next_commit(&self, world: &WorldState) -> Option<Instant> {
        let has_aged = world.present().generation != self.stored.timeline.generation;
        let pause = match self.is_behind {
            _ if self.under_way.is_some() => return None,
            true if self.failure.is_none() && self.waiting.requests.is_empty() => GATHERING,
            true if self.failure.is_none() => Duration::ZERO,
            false if !has_aged => return None,
            _ => INTERVAL,
        };
        Some(self.last_commit + pause)
    }

    /// Its outcome must come back through [`Self::committed`] before the next one is made.
    pub(crate) fn commit(
        &mut self,
        world: &WorldState,
        status: WorldStatus,
        owed_generations: u32,
        now: Instant,
    ) -> Commit {
        let new = Contents::of(world);
        let mut commit = difference(world, &self.stored, &new, self.failure.is_some());
        let head = Head {
            format: FORMAT,
            settings: world.settings.clone(),
            home_settings: world.home_settings.clone(),
            timeline: new.timeline.clone(),
            receipts: new.receipts.len(),
            record_kinds: new.rewritten.iter().map(|(kind, _)| *kind as u8).collect(),
            owed_generations,
            status,
            creator: world.creator,
            last_visit: world.last_visit,
            bytes: world.disk_bytes(),
        };
        commit.put.push((RecordKind::Head, 0, encode(&head)));
        self.under_way = Some((new, std::mem::take(&mut self.waiting)));
        (self.is_behind, self.last_commit) = (false, now);
        commit
    }

    /// Returns the last submission of each member that is saved now.
    pub(crate) fn committed(
        &mut self,
        outcome: Result<(), Refusal>,
        world: &mut WorldState,
        metrics: &Metrics,
    ) -> BTreeMap<PlayerId, u32> {
        let Some((contents, waiters)) = self.under_way.take() else { return BTreeMap::new() };
        for (reply, generation) in waiters.requests {
            _ = reply.send(outcome.as_ref().map(|()| generation).map_err(|why| {
                ErrorCode::NotSaved.because(format!("The change is made, but not saved yet. {why}"))
            }));
        }
        if std::mem::replace(&mut self.failure, outcome.err()) != self.failure {
            world.version += 1;
        }
        if self.failure.is_none() {
            world.saves.unstored.mark_stored(&contents.saves);
            world.snapshots.unstored.mark_stored(&contents.snapshots);
            self.stored = contents;
            waiters.since.inspect(|since| metrics.save_lag.record(since.elapsed()));
            return waiters.members;
        }
        for (player, seq) in waiters.members {
            self.confirm_when_saved(player, seq, self.last_commit);
        }
        (self.waiting.since, self.is_behind) = (waiters.since.or(self.waiting.since), true);
        BTreeMap::new()
    }
}

/// `in_doubt` says that a commit which came after `old` may have been made.
fn difference(world: &WorldState, old: &Contents, new: &Contents, in_doubt: bool) -> Commit {
    let (mut remove, mut put) = (Vec::new(), Vec::new());
    let (entries, old_entries) = (&new.timeline.entries, &old.timeline.entries);
    if entries.start != old_entries.start {
        remove.push((RecordKind::Journal, ALL.start..entries.start));
    }
    for number in entries.start.max(old_entries.end)..entries.end {
        put.extend(world.timeline.entry_record(number).map(|it| (RecordKind::Journal, number, it)));
    }
    let mut compare = |kind, old: &[u64], new: &[u64], record: &dyn Fn(u64) -> Option<Bytes>| {
        match in_doubt {
            true => remove.extend(all_but(new).map(|gap| (kind, gap))),
            false => remove.extend(missing_from(new, old).map(|it| (kind, it..it + 1))),
        }
        put.extend(missing_from(old, new).filter_map(|it| Some((kind, it, record(it)?))));
    };
    let checkpoint = |number| world.timeline.checkpoint_record(number);
    compare(
        RecordKind::Checkpoints,
        &old.timeline.checkpoints,
        &new.timeline.checkpoints,
        &checkpoint,
    );
    compare(RecordKind::Saves, &old.saves, &new.saves, &|it| world.saves.unstored.get(it));
    compare(RecordKind::Snapshots, &old.snapshots, &new.snapshots, &|it| {
        world.snapshots.unstored.get(it)
    });
    compare(RecordKind::Receipts, &old.receipts, &new.receipts, &|it| world.receipts.record(it));
    let changed = new.rewritten.iter().filter(|it| in_doubt || !old.rewritten.contains(it));
    put.extend(changed.map(|(kind, data)| (*kind, 0, data.clone())));
    Commit { remove, put, ..Commit::on(world.id.clone()) }
}

/// Those of `numbers` that the rising `list` lacks.
fn missing_from(list: &[u64], numbers: &[u64]) -> impl Iterator<Item = u64> {
    numbers.iter().copied().filter(|number| list.binary_search(number).is_err())
}

/// The numbers around and between `kept`, which rise.
fn all_but(kept: &[u64]) -> impl Iterator<Item = Range<u64>> {
    let starts = [ALL.start].into_iter().chain(kept.iter().map(|number| number + 1));
    let ends = kept.iter().copied().chain([ALL.end]);
    starts.zip(ends).map(|(start, end)| start..end).filter(|gap| !gap.is_empty())
}
