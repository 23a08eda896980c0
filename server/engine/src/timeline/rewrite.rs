//! Undo and redo: history is replayed with one gesture left out, or put back.

use lifepool_protocol::{ErrorCode, GestureId, Refusal};

use super::Timeline;
use super::checkpoints::{Checkpoint, Checkpoints, Position};
use super::journal::{Action, Author, Byline, Purge};
use super::replay::Replay;

/// How far back a gesture can be undone: 13 minutes at the default speed.
const MAX_GENERATIONS: u64 = 12_000;
/// Large worlds reach less far, so that a replay ends within a minute or so.
const MAX_WORK: u64 = 1 << 24;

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
    /// Take back all that an author did, as far back as a replay may reach. One redo reverses it.
    Purge(Author),
}

/// How an undo or redo is coming on.
#[derive(Clone, Debug, PartialEq)]
pub enum Rewriting {
    /// The present is still the old one.
    Unfinished {
        /// 0 to 100.
        percent: u8,
    },
    /// The present is the new one.
    Done {
        /// The gesture's byline, if it was a sweeping one; for the redo of a purge, that of its last gesture.
        sweeping: Option<Byline>,
    },
}

pub(super) struct Rewrite {
    gesture: GestureId,
    action: Action,
    replay: Replay,
    checkpoints: Checkpoints,
    work: u64,
}

fn too_old() -> Refusal {
    ErrorCode::TooOld
        .because("That is too far back to replay. Rewind to it and restore or fork instead.")
}

impl Timeline {
    /// Why `author` cannot do this now, if they cannot.
    pub fn check(&self, author: Author, reversal: Reversal) -> Result<(), Refusal> {
        self.target(author, reversal).map(|_| ())
    }

    /// Whether it would change the world as a whole.
    pub fn is_sweeping(&self, author: Author, reversal: Reversal) -> bool {
        self.target(author, reversal).is_ok_and(|(gesture, _)| {
            self.journal.start_of(gesture).is_none_or(|first| first.edit.is_sweeping())
        })
    }

    /// Whether a purge would leave nothing of what history holds of this author.
    pub fn reaches_all_of(&self, author: Author) -> bool {
        self.base_of(&self.journal.effects_of_purging(author)).is_some()
    }

    /// The journal entry that would say so, if it can be done.
    fn target(&self, author: Author, reversal: Reversal) -> Result<(GestureId, Action), Refusal> {
        let nothing = |message| ErrorCode::NothingToDo.because(message);
        let (gesture, action) = match reversal {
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
                let gesture = self
                    .journal
                    .next_redo(author)
                    .ok_or_else(|| nothing("You have nothing to redo."));
                (gesture?, Action::Redo(author))
            }
            Reversal::Revert(gesture) if gesture.0 < self.journal.ids().start => {
                return Err(too_old());
            }
            Reversal::Revert(gesture) if self.journal.is_undone(gesture) => {
                return Err(nothing("That has been undone already."));
            }
            Reversal::Revert(gesture) => {
                let first = self
                    .journal
                    .start_of(gesture)
                    .ok_or_else(|| nothing("There is no such gesture."))?;
                if first.byline.author != author && !first.edit.is_sweeping() {
                    return Err(ErrorCode::Forbidden.because("Only its painter can undo a stroke."));
                }
                (gesture, Action::Undo(author))
            }
            Reversal::Purge(of) => {
                let mut effects = self.journal.effects_of_purging(of);
                let all = effects.len();
                effects.drain(
                    ..effects.partition_point(|(gesture, _)| self.base_for(*gesture).is_none()),
                );
                match (all, effects.len()) {
                    (0, _) => return Err(nothing("Nothing that they did is in effect.")),
                    (_, 0) => return Err(too_old()),
                    _ => (
                        GestureId(self.journal.ids().end),
                        Action::Purge(Purge { by: author, of, effects }.into()),
                    ),
                }
            }
        };
        let age = self
            .journal
            .start_of(gesture)
            .map_or(0, |first| self.world.generation() - first.generation);
        let is_in_reach = age <= MAX_GENERATIONS
            && self.base_of(&self.journal.effects_of(gesture, &action)).is_some();
        if is_in_reach { Ok((gesture, action)) } else { Err(too_old()) }
    }

    /// The checkpoint to replay from for a change to this gesture, unless that is too much work.
    fn base_for(&self, gesture: GestureId) -> Option<&Checkpoint> {
        let start =
            Position { generation: self.journal.start_of(gesture)?.generation, entry: gesture.0 };
        self.checkpoints
            .last_before(start)
            .filter(|base| self.checkpoints.work_since(base) <= MAX_WORK)
    }

    /// `effects` are the oldest first.
    fn base_of(&self, effects: &[(GestureId, bool)]) -> Option<&Checkpoint> {
        self.base_for(effects.first()?.0)
    }

    /// Begins an undo or redo, which [`Timeline::rewrite`] carries out.
    pub fn reverse(&mut self, author: Author, reversal: Reversal) -> Result<(), Refusal> {
        let (gesture, action) = self.target(author, reversal)?;
        let effects = self.journal.effects_of(gesture, &action);
        let base = self.base_of(&effects).ok_or_else(too_old)?;
        let in_effect = |other| match effects.binary_search_by_key(&other, |(gesture, _)| *gesture)
        {
            Ok(index) => effects[index].1,
            Err(_) => !self.journal.is_undone(other),
        };
        let start = (base.scene()?.into(), base.label.position.entry);
        let entries = self.journal.queue(start.1..self.now().entry, in_effect);
        self.rewrite = Some(Box::new(Rewrite {
            gesture,
            action,
            replay: Replay::new(start, self.world.generation(), entries, self.revision),
            checkpoints: self.checkpoints.up_to(base),
            work: 0,
        }));
        Ok(())
    }

    /// Spends `budget` on the undo or redo that was begun. After an error, nothing has changed.
    pub fn rewrite(&mut self, budget: &mut u64) -> Result<Rewriting, Refusal> {
        let given_up = || ErrorCode::NothingToDo.because("No undo or redo is under way.");
        let mut rewrite = self.rewrite.take().ok_or_else(given_up)?;
        while *budget > 0 {
            let Some(cost) = rewrite.replay.tick() else { return Ok(self.adopt(*rewrite)) };
            rewrite.checkpoints.count(cost, rewrite.replay.world.scene(), rewrite.replay.entry);
            rewrite.work += cost.work;
            *budget = budget.saturating_sub(cost.work);
            // The new past can be much livelier than the old one, as when a clear is undone.
            if rewrite.work > 2 * MAX_WORK {
                return Err(too_old());
            }
        }
        let percent = rewrite.replay.percent();
        self.rewrite = Some(rewrite);
        Ok(Rewriting::Unfinished { percent })
    }

    fn adopt(&mut self, rewrite: Rewrite) -> Rewriting {
        let effects = self.journal.effects_of(rewrite.gesture, &rewrite.action);
        // A purge is told of by its author's last gesture, where there is one.
        let named = effects.iter().max_by_key(|(gesture, is_in_effect)| (!is_in_effect, *gesture));
        let is_purge = self.journal.start_of(rewrite.gesture).is_none();
        let first = named.and_then(|(gesture, _)| self.journal.start_of(*gesture));
        let sweeping = first
            .filter(|first| is_purge || first.edit.is_sweeping())
            .map(|first| first.byline.clone());
        (self.world, self.checkpoints) = (rewrite.replay.world, rewrite.checkpoints);
        self.revision += 1;
        self.record(rewrite.gesture, rewrite.action, 1);
        Rewriting::Done { sweeping }
    }
}
