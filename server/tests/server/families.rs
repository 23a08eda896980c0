//! Worlds under the rules of other families, and the rule browser.

use lifepool_client::protocol::{ErrorCode, Event};
use reqwest::Method;
use serde_json::json;
use tempfile::TempDir;

use crate::support::*;

/// State 1 becomes state 200. Its comment makes it longer than a message may be.
fn rule_file() -> String {
    let comment = "# A long story.\n".repeat(5000);
    format!(
        "@RULE Leap\n{comment}@TABLE\nn_states:201\nneighborhood:oneDimensional\nsymmetries:none\n1,0,0,200\n"
    )
}

#[tokio::test]
async fn a_world_of_many_states_is_streamed_changed_undone_and_stored() {
    let server = TestServer::start().await;
    let settings = json!({"rules": "345/2/256", "width": 70, "height": 70, "paused": true, "edges": "klein:top", "shift": 1});
    let world = server.create(settings).await;
    world.call(Method::PUT, "/cells", soup(40, 40, 3)).await.ok();
    let mut ann = world.join("Ann").await;
    for generations in [20, 1, 1, 200] {
        world.step(generations).await;
        world.assert_mirrored_by(&mut ann).await;
    }
    let before = world.cells().await;
    assert!(
        before.starts_with("x = 70, y = 70, rule = 345/2/256:K70*+1,70\n") && before.contains("wA")
    );
    assert_eq!(world.status().await["needs"], json!(["unknown_values", "many_species"]));

    world.intend(json!({"type": "rules", "rules": rule_file()})).await.ok();
    world.intend(json!({"type": "undo"})).await.ok();
    assert_eq!(world.cells().await, before);
    world.intend(json!({"type": "redo"})).await.ok();
    world.intend(json!({"type": "clear"})).await.ok();
    world.intend(json!(line(1, [3, 3], [3, 3]))).await.ok();
    world.step(1).await;
    let cell = world.call(Method::GET, "/cell?x=3&y=3", "").await.ok().json();
    assert!(
        cell["species"] == 200 && cell["cause"].as_str().unwrap().contains("table changes it"),
        "{cell}"
    );
    let file = world.call(Method::GET, "/file", "").await.ok().text();

    let server = server.restart().await;
    let copy = server.created(&server.call(Method::POST, "/api/worlds/upload", None, file).await);
    for world in [world.on(server.address), copy] {
        assert_eq!(world.cells().await, "x = 70, y = 70, rule = Leap:K70*+1,70\n3$3.wH!\n");
        let report = world.call(Method::POST, "/rules/check", "{}").await.ok().json();
        assert!(report["toml"] == rule_file() && report["book"].is_null());
    }
}

#[tokio::test]
async fn a_client_that_cannot_decode_many_species_is_sent_away_when_they_come() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut old = Raw::join(&world).await;
    old.first(|event| matches!(event, Event::Frame(_)).then_some(())).await;
    world.intend(json!({"type": "rules", "rules": "23/3/17"})).await.ok();
    assert_eq!(old.closing().await.0, ErrorCode::UnsupportedVersion);
}

#[tokio::test]
async fn a_stamp_asks_for_its_rule_file_and_offers_its_marks() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let stamp = async |text: &str| world.call(Method::POST, "/stamps", text).await.ok().json();
    let pattern = "x = 1, y = 1, rule = Leap\nA!\n";
    assert_eq!(stamp(pattern).await["missing_rule"], "Leap");
    assert_eq!(
        stamp(&format!("{pattern}{}", rule_file())).await["new_world"]["rules"],
        rule_file()
    );
    let marked = stamp("x = 2, y = 1, rule = LifeHistory\nCD!").await;
    assert_eq!(marked["pattern"], "x = 2, y = 1, rule = B3/S23\no!\n");
    assert_eq!(marked["new_world_with_marks"]["rules"], "LifeHistory");
    let sphere = json!({"type": "configure", "edges": "sphere"});
    world.intend(sphere).await.assert_error(400, "out_of_range");
}

#[tokio::test]
async fn the_browser_has_rules_of_every_family_and_none_of_them_stands_still() {
    let server = TestServer::start().await;
    let list = server.get("/api/rules").await.ok().json();
    let rules = list["rules"].as_array().unwrap();
    assert!(rules.len() >= 40);
    let mut still = Vec::new();
    for rule in rules {
        let name = rule["name"].as_str().unwrap().replace('+', "%2B");
        let frames = gif_frames(
            &server.get(&format!("/api/rules/thumbnail.gif?rules={name}")).await.ok().body,
        );
        still.extend((frames[9] == frames[10]).then_some(name));
    }
    assert_eq!(still, [""; 0]);
    let surprise = server.call(Method::POST, "/api/rules/surprise", None, "").await.ok().json();
    server.create(json!({"rules": surprise["name"]})).await;
    server.get("/api/rules/thumbnail.png?rules=B9").await.assert_error(400, "bad_rules");
}

#[tokio::test]
async fn run_finds_a_rule_file_by_its_path_or_its_folder_and_else_asks_for_it() {
    let folder = TempDir::new().unwrap();
    let (pattern, rules) = (folder.path().join("dot.rle"), folder.path().join("leap.rule"));
    std::fs::write(&pattern, "x = 1, y = 1, rule = Leap\nA!").unwrap();
    std::fs::write(&rules, rule_file()).unwrap();
    let run = || {
        let mut command = lifepool();
        command.arg("run").arg(&pattern).args(["--generations", "1"]);
        command
    };
    for (flag, path) in [("--rules", &*rules), ("--rules-dir", folder.path())] {
        assert!(printed(run().arg(flag).arg(path).output().await.unwrap()).ends_with("3.wH!\n"));
    }
    assert_fails(run().output().await.unwrap(), "needs the file Leap.rule");
}

#[tokio::test]
async fn a_shift_comes_with_a_pattern_and_is_changed_undone_and_kept_in_a_file() {
    let server = TestServer::start().await;
    let file = "x = 3, y = 3, rule = B3/S23:T20-3,10\nbo$2bo$3o!";
    let stamp = server.paused_world().await.call(Method::POST, "/stamps", file).await.ok().json();
    let world = server.create(stamp["new_world"].clone()).await;
    let mut ann = world.join("Ann").await;
    let configure = |edges, shift| json!({"type": "configure", "edges": edges, "shift": shift});
    for (intent, suffix) in [
        (configure("shifted:top", 4), ":T20+4,10"),
        (configure("klein:sides", 1), ":K20,10*+1"),
        (json!({"type": "undo"}), ":T20+4,10"),
        (json!({"type": "undo"}), ":T20-3,10"),
    ] {
        world.intend(intent).await.ok();
        assert!(world.cells().await.contains(&format!("{suffix}\n")), "{suffix}");
        world.assert_mirrored_by(&mut ann).await;
    }
    for (edges, shift) in [("wrap", 1), ("klein:top", 2)] {
        world.intend(configure(edges, shift)).await.assert_error(400, "out_of_range");
    }
    let file = world.call(Method::GET, "/file", "").await.ok().body;
    let copy = server.created(&server.call(Method::POST, "/api/worlds/upload", None, file).await);
    assert_eq!(copy.status().await["shift"], -3);
}
