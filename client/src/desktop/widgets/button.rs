//! The one kind of button.

use eframe::egui::{
    Color32, Rect, Response, RichText, Role, Sense, Stroke, StrokeKind, TextStyle, TextWrapMode,
    Ui, Widget, WidgetInfo, WidgetText, pos2, vec2,
};
use lucide_icons::Icon;

use super::{double_click::forbid_second_click, theme::*};
use crate::desktop::render::paint_glyph;

const ICON: f32 = 18.0;

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    /// No fill until it is pointed at.
    Quiet,
    Plain,
    Primary,
    Danger,
    /// Words within a line of text.
    Link,
}

pub(crate) struct Button {
    label: String,
    kind: Kind,
    icon: Option<Icon>,
    swatch: Option<Color32>,
    /// The species whose glyph is on the swatch.
    glyph: Option<u8>,
    key: Option<String>,
    shows_label: bool,
    least_width: f32,
    is_enabled: bool,
    is_selected: Option<bool>,
    refusal: Option<String>,
}

impl Button {
    fn new(kind: Kind, label: impl Into<String>) -> Self {
        let (icon, swatch, glyph, key, least_width, is_selected, refusal) = Default::default();
        let (label, shows_label, is_enabled) = (label.into(), true, true);
        Self {
            label,
            kind,
            icon,
            swatch,
            glyph,
            key,
            shows_label,
            least_width,
            is_enabled,
            is_selected,
            refusal,
        }
    }

    pub(crate) fn quiet(label: impl Into<String>) -> Self {
        Self::new(Kind::Quiet, label)
    }

    pub(crate) fn plain(label: impl Into<String>) -> Self {
        Self::new(Kind::Plain, label)
    }

    pub(crate) fn primary(label: impl Into<String>) -> Self {
        Self::new(Kind::Primary, label)
    }

    pub(crate) fn danger(label: impl Into<String>) -> Self {
        Self::new(Kind::Danger, label)
    }

    pub(crate) fn link(label: impl Into<String>) -> Self {
        Self::new(Kind::Link, label)
    }

    /// Its label shows as a tooltip.
    pub(crate) fn symbol(icon: Icon, label: impl Into<String>) -> Self {
        Self::quiet(label).icon(icon).labelled(false)
    }

    pub(crate) fn icon(self, icon: Icon) -> Self {
        Self { icon: Some(icon), ..self }
    }

    /// With a swatch, the key is written on the button too.
    pub(crate) fn swatch(self, color: Color32) -> Self {
        Self { swatch: Some(color), ..self }
    }

    pub(crate) fn glyph(self, species: Option<u8>) -> Self {
        Self { glyph: species, ..self }
    }

    pub(crate) fn key(self, shortcut: Option<&str>) -> Self {
        Self { key: shortcut.map(key_caps), ..self }
    }

    pub(crate) fn labelled(self, shows_label: bool) -> Self {
        Self { shows_label, ..self }
    }

    pub(crate) fn renamed(self, label: &str) -> Self {
        Self { label: label.into(), ..self }
    }

    pub(crate) fn wide(self, least_width: f32) -> Self {
        Self { least_width, ..self }
    }

    pub(crate) fn filled(self) -> Self {
        Self { kind: Kind::Plain, ..self }
    }

    pub(crate) fn lit(self, is_lit: bool) -> Self {
        Self { kind: if is_lit { Kind::Primary } else { self.kind }, ..self }
    }

    pub(crate) fn enabled(self, is_enabled: bool) -> Self {
        Self { is_enabled, ..self }
    }

    pub(crate) fn selected(self, is_selected: bool) -> Self {
        Self { is_selected: Some(is_selected), ..self }
    }

    /// Why the server would refuse. It looks disabled but still works, as that may be out of date.
    pub(crate) fn refusal(self, refusal: Option<String>) -> Self {
        Self { refusal, ..self }
    }

