//! A world's named saves. Their cells stay in the store until somebody needs them.

use std::collections::BTreeMap;

use bytes::Bytes;
use lifepool_engine::{Author, Scene, read_record};
use lifepool_protocol::limits::{MAX_SAVES, MAX_WORLD_NAME};
use lifepool_protocol::{ErrorCode, Refusal, Save, SaveId, encode};
use serde::{Deserialize, Serialize};

use super::errors::report_unreadable;
use crate::store::{RecordKind, Storage};
use crate::util::{names, unix_time};

/// For all saves of a world together.
const MAX_BYTES: usize = 256 << 20;

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Saves {
    list: Vec<Entry>,
    next_id: u64,
    /// The cells of those that are not in the store yet.
    #[serde(skip)]
    unstored: BTreeMap<u64, Bytes>,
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
}

/// A save's cells, which take a while to unpack.
pub(crate) struct PackedScene(Bytes);

impl PackedScene {
    pub(crate) fn unpack(&self) -> Result<Scene, Refusal> {
        read_record("That save", Some(&self.0))
    }
}

impl Saves {
    pub(crate) fn list(&self) -> Vec<Save> {
        self.list.iter().map(|entry| entry.save.clone()).collect()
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

    /// The cells of a save that is not in the store yet.
    pub(crate) fn unstored(&self, number: u64) -> Option<Bytes> {
        self.unstored.get(&number).cloned()
    }

    pub(crate) fn mark_stored(&mut self, numbers: &[u64]) {
        self.unstored.retain(|number, _| !numbers.contains(number));
    }

    pub(crate) fn author(&self, id: SaveId) -> Option<Author> {
        self.index(id).ok().map(|index| self.list[index].author)
    }

    /// Returns the name that it got.
    pub(crate) fn add(
        &mut self,
        name: &str,
        scene: &Scene,
        author: Author,
        author_name: &str,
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
            .author(author_name)
            .time(unix_time())
            .generation(scene.generation)
            .width(scene.grid.size().width)
            .height(scene.grid.size().height);
        self.list.push(Entry { save: save.build(), author, bytes: cells.len() });
        self.unstored.insert(self.next_id, cells);
        self.next_id += 1;
        self.version += 1;
        Ok(name)
    }

    /// Its name and its cells. It may block.
    pub(crate) fn fetch(
        &self,
        id: SaveId,
        storage: &Storage,
        world: &str,
    ) -> Result<(String, PackedScene), Refusal> {
        let name = self.list[self.index(id)?].save.name.clone();
        let cells = match self.unstored(id.0) {
            Some(cells) => cells,
            None => storage
                .record(world, RecordKind::Saves, id.0)
                .map_err(|why| report_unreadable(world, why))?,
        };
        Ok((name, PackedScene(cells)))
    }

    pub(crate) fn rename(&mut self, id: SaveId, name: &str) -> Result<(), Refusal> {
        let index = self.index(id)?;
        self.list[index].save.name = names::checked(name, MAX_WORLD_NAME)?;
        self.version += 1;
        Ok(())
    }

    pub(crate) fn delete(&mut self, id: SaveId) -> Result<(), Refusal> {
        self.list.remove(self.index(id)?);
        self.unstored.remove(&id.0);
        self.version += 1;
        Ok(())
    }

    fn index(&self, id: SaveId) -> Result<usize, Refusal> {
        let index = self.list.iter().position(|entry| entry.save.id == id);
        index.ok_or_else(|| ErrorCode::NotFound.because("This world has no such save."))
    }
}
