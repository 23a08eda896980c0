//! A world's chat.

use std::collections::VecDeque;

use lifepool_engine::Author;
use lifepool_protocol::limits::MAX_CHAT_LINES;
use lifepool_protocol::{ChatLine, Event};
use serde::{Deserialize, Serialize};

/// A node that only follows a world is not told who is behind each line.
#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChatLog<By = Author> {
    lines: VecDeque<(By, ChatLine)>,
    next_id: u64,
    #[serde(skip)]
    removals: u64,
}

/// How far somebody has read: the count of removals, and the next id.
pub(crate) type ChatPosition = (u64, u64);

impl<By> Default for ChatLog<By> {
    fn default() -> Self {
        Self { lines: VecDeque::new(), next_id: 0, removals: 0 }
    }
}

impl<By> ChatLog<By> {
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

    pub(crate) fn lines(&self) -> impl DoubleEndedIterator<Item = &(By, ChatLine)> {
        self.lines.iter()
    }

    /// `line` is given the id that the line gets.
    pub(crate) fn add(&mut self, author: By, line: impl FnOnce(u64) -> ChatLine) {
        self.lines.push_back((author, line(self.next_id)));
        self.lines.drain(..self.lines.len().saturating_sub(MAX_CHAT_LINES));
        self.next_id += 1;
    }
}

impl ChatLog<()> {
    /// Takes in what [`Self::since`] has given on another node.
    pub(crate) fn follow(&mut self, lines: Vec<ChatLine>, replace: bool) {
        if replace {
            self.lines.clear();
            self.removals += 1;
        }
        for line in lines {
            self.next_id = line.id;
            self.add((), |_| line);
        }
    }
}

impl ChatLog {
    pub(crate) fn remove_lines_of(&mut self, author: Author) {
        self.lines.retain(|(other, _)| *other != author);
        self.removals += 1;
    }
}
