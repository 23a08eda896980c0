//! `lifepool backup`.

use std::path::PathBuf;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    /// The file to make. It holds every world with its history, saves and keys
    file: PathBuf,
    #[command(flatten)]
    data: super::Data,
}

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    Ok(lifepool::backup(&options.data.folder()?, &options.file)?)
}
