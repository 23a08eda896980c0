//! Plans a round by trying moves in copies of the world. It is handed the world and nothing else,
//! so it cannot know the other team's plan.

use fastrand::Rng;
use lifepool_protocol::ComputerLevel;

use super::ground::Ground;
use super::{Arena, LIFE, scores};
use crate::cells::Cell;
use crate::edit::Edit;
use crate::scene::Scene;
use crate::world::World;

/// So many more are made while none has helped, so that an easy computer does not place nothing.
const LAST_TRIES: u32 = 60;

/// Adds the best of a number of random moves to its plan, again and again.
pub struct Computer {
    arena: Arena,
    scene: Scene,
    team: usize,
    /// It looks so many rounds ahead.
    rounds: u32,
    tries_per_move: u32,
    /// It bounds a round's work.
    most_tries: u32,
    ground: Ground,
    places: Vec<(u16, u16)>,
    rng: Rng,
    plan: Vec<Cell>,
    /// The best plan with one more move so far, and its worth.
    best: (Vec<Cell>, i64),
    tries: u32,
}

impl Computer {
    /// It will plan the coming round, which may be the last.
    pub fn new(
        level: ComputerLevel,
        team: usize,
        arena: &Arena,
        scene: &Scene,
        (seed, is_last): (u64, bool),
    ) -> Self {
        let ground = Ground::of(team, arena, &scene.grid);
        let (rounds, tries_per_move, moves) = match level {
            ComputerLevel::Easy => (1, 1, 6),
            ComputerLevel::Medium => (1, 5, 8),
            _ => (2, 48, 10),
        };
        let mut computer = Self {
            arena: arena.clone(),
            scene: scene.clone(),
            team,
            rounds: if is_last { 1 } else { rounds },
            tries_per_move,
            most_tries: moves * tries_per_move,
            places: ground.places(),
            ground,
            rng: Rng::with_seed(seed),
            plan: Vec::new(),
            best: (Vec::new(), 0),
            tries: 0,
        };
        computer.best.1 = computer.worth(&[], &mut 0);
        computer
    }

    /// Takes its work from `budget`. Gives the plan once it is finished.
    pub fn think(&mut self, budget: &mut u64) -> Option<Vec<Cell>> {
        while *budget > 0 {
            let is_spent = self.cost(&self.plan) >= self.arena.budget;
            let most_tries = self.most_tries + if self.plan.is_empty() { LAST_TRIES } else { 0 };
            if is_spent || self.places.is_empty() || self.tries >= most_tries {
                return Some(self.best.0.clone());
            }
            let plan = self.with_random_move();
            let worth = self.worth(&plan, budget);
            if worth > self.best.1 {
                self.best = (plan, worth);
            }
            self.tries += 1;
            if self.tries.is_multiple_of(self.tries_per_move) {
                self.plan.clone_from(&self.best.0);
            }
        }
        None
    }

    fn cost(&self, plan: &[Cell]) -> u32 {
        self.arena.cost_of(self.team, plan)
    }

    /// A weapon, one cell of life that stirs what is there, or a clump that may grow.
    fn with_random_move(&mut self) -> Vec<Cell> {
        let (x, y) = self.places[self.rng.usize(..self.places.len())];
        let weapon = self.rng.choice(&self.arena.prices).filter(|_| self.rng.u8(..4) == 0);
        let species = weapon.map_or(LIFE[self.team], |price| price.species);
        let count =
            if weapon.is_some() || self.rng.u8(..5) == 0 { 1 } else { self.rng.usize(4..=6) };
        let mut around: Vec<_> = (0..9)
            .map(|at| ((x + at % 3).wrapping_sub(1), (y + at / 3).wrapping_sub(1), species))
            .collect();
        self.rng.shuffle(&mut around);
        let mut plan = self.plan.clone();
        for cell @ (x, y, _) in around.into_iter().take(count) {
            let is_free = self.ground.has(x, y) && !plan.iter().any(|it| (it.0, it.1) == (x, y));
            if is_free && self.cost(&plan) + self.cost(&[cell]) <= self.arena.budget {
                plan.push(cell);
            }
        }
        plan
    }

    /// Its lead at the end of each round ahead, if the other team placed nothing.
    fn worth(&self, plan: &[Cell], budget: &mut u64) -> i64 {
        let mut world = World::from(self.scene.clone());
        world.apply(&Edit::of_cells(plan.iter().copied()));
        let lead_after_round = |_| {
            (0..self.arena.generations).for_each(|_| *budget = budget.saturating_sub(world.step()));
            let cells = scores(world.grid());
            i64::from(cells[self.team]) - i64::from(cells[1 - self.team])
        };
        (0..self.rounds).map(lead_after_round).sum()
    }
}
