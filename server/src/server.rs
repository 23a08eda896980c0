//! Starts and stops a server.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpListener;
use tokio::sync::mpsc;
use tokio::task::{JoinSet, spawn_blocking};
use tokio::time::timeout;

use crate::access::AdminKey;
use crate::app::{App, starters};
use crate::config::Config;
use crate::content::starters::FIRST;
use crate::http;
use crate::room::Services;
use crate::store::{ClassStore, FolderLock, GalleryStore, Postgres, Sqlite, Storage};

/// How long requests get to finish once the server is told to stop.
const REQUEST_GRACE: Duration = Duration::from_secs(1);
/// How much longer a slow disk is waited for. Docker kills a process after ten seconds.
const SAVING_GRACE: Duration = Duration::from_secs(8);

/// A server whose worlds are ready, and which does not listen yet.
pub struct Server {
    app: Arc<App>,
    new_admin_key: Option<String>,
    has_first_world: bool,
    more_listeners: (mpsc::Sender<TcpListener>, mpsc::Receiver<TcpListener>),
    _lock: Option<FolderLock>,
}

impl Server {
    /// Takes the data folder for itself, or connects to the database, and upgrades what an older
    /// version has stored there. If that has no worlds, it makes the ones to start with.
    pub async fn open(config: Config) -> io::Result<Self> {
        let (folder, url) = (config.data.clone(), config.database.clone());
        let open = move || {
            io::Result::Ok(if let Some(url) = url {
                let database = Postgres::connect(&url)?.migrated()?;
                database.index_worlds().map_err(io::Error::other)?;
                let shared = Arc::new(database.clone());
                let tables = (GalleryStore::open(shared.clone()), ClassStore::open(shared.clone()));
                (None, Storage::new(shared), tables, Some(database))
            } else {
                let (lock, file) = (FolderLock::take(&folder)?, Arc::new(Sqlite::open(&folder)?));
                let tables = (GalleryStore::open(file.clone()), ClassStore::open(file.clone()));
                (Some(lock), Storage::new(file), tables, None)
            })
        };
        let (lock, storage, (gallery, classes), shared) = spawn_blocking(open).await??;
        let gallery = gallery.map_err(io::Error::other)?;
        let classes = classes.map_err(io::Error::other)?;
        let admin = AdminKey::establish(config.admin_key.as_deref(), &storage).await;
        let (admin_key, new_admin_key) = admin.map_err(io::Error::other)?;

        let services = Services::new(storage, config.into());
        let app = App::new(services, admin_key, gallery, classes, shared);
        app.gallery.start().await;
        let unlisted = |why| io::Error::other(format!("Cannot list the stored worlds: {why}"));
        let mut ids = app.worlds.open_stored().await.map_err(unlisted)?;
        if ids.is_empty() {
            ids = starters::create(&app).await.map_err(io::Error::other)?;
        }
        let has_first_world = ids.iter().any(|id| id == FIRST);
        let more_listeners = mpsc::channel(1);
        Ok(Self { app: app.into(), new_admin_key, has_first_world, more_listeners, _lock: lock })
    }

    /// The admin key, if it was made just now. It cannot be learnt later.
    pub fn new_admin_key(&self) -> Option<&str> {
        self.new_admin_key.as_deref()
    }

    /// The path of the page to send newcomers to.
    pub fn front_door(&self) -> String {
        if self.has_first_world { format!("/w/{FIRST}") } else { "/".into() }
    }

    /// Takes further listeners while it serves. Not part of the public interface.
    #[doc(hidden)]
    pub fn more_listeners(&self) -> mpsc::Sender<TcpListener> {
        self.more_listeners.0.clone()
    }

    /// Serves until `stop` completes, then says goodbye to everyone and saves every world.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let Services { stopping, tasks, loss, .. } = &self.app.services;
        let mut lease = JoinSet::new();
        if let Some(cluster) = &self.app.cluster {
            lease.spawn(cluster.join(listener.local_addr()?).await.map_err(io::Error::other)?);
            tokio::spawn(stopping.clone().run_until_cancelled_owned(cluster.clone().maintain()));
        }
        let serving = tokio::spawn(http::serve(listener, self.more_listeners.1, self.app.clone()));
        tokio::spawn(stopping.clone().run_until_cancelled_owned(self.app.clone().maintain()));

        stop.await;
        stopping.cancel();
        _ = timeout(REQUEST_GRACE, serving).await;
        tasks.close();
        let in_time = timeout(SAVING_GRACE, tasks.wait()).await.is_ok();
        lease.shutdown().await;
        if let Some(cluster) = &self.app.cluster {
            _ = timeout(REQUEST_GRACE / 2, cluster.node.resign()).await;
        }
        match loss.get() {
            None if in_time => Ok(()),
            None => Err(io::Error::other("Saving took too long, so the last changes may be lost.")),
            Some(why) => Err(io::Error::other(format!("The last changes may be lost. {why}"))),
        }
    }
}
