//! Writes a frame to many sockets with a few tasks, in place of one for each.

use bytes::Bytes;

use super::outbox::Inbox;

/// Less than a millisecond's work, so that all I/O threads share a crowd and none is held up.
const SOCKETS_PER_TASK: usize = 64;

/// A connection that any thread can write to, without waiting.
pub(crate) trait DirectWriter: Send + Sync {
    fn write_now(&self, messages: &[Bytes]) -> Written;
}

pub(crate) enum Written {
    Nothing,
    /// The writer keeps the rest for the connection's next write.
    Part,
    All,
}

/// Connections whose messages wait. They are written at the latest when this is dropped.
#[derive(Default)]
pub(super) struct Writes(Vec<Inbox>);

impl Writes {
    pub(super) fn add(&mut self, inbox: Inbox) {
        self.0.push(inbox);
        if self.0.len() == SOCKETS_PER_TASK {
            drop(std::mem::take(self));
        }
    }
}

impl Drop for Writes {
    fn drop(&mut self) {
        let inboxes = std::mem::take(&mut self.0);
        if !inboxes.is_empty() {
            tokio::spawn(
                async move { inboxes.into_iter().for_each(|inbox| inbox.write_or_wake()) },
            );
        }
    }
}
