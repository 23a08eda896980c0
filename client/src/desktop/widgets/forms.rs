//! Fields and choices.

use std::ops::RangeInclusive;
use std::str::FromStr;

use eframe::egui::{Key, Response, RichText, Shadow, TextEdit, Ui, vec2};
use lifepool_protocol::{Size, limits::MIN_SIDE};

use super::{button::Button, panels::frame, theme::*};

fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).size(SMALL).color(MUTED))
}

/// A line of text under its label.
pub(crate) struct Field<'a> {
    label: &'a str,
    text: &'a mut String,
    hint: &'a str,
    limit: usize,
    takes_focus: bool,
}

impl<'a> Field<'a> {
    pub(crate) fn new(label: &'a str, text: &'a mut String) -> Self {
        Self { label, text, hint: "", limit: usize::MAX, takes_focus: false }
    }

    pub(crate) fn hint(self, hint: &'a str) -> Self {
        Self { hint, ..self }
    }

    /// In characters.
    pub(crate) fn limit(self, limit: usize) -> Self {
        Self { limit, ..self }
    }

    /// It has the keyboard whenever nothing else does.
    pub(crate) fn focused(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    /// Tells whether Enter was pressed in it.
    pub(crate) fn show(&mut self, ui: &mut Ui) -> bool {
        let label = caption(ui, self.label);
        let edit = TextEdit::singleline(self.text).hint_text(self.hint).char_limit(self.limit);
        let edit = edit.margin(vec2(10.0, 9.0)).desired_width(f32::INFINITY);
        let response = ui.add(edit).labelled_by(label.id);
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.takes_focus && ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        entered
    }

    /// Shows it over a button, and gives its text once that is entered and is not the `old` one.
    pub(crate) fn submit(mut self, ui: &mut Ui, action: &str, old: &str) -> Option<String> {
        let (entered, text) = (self.show(ui), self.text.trim());
        let is_new = !text.is_empty() && text != old;
        let is_clicked = ui.add(Button::plain(action).enabled(is_new)).clicked();
        (is_clicked || entered && is_new).then(|| text.into())
    }
}

/// What is typed counts at once, and is brought into `range` when the field is left.
pub(crate) fn number<T: Copy + Ord + FromStr + ToString>(
    ui: &mut Ui,
    label: &str,
    value: &mut T,
    range: RangeInclusive<T>,
) {
    ui.vertical(|ui| {
        let (caption, id) = (caption(ui, label), ui.scope_id().with(label));
        // What was typed gives way to a value that has been set from elsewhere.
        let typed = ui.data_mut(|data| data.remove_temp::<[String; 2]>(id));
        let typed = typed.filter(|[_, meant]| *meant == value.to_string());
        let mut text = typed.map_or_else(|| value.to_string(), |[text, _]| text);
        let edit = TextEdit::singleline(&mut text).margin(vec2(10.0, 9.0)).desired_width(110.0);
        let response = ui.add(edit).labelled_by(caption.id);
        *value = text.trim().parse().unwrap_or(*value).clamp(*range.start(), *range.end());
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, [text, value.to_string()]));
        }
    });
}

/// A field that still has its `old` usual value takes the `new` one. What was typed stays.
pub(crate) fn follow<T: Clone + PartialEq>(field: &mut T, old: &T, new: &T) {
    if field == old {
        field.clone_from(new);
    }
}

pub(crate) fn size_fields(ui: &mut Ui, size: &mut Size, max_side: u32) {
    ui.horizontal(|ui| {
        number(ui, "Width", &mut size.width, MIN_SIDE..=max_side.max(MIN_SIDE));
        number(ui, "Height", &mut size.height, MIN_SIDE..=max_side.max(MIN_SIDE));
    });
}

/// Each is a value, its label and a sentence about it.
type Options<'a, T> = &'a [(T, &'a str, &'a str)];

/// With the sentence about the chosen one below it.
pub(crate) fn choice<T: Clone + Eq>(
    ui: &mut Ui,
    legend: &str,
    chosen: &mut T,
    options: Options<T>,
) {
    note(ui, legend);
    segments(ui, chosen, options);
    if let Some((_, _, about)) = options.iter().find(|it| it.0 == *chosen && !it.2.is_empty()) {
        note(ui, *about);
    }
}

pub(crate) fn segments<T: Clone + PartialEq>(ui: &mut Ui, chosen: &mut T, options: Options<T>) {
    frame().fill(WELL).shadow(Shadow::NONE).inner_margin(2).show(ui, |ui| {
        ui.spacing_mut().item_spacing = vec2(2.0, 2.0);
        ui.horizontal_wrapped(|ui| {
            for (value, label, _) in options {
                if ui.add(Button::quiet(capitalized(label)).selected(value == chosen)).clicked() {
                    *chosen = value.clone();
                }
            }
        });
    });
}

/// A choice for one of a world's settings, which a newer server may have set to something else.
/// Gives the new value, if one was chosen.
pub(crate) fn setting<T: Copy + Eq>(ui: &mut Ui, name: &str, old: T, all: Options<T>) -> Option<T> {
    let mut value = old;
    choice(ui, name, &mut value, all);
    if all.iter().all(|it| it.0 != value) {
        note(ui, "It is set to something that only a newer Lifepool can show.");
    }
    (value != old).then_some(value)
}
