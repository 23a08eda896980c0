//! The `lifepool-client` command.

#[cfg(feature = "desktop")]
mod desktop;
mod load_command;
mod target;
mod url_argument;
mod watch;

use std::io::Write;
use std::process::ExitCode;
use std::time::Duration;

use clap::{CommandFactory, Parser, Subcommand};
use clap_complete::Shell;

const EXAMPLES: &str = "\
Examples:
  lifepool-client
  lifepool-client http://127.0.0.1:7878/w/commons
  lifepool-client gun.rle
  lifepool-client watch http://127.0.0.1:7878/w/commons --seconds 5
  lifepool-client load http://127.0.0.1:7878/w/commons --viewers 100 --seconds 5";

/// Plays in Lifepool worlds, in a window of its own.
#[derive(Parser)]
#[command(version, after_help = EXAMPLES, args_conflicts_with_subcommands = true)]
struct Arguments {
    /// The link of a world, a class or a creation, or a pattern, world or challenge file to open
    /// on this computer. Without one, you choose
    #[arg(value_name = "LINK_OR_FILE", value_parser = url_argument::TargetArgument)]
    target: Option<target::Target>,
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Follow a world for a while, then print its cells as RLE
    Watch(watch::Options),
    /// Join a world with a crowd, then print what it saw as JSON
    Load(load_command::Options),
    /// Print completions for a shell
    Completions { shell: Shell },
}

fn seconds(text: &str) -> anyhow::Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

fn print_completions(shell: Shell) -> anyhow::Result<()> {
    // It would panic at a closed pipe.
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Arguments::command(), "lifepool-client", &mut script);
    Ok(std::io::stdout().write_all(&script)?)
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    let outcome = match arguments.command {
        Some(Command::Watch(options)) => watch::run(options),
        Some(Command::Load(options)) => load_command::run(options),
        Some(Command::Completions { shell }) => print_completions(shell),
        #[cfg(feature = "desktop")]
        None => desktop::run(arguments.target),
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
