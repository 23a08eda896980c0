//! Drawings, previews, drafts, and what players see of each other's work.

use lifepool_client::Session;
use lifepool_client::protocol::{Area, Draft, ErrorCode, Event, Figure, Ghost, Intent, Request};
use serde_json::json;

use crate::support::*;

/// A glider, cell by cell.
fn glider() -> Vec<Figure> {
    let dot = |point| json!({"type": "paint", "species": 1, "points": [point]});
    serde_json::from_value([[5, 4], [6, 5], [4, 6], [5, 6], [6, 6]].map(dot).into()).unwrap()
}

async fn preview(session: &mut Session, figures: Vec<Figure>) -> Option<Ghost> {
    session.send(&Request::Preview { id: 9, figures }).await.unwrap();
    first(
        session,
        |event| if let Event::Preview { id: 9, ghost } = event { Some(ghost) } else { None },
    )
    .await
}

async fn drafts(session: &mut Session) -> Vec<Draft> {
    first(session, |event| if let Event::Drafts { drafts } = event { Some(drafts) } else { None })
        .await
}

#[tokio::test]
async fn a_drafted_glider_is_seen_by_others_and_lands_whole_in_a_running_world() {
    let server = TestServer::start().await;
    let world = server.create(json!({"speed": 200, "edges": "wrap"})).await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ann.send(&Request::Draft { figures: glider() }).await.unwrap();
    let seen = drafts(&mut ben).await.remove(0);
    assert_eq!(
        (seen.player, seen.ghost.area),
        (ann.you().id, Area { x: 4, y: 4, width: 3, height: 3 })
    );
    assert_eq!(seen.ghost.runs, [32, 32 + 2, 3 * 32, 4 * 32 + 2]);
    assert_eq!(preview(&mut ann, glider()).await, Some(seen.ghost));
    assert_eq!(world.status().await["population"]["standard"], 0);

    ann.apply(Intent::Draw { figures: glider() }).await.unwrap();
    world.step(50).await;
    assert_eq!(world.status().await["population"]["standard"], 5);
    ann.apply(Intent::Undo).await.unwrap();
    assert_eq!(world.status().await["population"]["standard"], 0);

    drop(ann);
    assert_eq!(drafts(&mut ben).await, []);
}

#[tokio::test]
async fn one_bad_figure_refuses_the_whole_drawing() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let figures = json!([glider()[0], {"type": "fill", "species": 1, "at": [99, 0]}]);
    world
        .intend(json!({"type": "draw", "figures": figures}))
        .await
        .assert_error(400, "out_of_range");
    assert_eq!(world.status().await["population"]["standard"], 0);
    assert_eq!(
        preview(&mut world.join("Ann").await, serde_json::from_value(figures).unwrap()).await,
        None
    );
}

#[tokio::test]
async fn a_viewer_can_show_no_draft() {
    let server = TestServer::start().await;
    let mut viewer = server.create(json!({"access": "watch"})).await.join("Viv").await;
    viewer.send(&Request::Draft { figures: glider() }).await.unwrap();
    let refusal = first(&mut viewer, |event| {
        if let Event::Refused { refusal, .. } = event { Some(refusal) } else { None }
    });
    assert_eq!(refusal.await.error, ErrorCode::Forbidden);
}

#[tokio::test]
async fn the_population_is_that_of_the_cells_on_show() {
    let server = TestServer::start().await;
    let mut ann = server.paused_world().await.join("Ann").await;
    let census = async |session: &mut Session| {
        session.send(&Request::Population).await.unwrap();
        first(session, |event| {
            if let Event::Population { counts, .. } = event { Some(counts) } else { None }
        })
        .await
    };
    ann.apply(line(5, [9, 9], [9, 9])).await.unwrap();
    ann.apply(Intent::Step { generations: 1 }).await.unwrap();
    assert_eq!(census(&mut ann).await, [503, 0, 0, 0, 0, 9, 0]);
    ann.rewind(Some(0.into())).await.unwrap();
    soon(ann.until(|ann| ann.live().is_some())).await.unwrap();
    assert_eq!(census(&mut ann).await, [511, 0, 0, 0, 0, 1, 0]);
}

#[tokio::test]
async fn a_follower_is_told_where_the_other_looks() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut ann, mut ben) = (world.join("Ann").await, world.join("Ben").await);
    ben.send(&Request::Follow { player: Some(ann.you().id) }).await.unwrap();
    for x in [-5, 7] {
        let at = Area { x, y: 0, width: 40, height: 30 };
        ann.send(&Request::Looking { at }).await.unwrap();
        let view = first(&mut ben, |event| matches!(event, Event::View { .. }).then_some(event));
        assert_eq!(view.await, Event::View { player: ann.you().id, at });
    }
}

#[tokio::test]
async fn paint_that_waited_during_a_resize_lands_beside_the_same_cells() {
    let server = TestServer::start().await;
    let world = server.paused_world().await;
    let (mut late, origin) = (Raw::join(&world).await, world.status().await["origin"].take());
    world.intend(json!(line(4, [10, 4], [10, 4]))).await.ok();
    world.intend(json!({"type": "resize", "width": 16, "height": 8})).await.ok();
    let paste =
        json!({"type": "draw", "figures": [{"type": "paste", "pattern": "D!", "at": [10, 6]}]});
    for (seq, intent) in
        (1..).zip([json!(line(4, [0, 5], [10, 5])), paste, json!(line(4, [0, 0], [1, 0]))])
    {
        late.send(json!({"type": "submit", "seq": seq, "intent": intent, "origin": origin})).await;
    }
    let refused = late.first(|event| {
        if let lifepool_protocol::Event::Refused { seq, .. } = event { seq } else { None }
    });
    assert_eq!(refused.await, 3);
    assert!(world.cells().await.ends_with("\n2.D$3D$2.D!\n"), "{}", world.cells().await);
}
