//! Says in words what a pattern does, and what the library calls it.

use std::collections::HashMap;
use std::sync::LazyLock;

use lifepool_engine::{Behaviour, Edges, Pattern, Physics, Ruleset, Scene};
use lifepool_protocol::{ErrorCode, Identification, Refusal};

use super::library;

const LIFE: &str = "B3/S23";
/// Every object in the library that comes back does so within this.
const LIBRARY_WORK: u64 = 256;
/// No object in the library is larger.
const MOST_CELLS_NAMED: u64 = 1000;

/// By apgcode, or for an object that has none by its shape.
static NAMES: LazyLock<HashMap<String, &str>> = LazyLock::new(|| {
    let objects = library::items().iter().filter(|item| !item.entry.scene);
    let entry = |item: &'static library::Item| {
        let behaviour = behaviour(&item.pattern, item.pattern.rules().ok()?, LIBRARY_WORK).ok()?;
        Some((key(&item.pattern, &behaviour)?, item.entry.name.as_str()))
    };
    objects.filter_map(entry).collect()
});

fn key(pattern: &Pattern, behaviour: &Behaviour) -> Option<String> {
    match behaviour {
        Behaviour::Repeats { apgcode, .. } => apgcode.clone(),
        _ => (pattern.grid().occupied() <= MOST_CELLS_NAMED).then(|| pattern.shape_code())?,
    }
}

fn behaviour(pattern: &Pattern, rules: Ruleset, budget: u64) -> Result<Behaviour, Refusal> {
    let (surface, generation) =
        (pattern.on_its_surface()?, pattern.is_inverted_under(&rules).into());
    let (grid, edges) = surface.unwrap_or_else(|| (pattern.grid().clone(), Edges::Endless));
    let laws = Physics::new(rules, edges, 0).shifted(pattern.shift())?;
    laws.admit(&grid)?;
    Ok(Behaviour::of(Scene::of(laws, grid, generation).into(), budget))
}

/// Runs `pattern` on its own surface, or else on an endless plane, for at most `budget` tiles stepped.
pub fn of(pattern: &Pattern, rules: Ruleset, budget: u64) -> Result<Identification, Refusal> {
    let population = pattern.grid().occupied();
    if population == 0 {
        return Err(ErrorCode::BadPattern.because("That pattern has no cells."));
    }
    let is_life = rules.palette().life_like.as_deref() == Some(LIFE);
    let behaviour = behaviour(pattern, rules, budget)?;
    let name = key(pattern, &behaviour).filter(|_| is_life).and_then(|key| NAMES.get(&key));
    let found = Identification::builder().population(population).maybe_name(name.copied());
    let (about, settles) = match behaviour {
        Behaviour::Repeats { period, displacement, apgcode } => {
            let speed = (displacement != [0, 0]).then(|| speed(displacement, period));
            let (kind, about) = match (&speed, period) {
                (Some(speed), _) => {
                    ("spaceship", format!("A spaceship with period {period} and speed {speed}."))
                }
                (None, 1) => ("still life", "A still life: it never changes.".into()),
                _ => ("oscillator", format!("An oscillator with period {period}.")),
            };
            let found = found.kind(kind).about(about).period(period).displacement(displacement);
            return Ok(found.maybe_speed(speed).maybe_apgcode(apgcode).build());
        }
        Behaviour::Settles { generation, population: 0, .. } => {
            (format!("It dies out in generation {generation}."), Some(generation))
        }
        Behaviour::Settles { generation, population, growth: 0, .. } => (
            format!("It settles in generation {generation}, with {population} cells."),
            Some(generation),
        ),
        Behaviour::Settles { generation, period, growth, .. } => {
            let pace = format!("by {growth} cells every {period} generations");
            (format!("It keeps growing: from generation {generation} on, {pace}."), None)
        }
        Behaviour::Unsettled { generations } => (
            format!(
                "It has not settled by generation {generations}, which is as far as it was run."
            ),
            None,
        ),
        Behaviour::Random => ("Chance has a say in what it does.".into(), None),
    };
    Ok(found.kind("other").about(about).maybe_settles(settles).build())
}

/// Such as `c/4 diagonal` or `(2,1)c/6 oblique`.
fn speed(displacement: [i64; 2], period: u64) -> String {
    let [x, y] = displacement.map(i64::unsigned_abs);
    let (long, short) = (x.max(y), x.min(y));
    if short != 0 && short != long {
        return format!("({long},{short})c/{period} oblique");
    }
    let common = (1..=long).rfind(|it| long % it == 0 && period.is_multiple_of(*it)).unwrap_or(1);
    let cells = if long == common { String::new() } else { (long / common).to_string() };
    let time = if period == common { String::new() } else { format!("/{}", period / common) };
    format!("{cells}c{time} {}", if short == 0 { "orthogonal" } else { "diagonal" })
}
