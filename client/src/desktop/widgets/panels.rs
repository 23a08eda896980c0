//! What holds controls: bars, dialogs, tiles and whole-window messages.

use eframe::egui::{
    Align, Align2, Area, Color32, Context, FontId, Frame, Id, Label, Layout, Modal, Painter, Pos2,
    Rect, Response, RichText, Role, ScrollArea, Sense, Stroke, StrokeKind, TextureHandle, Ui,
    UiBuilder, Vec2, WidgetInfo, pos2, vec2,
};
use lifepool_protocol::common::look as tokens;
use lucide_icons::Icon;

use super::{button::Button, theme::*};

/// Or a pattern of four cells would fill its tile.
const LARGEST_DOT: f32 = 11.0;

pub(crate) fn frame() -> Frame {
    let frame = Frame::new().fill(PANEL).stroke(BORDER).shadow(SHADOW);
    frame.corner_radius(tokens::RADIUS_LARGE).inner_margin(4)
}

/// A row of controls over the world. `inset` moves it up or down, away from the window's edge.
pub(crate) fn bar(ctx: &Context, name: &str, at: Align2, inset: f32, add: impl FnOnce(&mut Ui)) {
    bar_at(ctx, name, at, vec2(0.0, inset), add);
}

/// As [`bar`], and away from the window's side too.
pub(crate) fn bar_at(
    ctx: &Context,
    name: &str,
    at: Align2,
    inset: Vec2,
    add: impl FnOnce(&mut Ui),
) {
    let offset = -at.to_sign() * (Vec2::splat(GAP) + inset);
    let area = Area::new(Id::unique(name)).anchor(at, offset).accessible_name(name);
    area.fade_in(false).show(ctx, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.spacing_mut().interact_size.y = CONTROL;
        frame().show(ui, |ui| ui.horizontal(add));
    });
}

pub(crate) fn divider(ui: &mut Ui) {
    let is_in_row = ui.layout().is_horizontal();
    let size = if is_in_row { vec2(9.0, CONTROL) } else { vec2(CONTROL, 9.0) };
    let line = if is_in_row { vec2(1.0, 26.0) } else { vec2(26.0, 1.0) };
    let (_, rect) = ui.allocate_space(size);
    ui.painter().rect_filled(Rect::from_center_size(rect.center(), line), 0, LINE);
}

pub(crate) fn swatch(ui: &mut Ui, color: Color32) {
    let (_, place) = ui.allocate_space(vec2(12.0, 12.0));
    ui.painter().rect(place, 3, color, Stroke::new(1.0, SELECTED), StrokeKind::Outside);
}

/// A name on a colour.
pub(crate) fn paint_tag(painter: &Painter, corner: Pos2, text: &str, color: Color32) {
    let words = painter.layout_no_wrap(text.into(), FontId::proportional(SMALL), ON_BRIGHT);
    let place = Align2::LEFT_TOP.anchor_size(corner, words.size() + vec2(12.0, 4.0));
    painter.rect_filled(place, RADIUS, color);
    painter.galley(place.min + vec2(6.0, 2.0), words, ON_BRIGHT);
}

/// A value over its unit.
pub(crate) fn readout(ui: &mut Ui, width: f32, value: &str, unit: &str) {
    let (rect, response) = ui.allocate_exact_size(vec2(width, CONTROL), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Status, true, format!("{value} {unit}")));
    let write = |y: f32, text, size, color| {
        let at = rect.center() + vec2(0.0, y);
        ui.painter().text(at, Align2::CENTER_CENTER, text, FontId::proportional(size), color);
    };
    write(-6.0, value, NORMAL, TEXT);
    write(9.0, unit, tokens::TEXT_TINY.into(), MUTED);
}

/// Gives nothing once the player has closed it.
pub(crate) fn dialog<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    content: impl FnOnce(&mut Ui) -> T,
) -> Option<T> {
    modal(ctx, title, width, (Align2::CENTER_CENTER, Vec2::ZERO), content)
}

