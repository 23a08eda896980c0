//! The campaign, and playing, making and sharing challenges.

use std::fs;

use lifepool_engine::Challenge;
use lifepool_protocol::{AttemptPhase, Event};
use reqwest::Method;
use serde_json::{Value, json};

use crate::gallery::{publish, titles, try_publish};
use crate::support::*;

pub(crate) async fn play_first(api: &Api, request: Value) -> TestWorld {
    let path = "/api/challenges/plug-the-leak/play";
    let world = api.created(&api.call(Method::POST, path, None, request.to_string()).await);
    world.intend(json!({"type": "speed", "speed": 1000})).await.ok();
    world
}

/// The hole in its wall is at 12, 7 and 12, 8.
pub(crate) fn bricks(x: i32, from: i32, to: i32) -> Value {
    json!(line(4, [x, from], [x, to]))
}

pub(crate) async fn run(world: &TestWorld) -> Value {
    world.intend(json!({"type": "pause", "paused": false})).await.ok();
    eventually(async || world.status().await["paused"] == true).await;
    world.status().await["attempt"].take()
}

async fn record(world: &TestWorld) -> Value {
    world.call(Method::POST, "/record", "").await.ok().json()
}

#[tokio::test]
async fn every_challenge_is_lost_with_nothing_and_won_by_its_solution_which_sets_its_stars() {
    let ids = printed(lifepool().args(["challenges", "list"]).output().await.unwrap());
    assert!(ids.lines().count() >= 24);
    assert_eq!(ids.lines().count(), fs::read_dir("library/challenges").unwrap().count() - 1);
    for id in ids.lines() {
        let challenge =
            Challenge::read(&fs::read(format!("library/challenges/{id}.toml")).unwrap()).unwrap();
        let solution = challenge
            .read_solution(&fs::read(format!("tests/solutions/{id}.rle")).unwrap())
            .unwrap();
        assert_eq!(
            challenge.definition().stars.map(|it| it[1]),
            Some(solution.len() as u32),
            "{id}"
        );
        assert!(!challenge.definition().hints.is_empty(), "{id}");
        let phases = [Vec::new(), solution].map(|it| challenge.run(it).unwrap().finish().phase());
        assert_eq!(phases, [AttemptPhase::Lost, AttemptPhase::Won], "{id}");
    }
}

#[tokio::test]
async fn the_command_tries_a_solution_and_refuses_one_that_breaks_the_allowance() {
    let folder = tempfile::TempDir::new().unwrap();
    let try_with = async |challenge: &str, rle: &str| {
        fs::write(folder.path().join("mine.rle"), rle).unwrap();
        lifepool()
            .args(["challenges", "try", challenge])
            .arg(folder.path().join("mine.rle"))
            .output()
            .await
            .unwrap()
    };
    for (challenge, rle, won, cells) in [
        ("plug-the-leak", "x = 32, y = 16\n7$12.D$12.D!", true, 2),
        ("library/challenges/plug-the-leak.toml", "x = 32, y = 16\n7$12.D!", false, 1),
    ] {
        let outcome: Value =
            serde_json::from_str(&printed(try_with(challenge, rle).await)).unwrap();
        assert_eq!((&outcome["won"], &outcome["cells"]), (&json!(won), &json!(cells)));
    }
    assert_fails(
        try_with("plug-the-leak", "x = 32, y = 16\n30.D!").await,
        "cannot be placed at 30, 0",
    );
    assert_fails(
        try_with("plug-the-leak", "x = 32, y = 16\n8.4D$8.4D$8.4D$8.4D$8.4D!").await,
        "20 cells",
    );
    assert_fails(try_with("plug-the-leak", "D!").await, "the world's size");
    assert_fails(try_with("no-such-thing", "D!").await, "neither a file nor an id");
}

#[tokio::test]
async fn friends_lose_try_again_with_their_cells_kept_and_win_and_that_outlasts_a_restart() {
    let server = TestServer::start().await;
    let world = play_first(&server, json!({})).await;
    let mut ben = world.join("Ben").await;
    world.intend(bricks(12, 7, 7)).await.ok();
    let lost = run(&world).await;
    world.intend(json!({"type": "redo"})).await.assert_error(409, "nothing_to_do");
    assert_eq!(world.status().await["attempt"], lost);
    assert_eq!((&lost["phase"], &lost["goals"][0]["state"]), (&json!("lost"), &json!("failed")));
    first(&mut ben, |event| {
        matches!(event, Event::Attempt(it) if it.phase == AttemptPhase::Lost).then_some(())
    })
    .await;
    world.assert_mirrored_by(&mut ben).await;
    assert_eq!(json!(ben.replica().generation()), lost["generation"]);

    ben.apply(line(4, [12, 8], [12, 8])).await.unwrap();
    assert_eq!(ben.replica().generation(), 0);
    world.assert_mirrored_by(&mut ben).await;
    let won = run(&world).await;
    assert_eq!((&won["phase"], &won["best"], &won["stars"]), (&json!("won"), &json!(2), &json!(3)));

    let server = server.restart().await;
    let attempt = world.on(server.address).status().await["attempt"].take();
    assert_eq!(
        (&attempt["phase"], &attempt["cells"], &attempt["best"]),
        (&json!("placing"), &json!(2), &json!(2))
    );
}

