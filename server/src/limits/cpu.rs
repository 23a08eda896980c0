//! How busy something has been lately.

use std::time::{Duration, Instant};

/// Work that is this old counts for a third.
const MEMORY: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Default)]
pub(crate) struct CpuShare(Option<(Instant, f32)>);

impl CpuShare {
    /// Of one core.
    pub(crate) fn get(self) -> f32 {
        self.0.map_or(0.0, |(at, share)| share * (-at.elapsed().div_duration_f32(MEMORY)).exp())
    }

    pub(crate) fn plus(self, work: Duration) -> Self {
        Self(Some((Instant::now(), (self.get() + work.div_duration_f32(MEMORY)).min(1.0))))
    }
}
