//! Makes a new world of the intact records of a damaged one, which stays as it is. All of it blocks.

use std::collections::BTreeMap;
use std::ops::Range;

use bytes::Bytes;
use lifepool_engine::{Timeline, read_record};
use lifepool_protocol::{ErrorCode, NewWorld, Refusal};
use serde::de::DeserializeOwned;

use super::migrations::{Records, migrate, only};
use super::records::{Head, load_present};
use crate::access::AccessPolicy;
use crate::content::settings::{self, Settings};
use crate::room::world::{KnownPeople, PackedScene, Saves, SnapshotLog, WorldState};
use crate::store::{ALL, RecordKind, Storage};

/// One damaged record fails a whole read, so the range is halved until that record is alone.
fn intact(
    storage: &Storage,
    id: &str,
    kind: RecordKind,
    numbers: Range<u64>,
) -> Result<BTreeMap<u64, Bytes>, Refusal> {
    let middle = numbers.start.midpoint(numbers.end);
    match storage.records(id, kind, numbers.clone()) {
        Err(why) if why.error == ErrorCode::Damaged && middle > numbers.start => {
            let mut records = intact(storage, id, kind, numbers.start..middle)?;
            records.append(&mut intact(storage, id, kind, middle..numbers.end)?);
            Ok(records)
        }
        Err(why) if why.error == ErrorCode::Damaged => Ok(BTreeMap::new()),
        outcome => outcome,
    }
}

fn single<T: DeserializeOwned>(records: &Records, kind: RecordKind) -> Option<T> {
    read_record("", only(records, kind)).ok()
}

/// Who may enter a world whose head is damaged, if that can be read.
pub(crate) fn read_policy(storage: &Storage, id: &str) -> Option<AccessPolicy> {
    read_record("", storage.find(id, RecordKind::AccessPolicy, 0).ok()?.as_deref()).ok()
}

/// The new world has the old one's keys, if those are intact. The text says what it has of the rest.
pub(crate) fn salvage(storage: &Storage, id: &str) -> Result<(WorldState, String), Refusal> {
    use RecordKind as Kind;
    let all = |kind| intact(storage, id, kind, ALL);
    let singles = [
        Kind::Head,
        Kind::AccessPolicy,
        Kind::SaveList,
        Kind::SnapshotList,
        Kind::People,
        Kind::Chat,
        Kind::Labels,
    ];
    let read = |kind| Ok((kind, intact(storage, id, kind, 0..1)?));
    let mut records: Records = singles.map(read).into_iter().collect::<Result<_, Refusal>>()?;
    if let Err(why) = migrate(&mut records)
        && why.error != ErrorCode::Damaged
    {
        return Err(why);
    }
    let head: Option<Head> = single(&records, Kind::Head);
    let (save_cells, snapshot_cells) = (all(Kind::Saves)?, all(Kind::Snapshots)?);

    let (scene, cells) = match load_present(storage, id) {
        Ok(scene) => (scene, "The cells are as they were"),
        Err(_) => {
            let generation = head.as_ref().map(|head| head.timeline.generation);
            let replayed =
                Timeline::salvage(generation, &all(Kind::Journal)?, &all(Kind::Checkpoints)?);
            let copies = snapshot_cells.values().chain(save_cells.values());
            let copies = copies.filter_map(|cells| PackedScene(cells.clone()).unpack().ok());
            let scene = replayed.or_else(|| copies.max_by_key(|scene| scene.generation));
            let nothing =
                "None of this world's cells can be read. Only a backup can bring it back.";
            (
                scene.ok_or_else(|| ErrorCode::Damaged.because(nothing))?,
                "The cells may lack the latest changes",
            )
        }
    };
    let unknown = || {
        let request = NewWorld::builder().name("Recovered world").paused(true);
        // It may have been private.
        Ok(settings::resolve(&request.access(lifepool_protocol::Access::Private).build(), 64)?.0)
    };
    let settings = head.map_or_else(unknown, |head| Ok::<_, Refusal>(head.settings))?;
    let mut world = WorldState::new(Settings { keep_running: false, ..settings }, scene.into())?;
    let saves: Saves = single(&records, Kind::SaveList).unwrap_or_default();
    let listed = saves.numbers().len();
    world.saves = saves.salvaged(save_cells);
    world.snapshots = single::<SnapshotLog>(&records, Kind::SnapshotList)
        .unwrap_or_default()
        .salvaged(snapshot_cells);
    world.people = single::<KnownPeople>(&records, Kind::People).unwrap_or_default();
    world.people.forget_edits();
    world.chat = single(&records, Kind::Chat).unwrap_or_default();
    world.labels = single(&records, Kind::Labels).unwrap_or_default();
    if let Some(policy) = single::<AccessPolicy>(&records, Kind::AccessPolicy) {
        world.policy = policy.into();
    }
    let (saves, snapshots) = (world.saves.numbers().len(), world.snapshots.numbers().len());
    let note = format!(
        "This is a new world with a new link, and its history begins now. {cells}. Saves recovered: \
         {saves} of {}. Snapshots recovered: {snapshots}.",
        listed.max(saves)
    );
    Ok((world, note))
}
