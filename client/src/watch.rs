//! `lifepool-client watch`.

use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, bail, ensure};
use lifepool_client::protocol::Event;
use lifepool_client::{Error, Identity, Session, Update, WorldUrl};

#[derive(clap::Args)]
pub(crate) struct Options {
    /// The world's address, such as http://127.0.0.1:7878/w/commons
    #[arg(value_parser = super::url_argument::UrlArgument)]
    world_url: WorldUrl,
    /// How long to follow it
    #[arg(long, value_name = "N", value_parser = super::seconds)]
    seconds: Duration,
    /// Write the cells to this .rle file, not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
}

#[tokio::main(flavor = "current_thread")]
pub(crate) async fn run(options: Options) -> anyhow::Result<()> {
    if let Some(output) = &options.output {
        let is_rle = output.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("rle"));
        ensure!(is_rle, "Cannot tell the format of {}: end its name in .rle", output.display());
    }
    let identity = Identity::builder().name("Watcher").only_watch(true).build();
    let mut session = Session::join(options.world_url, identity).await?;
    let mut problem = None;
    if let Ok(refused) =
        tokio::time::timeout(options.seconds, follow(&mut session, &mut problem)).await
    {
        return Err(refused.into());
    }
    if let Some(problem) = problem {
        bail!("The cells are not current. {problem}");
    }
    match &options.output {
        Some(path) => std::fs::write(path, session.to_rle())
            .with_context(|| format!("Cannot write {}", path.display())),
        None => Ok(std::io::stdout().write_all(session.to_rle().as_bytes())?),
    }
}

/// Keeps in `problem` why the replica cannot be trusted, while that is so.
async fn follow(session: &mut Session, problem: &mut Option<String>) -> Error {
    loop {
        match session.next().await {
            Ok(Update::Disconnected(error)) => *problem = Some(error.to_string()),
            Ok(Update::Desync(desync)) => *problem = Some(format!("The stream broke: {desync}.")),
            Ok(Update::Reconnected) => *problem = None,
            Ok(Update::Event(Event::Frame(frame))) if frame.reset.is_some() => *problem = None,
            Ok(_) => {}
            Err(error) => return error,
        }
    }
}
