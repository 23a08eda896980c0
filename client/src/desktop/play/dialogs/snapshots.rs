//! What the server has kept of the world by itself. For hosts.

use anyhow::Result;
use eframe::egui::{Label, Ui};
use lifepool_protocol::{Intent, Snapshot, SnapshotId, Snapshots};

use super::context::DialogContext;
use super::saves::{age_of, show_with_thumbnail};
use crate::desktop::net::Task;
use crate::desktop::play::world::World;
use crate::desktop::widgets::{self, Button};

/// As they were when it was opened, so that no row moves under the pointer.
pub(super) struct SnapshotList {
    fetching: Option<Task<Result<Snapshots>>>,
    fetched: Option<Result<Snapshots>>,
}

impl SnapshotList {
    pub(super) fn new(world: &World) -> Self {
        let api = world.api();
        Self { fetching: Some(Task::start(world.ctx(), move || api.snapshots())), fetched: None }
    }

    /// Until they are there, it shows why not.
    fn get(&mut self, ui: &mut Ui) -> Option<&[Snapshot]> {
        self.fetched = Task::finish(&mut self.fetching).or(self.fetched.take());
        match &self.fetched {
            Some(Ok(list)) => return Some(&list.snapshots),
            Some(Err(error)) => widgets::failure(ui, Some(&error.to_string())),
            None => widgets::note(ui, "Getting the snapshots…"),
        }
        None
    }

    pub(super) fn show_all(&mut self, ui: &mut Ui, world: &World, cx: &mut DialogContext) {
        widgets::note(
            ui,
            "The server takes these by itself, for hosts. Restoring one brings back the cells, rules, size, name and speed for everyone, and can be undone.",
        );
        let Some(snapshots) = self.get(ui) else { return };
        if snapshots.is_empty() {
            ui.label("There are none yet.");
        }
        snapshots.iter().rev().for_each(|snapshot| show_snapshot(ui, snapshot, world, cx));
    }

    /// `id` is the last one from before somebody's first change.
    pub(super) fn show_before(
        &mut self,
        ui: &mut Ui,
        id: Option<SnapshotId>,
        world: &World,
        cx: &mut DialogContext,
    ) {
        let Some(snapshots) = self.get(ui) else { return };
        let Some(snapshot) = snapshots.iter().find(|it| Some(it.id) == id) else {
            return widgets::note(
                ui,
                "No snapshot from before them is left. The later ones are in the menu, under Saves.",
            );
        };
        widgets::note(
            ui,
            "This is the last snapshot from before their first change. Restoring it also takes away what everyone else has done since. You can undo that.",
        );
        show_snapshot(ui, snapshot, world, cx);
    }
}

fn show_snapshot(ui: &mut Ui, snapshot: &Snapshot, world: &World, cx: &mut DialogContext) {
    let Snapshot { id, name, about, time, width, height, .. } = snapshot;
    show_with_thumbnail(ui, &format!("/snapshots/{}", id.0), world, cx, |ui, _| {
        ui.add(Label::new(widgets::bold(about)).wrap());
        widgets::note(ui, format!("{} · {width} × {height} · {name}", age_of(*time)));
        if ui.add(Button::plain("Restore").enabled(world.can_edit())).clicked() {
            world.submit(Intent::RestoreSnapshot { snapshot: *id });
            ui.close();
        }
    });
}
