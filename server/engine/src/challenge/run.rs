//! One try at a challenge, from generation 0 until it is won or lost.

use lifepool_protocol::{AttemptPhase, GoalProgress, GoalState, Refusal};

use super::Challenge;
use crate::cells::Cell;
use crate::world::World;

/// The same cells always run the same way, whenever and wherever they are tried.
#[derive(Clone, Debug)]
pub struct ChallengeRun {
    challenge: Challenge,
    placed: Vec<Cell>,
    world: World,
    goals: Vec<GoalProgress>,
}

impl Challenge {
    /// It is refused if the cells break the allowance.
    pub fn run(&self, placed: Vec<Cell>) -> Result<ChallengeRun, Refusal> {
        self.0.allowances.check(&placed)?;
        let world = self.world_with(&placed);
        let goals = self.0.goals.iter().map(|goal| goal.judge(world.scene())).collect();
        Ok(ChallengeRun { challenge: self.clone(), placed, world, goals })
    }

    /// What each goal counts in a world that has not begun to run.
    pub fn goals_before_run(&self, world: &World) -> Vec<GoalProgress> {
        let counts = self.0.goals.iter().map(|goal| goal.count(world.scene()));
        counts
            .map(|count| GoalProgress::builder().count(count).state(GoalState::Open).build())
            .collect()
    }
}

impl ChallengeRun {
    /// As it is now.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// The cells that it began with.
    pub fn placed(&self) -> &[Cell] {
        &self.placed
    }

    /// By goal.
    pub fn goals(&self) -> &[GoalProgress] {
        &self.goals
    }

    /// It is lost with the first goal that fails.
    pub fn phase(&self) -> AttemptPhase {
        let has = |state| self.goals.iter().any(|goal| goal.state == state);
        match (has(GoalState::Failed), has(GoalState::Open)) {
            (true, _) => AttemptPhase::Lost,
            (_, true) => AttemptPhase::Running,
            _ => AttemptPhase::Won,
        }
    }

    /// Goes one generation on, unless it is decided. Returns the work that this took.
    pub fn step(&mut self) -> u64 {
        if self.phase() != AttemptPhase::Running {
            return 1;
        }
        let work = self.world.step();
        for (progress, goal) in self.goals.iter_mut().zip(&self.challenge.0.goals) {
            if progress.state == GoalState::Open {
                *progress = goal.judge(self.world.scene());
            }
        }
        work + (self.goals.len() * self.world.grid().stored_tiles()) as u64 / 4
    }

    /// Steps until it is decided.
    pub fn finish(mut self) -> Self {
        while self.phase() == AttemptPhase::Running {
            self.step();
        }
        self
    }
}
