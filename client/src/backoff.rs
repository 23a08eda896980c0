//! How long to wait before connecting again. `protocol/tests/vectors/backoff.json` has examples.

use std::time::Duration;

const FIRST: Duration = Duration::from_millis(250);
const LONGEST: Duration = Duration::from_secs(8);
/// A connection that ends sooner than this counts as one more failure.
const STABLE: Duration = Duration::from_secs(2);
const LONGEST_RETRY_AFTER: u32 = 3600;

#[derive(Default)]
pub(crate) struct Backoff {
    failures: u32,
}

impl Backoff {
    /// `random`, from 0 to 1, keeps a restarted server from being met by everyone at once.
    pub(crate) fn delay(&mut self, uptime: Duration, retry_after: u32, random: f64) -> Duration {
        let earlier = if uptime < STABLE { self.failures.min(16) } else { 0 };
        self.failures = earlier + 1;
        (FIRST * (1 << earlier)).min(LONGEST).mul_f64((1.0 + random) / 2.0)
            + Duration::from_secs(retry_after.min(LONGEST_RETRY_AFTER).into())
    }
}
