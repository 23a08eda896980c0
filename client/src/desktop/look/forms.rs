//! Fields and choices.

use std::ops::RangeInclusive;
use std::str::FromStr;

use eframe::egui::{Key, Response, TextEdit};
use lifepool_client::protocol::common::choices::EDGES;
use lifepool_client::protocol::limits::MIN_SIDE;
use lifepool_client::protocol::{Edges, Size};

use super::*;

fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.label(RichText::new(text).size(SMALL).color(MUTED))
}

/// A line of text under its label.
pub(crate) struct Field<'a> {
    label: &'a str,
    edit: TextEdit<'a>,
    takes_focus: bool,
}

impl<'a> Field<'a> {
    pub(crate) fn new(label: &'a str, text: &'a mut String) -> Self {
        let edit = TextEdit::singleline(text).margin(vec2(10.0, 9.0)).desired_width(f32::INFINITY);
        Self { label, edit, takes_focus: false }
    }

    pub(crate) fn hint(self, hint: &str) -> Self {
        Self { edit: self.edit.hint_text(hint.to_owned()), ..self }
    }

    pub(crate) fn limit(self, characters: usize) -> Self {
        Self { edit: self.edit.char_limit(characters), ..self }
    }

    /// It has the keyboard whenever nothing else does.
    pub(crate) fn focused(self) -> Self {
        Self { takes_focus: true, ..self }
    }

    /// Tells whether Enter was pressed in it.
    pub(crate) fn show(self, ui: &mut Ui) -> bool {
        let label = caption(ui, self.label);
        let response = ui.add(self.edit).labelled_by(label.id);
        let entered = response.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter));
        if self.takes_focus && ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        entered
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
        let typed = ui.data_mut(|data| data.remove_temp::<String>(id));
        let mut text = typed.unwrap_or_else(|| value.to_string());
        let edit = TextEdit::singleline(&mut text).margin(vec2(10.0, 9.0)).desired_width(110.0);
        let response = ui.add(edit).labelled_by(caption.id);
        *value = text.trim().parse().unwrap_or(*value).clamp(*range.start(), *range.end());
        if response.has_focus() {
            ui.data_mut(|data| data.insert_temp(id, text));
        }
    });
}

pub(crate) fn size_fields(ui: &mut Ui, size: &mut Size, max_side: u32) {
    ui.horizontal(|ui| {
        number(ui, "Width", &mut size.width, MIN_SIDE..=max_side.max(MIN_SIDE));
        number(ui, "Height", &mut size.height, MIN_SIDE..=max_side.max(MIN_SIDE));
    });
}

/// Each option is a value, its label and a sentence about it. Tells whether another was chosen.
pub(crate) fn choice<T: Clone + PartialEq>(
    ui: &mut Ui,
    legend: &str,
    chosen: &mut T,
    options: &[(T, &str, &str)],
) -> bool {
    let before = chosen.clone();
    caption(ui, legend);
    segments(ui, chosen, options);
    if let Some((_, _, about)) = options.iter().find(|it| it.0 == *chosen && !it.2.is_empty()) {
        note(ui, *about);
    }
    *chosen != before
}

pub(crate) fn segments<T: Clone + PartialEq>(
    ui: &mut Ui,
    chosen: &mut T,
    options: &[(T, &str, &str)],
) {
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

pub(crate) fn edges_choice(ui: &mut Ui, edges: &mut Edges) -> bool {
    choice(ui, "Edges", edges, &EDGES)
}
