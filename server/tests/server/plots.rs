//! Plots, their walls, and budgets of paint.

use lifepool_client::protocol::{ErrorCode, Event, Intent};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

async fn intend(world: &TestWorld, player: &str, intent: Value) -> Reply {
    let api = world.api.with_header("lifepool-player", player);
    api.call(Method::POST, &world.path("/intents"), None, intent.to_string()).await
}

fn claim(x: i32, side: u32, walled: bool) -> Value {
    json!({"type": "claim", "area": {"x": x, "y": 10, "width": side, "height": side}, "walled": walled})
}

fn row(species: u8, y: i32, from: i32, to: i32) -> Value {
    json!(line(species, [from, y], [to, y]))
}

async fn count(world: &TestWorld, species: &str) -> u64 {
    world.status().await["population"][species].as_u64().unwrap()
}

/// Ann has a plot from 10, 10 to 19, 19.
async fn with_anns_plot(server: &TestServer, walled: bool) -> TestWorld {
    let world = server.create(json!({"width": 48, "height": 32, "paused": true})).await;
    world.intend(json!({"type": "save", "name": "Empty"})).await.ok();
    intend(&world, "eve", row(6, 12, 12, 14)).await.ok();
    intend(&world, "ann", claim(10, 10, walled)).await.assert_error(403, "forbidden");
    world
        .intend(json!({"type": "configure", "plots": {"per_player": 1, "max_cells": 100}}))
        .await
        .ok();
    intend(&world, "ann", claim(10, 10, walled)).await.ok();
    world
}

#[tokio::test]
async fn a_claim_keeps_to_the_hosts_size_and_number_and_clear_of_others() {
    let server = TestServer::start().await;
    let world = with_anns_plot(&server, false).await;
    for (player, intent, status) in [
        ("ann", claim(30, 5, false), 409),
        ("ben", claim(19, 5, false), 409),
        ("ben", claim(30, 11, false), 400),
        ("ben", claim(44, 5, false), 400),
        ("ben", claim(30, 0, false), 400),
        ("ben", claim(i32::MAX, u32::MAX, false), 400),
        ("ben", json!({"type": "free_plot", "plot": 0}), 403),
        ("ben", claim(20, 10, false), 200),
        ("ann", json!({"type": "free_plot", "plot": 0}), 200),
        ("ann", claim(30, 5, false), 200),
    ] {
        assert_eq!(intend(&world, player, intent.clone()).await.status, status, "{intent}");
    }
}

#[tokio::test]
async fn nobody_else_but_a_host_changes_a_plot_by_any_intent_or_route() {
    let server = TestServer::start().await;
    let world = with_anns_plot(&server, false).await;
    intend(&world, "ann", row(4, 15, 10, 19)).await.ok();
    let plot = async || {
        world.call(Method::GET, "/cells?x=10&y=10&width=10&height=10", "").await.ok().text()
    };
    let (before, all) = (plot().await, json!({"x": 0, "y": 0, "width": 48, "height": 32}));
    let draw = |figure| json!({"type": "draw", "figures": [figure]});
    for intent in [
        json!({"type": "undo"}),
        row(1, 15, 11, 13),
        json!({"type": "clear"}),
        json!({"type": "resize", "width": 12, "height": 12}),
        json!({"type": "restore", "generation": 0, "before": 0}),
        json!({"type": "load_save", "save": 0}),
        json!({"type": "rules", "rules": "Life"}),
    ] {
        intend(&world, "eve", intent).await.assert_error(403, "forbidden");
    }
    server
        .call(Method::PUT, &world.path("/cells"), None, "3o!")
        .await
        .assert_error(403, "forbidden");
    for intent in [
        row(1, 15, 0, 47),
        draw(json!({"type": "fill", "species": 3, "at": [0, 0]})),
        draw(json!({"type": "paste", "pattern": "9o!", "at": [5, 15], "replace": true})),
        draw(json!({"type": "erase", "area": all})),
        json!({"type": "undo"}),
    ] {
        intend(&world, "eve", intent).await.ok();
        assert_eq!(plot().await, before);
    }
    assert!(count(&world, "builder").await > 500);
    world.intend(row(0, 15, 10, 19)).await.ok();
    assert_eq!(count(&world, "brick").await, 0);
}

