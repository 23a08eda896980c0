//! `lifepool-client load`.

use std::io::Write;
use std::time::Duration;

use anyhow::ensure;
use clap::value_parser;
use lifepool_client::{WorldUrl, load};

/// What is noted of each stroke and frame stays in memory.
const LONGEST: Duration = Duration::from_secs(3600);

#[derive(clap::Args)]
pub(crate) struct Options {
    /// A world on a server of your own, such as http://127.0.0.1:7878/w/commons
    #[arg(value_parser = super::url_argument::UrlArgument)]
    world_url: WorldUrl,
    /// How many only watch
    #[arg(long, value_name = "N", default_value_t = 100, value_parser = value_parser!(u32).range(..=100_000))]
    viewers: u32,
    /// How many paint, ten strokes a second each
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = value_parser!(u32).range(..=1000))]
    painters: u32,
    /// How long to measure, once all have joined
    #[arg(long, value_name = "N", value_parser = super::seconds)]
    seconds: Duration,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(options: Options) -> anyhow::Result<()> {
    let Options { world_url, viewers, painters, seconds } = options;
    ensure!(viewers + painters > 0, "Give at least one viewer or painter.");
    let is_in_range = !seconds.is_zero() && seconds <= LONGEST;
    ensure!(is_in_range, "Give more than 0 seconds, and 3600 at most.");
    // Where this fails, the report says that there are too many open files.
    _ = rlimit::increase_nofile_limit(u64::MAX);
    let report = load::run(world_url, [viewers, painters], seconds, || ()).await?;
    Ok(writeln!(std::io::stdout(), "{}", serde_json::to_string(&report)?)?)
}
