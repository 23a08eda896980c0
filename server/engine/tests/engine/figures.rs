//! What each figure paints, and what its preview shows.

use lifepool_engine::{Edit, Grid, Size, World};
use lifepool_protocol::{Figure, Ghost};
use serde_json::{Value, json};

use crate::pictures::{assert_shows, classic, grid_of, sketch, world_of};

fn figures(figures: Value) -> Vec<Figure> {
    serde_json::from_value(figures).unwrap()
}

fn draw(mut world: World, drawing: Value) -> World {
    world.apply(&sketch(&world, &figures(drawing)).unwrap().to_edit());
    world
}

fn area(x: i32, y: i32, width: u32, height: u32) -> Value {
    json!({"x": x, "y": y, "width": width, "height": height})
}

fn empty(width: u32, height: u32) -> World {
    classic(Grid::new(Size { width, height }))
}

#[test]
fn each_figure_paints_its_picture() {
    let hook = "2A$B!";
    for (before, figure, after) in [
        (
            "",
            json!({"type": "paint", "species": 4, "points": [[1, 1]], "size": 3, "square": true}),
            "### ### ###",
        ),
        (
            "",
            json!({"type": "paint", "species": 4, "points": [[0, 0], [1, 0]], "mirror": "left-right"}),
            "##....##",
        ),
        (
            "",
            json!({"type": "paint", "species": 4, "points": [[1, 0]], "mirror": "both"}),
            ".#....# . . . . . . .#....#",
        ),
        ("", json!({"type": "rectangle", "species": 4, "area": area(-1, 1, 3, 2)}), ". ## ##"),
        (
            ". .o",
            json!({"type": "rectangle", "species": 4, "area": area(0, 0, 4, 3), "outline": 1}),
            "#### #o.# ####",
        ),
        ("", json!({"type": "ellipse", "species": 4, "area": area(0, 0, 3, 3)}), ".#. ### .#."),
        (
            "",
            json!({"type": "ellipse", "species": 4, "area": area(0, 0, 1, 3), "outline": 2}),
            "# # #",
        ),
        (
            "",
            json!({"type": "ellipse", "species": 4, "area": area(0, 0, 6, 5), "outline": 1}),
            ".####. ##..## #....# ##..## .####.",
        ),
        ("..# .#. #..", json!({"type": "fill", "species": 5, "at": [0, 0]}), "~~# ~#. #.."),
        ("oo.o ...o", json!({"type": "fill", "species": 3, "at": [1, 0]}), "BB.o ...o"),
        (
            "o......#",
            json!({"type": "fill", "species": 3, "at": [0, 0], "mirror": "left-right"}),
            "B......B",
        ),
        ("### ###", json!({"type": "erase", "area": area(1, 1, 9, 9)}), "### #.."),
        ("### ###", json!({"type": "erase", "area": area(1, 1, 9, 9), "outside": true}), "... .##"),
        ("### ###", json!({"type": "paste", "pattern": hook, "at": [1, 0]}), "#oo #P#"),
        (
            "### ###",
            json!({"type": "paste", "pattern": hook, "at": [1, 0], "replace": true}),
            "#oo #P.",
        ),
        ("", json!({"type": "paste", "pattern": hook, "at": [0, 0], "flip": true}), "oo .P"),
        ("", json!({"type": "paste", "pattern": "3A$B!", "at": [0, 0], "turns": 1}), "Po .o .o"),
        ("", json!({"type": "paste", "pattern": "3A$B!", "at": [0, 0], "turns": 2}), "..P ooo"),
        (
            "",
            json!({"type": "paste", "pattern": "3A$B!", "at": [0, -1], "turns": 3, "flip": true}),
            "o. o.",
        ),
    ] {
        assert_shows(draw(world_of(before), json!([figure])).grid(), after);
    }
}

#[test]
fn outlines_of_any_size_hold_water() {
    let mut random = fastrand::Rng::with_seed(4);
    for round in 0..60 {
        let (width, height, outline) = (random.u32(9..120), random.u32(9..66), random.u32(1..3));
        let (kind, middle) =
            (["ellipse", "rectangle"][round % 3 / 2], [2 + width / 2, 2 + height / 2]);
        let wall = json!({"type": kind, "species": 4, "area": area(2, 2, width, height), "outline": outline});
        let mut world = draw(
            empty(130, 70),
            json!([wall, {"type": "paint", "species": 5, "points": [middle]}]),
        );
        assert_eq!(world.grid().get(middle[0] + 1, middle[1]), 0);
        (0..130).for_each(|_| _ = world.step());
        assert!(!world.grid().touches_border(), "{wall}");
    }
}

