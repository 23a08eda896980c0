//! A command that takes more than one turn.

use lifepool_engine::{Author, Byline, Edit, Replay, Reversal, Rewriting};
use lifepool_protocol::{NoticeKind, Progress, Refusal};

use super::command::Requester;
use super::context::Context;
use super::requirements::Undo;

/// What is left for the queue to do once an action has begun.
pub(super) enum FollowUp {
    Nothing,
    Run(Job),
    /// Stop what people may no longer do.
    ReviewAccess,
    /// Stop what this person has asked for.
    Cancel(Author, Refusal),
}

pub(super) enum Job {
    Step {
        left: u32,
        of: u32,
    },
    /// `notice` is what everyone is told afterwards, in place of the gesture's own words.
    Reverse {
        reversal: Reversal,
        notice: Option<String>,
        percent: u8,
    },
    Restore {
        replay: Box<Replay>,
        generation: u64,
        undo: Undo,
    },
}

impl Job {
    pub(super) fn progress(&self) -> Progress {
        let (text, percent) = match self {
            Self::Step { left, of } => {
                ("Stepping", (100 - u64::from(*left) * 100 / u64::from(*of)) as u8)
            }
            Self::Reverse { reversal: Reversal::Redo, percent, .. } => ("Redoing", *percent),
            Self::Reverse { percent, .. } => ("Undoing", *percent),
            Self::Restore { replay, .. } => ("Restoring", replay.percent()),
        };
        Progress::builder().text(text).percent(percent).build()
    }

    /// Returns whether it is done. Only a step outlives its requester.
    pub(super) fn advance(
        &mut self,
        by: Option<&Requester>,
        room: &mut Context,
    ) -> Result<bool, Refusal> {
        match (self, by) {
            (Self::Step { left, .. }, _) => {
                while *left > 0 && room.budget > 0 {
                    room.world.step(&mut room.budget);
                    *left -= 1;
                }
                return Ok(*left == 0);
            }
            (Self::Reverse { reversal, notice, percent }, Some(by)) => {
                match room.world.timeline.rewrite(&mut room.budget)? {
                    Rewriting::Unfinished { percent: done } => {
                        *percent = done;
                        return Ok(false);
                    }
                    Rewriting::Done { .. } if let Some(text) = notice => {
                        room.announce(by, NoticeKind::Moderated, text, None);
                    }
                    Rewriting::Done { sweeping: None } => {}
                    Rewriting::Done { sweeping: Some(Byline { name, text, .. }) } => {
                        let (kind, verb) = match reversal {
                            Reversal::Redo => (NoticeKind::Redone, "redid"),
                            _ => (NoticeKind::Undone, "undid"),
                        };
                        room.announce(by, kind, &format!("{verb} “{name} {text}”"), None);
                    }
                }
            }
            (Self::Restore { replay, generation, undo }, Some(by)) => {
                let Some(scene) = replay.advance(&mut room.budget) else { return Ok(false) };
                let text = format!("went back to generation {generation}");
                room.edit(by, *undo, Edit::Restore(scene.clone().into()), &text)?;
            }
            (_, None) => {}
        }
        Ok(true)
    }
}
