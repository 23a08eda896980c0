//! Carries out an undo or a redo: history is replayed with one gesture left out, or put back.
//!
//! A fast world soon leaves a gesture too far behind for that. A sweeping one then has a fallback,
//! which leaves the past as it is. It takes the cells from just before the gesture, applies the
//! later edits without the generations between them, and restores the result.

use lifepool_protocol::{ErrorCode, GestureId, Refusal};

use super::Timeline;
use super::checkpoints::Checkpoints;
use super::journal::{Action, Author, Byline, Fallback};
use super::replay::Replay;
use super::reversal::{MAX_WORK, Plan, Reversal, too_old};
use crate::edit::Edit;

/// After this much work, the pace of a replay tells whether it can arrive.
const SAMPLE_WORK: u64 = 1 << 20;

/// How an undo or redo is coming on.
#[derive(Clone, Debug, PartialEq)]
pub enum Rewriting {
    /// The present is still the old one.
    Unfinished {
        /// 0 to 100.
        percent: u8,
    },
    /// The present is the new one.
    Done(Rewritten),
}

/// What an undo or redo has done.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Rewritten {
    /// The gesture's byline, if it was a sweeping one.
    pub sweeping: Option<Byline>,
    /// Whose purge it made or reversed.
    pub purged: Option<Author>,
    /// The generation whose cells are back, if it was too far back to replay.
    pub went_back_to: Option<u64>,
    /// How many cells of other people's later strokes have no place or no species any more.
    pub cells_lost: u64,
    /// The names of those people, each once.
    pub losers: Vec<String>,
}

pub(super) struct Rewrite {
    plan: Plan,
    by: Byline,
    replay: Replay,
    /// Those of the new past. A fallback has none.
    checkpoints: Option<Checkpoints>,
    work: u64,
    outcome: Rewritten,
}

impl Rewrite {
    /// The new past can be much livelier than the old one, as when a clear is undone.
    fn is_hopeless(&self) -> bool {
        let projected = || self.work * 100 / (1 + u64::from(self.replay.percent()));
        self.work > 2 * MAX_WORK || self.work > SAMPLE_WORK && projected() > 4 * MAX_WORK
    }
}

impl Timeline {
    /// Begins an undo or redo, which [`Timeline::rewrite`] carries out.
    pub fn reverse(&mut self, by: Byline, reversal: Reversal) -> Result<(), Refusal> {
        self.rewrite = Some(self.begin(self.plan(by.author, reversal)?, by)?.into());
        Ok(())
    }

    /// Whether an undo or redo is under way that may change the world's size.
    pub fn may_resize(&self) -> bool {
        let outcome = self.rewrite.as_ref().map(|rewrite| &rewrite.outcome);
        outcome.is_some_and(|it| it.sweeping.is_some() || it.purged.is_some())
    }

    fn begin(&self, plan: Plan, by: Byline) -> Result<Rewrite, Refusal> {
        let (replay, checkpoints) = match plan.fallback {
            _ if plan.can_replay => self.new_past(&plan).map(|(replay, it)| (replay, Some(it)))?,
            fallback => (self.edits_alone(fallback.ok_or_else(too_old)?)?, None),
        };
        let purged = match (&plan.action, self.journal.get(plan.gesture.0).map(|it| &it.action)) {
            (Action::Purge(purge), _) | (_, Some(Action::Purge(purge))) => Some(purge.of),
            _ => None,
        };
        let first = self.journal.start_of(plan.gesture).filter(|first| first.edit.is_sweeping());
        let outcome = Rewritten {
            sweeping: first.map(|first| first.byline.clone()),
            purged,
            went_back_to: checkpoints.is_none().then(|| replay.world.generation()),
            ..Rewritten::default()
        };
        Ok(Rewrite { plan, by, replay, checkpoints, work: 0, outcome })
    }

