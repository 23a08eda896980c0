//! What is remembered. Fields that this version does not know are kept, and written back.

use std::collections::BTreeMap;

use lifepool_client::{ServerUrl, WorldUrl};
use lifepool_protocol::{Keys, Role};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

const MOST_RECENT: usize = 6;
/// Stands for the app's own server, whose port may differ from run to run.
pub(crate) const THIS_COMPUTER: &str = "this computer";

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ProfileData {
    pub(super) version: usize,
    pub(crate) name: Option<String>,
    pub(crate) calm: bool,
    pub(crate) color_blind: bool,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) glyphs: bool,
    /// No materials.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub(crate) flat: bool,
    /// By their ids in the campaign, on whichever server they were played.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub(crate) challenges: BTreeMap<String, ChallengeProgress>,
    /// The origin that [`THIS_COMPUTER`] has in this run.
    #[serde(skip)]
    pub(super) local_origin: Option<String>,
    /// Origins, the latest first.
    pub(crate) recent: Vec<String>,
    pub(crate) servers: BTreeMap<String, KnownServer>,
    /// The newest first.
    pub(crate) stamps: Vec<OwnStamp>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ChallengeProgress {
    /// The fewest cells that have won.
    pub(crate) best: Option<u32>,
    /// As RLE, from a world that has been deleted since.
    pub(crate) placed: Option<String>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

/// The world in which one of the campaign's challenges is played.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct CampaignWorld {
    pub(crate) challenge: String,
    pub(crate) world: String,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl CampaignWorld {
    pub(crate) fn new(challenge: String, world: String) -> Self {
        Self { challenge, world, unknown: Map::new() }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct OwnStamp {
    pub(crate) name: String,
    /// RLE.
    pub(crate) pattern: String,
    /// The protocol's `Ghost`, which as a type would drop fields that it does not know.
    pub(crate) ghost: Value,
    #[serde(flatten)]
    pub(crate) unknown: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct KnownServer {
    /// One for each server, so that no operator can pose as this player elsewhere.
    pub(super) secret: String,
    pub(crate) worlds: BTreeMap<String, KnownWorld>,
    /// The latest first.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) campaign: Vec<CampaignWorld>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct KnownWorld {
    pub(crate) name: String,
    /// By the name of their role. A match may also have `seat` and `opponent`.
    keys: BTreeMap<String, String>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

impl KnownWorld {
    pub(crate) fn key(&self, role: Role) -> Option<&String> {
        self.keys.get(json!(role).as_str()?)
    }

    pub(crate) fn best_key(&self) -> Option<&String> {
        [Role::Host, Role::Editor, Role::Viewer].into_iter().find_map(|role| self.key(role))
    }

    /// A role may be a promotion, and so says nothing about a key that is known already.
    pub(crate) fn add_key(&mut self, role: Role, key: &str) {
        if role >= Role::Viewer && self.keys.values().all(|held| held != key) {
            self.keys.extend(json!(role).as_str().map(|role| (role.into(), key.into())));
        }
    }

    pub(crate) fn seat(&self) -> Option<&String> {
        self.keys.get("seat")
    }

    /// The key of the other seat, in a match that this player has made.
    pub(crate) fn opponent(&self) -> Option<&String> {
        self.keys.get("opponent")
    }

    /// The player's own comes first.
    pub(crate) fn set_seats(&mut self, seats: &[String]) {
        self.keys.extend(["seat", "opponent"].map(String::from).into_iter().zip(seats.to_vec()));
    }

    pub(crate) fn forget_keys(&mut self, keys: &[String]) {
        self.keys.retain(|_, held| !keys.contains(held));
    }

    pub(crate) fn set_keys(&mut self, Keys { host, editor, viewer }: &Keys) {
        let keys = [("host", host), ("editor", editor), ("viewer", viewer)];
        self.keys.extend(keys.map(|(role, key)| (role.into(), key.clone())));
    }
}

impl ProfileData {
    /// What the server with this origin is remembered as.
    pub(super) fn name_of(&self, origin: &str) -> String {
        if self.local_origin.as_deref() == Some(origin) { THIS_COMPUTER } else { origin }.into()
    }

    pub(crate) fn server(&self, url: &ServerUrl) -> Option<&KnownServer> {
        self.servers.get(&self.name_of(&url.to_string()))
    }

    pub(crate) fn server_mut(&mut self, url: &ServerUrl) -> &mut KnownServer {
        self.servers.entry(self.name_of(&url.to_string())).or_default()
    }

    pub(crate) fn known(&self, url: &WorldUrl) -> Option<&KnownWorld> {
        self.server(url.server())?.worlds.get(url.id())
    }

    pub(crate) fn world(&mut self, url: &WorldUrl) -> &mut KnownWorld {
        self.server_mut(url.server()).worlds.entry(url.id().into()).or_default()
    }

    pub(crate) fn forget(&mut self, url: &WorldUrl) {
        let server = self.server_mut(url.server());
        server.worlds.remove(url.id());
        server.campaign.retain(|it| it.world != url.id());
    }

    pub(crate) fn visit(&mut self, origin: &str) {
        let name = self.name_of(origin);
        self.recent.retain(|other| *other != name);
        self.recent.insert(0, name);
        self.recent.truncate(MOST_RECENT);
    }
}
