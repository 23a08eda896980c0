//! Decides what an undo, a redo or a revert would change, and whether it can be done.

use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::{ErrorCode, GestureId, Refusal};

use super::Timeline;
use super::checkpoints::{Checkpoint, Position};
use super::journal::{Action, Author, Byline, Fallback, Purge};
use crate::edit::Edit;
use crate::healing::HealingEdit;

/// How far back a gesture can be undone by replay: 13 minutes at the default speed.
const MAX_GENERATIONS: u64 = 12_000;
/// Large worlds reach less far, so that a replay ends within a minute or so.
pub(super) const MAX_WORK: u64 = 1 << 24;
/// A sweeping gesture is replayed from further back too, if that takes a few seconds at most.
const QUICK_WORK: u64 = 1 << 21;

/// A way to change the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Reversal {
    /// Leave out the author's last gesture.
    Undo,
    /// Put back what the author last left out.
    Redo,
    /// Leave out a sweeping gesture, whoever made it.
    Revert(GestureId),
    /// Take back all that an author did, as far back as a replay may reach, which may be nothing.
    /// One redo reverses it.
    Purge(Author),
}

pub(super) struct Plan {
    /// The journal entry that records it, if it is done by replay.
    pub(super) gesture: GestureId,
    pub(super) action: Action,
    pub(super) can_replay: bool,
    /// What to do if replay does not reach. See `rewrite.rs`.
    pub(super) fallback: Option<Fallback>,
}

pub(super) fn too_old() -> Refusal {
    ErrorCode::TooOld
        .because("That is too far back to replay. Rewind to it and restore or fork instead.")
}

fn nothing(message: impl Into<String>) -> Refusal {
    ErrorCode::NothingToDo.because(message)
}

impl Timeline {
    /// Why `author` cannot do this now, if they cannot.
    pub fn check(&self, author: Author, reversal: Reversal) -> Result<(), Refusal> {
        self.plan(author, reversal).map(drop)
    }

    /// Whether it would change the world as a whole.
    pub fn is_sweeping(&self, author: Author, reversal: Reversal) -> bool {
        self.plan(author, reversal).is_ok_and(|plan| {
            self.journal.start_of(plan.gesture).is_none_or(|first| first.edit.is_sweeping())
        })
    }

    /// The gesture that it would take back or put back.
    pub fn gesture_of(&self, author: Author, reversal: Reversal) -> Option<GestureId> {
        Some(self.target(author, reversal).ok()?.0)
    }

    /// Whether it would change the world's home, or whether it heals.
    pub fn changes_healing(&self, author: Author, reversal: Reversal) -> bool {
        self.target(author, reversal)
            .is_ok_and(|(gesture, _)| self.journal.changes_healing(gesture))
    }

    /// Whether a purge of this author would change any cells.
    pub fn reaches_any_of(&self, author: Author) -> bool {
        !self.purge_in_reach(author).is_empty()
    }

    /// Whether a purge would leave nothing of what history holds of this author. What somebody
    /// has restored or made the home since, or what a fallback has brought back, is a copy that a
    /// purge leaves as it is.
    pub fn reaches_all_of(&self, author: Author) -> bool {
        let first = self.journal.first_of(author);
        let is_copied = self.journal.sweeping_since(GestureId(0)).any(|(gesture, later)| {
            let (is_own, is_fallback) = (later.byline.author == author, later.fallback.is_some());
            let follows = first.is_some_and(|first| first < gesture);
            let is_copy =
                matches!(later.edit, Edit::Restore(_) | Edit::Healing(HealingEdit::Start { .. }));
            is_copy && if is_own { is_fallback } else { follows }
        });
        !is_copied && first.is_none_or(|first| self.base_for(first).is_some())
    }

    fn purge_in_reach(&self, author: Author) -> Vec<(GestureId, bool)> {
        let mut effects = self.journal.effects_of_purging(author);
        effects.drain(..effects.partition_point(|(gesture, _)| self.base_for(*gesture).is_none()));
        effects
    }

