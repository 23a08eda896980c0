//! A pattern's name, author and comments, on their way through a world.

use reqwest::Method;
use serde_json::json;

use crate::support::*;

const CREDIT: &str = "#N Glider\n#O Richard K. Guy\n#C It flies at 45°.\n";
const GLIDER: &str = "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!";

async fn credit(world: &TestWorld, query: &str) -> String {
    let rle = world.call(Method::GET, &format!("/cells{query}"), "").await.ok().text();
    rle[..rle.find("x = ").unwrap()].into()
}

async fn draw(world: &TestWorld, figure: serde_json::Value) {
    world.intend(json!({"type": "draw", "figures": [figure]})).await.ok();
}

async fn paste(world: &TestWorld, file: &str, at: [i32; 2]) {
    let stamp = world.call(Method::POST, "/stamps", file).await.ok().json();
    draw(world, json!({"type": "paste", "pattern": stamp["pattern"], "at": at})).await;
}

#[tokio::test]
async fn credit_goes_with_the_cells_into_forks_files_and_replicas() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let file = format!("{CREDIT}{GLIDER}");
    let stamp = world.call(Method::POST, "/stamps", file.clone()).await.ok().json();
    assert_eq!(
        json!([stamp["name"], stamp["author"], stamp["comments"]]),
        json!(["Glider", "Richard K. Guy", ["It flies at 45°."]])
    );
    world.call(Method::PUT, "/cells", file).await.ok();
    world.step(4).await;
    world.assert_mirrored_by(&mut world.join("Ann").await).await;

    let server = server.restart().await;
    let world = world.on(server.address);
    let file = world.call(Method::GET, "/file", "").await.ok().body;
    let uploaded =
        server.created(&server.call(Method::POST, "/api/worlds/upload", None, file).await);
    for copy in [uploaded, world.fork(json!({"generation": 2})).await, world.clone()] {
        assert_eq!(credit(&copy, "?bounded=true").await, CREDIT);
    }
    for format in ["rle", "cells", "png"] {
        let file = world.call(Method::GET, &format!("/cells?format={format}"), "").await.ok().body;
        world.call(Method::PUT, "/cells", file).await.ok();
        assert_eq!(credit(&world, "").await, CREDIT, "{format}");
    }
    world.intend(json!({"type": "clear"})).await.ok();
    assert_eq!(credit(&world, "").await, "");
    world.intend(json!({"type": "undo"})).await.ok();
    assert_eq!(credit(&world, "").await, CREDIT);
}

#[tokio::test]
async fn each_pasted_pattern_is_credited_once_for_as_long_as_it_is_there() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for at in [[0, 0], [4, 0]] {
        paste(&world, &format!("{CREDIT}{GLIDER}"), at).await;
    }
    assert_eq!(credit(&world, "").await, CREDIT);
    paste(&world, "!Name: Block\nOO\nOO", [20, 10]).await;
    let both = "#C Includes Glider, by Richard K. Guy\n#C It flies at 45°.\n#C Includes Block\n";
    assert_eq!(credit(&world, "").await, both);
    paste(&world, &world.cells().await, [0, 0]).await;
    assert_eq!(credit(&world, "").await, both, "nothing piles up");
    world.intend(json!({"type": "undo"})).await.ok();

    world.intend(json!({"type": "resize", "width": 52, "height": 16})).await.ok();
    assert_eq!(credit(&world, "?x=29&y=9&width=4&height=4").await, "#N Block\n");
    assert_eq!(credit(&world, "?x=0&y=0&width=8&height=8").await, "");
    draw(&world, json!({"type": "erase", "area": {"x": 29, "y": 9, "width": 4, "height": 4}}))
        .await;
    assert_eq!(credit(&world, "").await, CREDIT);
}
