//! Lays a stretch of history along a line of whole-numbered places, with the present at its end.
//! `protocol/tests/vectors/track.json` has examples.

use lifepool_protocol::{History, Mark, Moment};

/// While there are few edits, each is as wide as all the generations divided by this.
const EDIT_SHARE: u64 = 60;

/// Edits take up room as generations do, so those made in a paused world lie side by side.
pub(super) struct Track<'a> {
    marks: &'a [Mark],
    start: u64,
    edit_width: u64,
    pub(super) length: u64,
}

fn just_before(mark: &Mark) -> Moment {
    Moment::builder().generation(mark.generation).before(mark.gesture).build()
}

/// Earlier moments are less. Nothing stands for the present.
fn order(moment: Option<Moment>) -> (u64, u64) {
    moment.map_or((u64::MAX, u64::MAX), |it| (it.generation, it.before.map_or(u64::MAX, |id| id.0)))
}

pub(super) fn previous_edit(marks: &[Mark], moment: Option<Moment>) -> Option<Moment> {
    marks.iter().map(just_before).rfind(|stop| order(Some(*stop)) < order(moment))
}

pub(super) fn next_edit(marks: &[Mark], moment: Option<Moment>) -> Option<Moment> {
    marks.iter().map(just_before).find(|stop| order(Some(*stop)) > order(moment))
}

impl<'a> Track<'a> {
    /// Covers the generations from `since` on, as far as history has them.
    pub(super) fn new(history: &'a History, since: u64) -> Self {
        let start = since.max(history.oldest).min(history.newest);
        let marks = &history.marks[history.marks.partition_point(|mark| mark.generation < start)..];
        let (generations, edits) = (history.newest - start, marks.len() as u64);
        let edit_width = (generations / EDIT_SHARE.max(2 * edits)).max(1);
        Self { marks, start, edit_width, length: generations.saturating_add(edits * edit_width) }
    }

    /// Each with the place of the moment just before it.
    pub(super) fn marks(&self) -> impl DoubleEndedIterator<Item = (&'a Mark, u64)> {
        let marks = self.marks.iter().enumerate();
        marks.map(|(edits, mark)| (mark, self.place(mark.generation, edits)))
    }

    pub(super) fn place_of(&self, moment: Option<Moment>) -> u64 {
        let edits =
            self.marks.partition_point(|mark| order(Some(just_before(mark))) < order(moment));
        moment.map_or(self.length, |moment| self.place(moment.generation, edits).min(self.length))
    }

    pub(super) fn moment_at(&self, place: u64) -> Option<Moment> {
        (place < self.length).then(|| match self.marks().rfind(|(_, at)| *at <= place) {
            None => (self.start + place).into(),
            Some((mark, at)) => match (place - at).checked_sub(self.edit_width) {
                None => just_before(mark),
                Some(beyond) => (mark.generation + beyond).into(),
            },
        })
    }

    fn place(&self, generation: u64, edits_before: usize) -> u64 {
        generation.saturating_sub(self.start).saturating_add(edits_before as u64 * self.edit_width)
    }
}
