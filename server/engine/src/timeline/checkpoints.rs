//! Copies of a world from which replays start: close together lately, further apart long ago.
//!
//! Distances are in work, as [`World::step`](crate::World::step) counts it, so they bound the time
//! that a replay takes whatever the size and liveliness of the world.

use bytes::Bytes;
use lifepool_protocol::{Area, Refusal, encode};
use serde::{Deserialize, Serialize};

use super::replay::Replay;
use crate::healing::Healing;
use crate::scene::Scene;
use crate::stored::read_record;
use crate::world::World;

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

/// How long the moment before a sweeping edit is kept, however fast the world runs.
const PIN_SECONDS: u64 = 11 * 60;
/// Beyond this many, the oldest is let go.
const MAX_PINS: usize = 24;
/// Dropping checkpoints behind a pin leaves a gap. A replay goes only this far into one.
const MAX_WORK_IN_GAP: u64 = 1 << 22;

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

/// Keeps a checkpoint at the moment before a sweeping edit, so that the edit can be undone.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Pin {
    position: Position,
    /// In seconds, by the clock that the timeline is handed.
    until: u64,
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
    pub(super) area: u64,
}

#[derive(Clone, Debug)]
pub(super) struct Checkpoint {
    pub(super) serial: u64,
    pub(super) label: Label,
    /// A scene's fields, the label, and any healing and walls, so that it can be read as each of them.
    pub(super) bytes: Bytes,
}

#[derive(Serialize)]
struct Record<'a> {
    label: Label,
    #[serde(flatten)]
    scene: &'a Scene,
    #[serde(skip_serializing_if = "Option::is_none")]
    healing: Option<&'a Healing>,
    #[serde(skip_serializing_if = "<[_]>::is_empty")]
    walls: &'a [Area],
}

#[derive(Deserialize)]
struct LabelOnly {
    label: Label,
}

#[derive(Deserialize)]
struct BeyondScene {
    healing: Option<Box<Healing>>,
    #[serde(default)]
    walls: Vec<Area>,
}

impl Checkpoint {
    fn of(world: &World, entry: u64, work: u64, serial: u64) -> Self {
        let (scene, size) = (world.scene(), world.grid().size());
        let home = world.home().filter(|_| world.is_under_repair()).map(|(home, _)| home);
        let tiles_of = |Scene { grid, .. }: &Scene| {
            grid.tiles().count() as u64 + grid.stored_tiles() as u64 / EMPTY_TILES
        };
        let tiles = tiles_of(scene) + home.map_or(0, tiles_of);
        let label = Label {
            position: Position { generation: scene.generation, entry },
            work,
            interval: STEPS_APART * (LEAST_TILES + tiles),
            area: u64::from(size.width) * u64::from(size.height),
        };
        Self {
            serial,
            label,
            bytes: encode(&Record {
                label,
                scene,
                healing: world.healing.as_deref(),
                walls: &world.walls,
            }),
        }
    }

    pub(super) fn from_bytes(serial: u64, bytes: Option<Bytes>) -> Result<Self, Refusal> {
        let LabelOnly { label } = read_record("a checkpoint", bytes.as_deref())?;
        Ok(Self { serial, label, bytes: bytes.unwrap_or_default() })
    }

    pub(super) fn world(&self) -> Result<World, Refusal> {
        let BeyondScene { healing, walls } = read_record("a checkpoint", Some(&self.bytes))?;
        Ok(World {
            walls,
            ..World::resume(read_record("a checkpoint", Some(&self.bytes))?, healing)?
        })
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
    /// The oldest is first.
    pub(super) pins: Vec<Pin>,
}

impl Checkpoints {
    pub(super) fn beginning_with(world: &World) -> Self {
        Self {
            list: vec![Checkpoint::of(world, 0, 0, 0)],
            work: 0,
            next_serial: 1,
            pins: Vec::new(),
        }
    }

