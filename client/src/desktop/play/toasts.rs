//! Short messages that go away by themselves.

use std::fmt::Display;
use std::time::{Duration, Instant};

use eframe::egui::{Color32, Context};
use lifepool_client::protocol::{ChatLine, GestureId, Notice, NoticeKind, Player, PlayerId};

use crate::desktop::look;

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

#[derive(Clone)]
pub(super) struct Toast {
    topic: Topic,
    /// A warning has nobody.
    pub(super) who: Option<(String, Color32)>,
    pub(super) text: String,
    /// What its Undo button takes back.
    pub(super) gesture: Option<GestureId>,
    until: Instant,
}

#[derive(Default)]
pub(super) struct Toasts(Vec<Toast>);

impl Toasts {
    pub(super) fn announce(&mut self, notice: Notice, doer: Option<Player>, you: PlayerId) {
        let topic = match notice.kind {
            _ if notice.gesture.is_some() => Topic::Sweeping,
            NoticeKind::Undone => Topic::Sweeping,
            NoticeKind::Resumed => Topic::Notice(NoticeKind::Paused),
            kind => Topic::Notice(kind),
        };
        let name = if notice.player == Some(you) { "You".into() } else { notice.name };
        let color = doer.map_or(look::TEXT, |doer| look::color(&doer.color));
        self.add(topic, Some((name, color)), notice.text, notice.gesture);
    }

    /// Confirms something that shows nowhere else.
    pub(super) fn tell(&mut self, text: impl Display) {
        self.add(Topic::Own, Some(("You".into(), look::TEXT)), text.to_string(), None);
    }

    pub(super) fn quote(&mut self, line: &ChatLine) {
        self.add(
            Topic::Chat,
            Some((format!("{}:", line.name), look::color(&line.color))),
            line.text.clone(),
            None,
        );
    }

    pub(super) fn warn(&mut self, text: impl Display) {
        self.add(Topic::Warning, None, text.to_string(), None);
    }

    fn add(
        &mut self,
        topic: Topic,
        who: Option<(String, Color32)>,
        text: String,
        gesture: Option<GestureId>,
    ) {
        let least = if gesture.is_some() { SHOWN_WITH_UNDO } else { SHOWN };
        let until = Instant::now() + least.max(READING_A_LETTER * text.len() as u32);
        self.0.retain(|toast| toast.topic != topic);
        self.0.push(Toast { topic, who, text, gesture, until });
        self.0.drain(..self.0.len().saturating_sub(MOST_SHOWN));
    }

    /// Wakes the window when the next one is over.
    pub(super) fn current(&mut self, ctx: &Context) -> Vec<Toast> {
        self.0.retain(|toast| {
            let left = toast.until.checked_duration_since(Instant::now());
            left.inspect(|left| ctx.request_repaint_after(*left)).is_some()
        });
        self.0.clone()
    }
}
