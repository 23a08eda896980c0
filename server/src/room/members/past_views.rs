//! Members who look at the past, each on their own.

use std::collections::BTreeMap;

use lifepool_engine::{Replay, Timeline};
use lifepool_protocol::{ErrorCode, Moment, PlayerId, Refusal};

use crate::limits::{Allowance, Resource};
use crate::stream::PastScene;

/// Each holds a world of its own, so their number is bounded, and by their tiles in a large world.
const MAX_VIEWS: u32 = 128;
const MAX_TILES: u32 = 32_768;

#[derive(Default)]
pub(super) struct PastViews(BTreeMap<PlayerId, PastView>);

struct PastView {
    wanted: Moment,
    /// On its way to `wanted` or there already, unless that has just changed.
    replay: Option<Replay>,
    stage: Stage,
    /// The last moment that a replay reached. Until there is one, the member sees the present.
    shown: Option<PastScene>,
    allowance: Allowance,
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Asked,
    Replaying,
    Arrived,
}

impl PastViews {
    /// `has_memory` matters only for a member who is in the present.
    pub(super) fn show(
        &mut self,
        (id, allowance): (PlayerId, Allowance),
        wanted: Moment,
        tiles: u32,
        has_memory: Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let most = (MAX_TILES / tiles).clamp(2, MAX_VIEWS);
        if let Some(view) = self.0.get_mut(&id) {
            (view.wanted, view.stage) = (wanted, Stage::Asked);
        } else if self.len() >= most as usize {
            let message =
                format!("{most} people are looking at this world's past, which is its limit.");
            return Err(ErrorCode::Busy.because(message));
        } else {
            has_memory?;
            self.0.insert(
                id,
                PastView { wanted, replay: None, stage: Stage::Asked, shown: None, allowance },
            );
        }
        Ok(())
    }

    /// Returns whether the member was being shown the past.
    pub(super) fn remove(&mut self, id: PlayerId) -> bool {
        self.0.remove(&id).is_some_and(|view| view.shown.is_some())
    }

    pub(super) fn has(&self, id: PlayerId) -> bool {
        self.0.contains_key(&id)
    }

    pub(super) fn len(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_replaying(&self) -> bool {
        self.0.values().any(|view| view.stage != Stage::Arrived)
    }

    pub(super) fn shown_to(&mut self, id: PlayerId) -> Option<&mut PastScene> {
        self.0.get_mut(&id)?.shown.as_mut()
    }

    /// Shares `budget` among the replays. For each that has ended, it gives the refusal or else
    /// whether the member has only now left the present.
    pub(super) fn advance(
        &mut self,
        timeline: &Timeline,
        budget: u64,
    ) -> Vec<(PlayerId, Result<bool, Refusal>)> {
        for view in self.0.values_mut() {
            if view.replay.take_if(|replay| timeline.has_outdated(replay)).is_some() {
                view.stage = Stage::Asked;
            }
        }
        let due: Vec<_> = self.0.iter_mut().filter(|(_, it)| it.stage != Stage::Arrived).collect();
        let (share, mut ended) = (budget / due.len().max(1) as u64, Vec::new());
        for (id, view) in due {
            let (is_first, allowance) = (view.shown.is_none(), view.allowance.clone());
            let advance = |()| allowance.timed(|| view.advance(timeline, share));
            let outcome = allowance.check(Resource::Work).and_then(advance);
            if outcome.is_err() {
                view.stage = Stage::Arrived;
            }
            ended.extend((view.stage == Stage::Arrived).then(|| (*id, outcome.map(|()| is_first))));
        }
        self.0.retain(|_, view| view.stage != Stage::Arrived || view.shown.is_some());
        ended
    }
}

impl PastView {
    fn advance(&mut self, timeline: &Timeline, mut budget: u64) -> Result<(), Refusal> {
        if self.stage == Stage::Asked {
            self.replay = Some(timeline.replay(self.wanted, self.replay.take())?);
            self.stage = Stage::Replaying;
        }
        if let Some(scene) = self.replay.as_mut().and_then(|replay| replay.advance(&mut budget)) {
            self.shown = Some(PastScene::new(scene.clone(), self.shown.take()));
            self.stage = Stage::Arrived;
        }
        Ok(())
    }
}
