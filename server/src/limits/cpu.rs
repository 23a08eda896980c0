//! How busy something has been lately.

use std::sync::LazyLock;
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

    /// Sorts as the shares do, each cut off at `most`. All shares fade at one rate, so the order
    /// stays right as time passes.
    pub(super) fn rank(self, most: f32) -> i64 {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        let Some((at, share)) = self.0 else { return i64::MIN };
        let rank =
            at.duration_since(*START).div_duration_f64(MEMORY) + f64::from(share.min(most).ln());
        (rank * 1e6) as i64
    }
}
