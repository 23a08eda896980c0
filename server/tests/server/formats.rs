//! What a released version stored opens whole. The fixtures never change; a new format adds its own.

use lifepool_client::protocol::{Intent, Keys, SaveId};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::gallery::TestCreation;
use crate::matches::TestMatch;
use crate::support::{ADMIN_KEY, Api, Raw, TestServer, TestWorld, line};

/// What the server that wrote the fixtures answered.
pub(crate) fn expected() -> Value {
    serde_json::from_str(include_str!("../fixtures/expected-v1.json")).unwrap()
}

#[track_caller]
fn assert_includes(actual: &Value, expected: &Value) {
    for (name, value) in expected.as_object().unwrap() {
        assert_eq!(&actual[name], value, "{name}");
    }
}

pub(crate) const VERSION_1: &[u8] = include_bytes!("../fixtures/data-v1.db");

pub(crate) fn folder_with(database: &[u8]) -> TempDir {
    let data = TempDir::new().unwrap();
    std::fs::write(data.path().join("lifepool.db"), database).unwrap();
    data
}

#[tokio::test]
async fn a_data_folder_of_version_1_opens() {
    assert_whole(&TestServer::start_in(folder_with(VERSION_1), |_| ()).await.api).await;
}

/// It is the fixture of version 1, upgraded, in which Ben has then changed the speed and back.
#[tokio::test]
async fn a_data_folder_of_version_2_opens() {
    let data = folder_with(include_bytes!("../fixtures/data-v2.db"));
    let server = TestServer::start_in(data, |_| ()).await;
    let world = assert_whole(&server).await;
    assert_eq!(world.person("Wise Urchin").await["snapshot"], 0);
    world.intend(json!({"type": "restore_snapshot", "snapshot": 0})).await.ok();
    assert_eq!(world.cells().await, expected()["cells"][""]);
}

/// Their world has every kind of record and of journal entry. This changes it.
pub(crate) async fn assert_whole(api: &Api) -> TestWorld {
    let expected = expected();
    let keys: Keys = serde_json::from_value(expected["keys"].clone()).unwrap();
    let world = TestWorld { api: api.clone(), id: expected["id"].as_str().unwrap().into(), keys };

    assert_includes(&world.status().await, &expected["status"]);
    for (route, list) in [("/history", "marks"), ("/saves", "saves")] {
        let actual = world.call(Method::GET, route, "").await.json()[list].take();
        assert_eq!(actual.as_array().unwrap().len(), expected[list].as_array().unwrap().len());
        (0..)
            .zip(expected[list].as_array().unwrap())
            .for_each(|(at, item)| assert_includes(&actual[at], item));
    }
    for (query, cells) in expected["cells"].as_object().unwrap() {
        assert_eq!(
            world.call(Method::GET, &format!("/cells{query}"), "").await.text(),
            *cells,
            "{query}"
        );
    }

    let mut raw = Raw::connect(&world).await;
    raw.send(json!({"type": "hello", "version": 1, "key": world.keys.editor, "player": "ann", "session": "one"})).await;
    raw.send(json!({"type": "submit", "seq": 1, "intent": {"type": "clear"}})).await;
    raw.first(|event| matches!(event, lifepool_protocol::Event::Saved { .. }).then_some(())).await;
    assert_eq!(world.cells().await, expected["cells"][""], "it was applied before");

    world.intend(json!(Intent::Redo)).await.ok();
    assert_eq!(world.cells().await, expected["after_redo"]);
    world.intend(json!(Intent::LoadSave { save: SaveId(0) })).await.ok();
    assert_eq!(world.cells().await, expected["cells"]["?save=0"]);
    world
}

#[tokio::test]
async fn a_world_file_of_version_1_opens() {
    let (server, expected) = (TestServer::start().await, expected());
    let file = include_str!("../fixtures/world-v1.lifepool");
    let world = server.created(&server.call(Method::POST, "/api/worlds/upload", None, file).await);
    assert_includes(&world.status().await, &expected["status"]);
    assert_eq!(world.cells().await, expected["cells"][""]);
    world.step(10).await;
    assert_eq!(world.cells().await, expected["after_ten_steps"]);
}

