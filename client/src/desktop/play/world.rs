//! The world that is played: what the server has said of it, and the way to ask things of it.

use std::ops::Deref;

use eframe::egui::{Color32, Context};
use lifepool_client::{ServerUrl, WorldView};
use lifepool_protocol::common::look::COLOR_BLIND_COLORS;
use lifepool_protocol::{
    Area, Intent, Keys, MatchPhase, Player, PlayerId, Plot, Power, Role, Team,
};

use super::{rewind::Rewind, toasts::Toasts};
use crate::desktop::net::{SessionHandle, Status, SyncState, Ticket, WorldApi};
use crate::desktop::render::{Cells, Look, WorldShape, hold_at};
use crate::desktop::services::{Destination, Services};
use crate::desktop::{browser, lobby::Page, widgets};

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
    look: Look,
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
                match view.plan {
                    Some(_) => data.world(url).set_seats(std::slice::from_ref(key)),
                    None => data.world(url).add_key(view.you.role, key),
                }
                data.world(url).name.clone_from(&view.info.name);
            }
        });
        let api = services.api(url.server()).world(url.id(), sync.admission.key.clone());
        let (mut rewind, toasts, look): (Rewind, _, _) = Default::default();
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
            look,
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
        self.look = self.chosen_look();
        has_reconnected
    }

    fn chosen_look(&self) -> Look {
        let data = self.services.profile.read();
        let (void, others) = COLOR_BLIND_COLORS.split_at(1);
        let safe_colors = void.iter().chain(others.iter().cycle()).copied();
        let species = self.palette.species.iter().zip(safe_colors);
        let colors = species.map(|(it, safe)| if data.color_blind { safe } else { &it.color });
        let materials = self.palette.species.iter().map(|it| it.material).filter(|_| !data.flat);
        let (colors, materials) = (colors.map(widgets::color).collect(), materials.collect());
        Look { colors, materials, has_glyphs: data.glyphs }
    }

    pub(super) fn ctx(&self) -> &Context {
        &self.services.ctx
    }

    pub(crate) fn session(&self) -> &SessionHandle {
        &self.session
    }

    pub(super) fn lobby(&self) -> Destination {
        let page = match &self.challenge {
            _ if self.match_state.is_some() => Page::Match,
            Some(info) if info.id.is_some() => Page::Challenges,
            Some(info) if info.creation.is_some() => Page::Gallery,
            _ => Page::Worlds,
        };
        Destination::Lobby(self.server(), page)
    }

    pub(super) fn server(&self) -> ServerUrl {
        self.session.url().server().clone()
    }

    /// As the same player, and with the `part` of the page open that is named.
    pub(super) fn open_in_browser(&self, part: Option<&str>) {
        let url = self.session.url();
        // The admin key makes a host, but takes no seat in a match.
        let admin_key = self.services.local.admin_key_of(url.server());
        let admin_key = admin_key.filter(|_| !self.is_host() && self.plan.is_none());
        let secret = self.services.profile.secret_for(&url.origin());
        let key = admin_key.as_deref().or(self.api.key());
        let fields = [
            ("key", key),
            ("player", Some(&secret)),
            ("name", Some(&self.you.name)),
            ("open", part),
        ];
        self.toasts.inform(browser::open(&self.services, browser::link(url.to_string(), &fields)));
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
        &self.look.colors
    }

    pub(super) fn color_of(&self, species: u8) -> Color32 {
        self.colors().get(usize::from(species)).copied().unwrap_or(widgets::MUTED)
    }

    pub(super) fn name_of(&self, species: u8) -> &str {
        self.palette.species.get(usize::from(species)).map_or("", |it| &it.name)
    }

    pub(super) fn player(&self, id: PlayerId) -> Option<&Player> {
        self.players.iter().find(|player| player.id == id)
    }

    pub(super) fn shape(&self) -> WorldShape {
        let (size, is_hexagonal) = (self.replica.size(), self.palette.hexagonal);
        WorldShape { size, is_endless: self.is_endless, is_hexagonal }
    }

    /// Where cells may be.
    pub(super) fn area(&self) -> Area {
        self.shape().reach()
    }

    /// What there is to draw for one of the subscribed windows.
    pub(super) fn cells(&self, window: usize) -> Cells<'_> {
        let (replica, rewind) = (&self.replica, &self.rewind);
        let pane =
            replica.panes().get(window).or(replica.panes().first()).copied().unwrap_or_default();
        // Calm mode leaves a world alone while it stands still, so that it shows its true cells.
        let is_moving = if rewind.is_in_past() { rewind.is_playing() } else { !self.info.paused };
        let hold =
            (is_moving && self.services.profile.read().calm).then(|| hold_at(self.info.speed));
        Cells {
            replica,
            revision: self.sync.revision,
            pane,
            world: self.shape(),
            look: &self.look,
            hold,
        }
    }

    pub(super) fn is_game(&self) -> bool {
        self.info.game.is_some()
    }

    /// That of the player's seat in a match.
    pub(super) fn team(&self) -> Option<&Team> {
        self.match_state.as_ref()?.teams.get(usize::from(self.plan.as_ref()?.team))
    }

    /// What a cell takes of a match's budget, if this player may place it.
    pub(super) fn cost_of(&self, species: u8) -> Option<u32> {
        let price = self.match_state.as_ref()?.prices.iter().find(|it| it.species == species);
        if self.team()?.species == species { Some(1) } else { price.map(|it| it.cost) }
    }

    /// Whether a game lets the player place this species, as a sandbox does any.
    pub(super) fn offers(&self, species: u8) -> bool {
        match (&self.challenge, &self.match_state) {
            _ if species == 0 => true,
            (Some(info), _) => {
                info.challenge.allow.iter().any(|it| it.species == self.name_of(species))
            }
            (_, Some(_)) => self.cost_of(species).is_some(),
            _ => true,
        }
    }

    pub(super) fn owns(&self, plot: &Plot) -> bool {
        Some(&plot.owner.person) == self.person.as_ref()
    }

    pub(super) fn may_paint_in(&self, plot: &Plot) -> bool {
        self.is_host()
            || self.owns(plot)
            || plot.guests.iter().any(|it| Some(&it.person) == self.person.as_ref())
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
        let takes_cells = self.match_state.as_ref().is_none_or(|state| {
            let is_planning = matches!(state.phase, MatchPhase::Waiting | MatchPhase::Planning);
            is_planning && self.team().is_some_and(|team| !team.ready)
        });
        self.is_editor() && !self.rewind.is_in_past() && takes_cells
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
