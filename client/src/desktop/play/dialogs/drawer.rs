//! The menu: the world's settings, its size, and how it is shown.

use eframe::egui::{Grid, Ui};
use lifepool_protocol::common::{choices::EDGES, choices::SURFACES, controls::Action};
use lifepool_protocol::limits::{MAX_DESCRIPTION, MAX_SIDE, MAX_WORLD_NAME};
use lifepool_protocol::{Anchor, Configure, Fork, Intent, Power, Size};
use lucide_icons::Icon;

use super::{
    context::DialogContext, help, plot_settings, prompts::Prompt, saves, snapshots::SnapshotList,
};
use crate::desktop::play::{jobs::Download, world::World};
use crate::desktop::widgets::{self, Button, Field};
use crate::desktop::{browser, profile::ProfileData};

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Panel {
    World,
    Size,
    Saves,
    Make,
    View,
    Help,
}

const PANELS: [(Panel, &str, &str); 6] = [
    (Panel::World, "World", ""),
    (Panel::Size, "Size", ""),
    (Panel::Saves, "Saves", ""),
    (Panel::Make, "Make", ""),
    (Panel::View, "View", ""),
    (Panel::Help, "Help", ""),
];

const ANCHORS: [(Anchor, Icon, &str); 9] = [
    (Anchor::TopLeft, Icon::ArrowUpLeft, "Top left"),
    (Anchor::Top, Icon::ArrowUp, "Top"),
    (Anchor::TopRight, Icon::ArrowUpRight, "Top right"),
    (Anchor::Left, Icon::ArrowLeft, "Left"),
    (Anchor::Center, Icon::Dot, "Centre"),
    (Anchor::Right, Icon::ArrowRight, "Right"),
    (Anchor::BottomLeft, Icon::ArrowDownLeft, "Bottom left"),
    (Anchor::Bottom, Icon::ArrowDown, "Bottom"),
    (Anchor::BottomRight, Icon::ArrowDownRight, "Bottom right"),
];

pub(super) struct Drawer {
    panel: Panel,
    world_name: String,
    description: String,
    save_name: String,
    /// While a host looks at them, in place of the saves.
    snapshots: Option<SnapshotList>,
    size: Size,
    /// The world's name, description and size when the fields last followed them.
    followed: (String, String, Size),
    anchor: Anchor,
}

impl Drawer {
    pub(super) fn new(world: &World, panel: Panel) -> Self {
        let (world_name, size) = (world.info.name.clone(), world.info.size());
        let description = world.info.description.clone();
        let followed = (world_name.clone(), description.clone(), size);
        let (save_name, snapshots, anchor) = (String::new(), None, Anchor::Center);
        Self { panel, world_name, description, save_name, snapshots, size, followed, anchor }
    }

    /// A field that the player has not changed shows what somebody else sets meanwhile.
    fn follow(&mut self, world: &World) {
        let now = (world.info.name.clone(), world.info.description.clone(), world.info.size());
        let (name, description, size) = std::mem::replace(&mut self.followed, now);
        widgets::follow(&mut self.world_name, &name, &world.info.name);
        widgets::follow(&mut self.description, &description, &world.info.description);
        widgets::follow(&mut self.size.width, &size.width, &world.info.width);
        widgets::follow(&mut self.size.height, &size.height, &world.info.height);
    }

    pub(super) fn show(&mut self, ui: &mut Ui, world: &mut World, cx: &mut DialogContext) {
        self.follow(world);
        // A game's board is fixed, nobody goes back in a match, and an endless world has no size.
        let is_of_use = |it: &(Panel, _, _)| match it.0 {
            Panel::Size => !world.is_game() && !world.is_endless,
            Panel::Saves => world.match_state.is_none(),
            _ => true,
        };
        widgets::segments(
            ui,
            &mut self.panel,
            &Vec::from_iter(PANELS.into_iter().filter(is_of_use)),
        );
        // The other panels act on the present, so that is what should be on show.
        if !matches!(self.panel, Panel::View | Panel::Help) {
            world.rewind.go_to(None);
        }
        let may_resize = world.can_edit() && world.may(&[Power::Resize]);
        match self.panel {
            Panel::World => {
                self.show_settings(ui, world);
                if world.is_host() && !world.is_game() {
                    ui.add_enabled_ui(world.can_edit(), |ui| plot_settings::show(ui, world));
                }
                show_world_buttons(ui, world, cx);
            }
            Panel::Size => _ = ui.add_enabled_ui(may_resize, |ui| self.show_resize(ui, world)),
            Panel::Saves => self.show_saves(ui, world, cx),
            Panel::Make => show_browser_buttons(ui, world),
            Panel::View => show_view(ui, world),
            Panel::Help => help::show(ui, world),
        }
    }

