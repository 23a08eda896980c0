//! A host stays in charge, also across a restart.

use lifepool_client::protocol::{Configure, ErrorCode, Event, Intent, Role, Say};
use lifepool_client::{Identity, Session};
use reqwest::Method;
use serde_json::json;

use crate::support::*;

async fn join_with(
    world: &TestWorld,
    name: &str,
    key: &str,
) -> Result<Session, lifepool_client::Error> {
    let url = format!("{}#key={key}", world.url()).parse().unwrap();
    Session::join(url, Identity::builder().name(name).secret(name).build()).await
}

async fn end_of(session: &mut Session) -> Option<ErrorCode> {
    code_of(soon(session.until(|_| false)).await)
}

#[tokio::test]
async fn a_renewed_link_ends_the_access_of_those_who_used_it() {
    let server = TestServer::start().await;
    let world = server.create(json!({"access": "private"})).await;
    let mut editor = join_with(&world, "Ann", &world.keys.editor).await.unwrap();
    let mut viewer = join_with(&world, "Ben", &world.keys.viewer).await.unwrap();
    world.moderate("Ann", "promote").await.ok();
    let keys = world.call(Method::POST, "/keys/editor", "").await.ok().json();
    assert_eq!(end_of(&mut editor).await, Some(ErrorCode::Unauthorized));
    viewer.apply(say("Still here")).await.unwrap();

    let server = server.restart().await;
    let world = world.on(server.address);
    assert_eq!(
        code_of(join_with(&world, "Ann", &world.keys.editor).await),
        Some(ErrorCode::Unauthorized)
    );
    let ann = join_with(&world, "Ann", keys["editor"].as_str().unwrap()).await.unwrap();
    assert_eq!(ann.you().role, Role::Editor);
}

#[tokio::test]
async fn a_host_who_renews_their_own_link_stays_and_the_other_hosts_go() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = join_with(&world, "Ann", &world.keys.host).await.unwrap();
    let mut ben = join_with(&world, "Ben", &world.keys.host).await.unwrap();
    world.moderate("Ben", "ban").await.assert_error(403, "forbidden");
    let as_ann = server.with_header("lifepool-player", "Ann");
    as_ann.call(Method::POST, &world.path("/keys/host"), Some(&world.keys.host), "").await.ok();
    assert_eq!(end_of(&mut ben).await, Some(ErrorCode::Unauthorized));
    ann.apply(
        serde_json::from_value::<Intent>(json!({"type": "configure", "access": "watch"})).unwrap(),
    )
    .await
    .unwrap();
    world.call(Method::GET, "/keys", "").await.assert_error(401, "unauthorized");
}

#[tokio::test]
async fn closing_a_world_demotes_and_then_removes_those_without_a_key() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    world.intend(json!({"type": "configure", "access": "watch"})).await.ok();
    soon(ann.until(|ann| ann.you().role == Role::Viewer)).await.unwrap();
    world.intend(json!({"type": "configure", "access": "private"})).await.ok();
    assert_eq!(end_of(&mut ann).await, Some(ErrorCode::Unauthorized));
}

