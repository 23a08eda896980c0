//! Plots on the world, and the one that is being marked.

use eframe::egui::vec2;
use lifepool_protocol::common::area;

use super::plots::{has_wall, name_of, why_not_there};
use crate::desktop::play::{editor::Editor, painter::WorldPainter};
use crate::desktop::{render::Viewport, widgets};

/// In points. A narrower plot has no room for its name.
const NARROWEST_NAMED: f32 = 40.0;

pub(super) fn paint(on: &WorldPainter, viewport: &Viewport, editor: &Editor) {
    let world = on.world;
    for plot in &world.plots {
        let Some(cells) = area::overlap(plot.area, world.area()) else { continue };
        let color = widgets::color(&plot.owner.color);
        let is_pointed_at = viewport.pointed_cell().is_some_and(|cell| area::covers(cells, cell));
        let is_refusing = is_pointed_at && !world.may_paint_in(plot);
        on.tint(cells, color.gamma_multiply(if is_refusing { 0.2 } else { 0.05 }));
        if has_wall(world, plot) {
            on.border(cells, (3.0, color))
        } else {
            on.dashed_border(cells, (1.0, color))
        }
        if is_pointed_at || on.camera.place(cells).width() >= NARROWEST_NAMED {
            let name =
                name_of(world, plot) + if is_refusing { ": you cannot paint here" } else { "" };
            widgets::paint_tag(
                &on.painter,
                on.camera.corners(cells)[0] - vec2(3.0, 23.0),
                &name,
                color,
            );
        }
    }
    if let Some(cells) = editor.claim().and_then(|claim| claim.area()) {
        let color =
            if why_not_there(world, cells).is_some() { widgets::DANGER } else { widgets::ACCENT };
        on.tint(cells, color.gamma_multiply(0.15));
        on.dashed_border(cells, (2.0, color));
    }
}
