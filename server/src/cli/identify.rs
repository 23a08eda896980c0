//! `lifepool identify`.

use std::io::{self, Write};

use anyhow::Context;

use super::input::Input;

/// About ten seconds, in tiles stepped.
const WORK: u64 = 1 << 24;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    #[command(flatten)]
    input: Input,
}

pub(crate) fn main(Options { input }: Options) -> anyhow::Result<()> {
    let (pattern, rules) = input.read()?;
    let found =
        lifepool::identification::of(&pattern, rules, WORK).with_context(|| input.name())?;
    Ok(writeln!(io::stdout(), "{}", serde_json::to_string(&found)?)?)
}
