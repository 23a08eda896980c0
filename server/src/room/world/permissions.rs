//! What a match, plots and budgets keep a player from doing, beyond their role.

use lifepool_engine::Reversal;
use lifepool_protocol::{ErrorCode, Refusal, Role};

use super::state::WorldState;
use crate::access::Visitor;

impl WorldState {
    /// What sets all cells cannot go around plots, and no budget pays for it.
    pub(in crate::room) fn permit_sweeping(&self, visitor: &Visitor) -> Result<(), Refusal> {
        if visitor.role < Role::Host && self.settings.budget.is_some() {
            let message = "Paint is rationed here, so only a host may change the whole world.";
            return Err(ErrorCode::Forbidden.because(message));
        }
        self.plots.permit_sweeping(visitor)
    }

    /// Why somebody cannot undo, redo or revert now, if they cannot.
    pub(in crate::room) fn check_reversal(
        &self,
        visitor: &Visitor,
        reversal: Reversal,
    ) -> Result<(), Refusal> {
        visitor.permit(Role::Editor)?;
        if let Some((game, team)) = self.seat(&visitor.caller) {
            return game.check_reversal(team, reversal == Reversal::Redo);
        }
        let author = visitor.caller.author;
        self.timeline.check(author, reversal)?;
        if self.settings.budget.is_none() && !self.plots.were_ever_used() {
            return Ok(());
        } else if self.timeline.is_sweeping(author, reversal) {
            return self.permit_sweeping(visitor);
        }
        self.timeline
            .gesture_of(author, reversal)
            .map_or(Ok(()), |it| self.plots.permit_reversing(visitor, it))
    }
}
