//! What a host can do with a damaged world, and with a full disk.

use lifepool_client::protocol::Intent;
use reqwest::Method;
use serde_json::json;

use crate::support::*;

#[tokio::test]
async fn what_is_intact_of_a_damaged_world_is_recovered_and_the_rest_can_be_deleted() {
    let server = TestServer::start().await;
    // The records to spoil, the cells that are left then, and whether the keys are.
    let cases = [
        ("shelf = 2 AND number = 1", "\n3D!\n", true),
        ("shelf = 0", "\n3D$2D$D!\n", true),
        ("shelf IN (1, 12)", "\n3D$2D!\n", true),
        ("shelf IN (0, 5, 6)", "\n3D$2D$D!\n", false),
    ];
    let mut worlds = Vec::new();
    for _ in cases {
        let world = server.paused_world().await;
        let save = Intent::Save { name: "Two rows".into() };
        for intent in
            [line(4, [0, 0], [2, 0]), line(4, [0, 1], [1, 1]), save, line(4, [0, 2], [0, 2])]
        {
            world.intend(json!(intent)).await.ok();
        }
        world.call(Method::POST, "/recover", "").await.assert_error(409, "nothing_to_do");
        worlds.push(world);
    }
    let spoil = |(world, (records, ..)): (&TestWorld, (&str, &str, bool))| {
        format!("UPDATE RECORDS SET crc = 7 WHERE world = '{}' AND {records};", world.id)
    };
    let server = server.after_sql(&worlds.iter().zip(cases).map(spoil).collect::<String>()).await;

    for (world, (records, cells, has_keys)) in worlds.iter().zip(cases) {
        let (world, before) = (world.on(server.address), server.checksum_of(&world.id));
        world.call(Method::GET, "/cells", "").await.assert_error(500, "damaged");
        let call =
            async |method, rest, key| server.call(method, &world.path(rest), Some(key), "").await;
        for (method, rest) in [(Method::POST, "/recover"), (Method::DELETE, "")] {
            assert!(!call(method, rest, &world.keys.editor).await.status.is_success());
        }
        let key = if has_keys { &world.keys.host } else { ADMIN_KEY };
        let answer = call(Method::POST, "/recover", key).await;
        let recovered = server.created(&answer);
        assert!(answer.json()["note"].as_str().unwrap().contains("Saves recovered: 1 of 1"));
        assert!(recovered.cells().await.ends_with(cells), "{records}: {}", recovered.cells().await);
        assert!(
            recovered.call(Method::GET, "/cells?save=0", "").await.text().ends_with("\n3D$2D!\n")
        );
        assert_eq!(
            (recovered.keys == world.keys, server.checksum_of(&world.id)),
            (has_keys, before)
        );

        call(Method::DELETE, "", key).await.ok();
        assert_eq!(server.count_records(&world.id, "true"), 0);
    }
    assert_eq!(server.health().await["status"], "ok");
}

/// Its own mount namespace gives the server a small disk, and needs no root.
#[cfg(target_os = "linux")]
#[tokio::test]
async fn on_one_server_a_world_is_deleted_on_a_full_disk_which_makes_room_for_the_others() {
    use std::io::Write;
    let data = tempfile::TempDir::new().unwrap();
    let mut command = tokio::process::Command::new("unshare");
    let script = r#"mount -t tmpfs -o size=32m disk "$0" && exec "$@""#;
    command
        .kill_on_drop(true)
        .args(["-rm", "sh", "-c", script])
        .arg(data.path())
        .arg(env!("CARGO_BIN_EXE_lifepool"));
    command.env("RUST_LOG", "off").env("LIFEPOOL_EXEMPT", "127.0.0.1");
    let server = Process::start_as(command, data.path(), &[]).await;
    let large = server.api.create(json!({"width": 2000, "height": 2000, "paused": true})).await;
    large.call(Method::PUT, "/cells", soup(2000, 2000, 7)).await.ok();
    for name in 0..4 {
        large.intend(json!({"type": "save", "name": name.to_string()})).await.ok();
    }
    let small = server.api.paused_world().await;
    let disk = format!("/proc/{}/root{}", server.id(), data.path().display());
    let mut filler = std::fs::File::create(format!("{disk}/filler")).unwrap();
    while filler.write_all(&[0; 4096]).is_ok() {}
    let paint = || small.intend(json!(line(4, [0, 0], [3, 0])));
    eventually(async || paint().await.status == 507).await;

    large.call(Method::DELETE, "", "").await.ok();
    eventually(async || paint().await.status == 200).await;
    assert_eq!(std::fs::metadata(format!("{disk}/lifepool.spare")).unwrap().len(), 8 << 20);
}
