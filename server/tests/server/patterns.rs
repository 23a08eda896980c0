//! Pattern files into and out of a served world.

use reqwest::Method;
use serde_json::{Value, json};

use crate::support::{Reply, TestServer, TestWorld, gif_frames, line, soup};

async fn stamp(world: &TestWorld, file: &str) -> Reply {
    world.call(Method::POST, "/stamps", file).await
}

fn paste(pattern: &Value) -> Value {
    json!({"type": "draw", "figures": [{"type": "paste", "pattern": pattern, "at": [0, 0]}]})
}

#[tokio::test]
async fn a_stamp_is_pasted_however_large_it_is() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 400, "height": 400, "paused": true})).await;
    let small = stamp(&world, "!Name: Hook\nOO\nO").await.ok().json();
    assert_eq!(
        (&small["name"], &small["portable"], &small["warning"]),
        (&json!("Hook"), &json!(true), &Value::Null)
    );
    world.intend(paste(&small["pattern"])).await.ok();
    assert!(world.cells().await.ends_with("\n2A$A!\n"));

    let file = soup(400, 400, 7);
    let twin = world.fork(json!({})).await;
    twin.call(Method::PUT, "/cells", file.clone()).await.ok();
    let large = stamp(&world, &file).await.ok().json();
    assert_eq!(large["portable"], false);
    world.intend(json!({"type": "clear"})).await.ok();
    world.intend(paste(&large["pattern"])).await.ok();

    let server = server.restart().await;
    let (world, twin) = (world.on(server.address), twin.on(server.address));
    assert!(world.cells().await == twin.cells().await);
    world.intend(paste(&large["pattern"])).await.assert_error(404, "not_found");
}

#[tokio::test]
async fn a_stamp_for_other_rules_says_so() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for (rule, cells, warning, pastable, new_world) in [
        ("B3/S23", "o", None, true, Some("classic")),
        ("classic", "F", None, true, Some("classic")),
        ("23/36", "o", Some("for the rule B36/S23"), true, Some("B36/S23")),
        ("tides", "F", Some("for the rule tides"), true, Some("tides")),
        ("345/2/9", "H", Some("for the rule 345/2/9"), false, Some("345/2/9")),
        ("B2-a/S12", "o", Some("for the rule B2-a/S12"), true, Some("B2-a/S12")),
        ("Loops", "H", Some("needs the file Loops.rule"), false, None),
    ] {
        let stamp =
            stamp(&world, &format!("x = 1, y = 1, rule = {rule}\n{cells}!")).await.ok().json();
        assert_eq!(
            stamp["warning"].as_str().map(|told| told.contains(warning.unwrap())),
            warning.map(|_| true)
        );
        assert_eq!(
            (&stamp["pastable"], stamp["new_world"].is_object()),
            (&json!(pastable), new_world.is_some())
        );
        if let Some(name) = new_world {
            assert_eq!(
                server.create(stamp["new_world"].clone()).await.status().await["rules"],
                name
            );
        }
    }
    for nothing in ["x = 3, y = 3\n!", "Dear all,"] {
        stamp(&world, nothing).await.assert_error(400, "bad_pattern");
    }
}

#[tokio::test]
async fn a_stamp_keeps_its_surface_and_its_place_on_it() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for (comment, suffix, edges, cells) in [
        ("", ":T12,10", "wrap", "4$6.A$7.A$5.3A!"),
        ("#CXRLE Pos=-6,1", ":P12,10", "dead", "6$.A$2.A$3A!"),
    ] {
        let file = format!("{comment}\nx = 3, y = 3, rule = B3/S23{suffix}\nbo$2bo$3o!");
        let read = stamp(&world, &file).await.ok().json();
        assert!(read["warning"].as_str().unwrap().contains("a world of 12 × 10 cells"));
        let settings = &read["new_world"];
        assert_eq!(
            json!([settings["width"], settings["height"], settings["edges"]]),
            json!([12, 10, edges])
        );

        let own = server.create(settings.clone()).await;
        assert_eq!(stamp(&own, &file).await.ok().json()["warning"], Value::Null);
        let area = &read["ghost"]["area"];
        let margin =
            |side: &str| (settings[side].as_i64().unwrap() - area[side].as_i64().unwrap()) / 2;
        let mut centred = paste(&read["pattern"]);
        centred["figures"][0]["at"] = json!([margin("width"), margin("height")]);
        own.intend(centred).await.ok();
        assert_eq!(own.cells().await.lines().last(), Some(cells));
        own.call(Method::PUT, "/cells", file).await.ok();
        assert_eq!(own.cells().await.lines().last(), Some(cells));
    }
}

