//! Clients that are sent only what they show.

use lifepool_client::protocol::limits::MAX_SPEED;
use lifepool_client::protocol::{Area, ErrorCode, Event, Intent, Size, Window};
use lifepool_client::{Identity, Session};
use reqwest::Method;
use serde_json::{Value, json};

use crate::support::*;

const SCREEN: Size = Size { width: 400, height: 300 };

fn looking_at(x: i32, y: i32, cells_to_a_pixel: u32) -> Window {
    let (width, height) = (SCREEN.width * cells_to_a_pixel, SCREEN.height * cells_to_a_pixel);
    Window::builder().area(Area { x, y, width, height }).pixels(SCREEN).build()
}

async fn join_with(world: &TestWorld, window: Window) -> Session {
    let identity = Identity::builder().windows(vec![window]).build();
    soon(Session::join(world.url().parse().unwrap(), identity)).await.unwrap()
}

#[tokio::test]
async fn a_lone_glider_in_the_largest_world_is_seen_from_afar_and_exactly_from_near() {
    let server = TestServer::with(|config| config.max_side = 16_384).await;
    let world = server.create(json!({"width": 16_384, "height": 16_384, "paused": true})).await;
    world.call(Method::PUT, "/cells", "bo$2bo$3o!").await.ok();
    let mut ann = join_with(&world, Window::builder().pixels(SCREEN).build()).await;
    assert_eq!(ann.replica().panes()[0].level, 6);

    for generations in [0, 200, 200, 200, 200] {
        if generations > 0 {
            ann.apply(Intent::Step { generations }).await.unwrap();
        }
        let at = 8191 + ann.replica().generation() as u32 / 4;
        assert_eq!([at, at + 192, at - 192].map(|at| ann.replica().get(at, at)), [1, 0, 0]);
    }
    let around = Area { x: 8380, y: 8380, width: 20, height: 20 };
    ann.subscribe(vec![looking_at(8300, 8300, 1)]).await.unwrap();
    soon(ann.until(|ann| ann.replica().knows(around))).await.unwrap();
    let cells = (8380..8400).flat_map(|y| (8380..8400).map(move |x| (x, y)));
    assert_eq!(cells.filter(|(x, y)| ann.replica().get(*x, *y) == 1).count(), 5);
}

#[tokio::test]
async fn a_window_that_moves_over_a_running_world_is_right_and_gets_nothing_else() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 1100, "height": 600, "speed": 30})).await;
    world.call(Method::PUT, "/cells", soup(1100, 600, 2)).await.ok();
    let proxy = Proxy::to(server.address).await;
    let mut ann = join_with(&world.on(proxy.address), looking_at(0, 0, 1)).await;
    let mut all = world.join("All").await;
    for window in [looking_at(0, 0, 3), looking_at(-900, 0, 1), looking_at(600, 300, 1)] {
        ann.subscribe(vec![window]).await.unwrap();
        ann.apply(Intent::Step { generations: 2 }).await.unwrap();
    }
    proxy.switch_to(Some(server.address));
    world.assert_mirrored_by(&mut all).await;
    soon(ann.until(|ann| ann.replica().generation() == all.replica().generation())).await.unwrap();

    for (x, y) in (0..600).flat_map(|y| (0..1100).map(move |x| (x, y))) {
        let expected = if x >= 512 && y >= 256 { all.replica().get(x, y) } else { 0 };
        assert_eq!(ann.replica().get(x, y), expected, "at {x}, {y}");
    }
}

#[tokio::test]
async fn odd_windows_do_no_harm_and_too_many_are_refused() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 1100, "height": 600, "paused": true})).await;
    let mut ann = world.join("Ann").await;
    let far = |x| Area { x, y: x, width: u32::MAX, height: u32::MAX };
    let odd = [i32::MIN, i32::MAX]
        .map(|x| Window::builder().area(far(x)).pixels(Size::default()).build());
    ann.subscribe(odd.into()).await.unwrap();
    soon(ann.until(|ann| ann.replica().panes().len() == 2)).await.unwrap();
    assert_eq!(ann.replica().panes()[1].columns, 0);

    ann.subscribe(vec![Window::default(); 5]).await.unwrap();
    let refused =
        |event| if let Event::Refused { refusal, .. } = event { Some(refusal.error) } else { None };
    assert_eq!(first(&mut ann, refused).await, ErrorCode::OutOfRange);
}

#[tokio::test]
async fn a_world_that_runs_as_fast_as_it_can_has_many_generations_in_a_frame() {
    let server = TestServer::start().await;
    let world = server.create(json!({"scene": "commons", "speed": MAX_SPEED})).await;
    let (mut ann, mut frames) = (world.join("Ann").await, 0);
    let start = ann.replica().generation();
    while ann.replica().generation() < start + 5000 {
        frames += first(&mut ann, |event| matches!(event, Event::Frame(_)).then_some(1)).await;
        assert!(!ann.world().lagging);
    }
    assert!(frames < 500, "{frames} frames");
    world.assert_mirrored_by(&mut ann).await;
}

#[tokio::test]
async fn load_reports_what_its_crowd_saw() {
    let server = TestServer::start().await;
    let world = server.create(json!({"speed": 30})).await;
    let load = async |url: &str| {
        let flags = ["--viewers", "20", "--painters", "3", "--seconds", "2"];
        lifepool_client().args(["load", url]).args(flags).output().await.unwrap()
    };
    let report: Value = serde_json::from_str(&printed(load(&world.url()).await)).unwrap();
    assert_eq!((&report["desyncs"], &report["disconnects"]), (&json!(0), &json!(0)), "{report}");
    for field in ["frames", "bytes", "strokes", "paint_p99_ms"] {
        assert!(report[field].as_f64().unwrap() > 0.0, "{report}");
    }
    assert_fails(load(&format!("{}x", world.url())).await, "no such world");
}

#[tokio::test]
async fn from_afar_a_soup_is_solid_unless_the_client_asks_for_density() {
    let server = TestServer::start().await;
    let world = server.create(json!({"width": 1600, "height": 400, "paused": true})).await;
    let area = Area { x: 0, y: 0, width: 1600, height: 400 };
    let soup = json!({"type": "scatter", "species": 1, "area": area, "percent": 30, "seed": 1});
    let intent = json!({"type": "draw", "figures": [soup]});
    world.call(Method::POST, "/intents", intent.to_string()).await.ok();

    for (density, expected) in [(false, 98..=100), (true, 28..=32)] {
        let windows = vec![Window::builder().pixels(SCREEN).build()];
        let identity = Identity::builder().windows(windows).density(density).build();
        let ann = soon(Session::join(world.url().parse().unwrap(), identity)).await.unwrap();
        assert_eq!(ann.replica().panes()[0].level, 2);
        let dots = (0..100).flat_map(|y| (0..400).map(move |x| (4 * x, 4 * y)));
        let percent = dots.filter(|(x, y)| ann.replica().get(*x, *y) == 1).count() / 400;
        assert!(expected.contains(&percent), "{percent}% with density: {density}");
    }
}
