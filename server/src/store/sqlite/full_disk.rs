//! Deletes a world when the disk is full. That takes room too, since every change is first
//! written to SQLite's log.

use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;

use crate::store::record::RecordKind;

/// Enough to move a full log into the database, and for one piece of a deletion after that.
const SPARE_BYTES: usize = 8 << 20;
/// Records or pages in one transaction.
const PIECE: u32 = 256;

/// A file that only holds room on the disk.
pub(super) struct SpareSpace(PathBuf);

impl SpareSpace {
    pub(super) fn take(folder: &Path) -> Self {
        let spare = Self(folder.join("lifepool.spare"));
        spare.fill();
        spare
    }

    /// As far as there is room.
    fn fill(&self) {
        if !fs::metadata(&self.0).is_ok_and(|file| file.len() >= SPARE_BYTES as u64) {
            _ = fs::write(&self.0, vec![0; SPARE_BYTES]);
        }
    }

    pub(super) fn delete(&self, database: &Connection, world: &str) -> rusqlite::Result<()> {
        _ = fs::remove_file(&self.0);
        let outcome = delete_in_pieces(database, world);
        _ = database.execute_batch("PRAGMA auto_vacuum = FULL; PRAGMA wal_checkpoint(TRUNCATE)");
        self.fill();
        outcome
    }
}

/// The head and the keys go last. After a crash, what is left is a damaged world, which its host
/// can delete again.
fn delete_in_pieces(database: &Connection, world: &str) -> rusqlite::Result<()> {
    let empty_the_log = || _ = database.execute_batch("PRAGMA wal_checkpoint(TRUNCATE)");
    empty_the_log();
    // Or else each transaction would also move as many pages as it frees.
    database.execute_batch("PRAGMA auto_vacuum = INCREMENTAL")?;
    let piece = "DELETE FROM records WHERE rowid IN (SELECT rowid FROM records WHERE shelf = ?1 AND world = ?2 LIMIT ?3)";
    let last = [RecordKind::Head, RecordKind::AccessPolicy];
    for kind in RecordKind::EVERY.into_iter().filter(|kind| !last.contains(kind)) {
        while database.execute(piece, (kind as u8, world, PIECE))? > 0 {
            empty_the_log();
        }
    }
    database.execute(
        "DELETE FROM records WHERE shelf IN (?1, ?2) AND world = ?3",
        (last[0] as u8, last[1] as u8, world),
    )?;
    // It gives a row for each page that it returns to the system.
    let mut shrink = database.prepare(&format!("PRAGMA incremental_vacuum({PIECE})"))?;
    while shrink.query_map([], |_| Ok(())).is_ok_and(|pages| pages.flatten().count() > 0) {
        empty_the_log();
    }
    Ok(())
}
