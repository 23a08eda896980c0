//! The gallery's moderation and limits, and its life through upgrades, backups and clusters.

use futures_util::future::join_all;
use lifepool_protocol::GalleryMode;
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::formats::{VERSION_1, folder_with};
use crate::gallery::{TestCreation, publish, titles, try_publish};
use crate::support::*;

async fn as_admin(api: &Api, method: Method, path: &str) -> Reply {
    api.call(method, path, Some(ADMIN_KEY), "").await
}

async fn set_mode(api: &Api, mode: &str) -> Reply {
    let body = json!({"mode": mode}).to_string();
    api.call(Method::PUT, "/api/admin/gallery", Some(ADMIN_KEY), body).await
}

async fn review(api: &Api) -> Value {
    as_admin(api, Method::GET, "/api/admin/gallery").await.ok().json()
}

async fn like(api: &Api, creation: &TestCreation, player: &str, method: Method) -> Reply {
    api.with_header("lifepool-player", player).call(method, &creation.path("/like"), None, "").await
}

async fn scenes(api: &Api) -> Vec<String> {
    let library = api.get("/api/library").await.json();
    let scenes = library["entries"].as_array().unwrap().iter().filter(|it| it["scene"] == true);
    scenes.map(|scene| scene["name"].as_str().unwrap().into()).collect()
}

#[tokio::test]
async fn reports_reach_the_admin_who_dismisses_them_or_removes_the_creation() {
    let server = TestServer::start().await;
    let creation = publish(&server.paused_world().await, json!({"title": "Odd"})).await;
    let report = async |player, reason: &str| {
        let (api, body) =
            (server.with_header("lifepool-player", player), json!({"reason": reason}));
        api.call(Method::POST, &creation.path("/report"), None, body.to_string()).await
    };
    report("ann", "").await.assert_error(400, "out_of_range");
    for player in ["ann", "ann", "ben"] {
        report(player, "It is\nrude").await.ok();
    }
    let item = review(&server).await["items"][0].take();
    assert_eq!((&item["reports"], &item["reasons"]), (&json!(2), &json!(["It is rude"])));

    for (method, path) in [
        (Method::GET, "/api/admin/gallery".into()),
        (Method::PUT, "/api/admin/gallery".into()),
        (Method::POST, creation.path("/approve")),
        (Method::POST, creation.path("/dismiss")),
    ] {
        server.call(method, &path, Some(&creation.key), "").await.assert_error(401, "unauthorized");
    }
    as_admin(&server, Method::POST, &creation.path("/dismiss")).await.ok();
    assert_eq!(review(&server).await["total"], 0);
    as_admin(&server, Method::DELETE, &creation.path("")).await.ok();
    server.get(&creation.path("")).await.assert_error(404, "not_found");
}

#[tokio::test]
async fn the_admin_requires_approval_or_turns_the_gallery_off_unless_a_setting_decides() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    set_mode(&server, "approval").await.ok();
    let creation = publish(&world, json!({"title": "Zzyzx"})).await;
    let (path, play) = (creation.path(""), creation.path("/play"));
    assert!(titles(&server, "search=zzyzx").await.is_empty());
    server.get(&creation.path("/thumbnail.png")).await.assert_error(404, "not_found");
    server.call(Method::POST, &play, None, "").await.assert_error(404, "not_found");
    assert_eq!(
        server.call(Method::GET, &path, Some(&creation.key), "").await.json()["waiting"],
        true
    );
    assert_eq!(review(&server).await["items"][0]["creation"]["title"], "Zzyzx");
    as_admin(&server, Method::POST, &creation.path("/approve")).await.ok();
    assert_eq!(titles(&server, "search=zzyzx").await, ["Zzyzx"]);

    set_mode(&server, "off").await.ok();
    let server = server.restart().await;
    for path in ["/api/gallery", &path, "/api/gallery/unknown"] {
        server.get(path).await.assert_error(403, "forbidden");
    }
    server.call(Method::POST, &play, None, "").await.assert_error(403, "forbidden");
    try_publish(&world.on(server.address), json!({"title": "No"}))
        .await
        .assert_error(403, "forbidden");
    creation.withdraw(&server).await;

    let fixed = Some(GalleryMode::Open);
    let server = TestServer::start_in(server.stop().await, |config| config.gallery = fixed).await;
    set_mode(&server, "off").await.assert_error(409, "conflict");
    assert_eq!(titles(&server, "limit=100").await, scenes(&server).await);
}

