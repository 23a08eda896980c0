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
        ("345/2/9", "H", Some("state 8"), false, Some("345/2/9")),
        ("B2-a/S12", "o", Some("is unknown"), true, None),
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
