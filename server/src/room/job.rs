//! An order that takes more than one turn.

use lifepool_engine::{Byline, Edit, Replay, Reversal, Rewriting};
use lifepool_protocol::{ErrorCode, NoticeKind, Progress, Refusal};

use super::Room;
use super::orders::{Asker, Route};

/// Work that may take many turns.
pub(super) enum Task {
    Step {
        left: u32,
        of: u32,
    },
    /// `news` is what everyone is told afterwards, in place of the gesture's own words.
    Reverse {
        reversal: Reversal,
        news: Option<String>,
        percent: u8,
    },
    Restore {
        replay: Box<Replay>,
        generation: u64,
    },
}

pub(super) struct Job {
    pub(super) task: Task,
    /// None for a step that began before the world was loaded.
    pub(super) asker: Option<Asker>,
}

impl Job {
    pub(super) fn owing(generations: u32) -> Option<Self> {
        let task = Task::Step { left: generations, of: generations };
        (generations > 0).then_some(Self { task, asker: None })
    }

    pub(super) fn owed_generations(&self) -> u32 {
        if let Task::Step { left, .. } = self.task { left } else { 0 }
    }

    pub(super) fn progress(&self) -> Progress {
        let (text, percent) = match &self.task {
            Task::Step { left, of } => {
                ("Stepping", (100 - u64::from(*left) * 100 / u64::from(*of)) as u8)
            }
            Task::Reverse { reversal: Reversal::Redo, percent, .. } => ("Redoing", *percent),
            Task::Reverse { percent, .. } => ("Undoing", *percent),
            Task::Restore { replay, .. } => ("Restoring", replay.percent()),
        };
        Progress::builder().text(text).percent(percent).build()
    }
}

impl Room {
    /// Tells a script whose step is under way not to ask for it again.
    pub(super) fn interrupt(&mut self) {
        let step = self.job.as_mut().filter(|job| job.owed_generations() > 0);
        if let Some(Asker { route: Route::Http(reply), .. }) = step.and_then(|job| job.asker.take())
        {
            let message =
                "The server is stopping. The step has begun, and is finished when it is back.";
            _ = reply.send(Err(ErrorCode::Unfinished.because(message)));
        }
    }

    pub(super) fn advance_job(&mut self, budget: &mut u64) {
        let Some(mut job) = self.job.take() else { return };
        let allowance =
            job.asker.as_ref().map(|it| it.visitor.caller.allowance.clone()).unwrap_or_default();
        match (allowance.timed(|| self.advance(&mut job, budget)), job.asker.take()) {
            (Ok(false), asker) => self.job = Some(Job { asker, ..job }),
            (outcome, Some(asker)) => self.answer(asker, outcome.map(|_| ())),
            (_, None) => self.ledger.hurry(),
        }
        self.changed();
    }

    /// Returns whether the job is done.
    fn advance(&mut self, job: &mut Job, budget: &mut u64) -> Result<bool, Refusal> {
        match (&mut job.task, &job.asker) {
            (Task::Step { left, .. }, _) => {
                while *left > 0 && *budget > 0 {
                    self.step(budget);
                    *left -= 1;
                }
                return Ok(*left == 0);
            }
            (Task::Reverse { reversal, news, percent }, Some(asker)) => {
                match self.timeline.rewrite(budget)? {
                    Rewriting::Unfinished { percent: done } => {
                        *percent = done;
                        return Ok(false);
                    }
                    Rewriting::Done { .. } if let Some(text) = news => {
                        self.announce(asker, NoticeKind::Moderated, text, None);
                    }
                    Rewriting::Done { sweeping: None } => {}
                    Rewriting::Done { sweeping: Some(Byline { name, text, .. }) } => {
                        let (kind, verb) = match reversal {
                            Reversal::Redo => (NoticeKind::Redone, "redid"),
                            _ => (NoticeKind::Undone, "undid"),
                        };
                        self.announce(asker, kind, &format!("{verb} “{name} {text}”"), None);
                    }
                }
            }
            (Task::Restore { replay, generation }, Some(asker)) => {
                let Some(scene) = replay.advance(budget) else { return Ok(false) };
                let (edit, text) = (
                    Edit::Restore(scene.clone().into()),
                    format!("went back to generation {generation}"),
                );
                self.sweep(edit, asker, NoticeKind::Restored, &text, budget);
            }
            (_, None) => {}
        }
        Ok(true)
    }
}
