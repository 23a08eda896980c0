//! Saves, files, copies and deleting.

use lifepool_client::Error;
use lifepool_client::protocol::{ErrorCode, Intent};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

#[tokio::test]
async fn a_save_outlives_a_restart_and_can_be_loaded_forked_renamed_and_deleted() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    ann.apply(line(4, [0, 0], [9, 9])).await.unwrap();
    ann.apply(Intent::Save { name: "Wall".into() }).await.unwrap();
    let (wall, save) = (ann.to_rle(), ann.saves()[0].clone());
    assert_eq!((&*save.name, &*save.author, save.width), ("Wall", "Ann", 32));
    assert!(save.time > 1_700_000_000);
    ann.apply(Intent::Resize { width: 8, height: 8, anchor: Default::default() }).await.unwrap();
    let (shrunk, save) = (ann.to_rle(), save.id);

    let server = server.restart().await;
    let world = world.on(server.address);
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ben.apply(Intent::LoadSave { save }).await.unwrap();
    assert_eq!(ben.to_rle(), wall);
    ben.apply(Intent::Undo).await.unwrap();
    assert_eq!(ben.to_rle(), shrunk);
    assert_eq!(world.fork(json!({"save": save})).await.cells().await, wall);
    let thumbnail = format!("/saves/{}/thumbnail.png", save.0);
    assert!(world.call(Method::GET, &thumbnail, "").await.ok().body.starts_with(b"\x89PNG"));
    assert_eq!(server.count_records(&world.id, "shelf = 3"), 1);

    let outcome = ben.apply(Intent::DeleteSave { save }).await;
    assert!(matches!(outcome, Err(Error::Refused(why)) if why.error == ErrorCode::Forbidden));
    ann.apply(Intent::RenameSave { save, name: "Dyke".into() }).await.unwrap();
    assert_eq!(world.call(Method::GET, "/saves", "").await.json()["saves"][0]["name"], "Dyke");
    world.intend(json!(Intent::DeleteSave { save })).await.ok();
    soon(ben.until(|ben| ben.saves().is_empty())).await.unwrap();
    world.call(Method::GET, &thumbnail, "").await.assert_error(404, "not_found");
    assert_eq!(server.count_records(&world.id, "shelf = 3"), 0);
}

#[tokio::test]
async fn a_world_keeps_fifty_saves() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for _ in 0..50 {
        world.intend(json!({"type": "save", "name": "Again"})).await.ok();
    }
    world.intend(json!({"type": "save", "name": "Too many"})).await.assert_error(409, "full");
}

#[tokio::test]
async fn a_downloaded_world_is_the_same_on_another_server() {
    let (here, there) = (TestServer::start().await, TestServer::start().await);
    let rules =
        include_str!("../../engine/tests/data/awkward.toml").replace("\"awkward\"", "\"Life\"");
    let settings = json!({
        "name": "Étang \"1\"", "width": 70, "height": 300, "rules": rules, "edges": "wrap",
        "seed": u64::MAX, "speed": 3, "paused": true, "access": "private",
    });
    let world = here.create(settings).await;
    world.call(Method::PUT, "/cells", soup(60, 280, 4)).await.ok();
    world.step(3).await;

    let file = world.call(Method::GET, "/file", "").await.ok();
    assert!(!file.text().contains(&world.keys.host));
    let uploaded =
        there.created(&there.call(Method::POST, "/api/worlds/upload", None, file.body).await);
    let copy = world.fork(json!({"name": "Étang \"1\""})).await;
    world.step(20).await;
    for twin in [uploaded, copy] {
        twin.step(20).await;
        let mut status = twin.status().await;
        status["id"] = json!(world.id);
        assert_eq!((status, twin.cells().await), (world.status().await, world.cells().await));
    }
}

#[tokio::test]
async fn a_file_that_cannot_be_a_world_here_is_refused_by_cause() {
    let server = TestServer::start().await;
    let file = server.paused_world().await.call(Method::GET, "/file", "").await;
    let with = |name: &str, value: Value| {
        let mut file = file.json();
        file[name] = value;
        file.to_string()
    };
    for (body, code, cause) in [
        (with("version", json!(3)), "bad_file", "needs a newer Lifepool"),
        (with("generation", json!(u64::MAX)), "bad_file", "generation"),
        (with("width", json!(5000)), "out_of_range", "8 to 4096"),
        (with("rules", json!("B9")), "bad_rules", "unknown"),
        (with("cells", json!("H!")), "bad_pattern", "state 8"),
    ] {
        let reply = server.call(Method::POST, "/api/worlds/upload", None, body).await;
        reply.assert_error(400, code);
        assert!(reply.text().contains(cause), "{}", reply.text());
    }
}

#[tokio::test]
async fn only_the_host_deletes_a_world_and_then_it_is_gone() {
    let server = TestServer::start().await;
    let world = server.create(json!({})).await;
    let mut ann = world.join("Ann").await;
    ann.apply(Intent::Save { name: "Last".into() }).await.unwrap();
    let as_editor =
        server.call(Method::DELETE, &world.path(""), Some(&world.keys.editor), "").await;
    as_editor.assert_error(403, "forbidden");

    world.call(Method::DELETE, "", "").await.ok();
    let end = soon(ann.until(|_| false)).await;
    assert!(matches!(end, Err(Error::Refused(why)) if why.error == ErrorCode::NotFound));
    world.call(Method::GET, "", "").await.assert_error(404, "not_found");
    assert_eq!(server.restart().await.count_records(&world.id, "true"), 0);
}

#[tokio::test]
async fn a_file_keeps_its_name_and_settings_and_a_bad_one_gets_a_plain_reason() {
    let server = TestServer::with(|config| config.limits.max_running_worlds = 10).await;
    let world = server.create(json!({"name": "池 “Pönd”/1", "keep_running": true})).await;
    world.intend(json!({"type": "configure", "reserved": ["clear"]})).await.ok();
    let file = world.call(Method::GET, "/file", "").await.ok();
    let disposition = file.headers["content-disposition"].to_str().unwrap();
    assert!(
        disposition.ends_with("''%E6%B1%A0%20%E2%80%9CP%C3%B6nd%E2%80%9D%2D1%2Elifepool"),
        "{disposition}"
    );
    let upload =
        async |text: &str| server.call(Method::POST, "/api/worlds/upload", None, text).await;
    let status = server.created(&upload(&file.text()).await).status().await;
    assert_eq!((&status["keep_running"], &status["reserved"]), (&json!(true), &json!(["clear"])));
    eventually(async || {
        let answer = upload(&file.text()).await.ok();
        // In a cluster, a world counts as running only once a node has loaded it.
        server.created(&answer).status().await;
        answer.json()["note"].as_str().is_some_and(|it| it.contains("max-running-worlds"))
    })
    .await;

    for (text, reason) in [
        ("x = 3, y = 1\n3o!".into(), "not a Lifepool world file"),
        ("{\"name\": 1}".into(), "not a Lifepool world file"),
        (file.text()[..100].to_owned(), "cut short"),
        (file.text().replace("\"seed\"", "\"need\""), "has no “seed”"),
        (file.text().replace("\"dead\"", "dead"), "mistake in line 8"),
    ] {
        let answer = upload(&text).await;
        assert!(answer.status == 400 && answer.text().contains(reason), "{}", answer.text());
    }
}
