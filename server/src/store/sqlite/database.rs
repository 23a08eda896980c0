//! Reading and writing the records.

use std::io;
use std::ops::Range;
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use rusqlite::{Connection, TransactionBehavior, params};

use super::full_disk::SpareSpace;
use super::schema::{self, MIGRATIONS, Outcome};
use crate::store::record::{Commit, RecordKind, Store, verified};

pub(crate) const FILE_NAME: &str = "lifepool.db";

pub(crate) struct Sqlite {
    /// Apart from the writer, so that loading a world waits for no commit.
    reader: Mutex<Connection>,
    /// Apart from that, so that loading a world waits for no search of the gallery.
    pub(super) statement_reader: Mutex<Connection>,
    pub(super) writer: Mutex<Connection>,
    spare: Option<SpareSpace>,
}

impl Sqlite {
    /// Makes the database, or brings it to the current format.
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        let database = Self::open_file(&folder.join(FILE_NAME), &MIGRATIONS)?;
        Ok(Self { spare: Some(SpareSpace::take(folder)), ..database })
    }

    /// For reading, in whichever format it has.
    pub(crate) fn open_unchanged(folder: &Path) -> io::Result<Self> {
        Self::open_file(&folder.join(FILE_NAME), &[])
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn in_memory() -> Self {
        let name = getrandom::u64().expect("a random name");
        Self::open_file(format!("file:/{name}?vfs=memdb").as_ref(), &MIGRATIONS).expect("memory")
    }

    fn open_file(path: &Path, migrations: &[&str]) -> io::Result<Self> {
        let open = || -> Outcome<Self> {
            let mut writer = Connection::open(path)?;
            writer.execute_batch("PRAGMA synchronous = FULL; PRAGMA fullfsync = ON")?;
            schema::migrate(&mut writer, path, migrations)?;
            writer
                .execute_batch("PRAGMA journal_mode = WAL; PRAGMA journal_size_limit = 16777216")?;
            let (reader, statement_reader) =
                (Connection::open(path)?.into(), Connection::open(path)?.into());
            Ok(Self { writer: writer.into(), reader, statement_reader, spare: None })
        };
        open().map_err(|error| io::Error::other(format!("Cannot open {}: {error}", path.display())))
    }
}

/// A panic cannot leave a connection in a bad state: its transaction rolls back as it unwinds.
pub(super) fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

pub(super) fn unwritable(error: rusqlite::Error) -> Refusal {
    ErrorCode::NotSaved.because(format!("The server cannot write to its disk: {error}."))
}

pub(super) fn unreadable(error: rusqlite::Error) -> Refusal {
    match error.sqlite_error_code() {
        None | Some(rusqlite::ErrorCode::DatabaseCorrupt) => {
            ErrorCode::Damaged.because(error.to_string())
        }
        Some(_) => {
            ErrorCode::Internal.because(format!("The server cannot read its storage: {error}."))
        }
    }
}

impl Store for Sqlite {
    fn worlds(&self) -> Result<Vec<String>, Refusal> {
        let reader = lock(&self.reader);
        let query = reader.prepare("SELECT DISTINCT world FROM records WHERE shelf IN (?1, ?2)");
        let kinds = [RecordKind::Head as u8, RecordKind::Checkpoints as u8];
        query
            .and_then(|mut query| query.query_map(kinds, |row| row.get(0))?.collect())
            .map_err(unreadable)
    }

    fn read(
        &self,
        world: &str,
        kind: RecordKind,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal> {
        let reader = lock(&self.reader);
        let rows = || -> rusqlite::Result<Vec<(i64, u32, Vec<u8>)>> {
            let mut query = reader.prepare_cached(
                "SELECT number, crc, data FROM records
                 WHERE shelf = ?1 AND world = ?2 AND number >= ?3 AND number < ?4",
            )?;
            let params = params![kind as u8, world, numbers.start as i64, numbers.end as i64];
            query.query_map(params, |row| row.try_into())?.collect()
        };
        rows().map_err(unreadable)?.into_iter().map(|row| verified(kind, row)).collect()
    }

    fn commit(&self, commits: &[&Commit]) -> Result<Vec<Result<(), Refusal>>, Refusal> {
        let mut writer = lock(&self.writer);
        let outcome = write(&mut writer, commits).or_else(|error| match (commits, &self.spare) {
            ([commit], Some(spare)) if commit.is_deletion() => spare.delete(&writer, &commit.world),
            _ => Err(error),
        });
        outcome.map_err(unwritable)?;
        Ok(vec![Ok(()); commits.len()])
    }
}

fn write(database: &mut Connection, commits: &[&Commit]) -> rusqlite::Result<()> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for Commit { world, remove, put, .. } in commits {
        for (kind, numbers) in remove {
            transaction
                .prepare_cached(
                    "DELETE FROM records WHERE shelf = ?1 AND world = ?2 AND number >= ?3 AND number < ?4",
                )?
                .execute(params![*kind as u8, world, numbers.start as i64, numbers.end as i64])?;
        }
        for (kind, number, data) in put {
            transaction
                .prepare_cached(
                    "INSERT OR REPLACE INTO records (shelf, world, number, crc, data)
                     VALUES (?1, ?2, ?3, ?4, ?5)",
                )?
                .execute(params![
                    *kind as u8,
                    world,
                    *number as i64,
                    crc32fast::hash(data),
                    &data[..]
                ])?;
        }
    }
    transaction.commit()
}
