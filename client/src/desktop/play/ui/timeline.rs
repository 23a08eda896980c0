//! The timeline bar.

use eframe::egui::{
    Align, Align2, Context, Key, Layout, Rect, Sense, Stroke, TextWrapMode, Ui, WidgetInfo, pos2,
    vec2,
};
use lifepool_client::protocol::Intent;
use lifepool_client::protocol::common::choices::{FASTEST_REPLAY, TIME_SPANS};
use lifepool_client::protocol::common::controls::Action;

use crate::desktop::look::{self, BAR, Button, CONTROL, GAP};
use crate::desktop::play::Play;
use crate::desktop::play::track::Track;

pub(super) const HEIGHT: f32 = 2.0 * CONTROL + 12.0;
const USUAL_SPAN: u32 = TIME_SPANS[1].0;
/// In a narrower window, buttons show no labels.
const ROOMY: f32 = 1240.0;

impl Play {
    pub(super) fn show_timeline(&mut self, ctx: &Context) {
        if !self.rewind.is_open {
            return;
        }
        let window = ctx.content_rect().width();
        let (width, is_roomy) = (window - BAR - 2.0 * GAP - 10.0, window >= ROOMY);
        look::bar(ctx, "Timeline bar", Align2::RIGHT_BOTTOM, vec2(0.0, BAR), |ui| {
            ui.vertical(|ui| {
                self.show_scrubber(ui, width);
                ui.allocate_ui_with_layout(
                    vec2(width, CONTROL),
                    Layout::right_to_left(Align::Center),
                    |ui| {
                        self.offer_as(ui, Action::Live, |button| button.labelled(true).lit(true));
                        for action in [Action::Restore, Action::Fork] {
                            self.offer_as(ui, action, |button| button.labelled(is_roomy).filled());
                        }
                        self.offer(ui, &[Action::Export]);
                        look::divider(ui);
                        for (seconds, label, _) in
                            TIME_SPANS.into_iter().rev().filter(|it| is_roomy || it.0 >= USUAL_SPAN)
                        {
                            let is_chosen = seconds == self.rewind.span.unwrap_or(USUAL_SPAN);
                            if ui.add(Button::quiet(label).selected(is_chosen)).clicked() {
                                self.rewind.span = Some(seconds);
                            }
                        }
                        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                            self.show_moves(ui)
                        });
                    },
                );
            });
        });
    }

    fn show_moves(&mut self, ui: &mut Ui) {
        use Action::*;
        self.offer(ui, &[PreviousEdit, Back, PlayPast, Forward, NextEdit]);
        ui.spacing_mut().item_spacing.x = GAP;
        ui.add_space(GAP);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let Some(moment) = self.rewind.moment else {
            ui.label(look::bold("Live"));
            ui.weak("Drag back to see the past");
            return;
        };
        ui.label(
            look::bold(format!("Generation {}", look::grouped(moment.generation)))
                .color(look::PAST),
        );
        let Some(mark) =
            self.rewind.marks().iter().find(|mark| Some(mark.gesture) == moment.before)
        else {
            ui.weak(format!(
                "{} behind",
                look::grouped(self.rewind.present.saturating_sub(moment.generation))
            ));
            return;
        };
        if mark.sweeping && self.is_editor() && ui.add(Button::link("Undo that")).clicked() {
            self.submit(Intent::Revert { gesture: mark.gesture });
            return self.rewind.go_to(None);
        }
        ui.weak(format!("before {} {}", mark.name, mark.text));
    }

    fn show_scrubber(&mut self, ui: &mut Ui, width: f32) {
        let (place, response) =
            ui.allocate_exact_size(vec2(width, CONTROL), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::slider(true, self.rewind.generation() as f64, "Moment"));
        let Some(history) = &self.rewind.history else { return };
        let span = u64::from(self.rewind.span.unwrap_or(USUAL_SPAN))
            * u64::from(self.seen.world.speed.min(FASTEST_REPLAY));
        let track = Track::new(
            history,
            self.rewind.present.saturating_sub(span).min(self.rewind.generation()),
        );

        let (line, y) = (place.shrink2(vec2(12.0, 0.0)), place.bottom() - 11.0);
        let length = track.length.max(1) as f32;
        let x_of = |at: u64| {
            if track.length == 0 {
                line.right()
            } else {
                line.left() + line.width() * at as f32 / length
            }
        };
        let (painter, thumb) = (ui.painter(), x_of(track.place_of(self.rewind.moment)));
        painter.hline(line.x_range(), y, Stroke::new(4.0, look::SELECTED));
        painter.hline(line.left()..=thumb, y, Stroke::new(4.0, look::PAST));
        for (mark, at) in track.marks() {
            let tick = Rect::from_center_size(pos2(x_of(at), y - 16.0), vec2(4.0, 10.0));
            painter.rect_filled(tick, 2, look::color(&mark.color));
        }
        painter.circle_filled(
            pos2(thumb, y),
            8.0,
            if response.has_focus() { look::ACCENT } else { look::TEXT },
        );

        let pressed =
            |key| i64::from(response.has_focus() && ui.input(|input| input.key_pressed(key)));
        let has_moved =
            ui.input(|input| input.pointer.any_pressed() || input.pointer.delta().x != 0.0);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| has_moved) {
            let moment =
                track.moment_at(((pointer.x - line.left()) / line.width() * length).round() as u64);
            self.rewind.go_to(moment);
        } else if let step @ (-1 | 1) = pressed(Key::ArrowRight) - pressed(Key::ArrowLeft) {
            self.rewind.step(step);
        }
    }
}
