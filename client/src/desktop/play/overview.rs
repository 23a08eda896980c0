//! The minimap, the population graph and the counts.

use eframe::egui::{Align2, FontId, Rect, Role, ScrollArea, Sense, Stroke, Ui, WidgetInfo, vec2};
use lifepool_protocol::{Area, Request, common::area, limits::MAX_SPECIES};

use super::{games, subscription::MINIMAP_WINDOW, world::World};
use crate::desktop::render::{Camera, CellLayer, Viewport, draw_border, nearest_in};
use crate::desktop::{net::Throttle, widgets};

const WIDTH: f32 = 220.0;
const COUNT_MS: u64 = 200;
/// Half a minute's worth.
const MOST_COUNTS: usize = 150;

/// It exists while it is open.
#[derive(Default)]
pub(super) struct Overview {
    minimap: CellLayer,
    /// Each with its generation, the latest last.
    counts: Vec<(u64, Vec<u64>)>,
    counts_asked: Throttle<[u64; 2]>,
    rewrites: Option<u64>,
}

/// A round number that is no less. It changes seldom, so the lines rest.
fn ceiling_of(most: u64) -> u64 {
    let power = 10u64.pow(most.max(10).ilog10());
    let mut steps = [1, 2, 5, 10].into_iter().map(|it| power.saturating_mul(it));
    steps.find(|it| most <= *it).unwrap_or(most)
}

/// What the minimap shows. In an endless world it grows in steps, so that the map rests.
pub(super) fn mapped_area(world: &World) -> Area {
    let home = world.shape().home();
    let Some(cells) = world.bounds.filter(|it| !area::contains(home, *it)) else { return home };
    let all = area::around(home, cells);
    let step = (all.width.max(all.height) / 4).next_power_of_two() as i32;
    let first = [all.x, all.y].map(|at| at & -step);
    area::between(first, nearest_in(world.area(), area::end(all).map(|at| (at - 1) | (step - 1))))
}

impl Overview {
    /// A count of the past ends the graph there, and one of the same generation corrects it.
    pub(super) fn receive_counts(&mut self, generation: u64, counts: Vec<u64>) {
        self.counts.retain(|(earlier, _)| *earlier < generation);
        self.counts.push((generation, counts));
        self.counts.drain(..self.counts.len().saturating_sub(MOST_COUNTS));
    }

    /// An undo changes the past, so the counts since then never happened.
    pub(super) fn follow_rewrites(&mut self, rewrites: u64, rewritten_from: u64) {
        if let Some(before) = self.rewrites.replace(rewrites).filter(|it| *it != rewrites) {
            // Only the latest rewrite says how far back it reached.
            let from = if rewrites == before.wrapping_add(1) { rewritten_from } else { 0 };
            self.counts.retain(|(generation, _)| *generation < from);
        }
    }

