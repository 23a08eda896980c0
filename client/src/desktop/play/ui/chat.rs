//! The chat, beside the world, and pings on it.

use std::time::Duration;

use eframe::egui::{Align2, Context, Key, Painter, ScrollArea, Stroke, TextEdit, Ui, vec2};
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::limits::MAX_CHAT_TEXT;
use lifepool_client::protocol::{ChatLine, Intent, Say};

use super::stage::paint_tag;
use crate::desktop::look::{self, BAR, Button, CONTROL, GAP};
use crate::desktop::play::chat::PING_SHOWN;
use crate::desktop::play::{Play, middle_of_cell};
use crate::desktop::view::Camera;

const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 220.0;

impl Play {
    pub(super) fn show_chat(&mut self, ctx: &Context) {
        if !self.chat.is_open {
            return;
        }
        look::bar(ctx, "Chat panel", Align2::RIGHT_TOP, vec2(0.0, BAR), |ui| {
            ui.vertical(|ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().interact_size.y = 0.0;
                let lines = ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT);
                lines.auto_shrink([false, true]).stick_to_bottom(true).show(ui, |ui| {
                    look::frame().stroke(Stroke::NONE).shadow(Default::default()).show(ui, |ui| {
                        if self.seen.chat.is_empty() {
                            look::note(ui, "Nobody has said anything yet.");
                        }
                        self.seen.chat.clone().iter().for_each(|line| self.show_line(ui, line));
                    });
                });
                ui.horizontal(|ui| self.show_entry_row(ui));
            });
        });
    }

    fn show_line(&mut self, ui: &mut Ui, line: &ChatLine) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            ui.label(look::bold(&line.name).color(look::color(&line.color)));
            if line.by_host {
                look::note(ui, "host");
            }
            ui.label(&line.text);
            if let Some(cell) = line.at.filter(|_| ui.add(Button::link("Look")).clicked()) {
                self.viewport.center_on(middle_of_cell(cell));
                self.chat.show_ping(line);
            }
        });
    }

    fn show_entry_row(&mut self, ui: &mut Ui) {
        let can_speak = self.can_speak();
        let hint = match () {
            () if self.seen.you.muted => "The host has muted you",
            () if can_speak || !self.is_connected => "Say something",
            () => "Only the host may chat here",
        };
        let edit =
            TextEdit::singleline(&mut self.chat.text).char_limit(MAX_CHAT_TEXT).hint_text(hint);
        let field = ui.add_enabled(
            can_speak,
            edit.margin(vec2(10.0, 9.0)).desired_width(WIDTH - CONTROL - 2.0),
        );
        let field = field.accessible_name("Message");
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        if self.chat.is_typing && pressed(Key::Escape) {
            return self.chat.toggle();
        }
        let entered = field.lost_focus() && pressed(Key::Enter);
        if entered && !self.chat.text.trim().is_empty() {
            let text = std::mem::take(&mut self.chat.text);
            self.submit(Intent::Say(Say::builder().text(text).build()));
        }
        if entered || !ui.is_sizing_pass() && std::mem::take(&mut self.chat.wants_focus) {
            field.request_focus();
        }
        self.chat.is_typing = field.has_focus();
        self.offer(ui, &[Action::Ping]);
    }

    /// One that is out of sight shows at the edge, on its side.
    pub(super) fn paint_pings(&mut self, painter: &Painter, camera: Camera) {
        self.chat.pings.retain(|(_, since)| since.elapsed() < PING_SHOWN);
        let is_calm = self.desk.profile.read().calm;
        for (line, since) in &self.chat.pings {
            let Some(cell) = line.at else { continue };
            let (at, color) = (
                self.viewport.clearing.shrink(24.0).clamp(camera.to_screen(middle_of_cell(cell))),
                look::color(&line.color),
            );
            let ripple = if is_calm { 0.0 } else { since.elapsed().as_secs_f32().fract() };
            painter.circle_stroke(at, 12.0, Stroke::new(3.0, color));
            painter.circle_stroke(
                at,
                18.0 + 30.0 * ripple,
                Stroke::new(2.0, color.gamma_multiply(1.0 - ripple)),
            );
            paint_tag(painter, at + vec2(14.0, -34.0), &line.name, color);
            painter.ctx().request_repaint_after(Duration::from_millis(if is_calm {
                500
            } else {
                33
            }));
        }
    }
}
