//! What the costliest ruleset within the limits costs beside `classic`, on one thread.

use std::fmt::Write;
use std::time::{Duration, Instant};

use anyhow::Result;
use lifepool_engine::{Edges, Grid, Physics, Ruleset, Size, World};
use lifepool_protocol::limits::{
    MAX_ALL_CONDITIONS, MAX_CHANCE_RULES, MAX_GROUPS, MAX_RULES, MAX_SPECIES,
};

/// Too few tiles for a second thread.
const SIZE: Size = Size { width: 448, height: 448 };

pub(crate) async fn run() -> Result<()> {
    let classic = time_step("classic")?;
    println!("classic: {classic:.0?}");
    for (name, rules) in
        [("tides", "tides".into()), ("frontier", "frontier".into()), ("costliest", costliest()?)]
    {
        let time = time_step(&rules)?;
        println!("{name}: {time:.0?}, {:.1} times that", time.div_duration_f64(classic));
    }
    Ok(())
}

/// Every cell makes every roll and fails it, and no condition can be skipped or shares a count early.
fn costliest() -> Result<String> {
    let mut text = String::from("name = 'costliest'\n[groups]\n");
    for group in 0..MAX_GROUPS {
        let members: Vec<_> =
            (0..7).map(|at| format!("s{}", (group + 2 * at) % MAX_SPECIES)).collect();
        writeln!(text, "g{group} = {members:?}")?;
    }
    for species in 0..MAX_SPECIES {
        writeln!(text, "[[species]]\nname = 's{species}'\ncolor = '#000000'\nrules = [")?;
        let to = (species + 1) % MAX_SPECIES;
        text += &format!("{{ to = 's{to}', chance = 0.01 }},\n").repeat(MAX_CHANCE_RULES);
        for rule in 0..(MAX_ALL_CONDITIONS / MAX_SPECIES).min(MAX_RULES - MAX_CHANCE_RULES) {
            let (kind, counts) = if rule % 2 == 0 { ('g', "6-7") } else { ('s', "2") };
            writeln!(
                text,
                "{{ to = 's{to}', when = {{ {kind}{} = '{counts}' }} }},",
                (species + rule) % MAX_SPECIES
            )?;
        }
        text += "]\n";
    }
    Ok(text)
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
