//! What a room keeps for one connection.

use std::time::Instant;

use bytes::Bytes;
use lifepool_protocol::{Area, Event, Player, PlayerId, UndoState, encode};

use super::Subscription;
use super::feed::{Bookmark, Delivery};
use super::outbox::{Outbox, weight};
use crate::access::{SessionId, Visitor};
use crate::metrics::Metrics;

/// Somebody who has been let in, and is about to become a member.
pub(crate) struct Arrival {
    pub(crate) visitor: Visitor,
    pub(crate) name: String,
    pub(crate) session: SessionId,
    pub(crate) subscription: Subscription,
}

pub(super) struct Member {
    pub(super) player: Player,
    pub(super) visitor: Visitor,
    pub(super) session: SessionId,
    pub(super) cursor: Option<[f32; 2]>,
    /// When the cursor last moved, by the audience's count of moves.
    pub(super) moved: u64,
    /// Whose view it follows.
    pub(super) leader: Option<PlayerId>,
    pub(super) wants_population: bool,
    /// None until its first frame, and whenever it must start again.
    pub(super) bookmark: Option<Bookmark>,
    pub(super) subscription: Subscription,
    pub(super) told: Told,
    /// The last submission that is done, to be confirmed after the next frame.
    pub(super) applied: Option<u32>,
    /// The same for the last one that is saved.
    pub(super) saved: Option<u32>,
    /// Messages for the end of this turn.
    pending: Vec<Bytes>,
    pub(super) outbox: Outbox,
}

/// What a member has been told of the state: mostly, the edition of each bulletin.
#[derive(Default)]
pub(super) struct Told {
    /// The revision of the rules.
    pub(super) palette: Option<u64>,
    pub(super) world: u64,
    pub(super) players: u64,
    pub(super) saves: u64,
    pub(super) cursors: u64,
    pub(super) drafts: u64,
    pub(super) chat: Option<super::chat::Bookmark>,
    pub(super) view: Option<Area>,
    pub(super) undo: Option<UndoState>,
}

impl Member {
    pub(super) fn new(player: Player, arrival: Arrival, outbox: Outbox) -> Self {
        let Arrival { visitor, session, subscription, .. } = arrival;
        Self {
            player,
            visitor,
            session,
            cursor: None,
            moved: 0,
            leader: None,
            wants_population: false,
            bookmark: None,
            subscription,
            told: Told::default(),
            applied: None,
            saved: None,
            pending: Vec::new(),
            outbox,
        }
    }

    pub(super) fn tell(&mut self, event: &Event) {
        self.pending.push(encode(event));
    }

    pub(super) fn pass_on(&mut self, messages: impl IntoIterator<Item = Bytes>) {
        self.pending.extend(messages);
    }

    pub(super) fn show(&mut self, number: u64, frame: &Delivery, metrics: &Metrics, now: Instant) {
        let bytes = weight(&frame.messages);
        metrics.frames.increment(1);
        metrics.frame_bytes.increment(bytes as u64);
        self.outbox.count_frame(number, bytes, now);
        self.pending.extend_from_slice(&frame.messages);
        self.bookmark = Some(frame.bookmark);
    }

    /// Sends what is pending. False if the member has to go.
    pub(super) fn flush(&mut self) -> bool {
        self.pending.is_empty() || self.outbox.send(&mut self.pending)
    }
}
