//! Reads a world from its records. All of it blocks.
//!
//! If any record of a world is unreadable, loading it fails. We never load part of a world.

use std::net::IpAddr;

use lifepool_engine::{Outline, Scene, Timeline, read_record};
use lifepool_protocol::{ErrorCode, Refusal, WorldStatus};
use serde::{Deserialize, Serialize};

use super::migrations::{Records, migrate, only};
use crate::access::AccessPolicy;
use crate::content::settings::Settings;
use crate::room::world::{Receipts, WorldState};
use crate::store::{ALL, RecordKind, Storage};

/// The record that every commit rewrites, and that says which others belong to the world.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Head {
    /// The oldest format whose servers can read this world.
    pub(super) format: usize,
    pub(super) settings: Settings,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) home_settings: Option<Settings>,
    pub(super) timeline: Outline,
    /// How many there are.
    pub(super) receipts: usize,
    /// Those that it has one record of. Some kinds only some worlds have.
    #[serde(default)]
    pub(super) record_kinds: Vec<u8>,
    /// What is left of a step that was under way.
    pub(super) owed_generations: u32,
    /// For the lobby, while the world is not loaded.
    pub(crate) status: WorldStatus,
    #[serde(default)]
    pub(crate) creator: Option<IpAddr>,
    #[serde(default = "crate::util::unix_time")]
    pub(crate) last_visit: u64,
    #[serde(default)]
    pub(crate) bytes: u64,
}

pub(crate) struct Loaded {
    pub(crate) world: WorldState,
    pub(crate) owed_generations: u32,
    /// What the store has. Replaying the present may have given the world more checkpoints.
    pub(super) stored_timeline: Outline,
    /// Its records are of an older format, so the next commit must store them anew.
    pub(crate) was_migrated: bool,
}

/// The head and the records of the other `kinds` in the current format, and whether they had another.
fn read(
    storage: &Storage,
    id: &str,
    kinds: &[RecordKind],
) -> Result<(Head, Records, bool), Refusal> {
    let read = |kind: &RecordKind| Ok((*kind, storage.records(id, *kind, ALL)?));
    let mut records = [RecordKind::Head].iter().chain(kinds).map(read).collect::<Result<_, _>>()?;
    let was_migrated = migrate(&mut records)?;
    Ok((read_record("its head", only(&records, RecordKind::Head))?, records, was_migrated))
}

pub(crate) fn read_head(storage: &Storage, id: &str) -> Result<(Head, AccessPolicy), Refusal> {
    let (head, records, _) = read(storage, id, &[RecordKind::AccessPolicy])?;
    Ok((head, read_record("its access policy", only(&records, RecordKind::AccessPolicy))?))
}

pub(crate) fn load(storage: &Storage, id: &str) -> Result<Loaded, Refusal> {
    use RecordKind::{AccessPolicy, Chat, People, SaveList, SettingsLog, SnapshotList};
    let (head, mut records, was_migrated) = read(
        storage,
        id,
        &[AccessPolicy, SaveList, SnapshotList, People, SettingsLog, Chat, RecordKind::Receipts],
    )?;
    let receipts = records.remove(&RecordKind::Receipts).filter(|all| all.len() == head.receipts);
    let receipts = receipts.ok_or_else(|| ErrorCode::Damaged.because("a receipt is missing"))?;
    let place = (storage, id, &head.record_kinds[..]);
    let world = WorldState {
        id: id.into(),
        creator: head.creator,
        settings: head.settings,
        home_settings: head.home_settings,
        policy: std::sync::Arc::new(read_record(
            "its access policy",
            only(&records, AccessPolicy),
        )?),
        saves: read_record("its list of saves", only(&records, SaveList))?,
        snapshots: read_record("its list of snapshots", only(&records, SnapshotList))?,
        people: read_record("its list of people", only(&records, People))?,
        settings_log: read_record("its log of settings", only(&records, SettingsLog))?,
        chat: read_record("its chat", only(&records, Chat))?,
        labels: read_optional("its labels", RecordKind::Labels, place)?,
        game: read_optional("its game", RecordKind::Game, place)?,
        plots: read_optional("its plots", RecordKind::Plots, place)?,
        budgets: read_optional("its budgets", RecordKind::Budgets, place)?,
        receipts: Receipts::from_records(receipts)?,
        timeline: read_timeline(storage, id, &head.timeline)?,
        last_visit: head.last_visit,
        version: 0,
    };
    let Head { owed_generations, timeline: stored_timeline, .. } = head;
    Ok(Loaded { world, owed_generations, stored_timeline, was_migrated })
}

fn read_optional<T: Default + serde::de::DeserializeOwned>(
    what: &str,
    kind: RecordKind,
    (storage, id, kinds): (&Storage, &str, &[u8]),
) -> Result<T, Refusal> {
    match kinds.contains(&(kind as u8)) {
        true => read_record(what, storage.find(id, kind, 0)?.as_deref()),
        false => Ok(T::default()),
    }
}

/// Reads nothing from before the newest checkpoint.
pub(crate) fn load_present(storage: &Storage, id: &str) -> Result<Scene, Refusal> {
    let outline = read(storage, id, &[])?.0.timeline;
    let latest =
        outline.since_newest_checkpoint(|it| storage.record(id, RecordKind::Checkpoints, it))?;
    Ok(read_timeline(storage, id, &latest)?.world().scene().clone())
}

fn read_timeline(storage: &Storage, id: &str, outline: &Outline) -> Result<Timeline, Refusal> {
    let first = outline.checkpoints.first().copied().unwrap_or_default();
    let mut checkpoints = storage.records(id, RecordKind::Checkpoints, first..ALL.end)?;
    let mut entries = storage.records(id, RecordKind::Journal, outline.entries.clone())?;
    Timeline::from_records(outline, |it| entries.remove(&it), |it| checkpoints.remove(&it))
}
