//! Copies of a world from which replays start: close together lately, further apart long ago.
//!
//! Distances are in work, as [`World::step`](crate::World::step) counts it, so they bound the time
//! that a replay takes whatever the size and liveliness of the world.

use bytes::Bytes;
use lifepool_protocol::{Refusal, encode};
use serde::{Deserialize, Serialize};

use crate::scene::Scene;
use crate::stored::read_record;

/// Steps of all occupied tiles between checkpoints: enough to make their cost negligible.
const STEPS_APART: u64 = 128;
/// Even an empty world costs this many tiles' worth to write down.
const LEAST_TILES: u64 = 16;
/// Looking through this many empty tiles costs as much as one more.
const EMPTY_TILES: u64 = 256;
/// Thinning leaves no gap longer than this part of its age,
const AGE_PER_GAP: u64 = 4;
/// nor longer than a second or so, unless checkpoints are nearly that far apart anyway.
const LONGEST_GAP: u64 = 256 * 1024;

/// History takes at most this many bytes, and one more for each cell of the world.
const BASE_BYTES: u64 = 64 << 20;
const MAX_CHECKPOINTS: usize = 96;
/// Edits alone bring a checkpoint once they take this part of those bytes, so that history can be
/// dropped a piece at a time.
const PIECES: u64 = 16;

/// What a step or a journal entry adds to history.
#[derive(Clone, Copy)]
pub(super) struct Cost {
    pub(super) work: u64,
    pub(super) bytes: usize,
}

/// A point in a world's history.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Position {
    pub(super) generation: u64,
    /// The id of the first journal entry that has not happened yet.
    pub(super) entry: u64,
}

impl Position {
    pub(super) fn leads_to(self, later: Self) -> bool {
        self.generation <= later.generation && self.entry <= later.entry
    }
}

/// What is known of a checkpoint without unpacking its cells.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Label {
    #[serde(flatten)]
    pub(super) position: Position,
    /// The work done up to it.
    pub(super) work: u64,
    /// The work after which the next is due.
    interval: u64,
    area: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    pub(super) serial: u64,
    pub(super) label: Label,
    /// A scene's fields and the label, so that it can be read as either.
    pub(super) bytes: Bytes,
}

#[derive(Serialize, Deserialize)]
struct Labelled<S> {
    label: Label,
    #[serde(flatten)]
    scene: S,
}

impl Checkpoint {
    fn of(scene: &Scene, entry: u64, work: u64, serial: u64) -> Self {
        let size = scene.grid.size();
        let tiles =
            scene.grid.occupied_tiles() as u64 + scene.grid.tiles.len() as u64 / EMPTY_TILES;
        let label = Label {
            position: Position { generation: scene.generation, entry },
            work,
            interval: STEPS_APART * (LEAST_TILES + tiles),
            area: u64::from(size.width) * u64::from(size.height),
        };
        Self { serial, label, bytes: encode(&Labelled { label, scene }) }
    }

    pub(super) fn from_bytes(serial: u64, bytes: Option<Bytes>) -> Result<Self, Refusal> {
        let Labelled { label, scene: () } = read_record("a checkpoint", bytes.as_deref())?;
        Ok(Self { serial, label, bytes: bytes.unwrap_or_default() })
    }

    pub(super) fn scene(&self) -> Result<Scene, Refusal> {
        read_record("a checkpoint", Some(&self.bytes))
    }
}

/// Oldest first, and never none.
#[derive(Clone, Debug)]
pub(super) struct Checkpoints {
    list: Vec<Checkpoint>,
    /// The work done up to now.
    work: u64,
    /// Is never used twice, so that storage can tell a checkpoint from the one that it replaces.
    next_serial: u64,
}

impl Checkpoints {
    pub(super) fn beginning_with(scene: &Scene) -> Self {
        Self { list: vec![Checkpoint::of(scene, 0, 0, 0)], work: 0, next_serial: 1 }
    }

    pub(super) fn from_list(list: Vec<Checkpoint>) -> Option<Self> {
        let in_order = list.is_sorted_by(|a, b| {
            a.label.position.leads_to(b.label.position) && a.label.work <= b.label.work
        });
        let last = list.last().filter(|_| in_order)?;
        Some(Self { work: last.label.work, next_serial: last.serial + 1, list })
    }

    pub(super) fn list(&self) -> &[Checkpoint] {
        &self.list
    }

    pub(super) fn bytes(&self) -> usize {
        self.list.iter().map(|checkpoint| checkpoint.bytes.len()).sum()
    }

    pub(super) fn oldest(&self) -> &Checkpoint {
        &self.list[0]
    }

    pub(super) fn newest(&self) -> &Checkpoint {
        &self.list[self.list.len() - 1]
    }

    pub(super) fn work_since(&self, checkpoint: &Checkpoint) -> u64 {
        self.work - checkpoint.label.work
    }

    pub(super) fn last_before(&self, position: Position) -> Option<&Checkpoint> {
        self.list.iter().rfind(|checkpoint| checkpoint.label.position.leads_to(position))
    }

    /// As they were when `base` was the newest.
    pub(super) fn up_to(&self, base: &Checkpoint) -> Self {
        let list =
            self.list.iter().take_while(|older| older.serial <= base.serial).cloned().collect();
        Self { list, work: base.label.work, next_serial: self.next_serial }
    }

    /// Counts work that led to `scene`, and takes a checkpoint if one is due.
    pub(super) fn count(&mut self, cost: Cost, scene: &Scene, entry: u64) {
        let Label { interval, area, .. } = self.newest().label;
        self.work += cost.work.max(cost.bytes as u64 * PIECES * interval / (BASE_BYTES + area));
        if self.work_since(self.newest()) >= interval {
            self.take(scene, entry);
        }
    }

    pub(super) fn take(&mut self, scene: &Scene, entry: u64) {
        self.list.push(Checkpoint::of(scene, entry, self.work, self.next_serial));
        self.next_serial += 1;
        for middle in (1..self.list.len() - 1).rev() {
            let (before, after) = (self.list[middle - 1].label, self.list[middle + 1].label);
            let by_age =
                ((self.work - after.work) / AGE_PER_GAP).min(LONGEST_GAP.max(4 * before.interval));
            if after.work - before.work <= by_age.max(before.interval) {
                self.list.remove(middle);
            }
        }
    }

    /// Drops the oldest if history, with a journal of this size, is past its bounds. The newest two
    /// stay, so that the last edit can always be undone.
    pub(super) fn drop_excess(&mut self, journal_bytes: usize) -> bool {
        let bytes = journal_bytes + self.bytes();
        let area = self.list.iter().map(|checkpoint| checkpoint.label.area).max().unwrap_or(0);
        let is_too_long = self.list.len() > MAX_CHECKPOINTS || bytes as u64 > BASE_BYTES + area;
        (is_too_long && self.list.len() > 2).then(|| self.list.remove(0)).is_some()
    }
}
