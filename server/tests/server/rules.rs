//! Changing the rules of a live world, checking drafts, and inspecting cells.

use lifepool_client::Session;
use lifepool_client::protocol::{Intent, NewRules};
use reqwest::Method;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::*;

async fn check(world: &TestWorld, draft: Value) -> Value {
    world.call(Method::POST, "/rules/check", draft.to_string()).await.ok().json()
}

fn names(session: &Session) -> String {
    session.palette().species.iter().map(|species| &*species.name).collect::<Vec<_>>().join(" ")
}

/// The names of the first cells of the top row.
fn row(session: &Session, cells: usize) -> String {
    let name = |species: u8| &*session.palette().species[usize::from(species)].name;
    session.replica().row(0).take(cells).map(name).collect::<Vec<_>>().join(" ")
}

fn inert(species: &str) -> String {
    let entry = |name| format!("[[species]]\nname = '{name}'\ncolor = '#123456'\n");
    format!("name = 'inert'\n{}", species.split(' ').map(entry).collect::<String>())
}

fn rules(text: &str) -> Intent {
    Intent::Rules(NewRules::builder().rules(text).build())
}

#[tokio::test]
async fn the_guides_moss_eats_a_wall_and_dies_out() {
    let guide = include_str!("../../../docs/inventing.md");
    let blocks: Vec<_> =
        guide.split("```toml\n").skip(1).map(|it| it.split("```").next().unwrap()).collect();
    let classic = printed(lifepool().args(["rules", "show", "classic"]).output().await.unwrap());
    let water = "[[species]]\nname = \"water\"";
    let mossy =
        classic.replacen("classic", "mossy", 1).replace(water, &format!("{}{water}", blocks[0]))
            + blocks[1];
    let folder = TempDir::new().unwrap();
    let file = folder.path().join("mossy.toml");
    std::fs::write(&file, &mossy).unwrap();
    let verdict = printed(lifepool().args(["rules", "check"]).arg(&file).output().await.unwrap());
    assert!(verdict.starts_with("mossy can be used. Species: 8."), "{verdict}");

    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for intent in [line(4, [2, 5], [20, 5]), rules(&mossy), line(7, [2, 5], [2, 5])] {
        world.intend(json!(intent)).await.ok();
    }
    world.step(20).await;
    assert!(world.status().await["population"]["brick"].as_u64() < Some(18));
    world.step(400).await;
    assert_eq!(world.status().await["population"]["void"], 32 * 16);
}

#[tokio::test]
async fn cells_keep_their_species_by_name_through_rewind_undo_and_restart() {
    let server = TestServer::start().await;
    let world = server
        .create(json!({"width": 8, "height": 8, "paused": true, "rules": inert("void a b c")}))
        .await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    for species in 1..=3 {
        ann.apply(line(species, [species.into(), 0], [species.into(), 0])).await.unwrap();
    }
    world.step(2).await;
    let draft =
        json!({"rules": inert("space new c first"), "renamings": [{"from": "a", "to": "first"}]});
    assert_eq!(check(&world, draft.clone()).await["losses"], json!([{"species": "b", "cells": 1}]));
    ann.apply(Intent::Rules(serde_json::from_value(draft).unwrap())).await.unwrap();
    for (species, x) in [(1, 4), (2, 5), (3, 6)] {
        ben.apply(line(species, [x, 0], [x, 0])).await.unwrap();
    }
    let after = "space first space c new c first";
    assert_eq!(row(&ben, 7), after);

    ben.rewind(Some(1.into())).await.unwrap();
    soon(ben.until(|ben| ben.live().is_some())).await.unwrap();
    assert_eq!(row(&ben, 7), "void a b c void void void");
    ben.rewind(None).await.unwrap();
    soon(ben.until(|ben| ben.live().is_none())).await.unwrap();
    assert_eq!(row(&ben, 7), after);

    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(row(&ann, 7), "void a b c void c a");
    let server = server.restart().await;
    let mut ann = world.on(server.address).join("Ann").await;
    assert_eq!(row(&ann, 7), "void a b c void c a");
    ann.apply(Intent::Redo).await.unwrap();
    assert_eq!((row(&ann, 7), names(&ann)), (after.into(), "space new c first".into()));
}

