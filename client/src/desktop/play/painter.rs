//! Paints over the world, in cells.

use eframe::egui::{Color32, Painter, Shape, Stroke, StrokeKind};
use lifepool_protocol::{Area, Paint, common::stroke};

use super::world::World;
use crate::desktop::render::Camera;

pub(super) struct WorldPainter<'a> {
    pub(super) painter: Painter,
    pub(super) camera: Camera,
    pub(super) world: &'a World,
}

impl WorldPainter<'_> {
    pub(super) fn fill(&self, area: Area, species: u8, opacity: f32) {
        let color = self.world.color_of(species).gamma_multiply(opacity);
        self.painter.rect_filled(self.camera.place(area), 0, color);
    }

    pub(super) fn stroke(&self, paint: &Paint, opacity: f32) {
        let mirrored = |span| stroke::mirrored(span, paint.mirror, self.world.replica.size());
        for (y, span) in stroke::spans(paint).flat_map(mirrored) {
            let row = Area { x: span.start, y, width: span.len() as u32, height: 1 };
            self.fill(row, paint.species, opacity);
        }
    }

    pub(super) fn border(&self, area: Area, stroke: impl Into<Stroke>, kind: StrokeKind) {
        self.painter.rect_stroke(self.camera.place(area), 0, stroke, kind);
    }

    pub(super) fn dashed_border(&self, area: Area, color: Color32) {
        let it =
            self.camera.place(area).expand(0.5).intersect(self.painter.clip_rect().expand(2.0));
        let path = [it.min, it.right_top(), it.max, it.left_bottom(), it.min];
        self.painter.extend(Shape::dashed_line(&path, Stroke::new(1.0, color), 4.0, 3.0));
    }
}
