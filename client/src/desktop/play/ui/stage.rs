//! The world itself, and the mouse on it.

use eframe::egui::{
    Align2, Color32, CursorIcon, Event, FontId, MouseWheelSource, MouseWheelUnit, Painter,
    PointerButton, Pos2, Rect, Response, Role, Sense, Shape, Stroke, StrokeKind, Ui, WidgetInfo,
    vec2,
};
use lifepool_client::protocol::common::area;
use lifepool_client::protocol::{Area, PlayerId};

use crate::desktop::look::{self, BAR, GAP};
use crate::desktop::play::subscription::VIEW_WINDOW;
use crate::desktop::play::{Gesture, Play, Tool, cell_at};
use crate::desktop::view::{Camera, hold_at};

/// Grid lines fade in between these widths of a cell, in points.
const GRID_FADE: [f32; 2] = [7.0, 18.0];

impl Play {
    pub(super) fn show_stage(&mut self, ui: &mut Ui) {
        let window = ui.max_rect();
        let below = self.above_dock() + BAR - GAP;
        let clearing =
            Rect::from_min_max(window.min + vec2(BAR, BAR), window.max - vec2(0.0, below));
        self.viewport.arrange(
            self.seen.replica.size(),
            clearing.shrink(GAP),
            ui.pixels_per_point(),
        );

        let response = ui.allocate_rect(window, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "The world"));
        self.listen_to_pointer(ui, &response);
        if response.hovered() {
            ui.set_cursor_icon(self.cursor_icon());
        }

        let (painter, camera) = (ui.painter(), self.viewport.camera());
        let hold = self.calm_hold();
        self.cells.paint(painter, camera, (&self.seen.replica, VIEW_WINDOW), &self.colors, hold);
        let world = camera.place(self.whole());
        let inside = painter.with_clip_rect(world);
        if !self.rewind.is_in_past() {
            self.send_stroke();
            self.paint_previews(&inside, camera);
        }
        paint_grid(&inside, camera);
        let rim =
            if self.rewind.is_in_past() { Stroke::new(2.0, look::PAST) } else { look::BORDER };
        painter.rect_stroke(world, 0, rim, StrokeKind::Outside);
        self.paint_markers(painter, camera);
        self.paint_pings(painter, camera);
    }

    /// Calm mode leaves a world alone while it stands still, so that it shows its true cells.
    pub(super) fn calm_hold(&self) -> Option<u8> {
        let is_moving = if self.rewind.is_in_past() {
            self.rewind.is_playing()
        } else {
            !self.seen.world.paused
        };
        (is_moving && self.desk.profile.read().calm).then(|| hold_at(self.seen.world.speed))
    }

    fn cursor_icon(&self) -> CursorIcon {
        match self.tool() {
            _ if matches!(self.gesture, Some(Gesture::Panning)) => CursorIcon::Grabbing,
            Tool::Hand => CursorIcon::Grab,
            _ if self.floating.is_some() => CursorIcon::Move,
            Tool::Select | Tool::Eyedropper => CursorIcon::Cell,
            _ => CursorIcon::Crosshair,
        }
    }

    /// Goes through the events one by one, so that a quick stroke keeps its course and its ends.
    fn listen_to_pointer(&mut self, ui: &Ui, stage: &Response) {
        let is_on_stage =
            |at| self.dialog.is_none() && ui.layer_id_at(at).is_none_or(|it| it == stage.layer_id);
        let events: Vec<_> = ui.input(|input| input.events.clone());
        let is_uncovered: Vec<_> =
            events.iter().map(|event| place_of(event).is_some_and(is_on_stage)).collect();
        for (event, is_uncovered) in events.into_iter().zip(is_uncovered) {
            let camera = self.viewport.camera();
            match event {
                Event::PointerMoved(at) => self.point(at, is_uncovered),
                Event::PointerButton { pos, button, pressed: true, modifiers } if is_uncovered => {
                    ui.memory_mut(|memory| {
                        memory.focused().into_iter().for_each(|id| memory.surrender_focus(id))
                    });
                    self.point(pos, true);
                    if std::mem::take(&mut self.chat.is_aiming) || modifiers.alt {
                        self.ping(cell_at(camera.to_world(pos)));
                    } else {
                        self.begin_by(button, camera.to_world(pos));
                    }
                }
                Event::PointerButton { pressed: false, .. } if self.key_cursor.is_none() => {
                    self.finish_gesture()
                }
                Event::PointerGone => self.pointer = None,
                Event::MouseWheel { unit, delta, source, modifiers, .. }
                    if stage.hovered() && !modifiers.command =>
                {
                    let is_wheel = match source {
                        MouseWheelSource::Unknown => unit == MouseWheelUnit::Line,
                        source => source == MouseWheelSource::Wheel,
                    };
                    let points = if unit == MouseWheelUnit::Point { delta } else { delta * 40.0 };
                    match (is_wheel, modifiers.shift) {
                        (true, false) => {
                            self.viewport.zoom_step(points.y / 40.0, stage.hover_pos())
                        }
                        (true, true) => self.viewport.pan(vec2(points.x + points.y, 0.0)),
                        (false, _) => self.viewport.pan(points),
                    }
                }
                _ => {}
            }
        }
        if let Some(touch) = ui.multi_touch() {
            // A second finger takes back what the first has begun.
            self.cancel_gesture();
            self.viewport.pan(touch.translation_delta);
        } else if matches!(self.gesture, Some(Gesture::Panning)) {
            self.viewport.pan(stage.drag_delta());
        }
        match (ui.input(|input| input.zoom_delta()), stage.hover_pos()) {
            (1.0, _) | (_, None) => {}
            (factor, Some(at)) => self.viewport.zoom(factor, at),
        }
    }

    fn begin_by(&mut self, button: PointerButton, at: Pos2) {
        match button {
            PointerButton::Primary => self.begin_gesture(at, false),
            PointerButton::Secondary => self.begin_gesture(at, true),
            _ => {
                self.finish_gesture();
                self.gesture = Some(Gesture::Panning);
            }
        }
    }

    /// The mouse moved, and so takes over from the keyboard.
    fn point(&mut self, on_screen: Pos2, is_uncovered: bool) {
        self.key_cursor = None;
        self.pointer = (is_uncovered || self.gesture.is_some()).then_some(on_screen);
        let at = self.viewport.camera().to_world(on_screen);
        self.move_gesture(at);
        if let Some(floating) = self.floating.as_mut().filter(|_| is_uncovered) {
            floating.follow(at, self.seen.replica.size());
        }
    }

    fn paint_markers(&self, painter: &Painter, camera: Camera) {
        let outline = |area: Area, color| {
            let it = camera.place(area).expand(0.5).intersect(painter.clip_rect().expand(2.0));
            let corners =
                [it.left_top(), it.right_top(), it.right_bottom(), it.left_bottom(), it.left_top()];
            painter.extend(Shape::dashed_line(&corners, Stroke::new(1.0, color), 4.0, 3.0));
        };
        let floating = self.floating.as_ref().map(|floating| floating.area());
        floating.or(self.selection()).into_iter().for_each(|area| outline(area, look::ACCENT));
        if let Some(cell) = self.key_cursor {
            let place = camera.place(area::between(cell, cell));
            painter.rect_stroke(place, 0, Stroke::new(2.0, look::ACCENT), StrokeKind::Outside);
        }
        if let Some(player) = self.sight.following.as_ref().and_then(|it| self.player(it.player)) {
            let rim = Stroke::new(3.0, look::color(&player.color));
            painter.rect_stroke(painter.clip_rect(), 0, rim, StrokeKind::Inside);
        }
        if self.rewind.is_in_past() || !self.is_connected {
            return;
        }
        let other = |id: PlayerId| self.player(id).filter(|_| id != self.seen.you.id);
        for (draft, player) in
            self.seen.drafts.iter().filter_map(|it| Some((it, other(it.player)?)))
        {
            let (color, corner) = (look::color(&player.color), camera.place(draft.ghost.area).min);
            outline(draft.ghost.area, color);
            paint_tag(
                painter,
                corner - vec2(0.0, 22.0),
                &format!("{}'s draft", player.name),
                color,
            );
        }
        for (cursor, player) in
            self.seen.cursors.iter().filter_map(|it| Some((it, other(it.player)?)))
        {
            let (color, tip) =
                (look::color(&player.color), camera.to_screen(Pos2::new(cursor.x, cursor.y)));
            let arrow = vec![tip, tip + vec2(13.0, 6.0), tip + vec2(6.0, 13.0)];
            painter.add(Shape::convex_polygon(arrow, color, Stroke::new(1.0, look::ON_BRIGHT)));
            paint_tag(painter, tip + vec2(12.0, 12.0), &player.name, color);
        }
    }
}

