//! Taking things back, and the edits that change a whole world.

use lifepool_client::protocol::{Anchor, Configure, Edges, ErrorCode, Event, Intent, NoticeKind};
use lifepool_client::{Error, Session};
use reqwest::Method;
use serde_json::json;

use crate::support::{TestServer, first, line, soon, soup};

async fn refused(session: &mut Session, intent: Intent) -> ErrorCode {
    match session.apply(intent).await {
        Err(Error::Refused(refusal)) => refusal.error,
        other => panic!("{other:?}"),
    }
}

#[tokio::test]
async fn an_undone_flood_equals_a_world_that_never_had_it_even_after_a_restart() {
    let server = TestServer::start().await;
    let (wet, dry) = (
        server.create(json!({"paused": true})).await,
        server.create(json!({"paused": true})).await,
    );
    for world in [&wet, &dry] {
        world.call(Method::PUT, "/cells", soup(192, 108, 2)).await.ok();
    }
    wet.join("Ann").await.apply(line(5, [90, 50], [90, 50])).await.unwrap();
    for world in [&wet, &dry] {
        world.step(300).await;
        world.join("Ben").await.apply(line(4, [5, 5], [80, 30])).await.unwrap();
        world.step(200).await;
    }
    let flooded = wet.cells().await;
    assert_ne!(flooded, dry.cells().await);

    let server = server.restart().await;
    let mut ann = wet.on(server.address).join("Ann").await;
    assert_eq!((ann.to_rle(), &ann.undo_state().no_undo), (flooded.clone(), &None));
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(ann.to_rle(), dry.on(server.address).cells().await);
    assert!(ann.undo_state().no_undo.is_some());

    let server = server.restart().await;
    let mut ann = wet.on(server.address).join("Ann").await;
    ann.apply(Intent::Redo).await.unwrap();
    assert_eq!(ann.to_rle(), flooded);
}

#[tokio::test]
async fn the_pieces_of_a_stroke_are_one_undo() {
    let server = TestServer::start().await;
    let mut ann = server.paused_world().await.join("Ann").await;
    ann.apply(line(4, [0, 0], [1, 0])).await.unwrap();
    let before = ann.to_rle();
    let stroke = ann.submit(line(4, [0, 5], [3, 5])).await.unwrap();
    ann.extend(stroke, line(4, [3, 5], [3, 9])).await.unwrap();
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(ann.to_rle(), before);
}

#[tokio::test]
async fn the_player_header_tells_apart_authors_who_share_a_key() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let client = reqwest::Client::builder().no_proxy().build().unwrap();
    let send = async |player: &str, intent: Intent| {
        let request = client.post(format!("http://{}{}", server.address, world.path("/intents")));
        let request = request.bearer_auth(&world.keys.editor).header("Lifepool-Player", player);
        request.json(&intent).send().await.unwrap().status()
    };
    send("one", line(4, [0, 0], [0, 0])).await;
    send("two", line(4, [1, 0], [1, 0])).await;
    assert_eq!(send("one", Intent::Undo).await, 200);
    assert_eq!(send("one", Intent::Undo).await, 409);
    assert!(world.cells().await.ends_with("\n.D!\n"));
}

#[tokio::test]
async fn the_notice_of_a_clear_lets_another_editor_undo_it() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ben.apply(line(4, [0, 0], [9, 9])).await.unwrap();
    let drawing = ben.to_rle();
    ann.apply(Intent::Clear).await.unwrap();

    let notice = |event| if let Event::Notice(notice) = event { Some(notice) } else { None };
    let gesture = first(&mut ben, notice).await.gesture.unwrap();
    ben.apply(Intent::Revert { gesture }).await.unwrap();
    assert_eq!(ben.to_rle(), drawing);
    let told = first(&mut ann, notice).await;
    assert_eq!((told.kind, &*told.text), (NoticeKind::Undone, "undid “Ann cleared the world”"));
    assert_eq!(refused(&mut ann, Intent::Revert { gesture }).await, ErrorCode::NothingToDo);
}

#[tokio::test]
async fn past_the_horizon_undo_is_off_and_says_why() {
    let server = TestServer::start().await;
    let mut ann = server.paused_world().await.join("Ann").await;
    ann.apply(line(4, [0, 0], [0, 0])).await.unwrap();
    ann.apply(Intent::Step { generations: 12_001 }).await.unwrap();
    assert!(ann.undo_state().no_undo.as_ref().unwrap().contains("too far back"));
    assert_eq!(refused(&mut ann, Intent::Undo).await, ErrorCode::TooOld);
}

#[tokio::test]
async fn a_long_undo_shows_progress_and_holds_up_no_other_world() {
    let server = TestServer::start().await;
    let restless = json!({"width": 1024, "height": 1024, "rules": "Star Wars", "paused": true});
    let heavy = server.create(restless).await;
    heavy.call(Method::PUT, "/cells", soup(1024, 1024, 4)).await.ok();
    let (mut ann, mut ben) =
        (heavy.join("Ann").await, server.paused_world().await.join("Ben").await);
    ann.apply(line(1, [0, 0], [99, 99])).await.unwrap();
    ann.apply(Intent::Step { generations: 4000 }).await.unwrap();

    ann.submit(Intent::Undo).await.unwrap();
    soon(ann.until(|ann| ann.world().busy.is_some())).await.unwrap();
    ben.apply(line(1, [0, 0], [0, 0])).await.unwrap();
    assert_eq!(heavy.status().await["busy"]["text"], "Undoing");
    soon(ann.until(|ann| ann.world().busy.is_none())).await.unwrap();
    heavy.assert_mirrored_by(&mut ann).await;
}

#[tokio::test]
async fn a_resize_keeps_its_anchor_reaches_everyone_and_can_be_undone() {
    use Anchor::*;
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ann.apply(line(4, [0, 0], [0, 0])).await.unwrap();
    let original = ann.to_rle();

    let anchors = [TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight];
    for (index, anchor) in (0..).zip(anchors) {
        ann.apply(Intent::Resize { width: 332, height: 36, anchor }).await.unwrap();
        assert_eq!(ann.replica().get(index % 3 * 150, index / 3 * 10), 4, "{anchor:?}");
        world.assert_mirrored_by(&mut ben).await;
        ann.apply(Intent::Undo).await.unwrap();
    }
    ann.apply(Intent::Resize { width: 8, height: 8, anchor: Right }).await.unwrap();
    assert_eq!(world.status().await["population"]["brick"], 0);
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!((ann.to_rle(), ann.world().width), (original, 32));

    for width in [7, 4097] {
        let resize = json!({"type": "resize", "width": width, "height": 8, "anchor": "top-left"});
        world.intend(resize).await.assert_error(400, "out_of_range");
    }
}

#[tokio::test]
async fn name_and_edges_can_be_changed_and_only_the_host_keeps_a_world_running() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let mut ann = world.join("Ann").await;
    let wish = Configure::builder().name("Moat").edges(Edges::Wrap).build();
    ann.apply(Intent::Configure(wish)).await.unwrap();
    assert_eq!((&*ann.world().name, ann.world().edges), ("Moat", Edges::Wrap));
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(ann.world().edges, Edges::Dead);

    let keep_running = Intent::Configure(Configure::builder().keep_running(true).build());
    assert_eq!(refused(&mut ann, keep_running.clone()).await, ErrorCode::Forbidden);
    world.intend(json!(keep_running)).await.ok();
    assert_eq!(world.status().await["keep_running"], true);
}
