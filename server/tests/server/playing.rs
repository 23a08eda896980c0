//! Several people in one world.

use lifepool_client::protocol::{ErrorCode, Event, Intent, NoticeKind, Role};
use lifepool_client::{Error, Identity, Session};
use reqwest::Method;
use serde_json::json;

use crate::support::{TestServer, first, line, soon};

async fn notice(session: &mut Session) -> (String, NoticeKind) {
    first(session, |event| match event {
        Event::Notice(notice) => Some((notice.name, notice.kind)),
        _ => None,
    })
    .await
}

#[tokio::test]
async fn one_paints_and_the_other_sees_it_even_while_paused() {
    let server = TestServer::start().await;
    let (world, other_world) = (server.paused_world().await, server.paused_world().await);
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);

    ann.apply(line(4, [2, 3], [5, 3])).await.unwrap();
    assert_eq!(ann.to_rle(), "x = 32, y = 16, rule = classic\n3$2.4D!\n");
    soon(ben.until(|ben| ben.to_rle() == ann.to_rle())).await.unwrap();
    assert_eq!(other_world.status().await["population"]["brick"], 0);
}

#[tokio::test]
async fn two_who_pause_together_do_not_cancel_each_other() {
    let server = TestServer::start().await;
    let world = server.create(json!({"speed": 200})).await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    soon(ann.until(|ann| ann.replica().generation() > 5)).await.unwrap();

    let pause = || Intent::Pause { paused: true };
    tokio::try_join!(ann.apply(pause()), ben.apply(pause())).unwrap();
    assert!(ann.world().paused && ben.world().paused);
    let stopped_at = ann.replica().generation();
    ben.apply(Intent::Step { generations: 3 }).await.unwrap();
    assert_eq!(ben.replica().generation(), stopped_at + 3);
}

#[tokio::test]
async fn everyone_is_told_who_changed_the_world() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    for (intent, kind) in [
        (Intent::Clear, NoticeKind::Cleared),
        (Intent::Speed { speed: 60 }, NoticeKind::Speed),
        (Intent::Pause { paused: false }, NoticeKind::Resumed),
        (Intent::Pause { paused: true }, NoticeKind::Paused),
    ] {
        ann.apply(intent).await.unwrap();
        assert_eq!(notice(&mut ben).await, ("Ann".into(), kind));
    }
    assert_eq!(ben.world().speed, 60);

    let as_ann = server.with_header("lifepool-player", "Ann");
    as_ann.call(Method::POST, &world.path("/intents"), None, r#"{"type": "clear"}"#).await.ok();
    let notice = |event| if let Event::Notice(notice) = event { Some(notice) } else { None };
    let told = first(&mut ben, notice).await;
    assert_eq!((&*told.name, told.player), ("Ann", Some(ann.you().id)));
}

#[tokio::test]
async fn intents_take_effect_in_order_and_clear_keeps_the_generation() {
    let server = TestServer::start().await;
    let mut ann = server.paused_world().await.join("Ann").await;
    ann.submit(line(1, [1, 1], [3, 1])).await.unwrap();
    ann.submit(Intent::Step { generations: 20_001 }).await.unwrap();
    ann.apply(line(1, [9, 0], [9, 0])).await.unwrap();
    assert!(ann.to_rle().ends_with("\n2.A6.A$2.A$2.A!\n"), "{}", ann.to_rle());

    ann.apply(Intent::Clear).await.unwrap();
    assert!(ann.to_rle().ends_with("\n!\n"));
    assert_eq!(ann.replica().generation(), 20_001);
}

#[tokio::test]
async fn players_see_each_other_arrive_point_and_leave() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    assert_ne!(ann.you().color, ben.you().color);

    ben.point(Some([4.5, 2.0])).await.unwrap();
    soon(ann.until(|ann| !ann.cursors().is_empty())).await.unwrap();
    let cursor = ann.cursors()[0];
    assert_eq!((cursor.player, cursor.x, cursor.y), (ben.you().id, 4.5, 2.0));
    assert_eq!(ann.players(), [ann.you().clone(), ben.you().clone()]);

    drop(ben);
    soon(ann.until(|ann| ann.players().len() == 1 && ann.cursors().is_empty())).await.unwrap();
}

#[tokio::test]
async fn the_key_and_the_worlds_access_decide_the_role() {
    let server = TestServer::start().await;
    for (access, keyless) in
        [("open", Some(Role::Editor)), ("watch", Some(Role::Viewer)), ("private", None)]
    {
        let world = server.create(json!({"access": access, "paused": true})).await;
        for (key, role) in [
            (None, keyless),
            (Some(world.keys.host.as_str()), Some(Role::Host)),
            (Some(&world.keys.editor), Some(Role::Editor)),
            (Some(&world.keys.viewer), Some(Role::Viewer)),
            (Some("wrong"), None),
        ] {
            let url = world.url() + &key.map_or(String::new(), |key| format!("#key={key}"));
            let outcome = async {
                let mut session = Session::join(url.parse()?, Identity::default()).await?;
                assert_eq!(Some(session.you().role), role);
                session.apply(Intent::Clear).await
            };
            let refused = match soon(outcome).await {
                Err(Error::Refused(refusal)) => Some(refusal.error),
                outcome => outcome.map(|()| None).unwrap(),
            };
            let expected = match role {
                None => Some(ErrorCode::Unauthorized),
                Some(Role::Viewer) => Some(ErrorCode::Forbidden),
                Some(_) => None,
            };
            assert_eq!(refused, expected, "{access} with {key:?}");
        }
    }
}
