//! The store as one SQLite file in a data folder.

mod backup;
mod database;
mod folder_lock;
mod full_disk;
mod schema;
mod statements;

pub use backup::{backup, restore};
pub(super) use database::FILE_NAME;
pub(crate) use database::Sqlite;
pub(crate) use folder_lock::FolderLock;
