//! Turns gestures and actions into figures, which go into the draft or the world.

mod draft;
mod gesture;
pub(super) mod placement;
mod previews;
mod selection;
mod tools;

use eframe::egui::{CursorIcon, PointerButton, Pos2, Vec2, ViewportCommand};
use lifepool_protocol::common::{area, controls::Action};
use lifepool_protocol::{Figure, Ghost, Intent, Size};

use super::actions::{ActionState, enabled, switch};
use super::{jobs::Pattern, painter::WorldPainter, world::World};
use crate::desktop::render::{Cell, GhostView, Orientation, Viewport};
pub(super) use draft::Draft;
use gesture::{Gesture, reachable_cell};
pub(super) use tools::{FAMILIES, Tool, Toolbox};
use {draft::fit_in_request, previews::Previews, selection::Selection};

const PAN_POINTS: f32 = 24.0;

#[derive(Default)]
pub(super) struct Editor {
    tools: Toolbox,
    selection: Selection,
    draft: Draft,
    gesture: Option<Gesture>,
    previews: Previews,
    /// The present's species, by which the tools, the draft and a floating pattern are numbered.
    species: Vec<String>,
}

impl Editor {
    pub(super) fn tools(&self) -> &Toolbox {
        &self.tools
    }

    pub(super) fn selection(&self) -> &Selection {
        &self.selection
    }

    pub(super) fn draft(&self) -> &Draft {
        &self.draft
    }

    /// Those who cannot paint can still look around, and select what they want to copy.
    pub(super) fn tool(&self, world: &World) -> Tool {
        let chosen = self.tools.latest(|_| true);
        chosen.filter(|it| world.can_paint() || *it == Tool::Select).unwrap_or(Tool::Hand)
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
        let (is_selected, undo) = (self.selection.area(world).is_some(), &world.undo_state);
        let is_in_hand = self.tool(world).action() == action && !floats;
        Some(match action {
            Undo if self.has_local_undo(world) => enabled(true),
            Undo => ActionState { refusal: undo.no_undo.clone(), ..enabled(world.can_edit()) },
            Redo => ActionState { refusal: undo.no_redo.clone(), ..enabled(world.can_edit()) },
            Copy => enabled(is_selected),
            Cut | Lift | ClearInside | ClearOutside => enabled(is_selected && can_paint),
            Rotate | FlipAcross | FlipDown | Keep => enabled((is_selected || floats) && can_paint),
            Place | Dismiss => enabled(floats && can_paint),
            Paste => enabled(can_paint),
            Draft => switch(self.draft.is_on()).enabled(can_paint),
            Land => enabled(can_paint && !self.draft.is_empty()),
            Discard => enabled(self.draft.is_on()),
            Select | Hand => switch(is_in_hand),
            _ if Tool::of(action).is_some() => switch(is_in_hand).enabled(can_paint),
            _ => self.tools.state(self.tool(world), action)?,
        })
    }

    /// What has not reached the world yet is the latest thing that the player did.
    fn has_local_undo(&self, world: &World) -> bool {
        world.can_paint() && (self.selection.origin().is_some() || !self.draft.is_empty())
    }

