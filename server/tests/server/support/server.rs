//! A throwaway server in this process.

use std::net::SocketAddr;

use futures_util::future::join_all;
use lifepool::{Config, Server};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

use super::{ADMIN_KEY, Api, Postgres, soon};

/// A server in this process, with a data folder of its own. It stops when this is dropped.
///
/// With `TEST_ON_POSTGRES` set, it keeps its worlds in a PostgreSQL in that folder. With
/// `TEST_THROUGH_A_FOLLOWER` too, sockets go to a second node.
pub(crate) struct TestServer {
    pub(crate) api: Api,
    running: Running,
    follower: Option<Running>,
    postgres: Option<Postgres>,
    pub(crate) data: TempDir,
}

struct Running {
    address: SocketAddr,
    stop: oneshot::Sender<()>,
    serving: JoinHandle<std::io::Result<()>>,
}

impl Running {
    async fn start(config: Config) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let (address, (stop, stopped)) = (listener.local_addr().unwrap(), oneshot::channel());
        let server = Server::open(config).await.unwrap();
        Self {
            address,
            stop,
            serving: tokio::spawn(server.serve(listener, async { _ = stopped.await })),
        }
    }

    async fn stop(self) {
        drop(self.stop);
        soon(self.serving).await.unwrap().unwrap();
    }
}

impl TestServer {
    pub(crate) async fn start() -> Self {
        Self::with(|_| ()).await
    }

    pub(crate) async fn with(adjust: impl FnOnce(&mut Config)) -> Self {
        Self::start_in(TempDir::new().unwrap(), adjust).await
    }

    pub(crate) async fn start_in(data: TempDir, adjust: impl FnOnce(&mut Config)) -> Self {
        let mut config = Config::new(data.path());
        config.exempt = vec!["127.0.0.1".parse().unwrap()];
        config.admin_key = Some(ADMIN_KEY.into());
        let postgres = Postgres::start_if_asked(data.path());
        config.database = postgres.as_ref().map(Postgres::url);
        adjust(&mut config);
        let running = Running::start(config.clone()).await;
        let follower = match std::env::var_os("TEST_THROUGH_A_FOLLOWER").and(postgres.as_ref()) {
            Some(_) => Some(Running::start(config).await),
            None => None,
        };
        let api =
            Api { follower: follower.as_ref().map(|it| it.address), ..Api::at(running.address) };
        Self { api, running, follower, postgres, data }
    }

    /// Returns its data folder.
    pub(crate) async fn stop(self) -> TempDir {
        join_all(self.follower.into_iter().chain([self.running]).map(Running::stop)).await;
        self.data
    }

    /// It gets another address: see [`super::TestWorld::on`].
    pub(crate) async fn restart(self) -> Self {
        Self::start_in(self.stop().await, |_| ()).await
    }

    /// Stops it, makes `change` to a world's first record of a kind, and starts it again.
    pub(crate) async fn with_changed_record(
        self,
        world: &str,
        kind: u8,
        change: impl FnOnce(&mut rmpv::Value),
    ) -> Self {
        let data = self.stop().await;
        let postgres = Postgres::start_if_asked(data.path());
        let place = format!("world = '{world}' AND shelf = {kind} AND number = 0");
        let bytes: Vec<u8> = match &postgres {
            Some(postgres) => {
                let hex = postgres.sql(&format!(
                    "SELECT encode(data, 'hex') FROM lifepool_records WHERE {place}"
                ));
                (0..hex.len())
                    .step_by(2)
                    .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
                    .collect()
            }
            None => database(&data)
                .query_row(&format!("SELECT data FROM records WHERE {place}"), [], |row| row.get(0))
                .unwrap(),
        };
        let mut record = lifepool_protocol::decode(&bytes).unwrap();
        change(&mut record);
        let bytes = lifepool_protocol::encode(&record);
        let crc = crc32fast::hash(&bytes);
        match postgres {
            Some(postgres) => {
                _ = postgres.sql(&format!(
                    "UPDATE lifepool_records SET data = '\\x{bytes:x}', crc = {crc} WHERE {place}"
                ))
            }
            None => database(&data)
                .execute_batch(&format!(
                    "UPDATE records SET data = x'{bytes:x}', crc = {crc} WHERE {place}"
                ))
                .unwrap(),
        }
        Self::start_in(data, |_| ()).await
    }

    /// Stops it, runs SQL on the table `RECORDS`, and starts it again.
    pub(crate) async fn after_sql(self, statements: &str) -> Self {
        let data = self.stop().await;
        match Postgres::start_if_asked(data.path()) {
            Some(postgres) => _ = postgres.sql(&statements.replace("RECORDS", "lifepool_records")),
            None => database(&data).execute_batch(statements).unwrap(),
        }
        Self::start_in(data, |_| ()).await
    }

    /// Differs whenever a world's stored records do.
    pub(crate) fn checksum_of(&self, world: &str) -> String {
        let query = |table| {
            format!("SELECT count(*) || ' ' || sum(crc) FROM {table} WHERE world = '{world}'")
        };
        match &self.postgres {
            Some(postgres) => postgres.sql(&query("lifepool_records")),
            None => {
                database(&self.data).query_row(&query("records"), [], |row| row.get(0)).unwrap()
            }
        }
    }

    /// How many of a world's stored records meet a condition in SQL, in either kind of database.
    pub(crate) fn count_records(&self, world: &str, condition: &str) -> u32 {
        let query =
            |table| format!("SELECT count(*) FROM {table} WHERE world = '{world}' AND {condition}");
        match &self.postgres {
            Some(postgres) => postgres.sql(&query("lifepool_records")).parse().unwrap(),
            None => {
                database(&self.data).query_row(&query("records"), [], |row| row.get(0)).unwrap()
            }
        }
    }
}

/// The database in a data folder, to look into or to tamper with.
pub(crate) fn database(data: &TempDir) -> rusqlite::Connection {
    rusqlite::Connection::open(data.path().join("lifepool.db")).unwrap()
}

impl std::ops::Deref for TestServer {
    type Target = Api;

    fn deref(&self) -> &Api {
        &self.api
    }
}
