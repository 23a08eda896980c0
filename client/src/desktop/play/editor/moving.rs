//! Reads, lifts and puts down the selected cells.

use lifepool_protocol::Area;

use super::{Editor, patch::Patch, placement::Placement};
use crate::desktop::net::Ticket;
use crate::desktop::play::{subscription::can_be_copied, world::World};

const MOST_SENT_MOVES: usize = 16;
const ON_THEIR_WAY: &str = "Those cells are still on their way. Try again.";

/// A move that the server has not answered. The next one must not read the cells from before it.
pub(super) struct SentMove {
    ticket: Ticket,
    erased: Vec<Area>,
    cells: Patch,
}

impl Editor {
    /// What floats, or else what is selected. If there is nothing, the player is told.
    pub(crate) fn selection_as_rle(&self, world: &World) -> Option<String> {
        let patch = self.selection.floating_cells().or_else(|| self.selected_cells(world))?;
        Some(patch.to_rle(&world.palette))
    }

    fn selected_cells(&self, world: &World) -> Option<Patch> {
        let patch = self.read(world, self.selection.area(world)?);
        let patch = patch
            .and_then(|it| it.bounds().and(Some(it)).ok_or("There is nothing in the selection."));
        patch.inspect_err(|problem| world.toasts.warn(problem)).ok()
    }

    /// The cells as the player's own edits and draft have left them.
    fn read(&self, world: &World, area: Area) -> Result<Patch, &'static str> {
        match (!world.is_endless || can_be_copied(area)) && world.replica.knows(area) {
            true => {}
            false if can_be_copied(area) => return Err(ON_THEIR_WAY),
            false => return Err("That is too much to copy or move. Select less, or export it."),
        }
        let mut patch = Patch::read(&world.replica, area);
        if world.rewind.is_in_past() {
            return Ok(patch);
        }
        let moves = self.sent_moves.iter().filter(|it| it.ticket > world.sync().answered);
        if moves.clone().count() < world.session().unanswered() {
            return Err(ON_THEIR_WAY);
        }
        for SentMove { erased, cells, .. } in moves {
            erased.iter().for_each(|area| patch.erase(*area));
            patch.paste(cells);
        }
        let drafted = self.drafted_figures(world);
        match self.previews.ghost_of(&drafted) {
            _ if drafted.is_empty() => {}
            Some(ghost) if ghost.scale == 1 => patch.lay_over(ghost),
            Some(_) => return Err("The cells of this draft cannot be selected. Land it first."),
            None => return Err(ON_THEIR_WAY),
        }
        Ok(patch)
    }

    /// Makes the selection float, unless something does already. Gives what floats then.
    pub(super) fn lift(&mut self, world: &World) -> Option<&mut Placement> {
        if !self.is_floating() {
            self.selection.lift(world, self.selected_cells(world)?);
        }
        self.selection.placement()
    }

    pub(crate) fn finish_lifting(&mut self, world: &World) {
        self.sent_moves.retain(|it| it.ticket > world.sync().answered);
        if self.gesture.is_none() && self.selection.finish_lifting(world) {
            self.place(world);
        }
    }

    /// What floats stays in hand if it cannot be drawn.
    pub(super) fn place(&mut self, world: &World) {
        let replaces = self.tools.replaces();
        let Some(step) = self.selection.step_to_place(world, replaces) else { return };
        let moved = step.moved.filter(|_| !self.draft().is_on());
        if !self.take_step(world, step, self.selection.ghost()) {
            return;
        }
        if let Some([from, to]) = moved
            && let Some(cells) = self.selection.floating_cells()
        {
            let erased = if replaces { vec![from, to] } else { vec![from] };
            self.sent_moves.push(SentMove { ticket: world.session().last_ticket(), erased, cells });
            // Each may be large. With one dropped, reading waits for its answer.
            self.sent_moves.drain(..self.sent_moves.len().saturating_sub(MOST_SENT_MOVES));
        }
        self.selection.placed(world);
    }
}
