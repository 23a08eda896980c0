//! `lifepool rules`.

use std::io::{self, Write};
use std::path::Path;

use anyhow::bail;
use lifepool_engine::Review;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Say what is wrong with a ruleset, and which of its rules can never fire
    Check {
        /// A ruleset file or a .rule file; - reads standard input
        file: String,
    },
    /// Print rules as a file to start from
    Show {
        /// A built-in name or a rulestring
        name: String,
    },
}

pub(crate) fn main(command: Command) -> anyhow::Result<()> {
    let (source, review) = match &command {
        Command::Check { file } => (file, Review::of_file(&super::common::read(Path::new(file))?)),
        Command::Show { name } => (name, Review::of_text(name)),
    };
    let rules = match review.outcome {
        Ok(rules) => rules,
        Err(error) => bail!("{source}: {}", error.message),
    };
    let text = match command {
        Command::Show { .. } => review.toml,
        Command::Check { .. } => {
            let (book, warnings) = (rules.book(), review.warnings.iter());
            let count: usize = book.species.iter().map(|species| species.rules.len()).sum();
            let warnings: String =
                warnings.map(|it| format!("{source}: warning: {}\n", it.message)).collect();
            let count = if rules.palette().family.is_some() {
                String::new()
            } else {
                format!(" Rules: {count}.")
            };
            format!(
                "{warnings}{} can be used. Species: {}.{count}\n",
                book.name,
                book.species.len()
            )
        }
    };
    Ok(io::stdout().write_all(text.as_bytes())?)
}
