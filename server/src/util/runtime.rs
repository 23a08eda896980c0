//! The wall clock, and work that must leave the I/O threads.

use std::time::SystemTime;

use lifepool_protocol::{ErrorCode, Refusal};

/// In seconds since 1970.
pub(crate) fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

/// What a client is told when a task that worked for it has panicked.
pub(crate) fn task_failed<E>(_: E) -> Refusal {
    ErrorCode::Internal.because("The server failed at this. Try again.")
}

pub(crate) async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(task_failed)?
}

/// As [`unix_time`], with fractions of a second.
pub(crate) fn exact_unix_time() -> f64 {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs_f64()
}
