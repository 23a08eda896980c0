//! The queue from a room to one connection, and the acknowledgements that come back.
//!
//! It is all behind one lock, since in a crowd each place in memory that a frame touches is cold.

use std::future::poll_fn;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::task::{Poll, Waker};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::time::Instant;

use super::flow::Flow;

/// A member for whom this many turns' messages wait is dropped. Frames stop long before, so only a
/// client that keeps asking and never reads gets there.
const MAX_BATCHES: usize = 256;
/// A member is skipped while this many bytes wait, so that false acknowledgements gain nothing.
const MAX_BACKLOG: usize = 512 * 1024;
/// And dropped once answers to its requests have added this many to that.
const MAX_OVERFLOW: usize = 1 << 20;

#[derive(Default)]
struct Queue {
    /// Those that the connection has not begun to write.
    messages: Vec<Bytes>,
    batches: usize,
    overflow: usize,
    /// The connection is to wake, even with nothing to write.
    is_nudged: bool,
    writer: Option<Waker>,
    flow: Flow,
    /// It has missed a frame, and needs one even if nothing more happens.
    was_skipped: bool,
    close_reason: Option<Box<Refusal>>,
}

impl Queue {
    fn keeps_up(&self) -> bool {
        self.flow.has_room() && total_bytes(&self.messages) < MAX_BACKLOG
    }
}

/// The room's end.
pub(crate) struct Outbox(Inbox);

/// The connection's end.
#[derive(Clone, Default)]
pub(crate) struct Inbox(Arc<Mutex<Queue>>);

pub(crate) fn channel() -> (Outbox, Inbox) {
    let inbox = Inbox::default();
    (Outbox(inbox.clone()), inbox)
}

pub(super) fn total_bytes(messages: &[Bytes]) -> usize {
    messages.iter().map(Bytes::len).sum()
}

impl Outbox {
    /// Takes the messages out of `batch`, and never waits. False if the queue is full.
    pub(super) fn send(&self, batch: &mut Vec<Bytes>) -> bool {
        self.0.change(|queue| {
            queue.batches += 1;
            if total_bytes(&queue.messages) >= MAX_BACKLOG {
                queue.overflow += total_bytes(batch);
            }
            queue.messages.append(batch);
            queue.batches < MAX_BATCHES && queue.overflow < MAX_OVERFLOW
        })
    }

    /// The most bytes that a frame should have, or nothing if the member is to be skipped.
    pub(super) fn offer_frame(&self, now: Instant) -> Option<usize> {
        let mut queue = self.0.lock();
        queue.was_skipped = !queue.keeps_up();
        (!queue.was_skipped).then(|| queue.flow.largest_frame(now))
    }

    pub(super) fn count_frame(&self, number: u64, bytes: usize, now: Instant) {
        self.0.lock().flow.send(number, bytes, now);
    }

    /// Whether the member has missed a frame, and can take one now.
    pub(super) fn can_catch_up(&self) -> bool {
        let queue = self.0.lock();
        queue.was_skipped && queue.keeps_up()
    }

    pub(crate) fn close(self, why: Refusal) {
        self.0.lock().close_reason = Some(why.into());
    }
}

impl Drop for Outbox {
    fn drop(&mut self) {
        let dropped =
            || ErrorCode::Busy.because("The world could not keep this connection.").into();
        self.0.change(|queue| _ = queue.close_reason.get_or_insert_with(dropped));
    }
}

impl Inbox {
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
                (queue.batches, queue.overflow) = (0, 0);
                messages.append(&mut queue.messages);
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

    pub(crate) fn nudge(&self) {
        self.change(|queue| queue.is_nudged = true);
    }

    /// Tells whether the room has to know. Most need no turn of it, and a crowd sends thousands.
    pub(crate) fn acknowledge(&self, frame: u64, now: Instant) -> bool {
        let mut queue = self.lock();
        queue.flow.acknowledge(frame, now);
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
