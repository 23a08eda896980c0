//! An endless world acts as the middle of a large one does, wherever its cells lie.

use lifepool_engine::{Edges, Edit, Grid, Physics, Ruleset, Size, World};
use lifepool_protocol::{Area, Figure};
use serde_json::{Value, json};

use crate::fast_forward::soup;
use crate::pictures::sketch;

const SIZE: Size = Size { width: 400, height: 400 };
const REACH: i32 = 1 << 30;

fn empty(rules: &str, edges: Edges) -> World {
    World::new(Physics::new(Ruleset::parse(rules).unwrap(), edges, 7), Grid::new(SIZE)).unwrap()
}

fn draw(world: &mut World, figure: Value) {
    let figure: Figure = serde_json::from_value(figure).unwrap();
    world.apply(&sketch(world, &[figure]).unwrap().to_edit());
}

/// Every tool, around a cell.
fn figures([x, y]: [i32; 2]) -> [Value; 7] {
    let area =
        |dx: i32, side: u32| json!({"x": x + dx, "y": y + dx, "width": side, "height": side});
    [
        json!({"type": "paint", "species": 1, "size": 3, "points": [[x - 70, y + 5], [x + 66, y - 40]]}),
        json!({"type": "rectangle", "species": 1, "area": area(-30, 70), "outline": 1}),
        json!({"type": "ellipse", "species": 1, "area": area(-9, 20), "outline": 2}),
        json!({"type": "fill", "species": 1, "at": [x, y]}),
        json!({"type": "scatter", "species": 1, "area": area(-65, 30), "percent": 100}),
        json!({"type": "erase", "area": area(-2, 5)}),
        json!({"type": "paste", "pattern": "b2o$2o$bo!", "at": [x + 50, y + 50], "turns": 1}),
    ]
}

#[test]
fn tools_and_steps_give_the_same_cells_anywhere() {
    for rules in ["Life", "classic", "23/2/40", "B017/S01", "B2/S34H", "R2,C0,M1,S5..9,B6..7,NM"] {
        let seen = |edges, [x, y]: [i32; 2]| {
            let mut world = empty(rules, edges);
            figures([x, y]).into_iter().for_each(|figure| draw(&mut world, figure));
            (0..50).for_each(|_| _ = world.step());
            let view = Area { x: x - 200, y: y - 200, width: 400, height: 400 };
            (world.grid().occupied(), world.scene().excerpt(view).unwrap().to_rle())
        };
        let expected = seen(Edges::Dead, [200, 200]);
        for middle in [[0, 0], [-1001, 63], [REACH - 300, 300 - REACH]] {
            assert!(seen(Edges::Endless, middle) == expected, "{rules} at {middle:?}");
        }
    }
}

#[test]
fn chance_and_swaps_are_as_in_a_bounded_world() {
    for rules in ["tides", "garden"] {
        let cells = soup(rules, Size { width: 60, height: 60 }, "dead", 3).grid().clone();
        let [bounded, endless] = [Edges::Dead, Edges::Endless].map(|edges| {
            let mut world = empty(rules, edges);
            draw(&mut world, json!({"type": "paste", "pattern": cells.to_rle(), "at": [170, 170]}));
            (0..80).for_each(|_| _ = world.step());
            world.apply(&Edit::Edges(Edges::Dead));
            world.grid().clone()
        });
        assert!(bounded == endless && bounded.occupied() > 0, "{rules}");
    }
}

#[test]
fn a_glider_leaves_nothing_behind_and_stops_at_the_end_of_the_plane() {
    let mut world = empty("Life", Edges::Endless);
    draw(
        &mut world,
        json!({"type": "paste", "pattern": "bo$2bo$3o!", "at": [REACH - 500, REACH - 500]}),
    );
    for _ in 0..2100 {
        assert!(world.step() < 8 && world.grid().stored_tiles() <= 4);
    }
    assert_eq!(
        world.grid().bounds(),
        Some(Area { x: REACH - 2, y: REACH - 2, width: 2, height: 2 })
    );
}

#[test]
fn a_fill_that_nothing_encloses_is_refused() {
    let fill =
        serde_json::from_value(json!({"type": "fill", "species": 1, "at": [-5, 5]})).unwrap();
    assert!(sketch(&empty("Life", Edges::Endless), &[fill]).is_err());
}