#[tokio::test]
async fn roles_mutes_bans_and_reserved_powers_hold_at_once_and_after_a_restart() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut cat, mut dan) =
        (world.join("Ann").await, world.join("Cat").await, world.join("Dan").await);
    let mut ben = join_with(&world, "Ben", &world.keys.viewer).await.unwrap();
    cat.apply(say("Spam")).await.unwrap();
    dan.apply(say("Hello")).await.unwrap();
    for (name, measure) in
        [("Ann", "demote"), ("Ann", "mute"), ("Ben", "promote"), ("Cat", "ban"), ("Dan", "kick")]
    {
        world.moderate(name, measure).await.ok();
    }
    world.intend(json!({"type": "configure", "reserved": ["clear"]})).await.ok();
    assert_eq!(
        (end_of(&mut cat).await, end_of(&mut dan).await),
        (Some(ErrorCode::Banned), Some(ErrorCode::Kicked))
    );

    let check = async |world: &TestWorld, ann: &mut Session, ben: &mut Session| {
        for intent in [say("Hi"), line(1, [0, 0], [0, 0])] {
            assert_eq!(code_of(ann.apply(intent).await), Some(ErrorCode::Forbidden));
        }
        assert!(ann.you().muted && ann.you().role == Role::Viewer);
        ben.apply(line(1, [0, 0], [0, 0])).await.unwrap();
        assert_eq!(code_of(ben.apply(Intent::Clear).await), Some(ErrorCode::Forbidden));
        assert_eq!(ben.chat().iter().map(|line| &line.text).collect::<Vec<_>>(), ["Hello"]);
        assert_eq!(
            code_of(join_with(world, "Cat", &world.keys.editor).await),
            Some(ErrorCode::Banned)
        );
        world
            .api
            .with_header("lifepool-player", "Cat")
            .get(&world.path(""))
            .await
            .assert_error(403, "banned");
        world.join("Dan").await;
    };
    check(&world, &mut ann, &mut ben).await;
    let server = server.restart().await;
    let world = world.on(server.address);
    let mut ann = world.join("Ann").await;
    check(&world, &mut ann, &mut join_with(&world, "Ben", &world.keys.viewer).await.unwrap()).await;

    world.moderate("Cat", "unban").await.ok();
    world.moderate("Ann", "unmute").await.ok();
    world.join("Cat").await;
    ann.apply(say("Thanks")).await.unwrap();
}

#[tokio::test]
async fn a_ban_of_an_address_outlasts_a_new_identity_and_spares_hosts_and_the_promoted() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    world.moderate("Ben", "promote").await.ok();
    world.moderate("Ann", "ban_address").await.ok();
    assert_eq!(end_of(&mut ann).await, Some(ErrorCode::Banned));
    assert_eq!(
        code_of(join_with(&world, "Anne", &world.keys.editor).await),
        Some(ErrorCode::Banned)
    );
    ben.apply(say("Phew")).await.unwrap();
    assert!(!world.call(Method::GET, "/people", "").await.text().contains("127.0.0.1"));
}

#[tokio::test]
async fn strokes_and_a_ban_go_ahead_of_the_vandals_long_step() {
    let server = TestServer::start().await;
    // These rules never settle, so the step stays long.
    let settings = json!({"width": 800, "height": 800, "rules": "Star Wars", "paused": true});
    let world = server.create(settings).await;
    world.call(Method::PUT, "/cells", soup(800, 800, 4)).await.ok();
    let mut ann = world.join("Ann").await;
    ann.submit(Intent::Step { generations: 90_000 }).await.unwrap();
    ann.submit(Intent::Clear).await.unwrap();
    soon(ann.until(|ann| ann.world().busy.is_some())).await.unwrap();
    soon(world.join("Ben").await.apply(line(1, [0, 0], [3, 0]))).await.unwrap();
    world.moderate("Ann", "ban").await.ok();
    world.step(1).await;
    let status = world.status().await;
    assert!(status["generation"].as_u64() < Some(90_000), "{status}");
    assert!(status["population"]["void"].as_u64().unwrap() < 790 * 790, "{status}");
}

#[tokio::test]
async fn reverting_a_vandal_who_has_left_takes_back_all_that_came_of_them() {
    let server = TestServer::start().await;
    let mut worlds = Vec::new();
    for has_vandal in [false, true] {
        let world = server.paused_world().await;
        let (mut ann, mut eve) = (world.join("Ann").await, world.join("Eve").await);
        let mut mischief = async |intent: Intent| {
            if has_vandal {
                eve.apply(intent).await.unwrap();
            }
        };
        ann.apply(line(4, [0, 0], [9, 0])).await.unwrap();
        ann.apply(Intent::Clear).await.unwrap();
        mischief(Intent::Revert { gesture: lifepool_client::protocol::GestureId(1) }).await;
        ann.apply(line(1, [4, 8], [6, 8])).await.unwrap();
        mischief(line(5, [20, 3], [20, 3])).await;
        // Further back than an undo reaches.
        world.step(12_101).await;
        mischief(Intent::Resize { width: 8, height: 8, anchor: Default::default() }).await;
        mischief(Intent::Clear).await;
        world.step(3).await;
        worlds.push(world);
    }
    let (untouched, spoilt) = (worlds[0].cells().await, worlds[1].cells().await);
    worlds[1].moderate("Eve", "revert").await.ok();
    assert_eq!(worlds[1].cells().await, untouched);
    assert_eq!(worlds[1].person("Eve").await["gestures"], 0, "she can still be banned");

    let server = server.restart().await;
    let world = worlds[1].on(server.address);
    assert_eq!(world.cells().await, untouched);
    assert_eq!(
        code_of(world.join("Eve").await.apply(Intent::Redo).await),
        Some(ErrorCode::NothingToDo)
    );
    world.intend(json!(Intent::Redo)).await.ok();
    assert_eq!(world.cells().await, spoilt);
}

