//! The engine agrees with the oracle, whatever the rules, size, edges and edits.

use lifepool_engine::{Edges, Physics, Pyramid, Ruleset, Size, Timeline, World};
use proptest::collection::{btree_map, vec};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use crate::oracle::{Oracle, Rule, Rules};
use crate::pictures::{grid_of, stroke};

const GROUPS: usize = 4;

fn plain_rule(to: u8, counts: u16) -> Vec<Rule> {
    vec![Rule { to, when: vec![(0, counts, u8::MAX)], swap: None, chance: 1.0 }]
}

/// Only `directional` ones look at chosen neighbours, and swap.
pub(crate) fn rules(directional: bool) -> impl Strategy<Value = Rules> {
    prop_oneof![2u8..=4, 2u8..=16].prop_flat_map(move |species| {
        let places = || prop_oneof![1..=u8::MAX, (0..8).prop_map(|at| 1u8 << at), Just(u8::MAX)];
        // "None" and "any" have their own path. Rules that need a neighbour let tiles sleep.
        let counts =
            prop_oneof![Just(1), Just(0x1fe), 1u16..0x200, (1u16..0x100).prop_map(|c| c << 1)];
        let chance = prop_oneof![6 => Just(1.0), 1 => 0.0..1.0, 1 => Just(0.001)];
        let when = btree_map(0..GROUPS, (counts, places()), 0..=if directional { 2 } else { 3 });
        let swap = proptest::option::of((0..GROUPS, places()));
        let rule = (0..species, when, swap, chance).prop_map(move |(to, when, swap, chance)| {
            let condition =
                |(of, (counts, at))| (of, counts, if directional { at } else { u8::MAX });
            let when = when.into_iter().map(condition).collect();
            Rule { to, when, swap: swap.filter(|_| directional), chance }
        });
        (vec(vec(0..species, 1..=3), GROUPS), vec(vec(rule, 0..=3), usize::from(species)))
            .prop_map(|(groups, by_species)| Rules { groups, by_species })
    })
}

/// Most faults hide where a side is about a whole number of tiles.
pub(crate) fn side() -> impl Strategy<Value = u32> {
    prop_oneof![8u32..200, 63u32..=66, 127u32..=129]
}

/// Rectangles of noise or of one species, on empty space.
fn patchwork(size: Size, species: u8, random: &mut fastrand::Rng) -> Vec<Vec<u8>> {
    let mut rows = vec![vec![0; size.width as usize]; size.height as usize];
    for _ in 0..random.usize(..5) {
        let mut span = |side: u32| {
            let ends = [(); 2].map(|()| random.i32(-40..side as i32 + 40).clamp(0, side as i32));
            ends[0].min(ends[1]) as usize..ends[0].max(ends[1]) as usize
        };
        let (across, down) = (span(size.width), span(size.height));
        let kinds: Vec<u8> = (0..random.usize(1..5)).map(|_| random.u8(..species)).collect();
        for row in &mut rows[down] {
            row[across.clone()].fill_with(|| kinds[random.usize(..kinds.len())]);
        }
    }
    rows
}

