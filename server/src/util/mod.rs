//! Small things that any module may use.

mod log_throttle;
mod metrics;
pub(crate) mod names;
mod runtime;

pub(crate) use log_throttle::LogThrottle;
pub(crate) use metrics::Metrics;
pub(crate) use runtime::{blocking, exact_unix_time, task_failed, unix_time};
