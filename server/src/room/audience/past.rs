//! Members who look at the past, each on their own.

use lifepool_engine::{Replay, Scene, Size, Timeline};
use lifepool_protocol::{ErrorCode, Moment, PlayerId, Refusal};

use super::Audience;
use crate::limits::Resource;
use crate::room::actions::tiles_in;
use crate::room::feed::Feed;

/// Each holds a world of its own, so their number is bounded, and by their tiles in a large world.
const MAX_PASTS: u32 = 128;
const MAX_TILES: u32 = 32_768;

pub(super) struct Past {
    wanted: Moment,
    /// On its way to `wanted` or there already, unless that has just changed.
    replay: Option<Replay>,
    stage: Stage,
    /// The last moment that a replay reached. Until there is one, the member sees the present.
    pub(super) shown: Option<(Scene, Feed)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asked,
    Replaying,
    Arrived,
}

impl Audience {
    pub(in crate::room) fn rewind(
        &mut self,
        id: PlayerId,
        to: Option<Moment>,
        size: Size,
        has_room: Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let most = (MAX_TILES / tiles_in(size)).clamp(2, MAX_PASTS);
        let is_full = self.pasts.len() >= most as usize;
        match (to, self.pasts.get_mut(&id)) {
            (None, _) => self.return_to_present(id),
            (Some(moment), Some(past)) => (past.wanted, past.stage) = (moment, Stage::Asked),
            (Some(_), None) if is_full => {
                let message =
                    format!("{most} people are looking at this world's past, which is its limit.");
                return Err(ErrorCode::Busy.because(message));
            }
            (Some(wanted), None) => {
                has_room?;
                self.pasts
                    .insert(id, Past { wanted, replay: None, stage: Stage::Asked, shown: None });
            }
        }
        Ok(())
    }

    fn return_to_present(&mut self, id: PlayerId) {
        if self.pasts.remove(&id).is_some_and(|past| past.shown.is_some()) {
            self.resync(id);
        }
    }

    pub(in crate::room) fn in_the_past(&self) -> u64 {
        self.pasts.len() as u64
    }

    pub(in crate::room) fn is_replaying(&self) -> bool {
        self.pasts.values().any(|past| past.stage != Stage::Arrived)
    }

    /// Shares `budget` among the replays that are under way.
    pub(in crate::room) fn replay_pasts(&mut self, timeline: &Timeline, budget: u64) {
        let mut due = Vec::new();
        for (id, past) in &mut self.pasts {
            if past.replay.as_ref().is_some_and(|replay| timeline.has_outdated(replay)) {
                past.stage = Stage::Asked;
            }
            due.extend((past.stage != Stage::Arrived).then_some(*id));
        }
        for &id in &due {
            let Some(past) = self.pasts.get_mut(&id) else { continue };
            let was_shown = past.shown.is_some();
            let allowance = self
                .members
                .get(&id)
                .map(|it| it.visitor.caller.allowance.clone())
                .unwrap_or_default();
            let advance =
                |()| allowance.timed(|| past.advance(timeline, budget / due.len() as u64));
            match allowance.check(Resource::Work).and_then(advance) {
                Ok(()) if past.stage != Stage::Arrived => {}
                Ok(()) if was_shown => self.world_changed(),
                Ok(()) => self.resync(id),
                Err(why) => {
                    past.stage = Stage::Arrived;
                    if !was_shown {
                        self.pasts.remove(&id);
                    }
                    self.refuse(id, None, why);
                }
            }
        }
    }
}

impl Past {
    fn advance(&mut self, timeline: &Timeline, mut budget: u64) -> Result<(), Refusal> {
        if self.stage == Stage::Asked {
            self.replay = Some(timeline.replay(self.wanted, self.replay.take())?);
            self.stage = Stage::Replaying;
        }
        if let Some(scene) = self.replay.as_mut().and_then(|replay| replay.advance(&mut budget)) {
            let feed = self.shown.take().map_or_else(Feed::default, |(_, feed)| feed);
            (self.shown, self.stage) = (Some((scene.clone(), feed)), Stage::Arrived);
        }
        Ok(())
    }
}
