//! A world's named saves.

use std::collections::BTreeMap;

use bytes::Bytes;
use lifepool_engine::{Author, Scene};
use lifepool_protocol::limits::{MAX_SAVES, MAX_WORLD_NAME};
use lifepool_protocol::{ErrorCode, Refusal, Role, Save, SaveId, encode};
use serde::{Deserialize, Serialize};

use super::known_people::person_id;
use super::scenes::{PackedScene, UnstoredScenes};
use crate::access::Visitor;
use crate::store::{RecordKind, Storage};
use crate::util::{names, unix_time};

/// For [`MAX_SAVES`] saves together.
const MAX_BYTES: usize = 256 << 20;
/// How long the saves of somebody who was reverted are kept for a redo. [`MAX_SAVES`] are at most.
const REVERTED_SECONDS: u64 = 24 * 3600;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saves {
    list: Vec<Entry>,
    next_id: u64,
    #[serde(skip)]
    pub(crate) unstored: UnstoredScenes,
    /// Grows with every change.
    #[serde(skip)]
    version: u64,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    save: Save,
    author: Author,
    bytes: usize,
    #[serde(default)]
    by_host: bool,
    /// Since then it is hidden.
    #[serde(default)]
    reverted: Option<u64>,
}

fn describe(id: u64, name: &str, author: &str, scene: &Scene) -> Save {
    let (save, size) =
        (Save::builder().id(SaveId(id)).name(name).author(author), scene.grid.size());
    save.time(unix_time())
        .generation(scene.generation)
        .width(size.width)
        .height(size.height)
        .build()
}

impl Saves {
    /// Those of `self` whose `cells` are intact. Cells that it does not list get a plain name.
    pub(crate) fn salvaged(mut self, cells: BTreeMap<u64, Bytes>) -> Self {
        let mut listed: BTreeMap<_, _> = self.list.drain(..).map(|it| (it.save.id.0, it)).collect();
        for (number, cells) in cells {
            let Ok(scene) = PackedScene(cells.clone()).unpack() else { continue };
            self.list.push(listed.remove(&number).unwrap_or_else(|| {
                let save = describe(number, &format!("Save {}", number + 1), "Somebody", &scene);
                Entry {
                    save,
                    author: Author(0),
                    bytes: cells.len(),
                    by_host: false,
                    reverted: None,
                }
            }));
            self.unstored.0.insert(number, cells);
            self.next_id = self.next_id.max(number + 1);
        }
        self
    }

    fn shown(&self) -> impl Iterator<Item = &Entry> {
        self.list.iter().filter(|entry| entry.reverted.is_none())
    }

    pub(crate) fn list(&self, world: &str) -> Vec<Save> {
        let with_person = |entry: &Entry| {
            let mut save = entry.save.clone();
            save.person = Some(person_id(world, entry.author));
            save
        };
        self.shown().map(with_person).collect()
    }

    pub(crate) fn bytes(&self) -> usize {
        self.list.iter().map(|entry| entry.bytes).sum()
    }

    /// Rising.
    pub(crate) fn numbers(&self) -> Vec<u64> {
        self.list.iter().map(|entry| entry.save.id.0).collect()
    }

    pub(crate) fn version(&self) -> u64 {
        self.version
    }

    pub(crate) fn get(&self, id: SaveId) -> Result<(&Save, Author), Refusal> {
        let entry = self.shown().find(|entry| entry.save.id == id);
        let entry =
            entry.ok_or_else(|| ErrorCode::NotFound.because("This world has no such save."))?;
        Ok((&entry.save, entry.author))
    }

    pub(crate) fn has_any_by(&self, author: Author) -> bool {
        self.shown().any(|entry| entry.author == author)
    }

    /// Returns the name that it got. Only hosts' saves count against a host, so no guest can block one.
    pub(crate) fn add(
        &mut self,
        name: &str,
        scene: &Scene,
        by: &Visitor,
        their_name: &str,
    ) -> Result<String, Refusal> {
        self.add_as(name, scene, (by.caller.author, their_name), by.role == Role::Host)
    }

    /// One of the server's own, which only hosts can rename or delete.
    pub(super) fn add_for_hosts(&mut self, name: &str, scene: &Scene) -> Result<String, Refusal> {
        self.add_as(name, scene, (Author(0), "The server"), true)
    }

    fn add_as(
        &mut self,
        name: &str,
        scene: &Scene,
        (author, their_name): (Author, &str),
        by_host: bool,
    ) -> Result<String, Refusal> {
        let name = names::checked(name, MAX_WORLD_NAME)?;
        let full = |limit| {
            ErrorCode::Full.because(format!("A world keeps {limit} at most. Delete one first."))
        };
        let counted: Vec<_> =
            self.shown().filter(|it| it.by_host || !by_host).map(|it| it.bytes).collect();
        if counted.len() >= MAX_SAVES {
            return Err(full(format!("{MAX_SAVES} saves")));
        }
        let cells = encode(scene);
        if counted.iter().sum::<usize>() + cells.len() > MAX_BYTES {
            return Err(full(format!("{} MiB of saves", MAX_BYTES >> 20)));
        }
        let save = describe(self.next_id, &name, their_name, scene);
        self.list.push(Entry { save, author, bytes: cells.len(), by_host, reverted: None });
        self.unstored.0.insert(self.next_id, cells);
        self.next_id += 1;
        self.version += 1;
        Ok(name)
    }

    /// It may block.
    pub(crate) fn fetch(
        &self,
        id: SaveId,
        storage: &Storage,
        world: &str,
    ) -> Result<PackedScene, Refusal> {
        self.get(id).and_then(|_| self.unstored.fetch(storage, world, RecordKind::Saves, id.0))
    }

    pub(crate) fn rename(&mut self, id: SaveId, name: &str) -> Result<(), Refusal> {
        let name = self.get(id).and_then(|_| names::checked(name, MAX_WORLD_NAME))?;
        self.list
            .iter_mut()
            .filter(|it| it.save.id == id)
            .for_each(|it| it.save.name = name.clone());
        self.version += 1;
        Ok(())
    }

    pub(crate) fn delete(&mut self, id: SaveId) -> Result<(), Refusal> {
        self.get(id)?;
        self.remove_where(|entry| entry.save.id == id);
        Ok(())
    }

    /// Hides an author's saves, or brings them back.
    pub(crate) fn set_reverted(&mut self, author: Author, is_reverted: bool, now: u64) {
        for entry in self.list.iter_mut().filter(|entry| entry.author == author) {
            entry.reverted = entry.reverted.or(Some(now)).filter(|_| is_reverted);
        }
        let mut hidden: Vec<_> =
            self.list.iter().filter_map(|it| Some((it.reverted?, it.save.id))).collect();
        hidden.sort_unstable();
        hidden.truncate(hidden.len().saturating_sub(MAX_SAVES));
        self.remove_where(|entry| hidden.iter().any(|(_, id)| *id == entry.save.id));
        self.version += 1;
    }

    pub(crate) fn forget_reverted(&mut self, now: u64) {
        self.remove_where(|entry| {
            entry.reverted.is_some_and(|since| since + REVERTED_SECONDS < now)
        });
    }

    fn remove_where(&mut self, goes: impl Fn(&Entry) -> bool) {
        for entry in self.list.extract_if(.., |entry| goes(entry)) {
            self.unstored.0.remove(&entry.save.id.0);
            self.version += 1;
        }
    }
}
