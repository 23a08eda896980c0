//! Results that a separate reference stepper worked out, chance included.

use lifepool_engine::{Edges, Pattern, Physics, Ruleset, World};
use serde::Deserialize;

#[derive(Deserialize)]
struct Vector {
    name: String,
    rules: String,
    edges: Edges,
    seed: u64,
    generations: u64,
    start: String,
    end: String,
}

#[test]
fn every_vector_is_reproduced() {
    let vectors: Vec<Vector> = serde_json::from_str(include_str!("../data/vectors.json")).unwrap();
    assert!(vectors.len() > 10);
    for vector in vectors {
        let rules = Ruleset::parse(match vector.rules.as_str() {
            "awkward" => include_str!("../data/awkward.toml"),
            built_in => built_in,
        });
        let [start, end] = [&vector.start, &vector.end].map(|rle| {
            let pattern = Pattern::read(rle.as_bytes(), None, 1024).unwrap();
            pattern.centred_in(pattern.size()).unwrap()
        });
        let laws = Physics::new(rules.unwrap(), vector.edges, vector.seed);
        let mut world = World::new(laws, start).unwrap();
        (0..vector.generations).for_each(|_| _ = world.step());
        assert!(*world.grid() == end, "{} differs", vector.name);
    }
}
