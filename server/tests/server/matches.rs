//! Matches, through their routes and sockets.

use lifepool_protocol::{Event, MatchPhase};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

pub(crate) struct TestMatch {
    pub(crate) world: TestWorld,
    pub(crate) seats: Vec<String>,
}

impl TestMatch {
    pub(crate) async fn start(api: &Api, request: Value) -> Self {
        let reply = api.call(Method::POST, "/api/matches", None, request.to_string()).await;
        let world = api.created(&reply);
        Self { world, seats: serde_json::from_value(reply.json()["seats"].take()).unwrap() }
    }

    pub(crate) async fn get(&self, team: usize, rest: &str) -> Reply {
        self.world.api.call(Method::GET, &self.world.path(rest), Some(&self.seats[team]), "").await
    }

    pub(crate) async fn intend(&self, team: usize, intent: Value) -> Reply {
        let path = self.world.path("/intents");
        self.world.api.call(Method::POST, &path, Some(&self.seats[team]), intent.to_string()).await
    }

    pub(crate) async fn state(&self) -> Value {
        self.world.status().await["match"].take()
    }

    /// In a corner of the team's home, or further down.
    pub(crate) async fn plan_block(&self, team: usize, down: i64) {
        let own = self.state().await["teams"][team].take();
        let [x, y] = ["x", "y"].map(|it| own["home"][it].as_i64().unwrap());
        let area = json!({"x": x, "y": y + down, "width": 2, "height": 2});
        let block = json!({"type": "rectangle", "species": own["species"], "area": area});
        self.intend(team, json!({"type": "draw", "figures": [block]})).await.ok();
    }

    pub(crate) async fn until_over(&self) -> Value {
        eventually(async || self.state().await["phase"] == "over").await;
        self.state().await
    }
}

#[tokio::test]
async fn plans_outlast_a_restart_land_together_and_the_larger_side_wins() {
    let server = TestServer::start().await;
    let mut game = TestMatch::start(&server, json!({"rounds": 1})).await;
    game.plan_block(0, 0).await;
    game.plan_block(0, 4).await;
    game.intend(0, json!({"type": "ready"})).await.ok();
    assert_eq!(game.state().await["phase"], "waiting");
    game.plan_block(1, 0).await;

    let server = server.restart().await;
    game.world = game.world.on(server.address);
    assert_eq!(
        (game.state().await["phase"].take(), game.get(1, "").await.json()["plan"]["spent"].take()),
        (json!("planning"), json!(4))
    );
    game.intend(1, json!({"type": "ready"})).await.ok();
    game.intend(1, json!(line(2, [45, 30], [45, 30]))).await.assert_error(409, "conflict");
    let state = game.until_over().await;
    assert_eq!((&state["winner"], &state["scores"][59]), (&json!(0), &json!([8, 4])));
    assert_eq!(game.world.status().await["generation"], 60);
}

#[tokio::test]
async fn the_clock_starts_once_both_seats_are_used_and_ends_the_round() {
    let server = TestServer::start().await;
    let game = TestMatch::start(&server, json!({"seconds": 1})).await;
    game.plan_block(1, 0).await;
    assert_eq!(game.state().await["seconds_left"], Value::Null);
    game.get(0, "").await.ok();
    let state = game.until_over().await;
    assert_eq!((&state["winner"], &state["round"]), (&json!(1), &json!(1)));
}

#[tokio::test]
async fn the_computer_has_no_key_and_plans_by_itself() {
    let server = TestServer::start().await;
    let game =
        TestMatch::start(&server, json!({"computer": "hard", "rounds": 1, "arena": "siege"})).await;
    assert_eq!(game.seats.len(), 1);
    game.plan_block(0, 0).await;
    game.intend(0, json!({"type": "ready"})).await.ok();
    assert_eq!(game.until_over().await["winner"], 1);
    game.intend(0, json!({"type": "rematch"})).await.ok();
    assert_eq!(game.state().await["phase"], "planning");
}

