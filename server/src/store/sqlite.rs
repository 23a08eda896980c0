//! The store as one SQLite file in a data folder.

use std::fs::{self, File, TryLockError};
use std::io;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use rusqlite::{Connection, OpenFlags, TransactionBehavior, params};

use super::{Commit, FORMAT, Shelf, Store, too_new, verified};

pub(super) const FILE_NAME: &str = "lifepool.db";
/// "Life".
const APPLICATION_ID: i32 = 0x4c69_6665;

const SCHEMA: &str = "
    CREATE TABLE records (
        shelf INTEGER NOT NULL,
        world TEXT NOT NULL,
        number INTEGER NOT NULL,
        crc INTEGER NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (shelf, world, number)
    ) STRICT";

/// Keeps other servers out of a data folder. The system releases it however the process ends.
pub(crate) struct FolderLock {
    _file: File,
}

impl FolderLock {
    pub(crate) fn take(folder: &Path) -> io::Result<Self> {
        let shown = folder.display();
        let unusable =
            |error| io::Error::other(format!("Cannot use the data folder {shown}: {error}"));
        let mut builder = fs::DirBuilder::new();
        // It holds the worlds' keys.
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
        builder.recursive(true).create(folder).map_err(unusable)?;
        let file = File::create(folder.join("lifepool.lock")).map_err(unusable)?;
        match file.try_lock() {
            Ok(()) => Ok(Self { _file: file }),
            Err(TryLockError::Error(error)) => Err(unusable(error)),
            Err(TryLockError::WouldBlock) => Err(io::Error::other(format!(
                "The data folder {shown} is in use by another Lifepool server. Stop that one, or \
                 choose another folder with --data."
            ))),
        }
    }
}

pub(crate) struct Sqlite {
    /// Apart from the writer, so that loading a world waits for no commit.
    reader: Mutex<Connection>,
    writer: Mutex<Connection>,
}

type Opening<T> = Result<T, Box<dyn std::error::Error>>;

impl Sqlite {
    pub(crate) fn open(folder: &Path) -> io::Result<Self> {
        Self::open_file(folder.join(FILE_NAME))
    }

    #[cfg(any(test, fuzzing))]
    pub(crate) fn in_memory() -> Self {
        let name = crate::access::new_key().expect("a random name");
        Self::open_file(format!("file:/{name}?vfs=memdb").into()).expect("memory")
    }

    fn open_file(path: PathBuf) -> io::Result<Self> {
        let open = || -> Opening<Self> {
            let writer = Connection::open(&path)?;
            if is_new(&writer)? {
                writer.execute_batch(&format!(
                    "PRAGMA auto_vacuum = FULL; BEGIN; {SCHEMA}; PRAGMA user_version = {FORMAT};
                     PRAGMA application_id = {APPLICATION_ID}; COMMIT"
                ))?;
            }
            writer.execute_batch(
                "PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON;
                 PRAGMA journal_size_limit = 16777216",
            )?;
            Ok(Self { writer: writer.into(), reader: Connection::open(&path)?.into() })
        };
        open().map_err(|error| io::Error::other(format!("Cannot open {}: {error}", path.display())))
    }
}

/// Refuses a database that is not ours to touch.
fn is_new(database: &Connection) -> Opening<bool> {
    let number = |query| database.query_row(query, [], |row| row.get::<_, i32>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(true),
        (APPLICATION_ID, FORMAT) => Ok(false),
        (APPLICATION_ID, format) if format > FORMAT => Err(too_new(format).into()),
        _ => Err("it is not a Lifepool database.".into()),
    }
}

/// Copies the worlds in a data folder into a new file, also while a server uses them.
pub fn backup(folder: &Path, target: &Path) -> io::Result<()> {
    let path = folder.join(FILE_NAME);
    let copy = || -> Opening<()> {
        if !path.is_file() {
            return Err("there is no such file. Name the server's folder with --data.".into());
        }
        if target.exists() {
            return Err("that file exists already. Choose another name.".into());
        }
        let database = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        is_new(&database)?;
        // Under another name until it is whole, so that half a backup is never taken for one.
        let partial =
            tempfile::NamedTempFile::new_in(std::path::absolute(target)?.with_file_name(""))?;
        database.execute("VACUUM INTO ?1", [partial.path().to_string_lossy()])?;
        partial.as_file().sync_all()?;
        partial.persist_noclobber(target)?;
        Ok(())
    };
    copy().map_err(|error| {
        io::Error::other(format!(
            "Cannot back {} up to {}: {error}",
            path.display(),
            target.display()
        ))
    })
}

/// A panic cannot leave a connection in a bad state: its transaction rolls back as it unwinds.
fn lock(connection: &Mutex<Connection>) -> MutexGuard<'_, Connection> {
    connection.lock().unwrap_or_else(PoisonError::into_inner)
}

fn unreadable(error: rusqlite::Error) -> Refusal {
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
        let shelves = [Shelf::Head as u8, Shelf::Checkpoints as u8];
        query
            .and_then(|mut query| query.query_map(shelves, |row| row.get(0))?.collect())
            .map_err(unreadable)
    }

    fn read(
        &self,
        world: &str,
        shelf: Shelf,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal> {
        let reader = lock(&self.reader);
        let rows = || -> rusqlite::Result<Vec<(i64, u32, Vec<u8>)>> {
            let mut query = reader.prepare_cached(
                "SELECT number, crc, data FROM records
                 WHERE shelf = ?1 AND world = ?2 AND number >= ?3 AND number < ?4",
            )?;
            let params = params![shelf as u8, world, numbers.start as i64, numbers.end as i64];
            query.query_map(params, |row| row.try_into())?.collect()
        };
        rows().map_err(unreadable)?.into_iter().map(|row| verified(shelf, row)).collect()
    }

    fn commit(&self, commits: &[&Commit]) -> Result<(), Refusal> {
        write(&mut lock(&self.writer), commits).map_err(|error| {
            ErrorCode::NotSaved.because(format!("The server cannot write to its disk: {error}."))
        })
    }
}

fn write(database: &mut Connection, commits: &[&Commit]) -> rusqlite::Result<()> {
    let transaction = database.transaction_with_behavior(TransactionBehavior::Immediate)?;
    for Commit { world, remove, put, .. } in commits {
        for (shelf, numbers) in remove {
            transaction
                .prepare_cached(
                    "DELETE FROM records WHERE shelf = ?1 AND world = ?2 AND number >= ?3 AND number < ?4",
                )?
                .execute(params![*shelf as u8, world, numbers.start as i64, numbers.end as i64])?;
        }
        for (shelf, number, data) in put {
            transaction
                .prepare_cached(
                    "INSERT OR REPLACE INTO records (shelf, world, number, crc, data)
                     VALUES (?1, ?2, ?3, ?4, ?5)",
                )?
                .execute(params![
                    *shelf as u8,
                    world,
                    *number as i64,
                    crc32fast::hash(data),
                    &data[..]
                ])?;
        }
    }
    transaction.commit()
}
