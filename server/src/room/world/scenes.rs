//! The cells of saves and of snapshots, which stay in the store until somebody needs them.

use std::collections::BTreeMap;

use bytes::Bytes;
use lifepool_engine::{Scene, read_record};
use lifepool_protocol::Refusal;

use super::errors::report_unreadable;
use crate::store::{RecordKind, Storage};

/// Cells that take a while to unpack.
pub(crate) struct PackedScene(pub(crate) Bytes);

impl PackedScene {
    pub(crate) fn unpack(&self) -> Result<Scene, Refusal> {
        read_record("That save", Some(&self.0))
    }
}

/// Those that are not in the store yet, by number.
#[derive(Default)]
pub(crate) struct UnstoredScenes(pub(super) BTreeMap<u64, Bytes>);

impl UnstoredScenes {
    pub(crate) fn get(&self, number: u64) -> Option<Bytes> {
        self.0.get(&number).cloned()
    }

    pub(crate) fn mark_stored(&mut self, numbers: &[u64]) {
        self.0.retain(|number, _| !numbers.contains(number));
    }

    /// From here, or else from the store. It may block.
    pub(super) fn fetch(
        &self,
        storage: &Storage,
        world: &str,
        kind: RecordKind,
        number: u64,
    ) -> Result<PackedScene, Refusal> {
        let stored =
            || storage.record(world, kind, number).map_err(|why| report_unreadable(world, why));
        self.get(number).map_or_else(stored, Ok).map(PackedScene)
    }
}
