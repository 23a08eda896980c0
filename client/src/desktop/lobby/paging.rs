//! The search field and the buttons of a list that comes a page at a time.

use eframe::egui::{TextEdit, Ui, vec2};

use crate::desktop::net::PageQuery;
use crate::desktop::widgets::{self, Button};

const LONGEST_SEARCH: usize = 100;

pub(super) fn show_search(ui: &mut Ui, label: &str, query: &mut PageQuery) {
    let edit = TextEdit::singleline(&mut query.search).hint_text(label).char_limit(LONGEST_SEARCH);
    if ui
        .add(edit.margin(vec2(10.0, 9.0)).desired_width(f32::INFINITY))
        .accessible_name(label)
        .changed()
    {
        query.after = None;
    }
}

pub(super) fn show_turning(ui: &mut Ui, query: &mut PageQuery, next: Option<&String>) {
    ui.horizontal(|ui| {
        if query.after.is_some() && ui.add(Button::plain("First page")).clicked() {
            query.after = None;
        }
        if next.is_some() && ui.add(Button::plain("Next page")).clicked() {
            query.after = next.cloned();
        }
    });
    ui.add_space(widgets::GAP);
}
