//! A world as records: reading them, upgrading them, and keeping them up with a room.

mod migrations;
mod records;
mod salvage;
#[cfg(test)]
mod tests;
mod writer;

pub(super) use records::{Head, load, load_present, read_head};
pub(crate) use salvage::{read_policy, salvage};
pub(super) use writer::{Persistence, Reply};
