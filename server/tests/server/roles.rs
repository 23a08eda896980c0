//! Every route and every intent, tried by everyone.

use std::collections::BTreeSet;

use lifepool_client::protocol::{ErrorCode, Intent, NewLabel};
use lifepool_client::{Error, Identity, Session};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

/// Each may do all that those before may. The world is private.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
enum Who {
    Stranger,
    Viewer,
    Editor,
    Host,
    Admin,
}
use Who::*;

const EVERYONE: [Who; 5] = [Stranger, Viewer, Editor, Host, Admin];

/// These take a socket, a seat or a class, and the tests of those try them.
const TRIED_ELSEWHERE: [&str; 12] = [
    "GET /api/worlds/{id}/ws",
    "GET /api/worlds/{id}/look-ahead",
    "GET /api/worlds/{id}/assignment",
    "POST /api/worlds/{id}/assignment",
    "POST /api/worlds/{id}/hand-in",
    "GET /api/classes/{id}",
    "POST /api/classes/{id}/join",
    "GET /api/classes/{id}/pupils",
    "GET /api/classes/{id}/results.csv",
    "POST /api/classes/{id}/freeze",
    "DELETE /api/classes/{id}/pupils/{pupil}",
    "DELETE /api/classes/{id}",
];
/// Whoever gets past their role is told that the world is neither damaged nor a challenge.
const NOT_FOR_THIS_WORLD: [&str; 4] = ["/recover", "/challenge", "/solution", "/record"];
const CHALLENGE: &str = r#"{"title": "A", "brief": "B", "allow": [{"species": "sand", "cells": 1}],
    "goals": [{"species": "sand", "at_least": 1, "at": 0}]}"#;

fn key_of(who: Who, world: &TestWorld) -> Option<&str> {
    let keys = &world.keys;
    [None, Some(&*keys.viewer), Some(&*keys.editor), Some(&*keys.host), Some(ADMIN_KEY)]
        [who as usize]
}

/// It has a save and a sweeping gesture by the host, and Ann has spoken and pinned a label.
async fn furnished(server: &TestServer, reserved: Value) -> TestWorld {
    let world = server.create(json!({"width": 8, "height": 8, "paused": true})).await;
    let mut ann = world.join("Ann").await;
    ann.apply(say("Hello")).await.unwrap();
    ann.apply(Intent::AddLabel(NewLabel::builder().text("Mine").at([0, 0]).build())).await.unwrap();
    let settings = json!({"type": "configure", "access": "private", "reserved": reserved, "plots": {"per_player": 1, "max_cells": 4}});
    for intent in [json!({"type": "clear"}), json!({"type": "save", "name": "One"}), settings] {
        world.intend(intent).await.ok();
    }
    world
}

