//! Nodes that follow another's world. Many other modules also run through one: see `scripts/test`.

use futures_util::future::join_all;
use lifepool_client::protocol::{ErrorCode, Event, Intent, Moment, Role};
use lifepool_client::{Identity, Session};
use reqwest::Method;
use serde_json::json;

use crate::cluster::Cluster;
use crate::matches::TestMatch;
use crate::support::*;

async fn owned_by(node: &Process, settings: serde_json::Value) -> TestWorld {
    let world = node.api.create(settings).await;
    world.status().await;
    world
}

async fn metric(node: &Process, name: &str) -> u64 {
    let text = node.api.get("/metrics").await.text();
    text.lines()
        .find_map(|line| line.strip_prefix(&format!("lifepool_{name} "))?.parse().ok())
        .unwrap()
}

async fn join_with(world: &TestWorld, node: &Process, key: &str) -> Session {
    let url = format!("{}#key={key}", world.on(node.api.address).url());
    soon(Session::join(url.parse().unwrap(), Identity::builder().build())).await.unwrap()
}

#[tokio::test]
async fn a_crowd_on_other_nodes_costs_the_owner_one_stream_each_and_obeys_its_host() {
    let cluster = Cluster::new();
    let [owner, second, third] = cluster.nodes().await;
    let world =
        owned_by(&owner, json!({"width": 300, "height": 70, "paused": true, "access": "watch"}))
            .await;
    world.call(Method::PUT, "/cells", soup(300, 70, 2)).await.ok();
    let (here, there) = (world.on(second.api.address), world.on(third.api.address));
    let names: Vec<_> = (0..20).map(|number| format!("Fan {number}")).collect();
    let mut crowd =
        join_all(names.iter().zip([&here, &there].iter().cycle()).map(|(name, at)| at.join(name)))
            .await;
    assert_eq!(world.status().await["players"], 20);

    let before = metric(&owner, "frames_total").await;
    world.step(5).await;
    here.intend(json!(say("Welcome"))).await.ok();
    for fan in &mut crowd {
        soon(fan.until(|it| it.headcount() == 20 && it.chat().len() == 1)).await.unwrap();
        assert_eq!(fan.to_rle(), world.cells().await);
    }
    assert!(metric(&owner, "frames_total").await - before < 20);
    assert!(metric(&owner, "connections").await < 10);

    let stroke = line(4, [0, 0], [9, 0]);
    assert_eq!(code_of(crowd[0].apply(stroke.clone()).await), Some(ErrorCode::Forbidden));
    there.moderate("Fan 0", "promote").await.ok();
    soon(crowd[0].until(|it| it.you().role == Role::Editor)).await.unwrap();
    crowd[0].apply(stroke).await.unwrap();
    assert_eq!((crowd[0].replica().get(9, 0), crowd[0].undo_state().no_undo.clone()), (4, None));

    crowd[2].rewind(Some(Moment::builder().generation(2).build())).await.unwrap();
    soon(crowd[2].until(|it| it.live() == Some(5))).await.unwrap();
    assert_eq!(crowd[2].to_rle(), world.call(Method::GET, "/cells?generation=2", "").await.text());
    crowd[2].rewind(None).await.unwrap();
    world.assert_mirrored_by(&mut crowd[2]).await;

    here.moderate("Fan 1", "ban").await.ok();
    assert_eq!(code_of(soon(crowd[1].until(|_| false)).await), Some(ErrorCode::Banned));
    let again =
        Session::join(here.url().parse().unwrap(), Identity::builder().secret("Fan 1").build());
    assert_eq!(code_of(again.await), Some(ErrorCode::Banned));

    let editors =
        join_all([&owner, &second, &third].map(|node| join_with(&world, node, &world.keys.editor)))
            .await;
    there.call(Method::POST, "/keys/editor", "").await.ok();
    for mut editor in editors {
        assert_eq!(code_of(soon(editor.until(|_| false)).await), Some(ErrorCode::Unauthorized));
    }

    crowd.truncate(1);
    eventually(async || world.status().await["players"] == 1).await;
    there.call(Method::DELETE, "", "").await.ok();
    assert_eq!(code_of(soon(crowd[0].until(|_| false)).await), Some(ErrorCode::NotFound));
}

