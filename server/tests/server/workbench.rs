//! Trying cells privately, identifying them, and going back to the last edit.

use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

const GLIDER: &str = "bo$2bo$3o!";

fn paste(pattern: &str, at: [i32; 2]) -> Value {
    json!({"type": "paste", "pattern": pattern, "at": at})
}

#[tokio::test]
async fn an_experiment_shows_what_the_world_would_do_and_changes_nothing() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let figures = [paste(GLIDER, [2, 2]), paste("2o$2o!", [20, 2])];
    world.intend(json!({"type": "draw", "figures": figures})).await.ok();
    let before = world.cells().await;
    let run = async |request: Value| world.call(Method::POST, "/try", request.to_string()).await;

    let area = json!({"x": 0, "y": 0, "width": 8, "height": 8});
    let found = run(json!({"area": area, "generations": 8, "frames": 5})).await.ok().json();
    assert_eq!(found["pattern"], format!("x = 3, y = 3, rule = B3/S23\n{GLIDER}\n"));
    let corners = [0, 4].map(|at| found["frames"][at]["ghost"]["area"]["x"].as_i64().unwrap());
    assert_eq!(corners, [4, 5]);
    // At the edge of this world a glider turns into a block, and on an open plane it flies on.
    for (open, population) in [(false, 4), (true, 5)] {
        let request =
            json!({"figures": [paste(GLIDER, [2, 2])], "generations": 4000, "open": open});
        let frame = &run(request).await.ok().json()["frames"][0];
        assert_eq!(frame["population"], population);
        assert_eq!(frame["ghost"]["area"]["y"] == 1002, open);
    }
    run(json!({"frames": 65})).await.assert_error(400, "out_of_range");
    assert_eq!(world.cells().await, before);
}

#[tokio::test]
async fn reset_goes_back_to_just_after_the_last_edit_that_is_in_effect() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.step(3).await;
    world.intend(json!({"type": "draw", "figures": [paste(GLIDER, [2, 2])]})).await.ok();
    let edited = world.cells().await;
    world.step(5).await;
    world.intend(json!(line(4, [20, 2], [22, 2]))).await.ok();
    world.intend(json!({"type": "undo"})).await.ok();
    assert_eq!(world.call(Method::GET, "/history", "").await.json()["last_edit"], 3);
    for _ in 0..2 {
        world.step(7).await;
        world.intend(json!({"type": "reset"})).await.ok();
        assert_eq!(world.cells().await, edited);
    }

    // Under B0, cells only mean the same in a generation of the same parity.
    world.intend(json!({"type": "rules", "rules": "B017/S01"})).await.ok();
    let edited = world.cells().await;
    world.step(3).await;
    world.intend(json!({"type": "reset"})).await.ok();
    assert_eq!(world.cells().await, edited);
}

#[tokio::test]
async fn the_command_and_the_route_identify_alike() {
    let server = TestServer::start().await;
    let world = server.create(json!({"rules": "Life", "paused": true})).await;
    let folder = TempDir::new().unwrap();
    let gun = server.get("/api/library/gosper-gun").await.text();
    for (pattern, expected) in [
        (
            "2o$2o!",
            json!({"kind": "still life", "period": 1, "apgcode": "xs4_33", "name": "Block"}),
        ),
        (
            "o$o$o!",
            json!({"kind": "oscillator", "period": 2, "displacement": [0, 0], "apgcode": "xp2_7"}),
        ),
        (
            "3o$o$bo!",
            json!({"kind": "spaceship", "displacement": [-1, -1], "apgcode": "xq4_153", "speed": "c/4 diagonal", "name": "Glider"}),
        ),
        (
            "bo2bo$o$o3bo$4o!",
            json!({"displacement": [-2, 0], "apgcode": "xq4_6frc", "speed": "c/2 orthogonal"}),
        ),
        ("2o50b2o$2o50b2o!", json!({"apgcode": "xs8_33yzy733", "name": null})),
        (
            "b2o$2o$bo!",
            json!({"kind": "other", "period": null, "settles": 1103, "name": "R-pentomino"}),
        ),
        ("6bo$2o$bo3b3o!", json!({"about": "It dies out in generation 130."})),
        ("2o$o!", json!({"settles": 1})),
        (
            &gun,
            json!({"kind": "other", "settles": null, "about": "It keeps growing: from generation 0 on, by 5 cells every 30 generations."}),
        ),
    ] {
        let file = folder.path().join("pattern.rle");
        std::fs::write(&file, pattern).unwrap();
        let found = printed(lifepool().arg("identify").arg(&file).output().await.unwrap());
        let found: Value = serde_json::from_str(&found).unwrap();
        assert_eq!(world.call(Method::POST, "/identify", pattern).await.ok().json(), found);
        for (key, value) in expected.as_object().unwrap() {
            assert_eq!(found[key], *value, "{found}");
        }
    }
    world
        .call(Method::POST, "/identify", "x = 2, y = 2\nb!")
        .await
        .assert_error(400, "bad_pattern");
}
