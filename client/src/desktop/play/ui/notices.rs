//! How things stand, and below that, what just happened.

use eframe::egui::Align2;
use eframe::egui::{
    Align, Area, Color32, Context, Id, Label, Layout, Margin, RichText, Sense, Ui, pos2, vec2,
};
use lifepool_client::protocol::Intent;
use lifepool_client::protocol::common::choices::SWEEPING_POWERS;
use lifepool_client::protocol::common::controls::Action;
use lucide_icons::Icon;

use crate::desktop::look::{self, Button};
use crate::desktop::play::Play;

const WIDEST_TEXT: f32 = 560.0;

struct Pill<'a> {
    lead: Option<RichText>,
    color: Color32,
    text: String,
    buttons: &'a [&'a str],
}

impl<'a> Pill<'a> {
    fn new(icon: Icon, color: Color32, text: impl Into<String>) -> Self {
        Self {
            lead: Some(look::icon(icon, 16.0).color(color)),
            color,
            text: text.into(),
            buttons: &[],
        }
    }

    fn with(self, buttons: &'a [&'a str]) -> Self {
        Self { buttons, ..self }
    }

    fn content(self, ui: &mut Ui) -> Option<&'a str> {
        ui.spacing_mut().item_spacing.x = 5.0;
        self.lead.map(|lead| ui.label(lead));
        ui.scope(|ui| {
            ui.set_max_width(WIDEST_TEXT);
            ui.add(Label::new(RichText::new(self.text).color(self.color)).wrap());
        });
        let clicked = self.buttons.iter().filter(|label| ui.add(Button::link(**label)).clicked());
        clicked.last().copied()
    }
}

/// Pills, one under the other.
struct Stack<'a> {
    ctx: &'a Context,
    count: u32,
    top: f32,
}

impl Stack<'_> {
    /// Gives the label of the button that was pressed.
    fn add<'a>(&mut self, pill: Pill<'a>) -> Option<&'a str> {
        self.count += 1;
        let place = pos2(self.ctx.content_rect().center().x, self.top);
        let area =
            Area::new(Id::unique(("pill", self.count))).pivot(Align2::CENTER_TOP).fixed_pos(place);
        // One with no button lets the brush through.
        let area = area.interactable(!pill.buttons.is_empty()).sense(Sense::hover()).fade_in(false);
        let shown = area.show(self.ctx, |ui| {
            let row = |ui: &mut Ui| {
                let layout = Layout::left_to_right(Align::Center);
                ui.allocate_ui_with_layout(vec2(2.0 * WIDEST_TEXT, 22.0), layout, |ui| {
                    pill.content(ui)
                })
                .inner
            };
            look::frame().inner_margin(Margin::symmetric(12, 5)).show(ui, row).inner
        });
        self.top += shown.response.rect.height() + look::GAP / 2.0;
        shown.inner
    }
}

impl Play {
    pub(super) fn show_notices(&mut self, ctx: &Context) {
        let mut stack = Stack { ctx, count: 0, top: look::BAR + 2.0 * look::GAP };
        self.show_conditions(&mut stack);
        self.show_activities(&mut stack);
        for toast in self.toasts.current(ctx) {
            let color = if toast.who.is_some() { look::TEXT } else { look::WARNING };
            let lead = toast.who.map(|(name, color)| look::bold(name).color(color));
            let gesture = toast.gesture.filter(|_| self.can_edit() && self.may(&SWEEPING_POWERS));
            let buttons = if gesture.is_some() { &["Undo that"][..] } else { &[] };
            if let Some((_, gesture)) =
                stack.add(Pill { lead, color, text: toast.text, buttons }).zip(gesture)
            {
                self.submit(Intent::Revert { gesture });
            }
        }
    }

    fn show_conditions(&self, stack: &mut Stack) {
        let world = &self.seen.world;
        if !self.is_connected {
            let unsent = if self.seen.is_saved { "" } else { " Your changes will be sent then." };
            stack.add(Pill::new(
                Icon::Unplug,
                look::WARNING,
                format!("Connection lost. Reconnecting…{unsent}"),
            ));
            return;
        }
        let slow = "The server cannot keep this speed, so the world runs slower.";
        let pills = [
            world.not_saved.as_ref().map(|why| {
                Pill::new(
                    Icon::CloudOff,
                    look::DANGER,
                    format!("Changes are not being saved. {why}"),
                )
            }),
            self.rewind.is_in_past().then(|| {
                Pill::new(Icon::History, look::PAST, "This is the past. Only you see it.")
            }),
            (!self.is_editor()).then(|| {
                Pill::new(Icon::Eye, look::TEXT, "View only. Ask the host for a link to paint.")
            }),
            world.busy.as_ref().map(|it| {
                Pill::new(Icon::Hourglass, look::TEXT, format!("{}… {}%", it.text, it.percent))
            }),
            (world.lagging && !world.paused).then(|| Pill::new(Icon::Snail, look::WARNING, slow)),
        ];
        pills.into_iter().flatten().for_each(|pill| _ = stack.add(pill));
    }

    fn show_activities(&mut self, stack: &mut Stack) {
        if self.draft.is_some() && self.can_paint() {
            let pill = match self.is_possible(Action::Land) {
                true => Pill::new(Icon::Ghost, look::TEXT, "Draft").with(&["Land it", "Discard"]),
                false => Pill::new(
                    Icon::Ghost,
                    look::TEXT,
                    "Draft: what you draw waits until you land it.",
                )
                .with(&["Stop"]),
            };
            if let Some(label) = stack.add(pill) {
                self.run(if label == "Land it" { Action::Land } else { Action::Discard });
            }
        }
        if let Some(player) = self.sight.following.as_ref().and_then(|it| self.player(it.player)) {
            let pill = Pill::new(
                Icon::Eye,
                look::color(&player.color),
                format!("Following {}", player.name),
            );
            if stack.add(pill.with(&["Stop"])).is_some() {
                self.follow(None);
            }
        }
        if self.chat.is_aiming {
            stack.add(Pill::new(Icon::MapPin, look::TEXT, "Click what everyone should look at."));
        }
        if let Some(errand) = &self.errand {
            let text = match errand.percent() {
                0 => format!("{}…", errand.text),
                percent => format!("{}… {percent}%", errand.text),
            };
            if stack.add(Pill::new(Icon::Hourglass, look::TEXT, text).with(&["Cancel"])).is_some() {
                self.errand = None;
            }
        }
    }
}
