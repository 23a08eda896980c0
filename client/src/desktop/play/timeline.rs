//! The timeline bar, and the actions that move through the past.

use std::time::{Duration, Instant};

use eframe::egui::{
    Align, Align2, Key, Layout, Rect, Sense, Stroke, TextWrapMode, Ui, WidgetInfo, pos2, vec2,
};
use lifepool_protocol::common::choices::{FASTEST_REPLAY, SWEEPING_POWERS, TIME_SPANS};
use lifepool_protocol::{Intent, Mark, Request, common::controls::Action};

use super::actions::{ActionState, Buttons, enabled, switch};
use super::track::{Track, next_edit, previous_edit};
use super::{quiet_period::QuietPeriod, world::World};
use crate::desktop::net::Throttle;
use crate::desktop::widgets::{self, BAR, Button, CONTROL, GAP};

const HISTORY_MS: u64 = 500;
const HEIGHT: f32 = 2.0 * CONTROL + 12.0;
const USUAL_SPAN: u32 = TIME_SPANS[1].0;
/// In a narrower window, buttons show no labels.
const ROOMY: f32 = 1240.0;

#[derive(Default)]
pub(super) struct Timeline {
    is_open: bool,
    /// How many seconds it shows, once the player has chosen.
    span: Option<u32>,
    history_asked: Throttle<[u64; 2]>,
    /// The player has been in the past since they opened it.
    was_visited: bool,
    after_playback: QuietPeriod,
}

impl Timeline {
    /// How far above the window's edge the bars over the dock begin.
    pub(super) fn top(&self) -> f32 {
        BAR + if self.is_open { HEIGHT + GAP } else { 0.0 }
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_open
    }

    /// N and Space move through the past, and in the present they act for everyone. Tells whether a
    /// press was probably meant for a past that has run out, and then tells the player too.
    pub(super) fn holds_back(&mut self, world: &World, shortcut: &str) -> bool {
        let advice = match shortcut {
            _ if !self.is_open || !self.was_visited || world.rewind.moment().is_some() => {
                return false;
            }
            "N" => "Close the timeline, and N steps for everyone.",
            "Space" if self.after_playback.holds_back(world.ctx().time()) => {
                "Wait two seconds, and Space acts for everyone."
            }
            _ => return false,
        };
        world.toasts.warn(format!("This is the present. {advice}"));
        true
    }

    /// Tells whether it was open.
    pub(super) fn close(&mut self) -> bool {
        std::mem::take(&mut self.is_open)
    }

