//! The world itself, and the mouse on it.

use eframe::egui::{
    Color32, Event, MouseWheelSource, MouseWheelUnit, Painter, Rect, Response, Shape, Stroke,
    StrokeKind, vec2,
};
use lifepool_protocol::{Player, PlayerId, common::area};

use super::chat::{self, Chat};
use super::{editor::Editor, games::Games, painter::WorldPainter};
use super::{subscription::VIEW_WINDOW, world::World};
use crate::desktop::render::{Camera, CellLayer, Viewport, cell_at, point};
use crate::desktop::widgets;

/// Grid lines fade in between these widths of a cell, in points.
const GRID_FADE: [f32; 2] = [7.0, 18.0];

/// The cells, and what a game and the editor show over them.
pub(super) fn paint(
    on: &WorldPainter,
    cells: &mut CellLayer,
    view: &Viewport,
    editor: &Editor,
    games: &Games,
) {
    let WorldPainter { ref painter, camera, world } = *on;
    cells.paint(painter, camera, &world.cells(VIEW_WINDOW));
    let tips = if camera.is_hexagonal { camera.scale / camera.ratio / 2.0 } else { 0.0 };
    let place = camera.place(world.area()).expand(tips);
    let inside = WorldPainter { painter: painter.with_clip_rect(place), ..*on };
    if !camera.is_hexagonal {
        paint_grid(&inside.painter, camera);
    }
    if world.rewind.is_in_past() {
        on.border(world.area(), (2.0, widgets::PAST));
    } else {
        on.border(world.area(), widgets::BORDER);
        games.paint(on, view, editor);
        editor.paint(&inside, view);
    }
    if let Some(area) = editor.selection().floating_area().or(editor.selection().area(world)) {
        on.dashed_border(area, (1.0, widgets::ACCENT));
    }
    if let Some(cell) = view.key_cursor() {
        on.border(area::between(cell, cell), (2.0, widgets::ACCENT));
    }
}

/// Goes through the events one by one, so that a quick stroke keeps its course and its ends.
pub(super) fn handle_pointer(
    canvas: &Response,
    is_covered: bool,
    world: &World,
    viewport: &mut Viewport,
    editor: &mut Editor,
    chat: &mut Chat,
) {
    let ctx = world.ctx();
    let is_on_canvas =
        |at| !is_covered && ctx.layer_id_at(at).is_none_or(|it| it == canvas.layer_id);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(at) => editor.move_mouse(world, viewport, at, is_on_canvas(at)),
            Event::PointerButton { pos, button, pressed: true, modifiers } if is_on_canvas(pos) => {
                ctx.memory_mut(|it| it.focused().map(|id| it.surrender_focus(id)));
                editor.move_mouse(world, viewport, pos, true);
                let at = viewport.camera().point_under(pos);
                if chat.set_aiming(false) || modifiers.alt {
                    chat::ping(world, cell_at(at));
                } else {
                    editor.begin_gesture(world, at, button);
                }
            }
            Event::PointerButton { pressed: false, .. } if viewport.key_cursor().is_none() => {
                editor.finish_gesture(world)
            }
            Event::PointerGone => viewport.set_mouse(None),
            Event::MouseWheel { unit, delta, source, modifiers, .. }
                if canvas.hovered() && !modifiers.command =>
            {
                let is_wheel = match source {
                    MouseWheelSource::Unknown => unit == MouseWheelUnit::Line,
                    source => source == MouseWheelSource::Wheel,
                };
                let points = if unit == MouseWheelUnit::Point { delta } else { delta * 40.0 };
                match (is_wheel, modifiers.shift) {
                    (true, false) => viewport.zoom_step(points.y / 40.0, canvas.hover_pos()),
                    (true, true) => viewport.pan(vec2(points.x + points.y, 0.0)),
                    (false, _) => viewport.pan(points),
                }
            }
            _ => {}
        }
    }
    if let Some(touch) = ctx.multi_touch() {
        // A second finger takes back what the first has begun.
        editor.cancel_gesture(world);
        viewport.pan(touch.translation_delta);
    } else if editor.is_panning() {
        viewport.pan(canvas.drag_delta());
    }
    match (ctx.input(|input| input.zoom_delta()), canvas.hover_pos()) {
        (1.0, _) | (_, None) => {}
        (factor, Some(at)) => viewport.zoom(factor, at),
    }
}

/// Their cursors, the outlines of their drafts, and a rim in the colour of one who is followed.
pub(super) fn paint_players(on: &WorldPainter, followed: Option<&Player>) {
    let WorldPainter { ref painter, camera, world } = *on;
    if let Some(player) = followed {
        let rim = Stroke::new(3.0, widgets::color(&player.color));
        painter.rect_stroke(painter.clip_rect(), 0, rim, StrokeKind::Inside);
    }
    if world.rewind.is_in_past() || !world.is_connected() {
        return;
    }
    let other = |id: PlayerId| world.player(id).filter(|_| id != world.you.id);
    for (draft, player) in world.drafts.iter().filter_map(|it| Some((it, other(it.player)?))) {
        let (color, corner) = (widgets::color(&player.color), camera.corners(draft.ghost.area)[0]);
        on.dashed_border(draft.ghost.area, (1.0, color));
        let text = format!("{}'s draft", player.name);
        widgets::paint_tag(painter, corner - vec2(0.0, 22.0), &text, color);
    }
    for (cursor, player) in world.cursors.iter().filter_map(|it| Some((it, other(it.player)?))) {
        let (color, tip) =
            (widgets::color(&player.color), camera.to_screen(point(cursor.x, cursor.y)));
        let arrow = vec![tip, tip + vec2(13.0, 6.0), tip + vec2(6.0, 13.0)];
        painter.add(Shape::convex_polygon(arrow, color, Stroke::new(1.0, widgets::ON_BRIGHT)));
        widgets::paint_tag(painter, tip + vec2(12.0, 12.0), &player.name, color);
    }
}

fn paint_grid(painter: &Painter, camera: Camera) {
    let [first, full] = GRID_FADE;
    let strength = ((camera.scale / camera.ratio - first) / (full - first)).min(1.0);
    if strength <= 0.0 {
        return;
    }
    let (place, pixel) = (painter.clip_rect(), 1.0 / camera.ratio);
    let (cells, color) = (camera.cells_in(place), Color32::GRAY.gamma_multiply(0.14 * strength));
    let corner = |x: i32, y: i32| camera.to_screen(point(x, y));
    for left in (cells.x..).take(cells.width as usize).map(|x| corner(x, cells.y).x) {
        painter.rect_filled(Rect::from_x_y_ranges(left..=left + pixel, place.y_range()), 0, color);
    }
    for top in (cells.y..).take(cells.height as usize).map(|y| corner(cells.x, y).y) {
        painter.rect_filled(Rect::from_x_y_ranges(place.x_range(), top..=top + pixel), 0, color);
    }
}
