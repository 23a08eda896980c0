//! The database's format, and the migrations that lead to it.

use std::fs::{self, File};
use std::path::Path;

use rusqlite::Connection;
use tempfile::NamedTempFile;

use crate::store::record::{FORMAT, database_too_new};

pub(super) type Outcome<T> = Result<T, Box<dyn std::error::Error>>;

/// "Life".
const APPLICATION_ID: u32 = 0x4c69_6665;

/// Each leads to the next format. One that is released never changes.
pub(super) const MIGRATIONS: [&str; FORMAT] = [
    "CREATE TABLE records (
        shelf INTEGER NOT NULL,
        world TEXT NOT NULL,
        number INTEGER NOT NULL,
        crc INTEGER NOT NULL,
        data BLOB NOT NULL,
        PRIMARY KEY (shelf, world, number)
    ) STRICT",
    // The table stays. The new number keeps out servers that cannot read the new kinds of record.
    "",
];

/// It is 0 for an empty database. One that is not ours to touch is an error.
pub(super) fn format_of(database: &Connection) -> Outcome<usize> {
    let number = |query| database.query_row(query, [], |row| row.get::<_, i64>(0));
    match (number("PRAGMA application_id")?, number("PRAGMA user_version")?) {
        (0, 0) if number("SELECT count(*) FROM sqlite_schema")? == 0 => Ok(0),
        (id, format @ 1..) if id == i64::from(APPLICATION_ID) => match format as usize {
            format @ ..=FORMAT => Ok(format),
            format => Err(database_too_new(format).into()),
        },
        _ => Err("it is not a Lifepool database.".into()),
    }
}

/// Copies the file first. Each migration is one transaction, so the next start goes on after a crash.
pub(super) fn migrate(database: &mut Connection, path: &Path, migrations: &[&str]) -> Outcome<()> {
    let format = format_of(database)?;
    if format == 0 {
        database.execute_batch("PRAGMA auto_vacuum = FULL")?;
    } else if format < migrations.len() {
        let target = path.with_file_name(format!("lifepool-format-{format}.db"));
        let cannot =
            |error| format!("it must be copied before it is upgraded, which failed: {error}");
        copy(database, &target).map_err(cannot)?.persist(&target)?;
        // Makes the new name durable, where the system can.
        _ = File::open(target.with_file_name(".")).and_then(|folder| folder.sync_all());
        tracing::info!("upgrading the database. The old one is kept as {}", target.display());
    }
    for (done, statements) in migrations.iter().enumerate().skip(format) {
        let transaction = database.transaction()?;
        transaction.execute_batch(statements)?;
        transaction.pragma_update(None, "application_id", APPLICATION_ID)?;
        transaction.pragma_update(None, "user_version", done as u32 + 1)?;
        transaction.commit()?;
    }
    Ok(())
}

/// An empty file beside `target` under another name, so that half of a copy is never taken for all.
pub(super) fn partial_file(target: &Path) -> Outcome<NamedTempFile> {
    let path = std::path::absolute(target)?.with_added_extension("partial");
    // A crash may have left one.
    _ = fs::remove_file(&path);
    let name = path.file_name().unwrap_or_default();
    Ok(tempfile::Builder::new().prefix(name).rand_bytes(0).tempfile_in(path.with_file_name(""))?)
}

pub(super) fn copy(database: &Connection, target: &Path) -> Outcome<NamedTempFile> {
    let file = partial_file(target)?;
    database.execute("VACUUM INTO ?1", [file.path().to_string_lossy()])?;
    file.as_file().sync_all()?;
    Ok(file)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_migration_that_fails_changes_nothing_and_the_next_start_goes_on_from_there() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("lifepool.db");
        let mut database = Connection::open(&path).unwrap();
        let state = |database: &Connection| -> (usize, String) {
            let rows = "SELECT group_concat(step) FROM log";
            (format_of(database).unwrap(), database.query_row(rows, [], |row| row.get(0)).unwrap())
        };
        let first = "CREATE TABLE log (step); INSERT INTO log VALUES (1)";
        assert!(
            migrate(&mut database, &path, &[first, "INSERT INTO log VALUES (2); FAIL"]).is_err()
        );
        assert_eq!(state(&database), (1, "1".into()));

        for _again in 0..2 {
            migrate(&mut database, &path, &[first, "INSERT INTO log VALUES (2)"]).unwrap();
            assert_eq!(state(&database), (2, "1,2".into()));
        }
        let copy = Connection::open(folder.path().join("lifepool-format-1.db")).unwrap();
        assert_eq!(state(&copy), (1, "1".into()));
    }
}
