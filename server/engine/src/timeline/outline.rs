//! A timeline as records that never change, and a small outline that lists them.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use lifepool_protocol::{Refusal, encode};
use serde::{Deserialize, Serialize};

use super::Timeline;
use super::checkpoints::{Checkpoint, Checkpoints, Pin, Position};
use super::journal::{Entry, Journal};
use super::replay::Replay;
use crate::scene::Scene;
use crate::stored::{damaged, read_record};

/// Which records make up a timeline, and where its present is.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
#[non_exhaustive]
pub struct Outline {
    /// The current generation.
    pub generation: u64,
    /// The numbers of the journal's entries.
    pub entries: Range<u64>,
    /// The numbers of the checkpoints, rising. Each can be decoded as a [`Scene`](crate::Scene).
    pub checkpoints: Vec<u64>,
    #[serde(default)]
    pins: Vec<Pin>,
}

impl Outline {
    /// The part of it that is enough to replay the present.
    pub fn since_newest_checkpoint(
        &self,
        checkpoint: impl FnOnce(u64) -> Result<Bytes, Refusal>,
    ) -> Result<Self, Refusal> {
        let newest = *self.checkpoints.last().ok_or_else(|| damaged("it has no checkpoint"))?;
        let start = Checkpoint::from_bytes(newest, Some(checkpoint(newest)?))?.label.position.entry;
        Ok(Self {
            entries: start..self.entries.end,
            checkpoints: vec![newest],
            pins: Vec::new(),
            ..*self
        })
    }
}

impl Timeline {
    /// What storage needs in order to know which records to keep.
    pub fn outline(&self) -> Outline {
        Outline {
            generation: self.world.generation(),
            entries: self.journal.ids(),
            checkpoints: self
                .checkpoints
                .list()
                .iter()
                .map(|checkpoint| checkpoint.serial)
                .collect(),
            pins: self.checkpoints.pins.clone(),
        }
    }

    /// The record of an entry in the outline.
    pub fn entry_record(&self, number: u64) -> Option<Bytes> {
        self.journal.get(number).map(|entry| encode(&**entry))
    }

    /// The record of a checkpoint in the outline.
    pub fn checkpoint_record(&self, number: u64) -> Option<Bytes> {
        let checkpoint =
            self.checkpoints.list().iter().find(|checkpoint| checkpoint.serial == number);
        checkpoint.map(|checkpoint| checkpoint.bytes.clone())
    }

    /// Puts a timeline together from its records, and replays its present.
    pub fn from_records(
        outline: &Outline,
        mut entry: impl FnMut(u64) -> Option<Bytes>,
        mut checkpoint: impl FnMut(u64) -> Option<Bytes>,
    ) -> Result<Self, Refusal> {
        let mut journal = Journal::starting_at(outline.entries.start);
        for number in outline.entries.clone() {
            journal.push(read_record("a journal entry", entry(number).as_deref())?);
        }
        let now = Position { generation: outline.generation, entry: journal.ids().end };
        let list = outline
            .checkpoints
            .iter()
            .map(|number| Checkpoint::from_bytes(*number, checkpoint(*number)));
        let mut checkpoints =
            Checkpoints::from_list(list.collect::<Result<_, _>>()?, outline.pins.clone())
                .filter(|all| all.oldest().label.position.entry == outline.entries.start)
                .filter(|all| all.newest().label.position.leads_to(now))
                .ok_or_else(|| damaged("the checkpoints do not fit the journal"))?;

        let base = checkpoints.newest();
        let start = (base.world()?, base.label.position.entry);
        let entries = journal.current(start.1..now.entry);
        let mut replay = Replay::new(start, now.generation, entries, 0);
        while checkpoints.follow(&mut replay).is_some() {}
        Ok(Self::of(replay.world, journal, checkpoints))
    }

    /// The latest scene that the intact records of a damaged timeline lead to: the newest checkpoint
    /// that can be read, and the journal after it up to the first entry that cannot. `generation`
    /// is that of the present, if it is known.
    pub fn salvage(
        generation: Option<u64>,
        entries: &BTreeMap<u64, Bytes>,
        checkpoints: &BTreeMap<u64, Bytes>,
    ) -> Option<Scene> {
        let (start, world) = checkpoints.iter().rev().find_map(|(serial, bytes)| {
            let checkpoint = Checkpoint::from_bytes(*serial, Some(bytes.clone())).ok()?;
            Some((checkpoint.label.position.entry, checkpoint.world().ok()?))
        })?;
        let (mut journal, mut last) = (Journal::starting_at(start), world.generation());
        let read = |number| read_record::<Entry>("", entries.get(&number).map(|it| &it[..])).ok();
        for entry in (start..).map_while(read) {
            last = entry.generation;
            journal.push(entry);
        }
        let entries = journal.current(journal.ids());
        Some(Replay::new((world, start), generation.unwrap_or(last), entries, 0).finish())
    }
}
