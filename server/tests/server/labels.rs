//! A world's labels and its description.

use lifepool_client::Session;
use lifepool_client::protocol::limits::{MAX_LABELS, MAX_LABELS_EACH};
use lifepool_client::protocol::{Configure, ErrorCode, Intent, LabelChange, LabelId, NewLabel};
use reqwest::Method;
use serde_json::{Value, json};

use crate::gallery::publish;
use crate::support::*;

fn pin(text: &str, at: [i32; 2]) -> Intent {
    Intent::AddLabel(NewLabel::builder().text(text).at(at).build())
}

fn reword(label: u64, text: &str) -> Intent {
    Intent::EditLabel(LabelChange::builder().label(LabelId(label)).text(text).build())
}

fn remove(label: u64) -> Intent {
    Intent::RemoveLabel { label: LabelId(label) }
}

/// Each one's text and cell.
async fn labels(world: &TestWorld) -> Value {
    let list = world.call(Method::GET, "/labels", "").await.ok().json()["labels"].take();
    list.as_array().unwrap().iter().map(|it| json!([it["text"], it["at"]])).collect()
}

fn seen_by(session: &Session) -> Value {
    session.labels().iter().map(|it| json!([it.text, it.at])).collect()
}

#[tokio::test]
async fn labels_are_changed_by_their_author_or_a_host_and_outlive_a_restart() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    for intent in [pin(" Dam ", [3, 4]), pin("Lake", [9, 9]), reword(0, "<b>Weir"), remove(1)] {
        ann.apply(intent).await.unwrap();
    }
    assert_eq!(seen_by(&ann), json!([["<b>Weir", [3, 4]]]));
    for (intent, code) in [
        (reword(0, "Mine"), ErrorCode::Forbidden),
        (remove(0), ErrorCode::Forbidden),
        (remove(1), ErrorCode::NotFound),
        (pin("Far", [32, 0]), ErrorCode::OutOfRange),
        (pin("Far", [i32::MIN, i32::MAX]), ErrorCode::OutOfRange),
        (pin("two\nlines", [0, 0]), ErrorCode::OutOfRange),
        (pin(&"x".repeat(81), [0, 0]), ErrorCode::OutOfRange),
    ] {
        assert_eq!(code_of(ben.apply(intent).await), Some(code));
    }
    world.intend(json!({"type": "edit_label", "label": 0, "at": [5, 6]})).await.ok();

    let server = server.restart().await;
    let late = world.on(server.address).join("Cy").await;
    assert_eq!(seen_by(&late), json!([["<b>Weir", [5, 6]]]));
    assert_eq!(late.labels()[0].author.as_deref(), Some("Ann"));
}

#[tokio::test]
async fn a_label_stays_on_its_cell_through_a_resize_a_fork_a_file_and_the_gallery() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 32, "height": 16, "description": "A pond"})).await;
    let mut ann = world.join("Ann").await;
    for intent in [pin("Rim", [1, 1]), pin("Middle", [16, 8])] {
        ann.apply(intent).await.unwrap();
    }
    let shrink = json!({"type": "resize", "width": 16, "height": 16});
    ann.apply(serde_json::from_value::<Intent>(shrink).unwrap()).await.unwrap();
    let shrunk = json!([["Middle", [8, 8]]]);
    assert_eq!(seen_by(&ann), shrunk);

    let file = world.call(Method::GET, "/file", "").await.ok().body;
    let uploaded = server.call(Method::POST, "/api/worlds/upload?unlisted=true", None, file).await;
    let played = publish(&world, json!({"title": "Pond"})).await.play(&server, json!({})).await;
    for copy in [server.created(&uploaded), world.fork(json!({"unlisted": true})).await, played] {
        let status = copy.status().await;
        assert_eq!((&status["description"], &status["unlisted"]), (&json!("A pond"), &json!(true)));
        assert_eq!(labels(&copy).await, shrunk);
        assert_eq!(
            code_of(copy.join("Ann").await.apply(remove(0)).await),
            Some(ErrorCode::Forbidden)
        );
    }
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(seen_by(&ann), json!([["Rim", [1, 1]], ["Middle", [16, 8]]]));
}

#[tokio::test]
async fn a_host_mutes_reverts_and_bans_somebody_who_only_pins_labels() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut eve) = (world.join("Ann").await, world.join("Eve").await);
    ann.apply(pin("Kind", [0, 0])).await.unwrap();
    eve.apply(pin("Rude", [1, 1])).await.unwrap();
    let (kind, both) = (json!([["Kind", [0, 0]]]), labels(&world).await);

    world.moderate("Eve", "mute").await.ok();
    for intent in [pin("Ruder", [2, 2]), reword(1, "Ruder")] {
        assert_eq!(code_of(eve.apply(intent).await), Some(ErrorCode::Forbidden));
    }
    world.moderate("Eve", "revert").await.ok();
    assert_eq!(labels(&world).await, kind);
    world.intend(json!(Intent::Redo)).await.ok();
    assert_eq!(labels(&world).await, both);
    world.moderate("Eve", "ban").await.ok();
    assert_eq!(labels(&world).await, kind);

    world.intend(json!({"type": "configure", "reserved": ["chat"]})).await.ok();
    assert_eq!(code_of(ann.apply(pin("More", [2, 2])).await), Some(ErrorCode::Forbidden));
    ann.apply(remove(0)).await.unwrap();
}

#[tokio::test]
async fn a_player_and_a_world_have_only_so_many_labels() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut eve = world.join("Eve").await;
    for _ in 0..MAX_LABELS_EACH {
        eve.apply(pin("Spam", [0, 0])).await.unwrap();
    }
    assert_eq!(code_of(eve.apply(pin("Spam", [0, 0])).await), Some(ErrorCode::Full));
    let add = async || world.intend(json!(pin("Sign", [1, 1]))).await;
    for _ in MAX_LABELS_EACH..MAX_LABELS {
        add().await.ok();
    }
    add().await.assert_error(409, "full");
    world.moderate("Eve", "revert").await.ok();
    add().await.ok();
}

#[tokio::test]
async fn a_revert_or_a_snapshot_brings_the_description_back() {
    let server = TestServer::start().await;
    let world = server.create(json!({"paused": true, "description": "A pond"})).await;
    let mut eve = world.join("Eve").await;
    let deface = Intent::Configure(Configure::builder().description("Mine").build());
    eve.apply(deface.clone()).await.unwrap();
    world.moderate("Eve", "revert").await.ok();
    assert_eq!(world.join("Late").await.world().description, "A pond");

    eve.apply(deface).await.unwrap();
    world.intend(json!({"type": "restore_snapshot", "snapshot": 0})).await.ok();
    assert_eq!(world.status().await["description"], "A pond");
}
