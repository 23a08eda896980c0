//! Lifepool's server: it ticks shared worlds, stores them, and streams them to their players.

mod access;
mod config;
mod connection;
mod http;
mod library;
mod limits;
mod listener;
mod metrics;
mod names;
mod room;
mod rule_drafts;
mod settings;
mod stamps;
mod starters;
mod store;
mod world_file;
mod worlds;

use std::io;
use std::sync::Arc;
use std::time::{Duration, SystemTime};

use lifepool_protocol::{ErrorCode, Refusal};
use tokio::net::TcpListener;
use tokio::task::{JoinError, spawn_blocking};

use access::AdminKey;
pub use config::{Config, Network};
pub use limits::Limits;
use room::Services;
pub use store::backup;
use store::{FolderLock, Sqlite, Storage};
use worlds::Worlds;

/// How long requests get to finish once the server is told to stop.
const REQUEST_GRACE: Duration = Duration::from_secs(1);
/// How much longer a slow disk is waited for. Docker kills a process after ten seconds.
const SAVING_GRACE: Duration = Duration::from_secs(8);

/// A server whose worlds are ready, and which does not listen yet.
pub struct Server {
    worlds: Arc<Worlds>,
    new_admin_key: Option<String>,
    _lock: FolderLock,
}

impl Server {
    /// Takes the data folder for itself. In a new one, it makes the worlds to start with.
    pub async fn open(config: Config) -> io::Result<Self> {
        let folder = config.data.clone();
        let open = move || io::Result::Ok((FolderLock::take(&folder)?, Sqlite::open(&folder)?));
        let (lock, store) = spawn_blocking(open).await??;
        let services = Services::new(Storage::new(store), &config);
        let admin = AdminKey::establish(config.admin_key.as_deref(), &services.storage).await;
        let (admin_key, new_admin_key) = admin.map_err(io::Error::other)?;

        let folder = config.data.display().to_string();
        let worlds = spawn_blocking(move || Worlds::open(config, services, admin_key)).await?;
        let unlisted = |why| io::Error::other(format!("Cannot list the worlds in {folder}: {why}"));
        let worlds = Arc::new(worlds.map_err(unlisted)?);
        if worlds.is_empty() {
            starters::create(&worlds).await.map_err(io::Error::other)?;
        }
        Ok(Self { worlds, new_admin_key, _lock: lock })
    }

    /// The admin key, if it was made just now. It cannot be learnt later.
    pub fn new_admin_key(&self) -> Option<&str> {
        self.new_admin_key.as_deref()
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
        let router = http::router(self.worlds.clone());
        let serving = tokio::spawn(listener::serve(listener, router, self.worlds.clone()));
        tokio::spawn(stopping.clone().run_until_cancelled_owned(self.worlds.clone().keep_house()));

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

/// In seconds since 1970.
fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}