/// A wide dialog whose top stays in place as its content changes.
pub(crate) fn tall_dialog(ctx: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> Option<()> {
    modal(ctx, title, 760.0, (Align2::CENTER_TOP, vec2(0.0, 2.0 * GAP)), content)
}

/// A dialog in the top right corner.
pub(crate) fn sheet(ctx: &Context, title: &str, content: impl FnOnce(&mut Ui)) -> Option<()> {
    modal(ctx, title, 390.0, (Align2::RIGHT_TOP, vec2(-GAP, GAP)), content)
}

fn modal<T>(
    ctx: &Context,
    title: &str,
    width: f32,
    (anchor, offset): (Align2, Vec2),
    content: impl FnOnce(&mut Ui) -> T,
) -> Option<T> {
    let area = Modal::default_area(Id::unique(title)).anchor(anchor, offset);
    let modal = Modal::new(Id::unique(title)).area(area.fade_in(false).accessible_name(title));
    let room = ctx.content_rect().height() - 2.0 * BAR;
    let shown = modal.frame(frame().inner_margin(16)).show(ctx, |ui| {
        ui.set_width(width);
        let row = Layout::right_to_left(Align::Center);
        ui.allocate_ui_with_layout(vec2(width, CONTROL), row, |ui| {
            if ui.add(Button::symbol(Icon::X, "Close")).clicked() {
                ui.close();
            }
            let rest = Layout::left_to_right(Align::Center);
            ui.with_layout(rest, |ui| ui.label(bold(title).size(LARGE)));
        });
        let scroll = ScrollArea::vertical().max_height(room).min_scrolled_height(room);
        scroll.auto_shrink([false, true]).show(ui, content).inner
    });
    (!shown.should_close()).then_some(shown.inner)
}

/// Fills the window.
pub(crate) fn message<T>(
    ui: &mut Ui,
    sign: Icon,
    title: &str,
    text: &str,
    buttons: impl FnOnce(&mut Ui) -> T,
) -> T {
    let place = Rect::from_center_size(ui.max_rect().center(), vec2(460.0, 300.0));
    let column = UiBuilder::new().max_rect(place).layout(Layout::top_down(Align::Center));
    let shown = ui.scope_builder(column, |ui| {
        ui.label(icon(sign, 36.0).color(MUTED));
        ui.label(bold(title).size(LARGE));
        ui.colored_label(MUTED, text);
        ui.add_space(GAP);
        buttons(ui)
    });
    shown.inner
}

/// Fits a picture into `place`.
pub(crate) fn picture(ui: &Ui, place: Rect, texture: Option<&TextureHandle>) {
    ui.painter().rect_filled(place, RADIUS / 2, WELL);
    if let Some(texture) = texture {
        let dots = texture.resolution_vec2();
        let size = dots * (place.size() / dots).min_elem().min(LARGEST_DOT);
        let whole = Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0));
        let fitted = Rect::from_center_size(place.center(), size);
        ui.painter().image(texture.id(), fitted, whole, Color32::WHITE);
    }
}

/// A button that is a picture over a name.
pub(crate) struct Tile<'a> {
    pub(crate) name: &'a str,
    /// A second line; may be empty.
    pub(crate) subtitle: &'a str,
    pub(crate) width: f32,
    pub(crate) is_selected: bool,
}

impl Tile<'_> {
    /// Calls `get` for the picture only while it is in view.
    pub(crate) fn show(self, ui: &mut Ui, get: impl FnOnce() -> Option<TextureHandle>) -> Response {
        let image = vec2(self.width - 12.0, (self.width - 12.0) * 9.0 / 16.0).round();
        let text_height = if self.subtitle.is_empty() { 36.0 } else { 54.0 };
        let (rect, response) =
            ui.allocate_exact_size(vec2(self.width, image.y + text_height), Sense::click());
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, self.name));
        if !ui.is_rect_visible(rect) {
            return response;
        }
        let fill = if response.hovered() { HOVER } else { PANEL };
        let rim = if self.is_selected || response.has_focus() { ACCENT } else { LINE };
        ui.painter().rect(rect, RADIUS, fill, Stroke::new(1.0, rim), StrokeKind::Inside);
        picture(ui, Rect::from_min_size(rect.min + vec2(6.0, 6.0), image), get().as_ref());

        let words =
            Rect::from_min_max(rect.min + vec2(8.0, image.y + 12.0), rect.max - vec2(8.0, 0.0));
        let mut ui =
            ui.new_child(UiBuilder::new().max_rect(words).layout(Layout::top_down(Align::Min)));
        ui.spacing_mut().item_spacing.y = 2.0;
        let size = if self.width > 160.0 { NORMAL } else { SMALL };
        for text in
            [bold(self.name).size(size), RichText::new(self.subtitle).size(SMALL).color(MUTED)]
        {
            ui.add(Label::new(text).truncate().show_tooltip_when_elided(false));
        }
        response
    }
}

/// The width at which tiles of about `least` fill each row.
pub(crate) fn tile_width(ui: &Ui, least: f32) -> f32 {
    let columns = (ui.available_width() / least).floor().max(1.0);
    ((ui.available_width() + GAP) / columns - GAP).floor()
}

/// A row with something at its left and something at its right, which is laid out from the right.
pub(crate) fn row<L, R>(
    ui: &mut Ui,
    height: f32,
    left: impl FnOnce(&mut Ui) -> L,
    right: impl FnOnce(&mut Ui) -> R,
) -> (L, R) {
    let size = vec2(ui.available_width(), height);
    let shown = ui.allocate_ui_with_layout(size, Layout::right_to_left(Align::Center), |ui| {
        let right = right(ui);
        (ui.with_layout(Layout::left_to_right(Align::Center), left).inner, right)
    });
    shown.inner
}
