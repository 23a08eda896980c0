//! Numbers submissions and keeps each until it is saved, so that a new connection can resend it.

use std::collections::VecDeque;

use lifepool_protocol::limits::MAX_UNSAVED;
use lifepool_protocol::{Event, Intent, Submit};

#[derive(Default)]
pub(crate) struct Outbox {
    last_seq: u32,
    last_applied: u32,
    unsaved: VecDeque<Submit>,
}

impl Outbox {
    /// Gives nothing if [`MAX_UNSAVED`] submissions are waiting for their answers.
    pub(crate) fn add(
        &mut self,
        intent: Intent,
        gesture: Option<u32>,
        origin: Option<[i32; 2]>,
    ) -> Option<Submit> {
        // While the server cannot save, play goes on at the price of what could be sent again.
        if self.unsaved.len() >= MAX_UNSAVED {
            self.unsaved.pop_front_if(|oldest| oldest.seq <= self.last_applied)?;
        }
        self.last_seq += 1;
        let submit = Submit::builder().seq(self.last_seq).intent(intent).maybe_origin(origin);
        self.unsaved.push_back(submit.gesture(gesture.unwrap_or(self.last_seq)).build());
        self.unsaved.back().cloned()
    }

    pub(crate) fn receive(&mut self, event: &Event) {
        match *event {
            Event::Applied { seq } => self.last_applied = self.last_applied.max(seq),
            Event::Saved { seq } => self.unsaved.retain(|submit| submit.seq > seq),
            Event::Refused { seq, .. } => self.unsaved.retain(|submit| Some(submit.seq) != seq),
            _ => {}
        }
    }

    pub(crate) fn is_applied(&self, seq: u32) -> bool {
        seq <= self.last_applied
    }

    /// Oldest first. The server applies none of them twice.
    pub(crate) fn unsaved(&self) -> &VecDeque<Submit> {
        &self.unsaved
    }
}
