//! Settings, the admin key, logs and metrics.

use std::fs;

use lifepool::Limits;
use lifepool_client::{Identity, Session, Update};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn a_flag_overrides_a_variable_which_overrides_the_file() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("lifepool.toml");
    let text = "max-worlds = 11\nmax_disk_mib = 12\nmax-memory-mib = 13\nonly-admins-create = true\nexempt = [\"10.0.0.0/8\", \"::1\"]";
    fs::write(&file, format!("{text}\nadmin-key = \"{ADMIN_KEY}\"")).unwrap();
    let mut command = lifepool();
    command
        .arg("serve")
        .env("LIFEPOOL_CONFIG", &file)
        .env("LIFEPOOL_MAX_WORLDS", "21")
        .env("LIFEPOOL_MAX_DISK_MIB", "22");
    let server = Process::start_as(command, data.path(), &["--max-worlds", "31"]).await;
    let gauges = server.api.call(Method::GET, "/api/admin", Some(ADMIN_KEY), "").await.ok().json()
        ["gauges"]
        .take();
    let limit = |name: &str| {
        gauges.as_array().unwrap().iter().find(|it| it["setting"] == name).unwrap()["limit"].clone()
    };
    assert_eq!(["max-worlds", "max-disk-mib", "max-memory-mib"].map(limit), [31, 22, 13]);
    assert_eq!(server.api.get("/api/worlds").await.json()["only_admins_create"], true);
}

#[tokio::test]
async fn every_variable_may_be_empty_or_the_default_that_the_guide_gives() {
    let data = TempDir::new().unwrap();
    let rows = include_str!("../../../docs/hosting.md")
        .lines()
        .filter_map(|line| line.strip_prefix("| `"));
    let rows =
        rows.filter_map(|row| row.split_once("` | ")).filter(|(name, _)| !name.contains('_'));
    let variable = |name: &str| format!("LIFEPOOL_{}", name.replace('-', "_").to_uppercase());
    let defaults: Vec<_> = rows
        .map(|(name, rest)| (variable(name), rest.split(" |").next().unwrap().trim_matches('`')))
        .collect();
    assert!(
        defaults.iter().any(|it| it.1 == "never") && defaults.iter().any(|it| it.1 == "65,536")
    );
    for is_empty in [true, false] {
        let mut command = lifepool();
        let value =
            |default: &'static str| if is_empty || default.contains(' ') { "" } else { default };
        command
            .envs(defaults.iter().map(|(name, default)| (name, value(default))))
            .env("LIFEPOOL_CONFIG", "");
        let server = Process::start_as(command, data.path(), &[]).await;
        assert_eq!(server.api.get("/api/worlds").await.json()["max_side"], 4096);
        server.end_with("TERM").await;
    }
}

#[tokio::test]
async fn a_bad_setting_is_named() {
    let data = TempDir::new().unwrap();
    let file = data.path().join("lifepool.toml");
    let serve = || {
        let mut command = lifepool();
        command.args(["--listen", "127.0.0.1:0", "--data"]).arg(data.path());
        command
    };
    for (text, cause) in [
        ("max-wrolds = 3", "max-wrolds: there is no such setting. Did you mean max-worlds?"),
        ("max-worlds = 0", "lifepool.toml: max-worlds: \"0\" will not do"),
        ("max-side = [1, 2]", "max-side: give a number"),
        ("exempt = [\"10.0.0.0/99\"]", "exempt: \"10.0.0.0/99\" will not do: give an address"),
        ("log-format = \"xml\"", "is not one of text, json"),
        ("\nadmin-key = a-secret-that-is-not-quoted", "lifepool.toml, line 2"),
        ("admin-key = \"a-secret\"", "admin-key must be 16 or more"),
    ] {
        fs::write(&file, text).unwrap();
        let output = serve().arg("--config").arg(&file).output().await.unwrap();
        assert!(!String::from_utf8_lossy(&output.stderr).contains("a-secret"));
        assert_fails(output, cause);
    }
    assert_fails(
        serve().env("LIFEPOOL_MAX_PLAYERS", "many").output().await.unwrap(),
        "--max-players",
    );
}

#[test]
fn the_guide_gives_every_limit_with_its_default() {
    let guide = include_str!("../../../docs/hosting.md").replace(',', "");
    for (name, _, value) in Limits::default().settings() {
        assert!(guide.contains(&format!("| `{}` | {value} |", name.replace('_', "-"))), "{name}");
    }
}

