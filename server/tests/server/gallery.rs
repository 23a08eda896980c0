//! Publishing, browsing and playing creations.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

/// A creation, as its publisher knows it.
pub(crate) struct TestCreation {
    pub(crate) id: String,
    pub(crate) key: String,
}

impl TestCreation {
    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/api/gallery/{}{rest}", self.id)
    }

    pub(crate) async fn show(&self, api: &Api) -> Value {
        api.get(&self.path("")).await.ok().json()
    }

    pub(crate) async fn play(&self, api: &Api, how: Value) -> TestWorld {
        api.created(&api.call(Method::POST, &self.path("/play"), None, how.to_string()).await)
    }

    pub(crate) async fn withdraw(&self, api: &Api) {
        api.call(Method::DELETE, &self.path(""), Some(&self.key), "").await.ok();
    }
}

pub(crate) async fn try_publish(world: &TestWorld, request: Value) -> Reply {
    world.call(Method::POST, "/publish", request.to_string()).await
}

pub(crate) async fn publish(world: &TestWorld, request: Value) -> TestCreation {
    let reply = try_publish(world, request).await;
    assert_eq!(reply.status, 201, "{}", reply.text());
    let [id, key] = ["id", "key"].map(|name| reply.json()[name].as_str().unwrap().to_owned());
    TestCreation { id, key }
}

/// Of one page.
pub(crate) async fn titles(api: &Api, query: &str) -> Vec<String> {
    let page = api.get(&format!("/api/gallery?{query}")).await.ok().json();
    let creations = page["creations"].as_array().unwrap();
    creations.iter().map(|creation| creation["title"].as_str().unwrap().into()).collect()
}

#[tokio::test]
async fn a_creation_is_a_frozen_moment_that_outlives_its_world_and_goes_on_as_that_did() {
    let server = TestServer::start().await;
    let settings = json!({"scene": "forest-fire", "seed": 7, "speed": 30, "paused": true});
    let world = server.create(settings).await;
    world.step(5).await;
    let then = world.cells().await;
    world.step(20).await;
    let (later, old) = (world.cells().await, world.status().await);
    let words =
        json!({"title": " <b>Ash ", "author": "Ann", "description": "It\nburns.", "generation": 5});
    let creation = publish(&world, words).await;
    world.call(Method::DELETE, "", "").await.ok();

    let server = server.restart().await;
    let shown = creation.show(&server).await;
    assert_eq!(
        ["title", "author", "description", "generation", "own_rules"].map(|it| shown[it].clone()),
        [json!("<b>Ash"), json!("Ann"), json!("It burns."), json!(5), json!(false)]
    );
    let copy = creation.play(&server, json!({})).await;
    assert_eq!(copy.cells().await, then);
    copy.step(20).await;
    assert_eq!(copy.cells().await, later);
    let new = copy.status().await;
    assert_eq!((&new["name"], &new["unlisted"]), (&json!("<b>Ash"), &json!(true)));
    for field in ["speed", "seed", "edges", "rules_revision", "brush", "generation"] {
        assert_eq!(new[field], old[field], "{field}");
    }
    assert!(!server.get("/api/worlds").await.text().contains(&copy.id));

    let frames = gif_frames(&server.get(&creation.path("/animation.gif")).await.ok().body);
    assert!(frames.len() > 10 && frames[0] != frames[1]);
    assert!(server.get(&creation.path("/thumbnail.png")).await.ok().body.starts_with(b"\x89PNG"));

    let refusal = server.call(Method::DELETE, &creation.path(""), Some(&copy.keys.host), "").await;
    refusal.assert_error(401, "unauthorized");
    creation.withdraw(&server).await;
    for rest in ["", "/thumbnail.png", "/animation.gif"] {
        server.get(&creation.path(rest)).await.assert_error(404, "not_found");
    }
    assert_eq!(copy.cells().await, later);
}

