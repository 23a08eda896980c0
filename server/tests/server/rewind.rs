//! Looking at the past, and starting again from it.

use lifepool_client::Session;
use lifepool_client::protocol::{ErrorCode, Event, History, Intent, Moment};
use reqwest::Method;
use serde_json::json;

use crate::support::{TestServer, TestWorld, first, line, soon, soup};

/// A paused world with chance in it, at generation 900, and its cells at 0, 300 and 600.
async fn with_a_past(server: &TestServer) -> (TestWorld, Vec<String>) {
    let world = server.create(json!({"rules": "tides", "seed": 5, "paused": true})).await;
    world.call(Method::PUT, "/cells", soup(150, 100, 7)).await.ok();
    let mut past = Vec::new();
    for _ in 0..3 {
        past.push(world.cells().await);
        world.step(300).await;
    }
    (world, past)
}

async fn see(session: &mut Session, generation: u64) {
    session.rewind(Some(generation.into())).await.unwrap();
    let arrived = |session: &Session| {
        session.live().is_some() && session.replica().generation() == generation
    };
    soon(session.until(arrived)).await.unwrap();
}

#[tokio::test]
async fn past_generations_can_be_read() {
    let server = TestServer::start().await;
    let (world, past) = with_a_past(&server).await;
    let read = async |query: &str| {
        world.call(Method::GET, &format!("/cells?generation={query}"), "").await
    };
    for (generation, cells) in [("0", &past[0]), ("600", &past[2]), ("900", &world.cells().await)] {
        assert_eq!(&read(generation).await.ok().text(), cells);
    }
    read("901").await.assert_error(400, "out_of_range");
    read("soon").await.assert_error(400, "malformed");
}

#[tokio::test]
async fn one_player_scrubs_while_the_world_runs_on_for_the_others() {
    let server = TestServer::start().await;
    let (world, past) = with_a_past(&server).await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ben.apply(Intent::Pause { paused: false }).await.unwrap();
    for index in [1, 2, 0] {
        see(&mut ann, 300 * index as u64).await;
        assert_eq!(ann.to_rle(), past[index]);
    }
    soon(ben.until(|ben| ben.replica().generation() > 905)).await.unwrap();
    assert_eq!(ben.live(), None);

    ann.rewind(Some(1_000_000.into())).await.unwrap();
    let refusal = first(&mut ann, |event| {
        if let Event::Refused { refusal, .. } = event { Some(refusal) } else { None }
    });
    assert_eq!(refusal.await.error, ErrorCode::OutOfRange);
    assert_eq!(ann.to_rle(), past[0]);

    ann.rewind(None).await.unwrap();
    world.assert_mirrored_by(&mut ann).await;
    assert_eq!(ann.live(), None);
}

#[tokio::test]
async fn an_undo_changes_the_past_under_whoever_looks_at_it() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ben.apply(line(4, [2, 2], [2, 2])).await.unwrap();
    world.step(10).await;
    see(&mut ann, 5).await;
    assert_eq!(ann.replica().get(2, 2), 4);
    ben.apply(Intent::Undo).await.unwrap();
    soon(ann.until(|ann| ann.replica().get(2, 2) == 0)).await.unwrap();
    assert_eq!(ann.replica().generation(), 5);
}

#[tokio::test]
async fn a_fork_goes_on_exactly_as_its_parent_did() {
    let server = TestServer::start().await;
    let (world, past) = with_a_past(&server).await;
    let fork = world.fork(json!({"generation": 300})).await;
    assert_eq!(fork.cells().await, past[1]);
    fork.step(300).await;
    assert_eq!(fork.cells().await, past[2]);
    assert_eq!(fork.status().await["name"], "Untitled world (fork)");
    assert_ne!(fork.keys, world.keys);
    fork.call(Method::GET, "/cells?generation=299", "").await.assert_error(409, "too_old");
    assert_eq!(world.status().await["generation"], 900);
}

#[tokio::test]
async fn the_shared_world_is_restored_to_the_moment_before_a_mark_and_back() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    ann.apply(line(4, [0, 0], [5, 5])).await.unwrap();
    let drawing = ann.to_rle();
    ann.apply(Intent::Clear).await.unwrap();
    ann.apply(Intent::Resize { width: 9, height: 9, anchor: Default::default() }).await.unwrap();
    ann.apply(Intent::Step { generations: 7 }).await.unwrap();
    let present = ann.to_rle();

    let history: History =
        serde_json::from_value(world.call(Method::GET, "/history", "").await.json()).unwrap();
    let told: Vec<_> =
        history.marks.iter().map(|mark| format!("{} {}", mark.name, mark.text)).collect();
    assert_eq!(told, ["Ann painted", "Ann cleared the world", "Ann resized the world to 9 × 9"]);

    let moment = Moment::builder().generation(0).before(history.marks[1].gesture).build();
    ann.apply(Intent::Restore(moment)).await.unwrap();
    assert_eq!((ann.to_rle(), ann.replica().generation()), (drawing, 7));
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(ann.to_rle(), present);
}
