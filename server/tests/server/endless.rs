//! Worlds with no border, and `run --endless`.

use std::process::Stdio;

use lifepool_client::protocol::{Area, ErrorCode, Intent, Size, Window};
use reqwest::Method;
use serde_json::json;

use crate::support::*;

const GLIDER: &str = "bo$2bo$3o!";
const FAR: i32 = (1 << 30) - 1;

#[tokio::test]
async fn cells_far_apart_are_streamed_saved_exported_and_kept_over_a_restart() {
    let server = TestServer::start().await;
    let world = server.create(json!({"edges": "endless", "paused": true})).await;
    let mut ann = world.join("Ann").await;
    for at in [[-FAR / 2, -7], [FAR / 2, 9]] {
        ann.apply(line(4, at, at)).await.unwrap();
    }
    let label = json!({"type": "add_label", "text": "West", "at": [-FAR, -FAR]});
    for intent in [label, json!({"type": "save", "name": "Two"}), json!({"type": "step"})] {
        world.intend(intent).await.ok();
    }
    let cells = format!(
        "#CXRLE Pos={},-7\nx = {FAR}, y = 17, rule = classic\nD16${}.D!\n",
        -FAR / 2,
        FAR - 1
    );
    assert_eq!(world.cells().await, cells);
    world.assert_mirrored_by(&mut ann).await;
    ann.subscribe(vec![Window::builder().pixels(Size { width: 600, height: 400 }).build()])
        .await
        .unwrap();
    soon(ann.until(|ann| ann.replica().panes()[0].level == 21)).await.unwrap();
    assert_eq!([-FAR / 2, -FAR / 4].map(|x| ann.replica().get_at([x, -7])), [4, 0]);

    let file = world.call(Method::GET, "/file", "").await.ok().body;
    let copy = server.created(&server.call(Method::POST, "/api/worlds/upload", None, file).await);
    assert!(copy.call(Method::GET, "/labels", "").await.text().contains("West"));
    let macrocell = copy.call(Method::GET, "/cells?format=mc", "").await.ok().body;
    copy.intend(json!(Intent::Clear)).await.ok();
    copy.call(Method::PUT, "/cells", macrocell).await.ok();
    assert_eq!(copy.cells().await, cells);
    for path in ["/thumbnail.png", "/cells?format=png", "/animation.gif?generations=2"] {
        world.call(Method::GET, path, "").await.ok();
    }

    world
        .intend(json!({"type": "resize", "width": 9, "height": 9}))
        .await
        .assert_error(409, "conflict");
    world.intend(json!({"type": "configure", "edges": "wrap"})).await.ok();
    world.assert_mirrored_by(&mut world.join("Ben").await).await;
    assert!(world.cells().await.ends_with("\n!\n"));
    let server = server.restart().await;
    let world = world.on(server.address);
    world.intend(json!(Intent::Undo)).await.ok();
    assert_eq!(world.cells().await, cells);
    assert_eq!(world.call(Method::GET, "/cells?save=0", "").await.text(), cells);
    assert_eq!(Raw::join(&world).await.closing().await.0, ErrorCode::UnsupportedVersion);
}

#[tokio::test]
async fn a_flood_is_warned_of_and_pauses_its_world_until_it_is_erased() {
    let server = TestServer::with(|config| config.limits.max_endless_mib = 1).await;
    for (rules, warning) in
        [("classic", Some("water")), ("B2/S", Some("random cells")), ("Life", None)]
    {
        let body = json!({"rules": rules}).to_string();
        let growth = server.call(Method::POST, "/api/rules/growth", None, body).await.ok().json();
        assert_eq!(
            growth["warning"].as_str().map(|it| it.contains(warning.unwrap())),
            warning.map(|_| true)
        );
    }
    let world = server.create(json!({"edges": "endless", "speed": 1_000_000})).await;
    let mut ann = world.join("Ann").await;
    ann.apply(line(5, [0, 0], [3, 0])).await.unwrap();
    soon(ann.until(|ann| ann.world().outgrown.is_some() && ann.world().paused)).await.unwrap();
    let flood = world.status().await["population"]["water"].as_u64().unwrap();
    assert!((1_000_000..20_000_000).contains(&flood), "{flood}");
    let resume = json!({"type": "pause", "paused": false});
    for intent in [resume.clone(), json!({"type": "step"}), json!(line(4, [0, 0], [0, 0]))] {
        let reply = world.intend(intent).await;
        reply.assert_error(409, "full");
        assert!(reply.text().contains("max-endless-mib = 1"));
    }
    let area = Area { x: 0, y: 0, width: 9, height: 9 };
    world
        .intend(
            json!({"type": "draw", "figures": [{"type": "erase", "area": area, "outside": true}]}),
        )
        .await
        .ok();
    assert_eq!(world.status().await["population"]["water"], 81);
    world.intend(resume).await.ok();
}

