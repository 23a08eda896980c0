//! Keeps a fault that every request meets from flooding the log.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use super::runtime::unix_time;

/// The second in which it last let something through.
pub(crate) struct LogThrottle(AtomicU64);

impl LogThrottle {
    pub(crate) const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    /// Once a second at most.
    pub(crate) fn run(&self, report: impl FnOnce()) {
        let now = unix_time();
        if self.0.swap(now, Relaxed) != now {
            report();
        }
    }
}
