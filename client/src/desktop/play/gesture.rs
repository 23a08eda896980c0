//! One drag of a tool, by mouse or by keyboard, and where its figures go.

use eframe::egui::{Pos2, Vec2, vec2};
use lifepool_client::protocol::common::area;
use lifepool_client::protocol::limits::{MAX_FIGURES, MAX_REQUEST_BYTES, MAX_SIDE};
use lifepool_client::protocol::{Area, Figure, Intent, encode};

use super::{Cell, Play, Tool, cell_at, middle_of};

/// Room for the fields around the figures.
const ENVELOPE_BYTES: usize = 256;
/// A drafted stroke follows no more moves than this, which is more than a draft holds.
const MOST_POINTS: usize = 16_384;

pub(super) enum Gesture {
    /// Paints while it moves. `path` is what has not been sent, after the last cell that has.
    Stroke {
        tool: Tool,
        species: u8,
        id: u32,
        path: Vec<Cell>,
        has_sent: bool,
    },
    /// Shows a ghost, and draws when it ends.
    Drawing {
        tool: Tool,
        species: u8,
        path: Vec<Cell>,
    },
    Marking {
        from: Cell,
        before: Option<Area>,
    },
    /// Moves a selection, or a pattern that floats.
    Carrying {
        from: Cell,
        area: Area,
    },
    Picking(Cell),
    Panning,
}

/// A larger request would cost the connection.
pub(super) fn fit_in_request(figures: &[Figure]) -> bool {
    figures.len() <= MAX_FIGURES && encode(&figures).len() + ENVELOPE_BYTES <= MAX_REQUEST_BYTES
}

/// Far beyond any world, a drag goes no further.
fn reachable_cell(at: Pos2) -> Cell {
    cell_at(at).map(|it| it.clamp(-(MAX_SIDE as i32) / 2, MAX_SIDE as i32 * 3 / 2))
}

impl Play {
    pub(super) fn begin_gesture(&mut self, at: Pos2, erases: bool) {
        self.finish_gesture();
        let (cell, tool) = (reachable_cell(at), self.tool());
        let species = if erases || tool == Tool::Eraser { 0 } else { self.tools.species };
        let floating = self.floating.as_ref().map(|floating| floating.area());
        let grabbed = floating
            .or(self.selection().filter(|it| tool == Tool::Select && area::covers(*it, cell)));
        self.gesture = Some(match (grabbed.filter(|_| self.can_paint()), tool) {
            (Some(area), _) => Gesture::Carrying { from: cell, area },
            (_, Tool::Hand) => Gesture::Panning,
            (_, Tool::Select) => Gesture::Marking { from: cell, before: self.marked.take() },
            (_, Tool::Eyedropper) => Gesture::Picking(cell),
            _ if tool.is_brush() && self.draft.is_none() => Gesture::Stroke {
                tool,
                species,
                id: fastrand::u32(..),
                path: vec![cell],
                has_sent: false,
            },
            _ => Gesture::Drawing { tool, species, path: vec![cell] },
        });
        self.move_gesture(at);
    }

    pub(super) fn move_gesture(&mut self, at: Pos2) {
        let cell = reachable_cell(at);
        match &mut self.gesture {
            Some(Gesture::Stroke { tool, path, .. } | Gesture::Drawing { tool, path, .. }) => {
                path.truncate(if tool.is_brush() { MOST_POINTS } else { 1 });
                if path.last() != Some(&cell) {
                    path.push(cell);
                }
            }
            Some(Gesture::Marking { from, .. }) if self.marked.is_some() || *from != cell => {
                self.marked = Some(area::between(*from, cell));
            }
            &mut Some(Gesture::Carrying { from, area }) => {
                let shift = vec2((cell[0] - from[0]) as f32, (cell[1] - from[1]) as f32);
                if shift != Vec2::ZERO && self.floating.is_none() && !self.lift() {
                    self.gesture = None;
                }
                let world = self.seen.replica.size();
                match &mut self.floating {
                    // A lifted selection has a place of its own, so it does not jump to the pointer.
                    Some(floating) if floating.origin.is_some() => {
                        floating.middle = middle_of(area) + shift
                    }
                    Some(floating) => floating.follow(at, world),
                    None => {}
                }
            }
            Some(Gesture::Picking(picked)) => *picked = cell,
            _ => {}
        }
    }

