//! The store as one SQLite file in a data folder.

mod database;
mod folder_lock;
mod schema;

pub(super) use database::FILE_NAME;
pub(crate) use database::Sqlite;
pub use database::backup;
pub(crate) use folder_lock::FolderLock;
