//! Worlds in their data folder, and what happens when that goes wrong.

use std::time::Duration;

use futures_util::future::join_all;
use lifepool_client::protocol::{Intent, SaveId};
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use crate::support::{
    Process, TestServer, TestWorld, assert_fails, database, eventually, lifepool, line, soon, soup,
};

#[tokio::test]
async fn an_empty_world_unloads_and_is_the_same_on_the_next_visit() {
    let quick = |config: &mut lifepool::Config| config.unload_after = Duration::ZERO;
    let server = TestServer::start_in(TempDir::new().unwrap(), quick).await;
    let starters_only = async || server.health().await["loaded_worlds"] == 3;
    let world = server.create(json!({"speed": 100})).await;
    let mut ann = world.join("Ann").await;
    ann.apply(line(4, [0, 0], [9, 0])).await.unwrap();
    assert!(!starters_only().await);
    drop(ann);
    eventually(starters_only).await;

    let asleep = world.call(Method::GET, "?peek=true", "").await.ok().json();
    assert_eq!((&asleep["players"], &asleep["population"]["brick"]), (&json!(0), &json!(10)));
    world.call(Method::GET, "/thumbnail.png", "").await.ok();
    assert_eq!(world.call(Method::GET, "?peek=true", "").await.json(), asleep);

    let mut ann = world.join("Ann").await;
    assert_eq!(ann.replica().get(9, 0), 4);
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(ann.replica().get(9, 0), 0);
    soon(ann.until(|ann| Some(ann.replica().generation()) > asleep["generation"].as_u64()))
        .await
        .unwrap();
}

#[tokio::test]
async fn history_on_disk_levels_off() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.intend(json!(line(4, [0, 0], [0, 0]))).await.ok();
    for _ in 0..220 {
        world.step(100_000).await;
    }
    let query = "SELECT sum(shelf = 1), sum(shelf = 2) FROM records WHERE world = ?1";
    let (checkpoints, entries): (u32, u32) =
        database(&server.data).query_row(query, [&world.id], |row| row.try_into()).unwrap();
    assert!(checkpoints <= 96 && entries == 0, "{checkpoints} checkpoints, {entries} entries");
    let server = server.restart().await;
    assert!(world.on(server.address).cells().await.ends_with("\nD!\n"));
}

/// Each kind of write: entries, checkpoints that come and go, a save that comes and goes.
fn script() -> [Intent; 7] {
    [
        line(1, [3, 3], [20, 9]),
        Intent::Step { generations: 2500 },
        Intent::Save { name: "One".into() },
        Intent::Undo,
        Intent::Save { name: "Two".into() },
        Intent::DeleteSave { save: SaveId(0) },
        Intent::Redo,
    ]
}

/// All that a player could tell two worlds apart by.
async fn observe(world: &TestWorld) -> (String, String, String) {
    let past = world.call(Method::GET, "/cells?generation=2", "").await.ok().text();
    let save = world.call(Method::GET, "/cells?save=1", "").await.ok().text();
    (world.cells().await, past, save)
}

/// Plays the script while the database refuses its `nth` write and all after it, until the player
/// has been told. Returns whether there were that many, and the world after a restart.
async fn play_with_failing_write(nth: u32) -> (bool, (String, String, String)) {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let saboteur = database(&server.data);
    saboteur
        .execute_batch(&format!("CREATE TABLE fuse (writes); INSERT INTO fuse VALUES ({nth})"))
        .unwrap();
    for (write, row) in [("INSERT", "new"), ("DELETE", "old")] {
        saboteur
            .execute_batch(&format!(
                "CREATE TRIGGER on_{write} AFTER {write} ON records WHEN {row}.world = '{}' BEGIN
                   UPDATE fuse SET writes = writes - 1;
                   SELECT raise(FAIL, 'blown') FROM fuse WHERE writes < 0;
                 END",
                world.id
            ))
            .unwrap();
    }

    let (mut ann, mut has_failed) = (world.join("Ann").await, false);
    for intent in script() {
        ann.apply(intent).await.unwrap();
        soon(ann.until(|ann| ann.is_saved() || ann.world().not_saved.is_some())).await.unwrap();
        if let Some(why) = &ann.world().not_saved {
            assert!(why.contains("blown") && !ann.is_saved());
            has_failed = true;
            saboteur.execute("UPDATE fuse SET writes = 1e9", []).unwrap();
            soon(ann.until(|ann| ann.is_saved() && ann.world().not_saved.is_none())).await.unwrap();
        }
    }
    saboteur.execute("UPDATE fuse SET writes = 1e9", []).unwrap();
    let server = server.restart().await;
    (has_failed, observe(&world.on(server.address)).await)
}