fn place_of(event: &Event) -> Option<Pos2> {
    match *event {
        Event::PointerMoved(pos) | Event::PointerButton { pos, .. } => Some(pos),
        _ => None,
    }
}

pub(super) fn paint_tag(painter: &Painter, corner: Pos2, text: &str, color: Color32) {
    let words =
        painter.layout_no_wrap(text.into(), FontId::proportional(look::SMALL), look::ON_BRIGHT);
    let place = Align2::LEFT_TOP.anchor_size(corner, words.size() + vec2(12.0, 4.0));
    painter.rect_filled(place, look::RADIUS, color);
    painter.galley(place.min + vec2(6.0, 2.0), words, look::ON_BRIGHT);
}

fn paint_grid(painter: &Painter, camera: Camera) {
    let [first, full] = GRID_FADE;
    let strength = ((camera.scale / camera.ratio - first) / (full - first)).min(1.0);
    if strength <= 0.0 {
        return;
    }
    let (place, pixel) = (painter.clip_rect(), 1.0 / camera.ratio);
    let (cells, color) = (camera.cells_in(place), Color32::GRAY.gamma_multiply(0.14 * strength));
    let corner = |x: i32, y: i32| camera.to_screen(Pos2::new(x as f32, y as f32));
    for left in (cells.x..).take(cells.width as usize).map(|x| corner(x, 0).x) {
        painter.rect_filled(Rect::from_x_y_ranges(left..=left + pixel, place.y_range()), 0, color);
    }
    for top in (cells.y..).take(cells.height as usize).map(|y| corner(0, y).y) {
        painter.rect_filled(Rect::from_x_y_ranges(place.x_range(), top..=top + pixel), 0, color);
    }
}
