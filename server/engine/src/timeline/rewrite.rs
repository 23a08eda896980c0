//! Undo and redo: history is replayed with one gesture left out, or put back.

use lifepool_protocol::{ErrorCode, GestureId, Refusal};

use super::Timeline;
use super::checkpoints::{Checkpoint, Checkpoints, Position};
use super::journal::{Author, Byline, Deed};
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
        /// The gesture's byline, if it was a sweeping one.
        sweeping: Option<Byline>,
    },
}

pub(super) struct Rewrite {
    gesture: GestureId,
    deed: Deed,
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

    /// The gesture that would be reversed, and the checkpoint to replay from.
    fn target(
        &self,
        author: Author,
        reversal: Reversal,
    ) -> Result<(GestureId, &Checkpoint), Refusal> {
        let nothing = |message| ErrorCode::NothingToDo.because(message);
        let gesture = match reversal {
            Reversal::Undo => self.journal.next_undo(author).ok_or_else(|| {
                nothing(match self.journal.ids().start {
                    0 => "You have nothing to undo.",
                    _ => "You have nothing to undo, as far back as this world's history reaches.",
                })
            })?,
            Reversal::Redo => self
                .journal
                .next_redo(author)
                .ok_or_else(|| nothing("You have nothing to redo."))?,
            Reversal::Revert(gesture) if gesture.0 < self.journal.ids().start => {
                return Err(too_old());
            }
            Reversal::Revert(gesture) if self.journal.is_undone(gesture) => {
                return Err(nothing("That has been undone already."));
            }
            Reversal::Revert(gesture) => gesture,
        };
        let opening =
            self.journal.opening(gesture).ok_or_else(|| nothing("There is no such gesture."))?;
        if opening.byline.author != author && !opening.edit.is_sweeping() {
            return Err(ErrorCode::Forbidden.because("Only its painter can undo a stroke."));
        }
        let start = Position { generation: opening.generation, entry: gesture.0 };
        let base = self.checkpoints.last_before(start).filter(|base| {
            self.world.generation() - start.generation <= MAX_GENERATIONS
                && self.checkpoints.work_since(base) <= MAX_WORK
        });
        Ok((gesture, base.ok_or_else(too_old)?))
    }

    /// Begins an undo or redo, which [`Timeline::rewrite`] carries out.
    pub fn reverse(&mut self, author: Author, reversal: Reversal) -> Result<(), Refusal> {
        let (gesture, base) = self.target(author, reversal)?;
        let is_redo = reversal == Reversal::Redo;
        let in_effect =
            |other| if other == gesture { is_redo } else { !self.journal.is_undone(other) };
        let start = (base.scene()?.into(), base.label.position.entry);
        self.rewrite = Some(Box::new(Rewrite {
            gesture,
            deed: if is_redo { Deed::Redo(author) } else { Deed::Undo(author) },
            replay: Replay::new(start, self.now(), &self.journal, in_effect, self.revision),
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
            let Some(effort) = rewrite.replay.tick() else { return Ok(self.adopt(*rewrite)) };
            rewrite.checkpoints.count(effort, rewrite.replay.world.scene(), rewrite.replay.entry);
            rewrite.work += effort.work;
            *budget = budget.saturating_sub(effort.work);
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
        let opening =
            self.journal.opening(rewrite.gesture).filter(|first| first.edit.is_sweeping());
        let sweeping = opening.map(|opening| opening.byline.clone());
        (self.world, self.checkpoints) = (rewrite.replay.world, rewrite.checkpoints);
        self.revision += 1;
        self.record(rewrite.gesture, rewrite.deed, 1);
        Rewriting::Done { sweeping }
    }
}