    pub(super) fn plan(&self, author: Author, reversal: Reversal) -> Result<Plan, Refusal> {
        let (gesture, action) = self.target(author, reversal)?;
        let Some(first) = self.journal.start_of(gesture) else {
            let oldest = self.journal.effects_of(gesture, &action).first().map(|it| it.0);
            let can_replay = oldest.is_none_or(|oldest| self.base_for(oldest).is_some());
            return can_replay
                .then_some(Plan { gesture, action, can_replay, fallback: None })
                .ok_or_else(too_old);
        };
        let (is_sweeping, mut follows_fallback) = (first.edit.is_sweeping(), false);
        for (later, start) in self.journal.sweeping_since(GestureId(gesture.0 + 1)) {
            if is_sweeping && start.fallback.is_some() {
                follows_fallback = true;
            } else if start.edit.hides(first.edit) && !self.journal.is_taken_back(later) {
                let Byline { name, text, .. } = start.byline;
                return Err(nothing(format!(
                    "That would change nothing now, because {name} {text} afterwards. Undo that first."
                )));
            }
        }
        let age = self.world.generation() - first.generation - self.journal.skipped_since(gesture);
        let tiles = || 1 + self.largest_area().div_ceil((TILE_SIDE * TILE_SIDE).into());
        let is_near = age <= MAX_GENERATIONS || is_sweeping && age <= QUICK_WORK / tiles();
        let can_replay = is_near && !follows_fallback && self.base_for(gesture).is_some();
        let fallback = Fallback { of: gesture, is_redo: matches!(action, Action::Redo(_)) };
        let fallback =
            Some(fallback).filter(|it| is_sweeping && self.base_of_fallback(*it).is_some());
        (can_replay || fallback.is_some())
            .then_some(Plan { gesture, action, can_replay, fallback })
            .ok_or_else(too_old)
    }

    fn target(&self, author: Author, reversal: Reversal) -> Result<(GestureId, Action), Refusal> {
        Ok(match reversal {
            Reversal::Undo => {
                let gesture = self.journal.next_undo(author).ok_or_else(|| {
                    nothing(match self.journal.ids().start {
                        0 => "You have nothing to undo.",
                        _ => {
                            "You have nothing to undo, as far back as this world's history reaches."
                        }
                    })
                });
                (gesture?, Action::Undo(author))
            }
            Reversal::Redo => {
                let gesture = self.journal.next_redo(author);
                (gesture.ok_or_else(|| nothing("You have nothing to redo."))?, Action::Redo(author))
            }
            Reversal::Revert(gesture) if self.has_forgotten(gesture) => return Err(too_old()),
            Reversal::Revert(gesture) if self.journal.is_taken_back(gesture) => {
                return Err(nothing("That has been undone already."));
            }
            Reversal::Revert(gesture) => {
                let first = self.journal.start_of(gesture).filter(|it| it.fallback.is_none());
                let first = first.ok_or_else(|| nothing("There is no such gesture."))?;
                if first.byline.author != author && !first.edit.is_sweeping() {
                    return Err(ErrorCode::Forbidden.because("Only its painter can undo a stroke."));
                }
                (gesture, Action::Undo(author))
            }
            Reversal::Purge(of) => {
                let purge = Purge { by: author, of, effects: self.purge_in_reach(of) };
                (self.next_gesture(), Action::Purge(purge.into()))
            }
        })
    }

    pub(super) fn position_before(&self, gesture: GestureId) -> Option<Position> {
        Some(Position { generation: self.journal.start_of(gesture)?.generation, entry: gesture.0 })
    }

    /// The checkpoint to replay from for a change to this gesture, unless that is too much work.
    pub(super) fn base_for(&self, gesture: GestureId) -> Option<&Checkpoint> {
        let base = self.checkpoints.last_before(self.position_before(gesture)?);
        base.filter(|base| self.checkpoints.work_since(base) <= MAX_WORK)
    }

    /// The checkpoint from just before the gesture, or just before its last undo or redo.
    pub(super) fn base_of_fallback(&self, Fallback { of, .. }: Fallback) -> Option<&Checkpoint> {
        let position = self.position_before(self.journal.fallback_of(of).unwrap_or(of))?;
        self.checkpoints.last_before(position).filter(|base| base.label.position == position)
    }
}
