//! Lifepool's server: it ticks shared worlds, stores them, and streams them to their players.

mod access;
mod cluster;
mod config;
mod connection;
#[cfg(any(test, fuzzing))]
pub mod fuzzing;
mod http;
mod library;
mod limits;
mod listener;
mod metrics;
mod names;
mod node;
mod room;
mod rule_drafts;
mod seldom;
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
use tokio::task::{JoinError, JoinSet, spawn_blocking};

use access::AdminKey;
pub use config::{Config, Limits, Network};
use node::Node;
use room::Services;
use store::{FolderLock, Postgres, Sqlite, Storage};
pub use store::{backup, migrate};
use worlds::Worlds;

/// How long requests get to finish once the server is told to stop.
const REQUEST_GRACE: Duration = Duration::from_secs(1);
/// How much longer a slow disk is waited for. Docker kills a process after ten seconds.
const SAVING_GRACE: Duration = Duration::from_secs(8);

/// A server whose worlds are ready, and which does not listen yet.
pub struct Server {
    worlds: Arc<Worlds>,
    new_admin_key: Option<String>,
    has_first_world: bool,
    _lock: Option<FolderLock>,
}

impl Server {
    /// Takes the data folder for itself, or connects to the database. If that has no worlds, it
    /// makes the ones to start with.
    pub async fn open(config: Config) -> io::Result<Self> {
        let (folder, url) = (config.data.clone(), config.database.clone());
        let open = move || {
            io::Result::Ok(if let Some(url) = url {
                let database = Postgres::open(&url)?;
                (None, Storage::new(database.clone()), Some(Node::new(database).into()))
            } else {
                (Some(FolderLock::take(&folder)?), Storage::new(Sqlite::open(&folder)?), None)
            })
        };
        let (lock, storage, node) = spawn_blocking(open).await??;
        let admin = AdminKey::establish(config.admin_key.as_deref(), &storage).await;
        let (admin_key, new_admin_key) = admin.map_err(io::Error::other)?;

        let open = move || {
            let (ids, services) = (storage.worlds()?, Services::new(storage, &config));
            Ok::<_, Refusal>((Worlds::open(config, services, admin_key, node, &ids), ids))
        };
        let unlisted = |why| io::Error::other(format!("Cannot list the stored worlds: {why}"));
        let (worlds, mut ids) = spawn_blocking(open).await?.map_err(unlisted)?;
        let worlds = Arc::new(worlds);
        if ids.is_empty() {
            ids = starters::create(&worlds).await.map_err(io::Error::other)?;
        }
        let has_first_world = ids.iter().any(|id| id == starters::FIRST);
        Ok(Self { worlds, new_admin_key, has_first_world, _lock: lock })
    }

    /// The admin key, if it was made just now. It cannot be learnt later.
    pub fn new_admin_key(&self) -> Option<&str> {
        self.new_admin_key.as_deref()
    }

    /// The path of the page to send newcomers to.
    pub fn front_door(&self) -> String {
        if self.has_first_world { format!("/w/{}", starters::FIRST) } else { "/".into() }
    }

    /// Serves until `stop` completes, then says goodbye to everyone and saves every world.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let Services { stopping, tasks, loss, .. } = &self.worlds.services;
        let mut chores = JoinSet::new();
        if let Some(node) = &self.worlds.node {
            let lease =
                cluster::join(node.clone(), self.worlds.clone(), listener.local_addr()?).await;
            chores.spawn(lease.map_err(io::Error::other)?);
            let rounds = cluster::tend(node.clone(), self.worlds.clone());
            tokio::spawn(stopping.clone().run_until_cancelled_owned(rounds));
        }
        let router = http::router(self.worlds.clone());
        let serving = tokio::spawn(listener::serve(listener, router, self.worlds.clone()));
        tokio::spawn(stopping.clone().run_until_cancelled_owned(self.worlds.clone().keep_house()));

        stop.await;
        stopping.cancel();
        _ = tokio::time::timeout(REQUEST_GRACE, serving).await;
        tasks.close();
        let in_time = tokio::time::timeout(SAVING_GRACE, tasks.wait()).await.is_ok();
        chores.shutdown().await;
        if let Some(node) = &self.worlds.node {
            _ = tokio::time::timeout(REQUEST_GRACE / 2, node.resign()).await;
        }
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
