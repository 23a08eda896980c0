//! Changes that somebody asks for, on their way from the permission check to their answer.

mod actions;
mod before_change;
mod claiming;
mod command;
mod context;
mod held_patterns;
mod job;
mod jump;
mod labelling;
mod moderation;
mod playing;
mod queue;
mod requirements;

pub(crate) use command::Action;
pub(super) use command::Requester;
pub(super) use context::{Context, usage};
pub(super) use held_patterns::HeldPatterns;
pub(super) use queue::CommandQueue;
