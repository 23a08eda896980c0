//! Counts things in all and for each address.

use std::net::IpAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use dashmap::DashMap;

#[derive(Default)]
pub(crate) struct Slots {
    total: AtomicU32,
    by_address: DashMap<IpAddr, u32>,
}

/// One thing that is counted until this is dropped.
pub(crate) struct Slot {
    slots: Arc<Slots>,
    address: Option<IpAddr>,
    /// The counts when it was taken, itself included.
    pub(crate) of_all: u32,
    pub(crate) of_address: u32,
}

impl Slots {
    /// Counts first and leaves the judging to the caller, so that no two get the last place.
    pub(crate) fn take(self: &Arc<Self>, address: Option<IpAddr>) -> Slot {
        let of_address = address.map_or(0, |address| {
            *self.by_address.entry(address).and_modify(|count| *count += 1).or_insert(1)
        });
        Slot {
            slots: self.clone(),
            address,
            of_all: self.total.fetch_add(1, Relaxed) + 1,
            of_address,
        }
    }

    pub(crate) fn total(&self) -> u32 {
        self.total.load(Relaxed)
    }
}

impl Drop for Slot {
    fn drop(&mut self) {
        self.slots.total.fetch_sub(1, Relaxed);
        if let Some(address) = &self.address {
            self.slots.by_address.remove_if_mut(address, |_, count| {
                *count -= 1;
                *count == 0
            });
        }
    }
}