#[tokio::test]
async fn reverting_covers_settings_and_saves_and_no_guest_blocks_a_hosts_save() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut eve) = (world.join("Ann").await, world.join("Eve").await);
    let rename = |name| Intent::Configure(Configure::builder().name(name).build());
    ann.apply(rename("Pond")).await.unwrap();
    for intent in [rename("Mine"), Intent::Speed { speed: 1 }] {
        eve.apply(intent).await.unwrap();
    }
    for _ in 0..50 {
        eve.apply(Intent::Save { name: "Spam".into() }).await.unwrap();
    }
    ann.apply(Intent::Speed { speed: 30 }).await.unwrap();
    world.intend(json!({"type": "save", "name": "Good"})).await.ok();
    let state = async |world: &TestWorld| {
        let (status, saves) =
            (world.status().await, world.call(Method::GET, "/saves", "").await.json());
        json!([status["name"], status["speed"], saves["saves"].as_array().unwrap().len()])
    };
    world.moderate("Eve", "revert").await.ok();
    assert_eq!(state(&world).await, json!(["Pond", 30, 1]));
    world.moderate("Eve", "revert").await.assert_error(409, "nothing_to_do");
    world.moderate("Ann", "revert").await.ok();
    assert_eq!(state(&world).await, json!(["Untitled world", 15, 1]));

    let server = server.restart().await;
    let world = world.on(server.address);
    for expected in [json!(["Pond", 30, 1]), json!(["Mine", 30, 51])] {
        world.intend(json!(Intent::Redo)).await.ok();
        assert_eq!(state(&world).await, expected);
    }
    world.call(Method::GET, "/cells?save=0", "").await.ok();
}

#[tokio::test]
async fn a_host_who_has_used_up_their_work_can_still_revert_and_restore() {
    let server =
        TestServer::with(|config| (config.exempt, config.limits.work_percent) = (Vec::new(), 1))
            .await;
    let world = server.paused_world().await;
    world.join("Eve").await.apply(line(4, [0, 0], [3, 0])).await.unwrap();
    eventually(async || {
        world.intend(json!({"type": "step", "generations": 100_000})).await.status == 429
    })
    .await;
    world.moderate("Eve", "revert").await.ok();
    world.intend(json!({"type": "restore_snapshot", "snapshot": 0})).await.ok();
}

#[tokio::test]
async fn a_promotion_ends_with_the_link_that_they_came_by() {
    let server = TestServer::start().await;
    let world = server.create(json!({"access": "watch"})).await;
    let (_ann, _ben) =
        (join_with(&world, "Ann", &world.keys.viewer).await, world.join("Ben").await);
    for name in ["Ann", "Ben"] {
        world.moderate(name, "promote").await.ok();
    }
    assert_eq!(world.person("Ann").await["link"], "viewer");
    world.call(Method::POST, "/keys/editor", "").await.ok();
    assert_eq!(world.person("Ann").await["role"], "editor");
    world.call(Method::POST, "/keys/viewer", "").await.ok();
    assert_eq!(
        [world.join("Ann").await.you().role, world.join("Ben").await.you().role],
        [Role::Viewer, Role::Editor]
    );
}

