//! What is remembered. Fields that this version does not know are kept, and written back.

use std::collections::BTreeMap;

use lifepool_client::WorldUrl;
use lifepool_protocol::{Keys, Role};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};

const MOST_RECENT: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct ProfileData {
    pub(super) version: usize,
    pub(crate) name: Option<String>,
    pub(crate) calm: bool,
    pub(crate) color_blind: bool,
    /// Origins, the latest first.
    pub(crate) recent: Vec<String>,
    pub(crate) servers: BTreeMap<String, KnownServer>,
    /// The newest first.
    pub(crate) stamps: Vec<OwnStamp>,
    #[serde(flatten)]
    unknown: Map<String, Value>,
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
    #[serde(flatten)]
    unknown: Map<String, Value>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct KnownWorld {
    pub(crate) name: String,
    /// By the name of their role.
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

    pub(crate) fn forget_keys(&mut self, keys: &[String]) {
        self.keys.retain(|_, held| !keys.contains(held));
    }

    pub(crate) fn set_keys(&mut self, Keys { host, editor, viewer }: &Keys) {
        let keys = [("host", host), ("editor", editor), ("viewer", viewer)];
        self.keys.extend(keys.map(|(role, key)| (role.into(), key.clone())));
    }
}

impl ProfileData {
    pub(crate) fn known(&self, url: &WorldUrl) -> Option<&KnownWorld> {
        self.servers.get(&url.origin())?.worlds.get(url.id())
    }

    pub(crate) fn world(&mut self, url: &WorldUrl) -> &mut KnownWorld {
        self.servers.entry(url.origin()).or_default().worlds.entry(url.id().into()).or_default()
    }

    pub(crate) fn forget(&mut self, url: &WorldUrl) {
        self.servers.entry(url.origin()).or_default().worlds.remove(url.id());
    }

    pub(crate) fn visit(&mut self, origin: &str) {
        self.recent.retain(|other| other != origin);
        self.recent.insert(0, origin.into());
        self.recent.truncate(MOST_RECENT);
    }
}
