//! What a host has left when history does not reach.

use lifepool_client::protocol::{ErrorCode, Event, Intent};
use reqwest::Method;
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn a_host_restores_the_world_from_before_a_vandal_who_has_pushed_all_history_out() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.intend(json!(line(4, [0, 0], [9, 0]))).await.ok();
    let mut eve = world.join("Eve").await;
    eve.apply(line(4, [0, 5], [9, 5])).await.unwrap();
    // Each of these takes 8 MiB of a history that holds 80.
    let area = json!({"x": 0, "y": 0, "width": 4096, "height": 4096});
    let fill = |species| json!({"type": "draw", "figures": [{"type": "scatter", "species": species, "percent": 99, "area": area}]});
    let opening = [
        json!({"type": "configure", "name": "Mine"}),
        json!({"type": "resize", "width": 4096, "height": 4096}),
    ];
    for (number, intent) in opening.into_iter().chain((0..10).map(|_| fill(4))).enumerate() {
        let stranger = server.with_header("lifepool-player", &number.to_string());
        stranger.call(Method::POST, &world.path("/intents"), None, intent.to_string()).await.ok();
    }
    world
        .intend(json!({"type": "restore", "generation": 0, "before": 1}))
        .await
        .assert_error(409, "too_old");

    let server = server.restart().await;
    let world = world.on(server.address);
    let refusal = world.moderate("Eve", "revert").await;
    refusal.assert_error(409, "too_old");
    assert!(
        refusal.text().contains("Restore the snapshot “Before Eve painted”"),
        "{}",
        refusal.text()
    );
    let eve = world.person("Eve").await;
    assert_eq!(eve["beyond_undo"], true);
    let restore = json!({"type": "restore_snapshot", "snapshot": eve["snapshot"]});
    server
        .call(Method::POST, &world.path("/intents"), None, restore.to_string())
        .await
        .assert_error(403, "forbidden");
    server.get(&world.path("/snapshots")).await.assert_error(403, "forbidden");
    world
        .call(Method::GET, &format!("/snapshots/{}/thumbnail.png", eve["snapshot"]), "")
        .await
        .ok();
    world
        .intend(json!({"type": "restore_snapshot", "snapshot": 99}))
        .await
        .assert_error(404, "not_found");

    world.intend(restore).await.ok();
    assert_eq!(world.cells().await, "x = 32, y = 16, rule = classic\n10D!\n");
    assert_eq!(world.status().await["name"], "Untitled world");
    let listed = world.call(Method::GET, "/snapshots", "").await.ok().json()["snapshots"].take();
    assert!((2..=6).contains(&listed.as_array().unwrap().len()), "{listed}");
}

#[tokio::test]
async fn a_clear_is_undone_after_a_million_generations_and_keeps_what_was_painted_since() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ann.apply(line(4, [0, 0], [9, 0])).await.unwrap();
    ann.apply(Intent::Clear).await.unwrap();
    ben.apply(line(4, [0, 1], [2, 1])).await.unwrap();
    for _ in 0..11 {
        world.step(100_000).await;
    }
    let server = server.restart().await;
    let world = world.on(server.address);
    let mut ann = world.join("Ann").await;
    ann.submit(Intent::Undo).await.unwrap();
    let text =
        first(&mut ann, |event| if let Event::Notice(it) = event { Some(it.text) } else { None })
            .await;
    assert_eq!(text, "undid “Ann cleared the world”, by going back to the cells of generation 0");
    assert!(world.cells().await.ends_with("\n10D$3D!\n"));
    assert_eq!(code_of(ann.apply(Intent::Undo).await), Some(ErrorCode::NothingToDo));
    ann.apply(Intent::Redo).await.unwrap();
    assert!(world.cells().await.ends_with("\n$3D!\n"));
}
