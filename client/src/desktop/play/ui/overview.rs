//! The minimap, the population graph and the counts.

use eframe::egui::{
    Align2, Context, FontId, Rect, Role, ScrollArea, Sense, Stroke, StrokeKind, Ui, WidgetInfo,
    vec2,
};
use lifepool_client::protocol::common::area;
use lifepool_client::protocol::common::controls::Action;

use crate::desktop::look;
use crate::desktop::play::subscription::MINIMAP_WINDOW;
use crate::desktop::play::{Play, cell_at};
use crate::desktop::view::Camera;

const WIDTH: f32 = 220.0;

/// A round number that is no less. It changes seldom, so the lines rest.
fn ceiling_of(most: u64) -> u64 {
    let power = 10u64.pow(most.max(10).ilog10());
    power.saturating_mul(
        [1, 2, 5].into_iter().find(|it| most <= power.saturating_mul(*it)).unwrap_or(10),
    )
}

impl Play {
    pub(super) fn show_overview(&mut self, ctx: &Context) {
        let above = self.above_dock();
        look::bar(ctx, "Overview switch", Align2::RIGHT_BOTTOM, vec2(0.0, above), |ui| {
            self.offer(ui, &[Action::Inspect, Action::Overview])
        });
        if !self.sight.is_open {
            return;
        }
        look::bar(ctx, "Overview", Align2::RIGHT_BOTTOM, vec2(0.0, above + look::BAR), |ui| {
            ui.vertical(|ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.spacing_mut().interact_size.y = 0.0;
                let room = ui.content_rect().height() - above - 2.0 * look::BAR - 3.0 * look::GAP;
                ScrollArea::vertical().max_height(room).min_scrolled_height(room).show(ui, |ui| {
                    self.show_minimap(ui);
                    self.show_graph(ui);
                    self.show_counts(ui);
                });
            });
        });
    }

    fn show_minimap(&mut self, ui: &mut Ui) {
        let (place, response) = ui.allocate_exact_size(vec2(WIDTH, 124.0), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
        let camera = Camera::fitted(self.seen.replica.size(), place, ui.pixels_per_point());
        let (painter, hold) = (ui.painter_at(place), self.calm_hold());
        self.sight.minimap.paint(
            &painter,
            camera,
            (&self.seen.replica, MINIMAP_WINDOW),
            &self.colors,
            hold,
        );
        if let Some(seen) =
            area::overlap(self.viewport.camera().cells_in(self.viewport.clearing), self.whole())
        {
            painter.rect_stroke(
                camera.place(seen),
                0,
                Stroke::new(1.0, look::ACCENT),
                StrokeKind::Inside,
            );
        }
        if let Some(pointer) = response.interact_pointer_pos() {
            self.viewport.center_on(camera.to_world(pointer));
        }
        let cell = self.pointed_at().map(cell_at).filter(|cell| area::covers(self.whole(), *cell));
        let text = cell.and_then(|[x, y]| {
            let species = self
                .seen
                .palette
                .species
                .get(usize::from(self.seen.replica.get(x as u32, y as u32)))?;
            Some(format!("x {x}, y {y} · {}", species.name))
        });
        look::note(
            ui,
            text.unwrap_or_else(|| {
                format!("{} × {} cells", self.seen.world.width, self.seen.world.height)
            }),
        );
    }

    fn show_graph(&self, ui: &mut Ui) {
        let (place, response) = ui.allocate_exact_size(vec2(WIDTH, 72.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Population graph"));
        let (painter, history) = (ui.painter(), &self.sight.counts);
        painter.rect_filled(place, look::RADIUS / 2, look::WELL);
        let Some(((first, _), (last, _))) = history.first().zip(history.last()) else { return };
        let most = history.iter().flat_map(|(_, counts)| counts.iter().skip(1)).max();
        let (ceiling, plot) = (ceiling_of(most.copied().unwrap_or(0)), place.shrink(3.0));
        for (species, color) in self.colors.iter().enumerate().skip(1) {
            let count = |counts: &[u64]| counts.get(species).copied().unwrap_or(0);
            let point = |across: f32, counts: &[u64]| {
                plot.lerp_inside(vec2(across, 1.0 - count(counts) as f32 / ceiling as f32))
            };
            let points = match &history[..] {
                _ if history.iter().all(|(_, counts)| count(counts) == 0) => continue,
                [(_, only)] => vec![point(0.0, only), point(1.0, only)],
                all => all
                    .iter()
                    .map(|(at, counts)| point((at - first) as f32 / (last - first) as f32, counts))
                    .collect(),
            };
            painter.line(points, Stroke::new(1.5, *color));
        }
        painter.text(
            plot.min,
            Align2::LEFT_TOP,
            look::grouped(ceiling),
            FontId::proportional(10.0),
            look::MUTED,
        );
    }

    fn show_counts(&self, ui: &mut Ui) {
        let Some((_, counts)) = self.sight.counts.last() else { return };
        for ((species, color), count) in
            self.seen.palette.species.iter().zip(&self.colors).zip(counts).skip(1)
        {
            let (row, response) = ui.allocate_exact_size(vec2(WIDTH, 15.0), Sense::hover());
            let (name, count) = (look::capitalized(&species.name), look::grouped(*count));
            response.widget_info(|| {
                WidgetInfo::labeled(Role::ListItem, true, format!("{name}: {count}"))
            });
            let (painter, font, row) =
                (ui.painter(), FontId::proportional(look::SMALL), row.shrink2(vec2(4.0, 0.0)));
            painter.rect_filled(
                Rect::from_center_size(row.left_center() + vec2(5.0, 0.0), vec2(10.0, 10.0)),
                2,
                *color,
            );
            painter.text(
                row.left_center() + vec2(16.0, 0.0),
                Align2::LEFT_CENTER,
                name,
                font.clone(),
                look::MUTED,
            );
            painter.text(row.right_center(), Align2::RIGHT_CENTER, count, font, look::TEXT);
        }
    }
}
