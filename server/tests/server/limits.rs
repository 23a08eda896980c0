//! Past each limit comes a refusal that names it, and a class meets none.

use std::time::Duration;

use futures_util::future::join_all;
use lifepool::{Config, Limits};
use lifepool_client::protocol::{ErrorCode, Event, Intent, Refusal, Request};
use lifepool_client::{Error, Identity, Session};
use reqwest::Method;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use crate::support::*;

async fn limited(change: impl FnOnce(&mut Limits)) -> TestServer {
    TestServer::with(|config| {
        config.exempt.clear();
        change(&mut config.limits);
    })
    .await
}

#[track_caller]
fn assert_names(reply: Reply, status: u16, setting: &str) {
    assert!(
        reply.status == status && reply.text().contains(&format!("limit: {setting} =")),
        "{}",
        reply.text()
    );
    assert_eq!(reply.headers.contains_key("retry-after"), status == 429);
}

async fn first_refusal(session: &mut Session, intent: impl Fn() -> Intent) -> Refusal {
    let refused = async {
        loop {
            if let Err(Error::Refused(refusal)) = session.apply(intent()).await {
                return refusal;
            }
        }
    };
    soon(refused).await
}

#[tokio::test(flavor = "multi_thread")]
async fn a_class_of_forty_behind_one_address_meets_no_limit() {
    let server = limited(|_| ()).await;
    let (world, library) = (server.paused_world().await, server.get("/api/library").await.json());
    let pupil = async |number: i32| {
        let api = Api::at(server.address).with_header("lifepool-player", &number.to_string());
        let mut session = world.join(&number.to_string()).await;
        for entry in library["entries"].as_array().unwrap() {
            api.get(&format!("/api/library/{}", entry["id"].as_str().unwrap())).await.ok();
        }
        api.paused_world().await.fork(json!({})).await;
        for x in 0..120 {
            session.submit(line(1, [x % 32, number % 16], [0, 0])).await.unwrap();
            session.point(Some([1.0, 1.0])).await.unwrap();
        }
        session.submit(say("Done")).await.unwrap();
        while !session.is_saved() {
            let update = soon(session.next()).await.unwrap();
            assert!(
                matches!(&update, lifepool_client::Update::Event(it) if !matches!(it, Event::Refused { .. })),
                "{update:?}"
            );
        }
        session
    };
    assert_eq!(join_all((0..40).map(pupil)).await.len(), 40);
}