    /// `above` is how far from the window's lower edge its switch is.
    pub(super) fn show(&mut self, world: &World, viewport: &mut Viewport, above: f32) {
        let ctx = world.ctx();
        if self.counts_asked.passes(ctx, &[world.sync().revision, world.info.rewrites], COUNT_MS) {
            world.session().send(Request::Population);
        }
        let inset = vec2(games::panel_room(world), above + widgets::BAR);
        widgets::bar_at(ctx, "Overview", Align2::RIGHT_BOTTOM, inset, |ui| {
            ui.vertical(|ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().item_spacing.y = 4.0;
                ui.spacing_mut().interact_size.y = 0.0;
                let room =
                    ui.content_rect().height() - above - 2.0 * widgets::BAR - 3.0 * widgets::GAP;
                let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
                scroll.show(ui, |ui| {
                    self.show_minimap(ui, world, viewport);
                    self.show_graph(ui, world);
                    self.show_counts(ui, world);
                });
            });
        });
    }

    fn show_minimap(&mut self, ui: &mut Ui, world: &World, viewport: &mut Viewport) {
        let (place, response) = ui.allocate_exact_size(vec2(WIDTH, 124.0), Sense::click_and_drag());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Minimap"));
        let (ratio, painter) = (ui.pixels_per_point(), ui.painter_at(place));
        let camera =
            Camera::fitted(mapped_area(world), place.shrink(1.0), ratio, world.palette.hexagonal);
        self.minimap.paint(&painter, camera, &world.cells(MINIMAP_WINDOW));
        if let Some(visible) = area::overlap(viewport.visible(), world.area()) {
            draw_border(&painter, camera, visible, Stroke::new(1.0, widgets::ACCENT));
        }
        if let Some(pointer) = response.interact_pointer_pos() {
            viewport.center_on(camera.to_world(pointer));
        }
        let text = match viewport.pointed_cell() {
            Some([x, y]) => {
                format!("x {x}, y {y} · {}", world.name_of(world.replica.get_at([x, y])))
            }
            None if world.is_endless => "An endless world".into(),
            None => format!("{} × {} cells", world.info.width, world.info.height),
        };
        widgets::note(ui, text);
    }

    fn show_graph(&self, ui: &mut Ui, world: &World) {
        let (place, response) = ui.allocate_exact_size(vec2(WIDTH, 72.0), Sense::hover());
        response.widget_info(|| WidgetInfo::labeled(Role::Image, true, "Population graph"));
        let (painter, history) = (ui.painter(), &self.counts);
        painter.rect_filled(place, widgets::RADIUS / 2, widgets::WELL);
        let Some(((first, _), (last, _))) = history.first().zip(history.last()) else { return };
        let most = history.iter().flat_map(|(_, counts)| counts.iter().skip(1)).max();
        let (ceiling, plot) = (ceiling_of(most.copied().unwrap_or(0)), place.shrink(3.0));
        let share = |at: u64| (at - first) as f32 / (last - first) as f32;
        for (species, color) in world.colors().iter().enumerate().skip(1) {
            let count = |counts: &[u64]| counts.get(species).copied().unwrap_or(0);
            let point = |across: f32, counts: &[u64]| {
                plot.lerp_inside(vec2(across, 1.0 - count(counts) as f32 / ceiling as f32))
            };
            let points = match &history[..] {
                _ if history.iter().all(|(_, counts)| count(counts) == 0) => continue,
                [(_, only)] => vec![point(0.0, only), point(1.0, only)],
                all => all.iter().map(|(at, counts)| point(share(*at), counts)).collect(),
            };
            painter.line(points, Stroke::new(1.5, *color));
        }
        let font = FontId::proportional(10.0);
        painter.text(plot.min, Align2::LEFT_TOP, widgets::grouped(ceiling), font, widgets::MUTED);
    }

    fn show_counts(&self, ui: &mut Ui, world: &World) {
        let Some((_, counts)) = self.counts.last() else { return };
        for ((species, color), count) in
            world.palette.species.iter().zip(world.colors()).zip(counts).skip(1)
        {
            if *count == 0 && counts.len() > MAX_SPECIES {
                continue;
            }
            let (row, response) = ui.allocate_exact_size(vec2(WIDTH, 15.0), Sense::hover());
            let (name, count) = (widgets::capitalized(&species.name), widgets::grouped(*count));
            response.widget_info(|| {
                WidgetInfo::labeled(Role::ListItem, true, format!("{name}: {count}"))
            });
            let (painter, font, row) =
                (ui.painter(), FontId::proportional(widgets::SMALL), row.shrink2(vec2(4.0, 0.0)));
            let [swatch, text] = [5.0, 16.0].map(|x| row.left_center() + vec2(x, 0.0));
            painter.rect_filled(Rect::from_center_size(swatch, vec2(10.0, 10.0)), 2, *color);
            painter.text(text, Align2::LEFT_CENTER, name, font.clone(), widgets::MUTED);
            painter.text(row.right_center(), Align2::RIGHT_CENTER, count, font, widgets::TEXT);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_graph_drops_what_an_undo_has_rewritten() {
        let mut overview = Overview::default();
        (0..9).for_each(|generation| overview.receive_counts(generation, vec![]));
        for (rewrites, from, left) in [(3, 1, 9), (4, 6, 6), (4, 6, 6), (6, 5, 0)] {
            overview.follow_rewrites(rewrites, from);
            assert_eq!(overview.counts.len(), left);
        }
    }
}
