//! The server's HTTP routes. Every call blocks.

use std::io::{BufRead, BufReader, Read};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use lifepool_client::ServerUrl;
use lifepool_protocol::{
    Created, Fork, Inspection, Intent, Keys, Library, Lobby, Moment, NewWorld, People, Refusal,
    Snapshots, Stamp,
};
use serde::{Deserialize, de::DeserializeOwned};
use ureq::http::{Method, Request, Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Body, ResponseExt};

const MAX_JSON_BYTES: u64 = 32 << 20;
const MAX_FILE_BYTES: u64 = 512 << 20;
const MAX_REPORT_BYTES: u64 = 4096;

static AGENT: LazyLock<Agent> = LazyLock::new(|| {
    Agent::config_builder()
        .http_status_as_error(false)
        // The socket goes directly too.
        .proxy(None)
        .tls_config(TlsConfig::builder().root_certs(RootCerts::PlatformVerifier).build())
        .timeout_connect(Some(Duration::from_secs(10)))
        .timeout_global(Some(Duration::from_secs(600)))
        .build()
        .into()
});

#[derive(Clone)]
pub(crate) struct Api {
    url: ServerUrl,
    secret: String,
    key: Option<String>,
}

#[derive(Clone)]
pub(crate) struct WorldApi {
    pub(crate) server: Api,
    path: String,
}

/// The options that name a moment, each after an `&`.
pub(crate) fn query_for(moment: Option<Moment>) -> String {
    let generation = moment.map(|moment| format!("&generation={}", moment.generation));
    let before = moment.and_then(|moment| moment.before).map(|id| format!("&before={}", id.0));
    generation.into_iter().chain(before).collect()
}

impl Api {
    pub(crate) fn new(url: &ServerUrl, secret: String) -> Self {
        Self { url: url.clone(), secret, key: None }
    }

    pub(crate) fn url(&self) -> &ServerUrl {
        &self.url
    }

    pub(crate) fn world(&self, id: &str, key: Option<String>) -> WorldApi {
        WorldApi { server: Self { key, ..self.clone() }, path: format!("/worlds/{id}") }
    }

    /// Also gives the address that answered, as a server may send `http` on to `https`.
    pub(crate) fn lobby(&self) -> Result<(ServerUrl, Lobby)> {
        let response = self.call(Method::GET, "/worlds", ())?;
        let url: ServerUrl =
            response.get_uri().to_string().trim_end_matches("/api/worlds").parse()?;
        Ok((url.or_login_of(Some(&self.url)), self.json(response)?))
    }

    pub(crate) fn create(&self, request: &NewWorld) -> Result<Created> {
        self.json(self.call(Method::POST, "/worlds", serde_json::to_vec(request)?)?)
    }

    pub(crate) fn upload(&self, file: &[u8]) -> Result<Created> {
        self.json(self.call(Method::POST, "/worlds/upload", file)?)
    }

    pub(crate) fn library(&self) -> Result<Library> {
        self.json(self.call(Method::GET, "/library", ())?)
    }

    pub(crate) fn file(&self, path: &str) -> Result<Vec<u8>> {
        let body = self.call(Method::GET, path, ())?.into_body();
        Ok(body.into_with_config().limit(MAX_FILE_BYTES).read_to_vec()?)
    }

    fn call(&self, method: Method, path: &str, body: impl AsSendBody) -> Result<Response<Body>> {
        let origin = &self.url;
        let mut request = Request::builder()
            .method(method)
            .uri(format!("{origin}/api{path}"))
            .header("Lifepool-Player", &self.secret);
        // Older servers know only `Authorization`, so a key leaves it only for a proxy's sake.
        request = match (self.url.authorization(), &self.key) {
            (Some(login), Some(key)) => {
                request.header("Authorization", login).header("Lifepool-Key", key)
            }
            (Some(login), None) => request.header("Authorization", login),
            (None, Some(key)) => request.header("Authorization", format!("Bearer {key}")),
            (None, None) => request,
        };
        let response = AGENT.run(request.body(body)?).map_err(|error| {
            let cause = error.into_io();
            anyhow!("Cannot reach {origin}: {cause}. Check the address, and that the server runs.")
        })?;
        if response.status().is_success() {
            return Ok(response);
        }
        Err(self.json::<Refusal>(response)?.into())
    }

