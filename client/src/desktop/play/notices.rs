//! The pills at the top: the world's status, what is going on, and toasts.

use eframe::egui::{Align, Align2, Area, Color32, Context, Id, Label, Layout, Margin, RichText};
use eframe::egui::{Sense, Ui, pos2, vec2};
use lifepool_client::WorldUrl;
use lifepool_protocol::common::{choices::SWEEPING_POWERS, controls::Action};
use lifepool_protocol::{Access, Intent, Role, Stamp};
use lucide_icons::Icon;

use super::{actions::Buttons, chat::Chat, editor::Editor, games, jobs::Jobs};
use super::{presence::Presence, world::World};
use crate::desktop::services::Destination;
use crate::desktop::widgets::{self, Button};

const WIDEST_TEXT: f32 = 560.0;

struct Pill<'a> {
    lead: Option<RichText>,
    color: Color32,
    text: String,
    buttons: &'a [&'a str],
}

impl<'a> Pill<'a> {
    fn new(icon: Icon, color: Color32, text: impl Into<String>) -> Self {
        let lead = Some(widgets::icon(icon, 16.0).color(color));
        Self { lead, color, text: text.into(), buttons: &[] }
    }

    fn with(self, buttons: &'a [&'a str]) -> Self {
        Self { buttons, ..self }
    }

    fn content(self, ui: &mut Ui, room: f32) -> Option<&'a str> {
        ui.spacing_mut().item_spacing.x = 5.0;
        self.lead.map(|lead| ui.label(lead));
        ui.scope(|ui| {
            ui.set_max_width(WIDEST_TEXT.min(room - 160.0));
            ui.add(Label::new(RichText::new(self.text).color(self.color)).wrap());
        });
        let clicked = self.buttons.iter().filter(|label| ui.add(Button::link(**label)).clicked());
        clicked.last().copied()
    }
}

/// Pills, one under the other.
struct Stack<'a> {
    ctx: &'a Context,
    width: f32,
    count: u32,
    top: f32,
}

impl Stack<'_> {
    /// Gives the label of the button that was pressed.
    fn add<'a>(&mut self, pill: Pill<'a>) -> Option<&'a str> {
        self.count += 1;
        let place = pos2(self.width / 2.0, self.top);
        let area =
            Area::new(Id::unique(("pill", self.count))).pivot(Align2::CENTER_TOP).fixed_pos(place);
        // One with no button lets the brush through.
        let area = area.interactable(!pill.buttons.is_empty()).sense(Sense::hover()).fade_in(false);
        let shown = area.show(self.ctx, |ui| {
            let row = |ui: &mut Ui| {
                let layout = Layout::left_to_right(Align::Center);
                ui.allocate_ui_with_layout(vec2(2.0 * WIDEST_TEXT, 22.0), layout, |ui| {
                    pill.content(ui, self.width)
                })
                .inner
            };
            widgets::frame().inner_margin(Margin::symmetric(12, 5)).show(ui, row).inner
        });
        // It is placed by the size of the pill that was there in the last frame.
        if (shown.response.rect.center().x - place.x).abs() > 1.0
            && shown.response.rect.left() > 1.0
        {
            self.ctx.request_repaint();
        }
        self.top += shown.response.rect.height() + widgets::GAP / 2.0;
        shown.inner
    }
}

/// A pattern's name, author and first comment, if its file has any.
pub(super) fn credit(stamp: &Stamp) -> Option<String> {
    let author = stamp.author.as_ref().map(|author| format!("by {author}"));
    let parts = [stamp.name.clone(), author, stamp.comments.first().cloned()];
    parts.into_iter().flatten().reduce(|all, part| format!("{all} · {part}"))
}

