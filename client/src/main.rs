//! The `lifepool-client` command.

#[cfg(feature = "desktop")]
mod desktop;
mod load_command;
mod watch;

use std::process::ExitCode;
use std::time::Duration;

use clap::{Parser, Subcommand};
use lifepool_client::WorldUrl;

/// Plays in Lifepool worlds, in a window of its own.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The world to join, such as http://127.0.0.1:7878/w/commons. Without one, you choose
    world_url: Option<WorldUrl>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Follow a world for a while, then print its cells as RLE
    Watch(watch::Options),
    /// Join a world with a crowd, then print what it saw as JSON
    Load(load_command::Options),
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(Command::Watch(options)) => watch::run(options),
        Some(Command::Load(options)) => load_command::run(options),
        #[cfg(feature = "desktop")]
        None => desktop::run(arguments.world_url),
        #[cfg(not(feature = "desktop"))]
        None => Err(anyhow::anyhow!("This build has no window. See --help for what it can do.")),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lifepool-client: {error:#}");
            ExitCode::FAILURE
        }
    }
}
