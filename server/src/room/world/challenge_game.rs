//! A challenge that is being solved: the run that is shown, and the best win so far.

use lifepool_engine::{Cell, Challenge, ChallengeRun, Scene, World};
use lifepool_protocol::{Attempt, AttemptPhase, ChallengeInfo, ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

/// Where others play the same challenge, and so share a record with it.
#[derive(Clone, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum ChallengeSource {
    Campaign(String),
    Creation(String),
}

pub(crate) struct RecordEntry {
    pub(crate) source: Option<ChallengeSource>,
    pub(crate) fingerprint: u64,
    /// How many cells, and their RLE.
    pub(crate) best: Option<(u32, String)>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct ChallengeGame {
    pub(crate) challenge: Challenge,
    source: Option<ChallengeSource>,
    /// The fewest cells that have won here.
    best: Option<Vec<Cell>>,
    #[serde(skip)]
    run: Option<ChallengeRun>,
    #[serde(skip)]
    is_demonstration: bool,
}

impl ChallengeGame {
    pub(super) fn new(challenge: Challenge, source: Option<ChallengeSource>) -> Self {
        Self { challenge, source, best: None, run: None, is_demonstration: false }
    }

    pub(super) fn running_scene(&self) -> Option<&Scene> {
        Some(self.run.as_ref()?.world().scene())
    }

    pub(in crate::room) fn phase(&self) -> AttemptPhase {
        self.run.as_ref().map_or(AttemptPhase::Placing, ChallengeRun::phase)
    }

    /// Runs what is placed in `present`, from generation 0.
    pub(in crate::room) fn begin(&mut self, present: &Scene) -> Result<(), Refusal> {
        self.run = Some(self.challenge.run(self.challenge.placed_in(&present.grid))?);
        self.is_demonstration = false;
        self.note_win();
        Ok(())
    }

    pub(in crate::room) fn demonstrate(&mut self, solution: &str) -> Result<(), Refusal> {
        self.run = Some(self.challenge.run(self.challenge.read_solution(solution.as_bytes())?)?);
        self.is_demonstration = true;
        Ok(())
    }

    pub(in crate::room) fn reset(&mut self) {
        (self.run, self.is_demonstration) = (None, false);
    }

    /// Returns the work that it took.
    pub(super) fn step(&mut self) -> u64 {
        let work = self.run.as_mut().map_or(1, ChallengeRun::step);
        self.note_win();
        work
    }

    fn note_win(&mut self) {
        if let Some(run) = self.run.as_ref().filter(|_| !self.is_demonstration)
            && run.phase() == AttemptPhase::Won
            && self.best.as_ref().is_none_or(|best| run.placed().len() < best.len())
        {
            self.best = Some(run.placed().into());
        }
    }

    /// The challenge as others get it. It must have been won here, so that it is known to be solvable.
    pub(crate) fn to_share(&self) -> Result<Challenge, Refusal> {
        let refuse = |message| Err(ErrorCode::Conflict.because(message));
        match self.best.as_deref() {
            _ if self.source.is_some() => Ok(self.challenge.clone()),
            None => refuse("Win this challenge once before you share it."),
            Some([]) => refuse(
                "This challenge is won by placing nothing. Make it harder before you share it.",
            ),
            Some(best) => self.challenge.with_stars_for(best.len() as u32),
        }
    }

    pub(crate) fn entry_for_record(&self) -> RecordEntry {
        let best =
            self.best.as_ref().map(|best| (best.len() as u32, self.challenge.write_solution(best)));
        RecordEntry { source: self.source.clone(), fingerprint: self.challenge.fingerprint(), best }
    }

    pub(super) fn info(&self) -> ChallengeInfo {
        let (id, creation) = match self.source.clone() {
            Some(ChallengeSource::Campaign(id)) => (Some(id), None),
            Some(ChallengeSource::Creation(id)) => (None, Some(id)),
            None => (None, None),
        };
        let info = ChallengeInfo::builder().maybe_id(id).maybe_creation(creation);
        info.challenge(self.challenge.definition().clone())
            .goals(self.challenge.goal_sentences())
            .build()
    }

    /// `present` is the world's timeline.
    pub(super) fn attempt(&self, present: &World) -> Attempt {
        let (placed, goals) = match &self.run {
            Some(run) => (run.placed().into(), run.goals().into()),
            None => {
                (self.challenge.placed_in(present.grid()), self.challenge.goals_before_run(present))
            }
        };
        let best = self.best.as_ref().map(|best| best.len() as u32);
        Attempt::builder()
            .phase(self.phase())
            .generation(self.running_scene().map_or(0, |scene| scene.generation))
            .cells(placed.len() as u32)
            .used(self.challenge.used(&placed))
            .goals(goals)
            .is_demonstration(self.is_demonstration)
            .maybe_best(best)
            .stars(best.map_or(0, |cells| self.challenge.stars(cells)))
            .build()
    }
}