    pub(super) fn run(&mut self, world: &World, viewport: &mut Viewport, action: Action) {
        use Action as A;
        let mut turn = |turn: fn(Orientation) -> Orientation| {
            self.selection.lift(world).map(|it| it.orientation = turn(it.orientation))
        };
        match action {
            A::Rotate => _ = turn(Orientation::clockwise),
            A::FlipAcross => _ = turn(Orientation::left_to_right),
            A::FlipDown => _ = turn(Orientation::top_to_bottom),
            A::Undo if self.has_local_undo(world) => match self.selection.origin() {
                Some(_) => _ = self.dismiss(),
                None => self.draft.pop(),
            },
            A::Undo | A::Redo => {
                self.finish_gesture(world);
                world.submit(if action == A::Undo { Intent::Undo } else { Intent::Redo });
            }
            // The past cannot be painted in.
            A::Timeline | A::Back => self.finish_gesture(world),
            A::Press | A::Hold if self.gesture.is_some() => self.finish_gesture(world),
            A::Press if self.is_floating() => _ = world.can_paint().then(|| self.place(world)),
            A::Press | A::Hold => {
                let at = viewport.move_key_cursor(Vec2::ZERO);
                self.begin_gesture(world, at, PointerButton::Primary);
                if action == A::Press && !self.tool(world).spans_cells() {
                    self.finish_gesture(world);
                }
            }
            A::SelectAll => {
                self.choose_tool(world, Tool::Select);
                self.selection.mark(Some(world.area()));
            }
            A::Cut | A::Copy => {
                let Some(rle) = self.selection.to_rle(world) else { return };
                world.ctx().copy_text(rle);
                match action {
                    A::Cut => self.erase_selection(world, false),
                    _ => world.toasts.tell("copied the selection"),
                }
            }
            A::Paste => world.ctx().send_viewport_cmd(ViewportCommand::RequestPaste),
            A::Lift => _ = self.selection.lift(world),
            A::ClearInside => self.erase_selection(world, false),
            A::ClearOutside => self.erase_selection(world, true),
            A::Place => self.place(world),
            A::Dismiss => _ = self.dismiss(),
            A::Draft | A::Land => {
                self.finish_gesture(world);
                let figures = self.draft.take();
                self.land(world, figures, self.selection.ghost());
                self.draft = Draft::new(self.draft.is_on() != (action == A::Draft));
            }
            A::Discard => self.draft = Draft::default(),
            _ if let Some(tool) = Tool::of(action) => self.choose_tool(world, tool),
            _ => self.tools.run(self.tool(world), action),
        }
    }

    fn choose_tool(&mut self, world: &World, tool: Tool) {
        self.finish_gesture(world);
        self.dismiss();
        if !matches!(tool, Tool::Select | Tool::Hand) {
            self.selection.mark(None);
        }
        self.tools.choose(tool);
    }

    /// Also takes up the last tool that can paint with it.
    pub(super) fn choose_species(&mut self, world: &World, species: u8) {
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
        if self.species.starts_with(&old) {
            return false;
        }
        let chosen = old.get(usize::from(self.tools.species()));
        let number = self.species.iter().position(|name| Some(name) == chosen);
        self.tools.set_species(number.unwrap_or(1) as u8);
        if self.dismiss() | !self.draft.take().is_empty() {
            let text = "The species have changed, so what you had not put down yet is gone.";
            world.toasts.warn(text);
        }
        self.gesture = None;
        true
    }

    /// Drops the gesture and the draft.
    pub(super) fn stop_drawing(&mut self) {
        (self.gesture, self.draft) = Default::default();
    }

    /// Tells whether anything was selected.
    pub(super) fn deselect(&mut self, world: &World) -> bool {
        self.selection.area(world).and(self.selection.mark(None)).is_some()
    }

    /// Tells whether anything floated.
    pub(super) fn dismiss(&mut self) -> bool {
        self.selection.dismiss()
    }

    /// Makes it float about `at`, inside a world of this `size` if it fits.
    pub(super) fn hold(&mut self, world: &World, pattern: &Pattern, at: Pos2, size: Size) {
        self.selection.hold(world, pattern);
        self.selection.placement().into_iter().for_each(|placement| placement.follow(at, size));
    }

    pub(super) fn finish_lifting(&mut self, world: &World) {
        if self.selection.finish_lifting(world) {
            self.place(world);
        }
    }

    fn place(&mut self, world: &World) {
        let ghost = self.selection.ghost();
        if let Some(figures) = self.selection.place(self.tools.replaces()) {
            self.draw(world, figures, ghost);
        }
    }

    fn erase_selection(&mut self, world: &World, outside: bool) {
        let erase = self.selection.area(world).map(|area| Figure::Erase { area, outside });
        self.draw(world, Vec::from_iter(erase), None);
    }

