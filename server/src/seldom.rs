//! Keeps a fault that every request meets from flooding the log.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// The second in which it last let something through.
pub(crate) struct Seldom(AtomicU64);

impl Seldom {
    pub(crate) const fn new() -> Self {
        Self(AtomicU64::new(0))
    }

    /// Once a second at most.
    pub(crate) fn now_and_then(&self, report: impl FnOnce()) {
        let now = crate::unix_time();
        if self.0.swap(now, Relaxed) != now {
            report();
        }
    }
}