    pub(super) fn from_list(list: Vec<Checkpoint>, pins: Vec<Pin>) -> Option<Self> {
        let in_order = list.is_sorted_by(|a, b| {
            a.label.position.leads_to(b.label.position) && a.label.work <= b.label.work
        });
        let last = list.last().filter(|_| in_order)?;
        Some(Self { work: last.label.work, next_serial: last.serial + 1, list, pins })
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

    /// The last generation that may be replayed from `base` and that of the next checkpoint, if those
    /// between them lie too far into a gap.
    pub(super) fn gap_after(&self, base: &Checkpoint) -> Option<[u64; 2]> {
        let (from, to) = (base.label, self.list.iter().find(|it| it.serial > base.serial)?.label);
        let (start, end) = (from.position.generation, to.position.generation);
        let allowed = u128::from(MAX_WORK_IN_GAP.max(16 * from.interval));
        let reach =
            (allowed * u128::from(end - start)).checked_div((to.work - from.work).into())?;
        (reach < (end - start).into()).then(|| [start + reach as u64, end])
    }

    /// Pins a position, or keeps its pin for longer.
    pub(super) fn pin(&mut self, position: Position, now: u64) {
        self.pins.retain(|pin| pin.position != position);
        self.pins.push(Pin { position, until: now + PIN_SECONDS });
        self.pins.drain(..self.pins.len().saturating_sub(MAX_PINS));
    }

    pub(super) fn release_pins(&mut self, now: u64) {
        self.pins.retain(|pin| pin.until > now);
    }

    fn is_pinned(&self, position: Position) -> bool {
        self.pins.iter().any(|pin| pin.position == position)
    }

    /// Takes `replay` one tick on, with the checkpoints that fall due, and returns the cost.
    pub(super) fn follow(&mut self, replay: &mut Replay) -> Option<Cost> {
        if self.is_pinned(replay.position()) && self.newest().label.position != replay.position() {
            self.take(&replay.world, replay.entry);
        }
        replay.tick().inspect(|cost| self.count(*cost, &replay.world, replay.entry))
    }

    /// As they were when `base` was the newest.
    pub(super) fn up_to(&self, base: &Checkpoint) -> Self {
        let list =
            self.list.iter().take_while(|older| older.serial <= base.serial).cloned().collect();
        Self { list, work: base.label.work, next_serial: self.next_serial, pins: self.pins.clone() }
    }

    /// Counts work that led to `world`, and takes a checkpoint if one is due.
    pub(super) fn count(&mut self, cost: Cost, world: &World, entry: u64) {
        let Label { interval, area, .. } = self.newest().label;
        self.work += cost.work.max(cost.bytes as u64 * PIECES * interval / (BASE_BYTES + area));
        if self.work_since(self.newest()) >= interval {
            self.take(world, entry);
        }
    }

    pub(super) fn take(&mut self, world: &World, entry: u64) {
        self.list.push(Checkpoint::of(world, entry, self.work, self.next_serial));
        self.next_serial += 1;
        for middle in (1..self.list.len() - 1).rev() {
            let (before, after) = (self.list[middle - 1].label, self.list[middle + 1].label);
            let by_age =
                ((self.work - after.work) / AGE_PER_GAP).min(LONGEST_GAP.max(4 * before.interval));
            if after.work - before.work <= by_age.max(before.interval)
                && !self.is_pinned(self.list[middle].label.position)
            {
                self.list.remove(middle);
            }
        }
    }

    /// Drops one if history, with a journal of this size, is past its bounds: the oldest that is not
    /// pinned, unless the pins are what fills it. The newest two stay, so that the last edit can
    /// always be undone.
    pub(super) fn drop_excess(&mut self, journal_bytes: usize) -> bool {
        let most = (BASE_BYTES + self.largest_area()) as usize;
        let fits = self.list.len() <= MAX_CHECKPOINTS && journal_bytes + self.bytes() <= most;
        if fits || self.list.len() <= 2 {
            return false;
        }
        let is_pinned = |checkpoint: &Checkpoint| self.is_pinned(checkpoint.label.position);
        let pinned: usize =
            self.list.iter().filter(|it| is_pinned(it)).map(|it| it.bytes.len()).sum();
        let unpinned = self.list[..self.list.len() - 2].iter().position(|it| !is_pinned(it));
        self.list.remove(unpinned.filter(|_| journal_bytes + pinned <= most / 4 * 3).unwrap_or(0));
        true
    }

    pub(super) fn largest_area(&self) -> u64 {
        self.list.iter().map(|checkpoint| checkpoint.label.area).max().unwrap_or(0)
    }
}
