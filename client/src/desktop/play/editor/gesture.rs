//! One drag of a tool, by mouse or by keyboard.

use eframe::egui::{PointerButton, Pos2, Vec2};
use lifepool_protocol::{Area, Figure, Intent, common::area, limits::MAX_SIDE};

use super::{Editor, Tool, shift, tools::Pen, undo_history::WorldEdit};
use crate::desktop::render::{Cell, Point, Viewport, cell_at, middle_of, nearest_in, with_margin};
use crate::desktop::{net::Ticket, play::world::World};

const PAN_POINTS: f32 = 24.0;
/// With this many submissions on their way, the server is not answering.
const MOST_IN_FLIGHT: usize = 128;
/// A stroke is then sent in pieces of this many moves, or a piece a frame would fill the queue.
const MOVES_PER_WAITING_PIECE: usize = 256;
/// A drafted stroke follows no more moves than this, which is more than a draft holds.
const MOST_POINTS: usize = 16_384;

pub(super) enum Gesture {
    /// Paints while it moves. `path` is what has not been sent, after the last cell that has.
    /// `sent` is its first piece.
    Stroke { pen: Pen, id: u32, path: Vec<Cell>, sent: Option<Ticket> },
    /// Shows a ghost, and draws when it ends.
    Drawing { pen: Pen, path: Vec<Cell> },
    /// With what was selected before.
    Selecting { from: Cell, before: Option<Area> },
    /// Moves a selection, or a pattern that floats.
    Moving { from: Cell, middle: Point },
    /// Marks a plot.
    Claiming(Cell),
    /// The eyedropper.
    Picking(Cell),
    /// Moves the view.
    Panning,
}

/// Far beyond any world, a drag goes no further.
fn reachable_cell(world: &World, at: Point) -> Cell {
    let margin = if world.is_endless { 0 } else { MAX_SIDE / 2 };
    nearest_in(with_margin(world.area(), margin), cell_at(at))
}

impl Editor {
    /// The secondary button erases, and any other but the primary pans.
    pub(crate) fn begin_gesture(&mut self, world: &World, at: Point, button: PointerButton) {
        self.finish_gesture(world);
        let tool = self.tool(world);
        let pen = match button {
            PointerButton::Primary if tool != Tool::Eraser => (tool, self.tools.species()),
            PointerButton::Primary | PointerButton::Secondary => (tool, 0),
            _ => return self.gesture = Some(Gesture::Panning),
        };
        let (from, id) = (reachable_cell(world, at), fastrand::u32(..));
        let selected = self.selection.area(world).filter(|it| area::covers(*it, from));
        let floating = self.selection.placement().map(|it| it.position());
        let held = floating.or(selected.filter(|_| tool == Tool::Select).map(middle_of));
        self.gesture = Some(match (held.filter(|_| world.can_paint()), tool) {
            _ if let Some(claim) = &mut self.claim => {
                claim.press(world, from);
                Gesture::Claiming(from)
            }
            (Some(middle), _) => Gesture::Moving { from, middle },
            (_, Tool::Hand) => Gesture::Panning,
            (_, Tool::Select) => Gesture::Selecting { from, before: self.selection.mark(None) },
            (_, Tool::Eyedropper) => Gesture::Picking(from),
            _ if tool.is_brush() && self.is_far_away => {
                return world.toasts.warn("Zoom in to paint. From here, you would not see it.");
            }
            _ if tool.is_brush() && !self.draft().is_on() => {
                Gesture::Stroke { pen, id, path: vec![from], sent: None }
            }
            _ => Gesture::Drawing { pen, path: vec![from] },
        });
        self.move_gesture(world, at);
    }

    fn move_gesture(&mut self, world: &World, at: Point) {
        let (cell, is_floating) = (reachable_cell(world, at), self.is_floating());
        match &mut self.gesture {
            Some(
                Gesture::Stroke { pen: (tool, _), path, .. }
                | Gesture::Drawing { pen: (tool, _), path },
            ) => {
                path.truncate(if tool.is_brush() { MOST_POINTS } else { 1 });
                // Lines are worked out cell by cell, so no leg of one may be of any length.
                let from = path.last().filter(|_| tool.is_brush() || *tool == Tool::Line);
                let near = from.map(|from| with_margin(area::between(*from, *from), MAX_SIDE));
                let cell = near.map_or(cell, |near| nearest_in(near, cell));
                if path.last() != Some(&cell) {
                    path.push(cell);
                }
            }
            Some(Gesture::Selecting { from, .. })
                if self.selection.area(world).is_some() || *from != cell =>
            {
                self.selection.mark(Some(area::between(*from, cell)));
            }
            &mut Some(Gesture::Moving { from, middle }) if from != cell || is_floating => {
                let Some(placement) = self.lift(world) else {
                    self.gesture = None;
                    return;
                };
                placement.middle = middle + shift::between(cell, from);
                self.selection.follow(world, at);
            }
            Some(Gesture::Claiming(from)) if let Some(claim) = &mut self.claim => {
                claim.drag(world, *from, cell);
            }
            Some(Gesture::Picking(picked)) => *picked = cell,
            _ => {}
        }
    }

