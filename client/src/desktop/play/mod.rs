//! The screen on which a world is played: its state, and what the server's news does to it.

mod chat;
mod commands;
mod errands;
mod floating;
mod gesture;
mod keys;
mod previews;
mod rewind;
mod sight;
mod subscription;
mod toasts;
mod tools;
mod track;
mod ui;

use eframe::egui::{Color32, Pos2};
use lifepool_client::protocol::common::area;
use lifepool_client::protocol::common::look::COLOR_BLIND_COLORS;
use lifepool_client::protocol::{Area, Event, Figure, Intent, Player, PlayerId, Power, Role};

use super::app::{Desk, Goto};
use super::look;
use super::net::{Pictures, Remote, Seen, Status, Ticket, WorldApi};
use super::view::{CellLayer, Viewport};
use chat::Chat;
use errands::Errand;
use floating::Floating;
use gesture::Gesture;
use previews::Previews;
use rewind::Rewind;
use sight::Sight;
use toasts::Toasts;
use tools::{Tool, Toolbox};
use ui::{Dialog, Inspector};

type Cell = [i32; 2];

pub(super) struct Play {
    desk: Desk,
    remote: Remote,
    api: WorldApi,
    pub(super) seen: Seen,
    is_connected: bool,
    /// By species' number.
    colors: Vec<Color32>,

    /// The present's species, by which the tools, the draft and a floating pattern are numbered.
    species: Vec<String>,

    pub(super) viewport: Viewport,
    cells: CellLayer,
    pictures: Pictures,
    sight: Sight,
    /// While it is on.
    inspector: Option<Inspector>,
    rewind: Rewind,
    toasts: Toasts,
    chat: Chat,
    previews: Previews,

    tools: Toolbox,
    gesture: Option<Gesture>,
    /// Where the mouse is on the screen, while it is over the world.
    pointer: Option<Pos2>,
    /// Stands in for the mouse.
    key_cursor: Option<Cell>,
    marked: Option<Area>,
    floating: Option<Floating>,
    /// While drafting, the figures of each use of a tool.
    draft: Option<Vec<Vec<Figure>>>,

    dialog: Option<Dialog>,
    errand: Option<Errand>,
    next: Option<Goto>,
    /// A control had the keyboard at the end of the last frame.
    had_focus: bool,
}

impl Play {
    pub(super) fn new(desk: &Desk, remote: Remote, seen: Seen) -> Self {
        let (url, key) = (remote.url(), &seen.tally.key);
        desk.profile.change(|stored| {
            stored.visit(&url.origin());
            if let Some(key) = key {
                let known = stored.world(url);
                // A role may be a promotion, and so say nothing about a key that is known already.
                if known.keys.values().all(|held| held != key) {
                    known.keys.insert(seen.you.role, key.clone());
                }
                known.name.clone_from(&seen.world.name);
            }
        });
        let mut play = Self {
            desk: desk.clone(),
            api: desk.api(&url.origin()).world(url.id(), key.clone()),
            remote,
            seen,
            is_connected: true,
            colors: Vec::new(),
            species: Vec::new(),
            viewport: Viewport::new(),
            cells: CellLayer::default(),
            pictures: Pictures::default(),
            sight: Sight::default(),
            inspector: None,
            rewind: Rewind::default(),
            toasts: Toasts::default(),
            chat: Chat::default(),
            previews: Previews::default(),
            tools: Toolbox::default(),
            gesture: None,
            pointer: None,
            key_cursor: None,
            marked: None,
            floating: None,
            draft: None,
            dialog: None,
            errand: None,
            next: None,
            had_focus: false,
        };
        play.choose_colors();
        play.follow_species();
        play
    }

    pub(super) fn world_name(&self) -> &str {
        &self.seen.world.name
    }

    /// Takes in what the server has said. This goes on while the window is hidden.
    pub(super) fn catch_up(&mut self) -> &mut Remote {
        self.is_connected = self.remote.status() == Status::Up;
        if let Some(seen) = self.remote.take_seen() {
            if seen.tally.reconnections != self.seen.tally.reconnections {
                self.sight.start_afresh();
                self.previews.start_afresh();
                self.rewind.start_afresh();
            }
            self.seen = seen;
            self.follow_species();
        }
        self.choose_colors();
        self.rewind.note_frame(self.seen.replica.generation(), self.seen.live);
        self.remote.take_events().into_iter().for_each(|event| self.hear(event));
        &mut self.remote
    }

    /// Keeps the chosen species by name when the rules change.
    fn follow_species(&mut self) {
        let names = self.seen.palette.species.iter().map(|species| &species.name);
        if self.seen.live.is_some() || names.clone().eq(&self.species) {
            return;
        }
        let old = std::mem::replace(&mut self.species, names.cloned().collect());
        if self.species.starts_with(&old) {
            return;
        }
        let chosen = old.get(usize::from(self.tools.species));
        self.tools.species =
            self.species.iter().position(|name| Some(name) == chosen).unwrap_or(1) as u8;
        self.sight.counts.clear();
        if self.floating.take().is_some() | !self.drafted_figures().is_empty() {
            self.toasts.warn("The species have changed, so what you had not put down yet is gone.");
        }
        (self.gesture, self.draft) = (None, self.draft.as_ref().map(|_| Vec::new()));
    }