    fn json<T: DeserializeOwned>(&self, response: Response<Body>) -> Result<T> {
        let status = response.status();
        let body = response.into_body().into_with_config().limit(MAX_JSON_BYTES).read_to_vec()?;
        serde_json::from_slice(&body).map_err(|_| {
            let origin = &self.url;
            if status == StatusCode::UNAUTHORIZED {
                return anyhow!("{origin} wants the right user and password. Put USER:PASSWORD@ before the host.");
            }
            anyhow!("{origin} does not answer as Lifepool does ({status}). Check the address.")
        })
    }
}

impl WorldApi {
    fn call(&self, method: Method, route: &str, body: impl AsSendBody) -> Result<Response<Body>> {
        self.server.call(method, &self.path(route), body)
    }

    pub(crate) fn path(&self, route: &str) -> String {
        format!("{}{route}", self.path)
    }

    pub(crate) fn stamp(&self, file: &[u8]) -> Result<Stamp> {
        self.server.json(self.call(Method::POST, "/stamps", file)?)
    }

    pub(crate) fn replace_cells(&self, file: &[u8]) -> Result<()> {
        self.call(Method::PUT, "/cells", file).map(drop)
    }

    pub(crate) fn fork(&self, from: &Fork) -> Result<Created> {
        self.server.json(self.call(Method::POST, "/fork", serde_json::to_vec(from)?)?)
    }

    pub(crate) fn inspect(&self, [x, y]: [i32; 2], moment: Option<Moment>) -> Result<Inspection> {
        let route = format!("/cell?x={x}&y={y}{}", query_for(moment));
        self.server.json(self.call(Method::GET, &route, ())?)
    }

    pub(crate) fn keys(&self) -> Result<Keys> {
        self.server.json(self.call(Method::GET, "/keys", ())?)
    }

    pub(crate) fn renew(&self, role: &str) -> Result<Keys> {
        self.server.json(self.call(Method::POST, &format!("/keys/{role}"), "")?)
    }

    pub(crate) fn people(&self) -> Result<People> {
        self.server.json(self.call(Method::GET, "/people", ())?)
    }

    pub(crate) fn snapshots(&self) -> Result<Snapshots> {
        self.server.json(self.call(Method::GET, "/snapshots", ())?)
    }

    pub(crate) fn submit(&self, intent: &Intent) -> Result<()> {
        self.call(Method::POST, "/intents", serde_json::to_vec(intent)?).map(drop)
    }

    pub(crate) fn key(&self) -> Option<&str> {
        self.server.key.as_deref()
    }

    pub(crate) fn delete(&self) -> Result<()> {
        self.call(Method::DELETE, "", ()).map(drop)
    }

    /// `report` is told the percentage done, and answers whether to go on.
    pub(crate) fn animation(&self, query: &str, report: impl Fn(u8) -> bool) -> Result<Vec<u8>> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Report {
            Working { percent: u8 },
            Done { bytes: u64 },
            Failed(Refusal),
        }
        let response =
            self.call(Method::GET, &format!("/animation.gif?progress=true{query}"), ())?;
        let mut body = BufReader::new(response.into_body().into_reader());
        loop {
            let mut line = String::new();
            body.by_ref().take(MAX_REPORT_BYTES).read_line(&mut line)?;
            match serde_json::from_str(&line) {
                Ok(Report::Working { percent }) if report(percent) => {}
                Ok(Report::Failed(refusal)) => return Err(refusal.into()),
                Ok(Report::Done { bytes }) => {
                    let mut gif = Vec::new();
                    if body.take(MAX_FILE_BYTES).read_to_end(&mut gif)? as u64 == bytes {
                        return Ok(gif);
                    }
                    break;
                }
                _ => break,
            }
        }
        bail!("The animation broke off.")
    }
}
