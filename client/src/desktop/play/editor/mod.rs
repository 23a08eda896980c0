//! Turns gestures and actions into figures, which go into the draft or the world.

mod claim;
mod draft;
mod drawing;
mod gesture;
mod moving;
mod overlay;
mod patch;
pub(super) mod placement;
mod previews;
mod selection;
mod shift;
mod tools;
pub(super) mod undo_history;

use eframe::egui::{PointerButton, Vec2, ViewportCommand};
use lifepool_protocol::{Brush, Figure, Size, common::controls::Action};

use super::actions::{ActionState, enabled, switch};
use super::{jobs::Pattern, world::World};
use crate::desktop::net::Ticket;
use crate::desktop::render::{Cell, Orientation, Point, Viewport};
#[cfg(test)]
pub(super) use draft::Step;
pub(super) use tools::{FAMILIES, Tool, Toolbox};
use {claim::Claim, draft::Draft, gesture::Gesture, moving::SentMove, previews::Previews};
use {selection::Selection, undo_history::UndoHistory};

#[derive(Default)]
pub(super) struct Editor {
    tools: Toolbox,
    selection: Selection,
    history: UndoHistory,
    /// Each undo or redo that the server may still refuse.
    reversals: Vec<(Ticket, Action)>,
    sent_moves: Vec<SentMove>,
    gesture: Option<Gesture>,
    previews: Previews,
    /// While it is there, a drag marks a plot.
    claim: Option<Claim>,
    /// The view is zoomed out too far for a brush.
    is_far_away: bool,
    /// The present's species, by which the tools, the draft and a floating pattern are numbered.
    species: Vec<String>,
    /// Those of the world that the selection and the gesture lie in.
    origin: Cell,
    size: Size,
}

impl Editor {
    pub(super) fn tools(&self) -> &Toolbox {
        &self.tools
    }

    pub(super) fn selection(&self) -> &Selection {
        &self.selection
    }

    pub(super) fn draft(&self) -> &Draft {
        self.history.draft()
    }

    /// Those who cannot paint can still look around, and select what they want to copy.
    pub(super) fn tool(&self, world: &World) -> Tool {
        let chosen = self.tools.latest(|_| true);
        chosen.filter(|it| world.can_paint() || *it == Tool::Select).unwrap_or(Tool::Hand)
    }

    pub(super) fn claim(&self) -> Option<&Claim> {
        self.claim.as_ref()
    }

    pub(super) fn start_claim(&mut self, world: &World) {
        self.finish_gesture(world);
        self.dismiss();
        self.deselect(world);
        self.claim = Some(Claim::default());
    }

    /// Tells whether a plot was being marked.
    pub(super) fn stop_claim(&mut self) -> bool {
        self.claim.take().is_some()
    }

    fn is_floating(&self) -> bool {
        self.selection.floating_area().is_some()
    }

    pub(super) fn is_panning(&self) -> bool {
        matches!(self.gesture, Some(Gesture::Panning))
    }

    pub(super) fn state(&self, world: &World, action: Action) -> Option<ActionState> {
        use Action::*;
        let (can_paint, floats) = (world.can_paint(), self.is_floating());
        let is_selected = self.selection.area(world).is_some();
        let is_lifted = self.selection.source().is_some();
        let is_in_hand = self.tool(world).action() == action && !floats;
        Some(match action {
            Undo | Redo => self.reversal_state(world, action),
            Copy => enabled(is_selected || is_lifted),
            Cut if is_lifted => enabled(can_paint),
            Cut | Lift | ClearInside | ClearOutside => enabled(is_selected && can_paint),
            Rotate | FlipAcross | FlipDown | Keep => enabled((is_selected || floats) && can_paint),
            Place | Dismiss => enabled(floats && can_paint),
            Paste => enabled(can_paint),
            Draft => switch(self.draft().is_on()).enabled(can_paint),
            Land => enabled(can_paint && !self.draft().is_empty()),
            Discard => enabled(self.draft().is_on()),
            Select | Hand => switch(is_in_hand),
            _ if Tool::of(action).is_some() => switch(is_in_hand).enabled(can_paint),
            _ => self.tools.state(self.tool(world), action)?,
        })
    }

