//! The queue from a room to one connection.

use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::{Arc, OnceLock};

use bytes::Bytes;
use lifepool_protocol::{ErrorCode, Refusal};
use tokio::sync::mpsc;

/// A member whose queue has this many parcels is dropped. Frames stop long before, so only a
/// client that keeps asking and never reads gets there.
const MAX_PARCELS: usize = 256;

/// Encoded messages that are written together.
type Parcel = Vec<Bytes>;

#[derive(Default)]
struct Shared {
    bytes: AtomicUsize,
    farewell: OnceLock<Refusal>,
}

/// The room's end.
pub(super) struct Outbox {
    parcels: mpsc::Sender<Parcel>,
    shared: Arc<Shared>,
}

/// The connection's end.
pub(crate) struct Inbox {
    parcels: mpsc::Receiver<Parcel>,
    shared: Arc<Shared>,
}

pub(super) fn channel() -> (Outbox, Inbox) {
    let ((sender, receiver), shared) = (mpsc::channel(MAX_PARCELS), Arc::<Shared>::default());
    (Outbox { parcels: sender, shared: shared.clone() }, Inbox { parcels: receiver, shared })
}

pub(super) fn weight(messages: &[Bytes]) -> usize {
    messages.iter().map(Bytes::len).sum()
}

impl Outbox {
    /// Never waits. False if the queue is full or its connection has ended.
    pub(super) fn send(&self, parcel: Parcel) -> bool {
        self.shared.bytes.fetch_add(weight(&parcel), Relaxed);
        self.parcels.try_send(parcel).is_ok()
    }

    /// The bytes that the connection has not begun to write.
    pub(super) fn backlog(&self) -> usize {
        self.shared.bytes.load(Relaxed)
    }

    pub(super) fn close(self, why: Refusal) {
        _ = self.shared.farewell.set(why);
    }
}

impl Inbox {
    /// The next parcel, or else why the room has let the member go.
    pub(crate) async fn next(&mut self) -> Result<Parcel, Refusal> {
        let parcel = self.parcels.recv().await.ok_or_else(|| {
            let dropped = || ErrorCode::Busy.because("The world could not keep this connection.");
            self.shared.farewell.get_or_init(dropped).clone()
        })?;
        self.shared.bytes.fetch_sub(weight(&parcel), Relaxed);
        Ok(parcel)
    }
}
