//! `backup`, `restore` and `copies`.

use std::fs;

use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use crate::support::*;

#[tokio::test]
async fn a_backup_of_a_running_server_restores() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.intend(json!(line(4, [0, 0], [9, 9]))).await.ok();
    let (cells, restored) = (world.cells().await, TempDir::new().unwrap());
    let back_up = async |data: &TempDir| {
        let mut command = lifepool();
        command
            .current_dir(&restored)
            .args(["backup", "lifepool.db"])
            .env("LIFEPOOL_DATA", data.path());
        command.output().await.unwrap()
    };
    assert_fails(back_up(&TempDir::new().unwrap()).await, "no such file");
    printed(back_up(&server.data).await);
    assert_fails(back_up(&server.data).await, "exists already");
    world.intend(json!({"type": "clear"})).await.ok();

    let server = TestServer::start_in(restored, |_| ()).await;
    let world = world.on(server.address);
    assert_eq!(world.cells().await, cells);
    world.intend(json!({"type": "undo"})).await.ok();
    assert_eq!(world.status().await["population"]["brick"], 0);
}

#[tokio::test]
async fn a_backup_goes_out_and_back_through_pipes_and_what_it_replaces_is_kept() {
    let (data, scratch) = (TempDir::new().unwrap(), TempDir::new().unwrap());
    let server = Process::start(data.path()).await;
    let [config, file] = ["lifepool.toml", "backup"].map(|name| scratch.path().join(name));
    fs::write(&config, format!("data = {:?}\nlisten = \"{}\"", data.path(), server.api.address))
        .unwrap();
    let run = async |words: &[&str], input: &[u8]| {
        fs::write(&file, input).unwrap();
        let mut command = lifepool();
        command.args(words).arg("--config").arg(&config).env("LIFEPOOL_DATA", "");
        command.stdin(fs::File::open(&file).unwrap()).output().await.unwrap()
    };
    printed(run(&["health"], b"").await);
    let world = server.api.paused_world().await;
    world.intend(json!(line(4, [0, 0], [9, 0]))).await.ok();
    let backup = run(&["backup", "-"], b"").await.stdout;
    world.intend(json!(line(4, [0, 1], [0, 1]))).await.ok();
    assert_fails(run(&["restore", "-"], &backup).await, "in use by another Lifepool server");
    server.end_with("KILL").await;

    for broken in [&backup[..backup.len() / 2], b"", b"x = 3, y = 3"] {
        assert_fails(run(&["restore", "-"], broken).await, "not a whole file");
    }
    assert_eq!(printed(run(&["copies"], b"").await), "");
    let replaced = data.path().join("lifepool-replaced-1.db");
    for (words, cells) in
        [(["restore", "-"], "\n10D!\n"), (["restore", replaced.to_str().unwrap()], "\n10D$D!\n")]
    {
        assert!(printed(run(&words, &backup).await).contains("is kept as"));
        let server = Process::start(data.path()).await;
        assert!(
            world
                .on(server.api.address)
                .call(Method::GET, "/cells", "")
                .await
                .text()
                .ends_with(cells)
        );
        server.end_with("TERM").await;
    }
    assert_fails(run(&["copies", "--delete", "lifepool.db"], b"").await, "has no copy named");
    let left = printed(run(&["copies", "--delete", "lifepool-replaced-1.db"], b"").await);
    assert!(
        left.starts_with("lifepool-replaced-2.db\t")
            && left.lines().count() == 1
            && !replaced.exists()
    );
}
