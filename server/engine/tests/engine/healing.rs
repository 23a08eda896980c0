//! Worlds that heal, each compared with one that nobody has touched.

use fastrand::Rng;
use lifepool_engine::{
    Edges, Edit, Grid, HealingEdit, Physics, Reversal, Ruleset, Size, Timeline, World,
};

use crate::timeline::{ANN, BEN, at, by, reloaded, reverse, run, stroke};

const SPEED: u32 = 15;
const SECOND: u64 = SPEED as u64;
const SIZE: Size = Size { width: 200, height: 110 };
const BRICK: u8 = 4;
const WATER: u8 = 5;

/// A soup on the right, in which any slip grows, with sand that rolls dice. The left is empty.
fn untouched(size: Size) -> World {
    let cell = |x, y| match (x * x + y * 7 + x * y) % 11 {
        _ if x < size.width / 2 => 0,
        0..4 => 1,
        4 if y % 9 == 0 => 6,
        _ => 0,
    };
    let laws = Physics::new(Ruleset::parse("classic").unwrap(), Edges::Wrap, 7);
    World::new(laws, Grid::from_fn(size, cell)).unwrap()
}

fn start(world: &World) -> Edit {
    Edit::Healing(HealingEdit::Start { home: world.scene().clone().into(), speed: SPEED })
}

fn healing(size: Size) -> Timeline {
    let mut world = untouched(size);
    world.apply(&start(&world));
    Timeline::new(world)
}

fn paint(timeline: &mut Timeline, species: u8, size: u32, points: &[[i32; 2]]) {
    timeline.edit(stroke(timeline.world(), species, size, points), by(ANN), None);
}

/// How many of the cells that `is_counted` differ from the home's.
fn foreign(timeline: &Timeline, is_counted: impl Fn(u32, u32) -> bool) -> u64 {
    let (own, home) = (timeline.world().grid(), &timeline.world().home().unwrap().0.grid);
    let differs = |x, y| u8::from(is_counted(x, y) && own.get(x, y) != home.get(x, y));
    Grid::from_fn(own.size(), differs).occupied()
}

#[track_caller]
fn assert_untouched(timeline: &mut Timeline, size: Size) {
    let mut expected = untouched(size);
    while expected.generation() < timeline.world().generation() {
        expected.step();
    }
    assert!(timeline.world().grid() == expected.grid());
    run(timeline, 2);
    let work = [(); 3].map(|()| expected.step());
    assert_eq!(timeline.step(), work[2], "it costs no more than a world that does not heal");
}

#[test]
fn a_flood_spreads_and_is_pushed_back_a_little_at_a_time() {
    let mut timeline = healing(SIZE);
    paint(&mut timeline, WATER, 3, &[[40, 50]]);
    let mut water = Vec::new();
    for _ in 0..72 {
        run(&mut timeline, SECOND);
        water.push(
            timeline.world().grid().population()[usize::from(WATER)]
                + timeline.world().grid().population()[6],
        );
    }
    assert!(water[5] > 5000 && water[30] > 2000, "{water:?}");
    assert!(water.windows(2).all(|pair| pair[0] < pair[1] + 400), "{water:?}");
    assert_untouched(&mut timeline, SIZE);
}

#[test]
fn a_drawing_lasts_a_minute_after_its_last_stroke_while_the_rest_heals() {
    let mut timeline = healing(SIZE);
    paint(&mut timeline, WATER, 32, &[[0, 20], [199, 20], [0, 90], [199, 90]]);
    paint(&mut timeline, BRICK, 1, &[[10, 50], [30, 50]]);
    let bricks = |timeline: &Timeline| {
        (10..=30).filter(|x| timeline.world().grid().get(*x, 50) == BRICK).count()
    };
    for _ in 0..40 {
        run(&mut timeline, 2 * SECOND);
        paint(&mut timeline, WATER, 1, &[[10, 51], [30, 51]]);
    }
    assert_eq!(foreign(&timeline, |x, _| (100..140).contains(&x)), 0);
    assert!(foreign(&timeline, |x, _| x > 190) > 100, "a stroke reaches across an edge that wraps");
    run(&mut timeline, 59 * SECOND);
    assert_eq!(bricks(&timeline), 21);
    run(&mut timeline, 6 * SECOND);
    assert!((1..21).contains(&bricks(&timeline)));
    run(&mut timeline, 6 * SECOND);
    assert_untouched(&mut timeline, SIZE);
}