#[tokio::test]
async fn a_stamp_warns_of_what_no_world_here_can_do() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for (rule, warning, has_new_world) in [
        ("LifeHistory", "state 6", true),
        ("classic:T0,20", "is not supported", false),
        ("classic:T9000,20", "a world of 9000 × 20 cells", false),
    ] {
        let read =
            stamp(&world, &format!("x = 3, y = 2, rule = {rule}\n2AF$2A!")).await.ok().json();
        assert!(read["warning"].as_str().unwrap().contains(warning), "{read}");
        assert_eq!(
            (read["new_world"].is_object(), &read["pastable"]),
            (has_new_world, &json!(true))
        );
    }
}

#[tokio::test]
async fn a_bounded_export_tells_golly_the_edges() {
    let server = TestServer::start().await;
    for (edges, species, rule, bounded_rule) in [
        ("dead", 1, "classic", "B3/S23:P12,10"),
        ("dead", 4, "classic", "classic:P12,10"),
        ("wrap", 1, "classic:T12,10", "B3/S23:T12,10"),
    ] {
        let settings = json!({"width": 12, "height": 10, "edges": edges, "paused": true});
        let world = server.create(settings).await;
        world.intend(json!(line(species, [0, 0], [2, 0]))).await.ok();
        let bounded = world.call(Method::GET, "/cells?bounded=true", "").await.ok().text();
        assert!(
            bounded.starts_with(&format!("x = 12, y = 10, rule = {bounded_rule}\n3")),
            "{bounded}"
        );
        assert!(world.cells().await.starts_with(&format!("x = 12, y = 10, rule = {rule}\n3")));
    }
}

#[tokio::test]
async fn a_world_or_a_part_of_it_is_exported() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.intend(json!(line(1, [1, 1], [3, 1]))).await.ok();
    world.intend(json!(line(4, [9, 9], [9, 9]))).await.ok();
    let get = async |query: &str| world.call(Method::GET, &format!("/cells?{query}"), "").await;
    assert_eq!(
        get("x=0&y=0&width=4&height=2").await.text(),
        "x = 4, y = 2, rule = B3/S23\n$b3o!\n"
    );
    assert_eq!(get("x=0&y=0&width=4&height=2&format=cells").await.text(), "....\n.OOO\n");
    for bad in ["format=bmp", "x=1"] {
        get(bad).await.assert_error(400, "malformed");
    }
    get("format=cells").await.assert_error(400, "out_of_range");

    let other = server.paused_world().await;
    other.call(Method::PUT, "/cells", get("format=png").await.ok().body).await.ok();
    assert_eq!(other.cells().await, world.cells().await);
}

#[tokio::test]
async fn a_gif_follows_the_timeline_with_its_edits_and_goes_on_past_the_present() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.step(2).await;
    world.intend(json!(line(5, [9, 9], [9, 9]))).await.ok();
    world.step(1).await;
    let film =
        async |query: &str| world.call(Method::GET, &format!("/animation.gif?{query}"), "").await;

    let file = film("from=1&generations=3").await.ok().body;
    let water = |pixels: &Vec<u8>| pixels.iter().filter(|pixel| **pixel == 5).count() / (16 * 16);
    assert_eq!(gif_frames(&file).iter().map(water).collect::<Vec<_>>(), [0, 1, 9, 25]);
    assert_eq!(world.status().await["generation"], 3);

    let told = film("from=1&generations=3&progress=true").await.ok().body;
    let lines = String::from_utf8(told.strip_suffix(&file[..]).unwrap().into()).unwrap();
    assert!(
        lines.ends_with(&format!("{{\"percent\":100}}\n{{\"bytes\":{}}}\n", file.len())),
        "{lines}"
    );
    assert!(film("x=99&y=0&width=1&height=1&progress=true").await.text().contains("out_of_range"));
    film("generations=601&every=1").await.assert_error(400, "out_of_range");
}
