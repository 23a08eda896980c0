//! State that is sent whole when it changes.

use bytes::Bytes;
use lifepool_protocol::{Event, encode};

/// The latest of one kind of event. A client that was skipped gets this, not all that it missed.
#[derive(Default)]
pub(crate) struct LatestEvent {
    version: u64,
    message: Bytes,
}

impl LatestEvent {
    pub(crate) fn set(&mut self, event: &Event) {
        let message = encode(event);
        if message != self.message {
            *self = Self { version: self.version + 1, message };
        }
    }

    /// The message, for a client that has an older `version` and will then have this one.
    pub(crate) fn since(&self, version: &mut u64) -> Option<Bytes> {
        (std::mem::replace(version, self.version) != self.version).then(|| self.message.clone())
    }
}