    /// Figures go into the draft if there is one, and otherwise into the world.
    fn draw(&mut self, world: &World, figures: Vec<Figure>, ghost: Option<GhostView>) {
        let has_room = fit_in_request(&[self.draft.figures(), figures.clone()].concat());
        match (self.draft.is_on(), has_room) {
            _ if figures.is_empty() => {}
            (true, true) => self.draft.push(figures),
            (true, false) => world.toasts.warn("The draft has no room for that. Land it first."),
            (false, true) => self.land(world, figures, ghost),
            (false, false) => world.toasts.warn("That is too much to draw at once."),
        }
    }

    fn land(&mut self, world: &World, figures: Vec<Figure>, ghost: Option<GhostView>) {
        let unsent = if world.is_connected() { Vec::new() } else { figures.clone() };
        if !figures.is_empty()
            && let Some(ticket) = world.submit(Intent::Draw { figures })
        {
            self.previews.keep(ticket, unsent, ghost);
        }
    }

    /// The secondary button erases, and any other but the primary pans.
    pub(super) fn begin_gesture(&mut self, world: &World, at: Pos2, button: PointerButton) {
        self.finish_gesture(world);
        let tool = self.tool(world);
        let pen = match button {
            PointerButton::Primary if tool != Tool::Eraser => (tool, self.tools.species()),
            PointerButton::Primary | PointerButton::Secondary => (tool, 0),
            _ => return self.gesture = Some(Gesture::Panning),
        };
        let (from, id) = (reachable_cell(at), fastrand::u32(..));
        let selected = self.selection.area(world).filter(|it| area::covers(*it, from));
        let held = self.selection.floating_area().or(selected.filter(|_| tool == Tool::Select));
        self.gesture = Some(match (held.filter(|_| world.can_paint()), tool) {
            (Some(area), _) => Gesture::Moving { from, area },
            (_, Tool::Hand) => Gesture::Panning,
            (_, Tool::Select) => Gesture::Selecting { from, before: self.selection.mark(None) },
            (_, Tool::Eyedropper) => Gesture::Picking(from),
            _ if tool.is_brush() && !self.draft.is_on() => {
                Gesture::Stroke { pen, id, path: vec![from], has_sent: false }
            }
            _ => Gesture::Drawing { pen, path: vec![from] },
        });
        self.move_gesture(world, at);
    }

    fn move_gesture(&mut self, world: &World, at: Pos2) {
        self.gesture.take_if(|gesture| !gesture.move_to(world, &mut self.selection, at));
    }

    /// The mouse takes over from the keyboard. It is `free` unless it is over a control.
    pub(super) fn move_mouse(&mut self, world: &World, view: &mut Viewport, to: Pos2, free: bool) {
        view.hide_key_cursor();
        view.set_mouse((free || self.gesture.is_some()).then_some(to));
        self.move_gesture(world, view.camera().to_world(to));
        if free {
            self.selection.follow(world, view.camera().to_world(to));
        }
    }

    /// An arrow key moves what is in hand: a floating pattern, the view, or else the cursor.
    pub(super) fn steer(&mut self, world: &World, viewport: &mut Viewport, by: Vec2) {
        if let Some(placement) = self.selection.placement() {
            placement.middle += by;
        } else if self.tool(world) == Tool::Hand {
            viewport.pan(-by * PAN_POINTS);
        } else {
            self.move_gesture(world, viewport.move_key_cursor(by));
        }
    }

    /// Sends what a stroke has covered since the last call.
    pub(super) fn send_stroke(&mut self, world: &World) {
        if let Some(Gesture::Stroke { pen, id, path, has_sent }) = &mut self.gesture
            && (!*has_sent || path.len() > 1)
        {
            for paint in self.tools.strokes(*pen, path, world.area()) {
                *has_sent = true;
                if let Some(ticket) = world.submit_in(Some(*id), paint.clone().into()) {
                    self.previews.predict(ticket, paint);
                }
            }
            path.drain(..path.len().saturating_sub(1));
        }
    }

