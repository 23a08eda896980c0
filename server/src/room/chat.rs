//! A world's chat.

use std::collections::VecDeque;

use lifepool_engine::Author;
use lifepool_protocol::common::area;
use lifepool_protocol::limits::{MAX_CHAT_LINES, MAX_CHAT_TEXT};
use lifepool_protocol::{ChatLine, ErrorCode, Event, Refusal, Role, Say};
use serde::{Deserialize, Serialize};

use super::Room;
use super::orders::Asker;
use crate::limits::Resource;
use crate::{names, unix_time};

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Chat {
    lines: VecDeque<(Author, ChatLine)>,
    next_id: u64,
    /// Grows when lines are removed.
    #[serde(skip)]
    edition: u64,
}

/// How far somebody has read: an edition, and the next id.
pub(super) type Bookmark = (u64, u64);

impl Chat {
    pub(super) fn end(&self) -> Bookmark {
        (self.edition, self.next_id)
    }

    /// What brings a member from `read` to the end.
    pub(super) fn since(&self, read: Option<Bookmark>) -> Event {
        let from = read.filter(|(edition, _)| *edition == self.edition).map(|(_, next)| next);
        let mut lines: Vec<_> =
            self.lines().map(|(_, line)| line).filter(|it| Some(it.id) >= from).cloned().collect();
        // Players' ids do not last.
        lines.iter_mut().filter(|_| from.is_none()).for_each(|line| line.player = None);
        Event::Chat { lines, replace: from.is_none() }
    }

    pub(super) fn lines(&self) -> impl DoubleEndedIterator<Item = &(Author, ChatLine)> {
        self.lines.iter()
    }

    pub(super) fn remove_lines_of(&mut self, author: Author) {
        self.lines.retain(|(other, _)| *other != author);
        self.edition += 1;
    }
}

impl Room {
    pub(super) fn say(&mut self, Say { text, at, .. }: Say, asker: &Asker) -> Result<(), Refusal> {
        let visitor = &asker.visitor;
        if self.door.is_muted(visitor) {
            return Err(ErrorCode::Forbidden.because("The host has muted you."));
        }
        let text = match (text.filter(|text| !text.trim().is_empty()), at) {
            (None, Some(_)) => String::new(),
            (text, _) => {
                names::one_line("A line of chat", &text.unwrap_or_default(), MAX_CHAT_TEXT)?
            }
        };
        if at.is_some_and(|at| !area::covers(area::whole(self.present().grid.size()), at)) {
            return Err(ErrorCode::OutOfRange.because("That place is outside the world."));
        }
        visitor.caller.allowance.take(Resource::Chat, 1)?;
        let line = ChatLine::builder().id(self.chat.next_id).maybe_player(asker.player());
        let line = line.name(&asker.name).color(&asker.color).by_host(visitor.role == Role::Host);
        let chat = &mut self.chat;
        chat.lines.push_back((
            visitor.caller.author,
            line.text(text).maybe_at(at).time(unix_time()).build(),
        ));
        chat.lines.drain(..chat.lines.len().saturating_sub(MAX_CHAT_LINES));
        chat.next_id += 1;
        Ok(())
    }
}
