//! The HTTP routes.

use reqwest::Method;
use serde_json::json;

use crate::support::{TestServer, eventually};

const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

#[tokio::test]
async fn a_new_server_has_three_open_worlds_that_are_alive() {
    let server = TestServer::start().await;
    assert_eq!(server.get("/healthz").await.ok().json()["status"], "ok");
    let lobby = server.get("/api/worlds").await.ok().json();
    let worlds = lobby["worlds"].as_array().unwrap();
    assert_eq!(
        worlds.iter().map(|world| &world["rules"]).collect::<Vec<_>>(),
        ["classic", "garden", "tides"]
    );
    assert!(worlds.iter().all(|world| world["access"] == "open" && world["paused"] == false));
    assert_ne!(worlds[0]["population"]["standard"], 0);
    assert!(worlds[1..].iter().all(|world| world["population"]["water"] != 0));
}

#[tokio::test]
async fn a_world_has_the_defaults_or_what_was_asked_for() {
    let server = TestServer::start().await;
    let defaults = json!({
        "name": "Untitled world", "width": 192, "height": 108, "rules": "classic", "edges": "dead",
        "seed": 0, "speed": 15, "paused": false, "access": "open",
    });
    let wish = json!({
        "name": "<b>Pond</b>", "width": 8, "height": 4096, "rules": "B36/S23", "edges": "wrap",
        "seed": u64::MAX, "speed": 1000, "paused": true, "access": "watch",
    });
    for (asked, expected) in [(json!({}), defaults), (wish.clone(), wish)] {
        let world = server.create(asked).await;
        let status = world.status().await;
        for (name, value) in expected.as_object().unwrap() {
            assert_eq!(&status[name], value, "{name}");
        }
        let keys = &world.keys;
        assert!(keys.host != keys.editor && keys.editor != keys.viewer && keys.host.len() > 20);
    }
}

#[tokio::test]
async fn a_world_can_bring_its_own_rules() {
    let server = TestServer::start().await;
    let rules = include_str!("../../engine/rules/frontier.toml");
    let world = server.create(json!({"rules": rules})).await;
    assert_eq!(world.join("Ann").await.palette().species[7].name, "fire");
}

#[tokio::test]
async fn a_world_that_cannot_be_is_refused() {
    let server = TestServer::start().await;
    for (body, status, code) in [
        (json!({"width": 7}).to_string(), 400, "out_of_range"),
        (json!({"height": 4097}).to_string(), 400, "out_of_range"),
        (json!({"speed": 0}).to_string(), 400, "out_of_range"),
        (json!({"name": "x".repeat(81)}).to_string(), 400, "out_of_range"),
        (json!({"rules": "clasic"}).to_string(), 400, "bad_rules"),
        (json!({"rules": "name = 3"}).to_string(), 400, "bad_rules"),
        (json!({"width": -1}).to_string(), 400, "malformed"),
        (json!({"edges": "round"}).to_string(), 400, "malformed"),
        ("{".into(), 400, "malformed"),
        (" ".repeat(70_000), 413, "too_large"),
    ] {
        server.call(Method::POST, "/api/worlds", None, body).await.assert_error(status, code);
    }
    assert_eq!(server.get("/api/worlds").await.json()["worlds"].as_array().unwrap().len(), 3);
}

#[tokio::test]
async fn cells_go_in_step_and_come_out() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 9, "height": 9, "paused": true})).await;
    world.call(Method::PUT, "/cells", GLIDER).await.ok();
    let reply = world.intend(json!({"type": "step", "generations": 4})).await.ok();
    assert_eq!(reply.json()["generation"], 4);
    let cells = "x = 9, y = 9, rule = classic\n4$5.A$6.A$4.3A!\n";
    assert_eq!(world.cells().await, cells);
    let population = &world.status().await["population"];
    assert_eq!([&population["void"], &population["standard"], &population["sand"]], [76, 5, 0]);

    for bad in ["10o!", "x = 1, y = 1, rule = classic\nH!", "Dear all,", ""] {
        world.call(Method::PUT, "/cells", bad).await.assert_error(400, "bad_pattern");
    }
    assert_eq!(world.cells().await, cells);
}

#[tokio::test]
async fn keys_guard_the_routes() {
    let server = TestServer::start().await;
    let world = server.create(json!({"access": "private"})).await;
    assert!(!server.get("/api/worlds").await.text().contains(&world.id));
    for rest in ["", "/cells", "/thumbnail.png"] {
        let path = world.path(rest);
        server.get(&path).await.assert_error(401, "unauthorized");
        let reply = server.call(Method::GET, &path, Some(&world.keys.viewer), "").await.ok();
        assert!(!reply.text().contains(&world.keys.editor));
    }
    for (method, rest, body) in
        [(Method::PUT, "/cells", GLIDER), (Method::POST, "/intents", r#"{"type":"clear"}"#)]
    {
        let path = world.path(rest);
        let call = |key| server.call(method.clone(), &path, key, body);
        call(Some("wrong")).await.assert_error(401, "unauthorized");
        call(Some(&world.keys.viewer)).await.assert_error(403, "forbidden");
        call(Some(&world.keys.editor)).await.ok();
    }
}

#[tokio::test]
async fn the_lobby_counts_players_and_shows_a_thumbnail() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 1000, "height": 90})).await;
    let _ann = world.join("Ann").await;
    eventually(async || server.get("/api/worlds").await.json()["worlds"][3]["players"] == 1).await;

    let file = server.get(&world.path("/thumbnail.png")).await.ok().body;
    let reader = png::Decoder::new(std::io::Cursor::new(file)).read_info().unwrap();
    assert_eq!(reader.info().size(), (250, 23));
}

#[tokio::test]
async fn pages_are_served_and_every_other_address_gets_a_typed_error() {
    let server = TestServer::start().await;
    for page in ["/", "/w/commons", "/w/commons/"] {
        assert!(server.get(page).await.ok().text().contains("<script"));
    }
    for path in [
        "/api/worlds/nowhere",
        "/api/worlds/%ff/cells",
        "/api/nothing",
        "/assets/..%2f..%2fCargo.toml",
    ] {
        server.get(path).await.assert_error(404, "not_found");
    }
    server.get("/api/worlds/commons/intents").await.assert_error(405, "method_not_allowed");
    server.get("/api/worlds/commons/ws").await.assert_error(400, "malformed");
}
