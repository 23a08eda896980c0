//! Brings the records of a world from the format that they were stored in to the current one.
//!
//! That happens in memory as the world is read, and its next commit stores all of the result. A
//! migration knows no type of ours, so it goes on working when those change.

use std::collections::BTreeMap;

use bytes::Bytes;
use lifepool_engine::read_record;
use lifepool_protocol::{Refusal, encode};
use rmpv::Value;
use serde::Deserialize;

use crate::store::{FORMAT, RecordKind, world_too_new};

/// By kind and number. Cells and the journal are not among them: those stay readable as they are.
pub(super) type Records = BTreeMap<RecordKind, BTreeMap<u64, Bytes>>;
type Migration = fn(&mut Records) -> Result<(), Refusal>;

/// The first leads from format 1 to 2. One that is released never changes.
const MIGRATIONS: [Migration; FORMAT - 1] = [split_head];

/// Returns whether the records were of an older format.
pub(super) fn migrate(records: &mut Records) -> Result<bool, Refusal> {
    #[derive(Deserialize)]
    struct Versioned {
        format: Option<usize>,
    }
    let Versioned { format } = read_record("its head", only(records, RecordKind::Head))?;
    let pending =
        MIGRATIONS.get(format.unwrap_or(1).saturating_sub(1)..).ok_or_else(world_too_new)?;
    pending.iter().try_for_each(|migration| migration(records))?;
    Ok(!pending.is_empty())
}

/// The record of a kind of which a world has one.
pub(super) fn only(records: &Records, kind: RecordKind) -> Option<&[u8]> {
    records.get(&kind)?.get(&0).map(|data| &data[..])
}

/// In format 1 the head held the keys, the saves' list, the chat and the receipts too. There
/// were no snapshots, and no records of people and of who changed the settings.
fn split_head(records: &mut Records) -> Result<(), Refusal> {
    let mut head: BTreeMap<String, Value> =
        read_record("its head", only(records, RecordKind::Head))?;
    let map =
        |fields: [(&str, Value); 2]| Value::Map(fields.map(|(name, it)| (name.into(), it)).into());
    let none = || Value::Array(Vec::new());
    let mut take = |name, default| head.remove(name).unwrap_or(default);
    let policy =
        map([("keys", take("keys", Value::Nil)), ("moderation", take("standings", none()))]);
    let chat = take("chat", map([("lines", none()), ("next_id", 0.into())]));
    let (saves, receipts) = (take("saves", Value::Nil), take("receipts", none()));
    // The latest was first.
    let receipts = (0..).zip(receipts.as_array().into_iter().flatten().rev().map(encode));
    let receipts: BTreeMap<_, _> = receipts.collect();
    head.extend([("format".into(), 2.into()), ("receipts".into(), receipts.len().into())]);
    records.insert(RecordKind::Receipts, receipts);
    let snapshots = [("list", none()), ("next_id", 0.into()), ("has_host_work", false.into())];
    let singles = [
        (RecordKind::People, encode(&none())),
        (RecordKind::SettingsLog, encode(&none())),
        (RecordKind::SnapshotList, encode(&BTreeMap::from(snapshots))),
        (RecordKind::Head, encode(&head)),
        (RecordKind::AccessPolicy, encode(&policy)),
        (RecordKind::SaveList, encode(&saves)),
        (RecordKind::Chat, encode(&chat)),
    ];
    records.extend(singles.map(|(kind, data)| (kind, [(0, data)].into())));
    Ok(())
}