#[tokio::test]
async fn only_what_is_allowed_can_be_placed_and_the_start_cannot_be_changed() {
    let server = TestServer::start().await;
    let world = play_first(&server, json!({})).await;
    let start = world.cells().await;
    for intent in [
        bricks(30, 0, 1),
        json!({"type": "paint", "species": 4, "points": [[10, 0], [10, 15]], "size": 3}),
        json!(line(6, [10, 0], [10, 0])),
        json!({"type": "resize", "width": 9, "height": 9}),
        json!({"type": "rules", "rules": "Life"}),
    ] {
        world.intend(intent).await.assert_error(403, "forbidden");
    }
    world.call(Method::PUT, "/cells", "o!").await.assert_error(403, "forbidden");
    let all = json!({"x": 0, "y": 0, "width": 32, "height": 16});
    for taking_back in [
        json!({"type": "draw", "figures": [{"type": "erase", "area": all}]}),
        json!({"type": "clear"}),
        json!({"type": "undo"}),
    ] {
        world.intend(bricks(10, 0, 3)).await.ok();
        assert_ne!(world.cells().await, start);
        world.intend(taking_back).await.ok();
        assert_eq!(world.cells().await, start);
    }
}

#[tokio::test]
async fn the_record_is_a_count_until_one_has_won_and_watching_it_wins_nothing() {
    let server = TestServer::start().await;
    let best = play_first(&server, json!({"solution": "x = 32, y = 16\n7$12.D$12.D!"})).await;
    assert_eq!(record(&best).await, json!({"cells": null, "solution": null}));
    run(&best).await;
    assert_eq!(record(&best).await["cells"], 2);

    let other = play_first(&server, json!({})).await;
    assert_eq!(record(&other).await, json!({"cells": 2, "solution": null}));
    other.intend(bricks(11, 6, 9)).await.ok();
    assert_eq!(run(&other).await["best"], 4);
    other
        .intend(json!({"type": "demonstrate", "solution": record(&other).await["solution"]}))
        .await
        .ok();
    eventually(async || other.status().await["paused"] == true).await;
    let attempt = other.status().await["attempt"].take();
    assert_eq!(
        (&attempt["phase"], &attempt["cells"], &attempt["best"]),
        (&json!("won"), &json!(2), &json!(4))
    );
}

#[tokio::test]
async fn an_author_must_win_once_before_sharing_as_a_file_a_link_or_in_the_gallery() {
    let server = TestServer::start().await;
    let sandbox =
        server.create(json!({"width": 16, "height": 8, "paused": true, "speed": 1000})).await;
    sandbox.intend(json!(line(5, [0, 0], [0, 0]))).await.ok();
    sandbox.step(2).await;
    let mut definition = json!({
        "title": "<b>Dam", "brief": "Dry feet.", "allow": [{"species": "brick", "cells": 20}],
        "zones": [{"name": "end", "area": {"x": 15, "y": 0, "width": 1, "height": 8}}],
        "goals": [{"species": "water", "zone": "end", "at_most": 0, "until": 30}],
    });
    let world =
        server.created(&sandbox.call(Method::POST, "/challenge", definition.to_string()).await);
    world.call(Method::GET, "/challenge", "").await.assert_error(409, "conflict");
    try_publish(&world, json!({"title": "Dam"})).await.assert_error(409, "conflict");
    world.intend(bricks(8, 0, 7)).await.ok();
    assert_eq!(run(&world).await["phase"], "won");

    let file = world.call(Method::GET, "/challenge", "").await.ok().body;
    let by_link = publish(&world, json!({"title": "Hidden dam", "unlisted": true})).await;
    publish(&world, json!({"title": "Dam"})).await;
    assert_eq!(titles(&server, "challenges=true").await, ["Dam"]);
    let played = by_link.play(&server, json!({})).await;
    assert_eq!(record(&played).await["cells"], 8);
    for copy in
        [server.created(&server.call(Method::POST, "/api/challenges", None, file).await), played]
    {
        assert_eq!(run(&copy).await["phase"], "lost");
        copy.intend(bricks(9, 0, 7)).await.ok();
        copy.intend(bricks(11, 0, 0)).await.ok();
        assert_eq!(run(&copy).await["stars"], 2);
    }

    definition["goals"][0]["until"] = json!(3);
    let trivial =
        server.created(&world.call(Method::POST, "/challenge", definition.to_string()).await);
    assert_eq!(run(&trivial).await["best"], 0);
    trivial.call(Method::GET, "/challenge", "").await.assert_error(409, "conflict");
}
