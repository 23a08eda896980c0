//! What a room sends to another node that follows its world.
//!
//! That node is sent what a client of the whole world would be. Among those events are the ones
//! here, which carry what is meant for just one of its clients.

use bytes::Bytes;
use lifepool_protocol::{Malformed, Refusal, decode};
use serde::{Deserialize, Serialize};

use super::outbox::{Inbox, Outbox, Route};

#[derive(Serialize, Deserialize)]
#[serde(tag = "type", rename_all = "snake_case")]
pub(crate) enum LinkEvent {
    /// Its frames show the past. One without `live` says that the client is back in the present.
    ForClient {
        client: u32,
        events: Vec<Bytes>,
    },
    CloseClient {
        client: u32,
        refusal: Refusal,
    },
    /// All that belongs with the last frame has been sent.
    EndOfRound,
}

/// The `type` of an encoded event, which may be one that this version does not know.
pub(crate) fn kind_of(event: &[u8]) -> Result<String, Malformed> {
    #[derive(Deserialize)]
    struct Typed {
        r#type: String,
    }
    decode(event).map(|Typed { r#type }| r#type)
}

/// Tells a link from all others that exist at the same time.
pub(crate) type LinkId = usize;

/// The queue to one such node. Its clients share it, so all that they are sent stays in order.
#[derive(Clone, Default)]
pub(crate) struct Link(pub(crate) Inbox);

impl Link {
    pub(crate) fn id(&self) -> LinkId {
        self.0.address()
    }

    /// For what all its clients are sent.
    pub(crate) fn outbox(&self) -> Outbox {
        Outbox::new(self.0.clone(), Route::ToNode)
    }

    pub(crate) fn outbox_for(&self, client: u32) -> Outbox {
        Outbox::new(self.0.clone(), Route::ThroughNode(client))
    }
}
