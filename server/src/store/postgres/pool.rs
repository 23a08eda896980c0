//! Connections to PostgreSQL, for callers that block.

use std::error::Error;
use std::sync::Arc;
use std::time::Duration;

use deadpool_postgres::{Client, Manager, Transaction};
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;
use tokio::time::timeout;
use tokio_postgres::config::Host;

use super::connection_url;

pub(super) type Outcome<T> = Result<T, Box<dyn Error + Send + Sync>>;

/// For a connection, and for all statements but those that carry a world's cells.
pub(super) const QUICK: Duration = Duration::from_secs(4);
pub(super) const SLOW: Duration = Duration::from_secs(120);
pub(super) const IDLE_SECONDS: usize = 5;
/// A peer that acknowledges nothing for this long is gone.
const SILENCE: Duration = Duration::from_secs(10);

#[derive(Clone)]
pub(super) struct Pool {
    connections: deadpool_postgres::Pool,
    /// The first host and port in the URL.
    pub(super) peer: Option<(String, u16)>,
    /// Of a thread of its own, so that a crowd on the I/O threads delays no lease.
    runtime: Handle,
    _keeps_that_thread: Arc<oneshot::Sender<()>>,
}

impl Pool {
    /// Connects only when first used.
    pub(super) fn new(url: &str, size: usize) -> Result<Self, Box<dyn Error>> {
        let (mut config, tls) = connection_url::parse(url)?;
        let (mode, tls) = tls.settings()?;
        config
            .ssl_mode(mode)
            .tcp_user_timeout(SILENCE)
            .keepalives_idle(SILENCE)
            .keepalives_interval(SILENCE / 4);
        let peer = match (config.get_hosts().first(), config.get_ports().first()) {
            (Some(Host::Tcp(host)), port) => Some((host.clone(), port.copied().unwrap_or(5432))),
            _ => None,
        };
        let connections = deadpool_postgres::Pool::builder(Manager::new(config, tls));

        let (runtime, (keep, kept)) =
            (Builder::new_current_thread().enable_all().build()?, oneshot::channel());
        let handle = runtime.handle().clone();
        std::thread::spawn(move || runtime.block_on(kept));
        let connections = connections.max_size(size).build()?;
        Ok(Self { connections, peer, runtime: handle, _keeps_that_thread: keep.into() })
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

/// It is ended after `idle_seconds` without a statement, since the locks of a frozen node would keep
/// its worlds from being taken over. Its commit is durable whatever the server's default. A pooler
/// passes on no such setting for a whole connection.
pub(super) async fn begin(client: &mut Client, idle_seconds: usize) -> Outcome<Transaction<'_>> {
    let transaction = client.transaction().await?;
    let settings = format!(
        "SET LOCAL idle_in_transaction_session_timeout = '{idle_seconds}s'; SET LOCAL synchronous_commit = on"
    );
    transaction.batch_execute(&settings).await?;
    Ok(transaction)
}

/// The innermost cause says the most, and the outer ones repeat it.
pub(super) fn in_words(error: &(dyn Error + 'static)) -> String {
    let cause =
        std::iter::successors(Some(error), |error| (*error).source()).last().unwrap_or(error);
    cause.to_string().lines().next().unwrap_or_default().into()
}
