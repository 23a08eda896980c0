//! Records, commits, and what every back end does with them.

use std::ops::Range;
use std::time::Duration;

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};

/// Covers the tables and the records in them. Raise it with any change that an older server would
/// misread or lose. The compiler then asks for a migration of each database and of a world.
pub(crate) const FORMAT: usize = 2;

/// Every number that a record can have.
pub(crate) const ALL: Range<u64> = 0..i64::MAX as u64;

/// No world has this id.
pub(crate) const SERVER: &str = "";

/// The kinds of record. Their numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum RecordKind {
    Head = 0,
    Checkpoints = 1,
    Journal = 2,
    Saves = 3,
    /// What belongs to no world, under [`SERVER`].
    Server = 4,
    AccessPolicy = 5,
    SaveList = 6,
    Chat = 7,
    Receipts = 8,
    People = 9,
    SettingsLog = 10,
    SnapshotList = 11,
    Snapshots = 12,
    Labels = 13,
    Game = 14,
    Plots = 15,
    Budgets = 16,
}

impl RecordKind {
    pub(super) const EVERY: [Self; 17] = {
        use RecordKind::*;
        [
            Head,
            Checkpoints,
            Journal,
            Saves,
            Server,
            AccessPolicy,
            SaveList,
            Chat,
            Receipts,
            People,
            SettingsLog,
            SnapshotList,
            Snapshots,
            Labels,
            Game,
            Plots,
            Budgets,
        ]
    };
}

/// Changes to one world that happen together or not at all. Under one lease, they may be made twice.
pub(crate) struct Commit {
    pub(crate) world: String,
    /// Of its lease, in a shared store. Without one, that takes only a world that is new to it.
    pub(crate) epoch: Option<i64>,
    pub(crate) remove: Vec<(RecordKind, Range<u64>)>,
    pub(crate) put: Vec<(RecordKind, u64, Bytes)>,
}

impl Commit {
    pub(crate) fn on(world: String) -> Self {
        Self { world, epoch: None, remove: Vec::new(), put: Vec::new() }
    }

    pub(crate) fn deleting(world: String) -> Self {
        Self { remove: RecordKind::EVERY.map(|kind| (kind, ALL)).into(), ..Self::on(world) }
    }

    pub(super) fn is_deletion(&self) -> bool {
        self.put.is_empty() && self.remove.contains(&(RecordKind::Head, ALL))
    }
}

/// From a row of number, checksum and data.
pub(super) fn verified(
    kind: RecordKind,
    (number, crc, data): (i64, u32, Vec<u8>),
) -> Result<(u64, Bytes), Refusal> {
    if crc32fast::hash(&data) == crc {
        return Ok((number as u64, data.into()));
    }
    Err(ErrorCode::Damaged.because(format!("record {number} of {kind:?} fails its checksum")))
}

pub(super) fn database_too_new(format: usize) -> String {
    format!(
        "it needs a newer Lifepool: its format is {format}, and this version reads up to {FORMAT}."
    )
}

pub(crate) fn world_too_new() -> Refusal {
    ErrorCode::UnsupportedVersion
        .because("This world needs a newer Lifepool than this server runs. It is left as it is.")
}

/// A back end. Its calls block.
pub(crate) trait Store: Send + Sync {
    /// The id of every world that has a head or a checkpoint.
    fn worlds(&self) -> Result<Vec<String>, Refusal>;

    /// Those of the records that exist, exactly as they were put, or else an error.
    fn read(
        &self,
        world: &str,
        kind: RecordKind,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal>;

    /// Makes them in one transaction, which is durable when this returns, and gives the outcome of
    /// each. One that its lease does not cover is left out, and the others are made.
    fn commit(&self, commits: &[&Commit]) -> Result<Vec<Result<(), Refusal>>, Refusal>;

    /// The least time from one transaction to the next, on average. Commits gather meanwhile.
    fn transaction_interval(&self) -> Duration {
        Duration::ZERO
    }

    fn commit_one(&self, commit: &Commit) -> Result<(), Refusal> {
        self.commit(&[commit])?.into_iter().collect()
    }
}
