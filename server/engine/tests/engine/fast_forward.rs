//! Every shortcut gives the cells that single steps give.

use lifepool_engine::{Edges, FastForward, Grid, HashLife, Pattern, Physics, Ruleset, Size, World};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::properties::{rules, side};

const MEMORY: usize = 64 << 20;

pub(crate) fn soup(rules: &str, size: Size, edges: &str, seed: u64) -> World {
    let (rules, mut random) = (Ruleset::parse(rules).unwrap(), fastrand::Rng::with_seed(seed));
    let top = if random.bool() { 1 } else { (rules.palette().species.len() - 1) as u8 };
    let cells: Vec<_> = (0..size.width * size.height)
        .map(|_| u8::from(random.u8(..5) < 2) * random.u8(1..=top))
        .collect();
    let grid = Grid::from_fn(size, |x, y| cells[(y * size.width + x) as usize]);
    World::new(Physics::new(rules, serde_json::from_value(edges.into()).unwrap(), seed), grid)
        .unwrap()
}

fn stepped(mut world: World, generations: u64) -> World {
    (0..generations).for_each(|_| _ = world.step());
    world
}

/// In slices of `budget`, and then one single step, which shows whether the right tiles are awake.
#[track_caller]
fn assert_same_as_steps(mut world: World, generations: u64, budget: u64) {
    let (expected, mut fast) = (stepped(world.clone(), generations + 1), FastForward::new(MEMORY));
    while let left @ 1.. = generations - world.generation() {
        assert_eq!(fast.advance(&mut world, left, &mut { budget }).overflow, None);
    }
    assert!(stepped(world, 1).scene() == expected.scene());
}

fn by_tree(world: &World, generations: u64, memory: usize) -> Grid {
    let pattern = Pattern::read(world.grid().to_rle().as_bytes(), Some(&world.laws().rules), 4096);
    let mut tree = HashLife::of(&pattern.unwrap(), world.laws().rules.clone(), memory).unwrap();
    while let left @ 1.. = generations - tree.generation() {
        tree.step(left, &mut 500).unwrap();
    }
    tree.to_grid(world.grid().size(), MEMORY).unwrap()
}

fn runs(world: &World) -> bool {
    HashLife::runs(&world.laws().rules, world.grid())
}

fn edges() -> impl Strategy<Value = &'static str> {
    prop::sample::select(&["dead", "dead", "wrap", "wrap", "endless", "klein:top", "shifted:top"])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn busy_worlds_of_one_species(
        rule in prop::sample::select(&["B3/S23", "B3/S23", "B36/S23", "B2/S", "B3678/S34678", "B017/S01", "classic"]),
        width in prop_oneof![side(), 500u32..700], height in prop_oneof![side(), 300u32..600],
        edges in edges(), seed: u64, generations in 1u64..200, budget in 1u64..3000,
    ) {
        assert_same_as_steps(soup(rule, Size { width, height }, edges, seed), generations, budget);
    }

    #[test]
    fn small_worlds_that_come_to_repeat_or_only_seem_to(
        rules in rules(true), edges in prop::sample::select(&["dead", "wrap"]), seed: u64, generations in 300u64..700,
    ) {
        assert_same_as_steps(soup(&rules.to_toml(), Size { width: 9, height: 8 }, edges, seed), generations, 99);
    }

    #[test]
    fn hashlife_under_any_rules_without_chance(mut rules in rules(true), seed: u64, generations in 1u64..70) {
        for rule in rules.by_species.iter_mut().flatten() {
            (rule.chance, rule.swap) = (1.0, None);
        }
        let world = soup(&rules.to_toml(), Size { width: 20, height: 12 }, "endless", seed);
        prop_assume!(runs(&world));
        prop_assert!(by_tree(&world, generations, MEMORY) == *stepped(world, generations).grid());
    }
}

#[test]
fn hashlife_runs_every_family_of_the_nearest_neighbours() {
    for rules in
        ["Life", "B3/S2-i34q", "B2/S34H", "Star Wars", "23/2/40", "B017/S01", "LifeHistory", "W110"]
    {
        for (seed, generations) in [(1, 1), (2, 77), (3, 130)] {
            let world = soup(rules, Size { width: 30, height: 20 }, "endless", seed);
            assert!(runs(&world), "{rules}");
            assert!(
                by_tree(&world, generations, MEMORY) == *stepped(world.clone(), generations).grid(),
                "{rules}"
            );
            assert_same_as_steps(world, 2 * generations, 300);
        }
    }
}

#[test]
fn hashlife_runs_our_species_unless_chance_or_a_swap_may_come_into_play() {
    for (rules, highest, expected) in [
        ("classic", 5, true),
        ("classic", 6, false),
        ("tides", 5, true),
        ("garden", 1, false),
        ("R2,C0,M1,S5..9,B6..7,NM", 1, false),
    ] {
        let cells = Grid::from_fn(Size { width: 40, height: 40 }, |x, y| {
            ((x * x / 7 + y / 2) % 9) as u8 % (highest + 1)
        });
        let world =
            World::new(Physics::new(Ruleset::parse(rules).unwrap(), Edges::Endless, 0), cells)
                .unwrap();
        assert_eq!(runs(&world), expected, "{rules}");
        assert!(!expected || by_tree(&world, 99, MEMORY) == *stepped(world, 99).grid());
    }
}

#[test]
fn hashlife_with_little_memory_gives_the_same_cells() {
    let world = soup("Life", Size { width: 100, height: 100 }, "endless", 5);
    assert!(by_tree(&world, 3001, 1 << 18) == *stepped(world.clone(), 3001).grid());
    assert_same_as_steps(world, 9001, 2000);
}

#[test]
fn a_period_is_skipped_at_any_edges() {
    for edges in [Edges::Dead, Edges::Wrap, Edges::Cross] {
        let glider = Pattern::read(b"bo$2bo$3o!", None, 8).unwrap();
        let grid = glider.centred_in(Size { width: 20, height: 20 }).unwrap();
        let mut world = World::new(Physics::new(glider.rules().unwrap(), edges, 0), grid).unwrap();
        let expected = stepped(world.clone(), 4803);
        let leap = FastForward::new(MEMORY).advance(&mut world, 4803 + (480 << 30), &mut 50_000);
        assert_eq!(leap.generations, 4803 + (480 << 30));
        assert!(world.grid() == expected.grid(), "{edges:?}");
    }
}
