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
    /// The part of `memory` that is answers on their way to a client.
    pub(crate) answers: u64,
}

impl Usage {
    fn combined(self, other: Self, by: fn(u64, u64) -> u64) -> Self {
        Self {
            memory: by(self.memory, other.memory),
            disk: by(self.disk, other.disk),
            worlds: by(self.worlds, other.worlds),
            loaded: by(self.loaded, other.loaded),
            running: by(self.running, other.running),
            answers: by(self.answers, other.answers),
        }
    }
}

pub(crate) struct Capacity {
    config: Arc<Config>,
    /// Under nobody is the sum of all.
    used: Mutex<HashMap<Owner, Usage>>,
}

/// The address that made a world, or that an upload or an answer is for.
pub(crate) type Owner = Option<IpAddr>;

/// One world's part of the capacity, until this is dropped.
pub(crate) struct Reservation {
    capacity: Arc<Capacity>,
    owner: Owner,
    usage: Usage,
}

const MIB: u64 = 1 << 20;
/// A world below this size can be edited although its address has used up its share, so that one
/// pupil does not stop the rest of a class.
const SMALL_WORLD: u64 = MIB / 2;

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
        self.is_above_share(owner, all, wanted).then(|| {
            format!("for the network that this is from {}", limit_note("address-percent", percent))
        })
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

    /// Whether a world that uses `own` may add to its history, and to its grid by `more_memory`.
    pub(crate) fn admit_growth(
        &self,
        owner: Owner,
        own: Usage,
        more_memory: u64,
    ) -> Result<(), Refusal> {
        let (most, loaded) = (self.config.limits.max_memory_mib, self.used().loaded);
        if more_memory > 0 || self.must_stop(owner, own.memory, (most, loaded), |used| used.memory)
        {
            self.admit_load(owner, more_memory)?;
        }
        self.admit_more_disk(owner, own)
    }

    pub(crate) fn admit_more_disk(&self, owner: Owner, own: Usage) -> Result<(), Refusal> {
        let (most, worlds) = (self.config.limits.max_disk_mib, self.used().worlds);
        match self.must_stop(owner, own.disk, (most, worlds), |used| used.disk) {
            true => self.admit_storing(owner),
            false => Ok(()),
        }
    }

    /// Whether a world of `own` bytes is held to a limit of `mib` for so many worlds. On a full
    /// server, only worlds above an even share stop growing, so that one cannot halt the rest. An
    /// address that is above its share stops all its worlds but the small ones.
    fn must_stop(
        &self,
        owner: Owner,
        own: u64,
        (mib, among): (u32, u64),
        amount: fn(Usage) -> u64,
    ) -> bool {
        let all = u64::from(mib) * MIB;
        own > all / among.max(4) || own > SMALL_WORLD && self.is_above_share(owner, all, amount)
    }

    fn is_above_share(&self, owner: Owner, all: u64, wanted: impl Fn(Usage) -> u64) -> bool {
        let share = all.saturating_mul(self.config.limits.address_percent.into()).div_ceil(100);
        let owner = owner.and_then(|ip| self.config.address_of(ip).limited());
        owner.is_some() && wanted(self.used_by(owner)) > share
    }

    /// Counts a large answer until it is sent. An address may have a quarter of its share in such
    /// answers, however much its worlds take. All together always get an eighth of the memory, so
    /// that worlds can be downloaded from a full server.
    pub(crate) fn reserve_answer(
        self: &Arc<Self>,
        owner: Owner,
        bytes: u64,
    ) -> Result<Reservation, Refusal> {
        let limits = &self.config.limits;
        let all = u64::from(limits.max_memory_mib) * MIB;
        if self.is_above_share(owner, all / 4, |used| used.answers) {
            let limit = limit_note("address-percent", limits.address_percent);
            let message = format!("Your network has too many large downloads under way {limit}.");
            return Err(ErrorCode::Busy.because(message).retry_in(2));
        }
        if self.used().answers > all / 8 {
            self.admit_load(None, bytes)?;
        }
        Ok(self.reserve(owner, Usage { memory: bytes, answers: bytes, ..Usage::default() }))
    }

    /// The settings of the limits on the whole server of which nine tenths are used.
    pub(crate) fn nearly_full(&self) -> Vec<&'static str> {
        let (used, limits) = (self.used(), &self.config.limits);
        let gauges = [
            ("max-memory-mib", used.memory, limits.max_memory_mib),
            ("max-disk-mib", used.disk, limits.max_disk_mib),
        ];
        let full =
            gauges.into_iter().filter(|(_, used, mib)| *used > u64::from(*mib) * MIB / 10 * 9);
        full.map(|(setting, ..)| setting).collect()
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