#[tokio::test]
async fn a_pattern_that_moves_grows_or_is_too_big_is_offered_an_endless_world() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (wide, replicating) = ("2o99999b2o$2o99999b2o!", "x = 3, y = 1, rule = B1357/S1357\n3o!");
    for (file, cause) in [
        (GLIDER, "moves"),
        (replicating, "spreads"),
        (wide, "100003 × 2"),
        ("3o!", ""),
        ("x = 2, y = 1, rule = classic\n2E!", ""),
    ] {
        let stamp = world.call(Method::POST, "/stamps", file).await.ok().json();
        assert_eq!(
            stamp["needs_room"].as_str().map(|it| it.contains(cause)),
            (!cause.is_empty()).then_some(true),
            "{file}"
        );
        assert_eq!(stamp["pastable"], file != wide);
        if !cause.is_empty() {
            let roomy = server.create(stamp["endless_world"].clone()).await;
            roomy.call(Method::PUT, "/cells", file).await.ok();
            assert_eq!(roomy.status().await["edges"], "endless");
            let again = roomy.call(Method::POST, "/stamps", file).await.ok().json();
            assert_eq!((&again["pastable"], again.get("needs_room")), (&json!(true), None));
        }
    }
}

fn run_endless(folder: &tempfile::TempDir, file: &str, flags: &str) -> tokio::process::Command {
    let mut command = lifepool();
    command.current_dir(folder).args(["run", file, "--endless"]).args(flags.split_whitespace());
    command
}

#[tokio::test]
async fn run_takes_a_glider_further_than_any_world_reaches_and_reads_that_back() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), format!("#CXRLE Pos=0,0\nx = 3, y = 3\n{GLIDER}"))
        .unwrap();
    let run = async |file, flags| run_endless(&folder, file, flags).output().await.unwrap();
    let moved = format!("#CXRLE Pos=1000000,1000000\nx = 3, y = 3, rule = B3/S23\n{GLIDER}\n");
    printed(run("a.rle", "--generations 3999999 --output b.mc").await);
    assert_eq!(printed(run("b.mc", "--generations 1").await), moved);
    let by_tiles = printed(run("b.mc", "--generations 1 --rules R2,C0,M1,S1..25,B25..25,NM").await);
    assert!(by_tiles.contains("x = 3, y = 3"), "{by_tiles}");

    let far = run("a.rle", "--generations 1000000000000000000 --output c.rle").await;
    assert!(String::from_utf8(far.stderr).unwrap().contains("written as macrocell, to c.rle.mc"));
    let written = std::fs::read_to_string(folder.path().join("c.rle.mc")).unwrap();
    assert!(written.contains("#G 1000000000000000000\n") && written.matches('*').count() == 5);
    let again = printed(run("c.rle.mc", "--output d.mc").await)
        + &std::fs::read_to_string(folder.path().join("d.mc")).unwrap();
    assert_eq!(again, written.replace("#G 1000000000000000000\n", ""));
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn run_writes_what_it_has_when_it_is_interrupted_or_out_of_memory() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("a.rle"), soup(40, 40, 2)).unwrap();
    let flags = "--rules B2/S --generations 1000000000 --output";
    let full =
        run_endless(&folder, "a.rle", &format!("{flags} full.mc --max-memory-mib 1")).output();
    assert_fails(soon(full).await.unwrap(), "--max-memory-mib 1. The cells after");

    let child = run_endless(&folder, "a.rle", &format!("{flags} stopped.mc"))
        .stderr(Stdio::piped())
        .spawn()
        .unwrap();
    let id = child.id().unwrap().to_string();
    eventually(async || {
        let status = std::fs::read_to_string(format!("/proc/{id}/status")).unwrap();
        let caught = status.lines().find_map(|line| line.strip_prefix("SigCgt:\t")).unwrap();
        u64::from_str_radix(caught, 16).unwrap() & 2 != 0
    })
    .await;
    std::process::Command::new("kill").args(["-INT", &id]).status().unwrap();
    assert_fails(soon(child.wait_with_output()).await.unwrap(), "interrupted. The cells after");
    for file in ["full.mc", "stopped.mc"] {
        assert!(std::fs::read_to_string(folder.path().join(file)).unwrap().contains('*'));
    }
}
