//! What is said, and what is pointed out.

use std::time::{Duration, Instant};

use lifepool_client::protocol::common::area;
use lifepool_client::protocol::common::look::PING_SHOWN_MS;
use lifepool_client::protocol::{ChatLine, Intent, Power, Say};

use super::{Cell, Play};

pub(super) const PING_SHOWN: Duration = Duration::from_millis(PING_SHOWN_MS as u64);
const MOST_PINGS: usize = 16;

#[derive(Default)]
pub(super) struct Chat {
    pub(super) is_open: bool,
    pub(super) wants_focus: bool,
    /// Its field has the keyboard.
    pub(super) is_typing: bool,
    /// The next click is a ping.
    pub(super) is_aiming: bool,
    pub(super) text: String,
    pub(super) unread: u32,
    /// Each with when it appeared.
    pub(super) pings: Vec<(ChatLine, Instant)>,
}

impl Chat {
    pub(super) fn toggle(&mut self) {
        self.is_open ^= true;
        (self.wants_focus, self.is_typing, self.unread) = (self.is_open, false, 0);
    }

    pub(super) fn show_ping(&mut self, line: &ChatLine) {
        self.pings.extend(line.at.map(|_| (line.clone(), Instant::now())));
        self.pings.drain(..self.pings.len().saturating_sub(MOST_PINGS));
    }
}

impl Play {
    pub(super) fn can_speak(&self) -> bool {
        self.is_connected && !self.seen.you.muted && self.may(&[Power::Chat])
    }

    pub(super) fn ping(&mut self, cell: Cell) {
        if area::covers(self.whole(), cell) {
            self.submit(Intent::Say(Say::builder().at(cell).build()));
        }
    }

    pub(super) fn hear_chat(&mut self, line: ChatLine) {
        self.chat.show_ping(&line);
        if !self.chat.is_open && !line.text.is_empty() {
            self.chat.unread = self.chat.unread.saturating_add(1);
            self.toasts.quote(&line);
        }
    }
}
