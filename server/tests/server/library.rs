//! Each object of the library does what is said of it, and each scene is a living world.

use std::collections::BTreeSet;

use lifepool_engine::{Edges, Pattern, Physics, Size, World};
use lifepool_protocol::{Library, LibraryEntry};
use serde_json::json;

use crate::support::TestServer;

type Cells = BTreeSet<(i32, i32)>;

async fn entries(server: &TestServer, scenes: bool) -> Vec<LibraryEntry> {
    let library: Library =
        serde_json::from_value(server.get("/api/library").await.ok().json()).unwrap();
    library.entries.into_iter().filter(|entry| entry.scene == scenes).collect()
}

fn world_with(pattern: &Pattern, side: u32) -> World {
    let grid = pattern.centred_in(Size { width: side, height: side }).unwrap();
    World::new(Physics::new(pattern.rules().unwrap(), Edges::Dead, 0), grid).unwrap()
}

/// The live cells of generations 0 to `last`.
fn film(pattern: &Pattern, last: i32) -> Vec<Cells> {
    let mut world = world_with(pattern, 160);
    let shoot = |_| {
        let places = (0..160).flat_map(|x| (0..160).map(move |y| (x, y)));
        let cells = places.filter(|(x, y)| world.grid().get(*x as u32, *y as u32) != 0).collect();
        world.step();
        cells
    };
    (0..=last).map(shoot).collect()
}

/// How far `later` lies from `first`, if it is the same shape.
fn shift(first: &Cells, later: &Cells) -> Option<(i32, i32)> {
    let ((x0, y0), (x1, y1)) = (first.first()?, later.first()?);
    let (dx, dy) = (x1 - x0, y1 - y0);
    first.iter().map(|(x, y)| (x + dx, y + dy)).eq(later.iter().copied()).then_some((dx, dy))
}

/// The first generation in which the shape is back, and how far it has moved.
fn recurrence(pattern: &Pattern, within: i32) -> Option<(i32, (i32, i32))> {
    let film = film(pattern, within);
    (1..=within)
        .find_map(|generation| Some((generation, shift(&film[0], &film[generation as usize])?)))
}

/// The generation from which the population repeats with period 2.
fn settling(pattern: &Pattern, within: i32) -> usize {
    let mut world = world_with(pattern, 3072);
    let count = |_| {
        let population = world.grid().occupied();
        world.step();
        population
    };
    let populations: Vec<u64> = (0..within).map(count).collect();
    populations.windows(3).rposition(|three| three[0] != three[2]).unwrap() + 1
}

#[tokio::test]
async fn every_object_has_the_period_speed_or_lifespan_that_it_is_said_to_have() {
    let server = TestServer::start().await;
    let objects = entries(&server, false).await;
    assert!(objects.len() >= 30);
    for LibraryEntry { id, group, about, credit, .. } in objects {
        assert!(credit.is_some_and(|credit| credit.contains(", ")), "{id}");
        let pattern =
            Pattern::read(&server.get(&format!("/api/library/{id}")).await.ok().body, None, 64)
                .unwrap();
        let claim = about.rsplit(". ").next().unwrap().trim_end_matches('.');
        let numbers: Vec<i32> = claim.split(' ').flat_map(str::parse).collect();
        match (group.as_str(), &numbers[..]) {
            ("Still lifes", []) => assert_eq!(recurrence(&pattern, 1), Some((1, (0, 0))), "{id}"),
            ("Oscillators", &[period]) => {
                assert_eq!(recurrence(&pattern, period), Some((period, (0, 0))), "{id}")
            }
            ("Spaceships", &[cells, period]) => {
                let (found, (dx, dy)) = recurrence(&pattern, period).expect(&id);
                let sideways = if claim.contains("diagonally") { cells } else { 0 };
                assert_eq!(
                    (found, dx.abs().max(dy.abs()), dx.abs().min(dy.abs())),
                    (period, cells, sideways),
                    "{id}"
                );
            }
            ("Guns", &[period]) => {
                let film = film(&pattern, period);
                let back = (1..film.len()).find(|generation| film[0].is_subset(&film[*generation]));
                assert_eq!(back, Some(period as usize), "{id}");
                let shot: Cells = film[period as usize].difference(&film[0]).copied().collect();
                let list: String = shot.iter().map(|(x, y)| format!("{x} {y}\n")).collect();
                let (flight, (dx, dy)) =
                    recurrence(&Pattern::read(list.as_bytes(), None, 64).unwrap(), 4).expect(&id);
                assert_eq!((shot.len(), flight, dx.abs(), dy.abs()), (5, 4, 1, 1), "{id}");
            }
            ("Methuselahs", &[lifespan]) => {
                assert_eq!(settling(&pattern, lifespan + 200), lifespan as usize, "{id}")
            }
            _ => panic!("nothing proves what is said of {id}: {about}"),
        }
    }
}

#[tokio::test]
async fn every_scene_makes_a_world_in_which_something_happens() {
    let server = TestServer::start().await;
    let scenes = entries(&server, true).await;
    assert!(scenes.len() >= 8);
    for scene in scenes {
        let thumbnail = server.get(&format!("/api/library/{}/thumbnail.png", scene.id)).await;
        assert!(thumbnail.ok().body.starts_with(b"\x89PNG"));
        let world = server.create(json!({"scene": scene.id, "paused": true})).await;
        let status = world.status().await;
        assert_eq!((&status["name"], &status["rules"]), (&json!(scene.name), &json!(scene.rules)));
        world.step(30).await;
        let before = world.cells().await;
        world.step(7).await;
        assert_ne!(world.cells().await, before, "{}", scene.id);
    }
    server.get("/api/library/nothing").await.assert_error(404, "not_found");
}