#[tokio::test(flavor = "multi_thread")]
async fn nothing_is_lost_whichever_write_fails() {
    let outcomes = join_all((0..44).map(play_with_failing_write)).await;
    let (last_failed, undisturbed) = &outcomes[43];
    assert!(outcomes[10].0 && !last_failed, "the script's writes are no longer all covered");
    for (nth, (_, world)) in outcomes.iter().enumerate() {
        assert_eq!(world, undisturbed, "with write {nth} failing");
    }
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_disk_that_takes_no_more_is_reported_and_saving_resumes() {
    use rustix::process::{Pid, Resource, Rlimit, prlimit};
    let data = TempDir::new().unwrap();
    let mut logging_to_that_disk = lifepool();
    logging_to_that_disk.stderr(tempfile::tempfile().unwrap());
    let server = Process::start_as(logging_to_that_disk, data.path(), &[]).await;
    let limit_files = |bytes| {
        prlimit(
            Pid::from_raw(server.id() as i32),
            Resource::Fsize,
            Rlimit { current: bytes, maximum: None },
        )
        .unwrap()
    };
    let world = server.api.paused_world().await;
    let mut ann = world.join("Ann").await;

    limit_files(Some(0));
    ann.apply(line(4, [0, 0], [3, 0])).await.unwrap();
    soon(ann.until(|ann| ann.world().not_saved.is_some())).await.unwrap();
    assert!(!ann.is_saved());
    server.api.get("/healthz").await.assert_error(503, "not_saved");
    world.intend(json!(line(4, [0, 1], [0, 1]))).await.assert_error(507, "not_saved");
    server.api.call(Method::POST, "/api/worlds", None, "").await.assert_error(507, "not_saved");

    limit_files(None);
    soon(ann.until(|ann| ann.is_saved() && ann.world().not_saved.is_none())).await.unwrap();
    eventually(async || server.api.health().await["status"] == "ok").await;
    server.end_with("KILL").await;
    let server = Process::start(data.path()).await;
    assert!(world.on(server.api.address).cells().await.ends_with("\n4D$D!\n"));
}

#[tokio::test]
async fn a_damaged_world_is_reported_and_left_alone_while_the_others_run() {
    let server = TestServer::start().await;
    let mut worlds = Vec::new();
    for _ in 0..5 {
        let world = server.paused_world().await;
        world.call(Method::PUT, "/cells", soup(32, 16, 7)).await.ok();
        worlds.push(world);
    }
    let data = server.stop().await;
    let damage = [
        "UPDATE records SET data = zeroblob(9) WHERE world = ?1 AND shelf = 0",
        "DELETE FROM records WHERE world = ?1 AND shelf = 0",
        "UPDATE records SET data = substr(data, 2) WHERE world = ?1 AND shelf = 1",
        "DELETE FROM records WHERE world = ?1 AND shelf = 2",
    ];
    for (world, statement) in worlds.iter().zip(damage) {
        assert_eq!(database(&data).execute(statement, [&world.id]), Ok(1));
    }
    let dump = |data: &TempDir| -> Vec<String> {
        let query = "SELECT group_concat(hex(data)) FROM records WHERE world = ?1";
        worlds[..4]
            .iter()
            .map(|world| database(data).query_row(query, [&world.id], |row| row.get(0)).unwrap())
            .collect()
    };
    let before = dump(&data);

    let server = TestServer::start_in(data, |_| ()).await;
    for world in worlds[..4].iter().map(|world| world.on(server.address)) {
        world.intend(json!({"type": "clear"})).await.assert_error(500, "damaged");
        let joined =
            lifepool_client::Session::join(world.url().parse().unwrap(), Default::default()).await;
        assert!(joined.err().unwrap().to_string().contains("damaged"));
    }
    worlds[4].on(server.address).step(1).await;
    let health = server.get("/healthz").await.ok().json();
    assert_eq!((&health["status"], &health["damaged_worlds"]), (&json!("degraded"), &json!(4)));
    assert_eq!(dump(&server.stop().await), before);
}

#[tokio::test]
async fn a_folder_that_is_in_use_newer_or_foreign_is_refused_by_name() {
    let serve = async |data: &TempDir| {
        lifepool()
            .args(["--listen", "127.0.0.1:0", "--data"])
            .arg(data.path())
            .output()
            .await
            .unwrap()
    };
    let server = TestServer::start().await;
    let folder = server.data.path().display().to_string();
    assert_fails(serve(&server.data).await, &format!("{folder} is in use by another Lifepool"));

    let data = server.stop().await;
    database(&data).execute_batch("PRAGMA user_version = 99").unwrap();
    assert_fails(serve(&data).await, "lifepool.db: it needs a newer Lifepool");

    let (data, words) = (TempDir::new().unwrap(), "These are not the worlds.".repeat(100));
    std::fs::write(data.path().join("lifepool.db"), &words).unwrap();
    assert_fails(serve(&data).await, "lifepool.db: file is not a database");
    assert_eq!(std::fs::read_to_string(data.path().join("lifepool.db")).unwrap(), words);
}