    /// Its fill and its ink.
    fn colors(&self, is_hovered: bool) -> (Color32, Color32) {
        let is_selected = self.is_selected == Some(true);
        let (fill, ink) = match self.kind {
            Kind::Primary => (ACCENT, ON_BRIGHT),
            _ if is_selected => (SELECTED, if self.shows_label { TEXT } else { ACCENT }),
            Kind::Plain => (SELECTED, TEXT),
            Kind::Danger => (SELECTED, DANGER),
            Kind::Link => (Color32::TRANSPARENT, ACCENT),
            Kind::Quiet => (Color32::TRANSPARENT, TEXT),
        };
        if !self.is_enabled || self.refusal.is_some() {
            return (fill.gamma_multiply(0.5), ink.gamma_multiply(0.4));
        }
        (if is_hovered { fill.blend(Color32::from_white_alpha(16)) } else { fill }, ink)
    }

    fn parts(&self) -> impl Iterator<Item = RichText> {
        let label = match self.kind {
            Kind::Quiet => RichText::new(&self.label),
            _ => bold(&self.label),
        };
        let key = self.key.as_ref().filter(|_| self.swatch.is_some());
        let key = key.map(|key| RichText::new(key).size(SMALL).color(MUTED));
        let parts = [self.icon.map(|it| icon(it, ICON)), self.shows_label.then_some(label), key];
        parts.into_iter().flatten()
    }

    fn explain(self, response: Response) -> Response {
        if self.shows_label && self.key.is_none() {
            return response;
        }
        let tip = |ui: &mut Ui| {
            ui.horizontal(|ui| {
                ui.label(self.refusal.as_ref().unwrap_or(&self.label));
                self.key.iter().for_each(|key| note(ui, key));
            });
        };
        response.on_hover_ui(tip)
    }
}

impl Widget for Button {
    fn ui(mut self, ui: &mut Ui) -> Response {
        self.is_enabled &= ui.is_enabled();
        let lay_out = |part| {
            let wrap = Some(TextWrapMode::Extend);
            WidgetText::from(part).into_galley(ui, wrap, f32::INFINITY, TextStyle::Button)
        };
        let parts: Vec<_> = self.parts().map(lay_out).collect();
        let swatch = if self.swatch.is_some() { ICON + GAP } else { 0.0 };
        let width = parts.iter().map(|part| part.size().x + GAP).sum::<f32>() + swatch - GAP;
        let size = match self.kind {
            Kind::Link => vec2(width + GAP, 22.0),
            _ if self.shows_label => vec2(width + 24.0, CONTROL),
            _ => vec2(CONTROL.max(width + 12.0), CONTROL),
        };
        let sense = if self.is_enabled { Sense::click() } else { Sense::hover() };
        let (rect, response) = ui.allocate_exact_size(size.max(vec2(self.least_width, 0.0)), sense);
        response.widget_info(|| WidgetInfo {
            selected: self.is_selected,
            ..WidgetInfo::labeled(Role::Button, self.is_enabled, &self.label)
        });
        // Icons, such as Step and Undo, are pressed again and again. Buttons with words are not.
        if response.clicked() && self.shows_label {
            forbid_second_click(ui.ctx());
        }

        let (painter, (fill, ink)) = (ui.painter(), self.colors(response.hovered()));
        painter.rect_filled(rect, RADIUS, fill);
        if response.has_focus() {
            painter.rect_stroke(rect, RADIUS, Stroke::new(2.0, ACCENT), StrokeKind::Outside);
        }
        let (mut left, middle) = (rect.center().x - width / 2.0, rect.center().y);
        if let Some(color) = self.swatch {
            let square = Rect::from_min_size(pos2(left, middle - ICON / 2.0), vec2(ICON, ICON));
            let rim = if self.is_selected == Some(true) { TEXT } else { SELECTED };
            painter.rect(square, RADIUS / 2, color, Stroke::new(1.5, rim), StrokeKind::Outside);
            self.glyph.into_iter().for_each(|species| paint_glyph(painter, square, species, color));
            left += swatch;
        }
        for part in parts {
            let size = part.size();
            painter.galley(pos2(left, middle - size.y / 2.0), part, ink);
            left += size.x + GAP;
        }
        self.explain(response)
    }
}
