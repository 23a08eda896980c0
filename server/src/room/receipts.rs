//! What each client's session has had applied, so that nothing is applied twice.

use std::collections::VecDeque;

use lifepool_protocol::GestureId;
use serde::{Deserialize, Serialize};

const MAX_SESSIONS: usize = 1024;

/// Stands for one run of numbered submissions.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SessionId {
    pub(crate) number: u64,
    /// False for a client that named no session, and so never sends anything again.
    pub(crate) resends: bool,
}

/// The numbers on one submission.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub(super) session: SessionId,
    pub(super) seq: u32,
    pub(super) gesture: Option<u32>,
}

/// A session, its last submission, and its last gesture by the client's number and by ours.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Receipt(u64, Option<u32>, Option<(u32, GestureId)>);

/// They are saved in the same commit as the edits that they tell of. The latest is first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Receipts(VecDeque<Receipt>);

impl Receipts {
    pub(super) fn has(&self, ticket: Ticket) -> bool {
        let last = self.find(ticket).and_then(|Receipt(_, seq, _)| seq);
        ticket.session.resends && last >= Some(ticket.seq)
    }

    pub(super) fn stamp(&mut self, ticket: Ticket) {
        let Receipt(_, seq, _) = self.touch(ticket);
        *seq = Some(ticket.seq).max(*seq);
    }

    /// The gesture that this submission goes on with.
    pub(super) fn gesture_of(&self, ticket: Ticket) -> Option<GestureId> {
        let Receipt(_, _, gesture) = self.find(ticket)?;
        gesture.filter(|(theirs, _)| Some(*theirs) == ticket.gesture).map(|(_, ours)| ours)
    }

    pub(super) fn note_gesture(&mut self, ticket: Ticket, ours: GestureId) {
        let Receipt(_, _, gesture) = self.touch(ticket);
        *gesture = ticket.gesture.map(|theirs| (theirs, ours));
    }

    fn position(&self, ticket: Ticket) -> Option<usize> {
        self.0.iter().position(|Receipt(session, ..)| *session == ticket.session.number)
    }

    fn find(&self, ticket: Ticket) -> Option<Receipt> {
        self.position(ticket).map(|index| self.0[index])
    }

    fn touch(&mut self, ticket: Ticket) -> &mut Receipt {
        let known = self.position(ticket).and_then(|index| self.0.remove(index));
        self.0.push_front(known.unwrap_or(Receipt(ticket.session.number, None, None)));
        self.0.truncate(MAX_SESSIONS);
        &mut self.0[0]
    }
}
