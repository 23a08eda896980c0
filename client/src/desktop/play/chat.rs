//! The chat, beside the world, and pings on it.

use std::time::{Duration, Instant};

use eframe::egui::{Align2, Key, Painter, ScrollArea, Stroke, TextEdit, Ui, vec2};
use lifepool_protocol::common::{area, controls::Action, look::PING_SHOWN_MS};
use lifepool_protocol::{ChatLine, Intent, Power, Say, limits::MAX_CHAT_TEXT};

use super::{actions::Buttons, games, world::World};
use crate::desktop::render::{Cell, Viewport, middle_of_cell};
use crate::desktop::widgets::{self, BAR, Button, CONTROL, GAP};

const WIDTH: f32 = 300.0;
const HEIGHT: f32 = 220.0;
const PING_SHOWN: Duration = Duration::from_millis(PING_SHOWN_MS as u64);
const MOST_PINGS: usize = 16;

#[derive(Default)]
pub(super) struct Chat {
    is_open: bool,
    wants_focus: bool,
    is_typing: bool,
    is_aiming: bool,
    has_unread: bool,
    text: String,
    /// Each with when it appeared.
    pings: Vec<(ChatLine, Instant)>,
}

pub(super) fn can_speak(world: &World) -> bool {
    world.is_connected() && !world.you.muted && world.may(&[Power::Chat])
}

pub(super) fn ping(world: &World, cell: Cell) {
    if area::covers(world.area(), cell) {
        world.submit(Intent::Say(Say::builder().at(cell).build()));
    }
}

impl Chat {
    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    /// Its field has the keyboard.
    pub(super) fn is_typing(&self) -> bool {
        self.is_typing
    }

    pub(super) fn has_unread(&self) -> bool {
        self.has_unread
    }

    /// The next click is a ping.
    pub(super) fn is_aiming(&self) -> bool {
        self.is_aiming
    }

    /// Gives what it was before.
    pub(super) fn set_aiming(&mut self, is_aiming: bool) -> bool {
        std::mem::replace(&mut self.is_aiming, is_aiming)
    }

    pub(super) fn toggle(&mut self) {
        self.is_open ^= true;
        (self.wants_focus, self.is_typing, self.has_unread) = (self.is_open, false, false);
    }

    pub(super) fn receive(&mut self, world: &World, line: &ChatLine) {
        self.add_ping(line);
        if !self.is_open && !line.text.is_empty() {
            self.has_unread = true;
            world.toasts.quote(line);
        }
    }

    fn add_ping(&mut self, line: &ChatLine) {
        self.pings.extend(line.at.map(|_| (line.clone(), Instant::now())));
        self.pings.drain(..self.pings.len().saturating_sub(MOST_PINGS));
    }

    pub(super) fn show(&mut self, world: &World, viewport: &mut Viewport, buttons: &mut Buttons) {
        if !self.is_open {
            return;
        }
        let inset = vec2(games::panel_room(world), BAR);
        widgets::bar_at(world.ctx(), "Chat panel", Align2::RIGHT_TOP, inset, |ui| {
            ui.vertical(|ui| {
                ui.set_width(WIDTH);
                ui.spacing_mut().interact_size.y = 0.0;
                let padding = widgets::frame().stroke(Stroke::NONE).shadow(Default::default());
                let lines = ScrollArea::vertical().max_height(HEIGHT).min_scrolled_height(HEIGHT);
                lines.auto_shrink([false, true]).stick_to_bottom(true).show(ui, |ui| {
                    padding.show(ui, |ui| {
                        if world.chat.is_empty() {
                            widgets::note(ui, "Nobody has said anything yet.");
                        }
                        world.chat.iter().for_each(|line| self.show_line(ui, viewport, line));
                    });
                });
                ui.horizontal(|ui| self.show_entry_row(ui, world, buttons));
            });
        });
    }

    fn show_line(&mut self, ui: &mut Ui, viewport: &mut Viewport, line: &ChatLine) {
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            ui.label(widgets::bold(&line.name).color(widgets::color(&line.color)));
            if line.by_host {
                widgets::note(ui, "host");
            }
            ui.label(&line.text);
            if let Some(cell) = line.at.filter(|_| ui.add(Button::link("Look")).clicked()) {
                viewport.center_on(middle_of_cell(cell));
                self.add_ping(line);
            }
        });
    }

    fn show_entry_row(&mut self, ui: &mut Ui, world: &World, buttons: &mut Buttons) {
        let can_speak = can_speak(world);
        let hint = match () {
            () if world.you.muted => "The host has muted you",
            () if can_speak || !world.is_connected() => "Say something",
            () => "Only the host may chat here",
        };
        let edit = TextEdit::singleline(&mut self.text).char_limit(MAX_CHAT_TEXT).hint_text(hint);
        let edit = edit.margin(vec2(10.0, 9.0)).desired_width(WIDTH - CONTROL - 2.0);
        let field = ui.add_enabled(can_speak, edit).accessible_name("Message");
        let pressed = |key| ui.input(|input| input.key_pressed(key));
        if self.is_typing && pressed(Key::Escape) {
            return self.toggle();
        }
        let entered = field.lost_focus() && pressed(Key::Enter);
        if entered && !self.text.trim().is_empty() {
            let text = std::mem::take(&mut self.text);
            world.submit(Intent::Say(Say::builder().text(text).build()));
        }
        if entered || !ui.is_sizing_pass() && std::mem::take(&mut self.wants_focus) {
            field.request_focus();
        }
        self.is_typing = field.has_focus();
        buttons.show(ui, &[Action::Ping]);
    }

    /// One that is out of sight shows at the edge, on its side.
    pub(super) fn paint_pings(&mut self, painter: &Painter, world: &World, viewport: &Viewport) {
        self.pings.retain(|(_, since)| since.elapsed() < PING_SHOWN);
        let is_calm = world.services.profile.read().calm;
        for (line, since) in &self.pings {
            let Some(cell) = line.at else { continue };
            let (at, color) = (viewport.nearest_visible(cell, 24.0), widgets::color(&line.color));
            let ripple = if is_calm { 0.0 } else { since.elapsed().as_secs_f32().fract() };
            painter.circle_stroke(at, 12.0, Stroke::new(3.0, color));
            let fading = Stroke::new(2.0, color.gamma_multiply(1.0 - ripple));
            painter.circle_stroke(at, 18.0 + 30.0 * ripple, fading);
            widgets::paint_tag(painter, at + vec2(14.0, -34.0), &line.name, color);
            painter.ctx().request_repaint_after_secs(if is_calm { 0.5 } else { 0.033 });
        }
    }
}
