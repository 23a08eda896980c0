//! One address with no key cannot take what the others need.

use futures_util::future::join_all;
use serde_json::json;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpSocket;

use crate::support::*;

const EVE: &str = "192.0.2.1";

/// Each address gets a quarter of its memory. Returns the server, and the way to it for Eve and for Ann.
async fn server_with(memory_mib: u32) -> (TestServer, [Api; 2]) {
    let server = TestServer::with(|config| {
        (config.exempt, config.trusted_proxies) = (Vec::new(), vec!["127.0.0.1".parse().unwrap()]);
        (config.limits.max_memory_mib, config.limits.work_percent) = (memory_mib, 1000);
    });
    let server = server.await;
    let ways = [EVE, "192.0.2.2"].map(|ip| server.with_header("x-forwarded-for", ip));
    (server, ways)
}

async fn memory_mib(server: &Api) -> f64 {
    let text = server.get("/metrics").await.text();
    let line = text.lines().find_map(|line| line.strip_prefix("lifepool_world_memory_bytes "));
    line.unwrap().parse::<f64>().unwrap() / f64::from(1 << 20)
}

#[tokio::test]
async fn answers_that_nobody_reads_are_counted_and_bounded_for_their_address() {
    let (server, [eve, ann]) = server_with(128).await;
    let world = ann.create(json!({"width": 3000, "height": 3000, "paused": true})).await;
    let (path, mut sockets) = (world.path("/cells?format=cells"), Vec::new());
    for expected in ["HTTP/1.1 200", "HTTP/1.1 429"] {
        let (socket, mut status) = (TcpSocket::new_v4().unwrap(), [0; 12]);
        socket.set_recv_buffer_size(4096).unwrap();
        let mut socket = socket.connect(server.address).await.unwrap();
        let request =
            format!("GET {path} HTTP/1.1\r\nHost: localhost\r\nX-Forwarded-For: {EVE}\r\n\r\n");
        socket.write_all(request.as_bytes()).await.unwrap();
        soon(socket.read_exact(&mut status)).await.unwrap();
        assert_eq!(status, expected.as_bytes());
        sockets.push(socket);
    }
    assert!(memory_mib(&server).await > 17.0);
    eve.get(&world.path("")).await.ok();
    let answer = ann.get(&path).await.ok();
    assert_eq!(
        (answer.body.len(), answer.headers["content-length"].to_str().unwrap()),
        (3000 * 3001, "9003000")
    );
    drop(sockets);
    eventually(async || memory_mib(&server).await < 10.0).await;
}

#[tokio::test]
async fn small_worlds_that_grow_are_held_to_their_share_by_every_way_of_growing() {
    let (server, [eve, ann]) = server_with(16).await;
    let worlds =
        join_all((0..12).map(|_| eve.create(json!({"width": 8, "height": 8, "paused": true}))))
            .await;
    let resize = |side| json!({"type": "resize", "width": side, "height": side});
    for world in &worlds {
        for intent in [resize(1000), json!({"type": "save", "name": "Large"}), resize(8)] {
            world.intend(intent).await.ok();
        }
    }
    let [undo, load] = [json!({"type": "undo"}), json!({"type": "load_save", "save": 0})];
    let scatter = |seed| {
        let area = json!({"x": 0, "y": 0, "width": 1000, "height": 1000});
        json!({"type": "draw", "figures": [{"type": "scatter", "species": 4, "percent": 50, "seed": seed, "area": area}]})
    };
    for intent in [undo, load, resize(1000), scatter(1), scatter(2)] {
        let mut refused = 0;
        for world in &worlds {
            refused +=
                usize::from(world.intend(intent.clone()).await.text().contains("address-percent"));
        }
        assert!(refused >= 3, "{intent} was refused {refused} times");
        assert!(memory_mib(&server).await < 5.0, "after {intent}");
    }
    worlds[11].intend(json!(line(4, [0, 0], [3, 0]))).await.ok();
    ann.create(json!({"width": 1000, "height": 1000})).await.status().await;
    assert_eq!(server.health().await["status"], "ok");
}

#[tokio::test]
async fn a_world_whose_history_outgrows_the_memory_is_paused_and_health_says_so() {
    let server = TestServer::with(|config| config.limits.max_memory_mib = 1).await;
    let world =
        server.create(json!({"width": 900, "height": 900, "rules": "B2/S", "paused": true})).await;
    let mut ann = world.join("Ann").await;
    // A client that falls behind misses notices.
    ann.subscribe(Vec::new()).await.unwrap();
    let area = json!({"x": 0, "y": 0, "width": 900, "height": 900});
    let scatter = json!({"type": "draw", "figures": [{"type": "scatter", "species": 1, "percent": 30, "area": area}]});
    for intent in [scatter, json!({"type": "speed", "speed": 1_000_000})] {
        world.intend(intent).await.ok();
    }
    ann.submit(lifepool_protocol::Intent::Pause { paused: false }).await.unwrap();
    let pick = |event| match event {
        lifepool_protocol::Event::Notice(notice) if notice.name == "The server" => {
            Some(notice.text)
        }
        _ => None,
    };
    assert!(first(&mut ann, pick).await.contains("max-memory-mib"));
    assert_eq!(world.status().await["paused"], true);
    let health = server.health().await;
    assert_eq!(
        (&health["status"], &health["nearly_full"]),
        (&json!("degraded"), &json!(["max-memory-mib"]))
    );
}
