//! Where worlds are kept. `docs/storage.md` gives the format.
//!
//! A back end holds numbered records of a few kinds for each world, and knows nothing of their
//! meaning, except that a shared one lists each world by a few fields of its head. The gallery
//! and classes have tables of their own.

mod classes;
mod gallery;
mod postgres;
mod record;
mod sql;
mod sqlite;
mod storage;
#[cfg(test)]
mod tests;
mod transfer;

pub(crate) use classes::{ClassRow, ClassStore, PupilRow};
pub(crate) use gallery::{
    CreationFilter, CreationOrder, CreationRow, GalleryStore, NewCreation, PageStart, RecordKey,
    Vote, VoteKind,
};
pub(crate) use postgres::{
    Listing, NamedWorld, NodeId, NodeRecord, Ownership, Postgres, WorldFilter, sort_name,
};
#[cfg(any(test, fuzzing))]
pub(crate) use record::Store;
pub(crate) use record::{ALL, Commit, FORMAT, RecordKind, SERVER, world_too_new};
pub(crate) use sqlite::{FolderLock, Sqlite};
pub use sqlite::{backup, restore};
pub(crate) use storage::Storage;
pub use transfer::migrate;
