//! What each action needs. This is the only place that decides it, and what is not listed is refused.

use lifepool_engine::{Reversal, Sketch};
use lifepool_protocol::common::choices::SWEEPING_POWERS;
use lifepool_protocol::{
    Configure, ErrorCode, Intent, LabelChange, Measure, NoticeKind, PlotChange, Power, Refusal,
    Role, Size,
};

use super::command::Action;
use crate::access::{Caller, Visitor};
use crate::limits::Resource::{self, Cells, Chat, Work};
use crate::limits::Usage;
use crate::room::services::Services;
use crate::room::world::{Game, WorldState, memory_for};

pub(super) struct Requirements {
    /// The least that may do it.
    pub(super) role: Role,
    /// It takes a host if the world keeps any of these to its hosts.
    powers: &'static [Power],
    /// The rates that the requester must not have used up.
    rates: &'static [Resource],
    /// What the server must have room for.
    capacity: Vec<Need>,
    pub(super) effect: Effect,
    pub(super) priority: Priority,
}

#[derive(Clone, Copy)]
enum Need {
    /// The history grows, and the grid by so many bytes.
    Growth(u64),
    Disk,
    Running,
}

/// How an action changes the world, and so who can undo it. A snapshot may precede any but the first.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Effect {
    Unchanged,
    /// It changes cells or settings, and may make no edit.
    Indirect,
    /// An edit that its author can undo.
    Stroke,
    /// Everyone is told of the edit in a notice of this kind, which offers the undo.
    Sweeping(NoticeKind),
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
        use {
            Effect::{Indirect, Stroke, Sweeping, Unchanged},
            Need::*,
            NoticeKind::*,
            Priority::*,
            Role::*,
        };
        let new = |role, powers, rates, capacity: &[Need], effect, priority| {
            Ok(Self { role, powers, rates, capacity: capacity.into(), effect, priority })
        };
        let copies = 1 + u64::from(world.home().is_some());
        // A world can always be made much smaller, since that is how its host makes room.
        let up_to = |memory: u64| match memory_for(world.size()) {
            present if memory <= present / 2 => Vec::new(),
            present => vec![Growth(memory.saturating_sub(present) * copies)],
        };
        let any_past_size = || up_to(world.timeline.largest_area());
        let reversing = |reversal| match world.timeline.is_sweeping(caller.author, reversal) {
            true if world.timeline.changes_healing(caller.author, reversal) => {
                new(Host, &[], &[Work], &any_past_size(), Indirect, InOrder)
            }
            true => new(Editor, &SWEEPING_POWERS, &[Work], &any_past_size(), Indirect, InOrder),
            false => new(Editor, &[], &[Work], &[], Indirect, InOrder),
        };
        let restoring = |capacity: Vec<Need>| {
            new(Editor, &SWEEPING_POWERS, &[Work], &capacity, Sweeping(Restored), InOrder)
        };
        let owner_of =
            |label| if world.labels.is_foreign(label, caller.author) { Host } else { Editor };
        let intent = match action {
            Action::Intent(intent) => intent,
            Action::Replace(_) => {
                return new(
                    Editor,
                    &[Power::Clear],
                    &[Cells],
                    &[Growth(0)],
                    Sweeping(Replaced),
                    InOrder,
                );
            }
            Action::Renew(..) => return new(Host, &[], &[], &[], Unchanged, First),
        };
        match *intent {
            // Somebody who has just replayed an hour can still use the brush.
            Intent::Paint(_) => new(Editor, &[], &[Cells], &[Growth(0)], Stroke, DuringSteps),
            Intent::Draw { .. } => {
                new(Editor, &[], &[Cells, Work], &[Growth(0)], Stroke, DuringSteps)
            }
            Intent::Say(_) => new(Viewer, &[Power::Chat], &[Chat], &[], Unchanged, DuringSteps),
            Intent::AddLabel(_) => new(Editor, &[Power::Chat], &[Chat], &[], Unchanged, InOrder),
            Intent::EditLabel(LabelChange { label, .. }) => {
                new(owner_of(label), &[Power::Chat], &[Chat], &[], Unchanged, InOrder)
            }
            Intent::RemoveLabel { label } => {
                new(owner_of(label), &[], &[], &[], Unchanged, InOrder)
            }
            Intent::Claim(_) => new(Editor, &[], &[Work], &[Growth(0)], Unchanged, InOrder),
            Intent::ChangePlot(PlotChange { plot, .. }) | Intent::FreePlot { plot } => {
                let role = if world.plots.is_foreign(plot, caller.author) { Host } else { Editor };
                new(role, &[], &[], &[], Unchanged, InOrder)
            }
            Intent::Reset if matches!(world.game, Game::Sandbox) => restoring(any_past_size()),
            Intent::Reset | Intent::Ready => new(Editor, &[], &[], &[], Unchanged, InOrder),
            Intent::Rematch => new(Editor, &[], &[Work], &[Growth(0)], Unchanged, InOrder),
            Intent::Demonstrate { .. } => {
                new(Editor, &[Power::Pause], &[Work], &[], Unchanged, InOrder)
            }
            Intent::Pause { .. } | Intent::Speed { .. } => {
                new(Editor, &[Power::Pause], &[], &[], Indirect, InOrder)
            }
            Intent::Step { .. } => {
                new(Editor, &[Power::Pause], &[Work], &[Growth(0)], Indirect, InOrder)
            }
            Intent::Jump { .. } => {
                new(Editor, &[Power::Pause], &[Work], &[Growth(0)], Sweeping(Jumped), InOrder)
            }
            Intent::Cancel => new(Editor, &[], &[], &[], Unchanged, First),
            Intent::Clear => new(Editor, &[Power::Clear], &[Work], &[], Sweeping(Cleared), InOrder),
            Intent::Resize { width, height, .. } => {
                // A size that is too large gets a better refusal later.
                let size = Size { width, height }.checked(world.longest_side_allowed(max_side));
                let growth = up_to(size.map_or(0, memory_for));
                new(Editor, &[Power::Resize], &[Work], &growth, Sweeping(Resized), InOrder)
            }
            Intent::Rules(_) => {
                new(Editor, &[Power::Rules], &[Work], &[Growth(0)], Sweeping(Rules), InOrder)
            }
            Intent::Configure(Configure {
                keep_running,
                access,
                ref reserved,
                edges,
                shift,
                ref name,
                ref description,
                unlisted,
                heal,
                new_home,
                ref plots,
                ref budget,
                frozen,
                ..
            }) => {
                let switch = keep_running.filter(|wanted| *wanted != world.settings.keep_running);
                let is_for_hosts = switch.is_some()
                    || access.is_some()
                    || reserved.is_some()
                    || unlisted.is_some()
                    || heal.is_some()
                    || new_home.is_some()
                    || plots.is_some()
                    || budget.is_some()
                    || frozen.is_some();
                let running = (switch == Some(true) && !caller.is_admin).then_some(Running);
                let role = if is_for_hosts { Host } else { Editor };
                let heals = world.home().is_some();
                let takes_home = new_home == Some(true) || heal == Some(true) && !heals;
                let stops_healing = heal == Some(false) && heals;
                let effect = if takes_home
                    || stops_healing
                    || edges.is_some()
                    || name.is_some()
                    || description.is_some()
                {
                    Sweeping(Configured)
                } else {
                    Unchanged
                };
                let edits = takes_home
                    || edges.is_some_and(|edges| {
                        (edges, shift.unwrap_or(0)) != world.present().laws.border()
                    });
                let more = if takes_home && !heals { memory_for(world.size()) } else { 0 };
                let capacity =
                    Vec::from_iter(running.into_iter().chain(edits.then_some(Growth(more))));
                new(
                    role,
                    &[Power::Rules],
                    if edits { &[Work] } else { &[] },
                    &capacity,
                    effect,
                    InOrder,
                )
            }
            Intent::Undo => reversing(Reversal::Undo),
            Intent::Redo => reversing(Reversal::Redo),
            Intent::Revert { gesture } => reversing(Reversal::Revert(gesture)),
            Intent::Restore(_) => restoring(any_past_size()),
            Intent::LoadSave { save } => {
                let size = world
                    .saves
                    .get(save)
                    .map(|(it, _)| Size { width: it.width, height: it.height });
                restoring(up_to(size.map_or(0, memory_for)))
            }
            Intent::Save { .. } => new(Editor, &[], &[Work], &[Disk], Unchanged, InOrder),
            Intent::RenameSave { save, .. } | Intent::DeleteSave { save } => {
                let is_foreign =
                    world.saves.get(save).is_ok_and(|(_, author)| author != caller.author);
                new(if is_foreign { Host } else { Editor }, &[], &[], &[], Unchanged, InOrder)
            }
            // No rate holds a host back from mending a world, and they are not charged for it.
            Intent::Moderate { measure: Measure::Revert, .. } => {
                new(Host, &[], &[], &any_past_size(), Indirect, InOrder)
            }
            Intent::RestoreSnapshot { snapshot } => {
                let size = world
                    .snapshots
                    .get(snapshot)
                    .map(|it| Size { width: it.snapshot.width, height: it.snapshot.height });
                new(Host, &[], &[], &up_to(size.map_or(0, memory_for)), Sweeping(Restored), InOrder)
            }
            Intent::Moderate { .. } => new(Host, &[], &[], &[], Unchanged, First),
            _ => Err(unknown_intent()),
        }
    }

    /// Whether the time that it takes counts against the requester's allowance.
    pub(super) fn is_charged(&self) -> bool {
        self.role < Role::Host || !self.rates.is_empty()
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
        if matches!(self.effect, Effect::Sweeping(kind) if kind != NoticeKind::Configured) {
            world.permit_sweeping(visitor)?;
        }
        self.rates.iter().try_for_each(|rate| visitor.caller.allowance.check(*rate))?;
        let (capacity, owner) = (&services.capacity, world.creator);
        self.capacity.iter().try_for_each(|need| match *need {
            Need::Growth(memory) => capacity.admit_growth(owner, usage, memory),
            Need::Disk => capacity.admit_storing(owner),
            Need::Running => capacity.admit_running(owner),
        })
    }
}

/// Where only hosts may clear, nobody else may do the same with a drawing.
pub(super) fn check_drawing(
    visitor: &Visitor,
    world: &WorldState,
    sketch: &Sketch,
) -> Result<(), Refusal> {
    if visitor.role < Role::Host
        && world.settings.reserved.contains(&Power::Clear)
        && sketch.wipes_out()
    {
        let message = "That would wipe out most of this world, which only its host may do.";
        return Err(ErrorCode::Forbidden.because(message));
    }
    Ok(())
}

pub(super) fn unknown_intent() -> Refusal {
    ErrorCode::Malformed.because("This server does not know that intent.")
}