fn compare(rules: Rules, size: Size, wrap: bool, seed: u64, generations: u64) {
    let mut random = fastrand::Rng::with_seed(seed);
    let species = rules.by_species.len() as u8;
    let rows = patchwork(size, species, &mut random);
    let edges = if wrap { Edges::Wrap } else { Edges::Dead };
    let laws = Physics::new(Ruleset::parse(&rules.to_toml()).unwrap(), edges, seed);
    let mut world = World::new(laws, grid_of(size, |x, y| rows[y as usize][x as usize])).unwrap();
    let mut oracle = Oracle { rules, rows, wrap, seed, generation: 0 };

    for generation in 1..=generations {
        let inspect = |[x, y]: [u32; 2]| {
            Timeline::new(world.clone())
                .inquire([x as i32, y as i32], None)
                .unwrap()
                .answer()
                .unwrap()
        };
        let (corner, anywhere) =
            ([0, size.height - 1], [random.u32(..size.width), random.u32(..size.height)]);
        for [x, y] in [corner, anywhere].into_iter().filter(|_| generation % 8 == 1) {
            assert_eq!(
                inspect([x, y]).next,
                oracle.next(x.into(), y.into()),
                "inspecting {x}, {y}"
            );
        }
        if random.u8(..4) == 0 {
            let (x, y, kind) =
                (random.u32(..size.width), random.u32(..size.height), random.u8(..species));
            world.apply(&stroke(&world, kind, 1, &[[x as i32, y as i32]]).unwrap());
            oracle.rows[y as usize][x as usize] = kind;
        }
        world.step();
        oracle.step();
        let expected = grid_of(size, |x, y| oracle.rows[y as usize][x as usize]);
        assert!(*world.grid() == expected, "generation {generation} differs");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_engine_agrees_with_the_oracle(
        rules in rules(false), width in side(), height in side(), wrap: bool, seed: u64,
    ) {
        compare(rules, Size { width, height }, wrap, seed, 12);
    }

    #[test]
    fn chosen_neighbours_and_swaps_agree_with_the_oracle(
        rules in rules(true), width in side(), height in prop_oneof![8u32..12, 63u32..=66],
        wrap: bool, seed: u64,
    ) {
        compare(rules, Size { width, height }, wrap, seed, 9);
    }

    #[test]
    fn any_table_of_births_and_survivals_agrees_with_the_oracle(
        birth in 1u16..0x200, death in 1u16..0x200, species in 1u8..8,
        width in side(), height in side(), wrap: bool, seed: u64,
    ) {
        // The other species die at once, so that this one is soon alone with empty space.
        let mut by_species: Vec<_> = (0..=species).map(|_| plain_rule(0, 0x1ff)).collect();
        (by_species[0], by_species[usize::from(species)]) = (plain_rule(species, birth), plain_rule(0, death));
        compare(Rules { groups: vec![vec![species]], by_species }, Size { width, height }, wrap, seed, 5);
    }

    #[test]
    fn each_dot_of_a_coarser_level_has_the_highest_species_below_it(
        width in side(), height in side(), seed: u64,
    ) {
        let (mut pyramid, mut random) = (Pyramid::default(), fastrand::Rng::with_seed(seed));
        for size in [Size { width, height }, Size { width, height }, Size { width: height, height }] {
            let rows = patchwork(size, 16, &mut random);
            pyramid.show(&grid_of(size, |x, y| rows[y as usize][x as usize]));
            let level = random.u8(..4);
            let side = 1 << level;
            let highest = |x: u32, y: u32| {
                let rows = rows.iter().skip((y * side) as usize).take(side as usize);
                *rows.flat_map(|row| row.iter().skip((x * side) as usize).take(side as usize)).max().unwrap()
            };
            let dots = Size { width: size.width.div_ceil(side), height: size.height.div_ceil(side) };
            prop_assert!(*pyramid.level(level) == grid_of(dots, highest));
        }
    }
}

fn life() -> Rules {
    Rules {
        groups: vec![vec![1]],
        by_species: vec![plain_rule(1, 0b1000), plain_rule(0, 0b1_1111_0011)],
    }
}

#[test]
fn a_world_large_enough_for_threads_agrees_with_the_oracle() {
    compare(life(), Size { width: 900, height: 700 }, true, 3, 4);
}

#[test]
fn tiles_that_fall_asleep_and_are_painted_awake_agree_with_the_oracle() {
    for seed in 0..4 {
        compare(life(), Size { width: 200, height: 70 }, seed % 2 == 0, seed, 150);
    }
}

#[test]
fn grains_that_fall_through_sleeping_tiles_and_settle_agree_with_the_oracle() {
    let fall = vec![Rule { to: 1, when: Vec::new(), swap: Some((0, 0b1101)), chance: 1.0 }];
    for seed in 0..4 {
        let rules = Rules { groups: vec![vec![0]], by_species: vec![Vec::new(), fall.clone()] };
        compare(rules, Size { width: 66, height: 130 }, seed % 2 == 0, seed, 150);
    }
}

#[test]
fn a_settled_world_costs_nothing() {
    let blinker = |x, y| u8::from((63..66).contains(&x) && y == 64);
    let mut world = crate::pictures::classic(grid_of(Size { width: 256, height: 256 }, blinker));
    let work: Vec<u64> = (0..4).map(|_| world.step()).collect();
    assert_eq!(work, [3, 3, 1, 1]);
    assert_eq!(world.grid().get(63, 64), 1);
}
