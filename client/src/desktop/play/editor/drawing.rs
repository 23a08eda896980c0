//! Sends finished figures into the draft or the world, and takes them back.

use lifepool_protocol::{Figure, Intent, common::controls::Action};

use super::draft::{Step, fit_in_request};
use super::undo_history::{Target, WorldEdit};
use super::{Editor, shift};
use crate::desktop::play::actions::{ActionState, enabled};
use crate::desktop::{net::Ticket, play::world::World, render::GhostView};

const NOTHING_IN_DRAFT: &str =
    "The draft has no such step. Turn it off to undo or redo in the world.";

impl Editor {
    pub(super) fn drafted_figures(&self, world: &World) -> Vec<Figure> {
        self.draft().figures(world.origin(), world.area())
    }

    pub(super) fn draw(&mut self, world: &World, figures: Vec<Figure>) {
        if !figures.is_empty() {
            self.take_step(world, Step { figures, origin: world.origin(), moved: None }, None);
        }
    }

    /// It goes into the draft if that is on, and otherwise into the world. Tells whether it did.
    pub(super) fn take_step(
        &mut self,
        world: &World,
        mut step: Step,
        ghost: Option<GhostView>,
    ) -> bool {
        if !self.draft().is_on() {
            let ticket = self.send(world, std::mem::take(&mut step.figures), ghost);
            let edit = || WorldEdit { ticket, step, landed: Vec::new() };
            return ticket.is_some().then(|| self.history.edited(edit())).is_some();
        }
        let has_room =
            fit_in_request(&[self.drafted_figures(world), step.figures.clone()].concat());
        match has_room {
            true => self.history.add_to_draft(step),
            false => world.toasts.warn("The draft has no room for that. Land it first."),
        }
        has_room
    }

    fn send(
        &mut self,
        world: &World,
        figures: Vec<Figure>,
        ghost: Option<GhostView>,
    ) -> Option<Ticket> {
        if !fit_in_request(&figures) {
            world.toasts.warn("That is too much to draw at once.");
            return None;
        }
        let unsent = if world.is_connected() { Vec::new() } else { figures.clone() };
        world.submit(Intent::Draw { figures }).inspect(|it| self.previews.keep(*it, unsent, ghost))
    }

    /// The draft stays if it cannot be sent.
    pub(crate) fn land_draft(&mut self, world: &World) {
        self.finish_gesture(world);
        let figures = self.drafted_figures(world);
        if figures.is_empty() && !self.draft().is_empty() {
            world.toasts.warn("A resize has left the whole draft outside the world.");
        } else if !figures.is_empty()
            && let Some(ticket) = self.send(world, figures, None)
        {
            self.history.landed(ticket);
        }
    }

    pub(super) fn toggle_draft(&mut self, world: &World) {
        self.land_draft(world);
        match self.draft().is_on() {
            false => self.history.start_draft(),
            true if self.draft().is_empty() => self.history.stop_draft(),
            true => {}
        }
    }

    pub(crate) fn discard_draft(&mut self, world: &World) {
        if !self.draft().is_empty() {
            world.toasts.tell("discarded the draft. Undo brings it back.");
        }
        self.stop_drawing();
    }

    /// Drops the gesture, and discards the draft.
    pub(crate) fn stop_drawing(&mut self) {
        self.gesture = None;
        self.history.stop_draft();
    }

    fn target_of(&self, action: Action) -> Target {
        if action == Action::Undo { self.history.undo_target() } else { self.history.redo_target() }
    }

    /// For undo and redo.
    pub(super) fn reversal_state(&self, world: &World, action: Action) -> ActionState {
        let (is_undo, server) = (action == Action::Undo, &world.undo_state);
        let (refusal, is_enabled) = match self.target_of(action) {
            _ if is_undo && self.selection.source().is_some() => (None, world.can_paint()),
            Target::Draft => (None, world.can_paint()),
            Target::Nothing => (Some(NOTHING_IN_DRAFT.into()), world.can_paint()),
            Target::World if is_undo => (server.no_undo.clone(), world.can_edit()),
            Target::World => (server.no_redo.clone(), world.can_edit()),
        };
        ActionState { refusal, ..enabled(is_enabled) }
    }

    /// Undoes or redoes.
    pub(super) fn reverse(&mut self, world: &World, action: Action) {
        let is_undo = action == Action::Undo;
        // What has not been put down yet is the latest thing that the player did.
        if is_undo && self.selection.source().is_some() {
            self.gesture = None;
            self.dismiss();
            return;
        }
        self.finish_gesture(world);
        match self.target_of(action) {
            Target::Nothing => return world.toasts.warn(NOTHING_IN_DRAFT),
            Target::Draft => {}
            Target::World => {
                let intent = if is_undo { Intent::Undo } else { Intent::Redo };
                let Some(ticket) = world.submit(intent) else { return };
                self.reversals.retain(|(earlier, _)| *earlier > world.sync().answered);
                self.reversals.push((ticket, action));
            }
        }
        let step = if is_undo { self.history.undo() } else { self.history.redo() };
        self.move_box(step, is_undo);
    }

    fn move_box(&mut self, step: Option<Step>, goes_back: bool) {
        let Some(Step { moved: Some(ends), origin, .. }) = step else { return };
        let [from, to] = ends.map(|area| shift::area(area, shift::between(origin, self.origin)));
        if goes_back {
            self.selection.move_box(to, from)
        } else {
            self.selection.move_box(from, to)
        }
    }

    /// The player has cleared, resized or restored the world, which an undo would take back.
    pub(crate) fn note_sweeping_edit(&mut self) {
        self.history.edited(WorldEdit::default());
    }

    /// Takes back what was expected of a submission.
    pub(crate) fn refused(&mut self, ticket: Ticket) {
        let (step, goes_back) = match self.reversals.iter().find(|it| it.0 == ticket) {
            Some((_, Action::Undo)) => (Some(self.history.redo_edit()), false),
            Some(_) => (Some(self.history.undo_edit()), true),
            None => (self.history.forget(ticket), true),
        };
        self.move_box(step, goes_back);
    }
}
