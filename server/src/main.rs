//! The `lifepool` command.

mod cli;

use std::process::ExitCode;

use clap::{Parser, Subcommand};

/// A multiplayer cellular-automaton sandbox. With no command, it serves.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Arguments {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    serve: cli::serve::Options,
}

#[derive(Subcommand)]
enum Command {
    /// Host worlds for browsers and other clients
    Serve(cli::serve::Options),
    /// Step a pattern with no server, and print the result as RLE
    Run(cli::run::Options),
    /// Check a ruleset, or print one
    #[command(subcommand)]
    Rules(cli::rules::Command),
    /// Copy all worlds into one file, also while the server runs
    Backup(cli::backup::Options),
    /// Copy all worlds from a data folder into PostgreSQL, or back
    Migrate(cli::migrate::Options),
    /// Exit with 0 if the server on this machine is healthy
    Health(cli::health::Options),
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command.unwrap_or(Command::Serve(arguments.serve)) {
        Command::Serve(options) => cli::serve::main(options),
        Command::Run(options) => cli::run::main(options),
        Command::Rules(command) => cli::rules::main(command),
        Command::Backup(options) => cli::backup::main(options),
        Command::Migrate(options) => cli::migrate::main(options),
        Command::Health(options) => cli::health::main(options),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("lifepool: {error:#}");
            ExitCode::FAILURE
        }
    }
}
