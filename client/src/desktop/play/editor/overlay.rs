//! What the editor shows over the world: previews, what floats, and the tool's tip.

use eframe::egui::CursorIcon;
use lifepool_protocol::{Figure, Ghost, common::area};

use super::{Editor, Tool, gesture::Gesture};
use crate::desktop::play::{painter::WorldPainter, world::World};
use crate::desktop::render::{Cell, Viewport};

/// In pixels for a cell.
const SMALLEST_TO_PAINT: f32 = 1.0 / 64.0;

impl Editor {
    fn pending_figures(&self, world: &World) -> Vec<Figure> {
        [self.drafted_figures(world), self.dragged_figures(world)].concat()
    }

    /// The cell that a press would use the tool on.
    fn hovered_cell(&self, viewport: &Viewport) -> Option<Cell> {
        let is_free = self.gesture.is_none() && !self.is_floating() && self.claim.is_none();
        viewport.pointed_cell().filter(|_| is_free)
    }

    pub(crate) fn reconnected(&mut self) {
        self.previews.reconnected();
    }

    pub(crate) fn receive_preview(&mut self, world: &World, id: u32, ghost: Option<Ghost>) {
        self.previews.receive(world, id, ghost);
    }

    /// Asks the server for previews.
    pub(crate) fn update(&mut self, world: &World, viewport: &Viewport) {
        self.tools.set_hexagonal(world.palette.hexagonal);
        self.is_far_away = viewport.camera().scale < SMALLEST_TO_PAINT;
        let (mut figures, tool) = (self.pending_figures(world), self.tool(world));
        let shared = if self.draft().is_on() { figures.clone() } else { Vec::new() };
        if let Some(at) = self.hovered_cell(viewport).filter(|_| tool == Tool::Flood) {
            figures.extend(self.tools.figures((tool, self.tools.species()), &[at], world.area()));
        }
        self.previews.update(world, figures, shared);
    }

    pub(crate) fn cursor_icon(&self, world: &World) -> CursorIcon {
        match self.tool(world) {
            _ if self.is_panning() => CursorIcon::Grabbing,
            _ if self.claim.is_some() => CursorIcon::Cell,
            Tool::Hand => CursorIcon::Grab,
            _ if self.is_floating() => CursorIcon::Move,
            Tool::Select | Tool::Eyedropper => CursorIcon::Cell,
            _ => CursorIcon::Crosshair,
        }
    }

    pub(crate) fn paint(&self, on: &WorldPainter, viewport: &Viewport) {
        let (world, tool, chosen) = (on.world, self.tool(on.world), self.tools.species());
        self.previews.paint(on, &self.pending_figures(world));
        if let Some(Gesture::Stroke { pen, path, sent, .. }) = &self.gesture
            && (sent.is_none() || path.len() > 1)
        {
            self.tools.strokes(*pen, path, world.area()).iter().for_each(|it| on.stroke(it, 1.0));
        }
        let replaced = self.selection.floating_area().filter(|_| self.tools.replaces());
        self.selection.source().into_iter().chain(replaced).for_each(|area| on.fill(area, 0, 0.8));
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