#[test]
fn a_fill_agrees_with_a_plain_search_and_sees_the_figures_before_it() {
    let size = Size { width: 200, height: 131 };
    let mut random = fastrand::Rng::with_seed(5);
    let mut cells: Vec<Vec<u8>> =
        (0..131).map(|_| (0..200).map(|_| 4 * u8::from(random.u8(..100) < 33)).collect()).collect();
    let world = classic(grid_of(size, |x, y| cells[y as usize][x as usize]));
    let clearing = json!({"type": "erase", "area": area(0, 60, 200, 1)});
    let world = draw(world, json!([clearing, {"type": "fill", "species": 5, "at": [64, 60]}]));

    cells[60].fill(0);
    let mut open = vec![(64usize, 60usize)];
    while let Some((x, y)) = open.pop() {
        if cells.get(y).and_then(|row| row.get(x)) == Some(&0) {
            cells[y][x] = 5;
            open.extend([(x + 1, y), (x.wrapping_sub(1), y), (x, y + 1), (x, y.wrapping_sub(1))]);
        }
    }
    assert!(*world.grid() == grid_of(size, |x, y| cells[y as usize][x as usize]));
    assert!(world.grid().population()[5] > 10_000);
}

#[test]
fn a_random_fill_and_a_spray_have_their_density() {
    let bricks = || classic(grid_of(Size { width: 300, height: 200 }, |_, _| 4));
    for percent in [0, 1, 35, 100] {
        let scatter = |seed| json!([{"type": "scatter", "species": 1, "area": area(-9, 0, 209, 999), "percent": percent, "seed": seed}]);
        let world = draw(bricks(), scatter(1));
        let population = world.grid().population();
        assert!(
            population[1].abs_diff(400 * percent) < 400 && population[4] == 100 * 200,
            "{population:?}"
        );
        assert_eq!(world.grid() == draw(bricks(), scatter(2)).grid(), percent % 100 == 0);
    }
    let spray = json!([{"type": "paint", "species": 1, "points": [[40, 99], [239, 99]], "size": 40, "square": true, "spray": 7}]);
    assert!(draw(bricks(), spray).grid().population()[1].abs_diff(239 * 40 / 8) < 120);
}

fn dots(ghost: &Ghost) -> Vec<u32> {
    ghost.runs.iter().flat_map(|run| std::iter::repeat_n(run % 32, (run / 32) as usize)).collect()
}

#[test]
fn a_ghost_shows_exactly_what_the_edit_paints_until_it_has_to_be_coarser() {
    let world = empty(400, 300);
    let drawing = figures(
        json!([{"type": "scatter", "species": 2, "area": area(61, 7, 301, 200), "percent": 50}]),
    );
    let sketch = sketch(&world, &drawing).unwrap();
    let (ghost, edit) = (sketch.ghost(100_000).unwrap(), sketch.to_edit());
    assert!(matches!(edit, Edit::Stencil(_)));
    let mut painted = world.clone();
    painted.apply(&edit);
    let cells = (7..207).flat_map(|y| (61..362).map(move |x| (x, y)));
    assert_eq!(
        dots(&ghost),
        cells.map(|(x, y)| u32::from(painted.grid().get(x, y)) + 1).collect::<Vec<_>>()
    );

    let coarse = sketch.ghost(500).unwrap();
    assert!(coarse.runs.len() <= 500 && coarse.scale > 1 && coarse.area == ghost.area);
    assert_eq!(
        dots(&coarse).len() as u32,
        301u32.div_ceil(coarse.scale) * 200u32.div_ceil(coarse.scale)
    );
}

#[test]
fn a_drawing_beyond_the_limits_is_refused() {
    let whole_fills = vec![json!({"type": "fill", "species": 1, "at": [0, 0]}); 100];
    for (drawing, cause) in [
        (json!([]), "1 to 512 figures"),
        (json!([{"type": "erase", "area": area(i32::MAX, 0, 5, 5)}]), "An area"),
        (json!([{"type": "ellipse", "species": 1, "area": area(0, 0, u32::MAX, 0)}]), "An area"),
        (
            json!([{"type": "ellipse", "species": 1, "area": area(0, 0, 5, 5), "outline": 0}]),
            "An outline",
        ),
        (
            json!([{"type": "scatter", "species": 1, "area": area(0, 0, 5, 5), "percent": 101}]),
            "A density",
        ),
        (json!([{"type": "fill", "species": 9, "at": [0, 0]}]), "no species 9"),
        (json!([{"type": "fill", "species": 1, "at": [-1, 0]}]), "outside"),
        (json!([{"type": "paste", "pattern": "H!", "at": [0, 0]}]), "state 8"),
        (json!([{"type": "paste", "pattern": "o!", "at": [0, i32::MIN]}]), "An area"),
        (json!(whole_fills), "too much"),
    ] {
        let refusal = sketch(&empty(4096, 4096), &figures(drawing)).err().unwrap();
        assert!(refusal.message.contains(cause), "{refusal}");
    }
}