#[tokio::test]
async fn a_friend_paints_in_a_plot_only_while_they_are_let_in() {
    let server = TestServer::start().await;
    let world = with_anns_plot(&server, false).await;
    let mut ben = world.join("Ben").await;
    intend(&world, "ann", json!({"type": "change_plot", "plot": 0, "let_in": ben.you().id}))
        .await
        .ok();
    let plot = first(&mut ben, |event| match event {
        Event::Plots { mut plots } => plots.pop().filter(|plot| !plot.guests.is_empty()),
        _ => None,
    });
    let guest = plot.await.guests.remove(0);
    assert_eq!(guest.name, "Ben");
    ben.apply(line(4, [11, 15], [13, 15])).await.unwrap();
    intend(&world, "ann", json!({"type": "change_plot", "plot": 0, "shut_out": guest.person}))
        .await
        .ok();
    for intent in [line(0, [11, 15], [13, 15]), Intent::Undo] {
        assert_eq!(code_of(ben.apply(intent).await), Some(ErrorCode::Forbidden));
    }
}

#[tokio::test]
async fn a_flood_stops_at_a_wall_also_after_a_restart_until_the_host_drops_it() {
    let server = TestServer::start().await;
    let world = with_anns_plot(&server, true).await;
    intend(&world, "ann", row(0, 12, 12, 14)).await.ok();
    intend(&world, "eve", row(5, 0, 0, 0)).await.ok();
    world.step(30).await;
    let server = server.restart().await;
    let world = world.on(server.address);
    world.step(30).await;
    assert_eq!(count(&world, "void").await, 100);
    intend(&world, "eve", row(5, 15, 15, 15)).await.assert_error(403, "forbidden");

    let finale = json!({"per_player": 1, "max_cells": 100, "walls": false});
    world.intend(json!({"type": "configure", "plots": finale})).await.ok();
    world.step(5).await;
    assert_eq!(count(&world, "void").await, 0);
}

#[tokio::test]
async fn a_budget_starts_full_refuses_an_edit_whole_outlasts_a_restart_and_refills() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 128, "height": 16, "paused": true})).await;
    let budget = |per_second: f64| json!({"type": "configure", "budget": {"cells": 100, "per_second": per_second}});
    world.intend(budget(-1.0)).await.assert_error(400, "out_of_range");
    world.intend(budget(0.0)).await.ok();
    intend(&world, "ann", row(4, 0, 0, 100)).await.assert_error(403, "forbidden");
    intend(&world, "ann", row(4, 0, 0, 59)).await.ok();
    intend(&world, "ann", json!({"type": "clear"})).await.assert_error(403, "forbidden");
    let server = server.restart().await;
    let world = world.on(server.address);
    intend(&world, "ann", row(4, 1, 0, 40)).await.assert_error(403, "forbidden");
    intend(&world, "ann", row(4, 0, 0, 99)).await.ok();
    world.intend(row(4, 2, 0, 127)).await.ok();
    assert_eq!(count(&world, "brick").await, 228);

    world.intend(json!({"type": "clear"})).await.ok();
    let clear = world.call(Method::GET, "/history", "").await.json()["marks"]
        .as_array()
        .unwrap()
        .last()
        .unwrap()["gesture"]
        .clone();
    intend(&world, "ann", json!({"type": "revert", "gesture": clear}))
        .await
        .assert_error(403, "forbidden");

    let mut ben = world.join("Ben").await;
    ben.submit(line(4, [0, 3], [9, 3])).await.unwrap();
    first(&mut ben, |event| matches!(event, Event::BudgetLeft { cells: 90 }).then_some(())).await;
    world.intend(budget(200.0)).await.ok();
    eventually(async || intend(&world, "ann", row(4, 4, 0, 99)).await.status == 200).await;
}

#[tokio::test]
async fn newcomers_from_one_address_share_the_paint_of_fifty() {
    let server = TestServer::with(|config| config.exempt.clear()).await;
    let world = server.create(json!({"width": 16, "height": 64, "paused": true})).await;
    world.intend(json!({"type": "configure", "budget": {"cells": 10, "per_second": 0}})).await.ok();
    for y in 0..52 {
        let reply = intend(&world, &format!("newcomer {y}"), row(4, y, 0, 9)).await;
        assert_eq!(reply.status, if y < 50 { 200 } else { 403 });
    }
}
