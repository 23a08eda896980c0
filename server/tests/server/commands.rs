//! The binaries, as a shell runs them.

use std::process::Output;

use lifepool_protocol::ErrorCode;
use reqwest::Method;
use serde_json::json;

use crate::support::{
    Process, Raw, TestServer, assert_fails, gif_frames, lifepool, lifepool_client, printed, soup,
};

const GLIDER: &str = "x = 3, y = 3\nbo$2bo$3o!";

async fn run(pattern: &str, flags: &str) -> Output {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("start.rle"), pattern).unwrap();
    let mut command = lifepool();
    command.current_dir(&folder).args(["run", "start.rle"]).args(flags.split_whitespace());
    command.output().await.unwrap()
}

#[tokio::test]
async fn run_chooses_rules_size_and_edges() {
    let torus = "x = 3, y = 3, rule = B3/S23:T8,8\nbo$2bo$3o!";
    for (pattern, flags, expected) in [
        (GLIDER, "", "x = 8, y = 8, rule = B3/S23\n2$3bo$4bo$2b3o!\n"),
        (GLIDER, "--generations 8", "x = 19, y = 19, rule = B3/S23\n10$11bo$12bo$10b3o!\n"),
        (GLIDER, "--rules tides --size 9x8", "x = 9, y = 8, rule = tides\n2$4.A$5.A$3.3A!\n"),
        (torus, "--generations 32e3", "x = 8, y = 8, rule = B3/S23:T8,8\n3$4bo$5bo$3b3o!\n"),
        (torus, "--generations 32", "x = 8, y = 8, rule = B3/S23:T8,8\n3$4bo$5bo$3b3o!\n"),
        (torus, "--generations 32 --edges dead", "x = 8, y = 8, rule = B3/S23\n6$6b2o$6b2o!\n"),
    ] {
        assert_eq!(printed(run(pattern, flags).await), expected, "{flags}");
    }
}

#[tokio::test]
async fn run_agrees_with_a_served_world_at_any_thread_count() {
    let server = TestServer::start().await;
    let settings =
        json!({"width": 900, "height": 700, "rules": "tides", "seed": 9, "paused": true});
    let (world, start) = (server.create(settings).await, soup(900, 690, 7));
    world.call(Method::PUT, "/cells", start.clone()).await.ok();
    world.intend(json!({"type": "step", "generations": 9})).await.ok();
    for threads in [1, 3] {
        let flags =
            format!("--rules tides --size 900x700 --seed 9 --generations 9 --threads {threads}");
        assert!(printed(run(&start, &flags).await) == world.cells().await);
    }
}

#[tokio::test]
async fn run_reports_a_pattern_that_reaches_the_largest_edge() {
    let output = run("x = 16380, y = 3\n16378bo$16379bo$16377b3o!", "--generations 20").await;
    assert!(String::from_utf8_lossy(&output.stderr).contains("reached the edge"), "{output:?}");
    assert!(run(GLIDER, "--generations 9000").await.stderr.is_empty());
}

#[tokio::test]
async fn run_warns_of_what_reading_left_out() {
    let output = run("x = 3, y = 2, rule = LifeHistory\n2AF$2A!", "").await;
    assert!(String::from_utf8_lossy(&output.stderr).contains("state 6"), "{output:?}");
    assert!(output.status.success() && output.stdout.ends_with(b"2b2o$2b2o!\n"), "{output:?}");
}

#[tokio::test]
async fn run_explains_bad_input() {
    for (pattern, flags, cause) in [
        ("bo$2b?o!", "", "start.rle: Line 1"),
        ("9o!", "--size 8x8", "too big"),
        (GLIDER, "--size 5x5", "8 to 16384"),
        (GLIDER, "--rules missing.toml", "Cannot read missing.toml"),
        (GLIDER, "--rules nonsense", "\"nonsense\" is unknown"),
        (GLIDER, "--rules B3/S23:T20,20", "--size and --edges"),
        (GLIDER, "--generations 1e19", "such as 1000 or 1e9"),
        ("o99999bo!", "", "at most. Run it with --endless."),
        (GLIDER, "--output picture.bmp", "format of picture.bmp"),
        (GLIDER, "--output nowhere/end.rle", "Cannot write"),
    ] {
        assert_fails(run(pattern, flags).await, cause);
    }
}

