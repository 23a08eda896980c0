//! The world that is played: what the server has said of it, and the way to ask things of it.

use std::ops::Deref;

use eframe::egui::{Color32, Context};
use lifepool_client::WorldView;
use lifepool_protocol::common::{area, look::COLOR_BLIND_COLORS};
use lifepool_protocol::{Area, Intent, Keys, Player, PlayerId, Power, Role};

use super::{rewind::Rewind, toasts::Toasts};
use crate::desktop::net::{SessionHandle, Status, SyncState, Ticket, WorldApi};
use crate::desktop::services::{Destination, Services};
use crate::desktop::widgets;

/// The fields of the latest [`WorldView`] can be read from it directly.
pub(crate) struct World {
    pub(super) services: Services,
    pub(super) rewind: Rewind,
    pub(super) toasts: Toasts,
    /// What the player should know of their new world or pattern, until they have read it.
    pub(super) note: Option<String>,
    /// The description that the player has put away. Another one is shown again.
    pub(super) read_description: String,
    session: SessionHandle,
    api: WorldApi,
    view: WorldView,
    sync: SyncState,
    origin: [i32; 2],
    is_connected: bool,
    colors: Vec<Color32>,
}

impl Deref for World {
    type Target = WorldView;

    fn deref(&self) -> &WorldView {
        &self.view
    }
}

impl World {
    /// Gives nothing until the session has the cells.
    pub(crate) fn new(
        services: Services,
        session: SessionHandle,
        note: Option<String>,
    ) -> Option<Self> {
        let (view, sync) = session.take_latest()?;
        let url = session.url();
        services.profile.change(|data| {
            data.visit(&url.origin());
            if let Some(key) = &sync.admission.key {
                data.world(url).add_key(view.you.role, key);
                data.world(url).name.clone_from(&view.info.name);
            }
        });
        let api = services.api(url.server()).world(url.id(), sync.admission.key.clone());
        let (mut rewind, toasts, colors): (Rewind, _, _) = Default::default();
        rewind.receive_frame(view.replica.generation(), view.live);
        let (origin, is_connected) = (view.info.origin, true);
        Some(Self {
            services,
            rewind,
            toasts,
            note,
            read_description: String::new(),
            session,
            api,
            view,
            sync,
            origin,
            is_connected,
            colors,
        })
    }

    /// Takes the latest view. Tells whether it is from a new connection.
    pub(super) fn receive(&mut self) -> bool {
        let (revision, reconnections) = (self.sync.revision, self.sync.reconnections);
        if let Some(latest) = self.session.take_latest() {
            (self.view, self.sync) = latest;
        }
        // The news of a resize and its cells arrive one after the other.
        if self.live.is_none() && self.replica.size() == self.info.size() {
            self.origin = self.info.origin;
        }
        let has_reconnected = self.sync.reconnections != reconnections;
        if self.sync.revision != revision {
            self.rewind.receive_frame(self.replica.generation(), self.live);
        }
        if has_reconnected {
            self.rewind.reconnected();
        }
        self.is_connected = self.session.status() == Status::Up;
        if !self.is_connected {
            self.rewind.stop_playback();
        }
        let is_color_blind = self.services.profile.read().color_blind;
        let (void, others) = COLOR_BLIND_COLORS.split_at(1);
        let safe_colors = void.iter().chain(others.iter().cycle()).copied();
        let species = self.palette.species.iter().zip(safe_colors);
        let colors = species.map(|(it, safe)| if is_color_blind { safe } else { &it.color });
        self.colors = colors.map(widgets::color).collect();
        has_reconnected
    }

    pub(super) fn ctx(&self) -> &Context {
        &self.services.ctx
    }

    pub(crate) fn session(&self) -> &SessionHandle {
        &self.session
    }

    pub(super) fn lobby(&self) -> Destination {
        Destination::Lobby(Some(self.session.url().server().clone()))
    }

    pub(super) fn api(&self) -> WorldApi {
        self.api.clone()
    }

    pub(crate) fn sync(&self) -> &SyncState {
        &self.sync
    }

    pub(super) fn is_connected(&self) -> bool {
        self.is_connected
    }

    /// By species' number.
    pub(super) fn colors(&self) -> &[Color32] {
        &self.colors
    }

    pub(super) fn color_of(&self, species: u8) -> Color32 {
        self.colors.get(usize::from(species)).copied().unwrap_or(widgets::MUTED)
    }

    pub(super) fn name_of(&self, species: u8) -> &str {
        self.palette.species.get(usize::from(species)).map_or("", |it| &it.name)
    }

    pub(super) fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub(super) fn area(&self) -> Area {
        area::whole(self.replica.size())
    }

    /// That of the present's cells as they are on show, which is what the player draws over.
    pub(super) fn origin(&self) -> [i32; 2] {
        self.origin
    }

    pub(super) fn is_editor(&self) -> bool {
        self.you.role >= Role::Editor
    }

    pub(super) fn is_host(&self) -> bool {
        self.you.role == Role::Host
    }

    /// What is painted while the connection is down is sent when it is back.
    pub(super) fn can_paint(&self) -> bool {
        self.is_editor() && !self.rewind.is_in_past()
    }

    pub(super) fn can_edit(&self) -> bool {
        self.can_paint() && self.is_connected
    }

    /// Whether the world keeps none of these from this player.
    pub(super) fn may(&self, powers: &[Power]) -> bool {
        self.is_host() || powers.iter().all(|power| !self.info.reserved.contains(power))
    }

    pub(super) fn submit(&self, intent: Intent) -> Option<Ticket> {
        self.submit_in(None, intent)
    }

    /// Intents of one `stroke` are one undo.
    pub(super) fn submit_in(&self, stroke: Option<u32>, intent: Intent) -> Option<Ticket> {
        let full = "Too many changes are waiting for the server, so that one was dropped.";
        self.session.submit(intent, stroke, self.origin).ok_or_else(|| self.toasts.warn(full)).ok()
    }

    /// Remembers them, and goes on with the host's if that replaces the one in use.
    pub(super) fn set_keys(&mut self, keys: Keys) {
        let (url, profile) = (self.session.url(), &self.services.profile);
        let old = profile.read().known(url).and_then(|known| known.best_key().cloned());
        profile.change(|data| data.world(url).set_keys(&keys));
        if self.api.key() == old.as_deref() {
            self.session.use_key(&keys.host);
            self.api = self.api.server.world(url.id(), Some(keys.host));
        }
    }
}
