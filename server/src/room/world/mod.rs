//! What a world consists of, whoever is in it.

mod chat;
mod errors;
mod home;
mod known_people;
mod labels;
mod receipts;
mod saves;
mod scenes;
mod settings_log;
mod snapshots;
mod state;

pub(super) use chat::ChatPosition;
pub(super) use errors::report_unreadable;
pub(super) use known_people::{KnownPeople, person_id};
pub(super) use labels::{Signature, cell_at, place_of};
pub(super) use receipts::{Receipts, SubmissionId};
pub(super) use saves::Saves;
pub(super) use scenes::PackedScene;
pub(super) use settings_log::Setting;
pub(super) use snapshots::{Change, SnapshotLog};
pub(super) use state::tiles_in;
pub(crate) use state::{SceneSource, WorldState, memory_for};
