//! A bad message gets a reason, changes nothing, and disturbs nobody else.

use lifepool_protocol::{ErrorCode, Event, encode};
use serde_json::{Value, json};

use crate::support::{Raw, TestServer, line};

fn submit(intent: Value) -> Vec<u8> {
    encode(&json!({"type": "submit", "seq": 7, "intent": intent})).into()
}

#[tokio::test]
async fn a_bad_request_is_refused_and_the_connection_lives_on() {
    use ErrorCode::{Malformed, OutOfRange};
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut bystander = world.join("Ann").await;
    let (status, cells) = (world.status().await, world.cells().await);
    let paint = |species: i64, point: Value, size: i64| {
        submit(
            json!({"type": "paint", "species": species, "points": [[0, 0], point], "size": size}),
        )
    };
    let request = |request: Value| encode(&request).to_vec();
    let nan_cursor = lifepool_protocol::Request::Cursor { at: Some([f32::NAN, 0.0]) };

    let mut raw = Raw::join(&world).await;
    for (message, seq, code) in [
        (vec![], None, Malformed),
        (vec![0xc1, 0xff, 0], None, Malformed),
        (vec![0x91; 50_000], None, Malformed),
        (request(json!({"type": "dance"})), None, Malformed),
        (request(json!({"type": "hello", "version": 1})), None, Malformed),
        (request(json!({"type": "rename", "name": "x".repeat(33)})), None, OutOfRange),
        (request(json!({"type": "rename", "name": "two\nlines"})), None, OutOfRange),
        (encode(&nan_cursor).to_vec(), None, OutOfRange),
        (submit(json!({"type": "explode"})), Some(7), Malformed),
        (submit(json!({"type": "pause"})), Some(7), Malformed),
        (submit(json!({"type": "speed", "speed": 0})), Some(7), OutOfRange),
        (submit(json!({"type": "step", "generations": 4_000_000_000u32})), Some(7), OutOfRange),
        (paint(7, json!([1, 1]), 1), Some(7), OutOfRange),
        (paint(-1, json!([1, 1]), 1), Some(7), Malformed),
        (paint(1, json!([32, 0]), 1), Some(7), OutOfRange),
        (paint(1, json!([0, -1]), 1), Some(7), OutOfRange),
        (paint(1, json!([1, 1]), 65), Some(7), OutOfRange),
    ] {
        raw.send_message(message.clone()).await;
        let refused = raw.first(|event| match event {
            Event::Refused { seq, refusal } => Some((seq, refusal.error)),
            _ => None,
        });
        assert_eq!(refused.await, (seq, code), "{}", String::from_utf8_lossy(&message));
    }
    raw.send(json!({"type": "ping"})).await;
    raw.first(|event| (event == Event::Pong).then_some(())).await;

    let after = world.status().await;
    assert_eq!((&after["speed"], &after["generation"]), (&status["speed"], &status["generation"]));
    assert_eq!(world.cells().await, cells);
    bystander.apply(line(1, [0, 0], [0, 0])).await.unwrap();
}

#[tokio::test]
async fn what_cannot_be_answered_closes_the_connection_with_a_reason() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut bystander = world.join("Ann").await;

    let mut raw = Raw::join(&world).await;
    raw.send_message(vec![0; 70_000]).await;
    assert_eq!(raw.closing().await, (ErrorCode::TooLarge, false, 1009));

    let mut raw = Raw::join(&world).await;
    raw.send_message(r#"{"type": "ping"}"#).await;
    assert_eq!(raw.closing().await, (ErrorCode::Malformed, false, 1008));

    let mut missing = world.clone();
    missing.id = "nowhere".into();
    for (world, hello, code) in [
        (&world, json!({"type": "ping"}), ErrorCode::Malformed),
        (&world, json!({"type": "hello", "version": 99}), ErrorCode::UnsupportedVersion),
        (&world, json!({"type": "hello", "version": 1, "key": ""}), ErrorCode::Unauthorized),
        (&missing, json!({"type": "hello", "version": 1}), ErrorCode::NotFound),
    ] {
        let mut raw = Raw::connect(world).await;
        raw.send(hello).await;
        assert_eq!(raw.closing().await, (code, false, 1008));
    }
    bystander.apply(line(1, [0, 0], [0, 0])).await.unwrap();
}