#[tokio::test]
async fn a_plan_is_shared_with_the_team_and_with_nobody_else_on_any_route_or_socket() {
    let server = TestServer::start().await;
    let game = TestMatch::start(&server, json!({})).await;
    let world = &game.world;
    let join = async |key: &str, player: &str| {
        let mut raw = Raw::connect(world).await;
        raw.send(json!({"type": "hello", "version": 1, "key": key, "player": player})).await;
        raw.first(|event| matches!(event, Event::Frame(_)).then_some(())).await;
        raw
    };
    let (mut ann, mut mate) =
        (join(&game.seats[0], "ann").await, join(&game.seats[0], "mate").await);
    let others = [join(&game.seats[1], "eve").await, join(&world.keys.host, "host").await];
    let views = async || {
        let mut views = Vec::new();
        for key in [&game.seats[1], &world.keys.host, ADMIN_KEY] {
            for rest in [
                "",
                "/cells",
                "/file",
                "/history",
                "/thumbnail.png",
                "/look-ahead",
                "/cell?x=9&y=30",
            ] {
                views.push(server.call(Method::GET, &world.path(rest), Some(key), "").await.body);
            }
        }
        views
    };
    let before = views().await;
    let stroke = json!(line(1, [9, 30], [11, 30]));
    ann.send(json!({"type": "cursor", "at": [9.0, 30.0]})).await;
    ann.send(json!({"type": "draft", "figures": [stroke]})).await;
    assert_eq!(ann.outcome(1, stroke).await, None);
    mate.first(|event| matches!(event, Event::Plan(plan) if plan.spent == 3).then_some(())).await;
    assert!(views().await == before);
    assert_ne!(
        game.get(0, "/look-ahead").await.ok().body,
        game.get(1, "/look-ahead").await.ok().body
    );

    assert_eq!(ann.outcome(2, json!({"type": "ready"})).await, None);
    for mut other in others {
        let mut is_ready = false;
        let until_the_frame = other.first(|event| {
            match event {
                Event::Plan(plan) => assert_eq!((plan.team, plan.spent), (1, 0)),
                Event::Drafts { drafts } => assert_eq!(drafts, []),
                Event::Match(it) => {
                    is_ready = it.phase == MatchPhase::Planning && it.teams[0].ready
                }
                _ => {}
            }
            is_ready.then_some(())
        });
        until_the_frame.await;
    }
}

#[tokio::test]
async fn not_even_its_host_changes_a_match_and_bad_requests_are_refused() {
    let server = TestServer::start().await;
    for (request, status) in [
        (json!({"rounds": 0}), 400),
        (json!({"seconds": 9999}), 400),
        (json!({"arena": "moon"}), 404),
    ] {
        assert_eq!(
            server.call(Method::POST, "/api/matches", None, request.to_string()).await.status,
            status
        );
    }
    let game = TestMatch::start(&server, json!({})).await;
    game.world.intend(json!(line(1, [9, 30], [11, 30]))).await.assert_error(403, "forbidden");
    let paste = |x| json!({"type": "draw", "figures": [{"type": "paste", "pattern": "3o!", "at": [x, 30]}]});
    game.intend(0, paste(7)).await.assert_error(403, "forbidden");
    game.intend(0, paste(8)).await.ok();
    game.world.call(Method::PUT, "/cells", "3o!").await.assert_error(403, "forbidden");
    for intent in [
        json!({"type": "step"}),
        json!({"type": "pause", "paused": false}),
        json!({"type": "resize", "width": 9, "height": 9}),
        json!({"type": "rules", "rules": "Life"}),
        json!({"type": "restore", "generation": 0}),
        json!({"type": "configure", "edges": "wrap"}),
    ] {
        game.world.intend(intent.clone()).await.assert_error(403, "forbidden");
        game.intend(0, intent).await.assert_error(403, "forbidden");
    }
    server
        .paused_world()
        .await
        .intend(json!({"type": "ready"}))
        .await
        .assert_error(409, "conflict");
}