    /// The mouse takes over from the keyboard. It is `free` unless it is over a control.
    pub(crate) fn move_mouse(&mut self, world: &World, view: &mut Viewport, to: Pos2, free: bool) {
        view.hide_key_cursor();
        view.set_mouse((free || self.gesture.is_some()).then_some(to));
        self.move_gesture(world, view.camera().point_under(to));
        if free {
            self.selection.follow(world, view.camera().point_under(to));
        }
    }

    /// An arrow key moves what is in hand: a floating pattern, the view, or else the cursor.
    pub(crate) fn steer(&mut self, world: &World, viewport: &mut Viewport, by: Vec2) {
        if let Some(placement) = self.selection.placement() {
            placement.middle = placement.position() + [by.x, by.y];
        } else if self.tool(world) == Tool::Hand {
            viewport.pan(-by * PAN_POINTS);
        } else {
            self.move_gesture(world, viewport.move_key_cursor(by));
        }
    }

    /// Sends what a stroke has covered since the last call, unless that is better joined with more.
    pub(crate) fn send_stroke(&mut self, world: &World) {
        let Some(Gesture::Stroke { path, .. }) = &self.gesture else { return };
        let is_answering = world.is_connected() && world.session().unanswered() < MOST_IN_FLIGHT;
        if is_answering || path.len() >= MOVES_PER_WAITING_PIECE {
            self.flush_stroke(world);
        }
    }

    fn flush_stroke(&mut self, world: &World) {
        if let Some(Gesture::Stroke { pen, id, path, sent }) = &mut self.gesture
            && (sent.is_none() || path.len() > 1)
        {
            for paint in self.tools.strokes(*pen, path, world.area()) {
                let Some(ticket) = world.submit_in(Some(*id), paint.clone().into()) else { break };
                self.previews.predict(ticket, paint);
                if sent.is_none() {
                    *sent = Some(ticket);
                    self.history.edited(WorldEdit { ticket: *sent, ..WorldEdit::default() });
                }
            }
            path.drain(..path.len().saturating_sub(1));
        }
    }

    /// A resize has moved the cells this far. The view jumps to fit the new size, so the rest of a
    /// drag would land somewhere else.
    pub(super) fn interrupt_gesture(&mut self, world: &World, by: Cell) {
        match &mut self.gesture {
            Some(
                Gesture::Stroke { pen: (tool, _), path, .. }
                | Gesture::Drawing { pen: (tool, _), path },
            ) if tool.is_brush() => {
                path.iter_mut().for_each(|cell| *cell = shift::cell(*cell, by));
                self.finish_gesture(world);
            }
            _ => _ = self.cancel_gesture(world),
        }
    }

    pub(crate) fn finish_gesture(&mut self, world: &World) {
        self.flush_stroke(world);
        let figures = self.dragged_figures(world);
        match self.gesture.take() {
            None => return,
            Some(Gesture::Moving { .. }) if self.is_floating() => self.place(world),
            Some(Gesture::Moving { .. }) => _ = self.selection.mark(None),
            Some(Gesture::Picking(cell)) if area::covers(world.area(), cell) => {
                self.choose_species(world, world.replica.get_at(cell));
            }
            Some(_) => self.draw(world, figures),
        }
        self.tools.renew_seed();
    }

    /// Leaves no trace of it, and tells whether there was one.
    pub(crate) fn cancel_gesture(&mut self, world: &World) -> bool {
        match self.gesture.take() {
            None => return false,
            Some(Gesture::Stroke { id, sent: Some(ticket), .. }) => {
                world.submit_in(Some(id), Intent::Undo);
                self.history.forget(ticket);
            }
            Some(Gesture::Selecting { before, .. }) => _ = self.selection.mark(before),
            Some(Gesture::Moving { .. }) => _ = self.dismiss(),
            Some(_) => {}
        }
        true
    }

    /// What the drag would draw if it ended now.
    pub(super) fn dragged_figures(&self, world: &World) -> Vec<Figure> {
        let Some(Gesture::Drawing { pen, path }) = &self.gesture else { return vec![] };
        self.tools.figures(*pen, path, world.area())
    }
}
