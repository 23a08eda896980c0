//! What each action needs. This is the only place that decides it, and what is not listed is refused.

use lifepool_engine::Reversal;
use lifepool_protocol::common::choices::SWEEPING_POWERS;
use lifepool_protocol::{
    Configure, ErrorCode, Intent, Measure, NoticeKind, Power, Refusal, Role, Size,
};

use super::command::Action;
use crate::access::{Caller, Visitor};
use crate::limits::Resource::{self, Cells, Chat, Work};
use crate::limits::Usage;
use crate::room::services::Services;
use crate::room::world::{WorldState, memory_for};

pub(super) struct Requirements {
    /// The least that may do it.
    pub(super) role: Role,
    /// It takes a host if the world keeps any of these to its hosts.
    powers: &'static [Power],
    /// The rates that the requester must not have used up.
    rates: &'static [Resource],
    /// What the server must have room for.
    capacity: Vec<Need>,
    pub(super) undo: Undo,
    pub(super) priority: Priority,
}

#[derive(Clone, Copy)]
enum Need {
    /// The history grows, and the grid by so many bytes.
    Growth(u64),
    /// It may bring back a larger size, which is known only afterwards.
    AnySize,
    Disk,
    Running,
}

/// Who can take back the edit that an action makes.
#[derive(Clone, Copy)]
pub(super) enum Undo {
    /// It may make no edit.
    Nobody,
    Author,
    /// Everyone is told of it in a notice of this kind, which offers the undo.
    Anyone(NoticeKind),
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Priority {
    InOrder,
    /// A step is only time passing, so this need not wait for somebody else's.
    DuringSteps,
    /// Over HTTP it waits for nothing, so that a host does not wait behind a vandal's commands.
    First,
}

impl Requirements {
    /// They may depend on the world, so they are worked out again just before an action begins.
    #[deny(clippy::wildcard_enum_match_arm)]
    pub(super) fn of(
        action: &Action,
        caller: &Caller,
        world: &WorldState,
        max_side: u32,
    ) -> Result<Self, Refusal> {
        use {Need::*, NoticeKind::*, Priority::*, Role::*};
        let new = |role, powers, rates, capacity: &[Need], undo, priority| {
            Ok(Self { role, powers, rates, capacity: capacity.into(), undo, priority })
        };
        let (nobody, anyone) = (Undo::Nobody, Undo::Anyone);
        let reversing = |reversal| match world.timeline.is_sweeping(caller.author, reversal) {
            true => new(Editor, &SWEEPING_POWERS, &[Work], &[AnySize], nobody, InOrder),
            false => new(Editor, &[], &[Work], &[], nobody, InOrder),
        };
        let intent = match action {
            Action::Intent(intent) => intent,
            Action::Replace(_) => {
                return new(
                    Editor,
                    &[Power::Clear],
                    &[Cells],
                    &[Growth(0)],
                    anyone(Replaced),
                    InOrder,
                );
            }
            Action::Renew(..) => return new(Host, &[], &[], &[], nobody, First),
        };
        match *intent {
            // Somebody who has just replayed an hour can still use the brush.
            Intent::Paint(_) => new(Editor, &[], &[Cells], &[Growth(0)], Undo::Author, DuringSteps),
            Intent::Draw { .. } => {
                new(Editor, &[], &[Cells, Work], &[Growth(0)], Undo::Author, DuringSteps)
            }
            Intent::Say(_) => new(Viewer, &[Power::Chat], &[Chat], &[], nobody, DuringSteps),
            Intent::Pause { .. } | Intent::Speed { .. } => {
                new(Editor, &[Power::Pause], &[], &[], nobody, InOrder)
            }
            Intent::Step { .. } => new(Editor, &[Power::Pause], &[Work], &[], nobody, InOrder),
            Intent::Clear => new(Editor, &[Power::Clear], &[Work], &[], anyone(Cleared), InOrder),
            Intent::Resize { width, height, .. } => {
                let more = memory_for(Size { width, height }).checked_sub(memory_for(world.size()));
                let growth = more.filter(|_| width.max(height) <= max_side).map(Growth);
                new(Editor, &[Power::Resize], &[Work], growth.as_slice(), anyone(Resized), InOrder)
            }
            Intent::Rules(_) => {
                new(Editor, &[Power::Rules], &[Work], &[Growth(0)], anyone(Rules), InOrder)
            }
            Intent::Configure(Configure { keep_running, access, ref reserved, .. }) => {
                let switch = keep_running.filter(|wanted| *wanted != world.settings.keep_running);
                let is_for_hosts = switch.is_some() || access.is_some() || reserved.is_some();
                let running = (switch == Some(true) && !caller.is_admin).then_some(Running);
                let role = if is_for_hosts { Host } else { Editor };
                new(role, &[Power::Rules], &[], running.as_slice(), anyone(Configured), InOrder)
            }
            Intent::Undo => reversing(Reversal::Undo),
            Intent::Redo => reversing(Reversal::Redo),
            Intent::Revert { gesture } => reversing(Reversal::Revert(gesture)),
            Intent::Restore(_) | Intent::LoadSave { .. } => new(
                Editor,
                &SWEEPING_POWERS,
                &[Work],
                &[AnySize, Growth(0)],
                anyone(Restored),
                InOrder,
            ),
            Intent::Save { .. } => new(Editor, &[], &[Work], &[Disk], nobody, InOrder),
            Intent::RenameSave { save, .. } | Intent::DeleteSave { save } => {
                let is_own = world.saves.author(save).is_none_or(|it| it == caller.author);
                new(if is_own { Editor } else { Host }, &[], &[], &[], nobody, InOrder)
            }
            Intent::Moderate { measure: Measure::Revert, .. } => {
                new(Host, &[], &[Work], &[AnySize], nobody, InOrder)
            }
            Intent::Moderate { .. } => new(Host, &[], &[], &[], nobody, First),
            _ => Err(unknown_intent()),
        }
    }

    /// `usage` is the room's.
    pub(super) fn check(
        &self,
        visitor: &Visitor,
        world: &WorldState,
        usage: Usage,
        services: &Services,
    ) -> Result<(), Refusal> {
        let is_reserved = self.powers.iter().any(|power| world.settings.reserved.contains(power));
        visitor.permit(if is_reserved { Role::Host } else { self.role })?;
        self.rates.iter().try_for_each(|rate| visitor.caller.allowance.check(*rate))?;
        let (capacity, owner) = (&services.capacity, world.creator);
        self.capacity.iter().try_for_each(|need| match *need {
            Need::Growth(memory) => capacity.admit_growth(owner, usage, memory),
            Need::AnySize => capacity.admit_load(owner, 0),
            Need::Disk => capacity.admit_storing(owner),
            Need::Running => capacity.admit_running(owner),
        })
    }
}

pub(super) fn unknown_intent() -> Refusal {
    ErrorCode::Malformed.because("This server does not know that intent.")
}
