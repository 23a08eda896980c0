//! What each client's session has had applied, so that nothing is applied twice.

use std::collections::BTreeMap;

use bytes::Bytes;
use lifepool_engine::read_record;
use lifepool_protocol::{ErrorCode, GestureId, Refusal, encode};
use serde::{Deserialize, Serialize};

use crate::access::SessionId;

const MAX_SESSIONS: usize = 1024;
const MAX_REFUSALS: usize = 16;

/// The numbers on one submission.
#[derive(Clone, Copy)]
pub(crate) struct SubmissionId {
    pub(crate) session: SessionId,
    pub(crate) seq: u32,
    pub(crate) gesture: Option<u32>,
}

impl SubmissionId {
    pub(crate) fn is_for_same(self, other: Self) -> bool {
        (self.session.number, self.seq) == (other.session.number, other.seq)
    }
}

/// A session, its last applied submission, its last gesture by
/// the client's number and by ours, its latest refused submissions, and the last refused one before
/// those.
#[derive(Default, Serialize, Deserialize)]
struct Receipt(
    u64,
    Option<u32>,
    Option<(u32, GestureId)>,
    Vec<(u32, ErrorCode)>,
    #[serde(default)] Option<u32>,
);

/// They are saved in the same commit as the edits that they tell of. Each is a record, and gets a
/// new and higher number when it changes, so a commit writes only those that have changed.
#[derive(Default)]
pub(crate) struct Receipts(BTreeMap<u64, Receipt>);

impl Receipts {
    pub(crate) fn from_records(records: BTreeMap<u64, Bytes>) -> Result<Self, Refusal> {
        let read =
            |(number, data): (u64, Bytes)| Ok((number, read_record("a receipt", Some(&data))?));
        records.into_iter().map(read).collect::<Result<_, _>>().map(Self)
    }

    pub(crate) fn numbers(&self) -> Vec<u64> {
        self.0.keys().copied().collect()
    }

    pub(crate) fn record(&self, number: u64) -> Option<Bytes> {
        self.0.get(&number).map(encode)
    }

    /// What came of this submission, if it has been here before.
    pub(crate) fn earlier_outcome(&self, submission: SubmissionId) -> Option<Result<(), Refusal>> {
        let Receipt(_, last, _, refused, forgotten) =
            self.find(submission).filter(|_| submission.session.resends)?.1;
        match refused.iter().find(|(seq, _)| *seq == submission.seq) {
            Some((_, code)) => {
                Some(Err(code.because("A change was refused before the connection was lost.")))
            }
            None if *forgotten >= Some(submission.seq) => Some(Err(ErrorCode::Busy
                .because("A change may have been refused before the connection was lost."))),
            None => (*last >= Some(submission.seq)).then_some(Ok(())),
        }
    }

    pub(crate) fn stamp(&mut self, submission: SubmissionId) {
        let Receipt(_, last, ..) = self.touch(submission);
        *last = Some(submission.seq).max(*last);
    }

    pub(crate) fn note_refusal(&mut self, submission: SubmissionId, code: ErrorCode) {
        // A copy that is turned away says nothing about the original.
        if self.earlier_outcome(submission).is_none() {
            let Receipt(.., refused, forgotten) = self.touch(submission);
            refused.insert(0, (submission.seq, code));
            *forgotten = refused
                .drain(refused.len().min(MAX_REFUSALS)..)
                .map(|(seq, _)| seq)
                .max()
                .max(*forgotten);
        }
    }

    /// The gesture that this submission goes on with.
    pub(crate) fn gesture_of(&self, submission: SubmissionId) -> Option<GestureId> {
        let Receipt(_, _, gesture, ..) = self.find(submission)?.1;
        gesture.filter(|(theirs, _)| Some(*theirs) == submission.gesture).map(|(_, ours)| ours)
    }

    pub(crate) fn note_gesture(&mut self, submission: SubmissionId, ours: GestureId) {
        let Receipt(_, _, gesture, ..) = self.touch(submission);
        *gesture = submission.gesture.map(|theirs| (theirs, ours));
    }

    fn find(&self, submission: SubmissionId) -> Option<(&u64, &Receipt)> {
        self.0.iter().rfind(|(_, Receipt(session, ..))| *session == submission.session.number)
    }

    fn touch(&mut self, submission: SubmissionId) -> &mut Receipt {
        let next = self.0.last_key_value().map_or(0, |(last, _)| last + 1);
        let known =
            self.find(submission).map(|(number, _)| *number).and_then(|it| self.0.remove(&it));
        if self.0.len() >= MAX_SESSIONS {
            self.0.pop_first();
        }
        let new = Receipt { 0: submission.session.number, ..Receipt::default() };
        self.0.entry(next).or_insert(known.unwrap_or(new))
    }
}
