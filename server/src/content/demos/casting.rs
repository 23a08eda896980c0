//! Tries a species alone and with partners, and keeps the run that tells most about it.

use lifepool_engine::Ruleset;
use lifepool_protocol::{Refusal, RuleBook, SpeciesRules};

use super::setup::{Run, Setup, Shape};

/// A run with this much [`Run::activity`] is worth watching.
const LIVELY: f32 = 0.25;
/// A wall that changes this many cells' fate has shown what it is for.
const TELLING_DIFFERENCE: f32 = 30.0;
/// Of the pairs of other species whose meeting might make this one.
const MOST_PAIRS: usize = 16;
/// Of the species that may turn into this one.
const MOST_SOURCES: usize = 3;

/// It takes at most about 250 runs.
pub(super) fn most_telling(rules: &Ruleset, species: u8) -> Result<Run, Refusal> {
    let best = |setups, score: &dyn Fn(&Setup, &Run) -> f32| best_of(rules, setups, score);
    let turnover = |run: &Run| run.activity(2, |from, to| from == species || to == species);
    if rules.palette().family.is_some() {
        // Its rules are not spelt out, so nothing tells which partners are worth trying.
        let setups = alone(species).into_iter().chain(alone(1)).chain(meetings(1, species));
        return Ok(best(setups.collect(), &|_, run| turnover(run))?.1);
    }
    let (count, changes) = (rules.palette().species.len() as u8, changes(rules));
    let others = || (1..count).filter(move |other| *other != species);

    if let Some(run) = above_a_floor(rules, species, &changes)? {
        return Ok(run);
    }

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

/// Where things fall, a species is best shown falling, or growing from the floor that suits it.
fn above_a_floor(
    rules: &Ruleset,
    species: u8,
    changes: &[(u8, u8)],
) -> Result<Option<Run>, Refusal> {
    let all = &rules.book().species;
    let moves = |it: &SpeciesRules| it.rules.iter().any(|rule| rule.swap.is_some());
    let own = &all[usize::from(species)];
    if !all.iter().any(moves) || own.rules.is_empty() {
        return Ok(None);
    }
    let sources = changes.iter().filter(|(from, to)| *from != 0 && *to == species);
    let sown: Vec<_> = sources.take(MOST_SOURCES).map(|(from, _)| (Shape::Seeds, *from)).collect();
    let is_sown = !moves(own) && !sown.is_empty();
    let starts = if is_sown { sown } else { vec![(Shape::Blob, species), (Shape::Seeds, species)] };
    let mut setups = Vec::new();
    let holds = |floor: &u8| *floor != species && !displaces(rules.book(), own, *floor);
    for floor in (1..all.len() as u8).filter(holds).map(|it| (Shape::Floor, it)) {
        if Run::of(rules, &[floor])?.activity(1, |_, _| true) == 0.0 {
            setups.extend(starts.iter().map(|start| vec![floor, *start]));
        }
    }
    let (score, run) = best_of(rules, setups, &|_, run| match is_sown {
        true => run.activity(1, |_, to| to == species),
        false => run.new_species_at_end() as f32 / 4.0 + run.activity(20, |_, _| true),
    })?;
    Ok((score > 0.0).then_some(run))
}

fn displaces(book: &RuleBook, mover: &SpeciesRules, other: u8) -> bool {
    let other = &book.species[usize::from(other)].name;
    let is_group_of_it =
        |name| book.groups.iter().any(|it| it.name == name && it.members.contains(other));
    let mut swaps = mover.rules.iter().filter_map(|rule| rule.swap.as_ref());
    swaps.any(|swap| swap.with == *other || is_group_of_it(swap.with.as_str()))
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