#[tokio::test]
async fn names_can_be_swapped_but_not_merged_and_life_keeps_the_living() {
    let server = TestServer::start().await;
    let world = server.create(json!({"paused": true, "rules": inert("void a b")})).await;
    let mut ann = world.join("Ann").await;
    for species in 1..=2 {
        ann.apply(line(species, [species.into(), 0], [species.into(), 0])).await.unwrap();
    }
    let renaming = |to: [&str; 2]| {
        let renamings = json!([{"from": "a", "to": to[0]}, {"from": "b", "to": to[1]}]);
        json!({"type": "rules", "rules": inert("void a b"), "renamings": renamings})
    };
    world.intend(renaming(["b", "b"])).await.assert_error(400, "bad_rules");
    ann.apply(serde_json::from_value::<Intent>(renaming(["b", "a"])).unwrap()).await.unwrap();
    assert_eq!(row(&ann, 3), "void b a");
    ann.apply(rules("HighLife")).await.unwrap();
    assert_eq!(row(&ann, 3), "void void alive");
}

#[tokio::test]
async fn the_second_of_two_editors_is_refused() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let base = check(&world, json!({})).await["revision"].take();
    assert_eq!(world.status().await["rules_revision"], base);
    world.intend(json!({"type": "rules", "rules": "tides", "base": base})).await.ok();
    world
        .intend(json!({"type": "rules", "rules": "Seeds", "base": base}))
        .await
        .assert_error(409, "conflict");
    assert_eq!(world.status().await["rules"], "tides");
}

#[tokio::test]
async fn the_command_and_the_editor_say_the_same() {
    let server = TestServer::start().await;
    let (world, folder) = (server.paused_world().await, TempDir::new().unwrap());
    let run = async |toml: &Value| {
        let file = folder.path().join("draft.toml");
        std::fs::write(&file, toml.as_str().unwrap()).unwrap();
        lifepool().args(["rules", "check"]).arg(file).output().await.unwrap()
    };
    let mut book = check(&world, json!({})).await["book"].take();
    book["species"][4]["rules"] = json!([{"to": "sand"}, {"to": "watter"}]);
    let report = check(&world, json!({"book": book})).await;
    let error = report["error"]["message"].as_str().unwrap();
    assert!(error.ends_with("Did you mean \"water\"?"), "{error}");
    assert_eq!((&report["error"]["species"], &report["error"]["rule"]), (&json!(4), &json!(1)));
    assert_fails(run(&report["toml"]).await, error);

    book["species"][4]["rules"][1]["to"] = json!("water");
    let report = check(&world, json!({"book": book})).await;
    let warning = report["warnings"][0]["message"].as_str().unwrap();
    assert!(warning.contains("rule 2 of \"brick\" can never fire"), "{warning}");
    assert!(printed(run(&report["toml"]).await).contains(warning));
    assert_eq!(report["book"]["name"], "classic variant");
}

#[tokio::test]
async fn a_preview_steps_the_draft_as_a_world_would_and_changes_nothing() {
    let server = TestServer::start().await;
    let world = server
        .create(json!({"width": 48, "height": 32, "paused": true, "edges": "wrap", "seed": 5}))
        .await;
    world.call(Method::PUT, "/cells", soup(48, 32, 7)).await.ok();
    let preview =
        async |trial: Value| world.call(Method::POST, "/rules/preview", trial.to_string()).await;
    let first = preview(json!({"rules": "tides", "around": [0, 0]})).await.json()["frames"].take();
    let rest = preview(json!({"rules": "tides", "cells": first[3], "generation": 3})).await.json()
        ["frames"]
        .take();
    assert_eq!((&rest[27], &world.status().await["rules"]), (&first[30], &json!("classic")));

    let mut ann = world.join("Ann").await;
    for intent in [rules("tides"), Intent::Step { generations: 30 }] {
        ann.apply(intent).await.unwrap();
    }
    let cells: String =
        (0..32).flat_map(|y| ann.replica().row(y)).map(|it| it.to_string()).collect();
    assert_eq!(first[30], cells);
    let sample = preview(json!({"rules": "345/2/16"})).await.json()["frames"][0].to_string();
    assert!("0123456789abcdef".chars().all(|digit| sample.contains(digit)));
    preview(json!({"rules": "tides", "cells": "12"})).await.assert_error(400, "malformed");
}

