//! Where worlds are kept. `docs/storage.md` gives the format.
//!
//! A back end holds numbered records on a few shelves per world, and knows nothing of their meaning,
//! except that a shared one lists each world by a few fields of its head.

mod migrate;
mod postgres;
mod sqlite;
mod storage;
#[cfg(test)]
mod tests;

use std::ops::Range;

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};

pub use migrate::migrate;
pub(crate) use postgres::{Enrolled, Listing, NodeId, Postgres, Whereabouts};
pub use sqlite::backup;
pub(crate) use sqlite::{FolderLock, Sqlite};
pub(crate) use storage::Storage;

/// Covers the tables and the records in them. Raise it with any change that an older server would
/// misread or lose, and keep a fixture of each version.
const FORMAT: i32 = 1;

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

impl Shelf {
    const EVERY: [Self; 5] =
        [Self::Head, Self::Checkpoints, Self::Journal, Self::Saves, Self::Server];
}

/// Changes to one world that happen together or not at all. Under one lease, they may be made twice.
pub(crate) struct Commit {
    pub(crate) world: String,
    /// Of its lease, in a shared store. Without one, that takes only a world that is new to it.
    pub(crate) epoch: Option<i64>,
    pub(crate) remove: Vec<(Shelf, Range<u64>)>,
    pub(crate) put: Vec<(Shelf, u64, Bytes)>,
}

impl Commit {
    pub(crate) fn on(world: String) -> Self {
        Self { world, epoch: None, remove: Vec::new(), put: Vec::new() }
    }

    pub(crate) fn deleting(world: String) -> Self {
        Self { remove: Shelf::EVERY.map(|shelf| (shelf, ALL)).into(), ..Self::on(world) }
    }

    fn is_deletion(&self) -> bool {
        self.put.is_empty() && self.remove.contains(&(Shelf::Head, ALL))
    }
}

/// From a row of number, checksum and data.
fn verified(
    shelf: Shelf,
    (number, crc, data): (i64, u32, Vec<u8>),
) -> Result<(u64, Bytes), Refusal> {
    if crc32fast::hash(&data) == crc {
        return Ok((number as u64, data.into()));
    }
    Err(ErrorCode::Damaged.because(format!("record {number} of {shelf:?} fails its checksum")))
}

fn too_new(format: i32) -> String {
    format!(
        "it was written by a newer version of Lifepool (format {format}, and this version reads up \
         to {FORMAT}). Upgrade Lifepool."
    )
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
