//! The queue from a room to one connection, and the acknowledgements that come back.
//!
//! It is all behind one lock, since in a crowd each place in memory that a frame touches is cold.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal, Request, encode};
use tokio::time::Instant;

use super::flow::Flow;
use super::link::{Link, LinkEvent};
use super::writes::{DirectWriter, Writes, Written};

/// A member for whom this many turns' messages wait is dropped. Frames stop long before, so only a
/// client that keeps asking and never reads gets there.
const MAX_BATCHES: usize = 256;
/// A member is skipped while this many bytes wait, so that false acknowledgements gain nothing.
const MAX_BACKLOG: usize = 512 * 1024;
/// And dropped once answers to its requests have added this many to that.
const MAX_OVERFLOW: usize = 1 << 20;
/// A link to another node is closed, with all its clients, once this many bytes wait.
const MAX_LINK_BACKLOG: usize = 256 << 20;

#[derive(Default)]
struct Queue {
    /// Those that the connection has not begun to write.
    messages: Vec<Bytes>,
    bytes: usize,
    batches: usize,
    overflow: usize,
    /// The connection is to wake, even with nothing to write.
    is_nudged: bool,
    /// It is there only while the connection waits for messages.
    writer: Option<Waker>,
    direct: Option<Arc<dyn DirectWriter>>,
    flow: Flow,
    /// It has missed a frame, and needs one even if nothing more happens.
    was_skipped: bool,
    close_reason: Option<Box<Refusal>>,
}

impl Queue {
    fn keeps_up(&self) -> bool {
        self.flow.has_room() && self.bytes < MAX_BACKLOG
    }

    fn clear(&mut self) {
        self.messages.clear();
        (self.bytes, self.batches, self.overflow) = (0, 0, 0);
    }

    /// False if the queue is full.
    fn add_for_client(&mut self, batch: &mut Vec<Bytes>) -> bool {
        let bytes = total_bytes(batch);
        self.overflow += if self.bytes >= MAX_BACKLOG { bytes } else { 0 };
        (self.batches, self.bytes) = (self.batches + 1, self.bytes + bytes);
        self.messages.append(batch);
        self.batches < MAX_BATCHES && self.overflow < MAX_OVERFLOW
    }

    fn add_for_node(&mut self, batch: impl IntoIterator<Item = Bytes>) -> bool {
        if self.bytes >= MAX_LINK_BACKLOG {
            self.close_reason.get_or_insert_with(not_kept);
        }
        if self.close_reason.is_none() {
            self.messages.extend(batch.into_iter().inspect(|it| self.bytes += it.len()));
        }
        self.close_reason.is_none()
    }
}

fn not_kept() -> Box<Refusal> {
    ErrorCode::Busy.because("The world could not keep this connection.").into()
}

/// The room's end.
pub(crate) struct Outbox {
    inbox: Inbox,
    route: Route,
    close_reason: Option<Box<Refusal>>,
}

#[derive(Clone, Copy)]
pub(super) enum Route {
    Direct,
    ToNode,
    /// To the client that has this number on that node.
    ThroughNode(u32),
}

/// The connection's end.
#[derive(Clone, Default)]
pub(crate) struct Inbox(Arc<Mutex<Queue>>);

pub(crate) fn channel() -> (Outbox, Inbox) {
    let inbox = Inbox::default();
    (Outbox::new(inbox.clone(), Route::Direct), inbox)
}

pub(super) fn total_bytes(messages: &[Bytes]) -> usize {
    messages.iter().map(Bytes::len).sum()
}

impl Outbox {
    pub(super) fn new(inbox: Inbox, route: Route) -> Self {
        Self { inbox, route, close_reason: None }
    }

    pub(crate) fn inbox(&self) -> Inbox {
        self.inbox.clone()
    }

    /// The link to the node that the client is connected to, if that is another.
    pub(super) fn link(&self) -> Option<Link> {
        matches!(self.route, Route::ThroughNode(_)).then(|| Link(self.inbox()))
    }

    /// Takes the messages out of `batch`, and never waits. False if the queue is full.
    pub(super) fn send(&self, batch: &mut Vec<Bytes>) -> bool {
        match self.route {
            Route::Direct => self.inbox.change(|queue| queue.add_for_client(batch)),
            Route::ToNode => self.inbox.change(|queue| queue.add_for_node(batch.drain(..))),
            Route::ThroughNode(client) => {
                self.send_on_link(&LinkEvent::ForClient { client, events: std::mem::take(batch) })
            }
        }
    }

    /// As [`Self::send`], but a connection that takes direct writes is left to `writes`.
    pub(super) fn send_with(&self, batch: &mut Vec<Bytes>, writes: &mut Writes) -> bool {
        let mut queue = self.inbox.lock();
        if queue.direct.is_none() {
            drop(queue);
            return self.send(batch);
        }
        let has_room = queue.add_for_client(batch);
        drop(queue);
        writes.add(self.inbox());
        has_room
    }

