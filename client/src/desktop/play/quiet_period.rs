//! Holds a key back until it has rested, so that no number of quick presses gets through.

/// How long a key must have rested before it may act on the shared world.
const QUIET_SECONDS: f64 = 2.0;

/// Times are seconds on the window's clock.
#[derive(Default)]
pub(super) struct QuietPeriod {
    ends_at: f64,
}

impl QuietPeriod {
    pub(super) fn start(&mut self, now: f64) {
        self.ends_at = now + QUIET_SECONDS;
    }

    /// Tells whether a press is held back. If so, the wait starts again.
    pub(super) fn holds_back(&mut self, now: f64) -> bool {
        (now < self.ends_at).then(|| self.start(now)).is_some()
    }
}