    /// Sends what a stroke has covered since the last call.
    pub(super) fn send_stroke(&mut self) {
        let world = self.whole();
        let Some(Gesture::Stroke { tool, species, id, path, has_sent }) = &mut self.gesture else {
            return;
        };
        if *has_sent && path.len() < 2 {
            return;
        }
        let (id, strokes) = (*id, self.tools.strokes(*tool, *species, path, world));
        *has_sent |= !strokes.is_empty();
        path.drain(..path.len().saturating_sub(1));
        for paint in strokes {
            if let Some(ticket) = self.submit_in(Some(id), paint.clone().into()) {
                self.previews.predict(ticket, paint);
            }
        }
    }

    pub(super) fn finish_gesture(&mut self) {
        self.send_stroke();
        let figures = self.dragged_figures();
        match self.gesture.take() {
            None => return,
            Some(Gesture::Carrying { .. }) if self.floating.is_some() => self.place(),
            Some(Gesture::Carrying { .. }) => self.marked = None,
            Some(Gesture::Picking(cell)) if area::covers(self.whole(), cell) => {
                self.choose_species(self.seen.replica.get(cell[0] as u32, cell[1] as u32));
            }
            Some(_) => self.draw(figures),
        }
        self.tools.seed = fastrand::u32(..);
    }

    /// Leaves no trace of it.
    pub(super) fn cancel_gesture(&mut self) {
        match self.gesture.take() {
            Some(Gesture::Stroke { has_sent: true, .. }) => _ = self.submit(Intent::Undo),
            Some(Gesture::Marking { before, .. }) => self.marked = before,
            Some(Gesture::Carrying { .. }) => self.dismiss(),
            _ => {}
        }
    }

    /// What the drag would draw if it ended now.
    pub(super) fn dragged_figures(&self) -> Vec<Figure> {
        match &self.gesture {
            Some(Gesture::Drawing { tool, species, path }) => {
                self.tools.figures(*tool, *species, path, self.whole())
            }
            _ => Vec::new(),
        }
    }

    pub(super) fn drafted_figures(&self) -> Vec<Figure> {
        self.draft.as_deref().unwrap_or_default().concat()
    }

    /// Figures go into the draft if there is one, and otherwise into the world.
    pub(super) fn draw(&mut self, figures: Vec<Figure>) {
        let has_room = fit_in_request(&[self.drafted_figures(), figures.clone()].concat());
        match &mut self.draft {
            _ if figures.is_empty() => {}
            Some(steps) if has_room => steps.push(figures),
            Some(_) => self.toasts.warn("The draft has no room for that. Land it first."),
            None if has_room => self.land(figures),
            None => self.toasts.warn("That is too much to draw at once."),
        }
    }

    pub(super) fn land_draft(&mut self) {
        self.finish_gesture();
        let figures = self.draft.as_mut().map(std::mem::take).unwrap_or_default().concat();
        if !figures.is_empty() {
            self.land(figures);
        }
    }

    fn land(&mut self, figures: Vec<Figure>) {
        let unsent = if self.is_connected { Vec::new() } else { figures.clone() };
        if let Some(ticket) = self.submit(Intent::Draw { figures }) {
            self.previews.unsent.extend(unsent.into_iter().map(|figure| (ticket, figure)));
            self.previews.hold(ticket, self.floating.as_ref().and_then(|floating| floating.view()));
        }
    }

    pub(super) fn choose_tool(&mut self, tool: Tool) {
        self.finish_gesture();
        self.dismiss();
        if !matches!(tool, Tool::Select | Tool::Hand) {
            self.marked = None;
        }
        self.tools.choose(tool);
    }

    /// Also takes up the last tool that can paint with it.
    pub(super) fn choose_species(&mut self, species: u8) {
        self.tools.species = species;
        let paints = |tool: Tool| !tool.switches().is_empty() && tool != Tool::Eraser;
        let tool = self.tools.latest(paints).unwrap_or(Tool::Brush);
        if tool != self.tool() || self.floating.is_some() {
            self.choose_tool(tool);
        }
    }
}
