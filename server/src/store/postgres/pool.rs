//! Connections to PostgreSQL, for callers that block.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use deadpool_postgres::{Client, Manager};
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_postgres::Config;

use super::tls;

pub(super) type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// For a connection, and for all statements but those that carry a world's cells.
pub(super) const QUICK: Duration = Duration::from_secs(4);
pub(super) const SLOW: Duration = Duration::from_secs(120);
/// A peer that acknowledges nothing for this long is gone.
const SILENCE: Duration = Duration::from_secs(10);
/// The first ends the transaction of a frozen node, whose locks would keep its worlds from being
/// taken over. The second holds to "saved" whatever the server's default.
const SETTINGS: &str = "-c idle_in_transaction_session_timeout=5s -c synchronous_commit=on";

#[derive(Clone)]
pub(super) struct Pool {
    connections: deadpool_postgres::Pool,
    /// Of a thread of its own, so that a crowd on the I/O threads delays no lease.
    runtime: Handle,
    _keeps_that_thread: Arc<oneshot::Sender<()>>,
}

impl Pool {
    /// Connects only when first used.
    pub(super) fn new(url: &str, size: usize) -> Result<Self, Box<dyn Error>> {
        let (base, query) = url.split_once('?').unwrap_or((url, ""));
        let (own, others): (Vec<_>, Vec<_>) = query
            .split('&')
            .partition(|it| it.starts_with("sslmode=") || it.starts_with("sslrootcert="));
        let own: Vec<_> = own.iter().flat_map(|it| form_urlencoded::parse(it.as_bytes())).collect();
        let value = |name| own.iter().rfind(|(key, _)| key == name).map(|(_, value)| &**value);
        let (mode, tls) = tls::settings(value("sslmode"), value("sslrootcert"))?;

        let mut config: Config = format!("{base}?{}", others.join("&")).parse()?;
        let options = format!("{SETTINGS} {}", config.get_options().unwrap_or_default());
        config.ssl_mode(mode).options(options).application_name("lifepool");
        config.tcp_user_timeout(SILENCE).keepalives_idle(SILENCE).keepalives_interval(SILENCE / 4);
        if let (None, Ok(password)) = (config.get_password(), std::env::var("PGPASSWORD")) {
            config.password(password);
        }
        let connections = deadpool_postgres::Pool::builder(Manager::new(config, tls));

        let (runtime, (keep, kept)) =
            (Builder::new_current_thread().enable_all().build()?, oneshot::channel());
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(kept));
        let connections = connections.max_size(size).build()?;
        Ok(Self { connections, runtime: handle, _keeps_that_thread: keep.into() })
    }

    /// An error is its causes, in words.
    pub(super) fn run<T>(
        &self,
        max_wait: Duration,
        work: impl AsyncFnOnce(&mut Client) -> Outcome<T>,
    ) -> Result<T, String> {
        let attempt = async {
            let client = timeout(QUICK, self.connections.get()).await;
            let mut client = client.map_err(|_| "it takes no connection in time")??;
            timeout(max_wait, work(&mut client)).await.unwrap_or_else(|_| {
                // Its statement may still be running.
                drop(Client::take(client));
                Err("it does not answer in time".into())
            })
        };
        self.runtime.block_on(attempt).map_err(|error| in_words(&*error))
    }
}

/// The innermost cause says the most, and the outer ones repeat it.
pub(super) fn in_words(error: &(dyn Error + 'static)) -> String {
    let cause =
        std::iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error);
    cause.to_string().lines().next().unwrap_or_default().into()
}