#[tokio::test]
async fn people_who_have_left_can_be_banned_and_keep_their_colours() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (ann, mut ben, mut eve) =
        (world.join("Ann").await, world.join("Ben").await, world.join("Eve").await);
    world.moderate("Eve", "kick").await.ok();
    assert_eq!(end_of(&mut eve).await, Some(ErrorCode::Kicked));
    ben.apply(say("Bye")).await.unwrap();

    let server = server.restart().await;
    let world = world.on(server.address);
    for earlier in [&ben, &ann] {
        assert_eq!(world.join(&earlier.you().name).await.you().color, earlier.you().color);
    }
    for measure in ["ban", "ban_address"] {
        world.moderate("Eve", measure).await.ok();
    }
    assert_eq!(
        code_of(join_with(&world, "Eva", &world.keys.editor).await),
        Some(ErrorCode::Banned)
    );
}

#[tokio::test]
async fn where_only_hosts_clear_no_drawing_does_the_same() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    world.intend(json!({"type": "configure", "reserved": ["clear"]})).await.ok();
    world.intend(json!(line(4, [4, 4], [20, 4]))).await.ok();
    let area = |width, height| json!({"x": 0, "y": 0, "width": width, "height": height});
    let (mut eve, draw) =
        (Raw::join(&world).await, |figure| json!({"type": "draw", "figures": [figure]}));
    for (seq, figure) in (1..).zip([
        json!({"type": "erase", "area": area(32, 16)}),
        json!({"type": "erase", "area": area(1, 1), "outside": true}),
        json!({"type": "rectangle", "species": 5, "area": area(99, 99)}),
        json!({"type": "paint", "species": 0, "size": 64, "points": [[16, 8]]}),
        json!({"type": "paste", "pattern": "x = 32, y = 16\no!", "at": [0, 0], "replace": true}),
    ]) {
        assert_eq!(
            eve.outcome(seq, draw(figure.clone())).await,
            Some(ErrorCode::Forbidden),
            "{figure}"
        );
    }
    assert_eq!(eve.outcome(6, draw(json!({"type": "erase", "area": area(8, 8)}))).await, None);
    assert_eq!(
        eve.outcome(7, draw(json!({"type": "fill", "species": 6, "at": [0, 0]}))).await,
        None
    );
    world.intend(draw(json!({"type": "erase", "area": area(32, 16)}))).await.ok();
}

#[tokio::test]
async fn no_name_is_invisible_or_passes_for_the_readers_own() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    for name in ["You", "y o\u{200b}u", "Ｙｏｕ"] {
        assert!(world.join(name).await.you().name.ends_with(|last: char| last.is_ascii_digit()));
    }
    for name in ["\u{200b}", "\u{3164}", "\u{2800} \u{fe0f}", "\u{115f}\u{1160}", "\u{e0041}"] {
        assert!(world.join(name).await.you().name.is_ascii());
        for kind in ["configure", "save"] {
            world
                .intend(json!({"type": kind, "name": name}))
                .await
                .assert_error(400, "out_of_range");
        }
    }
    assert_eq!(world.join("👩‍🔬 José").await.you().name, "👩‍🔬 José");
}

#[tokio::test]
async fn chat_is_news_to_those_here_and_a_short_history_to_newcomers() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ann.apply(Intent::Say(Say::builder().at([3, 4]).build())).await.unwrap();
    let news = first(&mut ben, |event| match event {
        Event::Chat { lines, replace: false } => Some(lines),
        _ => None,
    });
    let ping = news.await.remove(0);
    assert_eq!((ping.player, ping.at, ping.by_host), (Some(ann.you().id), Some([3, 4]), false));

    for bad in [
        json!({}),
        json!({"text": "x".repeat(281)}),
        json!({"text": "a\nb"}),
        json!({"at": [32, 0]}),
    ] {
        let intent = Intent::Say(serde_json::from_value(bad).unwrap());
        assert_eq!(code_of(ann.apply(intent).await), Some(ErrorCode::OutOfRange));
    }
    for number in 0..55 {
        ann.submit(say(&format!("<b>\u{202e}{number}"))).await.unwrap();
    }
    soon(ann.until(Session::is_saved)).await.unwrap();
    let late = world.join("Cat").await;
    assert_eq!((late.chat().len(), &*late.chat()[0].text), (50, "<b>5"));
}