#[tokio::test]
async fn a_world_file_of_version_2_opens_and_is_written_again_whole() {
    let (server, file) = (TestServer::start().await, include_str!("../fixtures/world-v2.lifepool"));
    let upload =
        async |file: &str| server.call(Method::POST, "/api/worlds/upload", None, file).await;
    let again = server.created(&upload(file).await).call(Method::GET, "/file", "").await.ok();
    assert_includes(&again.json(), &serde_json::from_str(file).unwrap());
    upload(&file.replace("11,", "12,")).await.assert_error(400, "bad_file");
}

/// Eve's sand was reverted and she is banned. Ann renamed brick to wall and is muted, and Ben painted
/// a wall after that.
#[tokio::test]
async fn a_moderated_world_with_changed_rules_of_version_1_opens() {
    let data = folder_with(include_bytes!("../fixtures/data-v1-moderated.db"));
    let server = TestServer::start_in(data, |_| ()).await;
    // After this visit it is stored in the current format, which is what the rest reads.
    server.get("/api/worlds/d28mp2ase2").await.ok();
    let server = TestServer::start_in(server.stop().await, |config| config.admin_key = None).await;
    let (id, its_admin_key) = ("d28mp2ase2", "s1fmr7eddbtkrnfxdezykj7430");
    let keys = server
        .call(Method::GET, &format!("/api/worlds/{id}/keys"), Some(its_admin_key), "")
        .await
        .ok()
        .json();
    let world = TestWorld {
        api: server.api.clone(),
        id: id.into(),
        keys: serde_json::from_value(keys).unwrap(),
    };
    assert_eq!(world.status().await["reserved"], json!(["clear"]));
    server
        .with_header("lifepool-player", "eve")
        .get(&world.path(""))
        .await
        .assert_error(403, "banned");
    let mut ann = world.join("ann").await;
    assert_eq!(
        (ann.you().muted, &*ann.chat()[0].text, ann.chat()[0].at),
        (true, "Hello", Some([1, 2]))
    );

    assert!(world.cells().await.ends_with("odd\nB.B!\n"));
    world.intend(json!(Intent::Redo)).await.ok();
    assert!(world.cells().await.ends_with("odd\nBAB!\n"));
    world.intend(json!({"type": "configure", "reserved": []})).await.ok();
    ann.apply(Intent::Undo).await.unwrap();
    assert!(world.cells().await.ends_with("classic\nDFD!\n"));
}

/// A paused garden that heals, with a label, a pasted pattern and a stone ledge that is about to
/// fade. It was published once. The numbers are the CRC-32 of what the server that wrote it answered.
#[tokio::test]
async fn a_healing_garden_and_its_creation_of_version_2_open_and_step_as_they_did() {
    let data = folder_with(include_bytes!("../fixtures/data-v2-garden.db"));
    let server = TestServer::start_in(data, |_| ()).await;
    let path = "/api/worlds/szsc9nrdc6";
    let keys = server.call(Method::GET, &format!("{path}/keys"), Some(ADMIN_KEY), "").await;
    let keys = serde_json::from_value(keys.ok().json()).unwrap();
    let world = TestWorld { api: server.api.clone(), id: "szsc9nrdc6".into(), keys };
    let checksum = async |world: &TestWorld, query: &str| {
        crc32fast::hash(&world.call(Method::GET, &format!("/cells{query}"), "").await.ok().body)
    };
    let settings = json!({"description": "Wet", "heals": true, "unlisted": true});
    assert_includes(&world.status().await, &settings);
    assert!(world.call(Method::GET, "/labels", "").await.text().contains("Ledge"));
    assert_eq!(checksum(&world, "?generation=120").await, 2_254_573_331);
    assert_eq!(checksum(&world, "").await, 3_248_719_327);
    world.step(30).await;
    assert_eq!(checksum(&world, "").await, 123_521_935);

    let creation = TestCreation { id: "56tg9akedm".into(), key: String::new() };
    let words = json!({"title": "Ledge", "author": "Ann", "description": "Wet", "likes": 1});
    assert_includes(&creation.show(&server).await, &words);
    let played = creation.play(&server, json!({})).await;
    played.step(100).await;
    assert_eq!(checksum(&played, "").await, 1_217_467_013);
}