    /// History is kept fresh only while the bar is open.
    fn marks<'a>(&self, world: &'a World) -> &'a [Mark] {
        world.rewind.history().filter(|_| self.is_open).map_or(&[], |history| &history.marks)
    }

    pub(super) fn state(&self, world: &World, action: Action) -> Option<ActionState> {
        let (rewind, is_connected) = (&world.rewind, world.is_connected());
        let shown_as = rewind.is_playing().then_some(Action::PausePast);
        let is_in_past = rewind.moment().is_some() && is_connected;
        Some(match action {
            Action::Timeline => switch(self.is_open),
            Action::PreviousEdit => {
                enabled(is_connected && previous_edit(self.marks(world), rewind.moment()).is_some())
            }
            Action::Back => enabled(is_connected && rewind.generation() > rewind.oldest()),
            Action::PlayPast => ActionState { shown_as, ..enabled(is_in_past) },
            Action::Forward | Action::NextEdit | Action::Live => enabled(is_in_past),
            Action::Fork => enabled(self.is_open),
            Action::Restore => {
                enabled(is_in_past && world.is_editor() && world.may(&SWEEPING_POWERS))
            }
            _ => return None,
        })
    }

    pub(super) fn run(&mut self, world: &mut World, action: Action) {
        let (moment, marks) = (world.rewind.moment(), self.marks(world));
        let (previous, next) = (previous_edit(marks, moment), next_edit(marks, moment));
        match action {
            Action::Timeline => {
                self.is_open ^= true;
                world.rewind.go_to(None);
            }
            Action::PreviousEdit => world.rewind.go_to(previous),
            Action::NextEdit => world.rewind.go_to(next),
            Action::Back => {
                self.is_open = true;
                world.rewind.step(-1);
            }
            Action::Forward => {
                world.rewind.step(moment.is_some_and(|it| it.before.is_none()).into())
            }
            Action::PlayPast => world.rewind.toggle_playback(Instant::now()),
            Action::Live => world.rewind.go_to(None),
            Action::Restore => {
                moment.map(|moment| world.submit(Intent::Restore(moment)));
                world.rewind.go_to(None);
            }
            _ => {}
        }
    }

    /// Asks the server for the player's moment, and for the history.
    pub(super) fn update(&mut self, world: &mut World) {
        let (now, speed) = (Instant::now(), world.info.speed.min(FASTEST_REPLAY));
        self.was_visited = self.is_open && (self.was_visited || world.rewind.is_in_past());
        let was_playing = world.rewind.is_playing();
        world.rewind.poll(now, speed).into_iter().for_each(|request| world.session().send(request));
        if was_playing && !world.rewind.is_playing() {
            self.after_playback.start(world.ctx().time());
        }
        let (ctx, sync) = (world.ctx(), world.sync());
        world.rewind.next_poll(now).into_iter().for_each(|wait| ctx.request_repaint_after(wait));
        // No frame tells a player in the past that the present moves on.
        let mut tick = 0;
        if world.live.is_some() && !world.info.paused {
            tick = (ctx.time() * 1000.0) as u64 / HISTORY_MS;
            ctx.request_repaint_after(Duration::from_millis(HISTORY_MS));
        }
        let version = [sync.revision + u64::from(sync.answered), tick];
        if self.is_open && self.history_asked.passes(ctx, &version, HISTORY_MS) {
            world.session().send(Request::History);
        }
    }

    pub(super) fn show(&mut self, world: &mut World, buttons: &mut Buttons) {
        if !self.is_open {
            return;
        }
        let ctx = world.ctx().clone();
        let width = ctx.content_rect().width() - BAR - 2.0 * GAP - 10.0;
        widgets::bar(&ctx, "Timeline bar", Align2::RIGHT_BOTTOM, BAR, |ui| {
            ui.vertical(|ui| {
                self.show_scrubber(ui, world, width);
                let (size, row) = (vec2(width, CONTROL), Layout::right_to_left(Align::Center));
                ui.allocate_ui_with_layout(size, row, |ui| self.show_buttons(ui, world, buttons));
            });
        });
    }

    fn show_buttons(&mut self, ui: &mut Ui, world: &World, buttons: &mut Buttons) {
        let is_roomy = ui.content_rect().width() >= ROOMY;
        buttons.show_as(ui, Action::Live, |button| button.labelled(true).lit(true));
        for action in [Action::Restore, Action::Fork] {
            buttons.show_as(ui, action, |button| button.labelled(is_roomy).filled());
        }
        buttons.show(ui, &[Action::Export]);
        widgets::divider(ui);
        let spans = TIME_SPANS.into_iter().rev().filter(|it| is_roomy || it.0 >= USUAL_SPAN);
        for (seconds, label, _) in spans {
            let is_chosen = seconds == self.span.unwrap_or(USUAL_SPAN);
            if ui.add(Button::quiet(label).selected(is_chosen)).clicked() {
                self.span = Some(seconds);
            }
        }
        ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
            self.show_moment(ui, world, buttons)
        });
    }

    fn show_moment(&self, ui: &mut Ui, world: &World, buttons: &mut Buttons) {
        use Action::*;
        buttons.show(ui, &[PreviousEdit, Back, PlayPast, Forward, NextEdit]);
        ui.spacing_mut().item_spacing.x = GAP;
        ui.add_space(GAP);
        ui.style_mut().wrap_mode = Some(TextWrapMode::Truncate);
        let Some(moment) = world.rewind.moment() else {
            ui.label(widgets::bold("Live"));
            ui.weak("Drag back to see the past");
            return;
        };
        let generation = format!("Generation {}", widgets::grouped(moment.generation));
        ui.label(widgets::bold(generation).color(widgets::PAST));
        let Some(mark) = self.marks(world).iter().find(|it| Some(it.gesture) == moment.before)
        else {
            let behind = world.rewind.present().saturating_sub(moment.generation);
            ui.weak(format!("{} behind", widgets::grouped(behind)));
            return;
        };
        if mark.sweeping && world.is_editor() && ui.add(Button::link("Undo that")).clicked() {
            world.submit(Intent::Revert { gesture: mark.gesture });
            return buttons.choose(Live);
        }
        ui.weak(format!("before {} {}", mark.name, mark.text));
    }

    fn show_scrubber(&self, ui: &mut Ui, world: &mut World, width: f32) {
        let (place, response) =
            ui.allocate_exact_size(vec2(width, CONTROL), Sense::click_and_drag());
        response
            .widget_info(|| WidgetInfo::slider(true, world.rewind.generation() as f64, "Moment"));
        let Some(history) = world.rewind.history() else { return };
        let span = u64::from(self.span.unwrap_or(USUAL_SPAN))
            * u64::from(world.info.speed.min(FASTEST_REPLAY));
        let since = world.rewind.present().saturating_sub(span).min(world.rewind.generation());
        let track = Track::new(history, since);

        let (line, y) = (place.shrink2(vec2(12.0, 0.0)), place.bottom() - 11.0);
        let length = track.length.max(1) as f32;
        let x_of =
            |at: u64| line.right() - line.width() * track.length.saturating_sub(at) as f32 / length;
        let (painter, thumb) = (ui.painter(), x_of(track.place_of(world.rewind.moment())));
        painter.hline(line.x_range(), y, Stroke::new(4.0, widgets::SELECTED));
        painter.hline(line.left()..=thumb, y, Stroke::new(4.0, widgets::PAST));
        for (mark, at) in track.marks() {
            let tick = Rect::from_center_size(pos2(x_of(at), y - 16.0), vec2(4.0, 10.0));
            painter.rect_filled(tick, 2, widgets::color(&mark.color));
        }
        let color = if response.has_focus() { widgets::ACCENT } else { widgets::TEXT };
        painter.circle_filled(pos2(thumb, y), 8.0, color);

        let pressed =
            |key| i64::from(response.has_focus() && ui.input(|input| input.key_pressed(key)));
        let has_moved =
            ui.input(|input| input.pointer.any_pressed() || input.pointer.delta().x != 0.0);
        if let Some(pointer) = response.interact_pointer_pos().filter(|_| has_moved) {
            let moment =
                track.moment_at(((pointer.x - line.left()) / line.width() * length).round() as u64);
            world.rewind.go_to(moment);
        } else if let step @ (-1 | 1) = pressed(Key::ArrowRight) - pressed(Key::ArrowLeft) {
            world.rewind.step(step);
        }
    }
}
