//! A real process is killed under load. What was reported as saved is there, and nothing twice.
#![cfg(unix)]

use std::cell::Cell;

use futures_util::future::join_all;
use lifepool_client::protocol::{Event, Intent};
use lifepool_client::{Session, Update};
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use crate::support::{Process, Proxy, Raw, TestServer, eventually, line, soon};

/// It never settles.
const SEA: &str = include_str!("../../library/sea.rle");
const PAINTERS: usize = 4;
const DOTS: u32 = 150;

/// Lays a row of bricks, each followed by a step, with a few under way at any time. Counts in
/// `saved` the bricks that were reported as saved.
async fn lay_bricks(mut session: Session, row: i32, saved: &Cell<u32>) {
    let mut laid = 0;
    while saved.get() < DOTS || !session.is_saved() {
        while laid < DOTS.min(saved.get() + 3) {
            session.submit(line(4, [laid as i32, row], [laid as i32, row])).await.unwrap();
            session.submit(Intent::Step { generations: 50 }).await.unwrap();
            laid += 1;
        }
        if let Update::Event(Event::Saved { seq }) = session.next().await.unwrap() {
            saved.set(saved.get().max(seq.div_ceil(2)));
        }
    }
}

#[tokio::test]
async fn killing_the_server_loses_no_saved_edit_and_doubles_none() {
    let data = TempDir::new().unwrap();
    let mut server = Process::start(data.path()).await;
    let proxy = Proxy::to(server.api.address).await;
    let world = server.api.create(json!({"paused": true})).await;
    let saved = [const { Cell::new(0) }; PAINTERS];
    let (through_proxy, mut painters) = (world.on(proxy.address), Vec::new());
    for (row, saved) in (0..).zip(&saved) {
        painters.push(lay_bricks(through_proxy.join(&format!("Painter {row}")).await, row, saved));
    }

    let killer = async {
        let mut random = fastrand::Rng::with_seed(7);
        for round in 0..8 {
            let moment = round * DOTS / 8 + random.u32(1..DOTS / 8);
            eventually(async || saved[random.usize(..PAINTERS)].get() >= moment).await;
            server.end_with("KILL").await;
            proxy.switch_to(None);

            // Nobody can send anything again yet, so what is there now has survived.
            server = Process::start(data.path()).await;
            let witness = world.on(server.api.address).join("Witness").await;
            for (row, saved) in (0..).zip(&saved) {
                assert!(
                    (0..saved.get()).all(|x| witness.replica().get(x, row) == 4),
                    "round {round}"
                );
            }
            proxy.switch_to(Some(server.api.address));
        }
        server
    };
    let (server, _) = soon(async { tokio::join!(killer, join_all(painters)) }).await;

    let status = world.on(server.api.address).status().await;
    assert_eq!(status["population"]["brick"], PAINTERS as u32 * DOTS);
    assert_eq!(status["generation"], PAINTERS as u32 * DOTS * 50);
}

#[tokio::test]
async fn a_running_world_resumes_close_behind_and_on_the_same_course() {
    let data = TempDir::new().unwrap();
    let server = Process::start(data.path()).await;
    let world = server.api.create(json!({"speed": 20, "rules": "tides", "edges": "wrap"})).await;
    world.call(Method::PUT, "/cells", SEA).await.ok();
    let mut ann = world.join("Ann").await;
    soon(ann.until(|ann| ann.replica().generation() > 60)).await.unwrap();
    server.end_with("KILL").await;

    let server = Process::start(data.path()).await;
    let (world, seen) = (world.on(server.api.address), ann.replica().generation());
    let resumed =
        world.call(Method::GET, "?peek=true", "").await.json()["generation"].as_u64().unwrap();
    assert!(resumed + 2 * 20 >= seen, "resumed at {resumed}, from {seen}");
    world.step(60).await;
    assert_eq!(
        world.call(Method::GET, &format!("/cells?generation={seen}"), "").await.text(),
        ann.to_rle()
    );
}

#[tokio::test]
async fn a_long_step_that_a_restart_cuts_short_is_finished_once() {
    let server = TestServer::start().await;
    let proxy = Proxy::to(server.address).await;
    let world = server.create(json!({"rules": "tides", "edges": "wrap", "paused": true})).await;
    world.call(Method::PUT, "/cells", SEA).await.ok();
    let mut ann = world.on(proxy.address).join("Ann").await;
    ann.submit(Intent::Step { generations: 90_000 }).await.unwrap();
    soon(ann.until(|ann| ann.world().busy.is_some())).await.unwrap();

    let server = server.restart().await;
    let stored = world.on(server.address).call(Method::GET, "?peek=true", "").await.json();
    assert!(stored["generation"].as_u64() < Some(90_000));
    proxy.switch_to(Some(server.address));
    soon(ann.until(Session::is_saved)).await.unwrap();
    assert_eq!(world.on(server.address).status().await["generation"], 90_000);
}

#[tokio::test]
async fn only_the_same_player_and_session_count_as_sending_again() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for (player, session, generation) in
        [("a", "x", 1), ("a", "x", 1), ("a", "y", 2), ("b", "x", 3)]
    {
        let mut raw = Raw::connect(&world).await;
        raw.send(json!({"type": "hello", "version": 1, "player": player, "session": session}))
            .await;
        raw.send(json!({"type": "submit", "seq": 1, "intent": {"type": "step"}})).await;
        raw.first(|event| (event == Event::Saved { seq: 1 }).then_some(())).await;
        assert_eq!(world.status().await["generation"], generation);
    }
}

#[tokio::test]
async fn a_refused_submission_that_is_sent_again_is_not_called_saved() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for _ in 0..2 {
        let mut raw = Raw::connect(&world).await;
        raw.send(json!({"type": "hello", "version": 1, "session": "x"})).await;
        raw.send(json!({"type": "submit", "seq": 1, "intent": {"type": "undo"}})).await;
        raw.send(json!({"type": "submit", "seq": 2, "intent": {"type": "clear"}})).await;
        let answer = raw.first(|event| {
            matches!(event, Event::Refused { .. } | Event::Saved { .. }).then_some(event)
        });
        assert!(matches!(answer.await, Event::Refused { seq: Some(1), .. }));
        raw.first(|event| (event == Event::Saved { seq: 2 }).then_some(())).await;
    }
}

#[tokio::test]
async fn a_script_is_told_that_its_interrupted_step_will_be_finished() {
    let server = TestServer::start().await;
    let world = server.create(json!({"scene": "sea", "paused": true})).await;
    let stop = async {
        eventually(async || world.status().await["busy"].is_object()).await;
        server.stop().await
    };
    let (reply, _) =
        tokio::join!(world.intend(json!({"type": "step", "generations": 100_000})), stop);
    reply.assert_error(503, "unfinished");
}