    fn send_on_link(&self, event: &LinkEvent) -> bool {
        let message = encode(event);
        self.inbox.change(|queue| queue.add_for_node([message]))
    }

    /// The most bytes that a frame should have, or nothing if the member is to be skipped.
    pub(super) fn offer_frame(&self, now: Instant) -> Option<usize> {
        let mut queue = self.inbox.lock();
        queue.was_skipped = !queue.keeps_up();
        (!queue.was_skipped).then(|| queue.flow.largest_frame(now))
    }

    pub(super) fn count_frame(&self, number: u64, bytes: usize, now: Instant) {
        self.inbox.lock().flow.send(number, bytes, now);
    }

    /// Whether the member has missed a frame, and can take one now.
    pub(super) fn can_catch_up(&self) -> bool {
        let queue = self.inbox.lock();
        queue.was_skipped && queue.keeps_up()
    }

    pub(super) fn was_skipped(&self) -> bool {
        self.inbox.lock().was_skipped
    }

    pub(crate) fn close(mut self, why: Refusal) {
        self.close_reason = Some(why.into());
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        let why = self.close_reason.take().unwrap_or_else(not_kept);
        match self.route {
            Route::Direct => self.inbox.change(|queue| queue.close_reason = Some(why)),
            // The node may bring other clients later.
            Route::ToNode => {}
            Route::ThroughNode(client) => {
                self.send_on_link(&LinkEvent::CloseClient { client, refusal: *why });
            }
        }
    }
}

impl Inbox {
    pub(super) fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    fn lock(&self) -> MutexGuard<'_, Queue> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn change<T>(&self, change: impl FnOnce(&mut Queue) -> T) -> T {
        let mut queue = self.lock();
        let (outcome, writer) = (change(&mut queue), queue.writer.take());
        drop(queue);
        writer.into_iter().for_each(Waker::wake);
        outcome
    }

    /// Fills the empty `messages`, which after a nudge stay empty, or else tells why the room has
    /// let the member go.
    pub(crate) async fn take(&self, messages: &mut Vec<Bytes>) -> Result<(), Refusal> {
        poll_fn(|context| {
            let mut queue = self.lock();
            if !queue.messages.is_empty() {
                messages.append(&mut queue.messages);
                queue.clear();
                queue.writer = None;
                return Poll::Ready(Ok(()));
            }
            if std::mem::take(&mut queue.is_nudged) {
                return Poll::Ready(Ok(()));
            }
            queue.writer = Some(context.waker().clone());
            queue
                .close_reason
                .as_deref()
                .cloned()
                .map_or(Poll::Pending, |why| Poll::Ready(Err(why)))
        })
        .await
    }

    /// Until the guard is dropped. After a part of a write, the connection is nudged, and must then write.
    pub(crate) fn allow_direct_writes(&self, writer: Arc<dyn DirectWriter>) -> impl Drop + use<> {
        struct Guard(Inbox);
        impl Drop for Guard {
            fn drop(&mut self) {
                self.0.lock().direct = None;
            }
        }
        self.lock().direct = Some(writer);
        Guard(self.clone())
    }

    /// Writes the messages that wait if it can, and otherwise wakes the connection to do so.
    pub(super) fn write_or_wake(&self) {
        let mut queue = self.lock();
        let direct = queue.direct.as_ref().filter(|_| queue.writer.is_some() && queue.bytes > 0);
        let written = direct.map_or(Written::Nothing, |it| it.write_now(&queue.messages));
        if !matches!(written, Written::Nothing) {
            queue.clear();
        }
        drop(queue);
        match written {
            Written::All => {}
            Written::Part => self.nudge(),
            Written::Nothing => self.change(|_| ()),
        }
    }

    pub(crate) fn nudge(&self) {
        self.change(|queue| queue.is_nudged = true);
    }

    /// Takes an acknowledgement in, and tells whether the room has to see a request. Most
    /// acknowledgements need no turn of it, and a crowd sends thousands.
    pub(crate) fn note(&self, request: &Request) -> bool {
        let Request::Ack { frame } = *request else { return true };
        let mut queue = self.lock();
        queue.flow.acknowledge(frame, Instant::now());
        queue.was_skipped
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_large_frame_may_wait_but_not_many_large_answers() {
        let (outbox, _inbox) = channel();
        let send = |bytes| outbox.send(&mut vec![vec![0; bytes].into()]);
        assert!(send(8 * MAX_OVERFLOW));
        assert_eq!([(); 2].map(|()| send(MAX_OVERFLOW / 2)), [true, false]);
    }
}
