//! The kernels and the codec by themselves, on one thread.
//!
//! `cargo bench --package lifepool-engine`.
#![allow(clippy::unwrap_used, missing_docs)]

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use lifepool_engine::{Edges, Grid, Physics, Pyramid, Ruleset, Size, Tile, World};
use lifepool_protocol::codec::{self, Tiles};

const SIDE: u32 = 512;

/// Noise of the first few species of `rules`, some generations on.
fn world(rules: &str, species: u8, generations: u32) -> World {
    fastrand::seed(1);
    let grid = Grid::from_fn(Size { width: SIDE, height: SIDE }, |_, _| fastrand::u8(..species));
    let laws = Physics::new(Ruleset::parse(rules).unwrap(), Edges::Wrap, 0);
    let mut world = World::new(laws, grid).unwrap();
    (0..generations).for_each(|_| _ = world.step());
    world
}

fn stepping(criterion: &mut Criterion) {
    rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build_global().unwrap();
    const STEPS: u32 = 20;
    let mut group = criterion.benchmark_group("cells stepped");
    group.throughput(Throughput::Elements((SIDE * SIDE * STEPS).into()));
    for (rules, species) in [("Life", 2), ("HighLife", 2), ("Brian's Brain", 3), ("tides", 7)] {
        let start = world(rules, species, 10);
        let run = |world: &mut World| (0..STEPS).map(|_| world.step()).sum::<u64>();
        group.bench_function(rules, |bench| {
            bench.iter_batched_ref(|| start.clone(), run, BatchSize::LargeInput)
        });
    }
}

fn first_chunk(world: &World) -> Tiles<'_> {
    world.grid().chunk(0, 0).map(Tile::planes)
}

fn coding(criterion: &mut Criterion) {
    for (rules, species) in [("Life", 2), ("tides", 7)] {
        let mut group = criterion.benchmark_group(format!("a chunk of {rules}"));
        let worlds = [100, 99, 98].map(|generation| world(rules, species, generation));
        let [tiles, bases @ ..] = worlds.each_ref().map(first_chunk);
        group.bench_function("encode", |bench| bench.iter(|| codec::encode(&tiles, &bases)));
        let data = codec::encode(&tiles, &bases);
        let held = bases.map(|base| base.map(<[_]>::to_vec));
        group.bench_function("decode", |bench| {
            bench.iter(|| codec::decode(&data, &held.each_ref()))
        });
        group.bench_function("halve four", |bench| {
            bench.iter(|| {
                let mut pyramid = Pyramid::default();
                pyramid.show(worlds[0].grid());
                pyramid.level(1).size()
            })
        });
    }
}

criterion_group!(benches, stepping, coding);
criterion_main!(benches);
