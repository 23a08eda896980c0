//! What people did to a world, in order. Entries never change: an undo is an entry too.

use std::collections::{BTreeSet, HashMap, VecDeque};
use std::ops::Range;
use std::sync::Arc;

use lifepool_protocol::{GestureId, Size};
use serde::{Deserialize, Serialize};

use crate::edit::Edit;

/// Stands for one person across visits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Author(pub u64);

/// Who made a gesture, and how it is shown.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Byline {
    /// Whose undo takes it back.
    pub author: Author,
    /// Their name at the time.
    pub name: String,
    /// Their colour at the time.
    pub color: String,
    /// The words that follow the name.
    pub text: String,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Entry {
    pub(super) generation: u64,
    /// A gesture's id is that of its first entry.
    pub(super) gesture: GestureId,
    #[serde(rename = "deed")]
    pub(super) action: Action,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Action {
    /// Only a gesture's first edit has a byline, and none that the server makes by itself.
    Edit {
        edit: Edit,
        origin: [i32; 2],
        /// The id that each species' number stood for.
        #[serde(default, rename = "kinds")]
        species_ids: Vec<u32>,
        byline: Option<Box<Byline>>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        fallback: Option<Fallback>,
    },
    Undo(Author),
    Redo(Author),
    /// Takes back what one author did. Its entry's id stands for all of it in a redo.
    Purge(Box<Purge>),
}

/// Marks an edit that stands in for an undo or a redo which is too far back to replay.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(super) struct Fallback {
    pub(super) of: GestureId,
    pub(super) is_redo: bool,
}

#[derive(Debug, Serialize, Deserialize)]
pub(super) struct Purge {
    pub(super) by: Author,
    pub(super) of: Author,
    /// Each gesture with whether it is in effect afterwards: the author's own are left out, and
    /// others' that the author had reverted are put back.
    pub(super) effects: Vec<(GestureId, bool)>,
}

impl Entry {
    /// From which generation to which it skips, if it does. It is stamped with the later one.
    pub(super) fn skipped(&self) -> Option<Range<u64>> {
        let Action::Edit { edit: Edit::Skip(generations), .. } = self.action else { return None };
        Some(self.generation.saturating_sub(generations)..self.generation)
    }

    pub(super) fn bytes(&self) -> usize {
        /// Allocations, indexes and field names.
        const OVERHEAD: usize = 200;
        match &self.action {
            Action::Edit { edit, byline, .. } => {
                edit.bytes() + OVERHEAD * (1 + byline.iter().len())
            }
            Action::Undo(_) | Action::Redo(_) => OVERHEAD,
            Action::Purge(purge) => OVERHEAD + size_of_val(&purge.effects[..]),
        }
    }
}

/// Entries in order, each with whether its gesture is in effect.
pub(super) type EntryQueue = VecDeque<(Arc<Entry>, bool)>;

/// The first entry of a gesture.
pub(super) struct GestureStart<'a> {
    pub(super) generation: u64,
    pub(super) edit: &'a Edit,
    pub(super) byline: &'a Byline,
    pub(super) fallback: Option<Fallback>,
}

#[derive(Default)]
struct UndoStacks {
    /// The author's gestures that are in effect.
    done: BTreeSet<GestureId>,
    /// Their last gesture, in effect or not.
    latest: Option<GestureId>,
    /// What the author has taken back since their last gesture.
    taken_back: Vec<GestureId>,
}

pub(super) struct Journal {
    first: u64,
    entries: VecDeque<Arc<Entry>>,
    bytes: usize,
    /// The gestures that are left out, each with the id of the entry that says so, and whose doing it is.
    undone: HashMap<GestureId, (u64, Author)>,
    stacks: HashMap<Author, UndoStacks>,
    sweeping: BTreeSet<GestureId>,
    /// The latest fallback of each gesture that has one.
    fallbacks: HashMap<GestureId, GestureId>,
}

impl Journal {
    pub(super) fn starting_at(first: u64) -> Self {
        let (entries, undone, stacks, sweeping, fallbacks) = Default::default();
        Self { first, entries, bytes: 0, undone, stacks, sweeping, fallbacks }
    }

    pub(super) fn ids(&self) -> Range<u64> {
        self.first..self.first + self.entries.len() as u64
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes
    }

    pub(super) fn get(&self, id: u64) -> Option<&Arc<Entry>> {
        self.entries.get(usize::try_from(id.checked_sub(self.first)?).ok()?)
    }

