//! Walls: to each side of one, the other side is empty space.

use fastrand::Rng;
use lifepool_engine::{Edges, Edit, Grid, Physics, Ruleset, Size, Timeline, World};
use lifepool_protocol::common::area::covers;
use lifepool_protocol::{Area, Moment};

const SIZE: Size = Size { width: 150, height: 90 };
/// Two touch each other, one spans four tiles, and one lies in a corner.
const WALLS: [Area; 3] = [
    Area { x: 50, y: 40, width: 30, height: 40 },
    Area { x: 80, y: 45, width: 9, height: 9 },
    Area { x: 0, y: 0, width: 20, height: 10 },
];

fn world(rules: &str, edges: Edges, grid: Grid) -> World {
    World::new(Physics::new(Ruleset::parse(rules).unwrap(), edges, 3), grid).unwrap()
}

fn soup(seed: u64, species: u8) -> Grid {
    Grid::from_fn(SIZE, |x, y| Rng::with_seed(seed << 32 | u64::from(y << 16 | x)).u8(..species))
}

fn wall_at(x: u32, y: u32) -> Option<usize> {
    WALLS.iter().position(|wall| covers(*wall, [x as i32, y as i32]))
}

#[test]
fn each_side_steps_as_if_it_were_alone_in_the_world() {
    for (seed, edges) in [(1, Edges::Dead), (2, Edges::Wrap)] {
        let mut walled = world("Star Wars", edges, soup(seed, 4));
        walled.apply(&Edit::Walls(WALLS.into()));
        for _ in 0..12 {
            let next_of = |side| {
                let own = |x, y| if wall_at(x, y) == side { walled.grid().get(x, y) } else { 0 };
                let mut alone = world("Star Wars", edges, Grid::from_fn(SIZE, own));
                alone.step();
                alone
            };
            let sides = [None, Some(0), Some(1), Some(2)].map(next_of);
            let expected = |x, y| sides[wall_at(x, y).map_or(0, |it| it + 1)].grid().get(x, y);
            walled.step();
            assert!(*walled.grid() == Grid::from_fn(SIZE, expected));
        }
    }
}

#[test]
fn falling_sand_lies_on_a_wall_and_none_is_lost() {
    let sand = Grid::from_fn(SIZE, |x, y| u8::from((60..70).contains(&x) && y < 3));
    let mut garden = world("garden", Edges::Dead, sand);
    garden.apply(&Edit::Walls(WALLS.into()));
    (0..300).for_each(|_| _ = garden.step());
    let on_the_roof = (50..80).flat_map(|x| (30..40).map(move |y| (x, y)));
    assert_eq!(on_the_roof.filter(|(x, y)| garden.grid().get(*x, *y) == 1).count(), 30);
}

#[test]
fn walls_are_in_the_history_follow_a_resize_and_are_in_no_copy() {
    let flood = Grid::from_fn(SIZE, |x, y| if (x, y) == (140, 5) { 5 } else { 0 });
    let mut timeline = Timeline::new(world("classic", Edges::Dead, flood));
    timeline.edit_unsigned(Edit::Walls(vec![WALLS[0]]));
    timeline.edit_unsigned(Edit::Resize { size: Size { width: 160, ..SIZE }, offset: [10, 0] });
    (0..200).for_each(|_| _ = timeline.step());
    timeline.checkpoint();
    let (entries, checkpoints) =
        (|it| timeline.entry_record(it), |it| timeline.checkpoint_record(it));
    let mut loaded = Timeline::from_records(&timeline.outline(), entries, checkpoints).unwrap();
    loaded.step();
    let grid = loaded.world().grid();
    assert_eq!((grid.population()[0], grid.get(59, 40), grid.get(60, 40)), (30 * 40, 5, 0));
    let past = loaded.replay(Moment::builder().generation(190).build(), None).unwrap().finish();
    assert!(past.grid == *grid);

    let mut copy = World::from(past);
    copy.step();
    assert_eq!(copy.grid().get(60, 40), 5);
}
