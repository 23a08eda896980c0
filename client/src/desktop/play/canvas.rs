//! The world itself, and the mouse on it.

use eframe::egui::{
    Color32, Event, MouseWheelSource, MouseWheelUnit, Painter, Rect, Response, Shape, Stroke,
    StrokeKind, pos2, vec2,
};
use lifepool_protocol::{Player, PlayerId, common::area};

use super::chat::{self, Chat};
use super::{editor::Editor, painter::WorldPainter, subscription::VIEW_WINDOW, world::World};
use crate::desktop::render::{Camera, CellLayer, Viewport, cell_at, hold_at};
use crate::desktop::widgets;

/// Grid lines fade in between these widths of a cell, in points.
const GRID_FADE: [f32; 2] = [7.0, 18.0];

/// The cells, and what the editor shows over them.
pub(super) fn paint(on: &WorldPainter, cells: &mut CellLayer, view: &Viewport, editor: &Editor) {
    let WorldPainter { ref painter, camera, world } = *on;
    cells.paint(painter, camera, (&world.replica, VIEW_WINDOW), world.colors(), calm_hold(world));
    let inside =
        WorldPainter { painter: painter.with_clip_rect(camera.place(world.area())), ..*on };
    if world.rewind.is_in_past() {
        on.border(world.area(), (2.0, widgets::PAST), StrokeKind::Outside);
    } else {
        on.border(world.area(), widgets::BORDER, StrokeKind::Outside);
        editor.paint(&inside, view);
    }
    paint_grid(&inside.painter, camera);
    if let Some(area) = editor.selection().floating_area().or(editor.selection().area(world)) {
        on.dashed_border(area, widgets::ACCENT);
    }
    if let Some(cell) = view.key_cursor() {
        on.border(area::between(cell, cell), (2.0, widgets::ACCENT), StrokeKind::Outside);
    }
}

/// Calm mode leaves a world alone while it stands still, so that it shows its true cells.
pub(super) fn calm_hold(world: &World) -> Option<u8> {
    let rewind = &world.rewind;
    let is_moving = if rewind.is_in_past() { rewind.is_playing() } else { !world.info.paused };
    (is_moving && world.services.profile.read().calm).then(|| hold_at(world.info.speed))
}

/// Goes through the events one by one, so that a quick stroke keeps its course and its ends.
pub(super) fn handle_pointer(
    canvas: &Response,
    has_dialog: bool,
    world: &World,
    viewport: &mut Viewport,
    editor: &mut Editor,
    chat: &mut Chat,
) {
    let ctx = world.ctx();
    let is_on_canvas =
        |at| !has_dialog && ctx.layer_id_at(at).is_none_or(|it| it == canvas.layer_id);
    for event in ctx.input(|input| input.events.clone()) {
        match event {
            Event::PointerMoved(at) => editor.move_mouse(world, viewport, at, is_on_canvas(at)),
            Event::PointerButton { pos, button, pressed: true, modifiers } if is_on_canvas(pos) => {
                ctx.memory_mut(|it| it.focused().map(|id| it.surrender_focus(id)));
                editor.move_mouse(world, viewport, pos, true);
                let at = viewport.camera().to_world(pos);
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
        let (color, corner) = (widgets::color(&player.color), camera.place(draft.ghost.area).min);
        on.dashed_border(draft.ghost.area, color);
        let text = format!("{}'s draft", player.name);
        widgets::paint_tag(painter, corner - vec2(0.0, 22.0), &text, color);
    }
    for (cursor, player) in world.cursors.iter().filter_map(|it| Some((it, other(it.player)?))) {
        let (color, tip) =
            (widgets::color(&player.color), camera.to_screen(pos2(cursor.x, cursor.y)));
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
    let corner = |x: i32, y: i32| camera.to_screen(pos2(x as f32, y as f32));
    for left in (cells.x..).take(cells.width as usize).map(|x| corner(x, 0).x) {
        painter.rect_filled(Rect::from_x_y_ranges(left..=left + pixel, place.y_range()), 0, color);
    }
    for top in (cells.y..).take(cells.height as usize).map(|y| corner(0, y).y) {
        painter.rect_filled(Rect::from_x_y_ranges(place.x_range(), top..=top + pixel), 0, color);
    }
}
