//! A world and the people in it.
//!
//! A [`Room`] has no clock or socket of its own. It is handed messages and the time, puts events
//! into its members' outboxes, and hands out commits. Its actor drives it, and everyone else reaches
//! that through a [`RoomHandle`].

mod actor;
mod cached;
mod commands;
mod handle;
#[cfg(test)]
mod healing_tests;
mod members;
mod pace;
mod persistence;
mod previews;
mod referee;
mod restoration;
mod services;
#[cfg(test)]
mod simulation;
mod state;
mod summary;
#[cfg(any(test, fuzzing))]
pub(crate) mod test_support;
#[cfg(test)]
mod tests;
mod world;

pub(crate) use commands::Action;
pub(crate) use handle::{Membership, RoomHandle};
pub(crate) use members::{JoinRequest, SharedSent, SharedState};
pub(crate) use persistence::{read_policy, salvage};
pub(crate) use services::Services;
pub(crate) use state::Room;
pub(crate) use summary::{LoadState, Progress, RoomSummary};
pub(crate) use world::{
    ChallengeSource, ChatLog, RecordEntry, SceneSource, WorldState, memory_for,
};
