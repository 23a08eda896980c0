//! Worlds that heal, and the starter worlds' place in the lobby.

use lifepool_client::protocol::{ErrorCode, Intent};
use reqwest::Method;
use serde_json::{Value, from_value, json};

use crate::support::*;

/// Longer than any cell waits at the usual speed.
const HEALED: u32 = 75 * 15;

/// A paused world whose home is a wall.
async fn walled(server: &TestServer) -> (TestWorld, String) {
    let world = server.paused_world().await;
    world.intend(json!(line(4, [0, 0], [9, 9]))).await.ok();
    world.intend(json!({"type": "configure", "heal": true})).await.ok();
    let home = world.cells().await;
    (world, home)
}

#[tokio::test]
async fn a_world_goes_on_healing_after_a_restart_and_its_past_shows_that() {
    let server = TestServer::start().await;
    let (world, home) = walled(&server).await;
    let mut ben = world.join("Ben").await;
    ben.apply(Intent::Clear).await.unwrap();
    ben.apply(line(5, [20, 5], [20, 5])).await.unwrap();
    world.step(65 * 15).await;
    let fading = world.cells().await;
    assert!(fading.contains('E') && fading.contains('D'), "{fading}");

    let server = server.restart().await;
    let world = world.on(server.address);
    assert_eq!(
        (world.cells().await, &world.status().await["heals"]),
        (fading.clone(), &json!(true))
    );
    world.step(HEALED).await;
    assert_eq!(world.cells().await, home);
    assert_eq!(world.call(Method::GET, "/cells?generation=975", "").await.text(), fading);
    let history = world.call(Method::GET, "/history", "").await.json();
    assert_eq!(history["marks"].as_array().unwrap().len(), 4);
}

#[tokio::test]
async fn only_a_host_starts_stops_or_takes_back_healing_or_chooses_a_new_home() {
    let server = TestServer::start().await;
    let (world, home) = walled(&server).await;
    let mut ben = world.join("Ben").await;
    let started =
        world.call(Method::GET, "/history", "").await.json()["marks"][1]["gesture"].take();
    for intent in [
        json!({"type": "configure", "heal": false}),
        json!({"type": "configure", "new_home": true}),
        json!({"type": "revert", "gesture": started}),
    ] {
        let outcome = ben.apply(from_value::<Intent>(intent).unwrap()).await;
        assert_eq!(code_of(outcome), Some(ErrorCode::Forbidden));
    }
    let contradiction = json!({"type": "configure", "heal": false, "new_home": true});
    world.intend(contradiction).await.assert_error(400, "malformed");

    ben.apply(line(4, [20, 0], [20, 9])).await.unwrap();
    let with_bens = world.cells().await;
    let after = async |intent: Value| {
        world.intend(intent).await.ok();
        world.step(HEALED).await;
        world.cells().await
    };
    assert_eq!(after(json!({"type": "configure", "new_home": true})).await, with_bens);
    assert_eq!(after(json!({"type": "clear"})).await, with_bens);
    world.intend(json!({"type": "undo"})).await.ok();
    assert_eq!(after(json!({"type": "undo"})).await, home);
    ben.apply(line(4, [20, 0], [20, 9])).await.unwrap();
    assert_eq!(after(json!({"type": "configure", "heal": true})).await, home, "it had a home");
    ben.apply(line(4, [20, 0], [20, 9])).await.unwrap();
    assert_eq!(after(json!({"type": "configure", "heal": false})).await, with_bens);
}

#[tokio::test]
async fn copies_do_not_heal_and_a_save_stays_only_if_a_host_loads_it() {
    let server = TestServer::start().await;
    let (world, home) = walled(&server).await;
    let mut ben = world.join("Ben").await;
    ben.apply(line(4, [20, 0], [20, 9])).await.unwrap();
    ben.apply(Intent::Save { name: "Mine".into() }).await.unwrap();
    let (drawing, save) = (world.cells().await, ben.saves()[0].id);
    let file = world.call(Method::GET, "/file", "").await.text();
    let uploaded =
        server.created(&server.call(Method::POST, "/api/worlds/upload", None, file).await);
    for copy in [world.fork(json!({})).await, world.fork(json!({"save": save})).await, uploaded] {
        copy.step(HEALED).await;
        assert_eq!(
            (copy.cells().await, &copy.status().await["heals"]),
            (drawing.clone(), &json!(false))
        );
    }

    ben.apply(Intent::LoadSave { save }).await.unwrap();
    world.step(HEALED).await;
    assert_eq!(world.cells().await, home);
    world.intend(json!(Intent::LoadSave { save })).await.ok();
    world.step(HEALED).await;
    assert_eq!(world.cells().await, drawing);
}

#[tokio::test]
async fn the_starters_heal_and_come_first_whatever_others_are_called_and_however_busy() {
    let server = TestServer::start().await;
    let busy = server.create(json!({"name": "!!!", "paused": true})).await;
    let _ann = busy.join("Ann").await;
    let rename = json!({"type": "configure", "name": "zzz"}).to_string();
    server.call(Method::POST, "/api/worlds/commons/intents", None, rename).await.ok();

    let lobby = server.get("/api/worlds").await.ok().json();
    let (last, starters) = lobby["worlds"].as_array().unwrap().split_last().unwrap();
    let ids: Value = starters.iter().map(|world| world["id"].clone()).collect();
    assert_eq!((&ids, &last["id"]), (&lobby["starters"], &json!(busy.id)));
    assert!(ids[0] == "commons" && starters.iter().all(|world| world["heals"] == true));
}
