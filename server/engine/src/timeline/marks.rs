//! History as the timeline bar shows it.

use std::collections::HashSet;

use lifepool_protocol::{GestureId, History, Mark};

use super::Timeline;
use super::journal::Action;

/// This many of the latest gestures are all shown.
const LATEST: usize = 100;
/// Before those, each of this many periods shows its last stroke and its last sweeping gesture.
const PERIODS: usize = 100;

impl Timeline {
    /// The generation of the last edit that is in effect, or else the earliest that can be replayed.
    /// A jump is no edit here.
    pub fn last_edit(&self) -> u64 {
        let is_jump = |gesture: u64| {
            [0, 1].iter().any(|back| {
                self.journal
                    .get(gesture.wrapping_sub(*back))
                    .is_some_and(|it| it.skipped().is_some())
            })
        };
        let mut entries = self.journal.ids().rev().filter_map(|id| self.journal.get(id));
        let last = entries.find(|entry| {
            let is_edit = matches!(entry.action, Action::Edit { .. }) && !is_jump(entry.gesture.0);
            is_edit && !self.journal.is_undone(entry.gesture)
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
            .jumps(self.jumps())
            .build()
    }

    /// The latest stretches that were skipped, or run too fast to be kept.
    fn jumps(&self) -> Vec<[u64; 2]> {
        let skips = self.journal.skips_since(GestureId(0)).map(|span| [span.start, span.end]);
        let gaps = self.checkpoints.list().iter().filter_map(|it| self.checkpoints.gap_after(it));
        let mut all: Vec<_> = skips.chain(gaps).filter(|[from, to]| to - from > 1).collect();
        all.sort_unstable();
        all.dedup_by(|later, earlier| {
            let overlaps = later[0] < earlier[1];
            earlier[1] = if overlaps { earlier[1].max(later[1]) } else { earlier[1] };
            overlaps
        });
        all.split_off(all.len().saturating_sub(LATEST))
    }
}