#[test]
fn cells_heal_only_once_the_size_edges_and_rules_are_back() {
    let mut timeline = healing(SIZE);
    let rules = timeline.world().scene().change_of_rules(Ruleset::parse("life").unwrap(), &[]);
    let resize = Edit::Resize { size: Size { width: 65, height: 300 }, offset: [-50, 9] };
    for edit in [rules.unwrap(), resize, Edit::Edges(Edges::Dead), Edit::Clear] {
        timeline.edit(edit, by(ANN), None);
    }
    run(&mut timeline, 100 * SECOND);
    assert_eq!(timeline.world().grid().occupied(), 0);
    timeline.edit_unsigned(Edit::Healing(HealingEdit::RestoreLaws));
    run(&mut timeline, 2 * SECOND);
    assert_eq!(timeline.world().grid().occupied(), 0, "they do not come back in one jump");
    run(&mut timeline, 42 * SECOND);
    assert_untouched(&mut timeline, SIZE);
    assert_eq!(timeline.history().marks.len(), 4);
}

#[test]
fn rewind_restart_and_undo_give_the_cells_that_were_lived() {
    for seed in 0..6 {
        let mut rng = Rng::with_seed(seed);
        let size = Size { width: rng.u32(8..200), height: rng.u32(8..140) };
        let [mut timeline, mut without_ben] = [(); 2].map(|()| healing(size));
        let mut lived = Vec::new();
        for _ in 0..12 {
            let points =
                [(); 2].map(|()| [size.width, size.height].map(|side| rng.i32(0..side as i32)));
            let edit = match rng.u32(..8) {
                0 => Edit::Clear,
                _ => stroke(timeline.world(), rng.u8(..7), rng.u32(1..9), &points),
            };
            let (author, generations) = (if rng.bool() { ANN } else { BEN }, rng.u64(1..400));
            if author == ANN {
                without_ben.edit(edit.clone(), by(ANN), None);
            }
            timeline.edit(edit, by(author), None);
            lived.push(timeline.world().scene().clone());
            run(&mut timeline, generations);
            run(&mut without_ben, generations);
        }
        assert!(lived.iter().all(|scene| at(&timeline, scene.generation) == *scene), "{seed}");
        for checkpoints in [1, 3, usize::MAX] {
            let restarted = reloaded(&timeline, checkpoints);
            assert!(restarted.world().scene() == timeline.world().scene(), "{seed}");
        }
        reverse(&mut timeline, ANN, Reversal::Purge(BEN)).unwrap();
        assert!(timeline.world().scene() == without_ben.world().scene(), "{seed}");
        run(&mut timeline, 71 * SECOND);
        assert_untouched(&mut timeline, size);
    }
}

#[test]
fn one_undo_takes_a_change_back_from_the_world_and_its_home_however_late() {
    let size = Size { width: 64, height: 32 };
    // The second is too far back to replay.
    for generations in [10, 1_100_000] {
        let mut timeline =
            Timeline::new(World::new(untouched(size).laws().clone(), Grid::new(size)).unwrap());
        paint(&mut timeline, BRICK, 1, &[[60, 30]]);
        timeline.edit(start(timeline.world()), by(ANN), None);
        let shrink = Edit::Resize { size: Size { width: 8, height: 8 }, offset: [0, 0] };
        let (gesture, _) = timeline.edit_with_home(shrink, by(ANN), None);
        assert!(timeline.changes_healing(BEN, Reversal::Revert(gesture)));
        assert_eq!(timeline.world().home().unwrap().0.grid.occupied(), 0);
        run(&mut timeline, generations);
        let outcome = reverse(&mut timeline, ANN, Reversal::Undo).unwrap();
        assert_eq!(outcome.went_back_to.is_some(), generations > 10);
        assert_eq!(timeline.world().home().unwrap().0.grid.get(60, 30), BRICK);
        reverse(&mut timeline, ANN, Reversal::Undo).unwrap();
        assert!(timeline.world().home().is_none());
    }
}

#[test]
fn healing_the_largest_world_takes_a_bounded_share_of_work_and_history() {
    let size = Size { width: 4096, height: 4096 };
    let mut world = World::new(untouched(SIZE).laws().clone(), Grid::new(size)).unwrap();
    world.apply(&start(&world));
    let mut timeline = Timeline::new(world);
    run(&mut timeline, 2);
    let dot = stroke(timeline.world(), BRICK, 9, &[[2000, 2000]]);
    assert!(timeline.edit(dot, by(ANN), None).1 < 100);
    let work: u64 = (0..71 * SECOND).map(|_| timeline.step()).sum();
    assert!(work / (71 * SECOND) < 4096 / 16, "{work}");
    assert!(timeline.bytes() < 1 << 20, "{}", timeline.bytes());
    assert_eq!((timeline.world().grid().occupied(), timeline.step()), (0, 1));
}
