//! Connecting to PostgreSQL, and moving worlds into it and out.

use futures_util::future::join_all;
use lifepool_client::protocol::Intent;
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use crate::cluster::Cluster;
use crate::support::*;

async fn assert_refused(url: &str, cause: &str) {
    let output =
        lifepool().args(["--listen", "127.0.0.1:0", "--database", url]).output().await.unwrap();
    assert!(!String::from_utf8_lossy(&output.stderr).contains("sesame"), "{output:?}");
    assert_fails(output, cause);
}

#[tokio::test]
async fn nodes_that_start_together_make_one_set_of_tables_worlds_and_admin_key() {
    let cluster = Cluster::new();
    let (mut keys, nodes) = (0, join_all((0..4).map(|_| cluster.node_with(&[]))).await);
    for node in nodes {
        assert_eq!(
            node.api.get("/api/worlds").await.ok().json()["worlds"].as_array().unwrap().len(),
            3
        );
        keys += node.rest_of_output().await.matches("#key=").count();
    }
    assert_eq!(keys, 1);

    cluster.database.sql("UPDATE lifepool_format SET version = 99");
    assert_refused(&cluster.database.url(), "needs a newer Lifepool").await;
}

#[tokio::test]
async fn tls_is_used_and_verified_as_the_url_says_and_no_error_shows_the_password() {
    let cluster = Cluster::new();
    let make = || rcgen::generate_simple_self_signed(["127.0.0.1".into()]).unwrap();
    let (made, [own, foreign]) =
        (make(), [(); 2].map(|()| tempfile::NamedTempFile::new().unwrap()));
    std::fs::write(&own, made.cert.pem()).and(std::fs::write(&foreign, make().cert.pem())).unwrap();
    let (certificate, key) = (made.cert.pem(), made.signing_key.serialize_pem());
    cluster.database.sql("ALTER ROLE lifepool PASSWORD 'sesame'");
    cluster.database.use_tls([&certificate, &key, &certificate], "scram-sha-256", "");
    let url = cluster.database.url().replace('@', ":sesame@");
    let verifying = |roots: &std::path::Path| {
        format!("{url}?sslmode=verify-full&sslrootcert={}", roots.display())
    };

    for url in [url.clone(), format!("{url}?sslmode=require"), verifying(own.path())] {
        cluster.node_with(&[("LIFEPOOL_DATABASE", &url)]).await;
    }
    assert_refused(&verifying(foreign.path()), "certificate").await;
    assert_refused(&verifying("missing.pem".as_ref()), "missing.pem cannot be read").await;
    assert_refused(&format!("{url}?sslmode=disable"), "no encryption").await;
    assert_refused(&format!("{url}?sslmode=perhaps"), "sslmode is").await;
    assert_refused(&url.replace("sesame", "sesame2"), "password authentication failed").await;
    assert_refused(&url.replace("postgres://", "mysql://"), "give a URL such as").await;
    cluster.database.halt();
    assert_refused(&url, "Cannot use the database").await;
}

#[tokio::test]
async fn a_data_folder_goes_into_postgres_and_back_with_its_history() {
    let (cluster, first, last) = (Cluster::new(), TempDir::new().unwrap(), TempDir::new().unwrap());
    let (url, [from, back]) =
        (cluster.database.url(), [&first, &last].map(|it| it.path().to_str().unwrap()));
    let migrate =
        async |from: &str, to: &str| lifepool().args(["migrate", from, to]).output().await.unwrap();
    assert_fails(migrate(from, &url).await, "no data folder");
    assert_fails(migrate(&url, back).await, "no Lifepool server has used it");

    let mut server = Process::start(first.path()).await;
    let admin_key = server.line_with("#key=").await.split_once("#key=").unwrap().1.to_owned();
    let world = server.api.paused_world().await;
    let mut ann = world.join("Ann").await;
    let [step, save] = [Intent::Step { generations: 3000 }, Intent::Save { name: "One".into() }];
    for intent in [line(1, [3, 3], [20, 3]), step, save, line(4, [0, 0], [9, 0])] {
        ann.apply(intent).await.unwrap();
    }
    let observe = async |server: &Process| {
        server.api.call(Method::GET, "/api/admin", Some(&admin_key), "").await.ok();
        let world = world.on(server.api.address);
        let get = async |rest| world.call(Method::GET, rest, "").await.ok().text();
        join_all(["/cells", "/cells?generation=2", "/cells?save=0", "/history", "/keys"].map(get))
            .await
    };
    let original = observe(&server).await;
    assert_fails(migrate(from, &url).await, "in use by another Lifepool server");
    server.end_with("TERM").await;
    for _again in 0..2 {
        assert!(printed(migrate(from, &url).await).ends_with(": 4\n"));
    }

    let node = cluster.node_with(&[]).await;
    assert_eq!(observe(&node).await, original);
    assert_fails(migrate(&url, back).await, "Stop every node first");
    world.on(node.api.address).intend(json!(line(4, [0, 1], [0, 1]))).await.ok();
    let changed = observe(&node).await;
    node.end_with("TERM").await;
    assert_fails(migrate(&url, from).await, "nothing was copied");
    printed(migrate(&url, back).await);

    let server = Process::start(last.path()).await;
    assert_eq!(observe(&server).await, changed);
    let world = world.on(server.api.address);
    world.join("Ann").await.apply(Intent::Undo).await.unwrap();
    assert_eq!(world.status().await["population"]["brick"], 1);
}
