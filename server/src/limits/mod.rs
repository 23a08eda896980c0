//! What keeps count against an operator's limits.

mod allowance;
mod capacity;
mod slots;

pub(crate) use allowance::{Allowance, Allowances, Lane, Resource};
pub(crate) use capacity::{Capacity, Share, Usage};
pub(crate) use slots::{Slot, Slots};

/// The end of a refusal, so that a player can tell the operator which limit it was.
pub(crate) fn naming(setting: &str, value: u32) -> String {
    format!("(limit: {setting} = {value})")
}