/// A match in its last round in which one team is ready, a challenge that was won with four cells,
/// a walled plot in a flood under a budget, and a class of one who has handed in.
#[tokio::test]
async fn games_plots_and_a_class_of_version_2_open_and_go_on() {
    let data = folder_with(include_bytes!("../fixtures/data-v2-games.db"));
    let server = TestServer::start_in(data, |_| ()).await;
    let known: Value =
        serde_json::from_str(include_str!("../fixtures/expected-v2-games.json")).unwrap();
    let text = |name: &str| known[name].as_str().unwrap();
    let world = |name: &str| {
        let keys =
            Keys { host: ADMIN_KEY.into(), editor: text("editor").into(), viewer: String::new() };
        TestWorld { api: server.api.clone(), id: text(name).into(), keys }
    };

    let game = TestMatch {
        world: world("match"),
        seats: serde_json::from_value(known["seats"].clone()).unwrap(),
    };
    game.intend(1, json!({"type": "ready"})).await.ok();
    assert_eq!(game.until_over().await["scores"][119], known["last_scores"]);

    assert_includes(&world("challenge").status().await["attempt"], &json!({"cells": 4, "best": 4}));

    let shared = world("plots");
    shared.step(20).await;
    assert_eq!(shared.status().await["population"]["void"], 25);
    let (ben, path) = (server.with_header("lifepool-player", "ben"), shared.path("/intents"));
    for (to, status) in [(5, 403), (4, 200)] {
        let stroke = json!(line(4, [4, 4], [to, 4])).to_string();
        assert_eq!(
            ben.call(Method::POST, &path, Some(text("editor")), stroke).await.status,
            status
        );
    }

    let path = format!("/api/classes/{}/pupils", text("class"));
    let pupils = server.call(Method::GET, &path, Some(text("teacher")), "").await.ok().json();
    assert_includes(&pupils["pupils"][0]["pupil"], &json!({"name": "Eve", "note": "Done"}));
}

/// An endless gun that has jumped and has sand far away, a hexagonal rule of 40 states on a Klein
/// bottle, and a rule table on a cross-surface. The numbers are the CRC-32 of their cells in a past
/// generation, now and four generations on, as the server that wrote it answered.
#[tokio::test]
async fn an_endless_world_and_other_families_of_version_2_open_and_step_as_they_did() {
    let data = folder_with(include_bytes!("../fixtures/data-v2-planes.db"));
    let server = TestServer::start_in(data, |_| ()).await;
    for (id, past, expected) in [
        ("3vg8nqpya5", 3003, [1_915_775_944, 3_942_257_755, 3_799_393_249]),
        ("dhc0g4knwt", 3, [100_308_635, 549_860_086, 1_167_596_607]),
        ("822vydrwcd", 3, [3_181_323_231, 1_302_787_476, 2_114_521_850]),
    ] {
        let keys = Keys { host: ADMIN_KEY.into(), editor: String::new(), viewer: String::new() };
        let world = TestWorld { api: server.api.clone(), id: id.into(), keys };
        let past = world.call(Method::GET, &format!("/cells?generation={past}"), "").await.text();
        let present = world.cells().await;
        world.step(4).await;
        let checksums =
            [past, present, world.cells().await].map(|it| crc32fast::hash(it.as_bytes()));
        assert_eq!(checksums, expected, "{id}");
    }
}
