//! The server's HTTP routes. Every call blocks.

use std::fmt;
use std::io::{BufRead, BufReader, Read};
use std::sync::LazyLock;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use lifepool_client::ServerUrl;
use lifepool_protocol::{
    Arenas, Campaign, ChallengeRecord, Created, Fork, GalleryPage, HandIn, Inspection, Intent,
    JoinClass, JoinedClass, Keys, Library, Lobby, LookAhead, Moment, NamedRules, NewMatch,
    NewWorld, People, PlayChallenge, PupilAssignment, Refusal, Snapshots, Stamp,
};
use percent_encoding::{NON_ALPHANUMERIC, PercentEncode, utf8_percent_encode};
use serde::{Deserialize, Serialize, de::DeserializeOwned};
use ureq::http::{Method, Request, Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, AsSendBody, Body, ResponseExt};

const MAX_JSON_BYTES: u64 = 32 << 20;
const MAX_FILE_BYTES: u64 = 512 << 20;
const LOBBY_PAGE: usize = 60;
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

pub(crate) fn escaped(text: &str) -> PercentEncode<'_> {
    utf8_percent_encode(text, NON_ALPHANUMERIC)
}

/// Chooses one page of a list.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct PageQuery {
    pub(crate) search: String,
    /// The `next` of the page before.
    pub(crate) after: Option<String>,
}

impl fmt::Display for PageQuery {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        write!(formatter, "search={}", escaped(self.search.trim()))?;
        self.after.iter().try_for_each(|after| write!(formatter, "&after={}", escaped(after)))
    }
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

    pub(crate) fn as_host(&self, of: &Created) -> WorldApi {
        self.world(&of.id, Some(of.keys.host.clone()))
    }

    /// Also gives the address that answered, as a server may send `http` on to `https`.
    pub(crate) fn lobby(&self, query: &PageQuery) -> Result<(ServerUrl, Lobby)> {
        let response =
            self.call(Method::GET, &format!("/worlds?limit={LOBBY_PAGE}&{query}"), ())?;
        let answered = response.get_uri().to_string();
        let url: ServerUrl =
            answered.rsplit_once("/api/worlds").map_or(&*answered, |it| it.0).parse()?;
        Ok((url.or_login_of(Some(&self.url)), self.json(response)?))
    }

    pub(crate) fn create(&self, request: &NewWorld) -> Result<Created> {
        self.post("/worlds", request)
    }

    /// Leaves no world behind if the pattern `file` is refused.
    pub(crate) fn create_with_cells(&self, request: &NewWorld, file: &[u8]) -> Result<Created> {
        let created = self.create(request)?;
        let world = self.as_host(&created);
        world.call(Method::PUT, "/cells", file).inspect_err(|_| _ = world.delete())?;
        Ok(created)
    }

    pub(crate) fn upload(&self, file: &[u8]) -> Result<Created> {
        self.json(self.call(Method::POST, "/worlds/upload", file)?)
    }

    pub(crate) fn library(&self) -> Result<Library> {
        self.get("/library")
    }

    pub(crate) fn named_rules(&self) -> Result<NamedRules> {
        self.get("/rules")
    }

    pub(crate) fn campaign(&self) -> Result<Campaign> {
        self.get("/challenges")
    }

    pub(crate) fn play_challenge(&self, id: &str, placed: Option<&str>) -> Result<Created> {
        let request = PlayChallenge::builder().maybe_solution(placed.map(Into::into)).build();
        self.post(&format!("/challenges/{id}/play"), &request)
    }

    pub(crate) fn upload_challenge(&self, file: &[u8]) -> Result<Created> {
        self.json(self.call(Method::POST, "/challenges", file)?)
    }

    pub(crate) fn arenas(&self) -> Result<Arenas> {
        self.get("/arenas")
    }

    pub(crate) fn start_match(&self, request: &NewMatch) -> Result<Created> {
        self.post("/matches", request)
    }

    pub(crate) fn gallery(&self, query: &PageQuery) -> Result<GalleryPage> {
        self.get(&format!("/gallery?{query}"))
    }

    pub(crate) fn play_creation(&self, id: &str) -> Result<Created> {
        self.json(self.call(Method::POST, &format!("/gallery/{id}/play"), "{}")?)
    }

    pub(crate) fn join_class(&self, code: &str, who: &JoinClass) -> Result<JoinedClass> {
        self.post(&format!("/classes/{}/join", escaped(code)), who)
    }

    fn get<T: DeserializeOwned>(&self, path: &str) -> Result<T> {
        self.json(self.call(Method::GET, path, ())?)
    }

    fn post<T: DeserializeOwned>(&self, path: &str, body: &impl Serialize) -> Result<T> {
        self.json(self.call(Method::POST, path, serde_json::to_vec(body)?)?)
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

    /// The cells that are placed in a challenge, as RLE of the world's size.
    pub(crate) fn solution(&self) -> Result<String> {
        Ok(String::from_utf8(self.server.file(&self.path("/solution"))?)?)
    }

    /// Enters the world's best win, if it has one.
    pub(crate) fn record(&self) -> Result<ChallengeRecord> {
        self.server.json(self.call(Method::POST, "/record", "")?)
    }

    pub(crate) fn look_ahead(&self) -> Result<LookAhead> {
        self.server.get(&self.path("/look-ahead"))
    }

    pub(crate) fn assignment(&self) -> Result<PupilAssignment> {
        self.server.get(&self.path("/assignment"))
    }

    pub(crate) fn hand_in(&self, note: String) -> Result<PupilAssignment> {
        self.server.post(&self.path("/hand-in"), &HandIn::builder().note(note).build())
    }

    pub(crate) fn fork(&self, from: &Fork) -> Result<Created> {
        self.server.post(&self.path("/fork"), from)
    }

    pub(crate) fn inspect(&self, [x, y]: [i32; 2], moment: Option<Moment>) -> Result<Inspection> {
        let route = format!("/cell?x={x}&y={y}{}", query_for(moment));
        self.server.get(&self.path(&route))
    }

    pub(crate) fn keys(&self) -> Result<Keys> {
        self.server.get(&self.path("/keys"))
    }

    pub(crate) fn renew(&self, role: &str) -> Result<Keys> {
        self.server.json(self.call(Method::POST, &format!("/keys/{role}"), "")?)
    }

    pub(crate) fn people(&self) -> Result<People> {
        self.server.get(&self.path("/people"))
    }

    pub(crate) fn snapshots(&self) -> Result<Snapshots> {
        self.server.get(&self.path("/snapshots"))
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
