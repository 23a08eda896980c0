//! State that is sent whole when it changes.

use bytes::Bytes;
use lifepool_protocol::{Event, encode};

/// The latest of one kind of event. A member who was skipped gets this, not all that it missed.
#[derive(Default)]
pub(super) struct Bulletin {
    edition: u64,
    message: Bytes,
}

impl Bulletin {
    pub(super) fn post(&mut self, event: &Event) {
        let message = encode(event);
        if message != self.message {
            *self = Self { edition: self.edition + 1, message };
        }
    }

    /// The message, for a member who has an older `edition` and will then have this one.
    pub(super) fn news_since(&self, edition: &mut u64) -> Option<Bytes> {
        (std::mem::replace(edition, self.edition) != self.edition).then(|| self.message.clone())
    }
}
