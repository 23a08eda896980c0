//! `lifepool challenges`.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use lifepool::campaign;
use lifepool_engine::{Cell, Challenge};
use lifepool_protocol::AttemptPhase;
use serde_json::json;

use super::common::read;

#[derive(clap::Args)]
pub(crate) struct Subject {
    /// An id from the list, or a challenge file; - reads standard input
    #[arg(value_name = "ID|FILE")]
    challenge: String,
    /// A pattern file of the world's size, with only the cells that are placed
    solution: Option<PathBuf>,
}

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Print the id of each challenge in the campaign
    List,
    /// Run a solution, or else nothing, and print the outcome as JSON
    Try(Subject),
    /// Look for a solution with fewer cells, and print the best as RLE
    Search {
        #[command(flatten)]
        subject: Subject,
        /// How many placements to run
        #[arg(long, default_value_t = 100_000)]
        tries: u64,
        /// Decides which are tried
        #[arg(long, default_value_t = 0)]
        seed: u64,
    },
}

impl Subject {
    fn read(&self) -> anyhow::Result<(Challenge, Option<Vec<Cell>>)> {
        let (name, path) = (&self.challenge, Path::new(&self.challenge));
        let challenge = if campaign::ids().any(|id| id == name) {
            campaign::find(name)?.clone()
        } else if name == "-" || path.exists() {
            Challenge::read(&read(path)?).with_context(|| name.clone())?
        } else {
            bail!("{name} is neither a file nor an id from `lifepool challenges list`.");
        };
        let solution = |path: &PathBuf| {
            challenge.read_solution(&read(path)?).with_context(|| path.display().to_string())
        };
        let solution = self.solution.as_ref().map(solution).transpose()?;
        Ok((challenge, solution))
    }
}

fn outcome(subject: &Subject) -> anyhow::Result<String> {
    let (challenge, solution) = subject.read()?;
    let run = challenge.run(solution.unwrap_or_default())?.finish();
    let (won, cells) = (run.phase() == AttemptPhase::Won, run.placed().len() as u32);
    let goals = challenge.goal_sentences().into_iter().zip(run.goals());
    let goals = goals.map(|(goal, it)| json!({"goal": goal, "state": it.state, "count": it.count}));
    let outcome = json!({
        "won": won,
        "cells": cells,
        "stars": if won { challenge.stars(cells) } else { 0 },
        "generation": run.world().generation(),
        "goals": goals.collect::<Vec<_>>(),
    });
    Ok(format!("{outcome}\n"))
}

pub(crate) fn main(command: Command) -> anyhow::Result<()> {
    let text = match command {
        Command::List => campaign::ids().map(|id| format!("{id}\n")).collect(),
        Command::Try(subject) => outcome(&subject)?,
        Command::Search { subject, tries, seed } => {
            let (challenge, known) = subject.read()?;
            let best = challenge.search(known, tries, seed);
            challenge.write_solution(
                &best.with_context(|| format!("No solution was found in {tries} tries."))?,
            )
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
