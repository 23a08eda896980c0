//! A world's chat.

use std::collections::VecDeque;

use lifepool_engine::Author;
use lifepool_protocol::limits::MAX_CHAT_LINES;
use lifepool_protocol::{ChatLine, Event};
use serde::{Deserialize, Serialize};

#[derive(Default, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChatLog {
    lines: VecDeque<(Author, ChatLine)>,
    next_id: u64,
    #[serde(skip)]
    removals: u64,
}

/// How far somebody has read: the count of removals, and the next id.
pub(crate) type ChatPosition = (u64, u64);

impl ChatLog {
    pub(crate) fn end(&self) -> ChatPosition {
        (self.removals, self.next_id)
    }

    /// What brings a member from `read` to the end.
    pub(crate) fn since(&self, read: Option<ChatPosition>) -> Event {
        let from = read.filter(|(removals, _)| *removals == self.removals).map(|(_, next)| next);
        let mut lines: Vec<_> =
            self.lines().map(|(_, line)| line).filter(|it| Some(it.id) >= from).cloned().collect();
        // Players' ids do not last.
        lines.iter_mut().filter(|_| from.is_none()).for_each(|line| line.player = None);
        Event::Chat { lines, replace: from.is_none() }
    }

    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = &(Author, ChatLine)> {
        self.lines.iter()
    }

    /// `line` is given the id that the line gets.
    pub(crate) fn add(&mut self, author: Author, line: impl FnOnce(u64) -> ChatLine) {
        self.lines.push_back((author, line(self.next_id)));
        self.lines.drain(..self.lines.len().saturating_sub(MAX_CHAT_LINES));
        self.next_id += 1;
    }

    pub(crate) fn remove_lines_of(&mut self, author: Author) {
        self.lines.retain(|(other, _)| *other != author);
        self.removals += 1;
    }
}
