//! The queue from a room to one connection.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bytes::Bytes;
use tokio::sync::mpsc;

/// A member whose queue has this many parcels is dropped. Frames stop long before, so only a
/// client that keeps asking and never reads gets there.
const MAX_PARCELS: usize = 256;

/// Encoded messages that are written together.
type Parcel = Vec<Bytes>;

/// The room's end.
pub(crate) struct Outbox {
    parcels: mpsc::Sender<Parcel>,
    bytes: Arc<AtomicUsize>,
}

/// The connection's end.
pub(crate) struct Inbox {
    parcels: mpsc::Receiver<Parcel>,
    bytes: Arc<AtomicUsize>,
}

pub(super) fn channel() -> (Outbox, Inbox) {
    let ((sender, receiver), bytes) = (mpsc::channel(MAX_PARCELS), Arc::<AtomicUsize>::default());
    (Outbox { parcels: sender, bytes: bytes.clone() }, Inbox { parcels: receiver, bytes })
}

pub(super) fn weight(messages: &[Bytes]) -> usize {
    messages.iter().map(Bytes::len).sum()
}

impl Outbox {
    /// Never waits. False if the queue is full or its connection has ended.
    pub(super) fn send(&self, parcel: Parcel) -> bool {
        self.bytes.fetch_add(weight(&parcel), Relaxed);
        self.parcels.try_send(parcel).is_ok()
    }

    /// The bytes that the connection has not begun to write.
    pub(super) fn backlog(&self) -> usize {
        self.bytes.load(Relaxed)
    }
}

impl Inbox {
    /// Nothing once the room has let the member go.
    pub(crate) async fn next(&mut self) -> Option<Parcel> {
        let parcel = self.parcels.recv().await?;
        self.bytes.fetch_sub(weight(&parcel), Relaxed);
        Some(parcel)
    }
}
