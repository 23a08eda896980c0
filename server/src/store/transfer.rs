//! Copies all worlds, the gallery and the classes from one store into another.

use std::io;
use std::path::Path;
use std::sync::Arc;

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};

use super::classes::ClassStore;
use super::gallery::GalleryStore;
use super::postgres::Postgres;
use super::record::{ALL, Commit, RecordKind, SERVER, Store};
use super::sql::Sql;
use super::sqlite::{FILE_NAME, FolderLock, Sqlite};

type Records = Vec<(RecordKind, u64, Bytes)>;

trait Database: Store + Sql {}

impl<T: Store + Sql> Database for T {}

/// Copies every world with its history, saves and keys, the gallery, the classes and the admin key,
/// and gives the number of worlds.
///
/// Each place is a data folder or a PostgreSQL URL that no server is using. `from` stays as it is,
/// and nothing in `to` is overwritten. After an interruption, it can be run again. It blocks.
pub fn migrate(from: &str, to: &str) -> io::Result<usize> {
    if !Postgres::is_url(from) && !Path::new(from).join(FILE_NAME).is_file() {
        return Err(io::Error::other("The first place is no data folder, and no postgres:// URL."));
    }
    let ((source, _reading), (target, _writing)) = (open(from, false)?, open(to, true)?);
    copy(&source, &target).map_err(io::Error::other)
}

fn open(place: &str, is_target: bool) -> io::Result<(Arc<dyn Database>, Option<FolderLock>)> {
    if !Postgres::is_url(place) {
        if place.contains("://") {
            return Err(io::Error::other("A database's URL begins with postgres://."));
        }
        let lock = FolderLock::take(place.as_ref())?;
        let open = if is_target { Sqlite::open } else { Sqlite::open_unchanged };
        return Ok((Arc::new(open(place.as_ref())?), Some(lock)));
    }
    let database = Postgres::connect(place)?;
    if database.is_set_up()? {
        if let Some(address) = database.any_living_node().map_err(io::Error::other)? {
            let advice = "Stop every node first.";
            return Err(io::Error::other(format!(
                "The database is in use by the node at {address}. {advice}"
            )));
        }
    } else if !is_target {
        return Err(io::Error::other("Cannot use the database: no Lifepool server has used it"));
    }
    Ok((Arc::new(if is_target { database.migrated()? } else { database }), None))
}

fn records(store: &Arc<dyn Database>, world: &str) -> Result<Records, Refusal> {
    let mut records = Vec::new();
    for kind in RecordKind::EVERY {
        let found = store.read(world, kind, ALL)?;
        records.extend(found.into_iter().map(|(number, data)| (kind, number, data)));
    }
    records.sort_by_key(|(kind, number, _)| (*kind as u8, *number));
    Ok(records)
}

fn copy(source: &Arc<dyn Database>, target: &Arc<dyn Database>) -> Result<usize, Refusal> {
    let (worlds, there) = (source.worlds()?, target.worlds()?);
    for world in worlds.iter().filter(|world| there.contains(world)) {
        if records(source, world)? != records(target, world)? {
            return Err(ErrorCode::Conflict.because(format!(
                "The target has another world {world:?} already, so nothing was copied. Give a \
                 database or a folder that no server has used."
            )));
        }
    }
    let key = records(target, SERVER)?.is_empty().then(|| SERVER.to_owned());
    let mut damaged = Vec::new();
    for world in worlds.iter().filter(|world| !there.contains(world)).cloned().chain(key) {
        match records(source, &world) {
            Ok(put) if put.is_empty() => {}
            Ok(put) => target.commit_one(&Commit { put, ..Commit::on(world) })?,
            Err(why) if why.error == ErrorCode::Damaged => damaged.push(world),
            Err(why) => return Err(why),
        }
    }
    if let Some(gallery) = GalleryStore::existing(source.clone())? {
        gallery.copy_into(&GalleryStore::open(target.clone())?)?;
    }
    if let Some(classes) = ClassStore::existing(source.clone())? {
        classes.copy_into(&ClassStore::open(target.clone())?)?;
    }
    if damaged.is_empty() {
        return Ok(worlds.len());
    }
    Err(ErrorCode::Damaged
        .because(format!("All worlds were copied but these damaged ones: {damaged:?}.")))
}