/// Leads into the world anew, if the player chooses to stop only watching.
pub(super) fn show(
    world: &mut World,
    editor: &Editor,
    chat: &Chat,
    presence: &mut Presence,
    jobs: &mut Jobs,
    buttons: &mut Buttons,
) -> Option<Destination> {
    let ctx = &world.ctx().clone();
    // Beside a game's panel, they are in the middle of what is left.
    let width = ctx.content_rect().width() - games::panel_room(world);
    let mut stack = Stack { ctx, width, count: 0, top: widgets::BAR + 2.0 * widgets::GAP };
    status(world).into_iter().flatten().for_each(|pill| _ = stack.add(pill));
    let rejoins = viewer_pill(world).and_then(|pill| stack.add(pill)).is_some();
    world.note.take_if(|note| {
        stack.add(Pill::new(Icon::Info, widgets::TEXT, &*note).with(&["OK"])).is_some()
    });
    let description = &world.info.description;
    if !description.is_empty()
        && !world.is_game()
        && world.info.class.is_none()
        && *description != world.read_description
        && stack.add(Pill::new(Icon::Info, widgets::TEXT, description).with(&["OK"])).is_some()
    {
        world.read_description = description.clone();
    }
    let draft = editor.draft();
    if draft.is_on() && world.can_paint() {
        let text = match editor.selection().floating_area() {
            Some(_) => "Draft: Enter adds the pattern in hand to it.",
            None if draft.is_empty() => "Draft: what you draw waits until you land it.",
            None => "Draft: Enter lands it.",
        };
        let labels: &[_] = if draft.is_empty() { &["Stop"] } else { &["Land it", "Discard"] };
        if let Some(label) = stack.add(Pill::new(Icon::Ghost, widgets::TEXT, text).with(labels)) {
            buttons.choose(if label == "Land it" { Action::Land } else { Action::Discard });
        }
    }
    if let Some(player) = presence.followed(world) {
        let (color, text) = (widgets::color(&player.color), format!("Following {}", player.name));
        if stack.add(Pill::new(Icon::Eye, color, text).with(&["Stop"])).is_some() {
            presence.follow(world, None);
        }
    }
    if chat.is_aiming() {
        stack.add(Pill::new(Icon::MapPin, widgets::TEXT, "Click what everyone should look at."));
    }
    if let Some(text) = jobs.status()
        && stack.add(Pill::new(Icon::Hourglass, widgets::TEXT, text).with(&["Cancel"])).is_some()
    {
        jobs.cancel();
    }
    for toast in world.toasts.current(world.ctx()) {
        let color = if toast.is_warning() { widgets::WARNING } else { widgets::TEXT };
        let lead = toast.who.map(|(name, color)| widgets::bold(name).color(color));
        let gesture = toast.gesture.filter(|_| world.can_edit() && world.may(&SWEEPING_POWERS));
        let buttons = if gesture.is_some() { &["Undo that"][..] } else { &[] };
        if let Some(gesture) =
            stack.add(Pill { lead, color, text: toast.text, buttons }).and(gesture)
        {
            world.submit(Intent::Revert { gesture });
        }
    }
    rejoins.then(|| {
        let (url, lost) = (world.session().url(), &world.sync().admission.lost_keys);
        world.services.profile.change(|data| data.world(url).forget_keys(lost));
        Destination::World(WorldUrl::on(url.server(), url.id()))
    })
}

fn viewer_pill(world: &World) -> Option<Pill<'static>> {
    let panel_explains = world.match_state.is_some() || world.info.frozen;
    if world.is_editor() || !world.is_connected() || panel_explains {
        return None;
    }
    let (admission, data) = (&world.sync().admission, world.services.profile.read());
    let editor_key = data.known(world.session().url()).and_then(|it| it.key(Role::Editor));
    let could_paint = match &admission.key {
        Some(key) => Some(key) == editor_key,
        None => world.info.access == Access::Open,
    };
    let pill = |text| Pill::new(Icon::Eye, widgets::TEXT, text);
    Some(match could_paint && !admission.lost_keys.is_empty() {
        true => {
            pill("Your link does not work any more, so you only watch.").with(&["Join as editor"])
        }
        false => pill("View only. Ask the host for a link to paint."),
    })
}

fn status(world: &World) -> Vec<Option<Pill<'static>>> {
    use widgets::{DANGER, PAST, TEXT, WARNING};
    if !world.is_connected() {
        let unsent = match world.session().is_full() {
            true => " Your changes so far will be sent then, but there is no room for more.",
            false if world.sync().is_saved => "",
            false => " Your changes will be sent then.",
        };
        let text = format!("Connection lost. Reconnecting…{unsent}");
        return vec![Some(Pill::new(Icon::Unplug, WARNING, text))];
    }
    let info = &world.info;
    let not_saved =
        info.not_saved.as_ref().map(|why| format!("Changes are not being saved. {why}"));
    let busy = info.busy.as_ref().map(|it| format!("{}… {}%", it.text, it.percent));
    let past = "This is the past. Only you see it.";
    let slow = "The server cannot keep this speed, so the world runs slower.";
    vec![
        not_saved.map(|text| Pill::new(Icon::CloudOff, DANGER, text)),
        world.rewind.is_in_past().then(|| Pill::new(Icon::History, PAST, past)),
        info.outgrown.as_ref().map(|why| Pill::new(Icon::TriangleAlert, WARNING, why)),
        busy.map(|text| Pill::new(Icon::Hourglass, TEXT, text)),
        (info.lagging && !info.paused).then(|| Pill::new(Icon::Snail, WARNING, slow)),
    ]
}
