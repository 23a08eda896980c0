//! Every scene keeps moving, and its brush does something there, both wide and upright.

use std::thread;

use lifepool_engine::{Grid, Pattern, Physics, Size, World};
use lifepool_protocol::common::choices::SPRAY_SPREAD;
use lifepool_protocol::{Library, WorldInfo};
use serde_json::json;

use crate::support::{TestServer, TestWorld};

/// The usual world, and one that is so narrow that it gets a scene's upright drawing.
const SIZES: [(u32, u32); 2] = [(192, 108), (72, 128)];
/// Motion is measured this many times a second, so that fast and slow scenes can be compared.
const LOOKS_PER_SECOND: u32 = 15;

/// A paused world of each scene in each size.
async fn worlds_of_all_scenes(server: &TestServer) -> Vec<(TestWorld, WorldInfo)> {
    let library: Library =
        serde_json::from_value(server.get("/api/library").await.ok().json()).unwrap();
    let mut worlds = Vec::new();
    for scene in library.entries.iter().filter(|entry| entry.scene) {
        for (width, height) in SIZES {
            let name = format!("{} at {width}x{height}", scene.id);
            let settings = json!({
                "scene": scene.id, "name": name, "width": width, "height": height,
                "seed": 1, "paused": true,
            });
            let world = server.create(settings).await;
            let info: WorldInfo = serde_json::from_value(world.status().await).unwrap();
            worlds.push((world, info));
        }
    }
    assert!(!worlds.is_empty());
    worlds
}

/// A copy that the test can step without waiting for the server.
async fn copy_of(world: &TestWorld, info: &WorldInfo) -> World {
    let pattern = Pattern::read(world.cells().await.as_bytes(), None, 256).unwrap();
    let physics = Physics::new(pattern.rules().unwrap(), info.edges, info.seed);
    World::new(physics, pattern.grid().clone()).unwrap()
}

fn step(world: &mut World, generations: u32) {
    for _ in 0..generations {
        world.step();
    }
}

fn cells_that_differ(one: &Grid, other: &Grid) -> usize {
    let Size { width, height } = one.size();
    let places = (0..height).flat_map(|y| (0..width).map(move |x| (x, y)));
    places.filter(|&(x, y)| one.get(x, y) != other.get(x, y)).count()
}

/// Steps one second. Returns how many cells in a hundred change between two looks, on average.
fn percent_changing(world: &mut World, info: &WorldInfo) -> f64 {
    let mut changes = 0;
    for _ in 0..LOOKS_PER_SECOND {
        let before = world.grid().clone();
        step(world, info.speed.div_ceil(LOOKS_PER_SECOND));
        changes += cells_that_differ(&before, world.grid());
    }
    100.0 * changes as f64 / f64::from(LOOKS_PER_SECOND * info.width * info.height)
}

#[tokio::test]
async fn one_cell_in_a_hundred_of_every_scene_still_changes_after_three_minutes() {
    let server = TestServer::start().await;
    let mut copies = Vec::new();
    for (world, info) in worlds_of_all_scenes(&server).await {
        copies.push((copy_of(&world, &info).await, info));
    }
    thread::scope(|scope| {
        for (mut world, info) in copies {
            scope.spawn(move || {
                step(&mut world, 180 * info.speed);
                let percent = percent_changing(&mut world, &info);
                assert!(percent >= 1.0, "only {percent:.2}% of {} changes", info.name);
            });
        }
    });
}

#[tokio::test]
async fn a_stroke_of_every_scenes_brush_still_makes_a_difference_ten_seconds_later() {
    let server = TestServer::start().await;
    for (world, info) in worlds_of_all_scenes(&server).await {
        let WorldInfo { name, width, height, speed, .. } = &info;
        let brush = info.brush.as_ref().expect(name);
        let mut untouched = copy_of(&world, &info).await;
        let palette = untouched.laws().rules.palette();
        let species = palette.species.iter().position(|it| it.name == brush.species).expect(name);
        let stroke = json!({
            "type": "paint",
            "species": species,
            "points": [[width / 4, height / 2], [width * 3 / 4, height / 2]],
            "size": if brush.spray { brush.size * SPRAY_SPREAD } else { brush.size },
            "spray": brush.spray.then_some(1),
        });
        world.intend(stroke).await.ok();
        let mut painted = copy_of(&world, &info).await;

        step(&mut untouched, 10 * speed);
        step(&mut painted, 10 * speed);
        let difference = cells_that_differ(untouched.grid(), painted.grid());
        let stroke_length = *width as usize / 2;
        assert!(difference >= stroke_length, "the stroke changed {difference} cells of {name}");
        let percent = percent_changing(&mut painted, &info);
        assert!(percent >= 1.0, "after the stroke, only {percent:.2}% of {name} changes");
    }
}
