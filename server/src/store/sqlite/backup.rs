//! Copies a data folder's database out, and puts such a copy back.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use rusqlite::{Connection, OpenFlags};

use super::database::FILE_NAME;
use super::folder_lock::FolderLock;
use super::schema::{self, Outcome};

/// Copies the worlds in a data folder into a new file, also while a server uses them.
pub fn backup(folder: &Path, target: &Path) -> io::Result<()> {
    let path = folder.join(FILE_NAME);
    let copy = || -> Outcome<()> {
        if !path.is_file() {
            return Err("there is no such file. Name the server's folder with --data.".into());
        }
        if target.exists() {
            return Err("that file exists already. Choose another name.".into());
        }
        let database = Connection::open_with_flags(&path, OpenFlags::SQLITE_OPEN_READ_ONLY)?;
        schema::format_of(&database)?;
        schema::copy(&database, target)?.persist_noclobber(target)?;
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

/// Makes a backup the database of a data folder that no server is using. If the folder had one, that
/// is kept under the name that is returned. A backup that is not whole changes nothing.
pub fn restore(folder: &Path, mut backup: impl Read) -> io::Result<Option<PathBuf>> {
    let _lock = FolderLock::take(folder)?;
    let mut replace = || -> Outcome<Option<PathBuf>> {
        let mut new = schema::partial_file(&folder.join(FILE_NAME))?;
        io::copy(&mut backup, &mut new)?;
        new.as_file().sync_all()?;
        check(new.path())?;
        let replaced = set_aside(folder)?;
        new.persist(folder.join(FILE_NAME))?;
        _ = File::open(folder).and_then(|folder| folder.sync_all());
        Ok(replaced)
    };
    replace().map_err(|error| io::Error::other(format!("Cannot restore that backup: {error}")))
}

fn check(path: &Path) -> Outcome<()> {
    let database = Connection::open(path)?;
    let verdict = database.query_row("PRAGMA quick_check(1)", [], |row| row.get::<_, String>(0));
    match verdict.is_ok_and(|verdict| verdict == "ok") && schema::format_of(&database)? > 0 {
        true => Ok(()),
        false => Err("it is not a whole file from `lifepool backup`.".into()),
    }
}

/// After a crash, its log holds the last changes. They are moved into it, or if it is too damaged
/// for that, the log goes with it.
fn set_aside(folder: &Path) -> io::Result<Option<PathBuf>> {
    let old =
        Connection::open_with_flags(folder.join(FILE_NAME), OpenFlags::SQLITE_OPEN_READ_WRITE);
    _ = old.and_then(|old| old.execute_batch("PRAGMA journal_mode = DELETE"));
    let mut names = (1..).map(|number| format!("lifepool-replaced-{number}.db"));
    let name = names.find(|name| !folder.join(name).exists()).unwrap_or_default();
    for ending in ["", "-wal", "-shm"] {
        let old = folder.join(format!("{FILE_NAME}{ending}"));
        if old.exists() {
            fs::rename(old, folder.join(format!("{name}{ending}")))?;
        }
    }
    Ok(Some(folder.join(name)).filter(|path| path.exists()))
}
