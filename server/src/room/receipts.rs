//! What each client's session has had applied, so that nothing is applied twice.

use std::collections::VecDeque;

use lifepool_protocol::{ErrorCode, GestureId, Refusal};
use serde::{Deserialize, Serialize};

use crate::access::SessionId;

const MAX_SESSIONS: usize = 1024;
const MAX_REFUSALS: usize = 16;

/// The numbers on one submission.
#[derive(Clone, Copy)]
pub(super) struct Ticket {
    pub(super) session: SessionId,
    pub(super) seq: u32,
    pub(super) gesture: Option<u32>,
}

impl Ticket {
    pub(super) fn is_for_same(self, other: Self) -> bool {
        (self.session.number, self.seq) == (other.session.number, other.seq)
    }
}

/// A tuple, since the head holds many: a session, its last applied submission, its last gesture by
/// the client's number and by ours, its latest refused submissions, and the last refused one before
/// those.
#[derive(Clone, Default, Serialize, Deserialize)]
struct Receipt(
    u64,
    Option<u32>,
    Option<(u32, GestureId)>,
    Vec<(u32, ErrorCode)>,
    #[serde(default)] Option<u32>,
);

/// They are saved in the same commit as the edits that they tell of. The latest is first.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Receipts(VecDeque<Receipt>);

impl Receipts {
    /// What came of this submission, if it has been here before.
    pub(super) fn earlier_outcome(&self, ticket: Ticket) -> Option<Result<(), Refusal>> {
        let Receipt(_, last, _, refused, forgotten) =
            self.find(ticket).filter(|_| ticket.session.resends)?;
        match refused.iter().find(|(seq, _)| *seq == ticket.seq) {
            Some((_, code)) => {
                Some(Err(code.because("A change was refused before the connection was lost.")))
            }
            None if *forgotten >= Some(ticket.seq) => Some(Err(ErrorCode::Busy
                .because("A change may have been refused before the connection was lost."))),
            None => (*last >= Some(ticket.seq)).then_some(Ok(())),
        }
    }

    pub(super) fn stamp(&mut self, ticket: Ticket) {
        let Receipt(_, last, ..) = self.touch(ticket);
        *last = Some(ticket.seq).max(*last);
    }

    pub(super) fn note_refusal(&mut self, ticket: Ticket, code: ErrorCode) {
        // A copy that is turned away says nothing about the original.
        if self.earlier_outcome(ticket).is_none() {
            let Receipt(.., refused, forgotten) = self.touch(ticket);
            refused.insert(0, (ticket.seq, code));
            *forgotten = refused
                .drain(refused.len().min(MAX_REFUSALS)..)
                .map(|(seq, _)| seq)
                .max()
                .max(*forgotten);
        }
    }

    /// The gesture that this submission goes on with.
    pub(super) fn gesture_of(&self, ticket: Ticket) -> Option<GestureId> {
        let Receipt(_, _, gesture, ..) = self.find(ticket)?;
        gesture.filter(|(theirs, _)| Some(*theirs) == ticket.gesture).map(|(_, ours)| ours)
    }

    pub(super) fn note_gesture(&mut self, ticket: Ticket, ours: GestureId) {
        let Receipt(_, _, gesture, ..) = self.touch(ticket);
        *gesture = ticket.gesture.map(|theirs| (theirs, ours));
    }

    fn position(&self, ticket: Ticket) -> Option<usize> {
        self.0.iter().position(|Receipt(session, ..)| *session == ticket.session.number)
    }

    fn find(&self, ticket: Ticket) -> Option<&Receipt> {
        self.0.get(self.position(ticket)?)
    }

    fn touch(&mut self, ticket: Ticket) -> &mut Receipt {
        let known = self.position(ticket).and_then(|index| self.0.remove(index));
        self.0.push_front(
            known.unwrap_or(Receipt { 0: ticket.session.number, ..Receipt::default() }),
        );
        self.0.truncate(MAX_SESSIONS);
        &mut self.0[0]
    }
}
