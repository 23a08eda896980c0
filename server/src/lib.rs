//! Lifepool's server: it ticks shared worlds, stores them, and streams them to their players.

mod access;
mod connection;
mod http;
mod library;
mod names;
mod room;
mod settings;
mod stamps;
mod starters;
mod store;
mod world_file;
mod worlds;

use std::io;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::net::TcpListener;
use tokio::task::JoinError;

use room::Services;
pub use store::backup;
use store::{FolderLock, Sqlite, Storage};
use worlds::Worlds;

/// How long requests get to finish once the server is told to stop.
const REQUEST_GRACE: Duration = Duration::from_secs(2);
/// How much longer worlds get to be saved. Docker kills a process after ten seconds.
const SAVING_GRACE: Duration = Duration::from_secs(6);

/// How a server behaves.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The folder that holds its worlds. It is made if it is missing.
    pub data: PathBuf,
    /// The longest side that a world may be given.
    pub max_side: u32,
    /// How long a world stays loaded and running with nobody in it.
    pub unload_after: Duration,
}

impl Config {
    /// The defaults, with worlds kept in `data`.
    pub fn new(data: impl Into<PathBuf>) -> Self {
        Self { data: data.into(), max_side: 4096, unload_after: Duration::from_secs(30) }
    }
}

/// A server whose worlds are ready, and which does not listen yet.
pub struct Server {
    worlds: Arc<Worlds>,
    _lock: FolderLock,
}

impl Server {
    /// Takes the data folder for itself. In a new one, it makes the worlds to start with.
    pub async fn open(config: Config) -> io::Result<Self> {
        let open = move || {
            let lock = FolderLock::take(&config.data)?;
            let services = Services::new(Storage::new(Sqlite::open(&config.data)?), &config);
            let folder = config.data.clone();
            let worlds = Worlds::open(config, services).map_err(|why| {
                io::Error::other(format!("Cannot list the worlds in {}: {why}", folder.display()))
            })?;
            io::Result::Ok(Self { worlds: Arc::new(worlds), _lock: lock })
        };
        let server = tokio::task::spawn_blocking(open).await??;
        if server.worlds.is_empty() {
            starters::create(&server.worlds).await.map_err(io::Error::other)?;
        }
        Ok(server)
    }

    /// The path of the page to send newcomers to.
    pub fn front_door(&self) -> String {
        if self.worlds.contains(starters::FIRST) {
            format!("/w/{}", starters::FIRST)
        } else {
            "/".into()
        }
    }

    /// Serves until `stop` completes, then says goodbye to everyone and saves every world.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let Services { stopping, tasks, loss, .. } = &self.worlds.services;
        let listener = listener.tap_io(|socket| _ = socket.set_nodelay(true));
        let serving = axum::serve(listener, http::router(self.worlds.clone()))
            .with_graceful_shutdown(stopping.clone().cancelled_owned());
        let serving = tokio::spawn(serving.into_future());

        stop.await;
        stopping.cancel();
        _ = tokio::time::timeout(REQUEST_GRACE, serving).await;
        tasks.close();
        let in_time = tokio::time::timeout(SAVING_GRACE, tasks.wait()).await.is_ok();
        match loss.get() {
            None if in_time => Ok(()),
            None => Err(io::Error::other("Saving took too long, so the last changes may be lost.")),
            Some(why) => Err(io::Error::other(format!("The last changes may be lost. {why}"))),
        }
    }
}

/// What a client is told when a task that worked for it has panicked.
fn failed(_: JoinError) -> Refusal {
    ErrorCode::Internal.because("The server failed at this. Try again.")
}
