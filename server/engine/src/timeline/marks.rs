//! History as the timeline bar shows it.

use std::collections::HashSet;

use lifepool_protocol::{History, Mark};

use super::Timeline;
use super::journal::Action;

/// This many of the latest gestures are all shown.
const LATEST: usize = 100;
/// Before those, each of this many periods shows its last stroke and its last sweeping gesture.
const PERIODS: usize = 100;

impl Timeline {
    /// The generation of the last edit that is in effect, or else the earliest that can be replayed.
    pub fn last_edit(&self) -> u64 {
        let mut entries = self.journal.ids().rev().filter_map(|id| self.journal.get(id));
        let last = entries.find(|entry| {
            matches!(entry.action, Action::Edit { .. }) && !self.journal.is_undone(entry.gesture)
        });
        last.map_or(self.oldest(), |entry| entry.generation)
    }

    /// How far back it reaches, with at most 300 marks.
    pub fn history(&self) -> History {
        let mut gestures: Vec<_> = self.journal.in_effect().collect();
        gestures.sort_unstable();
        let older = gestures.len().saturating_sub(LATEST);
        let mut shown = HashSet::new();
        let marks = gestures.into_iter().enumerate().rev().filter_map(|(index, gesture)| {
            let first = self.journal.start_of(gesture)?;
            let (byline, sweeping) = (first.byline, first.edit.is_sweeping());
            (index >= older || shown.insert((index * PERIODS / older, sweeping))).then(|| {
                let mark = Mark::builder().gesture(gesture).generation(first.generation);
                mark.name(&byline.name)
                    .color(&byline.color)
                    .text(&byline.text)
                    .sweeping(sweeping)
                    .build()
            })
        });
        let mut marks: Vec<_> = marks.collect();
        marks.reverse();
        History::builder()
            .oldest(self.oldest())
            .newest(self.world.generation())
            .marks(marks)
            .last_edit(self.last_edit())
            .build()
    }
}
