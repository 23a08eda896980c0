//! What a room says about itself. What is costly is kept a little while, however many ask.

use std::time::{Duration, Instant};

use bytes::Bytes;
use lifepool_engine::{Inquiry, Replay, Scene};
use lifepool_protocol::{
    Event, Fork, History, Moment, Refusal, Save, WorldInfo, WorldStatus, encode,
};

use super::Room;
use super::job::Job;
use super::saves::Packed;
use crate::rule_drafts::revision_of;
use crate::settings::Settings;

/// How long after a change the old report may still be given.
const MAX_AGE: Duration = Duration::from_millis(200);

#[derive(Default)]
pub(super) struct Reports {
    status: Kept<WorldStatus>,
    history: Kept<Bytes>,
    thumbnail: Kept<Bytes>,
}

struct Kept<T> {
    latest: Option<(Instant, T)>,
    is_outdated: bool,
}

impl<T> Default for Kept<T> {
    fn default() -> Self {
        Self { latest: None, is_outdated: true }
    }
}

impl<T: Clone> Kept<T> {
    fn get(&self, now: Instant) -> Option<&T> {
        let is_usable = |(made, _): &&(Instant, T)| !self.is_outdated || now < *made + MAX_AGE;
        self.latest.as_ref().filter(is_usable).map(|(_, value)| value)
    }

    fn set(&mut self, now: Instant, value: T) -> T {
        *self = Self { latest: Some((now, value.clone())), is_outdated: false };
        value
    }
}

impl Reports {
    pub(super) fn outdate(&mut self) {
        self.status.is_outdated = true;
        self.history.is_outdated = true;
        self.thumbnail.is_outdated = true;
    }
}

/// A scene, or the means to make it. That may take seconds, so it is done outside the room.
pub(crate) enum Source {
    Present(Scene),
    Past(Box<Replay>),
    Save(Packed),
}

impl Source {
    pub(crate) fn into_scene(self) -> Result<Scene, Refusal> {
        match self {
            Self::Present(scene) => Ok(scene),
            Self::Past(replay) => Ok(replay.finish()),
            Self::Save(packed) => packed.unpack(),
        }
    }
}

impl Room {
    pub(crate) fn settings(&self) -> Settings {
        self.settings.clone()
    }

    pub(crate) fn history(&self) -> History {
        self.timeline.history()
    }

    pub(crate) fn saves(&self) -> Vec<Save> {
        self.saves.list()
    }

    pub(crate) fn present(&self) -> &Scene {
        self.timeline.world().scene()
    }

    /// The save or the moment that `which` names, or else the present.
    pub(crate) fn source(&self, which: &Fork) -> Result<Source, Refusal> {
        Ok(match (which.save, which.generation) {
            (Some(save), _) => {
                Source::Save(self.saves.fetch(save, &self.services.storage, &self.id)?.1)
            }
            (None, Some(generation)) => {
                let moment = Moment::builder().generation(generation).maybe_before(which.before);
                Source::Past(self.timeline.replay(moment.build(), None)?.into())
            }
            (None, None) => Source::Present(self.present().clone()),
        })
    }

    /// The question of what one cell is, in the present unless a moment is given.
    pub(crate) fn inquiry(&self, at: [i32; 2], moment: Option<Moment>) -> Result<Inquiry, Refusal> {
        self.timeline.inquire(at, moment)
    }

    /// A generation, or else the present one, and a replay that can go on from there.
    pub(crate) fn replay_from(&self, generation: Option<u64>) -> Result<(u64, Replay), Refusal> {
        let generation = generation.unwrap_or(self.present().generation);
        Ok((generation, self.timeline.replay_from(generation)?))
    }

    pub(super) fn info(&self) -> WorldInfo {
        let Scene { laws, grid, .. } = self.present();
        WorldInfo::builder()
            .id(&self.id)
            .name(&self.settings.name)
            .width(grid.size().width)
            .height(grid.size().height)
            .rules(&laws.rules.palette().name)
            .rules_revision(revision_of(&laws.rules))
            .edges(laws.edges)
            .seed(laws.seed)
            .speed(self.settings.speed)
            .lagging(self.pace.is_lagging())
            .paused(self.settings.paused)
            .access(self.settings.access)
            .reserved(self.settings.reserved.clone())
            .keep_running(self.settings.keep_running)
            .maybe_not_saved(self.ledger.trouble().map(Refusal::to_string))
            .maybe_busy(self.job.as_ref().map(Job::progress))
            .build()
    }

    pub(crate) fn status(&self) -> WorldStatus {
        let Scene { laws, grid, generation, .. } = self.present();
        let names = laws.rules.palette().species.iter().map(|species| species.name.clone());
        WorldStatus::builder()
            .info(self.info())
            .generation(*generation)
            .players(self.audience.len() as u32)
            .population(names.zip(grid.population()).collect())
            .build()
    }

    /// The status to show while the world is not loaded.
    pub(super) fn status_at_rest(&self) -> WorldStatus {
        let mut status =
            self.reports.status.get(self.now).cloned().unwrap_or_else(|| self.status());
        (status.info, status.generation, status.players) =
            (self.info(), self.present().generation, 0);
        (status.info.lagging, status.info.not_saved, status.info.busy) = (false, None, None);
        status
    }

    /// A new status for the lobby, if one is due.
    pub(super) fn status_news(&mut self) -> Option<WorldStatus> {
        let still_holds = |kept: &WorldStatus| {
            kept.players as usize == self.audience.len() && kept.info == self.info()
        };
        if self.reports.status.get(self.now).is_some_and(still_holds) {
            return None;
        }
        let status = self.status();
        Some(self.reports.status.set(self.now, status))
    }

    /// A running world has turns anyway.
    pub(super) fn next_status(&self) -> Option<Instant> {
        let Kept { latest, is_outdated } = &self.reports.status;
        latest
            .as_ref()
            .filter(|_| *is_outdated && !self.is_running())
            .map(|(made, _)| *made + MAX_AGE)
    }

    pub(super) fn history_message(&mut self) -> Bytes {
        self.reports.history.get(self.now).cloned().unwrap_or_else(|| {
            self.reports.history.set(self.now, encode(&Event::History(self.timeline.history())))
        })
    }

    pub(super) fn thumbnail(&mut self) -> Bytes {
        self.reports.thumbnail.get(self.now).cloned().unwrap_or_else(|| {
            self.reports.thumbnail.set(self.now, self.timeline.world().scene().thumbnail().into())
        })
    }
}
