//! The state that differs from member to member.

use bytes::Bytes;
use lifepool_engine::Reversal;
use lifepool_protocol::{Event, PlayerId, UndoState};

use super::member::SentState;
use super::presence::Presence;
use crate::access::Visitor;
use crate::room::world::WorldState;
use crate::stream::ClientStream;
use crate::util::exact_unix_time;

pub(super) struct OwnState<'a> {
    pub(super) world: &'a WorldState,
    pub(super) presence: &'a Presence,
    /// Each team's, encoded.
    pub(super) plans: &'a [Option<Bytes>; 2],
}

impl OwnState<'_> {
    /// Sends what has changed. Unless `is_check_due`, it may skip what is costly to find out.
    pub(super) fn send(
        &self,
        (id, visitor): (PlayerId, &Visitor),
        sent: &mut SentState,
        stream: &mut ClientStream,
        is_check_due: bool,
    ) {
        let (world, team) = (self.world, self.world.policy.seat_of(&visitor.caller));
        if let Some(plan) = team.map(|team| &self.plans[team]).filter(|it| **it != sent.plan) {
            sent.plan.clone_from(plan);
            stream.send_encoded(plan.clone());
        }
        if let Some(budget) = &world.settings.budget
            && (is_check_due || sent.budget.as_ref().is_none_or(|(sent, _)| sent != budget))
        {
            let cells = world.budgets.left(&visitor.caller, budget, exact_unix_time());
            if sent.budget.replace((budget.clone(), cells)) != sent.budget {
                stream.send(&Event::BudgetLeft { cells });
            }
        }
        if is_check_due || team.is_some() || sent.undo.is_none() {
            let state = undo_state(world, visitor);
            if sent.undo.replace(state.clone()) != sent.undo {
                stream.send(&Event::UndoState(state));
            }
        }
        if let Some((&player, &at)) = self.presence.view_followed_by(id)
            && sent.view.replace(at) != sent.view
        {
            stream.send(&Event::View { player, at });
        }
    }
}

fn undo_state(world: &WorldState, visitor: &Visitor) -> UndoState {
    let why_not = |reversal| Some(world.check_reversal(visitor, reversal).err()?.message);
    let state = UndoState::builder().maybe_no_undo(why_not(Reversal::Undo));
    state.maybe_no_redo(why_not(Reversal::Redo)).build()
}
