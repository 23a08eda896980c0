//! The menu: the world's settings, its size, and how it is shown.

use eframe::egui::{Grid, Ui};
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::limits::{MAX_SIDE, MAX_WORLD_NAME};
use lifepool_client::protocol::{Anchor, Configure, Fork, Intent, Power, Size};
use lucide_icons::Icon;

use super::Dialog;
use crate::desktop::look::{self, Button, Field};
use crate::desktop::play::Play;
use crate::desktop::play::errands::Download;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Panel {
    World,
    Size,
    Saves,
    View,
    Help,
}

const PANELS: [(Panel, &str, &str); 5] = [
    (Panel::World, "World", ""),
    (Panel::Size, "Size", ""),
    (Panel::Saves, "Saves", ""),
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

pub(crate) struct Drawer {
    panel: Panel,
    world_name: String,
    save_name: String,
    size: Size,
    anchor: Anchor,
}

impl Play {
    pub(crate) fn open_drawer(&mut self, panel: Panel) {
        self.dialog = Some(Dialog::Drawer(Drawer {
            panel,
            world_name: self.world_name().into(),
            save_name: String::new(),
            size: self.seen.world.size(),
            anchor: Anchor::Center,
        }));
    }

    pub(super) fn show_drawer(&mut self, ui: &mut Ui, drawer: &mut Drawer) {
        look::segments(ui, &mut drawer.panel, &PANELS);
        // The other panels act on the present, so that is what should be on show.
        if !matches!(drawer.panel, Panel::View | Panel::Help) {
            self.rewind.go_to(None);
        }
        match drawer.panel {
            Panel::World => self.show_settings(ui, &mut drawer.world_name),
            Panel::Size => {
                _ = ui.add_enabled_ui(self.can_edit() && self.may(&[Power::Resize]), |ui| {
                    self.show_resize(ui, drawer)
                })
            }
            Panel::Saves => self.show_saves(ui, &mut drawer.save_name),
            Panel::View => self.show_view(ui),
            Panel::Help => self.show_help(ui),
        }
    }

    fn show_settings(&mut self, ui: &mut Ui, name: &mut String) {
        let (mut world, is_host) = (self.seen.world.clone(), self.is_host());
        let mut change = Configure::default();
        ui.add_enabled_ui(self.can_edit() && self.may(&[Power::Rules]), |ui| {
            let entered = Field::new("World name", name).limit(MAX_WORLD_NAME).show(ui);
            let is_new = !name.trim().is_empty() && name.trim() != world.name;
            let renames =
                ui.add(Button::plain("Rename").enabled(is_new)).clicked() || entered && is_new;
            change.name = renames.then(|| name.trim().into());
            change.edges = look::edges_choice(ui, &mut world.edges).then_some(world.edges);
            if is_host
                && ui.checkbox(&mut world.keep_running, "Keep running with nobody here").changed()
            {
                change.keep_running = Some(world.keep_running);
            }
        });
        if change != Configure::default() {
            self.submit(Intent::Configure(change));
        }
        ui.separator();
        ui.horizontal(|ui| {
            if ui.add(Button::plain("Download").icon(Icon::Download)).clicked() {
                self.dialog =
                    Some(Dialog::save_as(self, Download::Route("/file".into()), "lifepool"));
            }
            if ui.add(Button::plain("Duplicate").icon(Icon::Copy)).clicked() {
                self.fork(Fork::default());
            }
        });
        look::note(
            ui,
            "The file holds the cells, rules and settings. Upload it in the lobby of any Lifepool server.",
        );
        if ui.add(Button::plain("Export a pattern or picture").icon(Icon::Film)).clicked() {
            self.run(Action::Export);
        }
        if is_host {
            ui.separator();
            if ui.add(Button::danger("Delete this world").icon(Icon::Trash)).clicked() {
                self.dialog = Some(Dialog::DeleteWorld);
            }
        }
    }

    fn show_resize(&mut self, ui: &mut Ui, Drawer { size, anchor, .. }: &mut Drawer) {
        look::size_fields(ui, size, MAX_SIDE);
        look::note(ui, "The part that stays in place");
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
        let (Size { width, height }, now) = (*size, self.seen.replica.size());
        if width < now.width || height < now.height {
            ui.colored_label(
                look::WARNING,
                "Cells outside the new border are cut off. This can be undone.",
            );
        }
        if ui.add(Button::primary("Resize").enabled(*size != now)).clicked() {
            self.submit(Intent::Resize { width, height, anchor: *anchor });
            ui.close();
        }
    }

    fn show_view(&mut self, ui: &mut Ui) {
        let profile = &self.desk.profile;
        let (mut calm, mut color_blind) = (profile.read().calm, profile.read().color_blind);
        let mut has_changed = ui.checkbox(&mut calm, Action::Calm.control().label).changed();
        look::note(ui, "A cell that flickers shows a steady blend instead.");
        has_changed |= ui.checkbox(&mut color_blind, "Colour-blind palette").changed();
        look::note(ui, "Colours that stay apart with any kind of colour blindness.");
        if has_changed {
            profile.change(|stored| (stored.calm, stored.color_blind) = (calm, color_blind));
        }
    }
}