    fn choose_colors(&mut self) {
        let is_color_blind = self.desk.profile.read().color_blind;
        let species = self.seen.palette.species.iter().zip(COLOR_BLIND_COLORS);
        let colors: Vec<_> = species
            .map(|(it, safe)| look::color(if is_color_blind { safe } else { &it.color }))
            .collect();
        if std::mem::replace(&mut self.colors, colors) != self.colors {
            self.previews.repaint();
        }
    }

    fn hear(&mut self, event: Event) {
        match event {
            Event::Notice(notice) => {
                let doer = notice.player.and_then(|id| self.player(id)).cloned();
                self.toasts.announce(notice, doer, self.seen.you.id);
            }
            Event::Refused { seq, refusal } => {
                if seq.is_none() {
                    self.rewind.refused();
                }
                self.toasts.warn(refusal);
            }
            Event::Chat { lines, replace: false } => {
                lines.into_iter().for_each(|line| self.hear_chat(line))
            }
            Event::You(you) if you.role == Role::Viewer => {
                (self.gesture, self.draft) = (None, None)
            }
            Event::History(history) => self.rewind.history = Some(history),
            Event::Population { generation, counts } => self.sight.count(generation, counts),
            Event::Preview { id, ghost } => self.receive_preview(id, ghost),
            Event::View { player, at } => self.sight.see_view(player, at),
            _ => {}
        }
    }

    fn player(&self, id: PlayerId) -> Option<&Player> {
        self.seen.players.iter().find(|player| player.id == id)
    }

    fn whole(&self) -> Area {
        area::whole(self.seen.replica.size())
    }

    /// Always inside the world, also after that has shrunk.
    fn selection(&self) -> Option<Area> {
        area::overlap(self.marked?, self.whole())
    }

    fn is_editor(&self) -> bool {
        self.seen.you.role >= Role::Editor
    }

    /// What is painted while the connection is down is sent when it is back.
    fn can_paint(&self) -> bool {
        self.is_editor() && !self.rewind.is_in_past()
    }

    /// Whether the world keeps none of these from this player.
    fn may(&self, powers: &[Power]) -> bool {
        self.is_host() || powers.iter().all(|power| !self.seen.world.reserved.contains(power))
    }

    fn is_host(&self) -> bool {
        self.seen.you.role == Role::Host
    }

    /// Leaving would lose something.
    fn has_unsent_work(&self) -> bool {
        !self.drafted_figures().is_empty() || !self.is_connected && !self.seen.is_saved
    }

    fn leave_for(&mut self, place: Goto) {
        if self.has_unsent_work() {
            self.dialog = Some(Dialog::Leave(Some(place)))
        } else {
            self.next = Some(place)
        }
    }

    fn can_edit(&self) -> bool {
        self.can_paint() && self.is_connected
    }

    /// Those who cannot paint can still look around, and select what they want to copy.
    fn tool(&self) -> Tool {
        match self.tools.chosen() {
            chosen if self.can_paint() || chosen == Tool::Select => chosen,
            _ => Tool::Hand,
        }
    }

    fn color_of(&self, species: u8) -> Color32 {
        self.colors.get(usize::from(species)).copied().unwrap_or(look::MUTED)
    }

    fn submit(&mut self, intent: Intent) -> Option<Ticket> {
        self.submit_in(None, intent)
    }

    fn submit_in(&mut self, stroke: Option<u32>, intent: Intent) -> Option<Ticket> {
        let ticket = self.remote.submit(intent, stroke);
        if ticket.is_none() {
            self.toasts
                .warn("Too many changes are waiting for the server, so that one was dropped.");
        }
        ticket
    }

    /// Where the pointer or the keyboard's cursor is, in cells.
    fn pointed_at(&self) -> Option<Pos2> {
        let pointer = self.pointer.map(|at| self.viewport.camera().to_world(at));
        self.key_cursor.map(middle_of_cell).or(pointer)
    }

    /// Where the player points, or else the middle of what they see.
    fn focal_point(&self) -> Pos2 {
        let in_view = self.viewport.camera().cells_in(self.viewport.clearing);
        let seen = area::overlap(in_view, self.whole()).unwrap_or(self.whole());
        self.pointed_at().unwrap_or(middle_of(seen))
    }
}

fn cell_at(point: Pos2) -> Cell {
    [point.x.floor() as i32, point.y.floor() as i32]
}

fn middle_of(Area { x, y, width, height }: Area) -> Pos2 {
    Pos2::new(x as f32 + width as f32 / 2.0, y as f32 + height as f32 / 2.0)
}

fn middle_of_cell(cell: Cell) -> Pos2 {
    middle_of(area::between(cell, cell))
}
