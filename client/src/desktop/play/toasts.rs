//! Short messages that go away by themselves.

use std::cell::RefCell;
use std::fmt::Display;
use std::time::{Duration, Instant};

use eframe::egui::{Color32, Context};
use lifepool_protocol::{ChatLine, GestureId, Notice, NoticeKind, Player, PlayerId};

use crate::desktop::widgets;

const SHOWN: Duration = Duration::from_secs(4);
const SHOWN_WITH_UNDO: Duration = Duration::from_secs(15);
const READING_A_LETTER: Duration = Duration::from_millis(70);
const MOST_SHOWN: usize = 3;

/// A toast replaces an earlier one on the same topic.
#[derive(Clone, PartialEq)]
enum Topic {
    /// So the news of an undo takes away the button that offered it.
    Sweeping,
    Notice(NoticeKind),
    Own,
    Chat,
    Warning,
}

/// A name and its colour.
type Author = (String, Color32);

#[derive(Clone)]
pub(super) struct Toast {
    topic: Topic,
    pub(super) who: Option<Author>,
    pub(super) text: String,
    /// What its Undo button takes back.
    pub(super) gesture: Option<GestureId>,
    until: Instant,
}

impl Toast {
    pub(super) fn is_warning(&self) -> bool {
        self.topic == Topic::Warning
    }
}

#[derive(Default)]
pub(super) struct Toasts(RefCell<Vec<Toast>>);

impl Toasts {
    pub(super) fn announce(&self, notice: Notice, author: Option<&Player>, you: PlayerId) {
        let topic = match notice.kind {
            _ if notice.gesture.is_some() => Topic::Sweeping,
            NoticeKind::Undone => Topic::Sweeping,
            NoticeKind::Resumed => Topic::Notice(NoticeKind::Paused),
            kind => Topic::Notice(kind),
        };
        let name = if notice.player == Some(you) { "You".into() } else { notice.name };
        let color = author.map_or(widgets::TEXT, |author| widgets::color(&author.color));
        self.add(topic, Some((name, color)), notice.text, notice.gesture);
    }

    /// Confirms something that shows nowhere else.
    pub(super) fn tell(&self, text: impl Display) {
        self.add(Topic::Own, Some(("You".into(), widgets::TEXT)), text.to_string(), None);
    }

    pub(super) fn inform(&self, text: impl Display) {
        self.add(Topic::Own, None, text.to_string(), None);
    }

    pub(super) fn quote(&self, line: &ChatLine) {
        let who = (format!("{}:", line.name), widgets::color(&line.color));
        self.add(Topic::Chat, Some(who), line.text.clone(), None);
    }

    pub(super) fn warn(&self, text: impl Display) {
        self.add(Topic::Warning, None, text.to_string(), None);
    }

    fn add(&self, topic: Topic, who: Option<Author>, text: String, gesture: Option<GestureId>) {
        let least = if gesture.is_some() { SHOWN_WITH_UNDO } else { SHOWN };
        let until = Instant::now() + least.max(READING_A_LETTER * text.len() as u32);
        let mut toasts = self.0.borrow_mut();
        toasts.retain(|toast| toast.topic != topic);
        toasts.push(Toast { topic, who, text, gesture, until });
        if toasts.len() > MOST_SHOWN {
            toasts.remove(0);
        }
    }

    /// Wakes the window when the next one is over.
    pub(super) fn current(&self, ctx: &Context) -> Vec<Toast> {
        self.0.borrow_mut().retain(|toast| {
            let left = toast.until.checked_duration_since(Instant::now());
            left.inspect(|left| ctx.request_repaint_after(*left)).is_some()
        });
        self.0.borrow().clone()
    }
}