#[tokio::test]
async fn the_admin_key_is_printed_once_and_a_given_one_takes_its_place() {
    let data = TempDir::new().unwrap();
    let mut server = Process::start(data.path()).await;
    let printed = server.line_with("/admin#key=").await.rsplit('=').next().unwrap().to_owned();
    let private = server.api.create(json!({"access": "private", "name": "Hidden"})).await;
    server.end_with("TERM").await;
    let search =
        std::process::Command::new("grep").args(["-rq", &printed]).arg(data.path()).status();
    assert_eq!(search.unwrap().code(), Some(1), "the key is stored");

    let server = Process::start(data.path()).await;
    let overview = server.api.call(Method::GET, "/api/admin", Some(&printed), "").await.ok().json();
    assert!(
        overview["worlds"]
            .as_array()
            .unwrap()
            .iter()
            .any(|it| it["status"]["id"] == *private.id && it["loaded"] == false)
    );
    assert!(!server.rest_of_output().await.contains("key"));

    let server = Process::start_with(data.path(), &["--admin-key", ADMIN_KEY]).await;
    server
        .api
        .call(Method::GET, "/api/admin", Some(&printed), "")
        .await
        .assert_error(401, "unauthorized");
}

#[tokio::test]
async fn logs_are_json_on_request_and_neither_they_nor_metrics_hold_a_key() {
    let data = TempDir::new().unwrap();
    let (log, mut command) = (data.path().join("log"), lifepool());
    command.env("RUST_LOG", "trace").stderr(fs::File::create(&log).unwrap());
    let server = Process::start_as(
        command,
        data.path(),
        &["--log-format", "json", "--admin-key", ADMIN_KEY],
    )
    .await;
    let world = server.api.paused_world().await;
    let url = format!("{}#key={}", world.url(), world.keys.editor).parse().unwrap();
    let mut ann =
        Session::join(url, Identity::builder().name("Ann").secret("her-own-secret").build())
            .await
            .unwrap();
    ann.apply(line(4, [0, 0], [3, 0])).await.unwrap();
    ann.apply(line(4, [0, 0], [99, 0])).await.unwrap_err();
    world.moderate("Ann", "mute").await.ok();
    let renewed = world.call(Method::POST, "/keys/viewer", "").await.json();
    server
        .api
        .call(Method::GET, &world.path(""), Some(&world.keys.viewer), "")
        .await
        .assert_error(401, "unauthorized");

    let metrics = server.api.get("/metrics").await.text();
    let value = |name: &str| {
        metrics
            .lines()
            .find_map(|line| line.strip_prefix(&format!("lifepool_{name} "))?.parse::<f64>().ok())
    };
    for name in
        ["tick_seconds_sum", "frame_bytes_total", "save_lag_seconds_sum", "world_disk_bytes"]
    {
        assert!(value(name) > Some(0.0), "{name}");
    }
    let counts = [
        "players",
        "skipped_frames_total",
        r#"refusals_total{code="out_of_range"}"#,
        r#"refusals_total{code="unauthorized"}"#,
    ];
    assert_eq!(counts.map(value), [1.0, 0.0, 1.0, 1.0].map(Some));

    server.end_with("TERM").await;
    let log = fs::read_to_string(log).unwrap();
    let lines: Vec<Value> = log.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(lines.iter().any(|line| line["message"] == "moderated" && line["world"] == *world.id));
    let keys = &world.keys;
    for secret in [
        &keys.host,
        &keys.editor,
        &keys.viewer,
        renewed["viewer"].as_str().unwrap(),
        ADMIN_KEY,
        "her-own-secret",
    ] {
        let in_hex: String = secret.bytes().map(|byte| format!("{byte:02x}")).collect();
        assert!(!log.contains(secret) && !log.contains(&in_hex) && !metrics.contains(secret));
    }
}

#[tokio::test]
async fn after_sigterm_players_come_back_by_themselves_to_all_that_they_did() {
    let data = TempDir::new().unwrap();
    let server = Process::start(data.path()).await;
    let (world, proxy) = (server.api.paused_world().await, Proxy::to(server.api.address).await);
    let mut ann = world.on(proxy.address).join("Ann").await;
    ann.apply(line(4, [0, 0], [3, 0])).await.unwrap();
    assert!(server.end_with("TERM").await.success());
    let told = loop {
        if let Update::Disconnected(why) = soon(ann.next()).await.unwrap() {
            break why;
        }
    };
    assert_eq!(told.to_string(), "The server is stopping.");

    let server = Process::start(data.path()).await;
    assert!(world.on(server.api.address).cells().await.ends_with("\n4D!\n"));
    proxy.switch_to(Some(server.api.address));
    soon(ann.apply(line(4, [0, 1], [0, 1]))).await.unwrap();
}
