//! The state that every member is sent whole when it changes, and the chat.

use std::collections::HashMap;

use bytes::Bytes;
use lifepool_protocol::{Event, encode};

use crate::room::world::{ChatLog, ChatPosition};
use crate::stream::{ClientStream, kind_of};

/// A client that was skipped gets the latest event of each kind, not all that it missed.
#[derive(Default)]
pub(crate) struct SharedState {
    /// In the order in which their kinds were first set.
    events: Vec<Latest>,
    version: u64,
    /// What leads from each place that a client has read to, up to `chat_end`.
    chat_news: HashMap<Option<ChatPosition>, Bytes>,
    chat_end: ChatPosition,
}

struct Latest {
    kind: String,
    version: u64,
    message: Bytes,
}

/// How much of it a client has been sent.
#[derive(Default)]
pub(crate) struct SharedSent {
    version: u64,
    chat: Option<ChatPosition>,
}

impl SharedState {
    pub(crate) fn set(&mut self, event: &Event) {
        self.set_encoded(encode(event));
    }

    pub(crate) fn set_encoded(&mut self, message: Bytes) {
        if self.events.iter().any(|held| held.message == message) {
            return;
        }
        self.version += 1;
        let kind = kind_of(&message).unwrap_or_default();
        let latest = Latest { kind, version: self.version, message };
        match self.events.iter_mut().find(|held| held.kind == latest.kind) {
            Some(held) => *held = latest,
            None => self.events.push(latest),
        }
    }

    pub(crate) fn send<By>(
        &mut self,
        chat: &ChatLog<By>,
        sent: &mut SharedSent,
        stream: &mut ClientStream,
    ) {
        let known = std::mem::replace(&mut sent.version, self.version);
        if known != self.version {
            let news = self.events.iter().filter(|event| event.version > known);
            stream.send_encoded(news.map(|event| event.message.clone()));
        }
        let read = sent.chat.replace(chat.end());
        if read != sent.chat {
            if std::mem::replace(&mut self.chat_end, chat.end()) != self.chat_end {
                self.chat_news.clear();
            }
            let news = self.chat_news.entry(read).or_insert_with(|| encode(&chat.since(read)));
            stream.send_encoded([news.clone()]);
        }
    }
}