#[tokio::test]
async fn a_plan_reaches_only_its_team_though_all_share_a_node() {
    let cluster = Cluster::new();
    let [owner, other] = cluster.nodes().await;
    let game = TestMatch::start(&owner.api, json!({"rounds": 1})).await;
    game.state().await;
    let there = game.world.on(other.api.address);
    let mut sockets = Vec::new();
    for key in [&game.seats[0], &game.seats[1], &game.world.keys.host] {
        let mut socket = Raw::connect(&there).await;
        socket.send(json!({"type": "hello", "version": 1, "key": key})).await;
        socket.first(|event| matches!(event, Event::Frame(_)).then_some(())).await;
        sockets.push(socket);
    }
    game.plan_block(0, 0).await;
    game.world.intend(json!(say("That is all"))).await.ok();
    let mut seen = Vec::new();
    for socket in &mut sockets {
        let (mut spent, mut has_heard) = (0, false);
        let until_the_next_frame = |event| {
            match &event {
                Event::Plan(plan) => spent += plan.spent,
                Event::Chat { .. } => has_heard = true,
                _ => {}
            }
            (has_heard && matches!(event, Event::Frame(_))).then_some(())
        };
        socket.first(until_the_next_frame).await;
        seen.push(spent);
    }
    assert_eq!(seen, [4, 0, 0]);
}

#[tokio::test]
async fn a_large_world_is_followed_once_it_has_a_crowd_and_only_nodes_may_follow() {
    let cluster = Cluster::new();
    let [owner, other] = cluster.nodes().await;
    let world = owned_by(&owner, json!({"width": 1024, "height": 1400, "paused": true})).await;
    let (there, mut players) = (world.on(other.api.address), Vec::new());
    for (number, is_followed) in [(1, false), (2, false), (3, true)] {
        let mut player = there.join(&format!("Player {number}")).await;
        player.apply(line(4, [0, number], [1000, number])).await.unwrap();
        assert_eq!(metric(&other, "frames_total").await > 0, is_followed);
        players.push(player);
    }
    for player in &mut players {
        world.assert_mirrored_by(player).await;
        player.apply(Intent::Undo).await.unwrap();
    }

    for node in [&owner, &other] {
        let posing =
            node.api.with_header("connection", "upgrade").with_header("upgrade", "lifepool-link/1");
        posing.get(&format!("/cluster/follow/{}", world.id)).await.assert_error(403, "forbidden");
    }
}

#[tokio::test]
async fn a_stranger_is_not_given_the_history_that_another_client_of_its_node_asked_for() {
    let cluster = Cluster::new();
    let [owner, other] = cluster.nodes().await;
    let world = owned_by(&owner, json!({"access": "private", "paused": true})).await;
    let there = world.on(other.api.address);
    let [mut host, mut stranger] = [Raw::connect(&there).await, Raw::connect(&there).await];
    host.send(json!({"type": "hello", "version": 1, "key": world.keys.host})).await;
    host.send(json!({"type": "history"})).await;
    host.first(|event| matches!(event, Event::History(_)).then_some(())).await;
    owner.signal("STOP").await;
    host.send(json!({"type": "history"})).await;
    host.send(json!({"type": "ping"})).await;
    host.first(|event| (event == Event::Pong).then_some(())).await;
    stranger.send(json!({"type": "hello", "version": 1})).await;
    stranger.send(json!({"type": "history"})).await;
    // This node refuses it by itself, so it has taken the request before.
    stranger.send(json!({"type": "nonsense"})).await;
    stranger.first(|event| matches!(event, Event::Refused { .. }).then_some(())).await;
    owner.signal("CONT").await;
    assert!(matches!(stranger.first(Some).await, Event::Closing { retry: false, .. }));
}
