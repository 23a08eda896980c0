//! A command that takes more than one turn.

use lifepool_engine::{Author, Byline, Edit, Replay, Reversal, Rewriting, Rewritten};
use lifepool_protocol::{ErrorCode, NoticeKind, Progress, Refusal};

use super::command::Requester;
use super::context::Context;
use super::jump::Jump;
use super::requirements::Effect;
use crate::room::world::WorldState;

/// What is left for the queue to do once an action has begun.
pub(super) enum FollowUp {
    Nothing,
    Run(Job),
    /// Stop what people may no longer do.
    ReviewAccess,
    /// Stop what this person has asked for.
    Cancel(Author, Refusal),
    StopJump,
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
        effect: Effect,
    },
    Jump(Box<Jump>),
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
            Self::Jump(jump) => {
                let progress = Progress::builder().text(jump.text()).percent(jump.percent());
                return progress.cancellable(true).build();
            }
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
                room.world.check_not_outgrown(&room.services.config.limits)?;
                while *left > 0 && room.budget > 0 {
                    room.world.step(&mut room.budget);
                    *left -= 1;
                }
                return Ok(*left == 0);
            }
            (Self::Reverse { reversal, notice, percent }, Some(by)) => {
                let outcome =
                    room.world.timeline.rewrite(&mut room.budget).map_err(|why| match reversal {
                        Reversal::Purge(author) if why.error == ErrorCode::TooOld => {
                            too_far_back(room.world, *author)
                        }
                        _ => why,
                    });
                match outcome? {
                    Rewriting::Unfinished { percent: done } => {
                        *percent = done;
                        return Ok(false);
                    }
                    Rewriting::Done(outcome) => {
                        finish_reversal(*reversal, notice.take(), outcome, by, room)
                    }
                }
            }
            (Self::Restore { replay, generation, effect }, Some(by)) => {
                let Some(scene) = replay.advance(&mut room.budget) else { return Ok(false) };
                let text = format!("went back to generation {generation}");
                room.edit(by, *effect, Edit::Restore(scene.clone().into()), &text)?;
            }
            (Self::Jump(jump), Some(by)) => return jump.advance(by, room),
            (_, None) => {}
        }
        Ok(true)
    }
}

fn finish_reversal(
    reversal: Reversal,
    notice: Option<String>,
    outcome: Rewritten,
    by: &Requester,
    room: &mut Context,
) {
    let is_redo = reversal == Reversal::Redo;
    let (kind, verb) =
        if is_redo { (NoticeKind::Redone, "redid") } else { (NoticeKind::Undone, "undid") };
    if let Some(author) = outcome.purged {
        room.world.set_reverted(author, !is_redo);
        let name = room.world.people.get(author).map_or("a player", |person| &person.name);
        let (kind, text) = match notice {
            Some(text) => (NoticeKind::Moderated, text),
            None => (kind, format!("brought back what {name} did")),
        };
        return room.announce(by, kind, &text, None);
    }
    let Some(Byline { name, text, .. }) = outcome.sweeping else { return };
    let mut text = format!("{verb} “{name} {text}”");
    if let Some(generation) = outcome.went_back_to {
        text += &format!(", by going back to the cells of generation {generation}");
    }
    if let [first, others @ ..] = &outcome.losers[..] {
        let (cells, others) =
            (outcome.cells_lost, if others.is_empty() { "" } else { " and others" });
        let unit = if cells == 1 { "cell" } else { "cells" };
        let remedy = if is_redo { "an undo" } else { "a redo" };
        text += &format!(
            ". That removed {cells} {unit} that {first}{others} painted, which {remedy} by {} brings back",
            by.name
        );
    }
    room.announce(by, kind, &text, None);
}

/// For a player who cannot be reverted.
pub(super) fn too_far_back(world: &WorldState, author: Author) -> Refusal {
    let remedy = match world.snapshot_before(author).and_then(|id| world.snapshots.get(id).ok()) {
        Some(entry) => format!(
            "Restore the snapshot “{}” instead, number {}.",
            entry.snapshot.about, entry.snapshot.id.0
        ),
        None => "Restore a snapshot, a save or a past moment instead.".into(),
    };
    ErrorCode::TooOld.because(format!(
        "What they did is too far back to replay, so nothing was reverted. {remedy}"
    ))
}