#[tokio::test]
async fn one_address_has_only_so_many_likes_and_creations_and_they_count_as_disk() {
    let server = TestServer::with(|config| {
        config.exempt.clear();
        let limits = &mut config.limits;
        (limits.votes_per_address, limits.creations_per_address) = (2, 2);
        limits.max_creation_kib = 16;
    })
    .await;
    let refused = |reply: Reply, status, limit: &str| {
        assert!(reply.status == status && reply.text().contains(limit), "{}", reply.text());
    };
    let disk = async || {
        let metrics = server.get("/metrics").await.text();
        let mut lines =
            metrics.lines().filter_map(|it| it.strip_prefix("lifepool_world_disk_bytes "));
        lines.next().unwrap().parse::<f64>().unwrap()
    };
    let world = server.create(json!({"width": 256, "height": 256, "paused": true})).await;
    let (first, second) = (
        publish(&world, json!({"title": "A"})).await,
        publish(&world, json!({"title": "B"})).await,
    );
    refused(try_publish(&world, json!({"title": "C"})).await, 409, "creations-per-address = 2");

    for (player, likes) in [("ann", 1), ("ann", 1), ("ben", 2)] {
        assert_eq!(like(&server, &first, player, Method::PUT).await.json()["likes"], likes);
    }
    refused(like(&server, &first, "eve", Method::PUT).await, 409, "votes-per-address = 2");
    assert_eq!(like(&server, &first, "ann", Method::DELETE).await.json()["liked"], false);
    assert_eq!(titles(&server, "order=liked&limit=2").await, ["A", "B"]);

    second.withdraw(&server).await;
    world.call(Method::PUT, "/cells", soup(256, 256, 7)).await.ok();
    refused(try_publish(&world, json!({"title": "C"})).await, 413, "max-creation-kib = 16");
    world.call(Method::PUT, "/cells", soup(160, 160, 7)).await.ok();
    let large = publish(&world, json!({"title": "C"})).await;
    let before = disk().await;
    large.withdraw(&server).await;
    assert!(before - disk().await > 9000.0);

    let server = TestServer::start_in(server.stop().await, |it| it.limits.max_creations = 1).await;
    refused(
        try_publish(&world.on(server.address), json!({"title": "C"})).await,
        409,
        "max-creations",
    );
}

#[tokio::test]
async fn an_upgraded_server_gets_the_scenes_once_and_a_backup_has_its_gallery_in_sqlite() {
    let server = TestServer::start_in(folder_with(VERSION_1), |_| ()).await;
    let mut expected = scenes(&server).await;
    assert_eq!(titles(&server, "search=lifepool&limit=100").await, expected);
    let first = server.get("/api/gallery?limit=1").await.json()["creations"][0].take();
    assert_eq!((&first["author"], &first["built_in"]), (&json!("Lifepool"), &json!(true)));
    let path = format!("/api/gallery/{}", first["id"].as_str().unwrap());
    as_admin(&server, Method::DELETE, &path).await.ok();
    let creation = publish(&server.paused_world().await, json!({"title": "Kept"})).await;
    expected[0] = "Kept".into();

    let restored = TempDir::new().unwrap();
    lifepool::backup(server.data.path(), &restored.path().join("lifepool.db")).unwrap();
    let server = TestServer::start_in(restored, |_| ()).await;
    assert_eq!(titles(&server, "limit=100").await, expected);
    creation.play(&server, json!({})).await;
}

#[tokio::test]
async fn every_node_has_the_same_gallery_in_a_cluster_and_it_migrates_out() {
    let (cluster, key) = (Cluster::new(), [("LIFEPOOL_ADMIN_KEY", ADMIN_KEY)]);
    let nodes = join_all([cluster.node_with(&key), cluster.node_with(&key)]).await;
    let (one, two) = (&nodes[0].api, &nodes[1].api);
    assert_eq!(titles(two, "limit=100").await, scenes(one).await);

    let world = one.paused_world().await;
    world.intend(json!(line(4, [0, 0], [9, 0]))).await.ok();
    let creation = publish(&world.on(two.address), json!({"title": "Wall"})).await;
    for (api, player) in [(one, "ann"), (two, "ann"), (two, "ben")] {
        like(api, &creation, player, Method::PUT).await.ok();
    }
    let (cells, page) = (world.cells().await, one.get("/api/gallery").await.json());
    assert_eq!(page["creations"][0]["likes"], 2);
    assert_eq!(creation.play(two, json!({})).await.cells().await, cells);
    set_mode(one, "off").await.ok();
    two.get("/api/gallery").await.assert_error(403, "forbidden");
    set_mode(two, "open").await.ok();

    join_all(nodes.into_iter().map(|node| node.end_with("TERM"))).await;
    let (data, url) = (TempDir::new().unwrap(), cluster.database.url());
    printed(lifepool().args(["migrate", &url]).arg(data.path()).output().await.unwrap());
    let server = TestServer::start_in(data, |_| ()).await;
    assert_eq!(server.get("/api/gallery").await.json(), page);
    assert_eq!(creation.play(&server, json!({})).await.cells().await, cells);
    creation.withdraw(&server).await;
}
