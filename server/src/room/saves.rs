//! A world's named saves. Their cells stay in the store until somebody needs them.

use std::collections::BTreeMap;
use std::time::{SystemTime, UNIX_EPOCH};

use bytes::Bytes;
use lifepool_engine::{Author, Scene};
use lifepool_protocol::limits::{MAX_SAVES, MAX_WORLD_NAME};
use lifepool_protocol::{ErrorCode, Refusal, Save, SaveId, decode, encode};
use serde::{Deserialize, Serialize};

use super::orders::Asker;
use super::report_damage;
use crate::names;
use crate::store::{Shelf, Storage};

/// For all saves of a world together.
const MAX_BYTES: usize = 256 << 20;

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Saves {
    list: Vec<Entry>,
    next_id: u64,
    /// The cells of those that are not in the store yet.
    #[serde(skip)]
    pub(super) unstored: BTreeMap<u64, Bytes>,
    /// Grows with every change.
    #[serde(skip)]
    pub(super) edition: u64,
}

#[derive(Clone, Serialize, Deserialize)]
struct Entry {
    save: Save,
    author: Author,
    bytes: usize,
}

/// A save's cells, which take a while to unpack.
pub(crate) struct Packed(Bytes);

impl Packed {
    pub(crate) fn unpack(&self) -> Result<Scene, Refusal> {
        decode(&self.0)
            .map_err(|error| ErrorCode::Damaged.because(format!("That save is damaged: {error}.")))
    }
}

impl Saves {
    pub(super) fn list(&self) -> Vec<Save> {
        self.list.iter().map(|entry| entry.save.clone()).collect()
    }

    pub(super) fn bytes(&self) -> usize {
        self.list.iter().map(|entry| entry.bytes).sum()
    }

    /// Rising.
    pub(super) fn numbers(&self) -> Vec<u64> {
        self.list.iter().map(|entry| entry.save.id.0).collect()
    }

    pub(super) fn author(&self, id: SaveId) -> Option<Author> {
        self.index(id).ok().map(|index| self.list[index].author)
    }

    /// Returns the name that it got.
    pub(super) fn add(
        &mut self,
        name: &str,
        scene: &Scene,
        asker: &Asker,
        time: SystemTime,
    ) -> Result<String, Refusal> {
        let name = names::checked(name, MAX_WORLD_NAME)?;
        let full = |limit| {
            ErrorCode::Full.because(format!("A world keeps {limit} at most. Delete one first."))
        };
        if self.list.len() >= MAX_SAVES {
            return Err(full(format!("{MAX_SAVES} saves")));
        }
        let cells = encode(scene);
        if self.bytes() + cells.len() > MAX_BYTES {
            return Err(full(format!("{} MiB of saves", MAX_BYTES >> 20)));
        }
        let save = Save::builder()
            .id(SaveId(self.next_id))
            .name(&name)
            .author(&asker.name)
            .time(time.duration_since(UNIX_EPOCH).unwrap_or_default().as_secs())
            .generation(scene.generation)
            .width(scene.grid.size().width)
            .height(scene.grid.size().height);
        self.list.push(Entry {
            save: save.build(),
            author: asker.visitor.caller.author,
            bytes: cells.len(),
        });
        self.unstored.insert(self.next_id, cells);
        self.next_id += 1;
        self.edition += 1;
        Ok(name)
    }

    /// Its name and its cells. It may block.
    pub(super) fn fetch(
        &self,
        id: SaveId,
        storage: &Storage,
        world: &str,
    ) -> Result<(String, Packed), Refusal> {
        let name = self.list[self.index(id)?].save.name.clone();
        let cells = match self.unstored.get(&id.0) {
            Some(cells) => cells.clone(),
            None => storage
                .record(world, Shelf::Saves, id.0)
                .map_err(|why| report_damage(world, why))?,
        };
        Ok((name, Packed(cells)))
    }

    pub(super) fn rename(&mut self, id: SaveId, name: &str) -> Result<(), Refusal> {
        let index = self.index(id)?;
        self.list[index].save.name = names::checked(name, MAX_WORLD_NAME)?;
        self.edition += 1;
        Ok(())
    }

    pub(super) fn delete(&mut self, id: SaveId) -> Result<(), Refusal> {
        self.list.remove(self.index(id)?);
        self.unstored.remove(&id.0);
        self.edition += 1;
        Ok(())
    }

    fn index(&self, id: SaveId) -> Result<usize, Refusal> {
        let index = self.list.iter().position(|entry| entry.save.id == id);
        index.ok_or_else(|| ErrorCode::NotFound.because("This world has no such save."))
    }
}