#[tokio::test]
async fn each_rate_stops_one_player_and_not_the_next() {
    type Case = (fn(&mut Limits), &'static str, fn() -> Intent);
    let cases: [Case; 4] = [
        (|it| it.intents_per_second = 1, "intents-per-second", || Intent::Pause { paused: true }),
        (|it| it.cells_per_second = 2, "cells-per-second", || line(1, [0, 0], [31, 0])),
        (|it| it.chat_per_minute = 4, "chat-per-minute", || say("Hi")),
        (|it| it.work_percent = 1, "work-percent", || Intent::Step { generations: 100_000 }),
    ];
    for (change, setting, intent) in cases {
        let server = limited(change).await;
        let world = server.paused_world().await;
        let refusal = first_refusal(&mut world.join("Eve").await, intent).await;
        assert!(refusal.error == ErrorCode::RateLimited && refusal.retry_after.is_some());
        assert!(refusal.message.contains(setting), "{refusal}");
        world.join("Ann").await.apply(intent()).await.unwrap();
    }
}

#[tokio::test]
async fn new_identities_share_their_address_and_an_allowance_comes_back() {
    let server =
        limited(|limits| (limits.intents_per_second, limits.address_factor) = (1, 1)).await;
    let world = server.paused_world().await;
    let clear = async |player: u32| {
        let api = server.with_header("lifepool-player", &player.to_string());
        api.call(Method::POST, &world.path("/intents"), None, r#"{"type": "clear"}"#).await
    };
    let refused =
        join_all((0..30).map(clear)).await.into_iter().find(|reply| reply.status == 429).unwrap();
    assert!(refused.text().contains("your network"));
    assert_names(refused, 429, "intents-per-second");
    server
        .call(Method::POST, &world.path("/intents"), Some(ADMIN_KEY), r#"{"type": "clear"}"#)
        .await
        .ok();
    eventually(async || clear(99).await.status == 200).await;
}

#[tokio::test]
async fn a_flood_of_messages_or_requests_is_cut_off() {
    let server =
        limited(|limits| (limits.messages_per_second, limits.requests_per_second) = (25, 1)).await;
    let world = server.paused_world().await;
    let mut raw = Raw::join(&world).await;
    for _ in 0..200 {
        raw.send(json!(Request::Cursor { at: None })).await;
    }
    assert_eq!(raw.closing().await, (ErrorCode::RateLimited, true, 1013));
    let replies = join_all((0..80).map(|_| server.get("/api/library/glider"))).await;
    assert_names(
        replies.into_iter().find(|reply| reply.status != 200).unwrap(),
        429,
        "requests-per-second",
    );
}

#[tokio::test]
async fn sizes_have_limits() {
    let server =
        limited(|limits| (limits.max_message_bytes, limits.max_upload_mib) = (500, 1)).await;
    let world = server.paused_world().await;
    assert_names(
        world.call(Method::POST, "/intents", vec![b' '; 501]).await,
        413,
        "max-message-bytes",
    );
    let head = format!(
        "PUT {} HTTP/1.1\r\nHost: x\r\nContent-Length: 1048577\r\n\r\n",
        world.path("/cells")
    );
    assert!(answer_to(&server, &head).await.contains("max-upload-mib"));
    let mut raw = Raw::join(&world).await;
    raw.send_message(vec![0; 501]).await;
    assert_eq!(raw.closing().await.0, ErrorCode::TooLarge);
}

/// All that comes before the server closes the connection.
async fn answer_to(server: &TestServer, request: &str) -> String {
    let (mut socket, mut answer) =
        (TcpStream::connect(server.address).await.unwrap(), String::new());
    socket.write_all(request.as_bytes()).await.unwrap();
    soon(socket.read_to_string(&mut answer)).await.unwrap();
    answer
}

#[tokio::test]
async fn slow_headers_bodies_and_hellos_time_out() {
    let server =
        limited(|it| (it.header_seconds, it.body_seconds, it.hello_seconds) = (1, 1, 1)).await;
    let world = server.paused_world().await;
    let (silent, half, body, hello) = tokio::join!(
        answer_to(&server, ""),
        answer_to(&server, "GET /healthz HTTP/1.1\r\n"),
        answer_to(&server, "POST /api/worlds HTTP/1.1\r\nHost: x\r\nContent-Length: 9\r\n\r\n{"),
        async { Raw::connect(&world).await.closing().await.0 },
    );
    assert_eq!((&*silent, half.contains(" 200 "), hello), ("", false, ErrorCode::Timeout));
    assert!(body.contains("408") && body.contains("body-seconds"), "{body}");
}

#[tokio::test]
async fn connections_are_counted_for_each_address_and_in_all() {
    type Case = (fn(&mut Limits), &'static str);
    let cases: [Case; 2] = [
        (|it| it.connections_per_address = 2, "connections-per-address"),
        (|it| it.max_connections = 2, "max-connections"),
    ];
    for (change, setting) in cases {
        let server = limited(change).await;
        let join = || {
            Session::join(
                format!("{}/w/commons", server.address).parse().unwrap(),
                Identity::default(),
            )
        };
        let (first, _second) = (join().await.unwrap(), join().await.unwrap());
        assert!(join().await.err().unwrap().to_string().contains(setting));
        assert_names(server.get("/api/worlds").await, 429, setting);
        server.get("/healthz").await.ok();
        drop(first);
        eventually(async || join().await.is_ok()).await;
    }
}

#[tokio::test]
async fn a_full_world_still_lets_its_host_in() {
    let server = limited(|limits| limits.max_players = 1).await;
    let world = server.paused_world().await;
    let _ann = world.join("Ann").await;
    assert_eq!(Raw::join(&world).await.closing().await, (ErrorCode::Full, true, 1013));
    let url = format!("{}#key={}", world.url(), world.keys.host);
    Session::join(url.parse().unwrap(), Identity::default()).await.unwrap();
}

#[tokio::test]
async fn worlds_are_counted_for_each_address_and_in_all_across_a_restart() {
    let tight = |config: &mut Config| {
        config.exempt.clear();
        config.trusted_proxies = vec!["127.0.0.1".parse().unwrap()];
        (
            config.limits.worlds_per_address,
            config.limits.max_worlds,
            config.limits.max_running_worlds,
        ) = (1, 5, 3);
    };
    let create = async |server: &TestServer, from: &str, body: &str| {
        server
            .with_header("x-forwarded-for", from)
            .call(Method::POST, "/api/worlds", None, body)
            .await
    };
    let server = TestServer::with(tight).await;
    let first = server.created(&create(&server, "2001:db8::1", "{}").await);
    let server = TestServer::start_in(server.stop().await, tight).await;
    eventually(async || server.health().await["loaded_worlds"] == 3).await;
    assert_names(create(&server, "2001:db8::2", "{}").await, 409, "worlds-per-address");
    assert_names(
        create(&server, "192.0.2.1", r#"{"keep_running": true}"#).await,
        409,
        "max-running-worlds",
    );
    create(&server, "192.0.2.1", "{}").await.ok();
    assert_names(create(&server, "192.0.2.2", "{}").await, 409, "max-worlds");
    first.on(server.address).call(Method::DELETE, "", "").await.ok();
    create(&server, "2001:db8::2", "{}").await.ok();
}

#[tokio::test]
async fn on_one_server_memory_bounds_new_and_growing_worlds() {
    let server = limited(|limits| (limits.max_memory_mib, limits.address_percent) = (2, 100)).await;
    let (small, large) = (server.paused_world().await, json!({"width": 1200, "height": 1200}));
    let hog = server.create(large.clone()).await;
    assert_names(
        server.call(Method::POST, "/api/worlds", None, large.to_string()).await,
        429,
        "max-memory-mib",
    );
    let resize = json!({"type": "resize", "width": 1200, "height": 1200});
    assert_names(small.intend(resize.clone()).await, 429, "max-memory-mib");
    small.intend(json!(line(4, [0, 0], [3, 0]))).await.ok();
    hog.call(Method::DELETE, "", "").await.ok();
    eventually(async || small.intend(resize.clone()).await.status == 200).await;
}

#[tokio::test]
async fn on_one_server_an_address_gets_only_its_part_of_the_memory() {
    let server = limited(|limits| limits.max_memory_mib = 4).await;
    let large = json!({"width": 900, "height": 900}).to_string();
    server.call(Method::POST, "/api/worlds", None, &*large).await.ok();
    assert_names(
        server.call(Method::POST, "/api/worlds", None, &*large).await,
        429,
        "address-percent",
    );
    server.call(Method::POST, "/api/worlds", Some(ADMIN_KEY), large).await.ok();
}

#[tokio::test]
async fn a_full_disk_stops_the_world_that_filled_it_and_not_the_others() {
    let server = limited(|limits| (limits.max_disk_mib, limits.address_percent) = (1, 100)).await;
    let small = server.paused_world().await;
    let hog = server.create(json!({"width": 1800, "height": 1800, "paused": true})).await;
    hog.call(Method::PUT, "/cells", soup(1800, 1800, 7)).await.ok();
    let paint = json!(line(4, [0, 0], [3, 0]));
    assert_names(hog.intend(paint.clone()).await, 409, "max-disk-mib");
    assert_names(server.call(Method::POST, "/api/worlds", None, "").await, 409, "max-disk-mib");
    small.intend(paint).await.ok();
}

#[tokio::test]
async fn only_abandoned_worlds_of_ordinary_visitors_expire() {
    let server =
        TestServer::with(|config| config.expire_after = Some(Duration::from_secs(2))).await;
    let (visited, admins) = (
        server.paused_world().await,
        server.call(Method::POST, "/api/worlds", Some(ADMIN_KEY), "").await,
    );
    let _ann = visited.join("Ann").await;
    let abandoned = server.paused_world().await;
    eventually(async || abandoned.call(Method::GET, "?peek=true", "").await.status == 404).await;
    for id in [&visited.id, &server.created(&admins).id, "commons"] {
        server.get(&format!("/api/worlds/{id}")).await.ok();
    }
}

#[tokio::test]
async fn intents_within_the_rate_are_applied_however_many_after_them_are_refused() {
    let server = limited(|limits| limits.intents_per_second = 1).await;
    let world = server.create(json!({"scene": "spirals", "paused": true})).await;
    let mut ann = world.join("Ann").await;
    ann.submit(Intent::Step { generations: 5000 }).await.unwrap();
    for _ in 0..40 {
        ann.submit(Intent::Step { generations: 1 }).await.unwrap();
    }
    soon(ann.until(Session::is_saved)).await.unwrap();
    assert!((5004..5040).contains(&ann.replica().generation()));
}
