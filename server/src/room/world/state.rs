//! All of a world that is stored.

use std::net::IpAddr;
use std::sync::Arc;

use lifepool_engine::{Author, Replay, Scene, Timeline, World};
use lifepool_protocol::limits::MAX_SPECIES;
use lifepool_protocol::{
    Edges, ErrorCode, Fork, Moment, NewLabel, Refusal, Role, Size, SnapshotId, WorldInfo,
    WorldStatus,
};

use super::budgets::Budgets;
use super::chat::ChatLog;
use super::game::Game;
use super::known_people::{KnownPeople, KnownPerson};
use super::labels::Labels;
use super::plots::Plots;
use super::receipts::Receipts;
use super::saves::Saves;
use super::scenes::PackedScene;
use super::settings_log::{Setting, SettingsLog};
use super::snapshots::SnapshotLog;
use crate::access::{self, AccessPolicy, Caller, Visitor};
use crate::config::{Limits, limit_note};
use crate::content::rule_drafts::revision_of;
use crate::content::settings::Settings;
use crate::store::Storage;
use crate::util::unix_time;

/// A grid is counted as if it were full, since a few cells can fill it by themselves.
pub(crate) fn memory_for(Size { width, height }: Size) -> u64 {
    u64::from(width) * u64::from(height)
}

pub(crate) struct WorldState {
    pub(crate) id: String,
    /// None for the server's own worlds and an admin's.
    pub(crate) creator: Option<IpAddr>,
    pub(crate) settings: Settings,
    /// The settings that come back while it heals. Nothing if it never has.
    pub(in crate::room) home_settings: Option<Settings>,
    pub(crate) policy: Arc<AccessPolicy>,
    pub(crate) timeline: Timeline,
    pub(crate) saves: Saves,
    pub(crate) snapshots: SnapshotLog,
    pub(crate) labels: Labels,
    pub(crate) game: Game,
    pub(in crate::room) plots: Plots,
    pub(in crate::room) budgets: Budgets,
    pub(in crate::room) people: KnownPeople,
    pub(in crate::room) settings_log: SettingsLog,
    pub(crate) chat: ChatLog,
    pub(in crate::room) receipts: Receipts,
    /// In seconds since 1970.
    pub(in crate::room) last_visit: u64,
    /// Grows with each change that players should be shown.
    pub(in crate::room) version: u64,
}

/// A scene, or the means to make it. That may take seconds, so it is done outside the room.
pub(crate) enum SceneSource {
    Present(Scene),
    Past(Box<Replay>),
    Packed(PackedScene),
}

impl SceneSource {
    pub(crate) fn into_scene(self) -> Result<Scene, Refusal> {
        match self {
            Self::Present(scene) => Ok(scene),
            Self::Past(replay) => Ok(replay.finish()),
            Self::Packed(packed) => packed.unpack(),
        }
    }
}

impl WorldState {
    /// It gets a new id and new keys. For a large world this takes a while.
    pub(crate) fn new(settings: Settings, world: World) -> Result<Self, Refusal> {
        let policy =
            AccessPolicy { keys: access::new_keys()?, moderation: Vec::new(), seats: Vec::new() }
                .into();
        let (saves, snapshots, people, settings_log, chat, receipts) = Default::default();
        Ok(Self {
            id: access::token::<10>()?,
            creator: None,
            home_settings: world.home().map(|_| settings.clone()),
            settings,
            policy,
            timeline: Timeline::new(world),
            saves,
            snapshots,
            labels: Labels::default(),
            game: Game::Sandbox,
            plots: Plots::default(),
            budgets: Budgets::default(),
            people,
            settings_log,
            chat,
            receipts,
            last_visit: unix_time(),
            version: 0,
        })
    }

    /// For a new world. The labels are from a copy of its cells, and have been checked.
    pub(crate) fn with_labels(self, labels: Vec<NewLabel>) -> Self {
        Self { labels: Labels::of(labels, self.present()), ..self }
    }

    pub(crate) fn present(&self) -> &Scene {
        self.timeline.world().scene()
    }

    pub(crate) fn size(&self) -> Size {
        self.present().grid.size()
    }

    /// How many tiles it keeps, and at least one.
    pub(crate) fn tiles(&self) -> u32 {
        self.present().grid.stored_tiles().max(1) as u32
    }

    /// Refuses for as long as it is endless and its cells take more than they may.
    pub(crate) fn check_not_outgrown(&self, limits: &Limits) -> Result<(), Refusal> {
        let grid = &self.present().grid;
        if !grid.is_endless() || grid.bytes() <= limits.endless_bytes() {
            return Ok(());
        }
        let limit = limit_note("max-endless-mib", limits.max_endless_mib);
        Err(ErrorCode::Full.because(format!(
            "This world has outgrown its memory {limit}. Nothing is lost: erase some cells, undo or \
             go back in time, and it can run again."
        )))
    }

    /// A world that is larger than the server's `max_side` may stay so.
    pub(crate) fn longest_side_allowed(&self, max_side: u32) -> u32 {
        max_side.max(self.size().width).max(self.size().height)
    }

    /// What its history, saves and snapshots take.
    pub(crate) fn disk_bytes(&self) -> u64 {
        (self.timeline.bytes() + self.saves.bytes() + self.snapshots.bytes()) as u64
    }

