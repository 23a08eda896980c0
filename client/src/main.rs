//! The `lifepool-client` command.

mod watch;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// Joins Lifepool worlds.
#[derive(Parser)]
#[command(version)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    /// Follow a world for a while, then print its cells as RLE
    Watch(watch::Options),
}

fn main() -> ExitCode {
    let outcome = match Arguments::parse().command {
        Command::Watch(options) => watch::run(options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lifepool-client: {error:#}");
            ExitCode::FAILURE
        }
    }
}
