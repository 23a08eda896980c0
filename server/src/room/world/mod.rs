//! What a world consists of, whoever is in it.

mod chat;
mod errors;
mod receipts;
mod saves;
mod state;

pub(super) use chat::ChatPosition;
pub(super) use errors::report_unreadable;
pub(super) use receipts::{Receipts, SubmissionId};
pub(super) use state::{SceneSource, tiles_in};
pub(crate) use state::{WorldState, memory_for};
