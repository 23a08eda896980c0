//! The `lifepool` command.

mod cli;

use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  lifepool                             Play on this computer
  lifepool --listen 0.0.0.0:7878       Let the local network in
  lifepool run gun.rle --generations 300 --output gun.gif
  lifepool rules show tides > mine.toml
  lifepool backup worlds.db";

/// A multiplayer cellular-automaton sandbox. With no command, it serves.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: cli::serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Host worlds for browsers and other clients
    #[command(after_help = "Example:\n  lifepool serve --listen 0.0.0.0:7878 --data ./worlds")]
    Serve(Box<cli::serve::Options>),
    /// Step a pattern with no server, and print the result as RLE
    #[command(after_help = "Example:\n  echo 'bo$2bo$3o!' | lifepool run - --generations 100")]
    Run(cli::run::Options),
    /// Say whether a pattern is a still life, an oscillator or a spaceship, as JSON
    #[command(after_help = "Example:\n  echo 'bo$2bo$3o!' | lifepool identify -")]
    Identify(cli::identify::Options),
    /// Check a ruleset, or print one
    #[command(subcommand)]
    #[command(
        after_help = "Examples:\n  lifepool rules show tides > mine.toml\n  lifepool rules check mine.toml"
    )]
    Rules(cli::rules::Command),
    /// List the campaign's challenges, try a solution, or search for a better one
    #[command(subcommand)]
    #[command(after_help = "Example:\n  lifepool challenges try plug-the-leak mine.rle")]
    Challenges(cli::challenges::Command),
    /// Copy all worlds into one file, also while the server runs
    #[command(after_help = "Example:\n  lifepool backup worlds.db --data ./worlds")]
    Backup(cli::backup::Options),
    /// Put a backup in place of the worlds of a server that is stopped
    #[command(after_help = "Example:\n  lifepool restore worlds.db --data ./worlds")]
    Restore(cli::backup::Options),
    /// List or delete the copies of the database that lie in the data folder
    #[command(after_help = "Example:\n  lifepool copies --delete lifepool-format-1.db")]
    Copies(cli::backup::CopiesOptions),
    /// Copy all worlds from a data folder into PostgreSQL, or back
    #[command(
        after_help = "Example:\n  lifepool migrate ./worlds postgres://lifepool@db.internal/lifepool"
    )]
    Migrate(cli::migrate::Options),
    /// Exit with 0 if the server on this machine is healthy
    Health(cli::health::Options),
    /// Print completions for a shell
    #[command(after_help = "Example:\n  source <(lifepool completions bash)")]
    Completions { shell: Shell },
}

fn print_completions(shell: Shell) -> anyhow::Result<()> {
    // It would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lifepool", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn main() -> ExitCode {
    let matches = cli::values::ignoring_empty_variables(Arguments::command()).get_matches();
    let arguments = Arguments::from_arg_matches(&matches).unwrap_or_else(|error| error.exit());
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve.into())) {
        Command::Serve(options) => cli::serve::main(*options),
        Command::Run(options) => cli::run::main(options),
        Command::Identify(options) => cli::identify::main(options),
        Command::Rules(command) => cli::rules::main(command),
        Command::Challenges(command) => cli::challenges::main(command),
        Command::Backup(options) => cli::backup::backup(options),
        Command::Restore(options) => cli::backup::restore(options),
        Command::Copies(options) => cli::backup::copies(options),
        Command::Migrate(options) => cli::migrate::main(options),
        Command::Health(options) => cli::health::main(options),
        Command::Completions { shell } => print_completions(shell),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lifepool: {error:#}");
            ExitCode::FAILURE
        }
    }
}
