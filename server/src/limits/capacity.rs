//! The memory and disk that all worlds share.

use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifepool_protocol::{ErrorCode, Refusal};

use super::{Limits, naming};

/// What one world takes, or all of them.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Usage {
    pub(crate) memory: u64,
    pub(crate) disk: u64,
    pub(crate) worlds: u64,
    pub(crate) loaded: u64,
    pub(crate) running: u64,
}

impl Usage {
    fn combined(self, other: Self, by: fn(u64, u64) -> u64) -> Self {
        Self {
            memory: by(self.memory, other.memory),
            disk: by(self.disk, other.disk),
            worlds: by(self.worlds, other.worlds),
            loaded: by(self.loaded, other.loaded),
            running: by(self.running, other.running),
        }
    }
}

pub(crate) struct Capacity {
    limits: Limits,
    used: Mutex<Usage>,
}

/// One world's part of the capacity, until this is dropped.
pub(crate) struct Share {
    capacity: Arc<Capacity>,
    usage: Usage,
}

fn bytes(mib: u32) -> u64 {
    u64::from(mib) << 20
}

impl Capacity {
    pub(crate) fn new(limits: Limits) -> Arc<Self> {
        Arc::new(Self { limits, used: Mutex::default() })
    }

    fn lock(&self) -> MutexGuard<'_, Usage> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub(crate) fn used(&self) -> Usage {
        *self.lock()
    }

    pub(crate) fn share(self: &Arc<Self>, usage: Usage) -> Share {
        let mut share = Share { capacity: self.clone(), usage: Usage::default() };
        share.set(usage);
        share
    }

    /// Whether a world of this much memory may be loaded or made.
    pub(crate) fn admit_load(&self, memory: u64) -> Result<(), Refusal> {
        let most = self.limits.max_memory_mib;
        if self.used().memory + memory <= bytes(most) {
            return Ok(());
        }
        let message =
            format!("The server has no memory for this now {}.", naming("max-memory-mib", most));
        Err(ErrorCode::Busy.because(message).retry_in(30))
    }

    pub(crate) fn admit_storing(&self) -> Result<(), Refusal> {
        let most = self.limits.max_disk_mib;
        if self.used().disk <= bytes(most) {
            return Ok(());
        }
        let limit = naming("max-disk-mib", most);
        Err(ErrorCode::Full
            .because(format!("The server is out of room. Delete a world or a save {limit}.")))
    }

    /// On a full server, only worlds above an even share stop growing, so one cannot halt the rest.
    pub(crate) fn admit_growth(&self, own: Usage, more_memory: u64) -> Result<(), Refusal> {
        let (used, limits) = (self.used(), &self.limits);
        if own.memory + more_memory > bytes(limits.max_memory_mib) / used.loaded.max(1) {
            self.admit_load(more_memory)?;
        }
        if own.disk > bytes(limits.max_disk_mib) / used.worlds.max(1) {
            self.admit_storing()?;
        }
        Ok(())
    }

    pub(crate) fn admit_running(&self) -> Result<(), Refusal> {
        let most = self.limits.max_running_worlds;
        if self.used().running < most.into() {
            return Ok(());
        }
        let limit = naming("max-running-worlds", most);
        Err(ErrorCode::Full.because(format!("No more worlds can keep running here {limit}.")))
    }
}

impl Share {
    pub(crate) fn usage(&self) -> Usage {
        self.usage
    }

    pub(crate) fn set(&mut self, usage: Usage) {
        if usage != self.usage {
            let mut used = self.capacity.lock();
            *used =
                used.combined(usage, u64::saturating_add).combined(self.usage, u64::saturating_sub);
            self.usage = usage;
        }
    }
}

impl Drop for Share {
    fn drop(&mut self) {
        self.set(Usage::default());
    }
}
