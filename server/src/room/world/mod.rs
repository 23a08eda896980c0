//! What a world consists of, whoever is in it.

mod budgets;
mod challenge_game;
mod chat;
mod errors;
mod game;
mod home;
mod known_people;
mod labels;
mod permissions;
mod plots;
mod receipts;
mod saves;
mod scenes;
mod settings_log;
mod snapshots;
mod state;

pub(crate) use chat::{ChatLog, ChatPosition};
pub(super) use errors::report_unreadable;
pub(super) use known_people::{KnownPeople, person_id};
pub(super) use labels::{Signature, cell_at, place_of};
pub(super) use receipts::{Receipts, SubmissionId};
pub(super) use saves::Saves;
pub(super) use scenes::PackedScene;
pub(super) use settings_log::Setting;
pub(super) use snapshots::{Change, SnapshotLog};
pub(crate) use state::{SceneSource, WorldState, memory_for};
pub(crate) use {
    challenge_game::{ChallengeSource, RecordEntry},
    game::Game,
};
