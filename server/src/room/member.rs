//! What a room keeps for one connection.

use std::collections::VecDeque;

use bytes::Bytes;
use lifepool_protocol::{Area, Event, Player, PlayerId, UndoState, encode};

use super::SessionId;
use super::feed::Bookmark;
use super::outbox::{Outbox, weight};
use crate::access::Visitor;
use crate::metrics::Metrics;

/// A member with this many frames, or bytes of them, unacknowledged is skipped.
const MAX_FRAMES_IN_FLIGHT: usize = 30;
const MAX_BYTES_IN_FLIGHT: usize = 512 * 1024;

/// Somebody who has been let in, and is about to become a member.
pub(crate) struct Arrival {
    pub(crate) visitor: Visitor,
    pub(crate) name: String,
    pub(crate) session: SessionId,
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
    /// It has missed a frame, and needs one even if nothing more happens.
    pub(super) was_skipped: bool,
    pub(super) told: Told,
    /// The last submission that is done, to be confirmed after the next frame.
    pub(super) applied: Option<u32>,
    /// The same for the last one that is saved.
    pub(super) saved: Option<u32>,
    /// Messages for the end of this turn.
    pending: Vec<Bytes>,
    /// The number and size of each unacknowledged frame.
    in_flight: VecDeque<(u64, usize)>,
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
    pub(super) fn new(
        player: Player,
        visitor: Visitor,
        session: SessionId,
        outbox: Outbox,
    ) -> Self {
        Self {
            player,
            visitor,
            session,
            cursor: None,
            moved: 0,
            leader: None,
            wants_population: false,
            bookmark: None,
            was_skipped: false,
            told: Told::default(),
            applied: None,
            saved: None,
            pending: Vec::new(),
            in_flight: VecDeque::new(),
            outbox,
        }
    }

    /// Whether it reads fast enough to be sent more. The outbox counts too, so that false
    /// acknowledgements gain nothing.
    pub(super) fn keeps_up(&self) -> bool {
        let bytes: usize = self.in_flight.iter().map(|(_, bytes)| bytes).sum();
        self.in_flight.len() < MAX_FRAMES_IN_FLIGHT
            && bytes.max(self.outbox.backlog()) < MAX_BYTES_IN_FLIGHT
    }

    pub(super) fn acknowledge(&mut self, frame: u64) {
        self.in_flight.retain(|(number, _)| *number > frame);
    }

    pub(super) fn tell(&mut self, event: &Event) {
        self.pending.push(encode(event));
    }

    pub(super) fn pass_on(&mut self, messages: impl IntoIterator<Item = Bytes>) {
        self.pending.extend(messages);
    }

    pub(super) fn show(&mut self, number: u64, frame: &[Bytes], metrics: &Metrics) {
        metrics.frames.increment(1);
        metrics.frame_bytes.increment(weight(frame) as u64);
        self.in_flight.push_back((number, weight(frame)));
        self.pending.extend_from_slice(frame);
    }

    /// Sends what is pending. False if the member is gone, or has to go.
    pub(super) fn flush(&mut self) -> bool {
        self.pending.is_empty() || self.outbox.send(std::mem::take(&mut self.pending))
    }
}