#[tokio::test]
async fn a_remix_names_its_original_and_keeps_none_of_its_words_once_that_is_gone() {
    let server = TestServer::start().await;
    let original =
        publish(&server.paused_world().await, json!({"title": "First", "author": "Ann"})).await;
    let fork = original.play(&server, json!({})).await.fork(json!({})).await;
    let remix = publish(&fork.on(server.address), json!({"title": "Second"})).await;
    let named = json!({"id": original.id, "title": "First", "author": "Ann"});
    assert_eq!(remix.show(&server).await["remix_of"], named);
    assert_eq!(titles(&server, &format!("remix_of={}", original.id)).await, ["Second"]);

    original.withdraw(&server).await;
    let server = server.restart().await;
    let late = publish(&fork.on(server.address), json!({"title": "Third"})).await;
    for remix in [remix, late] {
        let unnamed = json!({"id": original.id, "title": null, "author": null});
        assert_eq!(remix.show(&server).await["remix_of"], unnamed);
    }
}

#[tokio::test]
async fn invented_rules_are_marked_found_and_started_from() {
    let server = TestServer::start().await;
    let classic = include_str!("../../engine/rules/classic.toml");
    let (before, rest) = classic.split_once("color = \"#").unwrap();
    let recoloured = format!("{before}color = \"#010203{}", &rest[6..]);
    publish(&server.create(json!({"rules": recoloured})).await, json!({"title": "Tinted"})).await;
    let rules =
        classic.replace("brick", "granite").replace("material = \"granite", "material = \"stone");
    let world = server.create(json!({"rules": rules, "width": 40, "paused": true})).await;
    world.intend(json!(line(4, [0, 0], [9, 0]))).await.ok();
    let creation = publish(&world, json!({"title": "Quarry"})).await;

    assert_eq!(titles(&server, "own_rules=true&search=classic").await, ["Quarry"]);
    assert_eq!(titles(&server, "search=GRANITE").await, ["Quarry"]);
    let empty = creation.play(&server, json!({"empty": true})).await.status().await;
    assert_eq!(empty["rules_revision"], world.status().await["rules_revision"]);
    assert_eq!((&empty["width"], &empty["population"]["granite"]), (&json!(40), &json!(0)));
}

#[tokio::test]
async fn pages_follow_each_other_while_more_is_published_and_bad_input_is_refused() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for number in 1..=3 {
        publish(&world, json!({"title": format!("Ünï {number}%")})).await;
    }
    let query = "search=%C3%BCN%C3%8F+%25&limit=2";
    assert_eq!(titles(&server, query).await, ["Ünï 3%", "Ünï 2%"]);
    let next = server.get(&format!("/api/gallery?{query}")).await.json()["next"].take();
    publish(&world, json!({"title": "Ünï 4%"})).await;
    let rest = format!("{query}&after={}", next.as_str().unwrap());
    assert_eq!(titles(&server, &rest).await, ["Ünï 1%"]);
    assert!(server.get(&format!("/api/gallery?{rest}")).await.json()["next"].is_null());

    assert!(titles(&server, "search=%00").await.is_empty());
    for path in ["/api/gallery/%00", "/api/gallery?remix_of=%00", "/api/gallery/x/animation.gif"] {
        server.get(path).await.assert_error(404, "not_found");
    }
    for query in ["after=x", "order=oldest", "limit=-1"] {
        server.get(&format!("/api/gallery?{query}")).await.assert_error(400, "malformed");
    }
    try_publish(&world, json!({})).await.assert_error(400, "malformed");
    for request in [
        json!({"title": " "}),
        json!({"title": "x".repeat(81)}),
        json!({"title": "a\0b"}),
        json!({"title": "a", "author": "x".repeat(33)}),
        json!({"title": "a", "description": "x".repeat(501)}),
    ] {
        try_publish(&world, request).await.assert_error(400, "out_of_range");
    }
}

#[tokio::test]
async fn viewers_do_not_publish_and_a_private_world_is_its_hosts_to_publish() {
    let server = TestServer::start().await;
    for (access, expected) in [
        ("open", [201, 403, 201, 201]),
        ("watch", [403, 403, 201, 201]),
        ("private", [401, 403, 403, 201]),
    ] {
        let world = server.create(json!({"access": access, "paused": true})).await;
        let (keys, path) = (&world.keys, world.path("/publish"));
        let keys = [None, Some(&*keys.viewer), Some(&keys.editor), Some(&keys.host)];
        for (key, status) in keys.into_iter().zip(expected) {
            let reply = server.call(Method::POST, &path, key, r#"{"title": "Mine"}"#).await;
            assert_eq!(reply.status, status, "{access}");
        }
    }
}