    fn show_saves(&mut self, ui: &mut Ui, world: &World, cx: &mut DialogContext) {
        let mut shows_snapshots = world.is_host() && self.snapshots.is_some();
        if world.is_host() {
            let kinds = [(false, "Made by players", ""), (true, "Snapshots", "")];
            widgets::segments(ui, &mut shows_snapshots, &kinds);
        }
        if shows_snapshots {
            self.snapshots.get_or_insert_with(|| SnapshotList::new(world)).show_all(ui, world, cx);
        } else {
            self.snapshots = None;
            saves::show(ui, &mut self.save_name, world, cx);
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, world: &World) {
        let (mut change, mut keep_running) = (Configure::default(), world.info.keep_running);
        ui.add_enabled_ui(world.can_edit() && world.may(&[Power::Rules]), |ui| {
            let field = Field::new("World name", &mut self.world_name).limit(MAX_WORLD_NAME);
            change.name = field.submit(ui, "Rename", &world.info.name);
            let field = Field::new("Description", &mut self.description).limit(MAX_DESCRIPTION);
            change.description = field.submit(ui, "Describe", &world.info.description);
            if !world.info.description.is_empty() && ui.add(Button::link("Remove it")).clicked() {
                change.description = Some(String::new());
            }
            if world.is_game() {
                return;
            }
            let surface = SURFACES.into_iter().filter(|it| it.0 == world.info.edges);
            let edges = Vec::from_iter(EDGES.into_iter().chain(surface));
            change.edges = widgets::setting(ui, "Edges", world.info.edges, &edges);
            let label = "Keep running with nobody here";
            if world.is_host() && ui.checkbox(&mut keep_running, label).changed() {
                change.keep_running = Some(keep_running);
            }
            let (mut heals, label) = (world.info.heals, "Heal where nobody has painted lately");
            if world.is_host() && ui.checkbox(&mut heals, label).changed() {
                change.heal = Some(heals);
            }
        });
        if change != Configure::default() {
            world.submit(Intent::Configure(change));
        }
    }

    fn show_resize(&mut self, ui: &mut Ui, world: &World) {
        let Self { size, anchor, .. } = self;
        widgets::size_fields(ui, size, MAX_SIDE);
        widgets::note(ui, "The part that stays in place");
        Grid::new("anchors").spacing([2.0, 2.0]).min_col_width(0.0).show(ui, |ui| {
            for row in ANCHORS.chunks(3) {
                for &(value, icon, label) in row {
                    if ui.add(Button::symbol(icon, label).selected(value == *anchor)).clicked() {
                        *anchor = value;
                    }
                }
                ui.end_row();
            }
        });
        let (Size { width, height }, now) = (*size, world.replica.size());
        if width < now.width || height < now.height {
            let text = "Cells outside the new border are cut off. This can be undone.";
            ui.colored_label(widgets::WARNING, text);
        }
        if ui.add(Button::primary("Resize").enabled(*size != now)).clicked() {
            world.submit(Intent::Resize { width, height, anchor: *anchor });
            ui.close();
        }
    }
}

fn show_world_buttons(ui: &mut Ui, world: &World, cx: &mut DialogContext) {
    ui.separator();
    ui.horizontal(|ui| {
        if ui.add(Button::plain("Download").icon(Icon::Download)).clicked() {
            cx.prompt = Some(Prompt::save_as(world, Download::Route("/file".into()), "lifepool"));
        }
        if ui.add(Button::plain("Duplicate").icon(Icon::Copy)).clicked() {
            cx.jobs.fork(world, Fork::default());
        }
    });
    let text = "The file holds the cells, rules and settings. Open it in the lobby of any Lifepool server.";
    widgets::note(ui, text);
    if ui.add(Button::plain("Export a pattern or picture").icon(Icon::Film)).clicked() {
        cx.buttons.choose(Action::Export);
    }
    if world.is_host() {
        ui.separator();
        if ui.add(Button::danger("Delete this world").icon(Icon::Trash)).clicked() {
            cx.prompt = Some(Prompt::DeleteWorld);
        }
    }
}

fn show_browser_buttons(ui: &mut Ui, world: &World) {
    widgets::note(
        ui,
        "These open this world in your browser. You are the same player there, with the same role.",
    );
    let (is_sandbox, is_match) = (!world.is_game(), world.match_state.is_some());
    let parts = [
        (is_sandbox, Icon::FlaskConical, "Edit the rules", Some("rules")),
        (is_sandbox, Icon::Puzzle, "Make a challenge", Some("challenge")),
        (!is_match, Icon::GraduationCap, "Make an assignment for a class", Some("class")),
        (!is_match, Icon::Images, "Publish to the gallery", Some("publish")),
        (true, Icon::ExternalLink, "Open in the browser", None),
    ];
    let width = ui.available_width();
    for (_, icon, label, part) in parts.into_iter().filter(|it| it.0) {
        if ui.add(Button::plain(label).icon(icon).wide(width)).clicked() {
            world.open_in_browser(part);
            ui.close();
        }
    }
    if ui.add(Button::quiet("This server's admin page").icon(Icon::KeyRound).wide(width)).clicked()
    {
        world.toasts.inform(browser::open_admin(&world.services, &world.server()));
        ui.close();
    }
}

fn show_view(ui: &mut Ui, world: &World) {
    let mut switch =
        |label: &str, about: &str, field: fn(&mut ProfileData) -> &mut bool, mut is_on: bool| {
            if ui.checkbox(&mut is_on, label).changed() {
                world.services.profile.change(|data| *field(data) = is_on);
            }
            widgets::note(ui, about);
        };
    let ProfileData { calm, color_blind, glyphs, flat, .. } = *world.services.profile.read();
    let about = "A cell that flickers shows a steady blend instead.";
    switch(Action::Calm.control().label, about, |it| &mut it.calm, calm);
    let about = "Colours that stay apart with any kind of colour blindness.";
    switch("Colour-blind palette", about, |it| &mut it.color_blind, color_blind);
    switch(
        "Glyphs",
        "Each species has a symbol, on cells that are large enough.",
        |it| &mut it.glyphs,
        glyphs,
    );
    switch(
        "Flat cells",
        "Plain squares in place of water, sand, bricks and glow.",
        |it| &mut it.flat,
        flat,
    );
}