    pub(super) fn queue(
        &self,
        ids: Range<u64>,
        in_effect: impl Fn(GestureId) -> bool,
    ) -> EntryQueue {
        ids.filter_map(|id| self.get(id))
            .map(|entry| (entry.clone(), in_effect(entry.gesture)))
            .collect()
    }

    /// These entries as they stand now.
    pub(super) fn current(&self, ids: Range<u64>) -> EntryQueue {
        self.queue(ids, |gesture| !self.is_undone(gesture))
    }

    pub(super) fn start_of(&self, gesture: GestureId) -> Option<GestureStart<'_>> {
        let entry = self.get(gesture.0)?;
        let Action::Edit { edit, byline: Some(byline), fallback, .. } = &entry.action else {
            return None;
        };
        Some(GestureStart { generation: entry.generation, edit, byline, fallback: *fallback })
    }

    /// Whether a gesture sets how the world heals, by itself or along with its first edit.
    pub(super) fn changes_healing(&self, gesture: GestureId) -> bool {
        let entries = [0, 1].into_iter().filter_map(|more| self.get(gesture.0.checked_add(more)?));
        entries
            .filter(|entry| entry.gesture == gesture)
            .any(|entry| matches!(entry.action, Action::Edit { edit: Edit::Healing(_), .. }))
    }

    /// The ids of the entries that were made during one generation.
    pub(super) fn during(&self, generation: u64) -> Range<u64> {
        let start = self.entries.partition_point(|entry| entry.generation < generation);
        let end = self.entries.partition_point(|entry| entry.generation <= generation);
        self.first + start as u64..self.first + end as u64
    }

    /// Whether replays leave it out.
    pub(super) fn is_undone(&self, gesture: GestureId) -> bool {
        self.undone.contains_key(&gesture)
    }

    /// Whether players see it as undone, by replay or by a fallback.
    pub(super) fn is_taken_back(&self, gesture: GestureId) -> bool {
        let fallback = self.fallback_of(gesture).and_then(|it| self.start_of(it)?.fallback);
        fallback.map_or(self.is_undone(gesture), |fallback| !fallback.is_redo)
    }

    pub(super) fn fallback_of(&self, gesture: GestureId) -> Option<GestureId> {
        self.fallbacks.get(&gesture).copied()
    }

    /// The sweeping gestures from `first` on that replays apply, the latest first.
    pub(super) fn sweeping_since(
        &self,
        first: GestureId,
    ) -> impl Iterator<Item = (GestureId, GestureStart<'_>)> {
        let applied = self.sweeping.range(first..).rev().filter(|it| !self.is_undone(**it));
        applied.filter_map(|gesture| Some((*gesture, self.start_of(*gesture)?)))
    }

    /// How many generations have been skipped since a gesture.
    pub(super) fn skipped_since(&self, gesture: GestureId) -> u64 {
        self.skips_since(gesture).map(|span| span.end - span.start).sum()
    }

    pub(super) fn skips_since(&self, gesture: GestureId) -> impl Iterator<Item = Range<u64>> {
        self.sweeping.range(gesture..).filter_map(|later| self.get(later.0)?.skipped())
    }

    /// The sizes that its edits give the world, in effect or not.
    pub(super) fn sizes(&self) -> impl Iterator<Item = Size> {
        self.sweeping.iter().filter_map(|gesture| self.start_of(*gesture)?.edit.new_size())
    }

    /// The author's earliest gesture that is in effect.
    pub(super) fn first_of(&self, author: Author) -> Option<GestureId> {
        self.stacks.get(&author)?.done.first().copied()
    }

    pub(super) fn next_undo(&self, author: Author) -> Option<GestureId> {
        self.stacks.get(&author)?.done.last().copied()
    }

    pub(super) fn next_redo(&self, author: Author) -> Option<GestureId> {
        self.stacks.get(&author)?.taken_back.last().copied()
    }

    /// In no order.
    pub(super) fn in_effect(&self) -> impl Iterator<Item = GestureId> {
        self.stacks.values().flat_map(|stacks| &stacks.done).copied()
    }

    /// The gestures that `action` leaves out or puts back, each with whether it is in effect then.
    pub(super) fn effects_of(&self, gesture: GestureId, action: &Action) -> Vec<(GestureId, bool)> {
        match (action, self.get(gesture.0).map(|entry| &entry.action)) {
            (Action::Edit { .. }, _) => Vec::new(),
            (Action::Purge(purge), _) => purge.effects.clone(),
            (Action::Redo(_), Some(Action::Purge(purge))) => purge
                .effects
                .iter()
                .map(|(gesture, is_in_effect)| (*gesture, !is_in_effect))
                .collect(),
            (action, _) => vec![(gesture, matches!(action, Action::Redo(_)))],
        }
    }

    /// What would take back all that `author` did.
    pub(super) fn effects_of_purging(&self, author: Author) -> Vec<(GestureId, bool)> {
        let own = self.stacks.get(&author).into_iter().flat_map(|stacks| &stacks.done);
        let reverted = self.undone.iter().filter(|(gesture, (_, undoer))| {
            *undoer == author
                && self.start_of(**gesture).is_some_and(|first| first.byline.author != author)
        });
        let mut effects: Vec<_> =
            own.map(|it| (*it, false)).chain(reverted.map(|(it, _)| (*it, true))).collect();
        effects.sort_unstable();
        effects
    }

    /// Each author's last gesture, and how many of theirs are in effect.
    pub(super) fn authors(&self) -> impl Iterator<Item = (GestureId, usize)> {
        self.stacks.values().filter_map(|stacks| Some((stacks.latest?, stacks.done.len())))
    }

    pub(super) fn push(&mut self, entry: Entry) {
        let (id, gesture) = (self.ids().end, entry.gesture);
        let undoer = match (&entry.action, self.get(gesture.0).map(|entry| &entry.action)) {
            (Action::Undo(by), _) => Some(*by),
            (Action::Purge(purge), _) => Some(purge.by),
            (_, Some(Action::Purge(purge))) => Some(purge.of),
            _ => None,
        };
        for (gesture, is_in_effect) in self.effects_of(gesture, &entry.action) {
            let owner = self.start_of(gesture).map(|first| first.byline.author);
            let done = owner.map(|owner| &mut self.stacks.entry(owner).or_default().done);
            if is_in_effect {
                self.undone.remove(&gesture);
                done.map(|done| done.insert(gesture));
            } else {
                self.undone.extend(undoer.map(|undoer| (gesture, (id, undoer))));
                done.map(|done| done.remove(&gesture));
            }
        }
        let is_remembered = gesture.0 >= self.first;
        if matches!(&entry.action, Action::Edit { edit, .. } if edit.is_sweeping()) {
            self.sweeping.insert(gesture);
        }
        match entry.action {
            Action::Edit { byline: Some(ref byline), fallback: Some(fallback), .. } => {
                self.note_fallback(gesture, byline.author, fallback);
            }
            Action::Edit { byline: Some(ref byline), .. } => {
                let stacks = self.stacks_of(byline.author);
                stacks.done.insert(gesture);
                stacks.latest = Some(gesture);
                stacks.taken_back.clear();
            }
            Action::Undo(by) if is_remembered => self.stacks_of(by).taken_back.push(gesture),
            Action::Redo(by) if is_remembered => _ = self.stacks_of(by).taken_back.pop(),
            Action::Purge(ref purge) => {
                self.stacks_of(purge.of).taken_back.clear();
                self.stacks_of(purge.by).taken_back.push(gesture);
            }
            _ => {}
        }
        self.bytes += entry.bytes();
        self.entries.push_back(Arc::new(entry));
    }

    fn note_fallback(
        &mut self,
        gesture: GestureId,
        by: Author,
        Fallback { of, is_redo }: Fallback,
    ) {
        let Some(owner) = self.start_of(of).map(|first| first.byline.author) else { return };
        self.fallbacks.insert(of, gesture);
        if is_redo {
            self.stacks_of(owner).done.insert(of);
            self.stacks_of(by).taken_back.pop();
        } else {
            self.stacks_of(owner).done.remove(&of);
            self.stacks_of(by).taken_back.push(of);
        }
    }

    fn stacks_of(&mut self, author: Author) -> &mut UndoStacks {
        self.stacks.entry(author).or_default()
    }

    pub(super) fn forget_before(&mut self, first: u64) {
        let dropped = self.entries.drain(..(first - self.first) as usize);
        self.bytes -= dropped.map(|entry| entry.bytes()).sum::<usize>();
        self.first = first;
        self.sweeping = self.sweeping.split_off(&GestureId(first));
        self.fallbacks.retain(|gesture, _| gesture.0 >= first);
        self.undone.retain(|_, (undo, _)| *undo >= first);
        self.stacks.retain(|_, stacks| {
            stacks.done = stacks.done.split_off(&GestureId(first));
            stacks.taken_back.retain(|gesture| gesture.0 >= first);
            stacks.latest.take_if(|gesture| gesture.0 < first);
            stacks.latest.is_some() || !stacks.taken_back.is_empty()
        });
    }
}