    fn new_past(
        &self,
        Plan { gesture, action, .. }: &Plan,
    ) -> Result<(Replay, Checkpoints), Refusal> {
        let effects = self.journal.effects_of(*gesture, action);
        let base = match effects.first() {
            Some((oldest, _)) => self.base_for(*oldest).ok_or_else(too_old)?,
            None => self.checkpoints.newest(),
        };
        let in_effect = |other| match effects.binary_search_by_key(&other, |(gesture, _)| *gesture)
        {
            Ok(index) => effects[index].1,
            Err(_) => !self.journal.is_undone(other),
        };
        let start = (base.world()?, base.label.position.entry);
        let entries = self.journal.queue(start.1..self.now().entry, in_effect);
        let replay = Replay::new(start, self.world.generation(), entries, self.revision);
        Ok((replay, self.checkpoints.up_to(base)))
    }

    fn edits_alone(&self, fallback: Fallback) -> Result<Replay, Refusal> {
        let base = self.base_of_fallback(fallback).ok_or_else(too_old)?;
        let in_effect = |gesture: GestureId| match self.journal.start_of(gesture) {
            _ if gesture == fallback.of => fallback.is_redo,
            Some(first) if first.fallback.is_some() => false,
            _ => !self.journal.is_taken_back(gesture),
        };
        let from = base.label.position;
        let entries = self.journal.queue(from.entry..self.now().entry, in_effect);
        let mut replay = Replay::new((base.world()?, from.entry), from.generation, entries, 0);
        replay.skips_steps = true;
        Ok(replay)
    }

    /// Spends `budget` on the undo or redo that was begun. After an error, nothing has changed.
    pub fn rewrite(&mut self, budget: &mut u64) -> Result<Rewriting, Refusal> {
        let given_up = || ErrorCode::NothingToDo.because("No undo or redo is under way.");
        let mut rewrite = self.rewrite.take().ok_or_else(given_up)?;
        while *budget > 0 {
            self.count_loss(&mut rewrite);
            let cost = match &mut rewrite.checkpoints {
                Some(checkpoints) => checkpoints.follow(&mut rewrite.replay),
                None => rewrite.replay.tick(),
            };
            let Some(cost) = cost else { return Ok(Rewriting::Done(self.adopt(*rewrite))) };
            rewrite.work += cost.work;
            *budget = budget.saturating_sub(cost.work);
            if rewrite.checkpoints.is_some() && rewrite.is_hopeless() {
                *rewrite = self.begin(Plan { can_replay: false, ..rewrite.plan }, rewrite.by)?;
            }
        }
        let percent = rewrite.replay.percent();
        self.rewrite = Some(rewrite);
        Ok(Rewriting::Unfinished { percent })
    }

    fn count_loss(&self, Rewrite { plan, by, replay, outcome, .. }: &mut Rewrite) {
        if outcome.sweeping.is_some()
            && let Some(entry) = replay.entry_due().filter(|entry| entry.gesture > plan.gesture)
            && let Some(first) = self.journal.start_of(entry.gesture)
            && first.byline.author != by.author
            && let lost @ 1.. = replay.cells_about_to_be_lost()
        {
            outcome.cells_lost += lost;
            if !outcome.losers.contains(&first.byline.name) {
                outcome.losers.push(first.byline.name.clone());
            }
        }
    }

    fn adopt(
        &mut self,
        Rewrite { plan, by, replay, checkpoints, outcome, .. }: Rewrite,
    ) -> Rewritten {
        let Some(checkpoints) = checkpoints else {
            let edit = Edit::Restore(replay.world.scene().clone().into());
            let gesture = self.next_gesture();
            self.apply(gesture, edit, Some(by), plan.fallback);
            if self.journal.changes_healing(plan.gesture) {
                self.apply(gesture, replay.world.same_healing(), None, None);
            }
            self.keep_undoable(plan.gesture);
            return outcome;
        };
        let effects = self.journal.effects_of(plan.gesture, &plan.action);
        let oldest = effects.first().and_then(|(gesture, _)| self.position_before(*gesture));
        (self.world, self.checkpoints) = (replay.world, checkpoints);
        (self.revision, self.rewritten_from) =
            (self.revision + 1, oldest.unwrap_or(self.now()).generation);
        outcome.sweeping.as_ref().inspect(|_| self.keep_undoable(plan.gesture));
        self.record(plan.gesture, plan.action, 1);
        outcome
    }

    /// The ten minutes begin again, since an undo may be a slip too.
    fn keep_undoable(&mut self, gesture: GestureId) {
        if let Some(position) = self.position_before(gesture) {
            self.checkpoints.pin(position, self.time);
        }
    }
}
