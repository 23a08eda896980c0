//! What keeps count against an operator's limits.

mod capacity;
mod cpu;
mod rates;
mod scheduler;
mod slots;

pub(crate) use capacity::{Capacity, Owner, Reservation, Usage};
pub(crate) use cpu::CpuShare;
pub(crate) use rates::{Allowance, Allowances, JobQueue, Resource};
pub(crate) use scheduler::Scheduler;
pub(crate) use slots::{Slot, Slots};