    pub(super) fn finish_gesture(&mut self, world: &World) {
        self.send_stroke(world);
        let figures = self.dragged_figures(world);
        match self.gesture.take() {
            None => return,
            Some(Gesture::Moving { .. }) if self.is_floating() => self.place(world),
            Some(Gesture::Moving { .. }) => _ = self.selection.mark(None),
            Some(Gesture::Picking([x, y])) if area::covers(world.area(), [x, y]) => {
                self.choose_species(world, world.replica.get(x as u32, y as u32));
            }
            Some(_) => self.draw(world, figures, None),
        }
        self.tools.renew_seed();
    }

    /// Leaves no trace of it, and tells whether there was one.
    pub(super) fn cancel_gesture(&mut self, world: &World) -> bool {
        match self.gesture.take() {
            None => return false,
            Some(Gesture::Stroke { id, has_sent: true, .. }) => {
                _ = world.submit_in(Some(id), Intent::Undo)
            }
            Some(Gesture::Selecting { before, .. }) => _ = self.selection.mark(before),
            Some(Gesture::Moving { .. }) => _ = self.dismiss(),
            Some(_) => {}
        }
        true
    }

    /// What the drag would draw if it ended now.
    fn dragged_figures(&self, world: &World) -> Vec<Figure> {
        let Some(Gesture::Drawing { pen, path }) = &self.gesture else { return vec![] };
        self.tools.figures(*pen, path, world.area())
    }

    fn pending_figures(&self, world: &World) -> Vec<Figure> {
        [self.draft.figures(), self.dragged_figures(world)].concat()
    }

    /// The cell that a press would use the tool on.
    fn hovered_cell(&self, viewport: &Viewport) -> Option<Cell> {
        viewport.pointed_cell().filter(|_| self.gesture.is_none() && !self.is_floating())
    }

    pub(super) fn reconnected(&mut self) {
        self.previews.reconnected();
    }

    pub(super) fn receive_preview(&mut self, world: &World, id: u32, ghost: Option<Ghost>) {
        self.previews.receive(world, id, ghost);
    }

    /// Asks the server for previews.
    pub(super) fn update(&mut self, world: &World, viewport: &Viewport) {
        let (mut figures, tool) = (self.pending_figures(world), self.tool(world));
        let shared = if self.draft.is_on() { figures.clone() } else { Vec::new() };
        if let Some(at) = self.hovered_cell(viewport).filter(|_| tool == Tool::Flood) {
            figures.extend(self.tools.figures((tool, self.tools.species()), &[at], world.area()));
        }
        self.previews.update(world, figures, shared);
    }

    pub(super) fn cursor_icon(&self, world: &World) -> CursorIcon {
        match self.tool(world) {
            _ if self.is_panning() => CursorIcon::Grabbing,
            Tool::Hand => CursorIcon::Grab,
            _ if self.is_floating() => CursorIcon::Move,
            Tool::Select | Tool::Eyedropper => CursorIcon::Cell,
            _ => CursorIcon::Crosshair,
        }
    }

    /// The previews, what floats, and the tool's tip.
    pub(super) fn paint(&self, on: &WorldPainter, viewport: &Viewport) {
        let (world, tool, chosen) = (on.world, self.tool(on.world), self.tools.species());
        self.previews.paint(on, &self.pending_figures(world));
        let replaced = self.selection.floating_area().filter(|_| self.tools.replaces());
        self.selection.origin().into_iter().chain(replaced).for_each(|area| on.fill(area, 0, 0.8));
        self.selection.ghost().iter().for_each(|ghost| ghost.paint(&on.painter, on.camera));
        let Some(cell) = self.hovered_cell(viewport) else { return };
        if tool.is_brush() {
            // Empty space would not show on itself.
            let erases = tool == Tool::Eraser || chosen == 0;
            let (species, opacity) = if erases { (1, 0.2) } else { (chosen, 0.5) };
            let tips = self.tools.strokes((tool, species), &[cell], world.area());
            tips.iter().for_each(|tip| on.stroke(tip, opacity));
        } else if tool.spans_cells() && tool != Tool::Select {
            on.fill(area::between(cell, cell), chosen, 0.5);
        }
    }
}
