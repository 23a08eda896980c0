//! Lifepool's server: it ticks shared worlds and streams them to their players.

mod access;
mod connection;
mod http;
mod names;
mod room;
mod settings;
mod starters;
mod thumbnail;
mod worlds;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use axum::serve::ListenerExt;
use tokio::net::TcpListener;

use worlds::Worlds;

/// How long requests and sockets get to finish once the server is told to stop.
const GRACE: Duration = Duration::from_secs(3);

/// How a server behaves. Start from [`Config::default`].
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Config {
    /// The longest side that a new world may have.
    pub max_side: u32,
}

impl Default for Config {
    fn default() -> Self {
        Self { max_side: 4096 }
    }
}

/// A server whose worlds are ready, and which does not listen yet.
pub struct Server {
    worlds: Arc<Worlds>,
}

impl Server {
    /// Makes the worlds that a new server starts with.
    pub async fn open(config: Config) -> io::Result<Self> {
        let worlds = Arc::new(Worlds::new(config));
        starters::create(&worlds).map_err(io::Error::other)?;
        Ok(Self { worlds })
    }

    /// The path of the page to send newcomers to.
    pub fn front_door(&self) -> String {
        format!("/w/{}", starters::FIRST)
    }

    /// Serves until `stop` completes, then says goodbye to everyone.
    pub async fn serve(
        self,
        listener: TcpListener,
        stop: impl Future<Output = ()>,
    ) -> io::Result<()> {
        let worlds = self.worlds;
        let listener = listener.tap_io(|socket| _ = socket.set_nodelay(true));
        let serving = axum::serve(listener, http::router(worlds.clone()))
            .with_graceful_shutdown(worlds.stopping.clone().cancelled_owned());
        let serving = worlds.tasks.spawn(serving.into_future());

        stop.await;
        worlds.stopping.cancel();
        worlds.tasks.close();
        _ = tokio::time::timeout(GRACE, worlds.tasks.wait()).await;
        serving.abort();
        Ok(())
    }
}