#[tokio::test]
async fn every_route_takes_its_role_and_shows_lesser_roles_no_key() {
    let server = TestServer::start().await;
    let file = server.get("/api/worlds/commons/file").await.text();
    let table = [
        ("GET /healthz", "", Stranger),
        ("GET /metrics", "", Stranger),
        ("GET /api/admin", "", Admin),
        ("GET /api/admin/gallery", "", Admin),
        ("PUT /api/admin/gallery", r#"{"mode": "open"}"#, Admin),
        ("GET /api/arenas", "", Stranger),
        ("GET /api/arenas/{id}/thumbnail.png", "", Stranger),
        ("POST /api/matches", "{}", Stranger),
        ("GET /api/challenges", "", Stranger),
        (
            "POST /api/challenges",
            include_str!("../../library/challenges/plug-the-leak.toml"),
            Stranger,
        ),
        ("GET /api/challenges/{id}/thumbnail.png", "", Stranger),
        ("POST /api/challenges/{id}/play", "{}", Stranger),
        ("POST /api/worlds/{id}/challenge", CHALLENGE, Viewer),
        ("GET /api/worlds/{id}/challenge", "", Viewer),
        ("GET /api/worlds/{id}/solution", "", Viewer),
        ("POST /api/worlds/{id}/record", "", Viewer),
        ("GET /api/gallery", "", Stranger),
        ("GET /api/gallery/{id}", "", Stranger),
        ("GET /api/gallery/{id}/animation.gif", "", Stranger),
        ("GET /api/gallery/{id}/preview.png", "", Stranger),
        ("GET /api/gallery/{id}/thumbnail.png", "", Stranger),
        ("POST /api/gallery/{id}/play", "{}", Stranger),
        ("PUT /api/gallery/{id}/like", "", Stranger),
        ("DELETE /api/gallery/{id}/like", "", Stranger),
        ("POST /api/gallery/{id}/report", r#"{"reason": "Dull"}"#, Stranger),
        ("POST /api/gallery/{id}/approve", "", Admin),
        ("POST /api/gallery/{id}/dismiss", "", Admin),
        ("DELETE /api/gallery/{id}", "", Admin),
        ("GET /api/library", "", Stranger),
        ("GET /api/library/{id}", "", Stranger),
        ("GET /api/library/{id}/thumbnail.png", "", Stranger),
        ("GET /api/worlds", "", Stranger),
        ("POST /api/worlds", "{}", Stranger),
        ("POST /api/worlds/upload", &file, Stranger),
        ("GET /api/worlds/{id}", "", Viewer),
        ("DELETE /api/worlds/{id}", "", Host),
        ("GET /api/worlds/{id}/animation.gif", "", Viewer),
        ("GET /api/worlds/{id}/cell", "", Viewer),
        ("POST /api/worlds/{id}/rules/check", "{}", Viewer),
        ("GET /api/rules", "", Stranger),
        ("POST /api/rules/surprise", "", Stranger),
        ("POST /api/rules/growth", r#"{"rules": "Life"}"#, Stranger),
        ("GET /api/rules/thumbnail.gif", "", Stranger),
        ("GET /api/rules/thumbnail.png", "", Stranger),
        ("POST /api/worlds/{id}/stamps", "3o!", Viewer),
        ("POST /api/worlds/{id}/try", "{}", Viewer),
        ("POST /api/worlds/{id}/identify", "3o!", Viewer),
        ("GET /api/worlds/{id}/rules/demo", "", Viewer),
        ("POST /api/worlds/{id}/rules/preview", r#"{"rules": "Life"}"#, Viewer),
        ("GET /api/worlds/{id}/cells", "", Viewer),
        ("PUT /api/worlds/{id}/cells", "3o!", Editor),
        ("GET /api/worlds/{id}/file", "", Viewer),
        ("POST /api/worlds/{id}/fork", "{}", Viewer),
        ("GET /api/worlds/{id}/history", "", Viewer),
        ("GET /api/worlds/{id}/updates", "", Viewer),
        ("POST /api/worlds/{id}/intents", r#"{"type": "clear"}"#, Editor),
        ("GET /api/worlds/{id}/keys", "", Host),
        ("POST /api/worlds/{id}/keys/{role}", "", Host),
        ("GET /api/worlds/{id}/labels", "", Viewer),
        ("GET /api/worlds/{id}/people", "", Host),
        ("GET /api/worlds/{id}/preview.png", "", Viewer),
        ("POST /api/worlds/{id}/publish", r#"{"title": "Mine"}"#, Host),
        ("POST /api/worlds/{id}/recover", "", Host),
        ("GET /api/worlds/{id}/snapshots", "", Host),
        ("GET /api/worlds/{id}/snapshots/{snapshot}/thumbnail.png", "", Host),
        ("GET /api/worlds/{id}/saves", "", Viewer),
        ("GET /api/worlds/{id}/saves/{save}/thumbnail.png", "", Viewer),
        ("GET /api/worlds/{id}/thumbnail.png", "", Viewer),
    ];
    let api = server.get("/api/openapi.json").await.json();
    let described = api["paths"].as_object().unwrap().iter().flat_map(|(path, item)| {
        item.as_object()
            .unwrap()
            .keys()
            .map(move |method| format!("{} {path}", method.to_uppercase()))
    });
    let tried = table.iter().map(|row| row.0).chain(TRIED_ELSEWHERE).map(String::from);
    assert_eq!(BTreeSet::from_iter(described), tried.collect());

    for who in EVERYONE {
        let world = furnished(&server, json!([])).await;
        let (last, others): (Vec<_>, Vec<_>) =
            table.iter().partition(|row| row.0.starts_with("DELETE"));
        for &(route, body, least) in others.into_iter().chain(last) {
            let (method, path) = route.split_once(' ').unwrap();
            let id = match path.split('/').nth(2) {
                Some("library") => "glider",
                Some("gallery") => "fuse",
                Some("arenas") => "field",
                Some("challenges") => "plug-the-leak",
                _ => &world.id,
            };
            let path = path
                .replace("{id}", id)
                .replace("{role}", "viewer")
                .replace("{save}", "0")
                .replace("{snapshot}", "0")
                + if path.ends_with("/cell") { "?x=0&y=0" } else { "" }
                + if path.starts_with("/api/rules/thumbnail") { "?rules=Life" } else { "" }
                + if path.ends_with("/demo") { "?species=1" } else { "" };
            let reply =
                server.call(method.parse().unwrap(), &path, key_of(who, &world), body).await;
            let status = reply.status.as_u16();
            let is_let_in = status < 300
                || status == 409 && NOT_FOR_THIS_WORLD.iter().any(|it| route.ends_with(it));
            assert!(
                if who >= least { is_let_in } else { matches!(status, 401 | 403) },
                "{who:?} {route}: {status}"
            );
            let secret_from = |other: Who| other == Admin || who < Host;
            for key in EVERYONE
                .into_iter()
                .filter(|it| secret_from(*it))
                .filter_map(|it| key_of(it, &world))
            {
                assert!(!reply.text().contains(key), "{who:?} {route}");
            }
        }
    }
}

/// Each with the least who may, and the powers that keep it to hosts.
fn intents(ann: &Value) -> Vec<(Value, Who, &'static str)> {
    const SWEEPING: &str = "clear resize rules";
    vec![
        (json!({"type": "say", "text": "Hi"}), Viewer, "chat"),
        (json!({"type": "paint", "species": 1, "points": [[1, 1]]}), Editor, ""),
        (
            json!({"type": "draw", "figures": [{"type": "fill", "species": 4, "at": [0, 0]}]}),
            Editor,
            "",
        ),
        (json!({"type": "add_label", "text": "Here", "at": [1, 1]}), Editor, "chat"),
        (json!({"type": "edit_label", "label": 0, "text": "There"}), Host, ""),
        (json!({"type": "remove_label", "label": 0}), Host, ""),
        (json!({"type": "undo"}), Editor, ""),
        (json!({"type": "redo"}), Editor, ""),
        (json!({"type": "pause", "paused": true}), Editor, "pause"),
        (json!({"type": "step"}), Editor, "pause"),
        (json!({"type": "cancel"}), Editor, ""),
        (json!({"type": "speed", "speed": 2}), Editor, "pause"),
        (json!({"type": "revert", "gesture": 0}), Editor, SWEEPING),
        (json!({"type": "clear"}), Editor, "clear"),
        (json!({"type": "jump", "generations": 2}), Editor, "pause"),
        (json!({"type": "resize", "width": 9, "height": 9}), Editor, "resize"),
        (json!({"type": "configure", "name": "Mine"}), Editor, "rules"),
        (json!({"type": "configure", "description": "Mine"}), Editor, "rules"),
        (json!({"type": "configure", "edges": "wrap"}), Editor, "rules"),
        (json!({"type": "rules", "rules": "tides"}), Editor, "rules"),
        (json!({"type": "restore", "generation": 0}), Editor, SWEEPING),
        (json!({"type": "save", "name": "Two"}), Editor, ""),
        (json!({"type": "load_save", "save": 0}), Editor, SWEEPING),
        (json!({"type": "rename_save", "save": 0, "name": "Mine"}), Host, ""),
        (json!({"type": "delete_save", "save": 0}), Host, ""),
        (json!({"type": "restore_snapshot", "snapshot": 0}), Host, ""),
        (json!({"type": "moderate", "person": ann, "measure": "mute"}), Host, ""),
        (json!({"type": "configure", "keep_running": true}), Host, ""),
        (json!({"type": "claim", "area": {"x": 0, "y": 0, "width": 2, "height": 2}}), Editor, ""),
        (json!({"type": "change_plot", "plot": 0, "walled": true}), Editor, ""),
        (json!({"type": "free_plot", "plot": 0}), Editor, ""),
        (json!({"type": "reset"}), Editor, SWEEPING),
        (json!({"type": "ready"}), Editor, ""),
        (json!({"type": "rematch"}), Editor, ""),
        (json!({"type": "demonstrate", "solution": "o!"}), Editor, "pause"),
        (json!({"type": "configure", "plots": {"per_player": 0, "max_cells": 0}}), Host, ""),
        (json!({"type": "configure", "budget": {"cells": 9, "per_second": 1}}), Host, ""),
        (json!({"type": "configure", "frozen": true}), Host, ""),
        (json!({"type": "configure", "heal": true}), Host, ""),
        (json!({"type": "configure", "unlisted": true}), Host, ""),
        (json!({"type": "configure", "access": "watch"}), Host, ""),
        (json!({"type": "configure", "reserved": []}), Host, ""),
    ]
}

async fn try_every_intent(server: &TestServer, who: Who, reserved: &str, over_socket: bool) {
    let world = furnished(server, json!(reserved.split_whitespace().collect::<Vec<_>>())).await;
    let key = key_of(who, &world);
    let url = format!("{}{}", world.url(), key.map_or(String::new(), |key| format!("#key={key}")));
    let mut socket = Session::join(url.parse().unwrap(), Identity::default()).await;
    for (intent, least, powers) in intents(&world.person("Ann").await["id"]) {
        let refusal = match &mut socket {
            _ if !over_socket => {
                let reply = server
                    .call(Method::POST, &world.path("/intents"), key, intent.to_string())
                    .await;
                serde_json::from_value(reply.json()["error"].clone()).unwrap()
            }
            Ok(session) => code_of(
                session.apply(serde_json::from_value::<Intent>(intent.clone()).unwrap()).await,
            ),
            Err(error) => code_of(Err::<(), Error>(error.clone())),
        };
        let least = if !reserved.is_empty() && powers.contains(reserved) { Host } else { least };
        let expected = match who {
            Stranger => Some(ErrorCode::Unauthorized),
            _ if who < least => Some(ErrorCode::Forbidden),
            _ if intent["type"] == "cancel" => Some(ErrorCode::NothingToDo),
            _ => ["ready", "rematch", "demonstrate"]
                .iter()
                .any(|it| intent["type"] == *it)
                .then_some(ErrorCode::Conflict),
        };
        assert_eq!(
            refusal, expected,
            "{who:?} with {reserved:?} reserved, over a socket: {over_socket}, {intent}"
        );
    }
}

#[tokio::test(flavor = "multi_thread")]
async fn every_intent_takes_its_role_over_both_ways_in() {
    let server = TestServer::start().await;
    let api = server.get("/api/openapi.json").await.text();
    let schema =
        serde_json::from_str::<Value>(&api).unwrap()["components"]["schemas"]["Intent"].take();
    let kind = |it: &Value| {
        it.to_string().split(r#""enum":[""#).nth(1).unwrap().split('"').next().unwrap().to_owned()
    };
    let described: BTreeSet<_> = schema["oneOf"].as_array().unwrap().iter().map(kind).collect();
    let tried =
        intents(&Value::Null).into_iter().map(|(it, ..)| it["type"].as_str().unwrap().to_owned());
    assert_eq!(described, tried.collect());

    let cases = EVERYONE.into_iter().flat_map(|who| {
        ["", "pause", "clear", "resize", "rules", "chat"]
            .into_iter()
            .flat_map(move |it| [(who, it, false), (who, it, true)])
    });
    let tries = cases
        .map(|(who, reserved, over_socket)| try_every_intent(&server, who, reserved, over_socket));
    futures_util::future::join_all(tries).await;
}

#[tokio::test]
async fn an_earlier_clear_cannot_be_redone_once_clearing_is_reserved() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    ann.apply(Intent::Clear).await.unwrap();
    ann.apply(Intent::Undo).await.unwrap();
    world.intend(json!({"type": "configure", "reserved": ["clear"]})).await.ok();
    assert_eq!(code_of(ann.apply(Intent::Redo).await), Some(ErrorCode::Forbidden));
    world
        .intend(json!({"type": "configure", "reserved": ["paws"]}))
        .await
        .assert_error(400, "malformed");
}

#[tokio::test]
async fn nobody_passes_for_another_or_undoes_as_them() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    ann.apply(line(4, [0, 0], [3, 0])).await.unwrap();
    let id = world.person("Ann").await["id"].as_str().unwrap().to_owned();
    let identity = Identity::builder().name("a\u{200b}NN").secret(id).build();
    let mut other = Session::join(world.url().parse().unwrap(), identity).await.unwrap();
    assert_eq!(other.you().name, "a\u{200b}NN 2");
    assert_eq!(code_of(other.apply(Intent::Undo).await), Some(ErrorCode::NothingToDo));
    assert_eq!(world.join("Ann").await.you().name, "Ann");

    let (mut one, mut two) = (Raw::join(&world).await, Raw::join(&world).await);
    assert_eq!(one.outcome(1, json!(line(4, [0, 1], [3, 1]))).await, None);
    assert_eq!(two.outcome(1, json!(Intent::Undo)).await, Some(ErrorCode::NothingToDo));
}

#[tokio::test]
async fn making_worlds_can_be_kept_to_admins() {
    let server = TestServer::with(|config| config.only_admins_create = true).await;
    assert_eq!(server.get("/api/worlds").await.json()["only_admins_create"], true);
    let file = server.get("/api/worlds/commons/file").await.text();
    for (path, body) in
        [("/api/worlds", "{}"), ("/api/worlds/upload", &file), ("/api/worlds/commons/fork", "{}")]
    {
        server.call(Method::POST, path, None, body).await.assert_error(403, "forbidden");
        server.created(&server.call(Method::POST, path, Some(ADMIN_KEY), body).await);
    }
}
