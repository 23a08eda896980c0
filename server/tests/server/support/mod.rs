//! A throwaway server, and ways to talk to it.

mod postgres;
mod process;
mod proxy;
mod raw;

use std::net::SocketAddr;
use std::time::Duration;

use futures_util::future::join_all;
use lifepool::{Config, Server};
use lifepool_client::protocol::{Created, ErrorCode, Event, Intent, Keys, Paint, Say};
use lifepool_client::{Error, Identity, Session, Update};
use reqwest::header::HeaderMap;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};
use tempfile::TempDir;
use tokio::net::TcpListener;
use tokio::sync::oneshot;
use tokio::task::JoinHandle;

pub(crate) use postgres::{Postgres, program};
pub(crate) use process::{Process, assert_fails, built, lifepool, lifepool_client, printed};
pub(crate) use proxy::Proxy;
pub(crate) use raw::Raw;

pub(crate) const ADMIN_KEY: &str = "the-key-of-the-admin";

/// Turns a wait that never ends into a failure.
pub(crate) async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(Duration::from_secs(60), future).await.expect("waited in vain")
}

/// Asks again and again until the answer is yes.
pub(crate) async fn eventually(mut condition: impl AsyncFnMut() -> bool) {
    soon(async {
        while !condition().await {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    })
    .await;
}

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

    /// It gets another address: see [`TestWorld::on`].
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

#[derive(Clone)]
pub(crate) struct Api {
    pub(crate) address: SocketAddr,
    follower: Option<SocketAddr>,
    http: reqwest::Client,
    headers: HeaderMap,
}

pub(crate) struct Reply {
    pub(crate) status: StatusCode,
    pub(crate) headers: HeaderMap,
    pub(crate) body: Vec<u8>,
}

impl Reply {
    pub(crate) fn json(&self) -> Value {
        serde_json::from_slice(&self.body).unwrap()
    }

    #[track_caller]
    pub(crate) fn ok(self) -> Self {
        assert!(self.status.is_success(), "{}: {}", self.status, self.text());
        self
    }

    pub(crate) fn text(&self) -> String {
        String::from_utf8_lossy(&self.body).into()
    }

    #[track_caller]
    pub(crate) fn assert_error(&self, status: u16, code: &str) {
        assert_eq!(
            (self.status.as_u16(), &self.json()["error"]),
            (status, &json!(code)),
            "{}",
            self.text()
        );
        assert!(self.json()["message"].as_str().unwrap().len() > 10);
    }
}

impl Api {
    pub(crate) fn at(address: SocketAddr) -> Self {
        Self {
            address,
            follower: None,
            http: reqwest::Client::builder().no_proxy().build().unwrap(),
            headers: HeaderMap::new(),
        }
    }

    pub(crate) fn for_sockets(&self) -> SocketAddr {
        self.follower.unwrap_or(self.address)
    }

    pub(crate) fn with_header(&self, name: &'static str, value: &str) -> Self {
        let mut api = self.clone();
        api.headers.insert(name, value.parse().unwrap());
        api
    }

    pub(crate) async fn call(
        &self,
        method: Method,
        path: &str,
        key: Option<&str>,
        body: impl Into<Vec<u8>>,
    ) -> Reply {
        let mut request = self.http.request(method, format!("http://{}{path}", self.address));
        if let Some(key) = key {
            request = request.bearer_auth(key);
        }
        let response =
            soon(request.headers(self.headers.clone()).body(body.into()).send()).await.unwrap();
        Reply {
            status: response.status(),
            headers: response.headers().clone(),
            body: response.bytes().await.unwrap().into(),
        }
    }

    pub(crate) async fn get(&self, path: &str) -> Reply {
        self.call(Method::GET, path, None, "").await
    }

    pub(crate) async fn create(&self, settings: Value) -> TestWorld {
        let world =
            self.created(&self.call(Method::POST, "/api/worlds", None, settings.to_string()).await);
        if self.follower.is_some() {
            // The node that is asked first becomes its owner.
            world.call(Method::GET, "?peek=true", "").await;
        }
        world
    }

    #[track_caller]
    pub(crate) fn created(&self, reply: &Reply) -> TestWorld {
        assert_eq!(reply.status, StatusCode::CREATED, "{}", reply.text());
        let Created { id, keys, .. } = serde_json::from_value(reply.json()).unwrap();
        TestWorld { api: self.clone(), id, keys }
    }

    pub(crate) async fn health(&self) -> Value {
        self.get("/healthz").await.json()
    }

    pub(crate) async fn paused_world(&self) -> TestWorld {
        self.create(json!({"width": 32, "height": 16, "paused": true})).await
    }
}

#[derive(Clone)]
pub(crate) struct TestWorld {
    pub(crate) api: Api,
    pub(crate) id: String,
    pub(crate) keys: Keys,
}

impl TestWorld {
    pub(crate) fn url(&self) -> String {
        format!("http://{}/w/{}", self.api.for_sockets(), self.id)
    }

    pub(crate) fn path(&self, rest: &str) -> String {
        format!("/api/worlds/{}{rest}", self.id)
    }

    /// The same world at another address.
    pub(crate) fn on(&self, address: SocketAddr) -> Self {
        Self { api: Api::at(address), ..self.clone() }
    }

    pub(crate) async fn fork(&self, which: Value) -> Self {
        self.api.created(&self.call(Method::POST, "/fork", which.to_string()).await)
    }

    pub(crate) async fn step(&self, generations: u32) {
        self.intend(json!({"type": "step", "generations": generations})).await.ok();
    }

    pub(crate) async fn join(&self, name: &str) -> Session {
        let identity = Identity::builder().name(name).secret(name).build();
        soon(Session::join(self.url().parse().unwrap(), identity)).await.unwrap()
    }

    /// As the host.
    pub(crate) async fn call(&self, method: Method, rest: &str, body: impl Into<Vec<u8>>) -> Reply {
        self.api.call(method, &self.path(rest), Some(&self.keys.host), body).await
    }

    pub(crate) async fn intend(&self, intent: Value) -> Reply {
        self.call(Method::POST, "/intents", intent.to_string()).await
    }

    pub(crate) async fn status(&self) -> Value {
        self.call(Method::GET, "", "").await.ok().json()
    }

    pub(crate) async fn person(&self, name: &str) -> Value {
        let people = self.call(Method::GET, "/people", "").await.ok().json()["people"].take();
        people.as_array().unwrap().iter().find(|person| person["name"] == name).unwrap().clone()
    }

    pub(crate) async fn moderate(&self, name: &str, measure: &str) -> Reply {
        let person = self.person(name).await["id"].take();
        self.intend(json!({"type": "moderate", "person": person, "measure": measure})).await
    }

    pub(crate) async fn cells(&self) -> String {
        self.call(Method::GET, "/cells", "").await.ok().text()
    }

    /// Pauses the world, and waits until `session` equals it cell for cell, with no desync.
    pub(crate) async fn assert_mirrored_by(&self, session: &mut Session) {
        self.intend(json!({"type": "pause", "paused": true})).await.ok();
        let (generation, cells) = (self.status().await["generation"].clone(), self.cells().await);
        while session.replica().generation() != generation || session.to_rle() != cells {
            assert!(!matches!(soon(session.next()).await.unwrap(), Update::Desync(_)));
        }
    }
}

pub(crate) fn line(species: u8, from: [i32; 2], to: [i32; 2]) -> Intent {
    Paint::builder().species(species).points([from, to]).build().into()
}

pub(crate) fn say(text: &str) -> Intent {
    Intent::Say(Say::builder().text(text).build())
}

#[track_caller]
pub(crate) fn code_of<T>(outcome: Result<T, Error>) -> Option<ErrorCode> {
    match outcome {
        Ok(_) => None,
        Err(Error::Refused(refusal)) => Some(refusal.error),
        Err(error) => panic!("{error}"),
    }
}

/// RLE of random cells among the first `species`.
pub(crate) fn soup(width: usize, height: usize, species: usize) -> String {
    let mut random = fastrand::Rng::with_seed(1);
    let mut row =
        || (0..width).map(|_| b".ABCDEF"[random.usize(..species)] as char).collect::<String>();
    (0..height).map(|_| row() + "$").collect()
}

/// Follows `session` up to the first event from which `pick` takes something.
pub(crate) async fn first<T>(session: &mut Session, mut pick: impl FnMut(Event) -> Option<T>) -> T {
    soon(async {
        loop {
            if let Update::Event(event) = session.next().await.unwrap()
                && let Some(picked) = pick(event)
            {
                return picked;
            }
        }
    })
    .await
}

/// Each picture's pixels, which are species' numbers.
pub(crate) fn gif_frames(file: &[u8]) -> Vec<Vec<u8>> {
    let decoder = gif::DecodeOptions::new().read_info(file).unwrap();
    decoder.into_iter().map(|frame| frame.unwrap().buffer.into()).collect()
}