#[tokio::test]
async fn the_inspector_names_the_rule_or_the_edit_however_long_ago() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    for intent in [
        line(1, [2, 2], [3, 2]),
        line(1, [2, 3], [2, 3]),
        line(1, [10, 5], [12, 5]),
        Intent::Step { generations: 3001 },
    ] {
        ann.apply(intent).await.unwrap();
    }
    let inspect = async |query: &str| world.call(Method::GET, &format!("/cell?{query}"), "").await;
    for (query, cause, next, fate) in [
        ("x=2&y=2", "Ann painted in generation 0.", 1, "It stays, since none of its rules fits."),
        ("x=3&y=3", "It was void until generation 1. Rule ", 1, "It stays"),
        ("x=11&y=4", "It was void until generation 3001.", 0, "Becomes void with 0 or 1"),
        (
            "x=11&y=4&generation=2",
            "It was standard until generation 2.",
            1,
            "Becomes standard with 3",
        ),
        ("x=30&y=14", "since the world began", 0, "It stays"),
    ] {
        let told = inspect(query).await.ok().json();
        let has = |field: &str, text| told[field].as_str().unwrap().contains(text);
        assert!(
            has("cause", cause) && has("fate", fate) && told["next"] == next,
            "{query}: {told}"
        );
    }
    assert_eq!(inspect("x=2&y=2").await.json()["neighbours"], json!([5, 3, 0, 0, 0, 0, 0]));
    world
        .intend(json!({"type": "resize", "width": 42, "height": 16, "anchor": "right"}))
        .await
        .ok();
    assert_eq!(inspect("x=12&y=2").await.json()["cause"], "Ann painted in generation 0.");
    inspect("x=42&y=0").await.assert_error(400, "out_of_range");
}

#[tokio::test]
async fn every_preset_makes_a_world() {
    let server = TestServer::start().await;
    let presets = server.get("/api/worlds").await.json()["rulesets"].take();
    let names: Vec<_> =
        presets.as_array().unwrap().iter().map(|it| it["name"].as_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "classic tides frontier garden B3/S23 B36/S23 B3678/S34678 B2/S /2/3 345/2/4 WireWorld"
    );
    for preset in presets.as_array().unwrap() {
        let rule = format!("rule = {}\n", preset["name"].as_str().unwrap());
        assert!(
            server.create(json!({"rules": preset["title"]})).await.cells().await.contains(&rule)
        );
    }
}

#[tokio::test]
async fn every_built_in_species_has_a_demo_in_which_it_appears_and_something_happens() {
    let server = TestServer::start().await;
    for (rules, count) in [("classic", 7), ("frontier", 12), ("garden", 16), ("Life", 2)] {
        let world = server.create(json!({"rules": rules, "paused": true})).await;
        let demo =
            async |it| world.call(Method::GET, &format!("/rules/demo?species={it}"), "").await;
        for species in 0..count {
            let frames: Vec<String> =
                serde_json::from_value(demo(species).await.ok().json()["frames"].take()).unwrap();
            let digit = char::from_digit(species, 16).unwrap();
            assert!(frames.iter().any(|it| it.contains(digit)), "{rules} {species}");
            assert!(frames.iter().any(|it| *it != frames[0]), "{rules} {species}");
        }
        demo(count).await.assert_error(400, "out_of_range");
    }
}
