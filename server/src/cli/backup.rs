//! `lifepool backup`.

use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    /// The file to make. It holds every world with its history, saves and keys
    file: PathBuf,
    #[command(flatten)]
    data: super::common::Data,
    #[arg(long, env = "LIFEPOOL_DATABASE", hide = true)]
    database: Option<String>,
}

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    let advice = "This server keeps its worlds in PostgreSQL. Back that up with pg_dump.";
    anyhow::ensure!(options.database.is_none_or(|url| url.is_empty()), advice);
    Ok(lifepool::backup(&options.data.folder()?, &options.file)?)
}
