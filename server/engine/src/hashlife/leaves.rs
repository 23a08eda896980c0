//! Steps four leaves, which is where HashLife meets the rules.

use lifepool_protocol::{Edges, Size};

use super::tree::{BLANK_LEAF, Id, LEAF_SIDE, LeafPlane, Quarters, Tree, middle_of};
use crate::grid::Grid;
use crate::place::Place;
use crate::rules::{LifeLike, Ruleset};
use crate::scene::Physics;
use crate::step::{Outcomes, Stepper, add};
use crate::tile::{BLANK, Tile};

const SIDE: usize = 2 * LEAF_SIDE;

/// Their middle half after at most eight generations, and how many nodes' worth of work that was.
#[inline]
pub(super) fn step(
    tree: &mut Tree,
    leaves: Quarters,
    rules: &Ruleset,
    generations: std::ops::Range<u64>,
) -> (Id, u64) {
    let count = generations.end - generations.start;
    let has_only_first =
        |leaf: &Id| tree.planes(*leaf)[1..].iter().all(|plane| *plane == BLANK_LEAF);
    let mut planes = [BLANK_LEAF; 8];
    if let Some(table) = rules.life_like(1).filter(|_| leaves.iter().all(has_only_first)) {
        planes[0] = step_life_like(&tree.rows(leaves, 0), table, count);
        return (tree.leaf(&planes), 2);
    }

    // Any other rules go through the kernels of a tile, whose border is too far away to matter.
    let (mut grid, place) =
        (Grid::new(Size { width: SIDE as u32, height: SIDE as u32 }), Place::default());
    let widen = |bit| {
        let (rows, mut plane) = (tree.rows(leaves, bit), BLANK);
        plane.iter_mut().zip(rows).for_each(|(word, row)| *word = row.into());
        plane
    };
    grid.set(place, Tile::new(Vec::from_iter((0..tree.depth).map(widen)), grid.extent(place)));
    let (laws, mut stepper) = (Physics::new(rules.clone(), Edges::Dead, 0), Stepper::new(&grid));
    let work: u64 =
        generations.map(|generation| stepper.step(&mut grid, &laws, generation, &[])).sum();
    for (own, plane) in planes.iter_mut().zip(grid.at(place).planes()) {
        *own = middle_of(&std::array::from_fn(|y| plane[y] as u32));
    }
    (tree.leaf(&planes), super::NODES_PER_WORK * (1 + work))
}

#[cfg_attr(
    not(feature = "without-avx512"),
    multiversion::multiversion(targets(
        "x86_64+avx512f+avx512vl+avx512dq+avx512bw+avx512cd+avx2+bmi1+bmi2+popcnt",
        "x86_64+avx2+bmi1+bmi2+popcnt",
    ))
)]
#[cfg_attr(
    feature = "without-avx512",
    multiversion::multiversion(targets("x86_64+avx2+bmi1+bmi2+popcnt"))
)]
#[expect(clippy::needless_range_loop, reason = "plain indexes let the rows become lanes")]
fn step_life_like(rows: &[u32; SIDE], table: LifeLike, generations: u64) -> LeafPlane {
    let (mut rows, outcomes) = (*rows, (table != LifeLike::LIFE).then(|| Outcomes::new(table)));
    let (mut low, mut high) = ([0; SIDE + 2], [0; SIDE + 2]);
    for _ in 0..generations {
        for y in 0..SIDE {
            (low[y + 1], high[y + 1]) = add(rows[y] << 1, rows[y], rows[y] >> 1);
        }
        let three =
            |y: usize| [(low[y], high[y]), (low[y + 1], high[y + 1]), (low[y + 2], high[y + 2])];
        if let Some(outcomes) = &outcomes {
            for y in 0..SIDE {
                rows[y] = outcomes.of(three(y), rows[y]);
            }
        } else {
            for y in 0..SIDE {
                rows[y] = Outcomes::of_life(three(y), rows[y]);
            }
        }
    }
    middle_of(&rows)
}
