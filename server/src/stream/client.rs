//! What is kept for each client: what it looks at, what it has, and what waits to be sent.

use bytes::Bytes;
use lifepool_protocol::{Event, Refusal, Window, encode};

use super::feed::Bookmark;
use super::link::Link;
use super::outbox::Outbox;
use super::subscription::Subscription;

pub(crate) struct ClientStream {
    pub(super) outbox: Outbox,
    pub(super) subscription: Subscription,
    /// None until its first frame, and whenever it must start again.
    pub(super) bookmark: Option<Bookmark>,
    /// The revision of the rules whose palette it has.
    pub(super) palette: Option<u64>,
    pub(super) cursors_version: u64,
    pub(super) wants_population: bool,
    /// The last submissions that are applied and saved, to be confirmed after the next frame.
    pub(super) applied: Option<u32>,
    pub(super) saved: Option<u32>,
    pub(super) pending: Vec<Bytes>,
}

impl ClientStream {
    pub(crate) fn new(outbox: Outbox, subscription: Subscription) -> Self {
        let (bookmark, palette, cursors_version, wants_population, applied, saved, pending) =
            Default::default();
        Self {
            outbox,
            subscription,
            bookmark,
            palette,
            cursors_version,
            wants_population,
            applied,
            saved,
            pending,
        }
    }

    pub(crate) fn subscribe(&mut self, windows: &[Window]) -> Result<(), Refusal> {
        self.subscription.change(windows)
    }

    /// Its next frame is a keyframe.
    pub(crate) fn restart(&mut self) {
        self.bookmark = None;
    }

    pub(crate) fn request_population(&mut self) {
        self.wants_population = true;
    }

    pub(crate) fn confirm_applied(&mut self, seq: u32) {
        self.applied = self.applied.max(Some(seq));
    }

    pub(crate) fn confirm_saved(&mut self, seq: u32) {
        self.saved = self.saved.max(Some(seq));
    }

    /// Whether it has missed a frame, and can take one now.
    pub(crate) fn can_catch_up(&self) -> bool {
        self.outbox.can_catch_up()
    }

    /// Whether it has missed the last frame.
    pub(crate) fn is_behind(&self) -> bool {
        self.outbox.was_skipped()
    }

    /// The link to the node that it is connected to, if that is another.
    pub(crate) fn link(&self) -> Option<Link> {
        self.outbox.link()
    }

    pub(crate) fn send(&mut self, event: &Event) {
        self.pending.push(encode(event));
    }

    pub(crate) fn send_encoded(&mut self, messages: impl IntoIterator<Item = Bytes>) {
        self.pending.extend(messages);
    }

    /// Hands what was sent to the connection. False if the client has to go.
    pub(crate) fn flush(&mut self) -> bool {
        self.pending.is_empty() || self.outbox.send(&mut self.pending)
    }

    pub(crate) fn close(self, why: Refusal) {
        self.outbox.close(why);
    }
}
