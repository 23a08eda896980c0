//! What routes ask of a room between its turns.

use lifepool_engine::{Pattern, Scene};
use lifepool_protocol::{Fork, People, Refusal, SnapshotId, WorldStatus};

use super::Room;
use crate::access::Caller;
use crate::content::frozen_world::FrozenWorld;
use crate::room::commands::HeldPatterns;
use crate::room::members::list_people;
use crate::room::summary::Progress;
use crate::room::world::SceneSource;

impl Room {
    /// Returns the text by which a paste can name it.
    pub(crate) fn hold(&mut self, pattern: Pattern) -> Result<String, Refusal> {
        self.admit_growth(pattern.grid().bytes() as u64)?;
        self.held.hold(pattern)
    }

    /// What work outside the room needs in order to draw or to read a paste.
    pub(crate) fn present_and_held(&self) -> (Scene, HeldPatterns) {
        (self.world.shown().clone(), self.held.clone())
    }

    pub(crate) fn source(&self, which: &Fork) -> Result<SceneSource, Refusal> {
        self.world.source(which, &self.services.storage)
    }

    /// Gives the means to freeze a moment, which may take seconds. A challenge is frozen at its start.
    pub(crate) fn freezer(
        &self,
        which: &Fork,
    ) -> Result<impl FnOnce() -> Result<FrozenWorld, Refusal> + use<>, Refusal> {
        let challenge = self.world.game.challenge().ok().map(|it| it.to_share()).transpose()?;
        let (settings, labels, source) =
            (self.world.settings.clone(), self.world.labels.clone(), self.source(which)?);
        Ok(move || {
            let scene = source.into_scene()?;
            let labels = labels.copied(&scene);
            Ok(challenge
                .into_iter()
                .fold(FrozenWorld::new(&settings, scene, labels), FrozenWorld::with_challenge))
        })
    }

    pub(crate) fn snapshot(&self, id: SnapshotId) -> Result<SceneSource, Refusal> {
        self.world
            .snapshots
            .fetch(id, &self.services.storage, &self.world.id)
            .map(SceneSource::Packed)
    }

    pub(crate) fn progress(&self) -> Progress {
        Progress { generation: self.world.shown().generation, changes: self.persistence.changes() }
    }

    pub(crate) fn people(&self) -> People {
        list_people(&self.world, &self.members)
    }

    /// With their team's plan, if they have a seat.
    pub(crate) fn status_for(&self, caller: &Caller) -> WorldStatus {
        let mut status = self.status();
        status.plan = self.world.seat(caller).and_then(|(_, team)| self.world.plan_of(team));
        status
    }
}
