//! What keeps count against an operator's limits.

mod capacity;
mod rates;
mod slots;

pub(crate) use capacity::{Capacity, Reservation, Usage};
pub(crate) use rates::{Allowance, Allowances, JobQueue, Resource};
pub(crate) use slots::{Slot, Slots};
