//! Going far ahead, by a jump or at the top speed.

use lifepool_client::protocol::{ErrorCode, Intent};
use reqwest::Method;
use serde_json::json;

use crate::support::*;

fn jump(generations: u64) -> serde_json::Value {
    json!(Intent::Jump { generations })
}

#[tokio::test]
async fn a_glider_on_a_torus_jumps_a_billion_generations_as_one_gesture() {
    let server = TestServer::start().await;
    let world =
        server.create(json!({"width": 64, "height": 64, "edges": "wrap", "paused": true})).await;
    world.call(Method::PUT, "/cells", "bo$2bo$3o!").await.ok();
    let (start, stepped) = (world.cells().await, world.fork(json!({})).await);
    stepped.step(77).await;
    // The glider is back every 256 generations, which divides a billion.
    assert_eq!(world.intend(jump(1_000_000_077)).await.ok().json()["generation"], 1_000_000_077);
    let arrived = stepped.cells().await;

    let server = server.restart().await;
    let world = world.on(server.address);
    assert_eq!(world.cells().await, arrived);
    let history = world.call(Method::GET, "/history", "").await.json();
    assert_eq!(history["jumps"], json!([[0, 1_000_000_077]]));
    assert_eq!(history["marks"][1]["text"], "jumped 1,000,000,077 generations ahead");
    assert_eq!(world.call(Method::GET, "/cells?generation=0", "").await.text(), start);
    world.call(Method::GET, "/cells?generation=5", "").await.assert_error(409, "too_old");
    for (intent, cells) in [(Intent::Undo, &start), (Intent::Redo, &arrived)] {
        world.intend(json!(intent)).await.ok();
        assert_eq!(world.cells().await, *cells);
    }
    for generations in [0, 1 << 52, u64::MAX] {
        world.intend(jump(generations)).await.assert_error(400, "out_of_range");
    }
}

#[tokio::test]
async fn an_endless_gun_jumps_a_million_generations_and_is_refused_what_would_not_fit() {
    let server = TestServer::start().await;
    let world =
        server.create(json!({"edges": "endless", "scene": "gosper-gun", "paused": true})).await;
    world.intend(jump(999_990)).await.ok();
    assert_eq!(world.status().await["population"]["standard"], 36 + 5 * 999_990 / 30);
    let refusal = world.intend(jump(1_000_000_000)).await;
    refusal.assert_error(400, "out_of_range");
    assert!(
        refusal.text().contains("would outgrow its memory (limit: max-endless-mib = 64). Try ")
    );
    assert_eq!(world.status().await["generation"], 999_990);
}

#[tokio::test]
async fn only_its_author_or_a_host_cancels_a_jump_which_then_has_changed_nothing() {
    let server = TestServer::start().await;
    let world =
        server.create(json!({"width": 512, "height": 512, "rules": "B2/S", "paused": true})).await;
    world.call(Method::PUT, "/cells", soup(500, 500, 2)).await.ok();
    let (start, mut ann, mut ben) =
        (world.cells().await, world.join("Ann").await, world.join("Ben").await);
    let cancel = async {
        soon(ben.until(|ben| ben.world().busy.as_ref().is_some_and(|it| it.cancellable)))
            .await
            .unwrap();
        let (path, body) = (world.path("/intents"), json!(Intent::Cancel).to_string());
        server
            .call(Method::POST, &path, Some(&world.keys.editor), body)
            .await
            .assert_error(403, "forbidden");
        world.intend(json!(Intent::Cancel)).await.ok();
    };
    let (outcome, ()) = tokio::join!(ann.apply(Intent::Jump { generations: 1 << 40 }), cancel);
    assert_eq!(code_of(outcome), Some(ErrorCode::Cancelled));
    assert_eq!(world.cells().await, start);
    world.intend(json!(Intent::Cancel)).await.assert_error(409, "nothing_to_do");
}

#[tokio::test]
async fn at_the_top_speed_a_world_has_the_cells_that_single_steps_give() {
    let server = TestServer::start().await;
    let world =
        server.create(json!({"edges": "endless", "scene": "gosper-gun", "paused": true})).await;
    let (copy, mut ann) = (world.fork(json!({})).await, world.join("Ann").await);
    for intent in [Intent::Speed { speed: 1_000_000 }, Intent::Pause { paused: false }] {
        ann.apply(intent).await.unwrap();
    }
    soon(ann.until(|ann| ann.replica().generation() > 100_000)).await.unwrap();
    world.assert_mirrored_by(&mut ann).await;
    copy.intend(jump(ann.replica().generation())).await.ok();
    let server = server.restart().await;
    assert!(world.on(server.address).cells().await == copy.on(server.address).cells().await);
}
