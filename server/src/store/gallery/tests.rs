//! One suite for both back ends.

use std::net::IpAddr;

use lifepool_protocol::ErrorCode;
use tempfile::TempDir;

use super::*;
use crate::store::tests::scratch;
use crate::store::{Postgres, Sqlite};

const SCHOOL: Option<IpAddr> = Some(IpAddr::V4(std::net::Ipv4Addr::new(192, 0, 2, 1)));

fn creation(id: &str, words: &str) -> NewCreation {
    NewCreation {
        id: id.into(),
        is_waiting: false,
        has_own_rules: false,
        is_challenge: false,
        is_unlisted: false,
        address: None,
        remix_of: None,
        words: words.into(),
        details: id.to_owned().into(),
        content: "\0cells".into(),
    }
}

fn ids(store: &GalleryStore, filter: CreationFilter) -> String {
    store.page(&filter, "", 10).unwrap().into_iter().map(|row| row.id).collect()
}

fn vote(store: &GalleryStore, id: &str, kind: VoteKind, player: &str) -> bool {
    let vote = Vote { creation: id.into(), kind, player: player.into(), address: SCHOOL };
    store.vote(&vote, 2).unwrap()
}

/// Scene `a` is removed, `b` is the most liked, `c` is a reported remix of it, and `e` waits.
fn fill(store: &GalleryStore) {
    let scenes = [creation("a", "gone"), creation("b", "100% Straße ΟΔΌΣ")];
    store.add_scenes(&scenes).unwrap();
    store.remove("a").unwrap();
    store.add_scenes(&scenes).unwrap();
    let remix = NewCreation { remix_of: Some("b".into()), ..creation("c", "it's a_b! \\ \"x\"?") };
    let invented = NewCreation { has_own_rules: true, address: SCHOOL, ..creation("d", "100 axb") };
    let waiting = NewCreation { is_waiting: true, ..creation("e", "100") };
    [remix, invented, waiting].iter().for_each(|creation| store.add(creation).unwrap());

    let likes = ["ann", "ann", "ben", "eve", "ben"].map(|it| vote(store, "b", VoteKind::Like, it));
    assert_eq!(likes, [true, true, true, false, true]);
    assert!(!vote(store, "a", VoteKind::Like, "ann"));
    assert!(["Rude", "Spam"].iter().all(|it| vote(
        store,
        "c",
        VoteKind::Report((*it).into()),
        "ann"
    )));
    store.set_mode("off").and_then(|()| store.set_mode("approval")).unwrap();
}

fn assert_filled(store: &GalleryStore) {
    assert_eq!(ids(store, CreationFilter::default()), "dcb");
    assert_eq!(ids(store, CreationFilter { only_own_rules: true, ..Default::default() }), "d");
    assert_eq!(
        ids(store, CreationFilter { remix_of: Some("b".into()), ..Default::default() }),
        "c"
    );
    for (search, found) in [
        ("100", "db"),
        ("%", "b"),
        ("a_b", "c"),
        ("!", "c"),
        ("\\", "c"),
        ("'s \"x\"?", "c"),
        ("' OR 1=1 --", ""),
        ("STRASSE οδός", "b"),
        ("100 axb", "d"),
        ("\0", ""),
    ] {
        let filter = CreationFilter { search: search.into(), ..Default::default() };
        assert_eq!(ids(store, filter), found, "{search}");
    }
    for (order, expected) in [(CreationOrder::Newest, "dcb"), (CreationOrder::Liked, "bdc")] {
        let (mut filter, mut seen) =
            (CreationFilter { order, ..Default::default() }, String::new());
        while let Some(row) = store.page(&filter, "", 1).unwrap().pop() {
            filter.after = Some(row.place);
            seen += &row.id;
        }
        assert_eq!(seen, expected);
    }

    let find = |id, player| store.find(id, player).unwrap().unwrap();
    assert_eq!((find("b", "ann").is_liked, find("b", "eve").is_liked), (true, false));
    assert_eq!((find("b", "").place.likes, find("c", "").original), (2, Some("b".into())));
    let (to_review, total) = store.to_review(1).unwrap();
    assert_eq!((&*to_review[0].id, to_review[0].reports, total), ("c", 1, 2));
    assert_eq!(store.reasons("c", 5).unwrap(), ["Spam"]);
    assert_eq!(store.content("b").unwrap().unwrap(), b"\0cells");
    assert!(store.usage().unwrap().contains(&(SCHOOL, 1, 14)));
    assert_eq!(store.mode().unwrap().unwrap(), "approval");
    assert_eq!(store.added_scenes().unwrap().len(), 2);
}

fn suite(database: Arc<dyn Sql>) {
    assert!(GalleryStore::existing(database.clone()).unwrap().is_none());
    let (store, other) = (GalleryStore::open(database).unwrap(), Arc::new(Sqlite::in_memory()));
    let other = GalleryStore::open(other).unwrap();
    fill(&store);
    assert_filled(&store);

    (0..2).for_each(|_again| store.copy_into(&other).unwrap());
    assert_filled(&other);
    ["b", "c", "d", "e"].iter().for_each(|id| store.remove(id).unwrap());
    assert!(store.usage().unwrap().is_empty() && store.content("b").unwrap().is_none());
    other.copy_into(&store).unwrap();
    assert_filled(&store);

    store.take_like_back("b", "ann").unwrap();
    assert!(vote(&store, "b", VoteKind::Like, "eve"));
    store.dismiss_reports("c").and_then(|()| store.approve("e")).unwrap();
    assert_eq!(
        (store.to_review(9).unwrap().1, ids(&store, Default::default())),
        (0, "edcb".into())
    );
    store.remove("b").unwrap();
    let remix = store.find("c", "").unwrap().unwrap();
    assert_eq!((remix.remix_of, remix.original), (Some("b".into()), None));

    store.0.change(vec![sql!("UPDATE lifepool_creation_contents SET crc = 7")]).unwrap();
    assert_eq!(store.content("c").unwrap_err().error, ErrorCode::Damaged);
}

#[test]
fn sqlite_passes_the_suite() {
    suite(Arc::new(Sqlite::in_memory()));
}

#[test]
fn postgres_passes_the_suite() {
    let folder = TempDir::new().unwrap();
    let database = scratch::Postgres::start_in(folder.path());
    suite(Arc::new(Postgres::connect(&database.url()).unwrap().migrated().unwrap()));
}
