//! One suite for every back end, and what only a shared one has to do.

#[path = "../../tests/server/support/postgres.rs"]
pub(super) mod scratch;

use std::time::Duration;

use bytes::Bytes;
use lifepool_protocol::ErrorCode;
use tempfile::TempDir;

use super::*;

const LEASE: Duration = Duration::from_secs(600);

/// `lease` gives the epoch that lets a stored world be changed, and `tamper` runs SQL on `RECORDS`.
fn suite(store: &dyn Store, lease: impl Fn(&str) -> Option<i64>, tamper: impl Fn(&str)) {
    let put = |world: &str, epoch, records: &[(RecordKind, u64, &'static str)]| {
        let put = records.iter().map(|&(kind, number, text)| (kind, number, text.into())).collect();
        Commit { epoch, put, ..Commit::on(world.into()) }
    };
    let read = |world, kind, numbers| {
        let records = store.read(world, kind, numbers).unwrap().into_iter();
        records
            .map(|(number, data)| format!("{number}{}", String::from_utf8_lossy(&data)))
            .collect::<Vec<_>>()
    };
    let sorted_worlds = || std::collections::BTreeSet::from_iter(store.worlds().unwrap());

    let last = ALL.end - 1;
    let first = [
        (RecordKind::Head, 0, "h"),
        (RecordKind::Journal, 0, "\0"),
        (RecordKind::Journal, 1, ""),
        (RecordKind::Journal, last, "z"),
    ];
    let key = put(SERVER, None, &[(RecordKind::Server, 0, "k")]);
    store.commit(&[&put("a", None, &first), &put("b", None, &first), &key]).unwrap();
    assert_eq!(sorted_worlds(), ["a".into(), "b".into()].into());
    assert_eq!(read("a", RecordKind::Journal, 0..last), ["0\0", "1"]);
    assert_eq!(read("a", RecordKind::Journal, 2..ALL.end), [format!("{last}z")]);
    assert!(
        read("a", RecordKind::Saves, ALL).is_empty() && read("c", RecordKind::Head, ALL).is_empty()
    );

    // Removals come before the new records, and a commit may be made twice.
    let (a, b) = (lease("a"), lease("b"));
    let mut change = put("a", a, &[(RecordKind::Head, 0, "H"), (RecordKind::Journal, 1, "new")]);
    change.remove.push((RecordKind::Journal, 1..ALL.end));
    (0..2).for_each(|_| store.commit_one(&change).unwrap());
    assert_eq!(
        (read("a", RecordKind::Head, ALL), read("a", RecordKind::Journal, ALL)),
        (vec!["0H".into()], vec!["0\0".into(), "1new".into()])
    );
    assert_eq!(read("b", RecordKind::Journal, ALL).len(), 3);

    tamper("ALTER TABLE RECORDS ADD fuse integer CHECK (world <> 'b' OR shelf <> 3)");
    let saves =
        [put("a", a, &[(RecordKind::Saves, 0, "s")]), put("b", b, &[(RecordKind::Saves, 0, "s")])];
    assert_eq!(store.commit(&saves.each_ref()).unwrap_err().error, ErrorCode::NotSaved);
    assert!(read("a", RecordKind::Saves, ALL).is_empty());

    tamper("UPDATE RECORDS SET crc = 7 WHERE world = 'b' AND shelf = 0");
    assert_eq!(store.read("b", RecordKind::Head, ALL).unwrap_err().error, ErrorCode::Damaged);

    store.commit_one(&Commit { epoch: b, ..Commit::deleting("b".into()) }).unwrap();
    assert_eq!(sorted_worlds(), ["a".into()].into());
    assert!(read("b", RecordKind::Journal, ALL).is_empty());
    assert_eq!(read(SERVER, RecordKind::Server, ALL), ["0k"]);
}

fn enrol(store: &Postgres) -> NodeId {
    store.enrol("nowhere:1", Default::default(), LEASE).unwrap().id
}

#[test]
fn sqlite_passes_the_suite() {
    let folder = TempDir::new().unwrap();
    let store = Sqlite::open(folder.path()).unwrap();
    let database = rusqlite::Connection::open(folder.path().join(sqlite::FILE_NAME)).unwrap();
    suite(
        &store,
        |_| None,
        |sql| database.execute_batch(&sql.replace("RECORDS", "records")).unwrap(),
    );
}

#[test]
fn postgres_passes_the_suite() {
    let folder = TempDir::new().unwrap();
    let database = scratch::Postgres::start_in(folder.path());
    let store = Postgres::connect(&database.url()).unwrap().migrated().unwrap();
    let node = enrol(&store);
    suite(
        &store,
        |world| store.claim(world, node).unwrap(),
        |sql| _ = database.sql(&sql.replace("RECORDS", "lifepool_records")),
    );
}

#[test]
fn only_the_holder_of_a_living_lease_with_the_latest_epoch_can_write() {
    let folder = TempDir::new().unwrap();
    let database = scratch::Postgres::start_in(folder.path());
    let store = Postgres::connect(&database.url()).unwrap().migrated().unwrap();
    let writes = |epoch| {
        let put = vec![(RecordKind::Head, 0, Bytes::new())];
        store.commit_one(&Commit { epoch, put, ..Commit::on("a".into()) }).is_ok()
    };
    assert!(writes(None) && !writes(None) && !writes(Some(0)));

    let (old, new) = (enrol(&store), enrol(&store));
    let first = store.claim("a", old).unwrap();
    assert!(writes(first) && store.claim("a", new).unwrap().is_none());

    database.sql(&format!("UPDATE lifepool_nodes SET expires = now() WHERE id = {old}"));
    assert!(!writes(first) && !store.renew(old, LEASE, [b"", b""]).unwrap());
    assert_eq!(store.living_nodes().unwrap().len(), 1);
    let second = store.claim("a", new).unwrap();
    assert!(writes(second) && !writes(first));

    store.release(vec![("a".into(), first.unwrap())]).unwrap();
    assert!(writes(second));
    store.release(vec![("a".into(), second.unwrap())]).unwrap();
    assert!(!writes(second));
}

#[test]
fn a_stale_epoch_fails_its_own_commit_and_no_other_of_its_group() {
    let folder = TempDir::new().unwrap();
    let database = scratch::Postgres::start_in(folder.path());
    let store = Postgres::connect(&database.url()).unwrap().migrated().unwrap();
    let put = |world: &str, epoch, data: &'static str| Commit {
        epoch,
        put: vec![(RecordKind::Head, 0, data.into())],
        ..Commit::on(world.into())
    };
    let (node, worlds) = (enrol(&store), ["a", "b", "c"]);
    worlds.iter().for_each(|world| store.commit_one(&put(world, None, "old")).unwrap());
    let group = worlds.map(|world| put(world, store.claim(world, node).unwrap(), "new"));
    store.claim("b", node).unwrap();

    let outcomes = store.commit(&group.each_ref()).unwrap();
    let codes: Vec<_> = outcomes.into_iter().map(|it| it.map_err(|why| why.error)).collect();
    assert_eq!(codes, [Ok(()), Err(ErrorCode::Conflict), Ok(())]);
    let head = |world| store.read(world, RecordKind::Head, ALL).unwrap().remove(0).1;
    assert_eq!(worlds.map(head), ["new", "old", "new"]);
}
