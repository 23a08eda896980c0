//! What goes to all clients with the next frame, and when that is due.

use std::time::Duration;

use bytes::Bytes;
use lifepool_protocol::{Cursor, Event, Notice, encode};
use tokio::time::Instant;

use super::feed::Feed;

/// At most 30 frames a second.
pub(crate) const FRAME_INTERVAL: Duration = Duration::from_nanos(1_000_000_000 / 30);
const MAX_NOTICES_PER_FRAME: usize = 8;

pub(crate) struct Broadcast {
    pub(super) feed: Feed,
    pub(super) frame_number: u64,
    pub(super) next_frame: Instant,
    pub(super) has_news: bool,
    /// A round for them alone spares the crowd a frame for each arrival.
    pub(super) has_newcomers: bool,
    pub(super) cursors: Vec<Cursor>,
    pub(super) cursors_version: u64,
    pub(super) notices: Vec<Bytes>,
}

impl Broadcast {
    pub(crate) fn new(next_frame: Instant) -> Self {
        let (feed, frame_number, has_news, has_newcomers, cursors, notices) = Default::default();
        Self {
            feed,
            frame_number,
            next_frame,
            has_news,
            has_newcomers,
            cursors,
            cursors_version: 1,
            notices,
        }
    }

    pub(crate) fn request_frame(&mut self) {
        self.has_news = true;
    }

    pub(crate) fn request_first_frame(&mut self) {
        self.has_newcomers = true;
    }

    /// For a node that follows a world, whose owner sets the pace.
    pub(crate) fn make_due(&mut self, now: Instant) {
        self.next_frame = now;
    }

    pub(crate) fn announce(&mut self, notice: Notice) {
        if self.notices.len() < MAX_NOTICES_PER_FRAME {
            self.notices.push(encode(&Event::Notice(notice)));
        }
        self.request_frame();
    }

    pub(crate) fn set_cursors(&mut self, cursors: Vec<Cursor>) {
        if cursors != self.cursors {
            (self.cursors, self.cursors_version) = (cursors, self.cursors_version + 1);
        }
    }

    /// The number of the last frame.
    pub(crate) fn frame_number(&self) -> u64 {
        self.frame_number
    }

    /// When the next frame is due, if one has been requested, or else will be at `later`.
    pub(crate) fn next_frame(&self, later: Option<Instant>) -> Option<Instant> {
        let is_requested = self.has_news || self.has_newcomers;
        is_requested.then_some(self.next_frame).or(later.map(|it| it.max(self.next_frame)))
    }
}
