//! What the costliest ruleset within the limits costs beside `classic`, on one thread.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use lifepool_engine::{Edges, Grid, Physics, Ruleset, Size, World};
use lifepool_protocol::common::choices::PLACES;
use lifepool_protocol::limits::{
    MAX_ALL_CONDITIONS, MAX_CHANCE_RULES, MAX_GROUPS, MAX_RULES, MAX_SPECIES,
};

/// Too few tiles for a second thread.
const SIZE: Size = Size { width: 448, height: 448 };

pub(crate) async fn run() -> Result<()> {
    let classic = time_step("classic")?;
    println!("classic: {classic:.0?}");
    let built_in = ["tides", "frontier", "garden"].map(|name| (name, name.into()));
    let made = [("costliest", costliest(false)?), ("costliest with swaps", costliest(true)?)];
    for (name, rules) in built_in.into_iter().chain(made) {
        let time = time_step(&rules)?;
        println!("{name}: {time:.0?}, {:.1} times that", time.div_duration_f64(classic));
    }
    Ok(())
}

/// Every cell makes every roll and fails it, and no condition can be skipped or shares a count early.
/// With `swaps`, each condition looks at other neighbours, and the rolls decide on swaps.
fn costliest(swaps: bool) -> Result<String> {
    let mut text = String::from("name = 'costliest'\n[groups]\n");
    for group in 0..MAX_GROUPS {
        let members: Vec<_> =
            (0..7).map(|at| format!("s{}", (group + 2 * at) % MAX_SPECIES)).collect();
        writeln!(text, "g{group} = {members:?}")?;
    }
    for species in 0..MAX_SPECIES {
        writeln!(text, "[[species]]\nname = 's{species}'\ncolor = '#000000'\nrules = [")?;
        let to = (species + 1) % MAX_SPECIES;
        let outcome =
            if swaps { format!("swap = 'all', with = 'g{to}'") } else { format!("to = 's{to}'") };
        text += &format!("{{ {outcome}, chance = 0.01 }},\n").repeat(MAX_CHANCE_RULES);
        // A swap counts as a condition.
        let conditions = MAX_ALL_CONDITIONS / MAX_SPECIES - usize::from(swaps) * MAX_CHANCE_RULES;
        for rule in 0..conditions.min(MAX_RULES - MAX_CHANCE_RULES) {
            let (kind, counts) = if rule % 2 == 0 { ('g', "6-7") } else { ('s', "2") };
            let places = if swaps { all_but((species / 2 + rule) % 8) } else { "all".into() };
            writeln!(
                text,
                "{{ to = 's{to}', when = {{ {kind}{}.'{places}' = '{counts}' }} }},",
                (species + rule) % MAX_SPECIES
            )?;
        }
        text += "]\n";
    }
    Ok(text)
}

fn all_but(neighbour: usize) -> String {
    let single =
        PLACES.iter().filter(|(bits, ..)| bits.count_ones() == 1 && *bits != 1 << neighbour);
    single.map(|(_, name, _)| *name).collect::<Vec<_>>().join(",")
}

/// The median first step of an even mix of all species, so that no tile sleeps or skips a rule.
fn time_step(rules: &str) -> Result<Duration> {
    let rules = Ruleset::parse(rules)?;
    let species = rules.palette().species.len() as u8;
    fastrand::seed(1);
    let world = World::new(
        Physics::new(rules, Edges::Wrap, 0),
        Grid::from_fn(SIZE, |_, _| fastrand::u8(..species)),
    )?;
    let time = |_| {
        let (mut world, start) = (world.clone(), Instant::now());
        world.step();
        start.elapsed()
    };
    let mut times: Vec<_> = (0..501).map(time).collect();
    times.sort();
    Ok(times[times.len() / 2])
}
