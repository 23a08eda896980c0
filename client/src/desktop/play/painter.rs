//! Paints over the world, in cells.

use eframe::egui::{Color32, Painter, Stroke};
use lifepool_protocol::{Area, Paint, common::area, common::stroke};

use super::world::World;
use crate::desktop::render::{self, Camera, Cell};

/// In points. A rim would hide the colour of a smaller cell.
const SMALLEST_WITH_RIM: f32 = 5.0;

pub(super) struct WorldPainter<'a> {
    pub(super) painter: Painter,
    pub(super) camera: Camera,
    pub(super) world: &'a World,
}

impl WorldPainter<'_> {
    pub(super) fn fill(&self, area: Area, species: u8, opacity: f32) {
        self.tint(area, self.world.color_of(species).gamma_multiply(opacity));
    }

    pub(super) fn tint(&self, area: Area, color: Color32) {
        if let Some(area) = area::overlap(area, self.world.area()) {
            render::fill_cells(&self.painter, self.camera, area, color);
        }
    }

    pub(super) fn stroke(&self, paint: &Paint, opacity: f32) {
        let mirrored = |span| stroke::mirrored(span, paint.mirror, self.world.replica.size());
        for (y, span) in stroke::spans(paint).flat_map(mirrored) {
            let row = Area { x: span.start, y, width: span.len() as u32, height: 1 };
            self.fill(row, paint.species, opacity);
        }
    }

    pub(super) fn border(&self, area: Area, stroke: impl Into<Stroke>) {
        render::draw_border(&self.painter, self.camera, area, stroke.into());
    }

    pub(super) fn dashed_border(&self, area: Area, stroke: impl Into<Stroke>) {
        render::draw_dashed_border(&self.painter, self.camera, area, stroke.into());
    }

    /// Tells a cell that the player has placed from the others.
    pub(super) fn rim(&self, cell: Cell, color: Color32) {
        if self.camera.scale / self.camera.ratio >= SMALLEST_WITH_RIM {
            self.border(area::between(cell, cell), (1.5, color));
        }
    }
}
