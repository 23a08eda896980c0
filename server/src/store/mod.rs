//! Where worlds are kept. `docs/storage.md` gives the format.
//!
//! A back end holds numbered records on a few shelves per world, and knows nothing of their meaning.

mod head;
mod sqlite;
mod storage;

use std::ops::Range;

use bytes::Bytes;
use lifepool_protocol::Refusal;

pub(crate) use head::Head;
pub use sqlite::backup;
pub(crate) use sqlite::{FolderLock, Sqlite};
pub(crate) use storage::Storage;

/// Every number that a record can have.
pub(crate) const ALL: Range<u64> = 0..i64::MAX as u64;

/// No world has this id.
pub(crate) const SERVER: &str = "";

/// The kinds of record. Their numbers are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Shelf {
    Head = 0,
    Checkpoints = 1,
    Journal = 2,
    Saves = 3,
    /// What belongs to no world, under [`SERVER`].
    Server = 4,
}

/// Changes to one world that happen together or not at all. It does no harm to make them twice.
pub(crate) struct Commit {
    pub(crate) world: String,
    pub(crate) remove: Vec<(Shelf, Range<u64>)>,
    pub(crate) put: Vec<(Shelf, u64, Bytes)>,
}

impl Commit {
    pub(crate) fn deleting(world: String) -> Self {
        let shelves = [Shelf::Head, Shelf::Checkpoints, Shelf::Journal, Shelf::Saves];
        Self { world, remove: shelves.map(|shelf| (shelf, ALL)).into(), put: Vec::new() }
    }
}

/// A back end. Its calls block.
pub(crate) trait Store: Send + Sync {
    /// The id of every world that has a head or a checkpoint.
    fn worlds(&self) -> Result<Vec<String>, Refusal>;

    /// Those of the records that exist, exactly as they were put, or else an error.
    fn read(
        &self,
        world: &str,
        shelf: Shelf,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal>;

    /// Makes all of them in one transaction, which is durable when this returns.
    fn commit(&self, commits: &[&Commit]) -> Result<(), Refusal>;
}