    /// What somebody is now. A link may have been renewed, or a role changed, since they came.
    pub(crate) fn admit(&self, caller: &Caller) -> Result<Visitor, Refusal> {
        let mut visitor = self.policy.admit(caller.clone(), self.settings.access)?;
        if self.settings.frozen && visitor.role < Role::Host {
            visitor.role = Role::Viewer;
        }
        caller.check_understands(&self.needs()).map(|()| visitor)
    }

    /// The features that a client must understand.
    pub(in crate::room) fn needs(&self) -> Vec<String> {
        let laws = &self.present().laws;
        let own = [
            ("unknown_values", !matches!(laws.edges, Edges::Dead | Edges::Wrap)),
            ("endless", laws.edges == Edges::Endless),
            ("many_species", laws.rules.palette().species.len() > MAX_SPECIES),
        ];
        let own = own.into_iter().filter(|it| it.1).map(|it| it.0.into());
        self.settings.needs.iter().cloned().chain(own).collect()
    }

    /// Notes how somebody appears now, and where they come from.
    pub(in crate::room) fn remember(
        &mut self,
        caller: &Caller,
        name: &str,
        color: &str,
    ) -> &mut KnownPerson {
        self.people.remember(
            caller.author,
            [name, color],
            caller.network,
            self.policy.link_of(caller),
        )
    }

    /// Returns whether that changes anything. The server's own changes have no author.
    pub(in crate::room) fn set(&mut self, author: Option<Author>, value: Setting) -> bool {
        self.settings_log.set(&mut self.settings, author, value)
    }

    /// Takes back, or puts back, what an author did outside the timeline.
    pub(in crate::room) fn set_reverted(&mut self, author: Author, is_reverted: bool) {
        self.settings_log.set_reverted(&mut self.settings, author, is_reverted);
        self.saves.set_reverted(author, is_reverted, unix_time());
        self.labels.set_reverted(author, is_reverted);
    }

    /// The last from before their first change.
    pub(in crate::room) fn snapshot_before(&self, author: Author) -> Option<SnapshotId> {
        self.snapshots.last_before(self.people.get(author)?.first_change?)
    }

    /// Whether reverting an author would leave some of their edits.
    pub(in crate::room) fn is_beyond_undo(&self, author: Author) -> bool {
        let first = self.people.get(author).and_then(|person| person.first_edit);
        first.is_some_and(|first| self.timeline.has_forgotten(first))
            || !self.timeline.reaches_all_of(author)
    }

    /// The save or the moment that `which` names, or else the present.
    pub(crate) fn source(&self, which: &Fork, storage: &Storage) -> Result<SceneSource, Refusal> {
        Ok(match (which.save, which.generation) {
            (Some(save), _) => SceneSource::Packed(self.saves.fetch(save, storage, &self.id)?),
            (None, Some(generation)) => {
                let moment = Moment::builder().generation(generation).maybe_before(which.before);
                SceneSource::Past(self.timeline.replay(moment.build(), None)?.into())
            }
            (None, None) => SceneSource::Present(self.shown().clone()),
        })
    }

    /// Without what only a loaded room has to tell.
    pub(crate) fn info(&self) -> WorldInfo {
        let (laws, settings) = (&self.present().laws, &self.settings);
        let (rewrites, rewritten_from) = self.timeline.rewrites();
        WorldInfo::builder()
            .id(&self.id)
            .name(&settings.name)
            .description(&settings.description)
            .maybe_brush(settings.brush.clone())
            .width(self.size().width)
            .height(self.size().height)
            .origin(self.present().origin())
            .maybe_remix_of(settings.remix_of.clone())
            .rewrites(rewrites)
            .rewritten_from(rewritten_from)
            .rules(&laws.rules.palette().name)
            .rules_revision(revision_of(&laws.rules))
            .edges(laws.edges)
            .maybe_shift(Some(laws.shift).filter(|it| *it != 0))
            .seed(laws.seed)
            .speed(settings.speed)
            .lagging(false)
            .paused(settings.paused)
            .access(settings.access)
            .unlisted(settings.unlisted)
            .reserved(settings.reserved.clone())
            .keep_running(settings.keep_running)
            .heals(self.home().is_some())
            .maybe_game(self.game.name())
            .maybe_plots(settings.plots.clone())
            .maybe_budget(settings.budget.clone())
            .maybe_class(settings.class.clone())
            .frozen(settings.frozen)
            .needs(self.needs())
            .build()
    }

    /// It counts every cell.
    pub(crate) fn status(&self, info: WorldInfo, players: usize) -> WorldStatus {
        let Scene { laws, grid, generation, .. } = self.shown();
        let names = laws.rules.palette().species.iter().map(|species| species.name.clone());
        let status =
            WorldStatus::builder().info(info).generation(*generation).players(players as u32);
        let mut status = status.population(names.zip(grid.full_population()).collect()).build();
        match &self.game {
            Game::Sandbox => {}
            Game::Challenge(game) => status.attempt = Some(game.attempt(self.timeline.world())),
            Game::Match(game) => status.match_state = Some(game.state(self.present())),
        }
        status
    }
}
