//! Throwaway servers, and ways to talk to them.

mod postgres;
mod process;
mod proxy;
mod raw;
mod server;

use std::net::SocketAddr;
use std::time::Duration;

use lifepool_client::protocol::{Created, ErrorCode, Event, Intent, Keys, Paint, Say};
use lifepool_client::{Error, Identity, Session, Update};
use reqwest::header::HeaderMap;
use reqwest::{Method, StatusCode};
use serde_json::{Value, json};

pub(crate) use postgres::{Postgres, program};
pub(crate) use process::{Process, assert_fails, built, lifepool, lifepool_client, printed};
pub(crate) use proxy::Proxy;
pub(crate) use raw::Raw;
pub(crate) use server::{TestServer, database};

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
