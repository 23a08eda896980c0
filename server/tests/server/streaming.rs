//! Replicas equal the server, however their frames reach them.

use lifepool_client::Update;
use lifepool_client::protocol::{Event, Frame, Intent, Replica, decode};
use reqwest::Method;
use serde_json::json;

use crate::support::{Proxy, Raw, TestServer, TestWorld, line, soon, soup};

/// Six chunks of Life soup, running.
async fn lively(server: &TestServer) -> TestWorld {
    let world =
        server.create(json!({"width": 600, "height": 300, "edges": "wrap", "speed": 30})).await;
    world.call(Method::PUT, "/cells", soup(600, 300, 2)).await.ok();
    world
}

fn frame(event: Event) -> Option<Frame> {
    match event {
        Event::Frame(frame) => Some(frame),
        _ => None,
    }
}

#[tokio::test]
async fn early_and_late_joiners_match_the_server_cell_for_cell() {
    let server = TestServer::start().await;
    let world = lively(&server).await;
    let mut early = world.join("Early").await;
    early.apply(line(2, [0, 0], [599, 299])).await.unwrap();
    soon(early.until(|early| early.replica().generation() > 10)).await.unwrap();
    let mut late = world.join("Late").await;
    let joined_at = late.replica().generation();
    soon(late.until(|late| late.replica().generation() > joined_at + 10)).await.unwrap();

    world.assert_mirrored_by(&mut early).await;
    world.assert_mirrored_by(&mut late).await;
}

#[tokio::test]
async fn a_client_that_loses_its_connection_comes_back_and_matches() {
    let server = TestServer::start().await;
    let (world, proxy) = (lively(&server).await, Proxy::to(server.address).await);
    let mut ann = world.on(proxy.address).join("Ann").await;

    proxy.switch_to(None);
    for _failed_attempts in 0..2 {
        while !matches!(soon(ann.next()).await.unwrap(), Update::Disconnected(_)) {}
    }
    world.intend(json!(line(4, [0, 9], [599, 9]))).await.ok();
    proxy.switch_to(Some(server.address));

    world.assert_mirrored_by(&mut ann).await;
    assert_eq!(ann.replica().get(300, 9), 4);
}

#[tokio::test]
async fn a_stalled_client_is_skipped_delays_nobody_and_catches_up() {
    let server = TestServer::start().await;
    let world = lively(&server).await;
    let (mut stalled, mut lively) = (world.join("Stalled").await, world.join("Lively").await);
    for _ in 0..70 {
        lively.apply(Intent::Step { generations: 1 }).await.unwrap();
    }
    lively.apply(Intent::Pause { paused: true }).await.unwrap();

    let mut frames = 0;
    while stalled.replica().generation() < lively.replica().generation() {
        match soon(stalled.next()).await.unwrap() {
            Update::Event(Event::Frame(frame)) => frames += u32::from(!frame.more),
            Update::Event(_) => {}
            other => panic!("{other:?}"),
        }
    }
    assert!(frames <= 31, "{frames} frames were kept for it");
    assert!(stalled.world().paused);
    assert_eq!(stalled.to_rle(), world.cells().await);

    lively.apply(Intent::Step { generations: 1 }).await.unwrap();
    lively.apply(Intent::Step { generations: 1 }).await.unwrap();
    world.assert_mirrored_by(&mut stalled).await;
}

#[tokio::test]
async fn a_large_keyframe_comes_in_pieces_and_again_on_request() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 700, "height": 700, "paused": true})).await;
    world.call(Method::PUT, "/cells", soup(700, 700, 7)).await.ok();
    let expected = world.join("Ann").await;
    assert_eq!(expected.to_rle(), world.cells().await);

    let mut raw = Raw::join(&world).await;
    for _ in 0..2 {
        let (mut replica, mut pieces) = (Replica::default(), 0);
        loop {
            let bytes = raw.bytes().await;
            assert!(bytes.len() <= 32 * 1024);
            let Some(piece) = frame(decode(&bytes).unwrap()) else { continue };
            replica.apply(&piece).unwrap();
            pieces += 1;
            if !piece.more {
                raw.send(json!({"type": "ack", "frame": piece.number})).await;
                break;
            }
        }
        assert!(pieces > 3);
        assert!((0..700).all(|y| replica.row(y).eq(expected.replica().row(y))));
        raw.send(json!({"type": "resync"})).await;
    }
}

#[tokio::test]
async fn an_oscillating_world_costs_next_to_nothing_to_watch() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 64, "height": 64, "paused": true})).await;
    world.call(Method::PUT, "/cells", format!("{}$", "AB".repeat(32)).repeat(64)).await.ok();
    let mut raw = Raw::join(&world).await;
    let mut sizes = vec![raw.first(frame).await.chunks[0].data.len()];
    for _ in 0..3 {
        world.step(1).await;
        sizes.push(raw.first(frame).await.chunks[0].data.len());
    }
    assert!(sizes[1] > 17 && sizes[2..] == [17, 17], "{sizes:?}");
}
