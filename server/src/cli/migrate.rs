//! `lifepool migrate`.

use std::io::Write;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    /// A data folder or a postgres:// URL. It stays as it is
    from: String,
    /// A data folder or a postgres:// URL. Nothing in it is overwritten
    to: String,
}

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    tracing_subscriber::fmt().with_writer(std::io::stderr).without_time().init();
    let count = lifepool::migrate(&options.from, &options.to)?;
    Ok(writeln!(std::io::stdout(), "Worlds copied, with their history, saves and keys: {count}")?)
}
