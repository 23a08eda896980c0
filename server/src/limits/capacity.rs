//! The memory and disk that all worlds share.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use lifepool_protocol::{ErrorCode, Refusal};

use crate::config::{Config, limit_note};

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
    config: Arc<Config>,
    /// Under nobody is the sum of all.
    used: Mutex<HashMap<Owner, Usage>>,
}

/// The address that made a world, or sends an upload.
type Owner = Option<IpAddr>;

/// One world's part of the capacity, until this is dropped.
pub(crate) struct Reservation {
    capacity: Arc<Capacity>,
    owner: Owner,
    usage: Usage,
}

const MIB: u64 = 1 << 20;

impl Capacity {
    pub(crate) fn new(config: Arc<Config>) -> Arc<Self> {
        Arc::new(Self { config, used: Mutex::default() })
    }

    fn lock(&self) -> MutexGuard<'_, HashMap<Owner, Usage>> {
        self.used.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn used_by(&self, owner: Owner) -> Usage {
        self.lock().get(&owner).copied().unwrap_or_default()
    }

    pub(crate) fn used(&self) -> Usage {
        self.used_by(None)
    }

    pub(crate) fn reserve(self: &Arc<Self>, owner: Owner, usage: Usage) -> Reservation {
        let mut reservation =
            Reservation { capacity: self.clone(), owner, usage: Usage::default() };
        reservation.set(usage);
        reservation
    }

    /// The limit that stands in the way, of the whole server or of the owner's part of it.
    fn exceeded_limit(
        &self,
        owner: Owner,
        (setting, most, unit): (&str, u32, u64),
        wanted: impl Fn(Usage) -> u64,
    ) -> Option<String> {
        let (all, percent) = (u64::from(most) * unit, self.config.limits.address_percent);
        if wanted(self.used()) > all {
            return Some(limit_note(setting, most));
        }
        let owner = owner.and_then(|ip| self.config.address_of(ip).limited())?;
        (wanted(self.used_by(Some(owner))) > all.saturating_mul(percent.into()).div_ceil(100)).then(
            || {
                format!(
                    "for the network that this is from {}",
                    limit_note("address-percent", percent)
                )
            },
        )
    }

    /// Whether this much more memory may be taken.
    pub(crate) fn admit_load(&self, owner: Owner, memory: u64) -> Result<(), Refusal> {
        let limit = ("max-memory-mib", self.config.limits.max_memory_mib, MIB);
        self.exceeded_limit(owner, limit, |used| used.memory + memory).map_or(Ok(()), |limit| {
            Err(ErrorCode::Busy
                .because(format!("The server has no memory left {limit}."))
                .retry_in(30))
        })
    }

    pub(crate) fn admit_storing(&self, owner: Owner) -> Result<(), Refusal> {
        let limit = ("max-disk-mib", self.config.limits.max_disk_mib, MIB);
        self.exceeded_limit(owner, limit, |used| used.disk).map_or(Ok(()), |limit| {
            Err(ErrorCode::Full
                .because(format!("Delete a world or a save: the server has no room left {limit}.")))
        })
    }

    /// On a full server, only worlds above an even share stop growing, so one cannot halt the rest.
    pub(crate) fn admit_growth(
        &self,
        owner: Owner,
        own: Usage,
        more_memory: u64,
    ) -> Result<(), Refusal> {
        let (used, limits) = (self.used(), &self.config.limits);
        let even_share = |mib: u32, among: u64| u64::from(mib) * MIB / among.max(4);
        if own.memory + more_memory > even_share(limits.max_memory_mib, used.loaded) {
            self.admit_load(owner, more_memory)?;
        }
        if own.disk > even_share(limits.max_disk_mib, used.worlds) {
            self.admit_storing(owner)?;
        }
        Ok(())
    }

    pub(crate) fn admit_running(&self, owner: Owner) -> Result<(), Refusal> {
        let limit = ("max-running-worlds", self.config.limits.max_running_worlds, 1);
        self.exceeded_limit(owner, limit, |used| used.running + 1).map_or(Ok(()), |limit| {
            Err(ErrorCode::Full.because(format!("No more worlds can keep running {limit}.")))
        })
    }
}

impl Reservation {
    pub(crate) fn owner(&self) -> Owner {
        self.owner
    }

    pub(crate) fn usage(&self) -> Usage {
        self.usage
    }

    pub(crate) fn set(&mut self, usage: Usage) {
        if usage == self.usage {
            return;
        }
        let mut all = self.capacity.lock();
        for owner in [None].into_iter().chain(self.owner.map(Some)) {
            let used = all.remove(&owner).unwrap_or_default();
            let used =
                used.combined(usage, u64::saturating_add).combined(self.usage, u64::saturating_sub);
            all.extend((used != Usage::default()).then_some((owner, used)));
        }
        self.usage = usage;
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.set(Usage::default());
    }
}