#[tokio::test]
async fn serve_stays_on_loopback_and_says_how_to_let_others_in() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Process::start_with(data.path(), &["--max-side", "300"]).await;
    server.line_with("--listen 0.0.0.0:").await;
    assert_eq!(server.api.get("/api/worlds").await.ok().json()["max_side"], 300);
    assert!(printed(lifepool().arg("--help").output().await.unwrap()).contains("127.0.0.1:7878"));

    let address = server.api.address.to_string();
    assert_fails(
        lifepool().args(["serve", "--listen", &address]).output().await.unwrap(),
        "already in use",
    );
}

#[tokio::test]
async fn serve_on_every_interface_prints_the_address_for_friends() {
    let data = tempfile::tempdir().unwrap();
    let mut server = Process::start_with(data.path(), &["--listen", "0.0.0.0:0"]).await;
    let port = server.api.address.port();
    let told = loop {
        let line = server.line_with("friends").await;
        if !line.contains("container") {
            break line;
        }
    };
    let is_link = told.ends_with(&format!(":{port}/w/commons")) && !told.contains("127.0.0.1");
    assert!(is_link || told.contains("no network"), "{told}");
}

#[cfg(unix)]
#[tokio::test]
async fn ctrl_c_and_sigterm_end_the_server_cleanly() {
    let data = tempfile::tempdir().unwrap();
    for signal in ["INT", "TERM"] {
        let server = Process::start(data.path()).await;
        let address = server.api.address.to_string();
        let health =
            async || lifepool().args(["health", "--listen", &address]).output().await.unwrap();
        printed(health().await);
        let mut raw = Raw::join(&server.api.paused_world().await).await;
        raw.bytes().await;

        let (status, closing) = tokio::join!(server.end_with(signal), raw.closing());
        assert!(status.success());
        assert_eq!(closing, (ErrorCode::ShuttingDown, true, 1012));
        assert_fails(health().await, "No server answers");
    }
}

#[tokio::test]
async fn watch_writes_what_the_server_has() {
    let server = TestServer::start().await;
    let settings = json!({"width": 300, "edges": "wrap", "access": "private", "paused": true});
    let world = server.create(settings).await;
    world.call(Method::PUT, "/cells", soup(300, 100, 7)).await.ok();
    let watch = async |url: String| {
        lifepool_client().args(["watch", &url, "--seconds", "0.1"]).output().await.unwrap()
    };

    assert_eq!(
        printed(watch(format!("{}#key={}", world.url(), world.keys.viewer)).await),
        world.cells().await
    );
    assert_fails(watch(world.url()).await, "private");
    assert_fails(watch("nonsense".into()).await, "http://HOST/w/ID");
}

#[tokio::test]
async fn run_writes_the_format_of_the_files_ending_and_reads_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let expected = printed(run(GLIDER, "--generations 8").await);
    for ending in ["rle", "cells", "PNG", "gif"] {
        let file = folder.path().join(format!("end.{ending}"));
        printed(
            run(GLIDER, &format!("--generations 8 --every 4 --output {}", file.display())).await,
        );
        if ending == "gif" {
            assert_eq!(gif_frames(&std::fs::read(file).unwrap()).len(), 3);
        } else {
            assert_eq!(printed(lifepool().arg("run").arg(file).output().await.unwrap()), expected);
        }
    }
}

#[tokio::test]
async fn both_programs_tell_their_version_examples_and_completions() {
    for (name, program, flag) in [
        ("lifepool", lifepool as fn() -> _, "--max-side"),
        ("lifepool-client", lifepool_client, "--viewers"),
    ] {
        let ask = async |words: &[&str]| printed(program().args(words).output().await.unwrap());
        assert_eq!(ask(&["--version"]).await, format!("{name} {}\n", env!("CARGO_PKG_VERSION")));
        assert!(ask(&["--help"]).await.contains(&format!("Examples:\n  {name}")));
        assert!(ask(&["completions", "bash"]).await.contains(flag));
    }
}
