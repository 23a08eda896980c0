//! What the app remembers, in `client.json`. `docs/desktop.md` describes the file.

use std::cell::{Ref, RefCell};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use lifepool_client::WorldUrl;
use lifepool_client::protocol::{Ghost, Keys, Role};
use serde::{Deserialize, Serialize};

const FILE: &str = "client.json";
const VERSION: u32 = 1;
const MOST_RECENT: usize = 6;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Stored {
    version: u32,
    pub(super) name: Option<String>,
    pub(super) calm: bool,
    pub(super) color_blind: bool,
    /// Origins, the latest first.
    pub(super) recent: Vec<String>,
    pub(super) servers: BTreeMap<String, Server>,
    /// The newest first.
    pub(super) stamps: Vec<OwnStamp>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct OwnStamp {
    pub(super) name: String,
    /// RLE.
    pub(super) pattern: String,
    pub(super) ghost: Ghost,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Server {
    /// One for each server, so that no operator can pose as this player elsewhere.
    secret: String,
    pub(super) worlds: BTreeMap<String, KnownWorld>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct KnownWorld {
    pub(super) name: String,
    pub(super) keys: BTreeMap<Role, String>,
}

impl KnownWorld {
    pub(super) fn keep(&mut self, keys: &Keys) {
        let Keys { host, editor, viewer } = keys.clone();
        self.keys = [(Role::Host, host), (Role::Editor, editor), (Role::Viewer, viewer)].into();
    }

    pub(super) fn best_key(&self) -> Option<&String> {
        self.keys.values().next_back()
    }
}

impl Stored {
    pub(super) fn known(&self, url: &WorldUrl) -> Option<&KnownWorld> {
        self.servers.get(&url.origin())?.worlds.get(url.id())
    }

    pub(super) fn world(&mut self, url: &WorldUrl) -> &mut KnownWorld {
        self.servers.entry(url.origin()).or_default().worlds.entry(url.id().into()).or_default()
    }

    pub(super) fn forget(&mut self, url: &WorldUrl) {
        self.servers.entry(url.origin()).or_default().worlds.remove(url.id());
    }

    pub(super) fn visit(&mut self, origin: &str) {
        self.recent.retain(|other| other != origin);
        self.recent.insert(0, origin.into());
        self.recent.truncate(MOST_RECENT);
    }
}

#[derive(Default)]
struct State {
    folder: Option<PathBuf>,
    stored: Stored,
    trouble: Option<String>,
}

/// A handle on what is remembered. Without a usable file, that lasts until the app ends.
#[derive(Clone, Default)]
pub(super) struct Profile(Rc<RefCell<State>>);

impl Profile {
    pub(super) fn open(folder: Option<PathBuf>) -> Self {
        let mut state = State::default();
        match folder.as_deref().map(|folder| (folder, load(folder))) {
            Some((_, Ok(stored))) => (state.stored, state.folder) = (stored, folder),
            Some((folder, Err(error))) => state.trouble = Some(trouble(folder, &error)),
            None => state.trouble = Some("With no config folder, nothing is remembered.".into()),
        }
        Self(Rc::new(RefCell::new(state)))
    }

    pub(super) fn read(&self) -> Ref<'_, Stored> {
        Ref::map(self.0.borrow(), |state| &state.stored)
    }

    /// Why changes do not reach the disk, if they do not.
    pub(super) fn trouble(&self) -> Option<String> {
        self.0.borrow().trouble.clone()
    }

    pub(super) fn change(&self, change: impl Fn(&mut Stored)) {
        let state = &mut *self.0.borrow_mut();
        let Some(folder) = &state.folder else { return change(&mut state.stored) };
        match rewrite(folder, &change) {
            Ok(stored) => state.stored = stored,
            Err(error) => {
                (state.trouble, state.folder) = (Some(trouble(folder, &error)), None);
                change(&mut state.stored);
            }
        }
    }

    pub(super) fn secret_for(&self, origin: &str) -> String {
        let known = || self.read().servers.get(origin).map(|server| server.secret.clone());
        if known().is_none_or(|secret| secret.is_empty()) {
            self.change(|stored| {
                let secret = &mut stored.servers.entry(origin.into()).or_default().secret;
                if secret.is_empty() {
                    *secret = lifepool_client::Identity::new_secret();
                }
            });
        }
        known().unwrap_or_default()
    }
}

fn trouble(folder: &Path, error: &io::Error) -> String {
    let file = folder.join(FILE);
    format!("Your name and keys are not being remembered. {}: {error}", file.display())
}

fn load(folder: &Path) -> io::Result<Stored> {
    #[derive(Deserialize)]
    struct Versioned {
        version: u32,
    }
    let bytes = match fs::read(folder.join(FILE)) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Stored::default()),
        read => read?,
    };
    let text = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&bytes);
    if serde_json::from_slice::<Versioned>(text)?.version > VERSION {
        return Err(io::Error::other("it is from a later Lifepool, so update this one"));
    }
    Ok(serde_json::from_slice(text)?)
}

/// Starts from the file, under a lock, so that two windows lose none of each other's keys.
fn rewrite(folder: &Path, change: impl Fn(&mut Stored)) -> io::Result<Stored> {
    fs::create_dir_all(folder)?;
    let lock = File::create(folder.join("client.lock"))?;
    lock.lock()?;
    let before = load(folder)?;
    let mut stored = Stored { version: VERSION, ..before.clone() };
    change(&mut stored);
    if stored != before {
        // Only its owner may read such a file, which suits the keys in it.
        let mut file = tempfile::NamedTempFile::new_in(folder)?;
        file.write_all(&serde_json::to_vec_pretty(&stored)?)?;
        file.as_file().sync_all()?;
        file.persist(folder.join(FILE))?;
    }
    Ok(stored)
}
