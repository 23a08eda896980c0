//! Tries a species alone and with partners, and keeps the run that tells most about it.

use lifepool_engine::Ruleset;
use lifepool_protocol::Refusal;

use super::setup::{Run, Setup, Shape};

/// A run with this much [`Run::activity`] is worth watching.
const LIVELY: f32 = 0.25;
/// A wall that changes this many cells' fate has shown what it is for.
const TELLING_DIFFERENCE: f32 = 30.0;
/// Of the pairs of other species whose meeting might make this one.
const MOST_PAIRS: usize = 16;

/// It takes at most about 200 runs.
pub(super) fn most_telling(rules: &Ruleset, species: u8) -> Result<Run, Refusal> {
    let count = rules.palette().species.len() as u8;
    let others = || (1..count).filter(move |other| *other != species);
    let best = |setups, score: &dyn Fn(&Setup, &Run) -> f32| best_of(rules, setups, score);
    let turnover = |run: &Run| run.activity(2, |from, to| from == species || to == species);
    let changes = changes(rules);

    let (liveliness, alone) = best(alone(species), &|_, run| run.activity(20, |_, _| true))?;
    let feeds_on = |other: &u8| changes.contains(&(*other, species));
    if liveliness >= LIVELY && (feeds_on(&0) || !others().any(|it| feeds_on(&it))) {
        return Ok(alone);
    }

    if !changes.iter().any(|(from, _)| *from == species) {
        let (difference, run) =
            best(others().flat_map(|it| in_the_way(species, it)).collect(), &|setup, run| {
                Run::of(rules, &setup[1..])
                    .map_or(0.0, |without| run.difference(&without, species) as f32)
            })?;
        if difference >= TELLING_DIFFERENCE {
            return Ok(run);
        }
    }

    let pairs = || changes.iter().filter(|(from, to)| *from != 0 && *to != 0).take(MOST_PAIRS);
    let circuits = pairs().map(|&(from, to)| vec![(Shape::Track, from), (Shape::TrackStart, to)]);
    let (score, run) = best(circuits.collect(), &|_, run| {
        if run.leaves_no_trace() { turnover(run) } else { 0.0 }
    })?;
    if score >= 2.0 * LIVELY {
        return Ok(run);
    }

    let spreading = others().filter(feeds_on).flat_map(|food| meetings(food, species));
    let (score, run) = best(spreading.collect(), &|_, run| {
        run.activity(20, |from, to| from != 0 && to == species)
    })?;
    if score >= LIVELY {
        return Ok(run);
    }

    let setups = (others().flat_map(|other| meetings(species, other)))
        .chain(pairs().flat_map(|(from, to)| meetings(*from, *to)))
        .chain(others().map(|other| vec![(Shape::Soup(0), other)]));
    let (score, run) = best(setups.collect(), &|_, run| turnover(run))?;
    Ok(if score > turnover(&alone) { run } else { alone })
}

fn alone(species: u8) -> Vec<Setup> {
    let shapes = [Shape::Drop, Shape::Blob].into_iter().chain((0..4).map(Shape::Soup));
    shapes.map(|shape| vec![(shape, species)]).collect()
}

/// A little of `few` where it touches much of `many`.
fn meetings(many: u8, few: u8) -> [Setup; 3] {
    [
        vec![(Shape::Field, many), (Shape::FieldCorner, few)],
        vec![(Shape::Grown, many), (Shape::Drop, few)],
        vec![(Shape::Floor, many), (Shape::Seeds, few)],
    ]
}

/// The wall comes first in each.
fn in_the_way(wall: u8, mover: u8) -> [Setup; 2] {
    [
        vec![(Shape::Bowl, wall), (Shape::Blob, mover)],
        vec![(Shape::Ring, wall), (Shape::Corner, mover)],
    ]
}

/// What each species may turn into, by number.
fn changes(rules: &Ruleset) -> Vec<(u8, u8)> {
    let all = &rules.book().species;
    let may_become =
        |from: usize, to: usize| all[from].rules.iter().any(|it| it.to == all[to].name);
    let pairs = (0..all.len()).flat_map(|from| (0..all.len()).map(move |to| (from, to)));
    pairs
        .filter(|(from, to)| may_become(*from, *to))
        .map(|(from, to)| (from as u8, to as u8))
        .collect()
}

/// The first of those with the highest score. With no set-ups, it is an empty world's run.
fn best_of(
    rules: &Ruleset,
    setups: Vec<Setup>,
    score: &dyn Fn(&Setup, &Run) -> f32,
) -> Result<(f32, Run), Refusal> {
    let mut best = (-1.0, Run::of(rules, &[])?);
    for setup in setups {
        let run = Run::of(rules, &setup)?;
        let score = score(&setup, &run);
        if score > best.0 {
            best = (score, run);
        }
    }
    Ok(best)
}