    pub(super) fn run(&mut self, world: &World, viewport: &mut Viewport, action: Action) {
        use Action as A;
        let mut turn = |turn: fn(Orientation) -> Orientation| {
            self.lift(world).map(|it| it.orientation = turn(it.orientation))
        };
        match action {
            A::Rotate => _ = turn(Orientation::clockwise),
            A::FlipAcross => _ = turn(Orientation::left_to_right),
            A::FlipDown => _ = turn(Orientation::top_to_bottom),
            A::Undo | A::Redo => self.reverse(world, action),
            // The past cannot be painted in.
            A::Timeline | A::Back => self.finish_gesture(world),
            A::Press | A::Hold if self.gesture.is_some() => self.finish_gesture(world),
            A::Press if self.is_floating() => _ = world.can_paint().then(|| self.place(world)),
            A::Press | A::Hold => {
                let at = viewport.move_key_cursor(Vec2::ZERO);
                self.begin_gesture(world, at, PointerButton::Primary);
                if action == A::Press && !self.tool(world).spans_cells() && self.claim.is_none() {
                    self.finish_gesture(world);
                }
            }
            A::SelectAll => {
                self.choose_tool(world, Tool::Select);
                self.selection.mark(if world.is_endless {
                    world.bounds
                } else {
                    Some(world.area())
                });
            }
            A::Cut | A::Copy => {
                let Some(rle) = self.selection_as_rle(world) else { return };
                world.ctx().copy_text(rle);
                match action {
                    A::Cut => {
                        self.dismiss();
                        self.erase_selection(world, false);
                    }
                    _ => world.toasts.tell("copied the selection"),
                }
            }
            A::Paste => world.ctx().send_viewport_cmd(ViewportCommand::RequestPaste),
            A::Lift => _ = self.lift(world),
            A::ClearInside => self.erase_selection(world, false),
            A::ClearOutside => self.erase_selection(world, true),
            A::Place => self.place(world),
            A::Dismiss => _ = self.dismiss(),
            A::Draft => self.toggle_draft(world),
            A::Land => self.land_draft(world),
            A::Discard => self.discard_draft(world),
            _ if let Some(tool) = Tool::of(action) => self.choose_tool(world, tool),
            _ => self.tools.run(self.tool(world), action),
        }
    }

    fn choose_tool(&mut self, world: &World, tool: Tool) {
        self.finish_gesture(world);
        self.dismiss();
        self.stop_claim();
        if !matches!(tool, Tool::Select | Tool::Hand) {
            self.selection.mark(None);
        }
        self.tools.choose(tool);
    }

    /// Also takes up the last tool that can paint with it.
    pub(super) fn choose_species(&mut self, world: &World, species: u8) {
        if !world.offers(species) {
            return;
        }
        self.tools.set_species(species);
        let paints = |tool: Tool| !tool.switches().is_empty() && tool != Tool::Eraser;
        let tool = self.tools.latest(paints).unwrap_or(Tool::Brush);
        if tool != self.tool(world) || self.is_floating() {
            self.choose_tool(world, tool);
        }
    }

    /// Keeps the chosen species by name when the rules change. Tells whether numbers have changed.
    pub(super) fn follow_species(&mut self, world: &World) -> bool {
        let names = world.palette.species.iter().map(|species| &species.name);
        if world.live.is_some() || names.clone().eq(&self.species) {
            return false;
        }
        let old = std::mem::replace(&mut self.species, names.cloned().collect());
        let of_team = world
            .team()
            .map(|it| Brush::builder().species(world.name_of(it.species)).size(1).build());
        if let Some(brush) = of_team.or(world.info.brush.clone()).filter(|_| old.is_empty()) {
            self.tools.start_with(&brush, &self.species);
        }
        if self.species.starts_with(&old) {
            return false;
        }
        let chosen = old.get(usize::from(self.tools.species()));
        let number = self.species.iter().position(|name| Some(name) == chosen);
        self.tools.set_species(number.unwrap_or(1) as u8);
        if self.dismiss() | self.history.forget_drafts() {
            let text = "The species have changed, so what you had not put down yet is gone.";
            world.toasts.warn(text);
        }
        self.gesture = None;
        true
    }

    /// Keeps what is in hand over the same cells. The draft does that itself.
    pub(super) fn follow_resize(&mut self, world: &World) {
        let by =
            shift::between(std::mem::replace(&mut self.origin, world.origin()), world.origin());
        let is_resized = std::mem::replace(&mut self.size, world.replica.size()) != self.size;
        if by == [0, 0] && !is_resized {
            return;
        }
        self.sent_moves.clear();
        self.previews.follow_resize(by, world.area());
        self.interrupt_gesture(world, by);
        self.selection.follow_resize(world, by);
    }

    /// Tells whether anything was selected.
    pub(super) fn deselect(&mut self, world: &World) -> bool {
        self.selection.area(world).and(self.selection.mark(None)).is_some()
    }

    /// Tells whether anything floated.
    pub(super) fn dismiss(&mut self) -> bool {
        self.selection.dismiss()
    }

    /// Makes it float about `at`, inside the world if it fits.
    pub(super) fn hold(&mut self, world: &World, pattern: &Pattern, at: Point) {
        self.stop_claim();
        self.selection.hold(world, pattern);
        self.selection
            .placement()
            .into_iter()
            .for_each(|placement| placement.follow(at, world.area()));
    }

    fn erase_selection(&mut self, world: &World, outside: bool) {
        let erase = self.selection.area(world).map(|area| Figure::Erase { area, outside });
        self.draw(world, Vec::from_iter(erase));
    }
}
