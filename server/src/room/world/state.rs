//! All of a world that is stored.

use std::net::IpAddr;
use std::sync::Arc;

use lifepool_engine::{Replay, Scene, Timeline, World};
use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::{Fork, Keys, Moment, Refusal, Size, WorldInfo, WorldStatus};

use super::chat::ChatLog;
use super::receipts::Receipts;
use super::saves::{PackedScene, Saves};
use crate::access::{AccessPolicy, Caller, Visitor};
use crate::content::rule_drafts::revision_of;
use crate::content::settings::Settings;
use crate::store::Storage;
use crate::util::unix_time;

/// A grid is counted as if it were full, since a few cells can fill it by themselves.
pub(crate) fn memory_for(Size { width, height }: Size) -> u64 {
    u64::from(width) * u64::from(height)
}

pub(crate) fn tiles_in(size: Size) -> u32 {
    size.width.div_ceil(TILE_SIDE) * size.height.div_ceil(TILE_SIDE)
}

pub(crate) struct WorldState {
    pub(crate) id: String,
    /// None for the server's own worlds and an admin's.
    pub(crate) creator: Option<IpAddr>,
    pub(crate) settings: Settings,
    pub(crate) policy: Arc<AccessPolicy>,
    pub(crate) timeline: Timeline,
    pub(crate) saves: Saves,
    pub(in crate::room) chat: ChatLog,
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
    Save(PackedScene),
}

impl SceneSource {
    pub(crate) fn into_scene(self) -> Result<Scene, Refusal> {
        match self {
            Self::Present(scene) => Ok(scene),
            Self::Past(replay) => Ok(replay.finish()),
            Self::Save(packed) => packed.unpack(),
        }
    }
}

impl WorldState {
    pub(crate) fn new(
        id: String,
        creator: Option<IpAddr>,
        keys: Keys,
        settings: Settings,
        world: World,
    ) -> Self {
        let (policy, timeline) =
            (AccessPolicy { keys, moderation: Vec::new() }.into(), Timeline::new(world));
        let (saves, chat, receipts, version) = Default::default();
        Self {
            id,
            creator,
            settings,
            policy,
            timeline,
            saves,
            chat,
            receipts,
            last_visit: unix_time(),
            version,
        }
    }

    pub(crate) fn present(&self) -> &Scene {
        self.timeline.world().scene()
    }

    pub(crate) fn size(&self) -> Size {
        self.present().grid.size()
    }

    /// What its history and saves take.
    pub(crate) fn disk_bytes(&self) -> u64 {
        (self.timeline.bytes() + self.saves.bytes()) as u64
    }

    /// What somebody is now. A link may have been renewed, or a role changed, since they came.
    pub(crate) fn admit(&self, caller: &Caller) -> Result<Visitor, Refusal> {
        let visitor = self.policy.admit(caller.clone(), self.settings.access)?;
        caller.check_understands(&self.settings.needs).map(|()| visitor)
    }

    /// Takes the work from `budget`.
    pub(crate) fn step(&mut self, budget: &mut u64) {
        *budget = budget.saturating_sub(self.timeline.step());
        self.version += 1;
    }

    /// The save or the moment that `which` names, or else the present.
    pub(crate) fn source(&self, which: &Fork, storage: &Storage) -> Result<SceneSource, Refusal> {
        Ok(match (which.save, which.generation) {
            (Some(save), _) => SceneSource::Save(self.saves.fetch(save, storage, &self.id)?.1),
            (None, Some(generation)) => {
                let moment = Moment::builder().generation(generation).maybe_before(which.before);
                SceneSource::Past(self.timeline.replay(moment.build(), None)?.into())
            }
            (None, None) => SceneSource::Present(self.present().clone()),
        })
    }

    /// Without what only a loaded room has to tell.
    pub(crate) fn info(&self) -> WorldInfo {
        let (laws, settings) = (&self.present().laws, &self.settings);
        WorldInfo::builder()
            .id(&self.id)
            .name(&settings.name)
            .width(self.size().width)
            .height(self.size().height)
            .rules(&laws.rules.palette().name)
            .rules_revision(revision_of(&laws.rules))
            .edges(laws.edges)
            .seed(laws.seed)
            .speed(settings.speed)
            .lagging(false)
            .paused(settings.paused)
            .access(settings.access)
            .reserved(settings.reserved.clone())
            .keep_running(settings.keep_running)
            .needs(settings.needs.clone())
            .build()
    }

    /// It counts every cell.
    pub(crate) fn status(&self, info: WorldInfo, players: usize) -> WorldStatus {
        let Scene { laws, grid, generation, .. } = self.present();
        let names = laws.rules.palette().species.iter().map(|species| species.name.clone());
        let status =
            WorldStatus::builder().info(info).generation(*generation).players(players as u32);
        status.population(names.zip(grid.population()).collect()).build()
    }
}
