//! Looks for the solution with the fewest cells, by simulated annealing. Stars are set by it.

use fastrand::Rng;

use super::Challenge;
use super::goals::Timing;
use crate::cells::Cell;

/// So many tries begin from one start, and cool down from this temperature to none.
const TRIES_PER_START: u64 = 4000;
const HEAT: f64 = 0.3;
/// The most cells in a start that is made from nothing.
const LARGEST_START: usize = 9;

impl Challenge {
    /// The smallest winning placement among `known` and so many `tries`. Every other start is the
    /// best so far less a cell, and the rest are small random clumps.
    pub fn search(&self, known: Option<Vec<Cell>>, tries: u64, seed: u64) -> Option<Vec<Cell>> {
        let mut rng = Rng::with_seed(seed);
        let mut best = known.filter(|known| self.distance(known) == 0.0).map(|it| self.pruned(it));
        let mut left = tries;
        while left > 0 && best.as_ref().is_none_or(|best| !best.is_empty()) {
            let most = best.as_ref().map_or(usize::MAX, |best| best.len() - 1);
            let mut placed = match &best {
                Some(best) if rng.bool() => best.clone(),
                _ => self.clump(rng.usize(1..=LARGEST_START), &mut rng),
            };
            while placed.len() > most {
                placed.swap_remove(rng.usize(..placed.len()));
            }
            let (mut distance, steps) = (self.distance(&placed), left.min(TRIES_PER_START));
            for step in 0..steps {
                left -= 1;
                if distance == 0.0 {
                    break;
                }
                let other = self.varied(placed.clone(), most, &mut rng);
                let (new, heat) =
                    (self.distance(&other), HEAT * (1.0 - step as f64 / steps as f64));
                if new == 0.0 || rng.f64() < ((distance - new) / heat).exp() {
                    (placed, distance) = (other, new);
                }
            }
            best = if distance == 0.0 { Some(self.pruned(placed)) } else { best };
        }
        best
    }

    /// A win without each cell that it does not need.
    fn pruned(&self, mut placed: Vec<Cell>) -> Vec<Cell> {
        for at in (0..placed.len()).rev() {
            let cell = placed.remove(at);
            if self.distance(&placed) > 0.0 {
                placed.insert(at, cell);
            }
        }
        placed
    }

    /// 0 for a win, and more the further the goals are missed.
    fn distance(&self, placed: &[Cell]) -> f64 {
        if self.0.allowances.check(placed).is_err() {
            return f64::MAX;
        }
        let (goals, mut world) = (&self.0.goals, self.world_with(placed));
        let start = |timing| if timing == Timing::By { f64::MAX } else { 0.0 };
        let mut misses: Vec<_> = goals.iter().map(|goal| start(goal.timing)).collect();
        for generation in 0..=goals.iter().map(|goal| goal.generation).max().unwrap_or(0) {
            for (goal, missed) in goals.iter().zip(&mut misses) {
                let miss = || f64::from(goal.miss(goal.count(world.scene())));
                match goal.timing {
                    _ if generation > goal.generation => {}
                    Timing::Until => *missed += miss(),
                    Timing::At if generation == goal.generation => *missed = miss(),
                    Timing::At => {}
                    Timing::By => *missed = missed.min(miss()),
                }
            }
            world.step();
        }
        misses.into_iter().map(f64::ln_1p).sum()
    }

    fn random_cell(&self, rng: &mut Rng) -> Cell {
        let allowance = &self.0.allowances.0[rng.usize(..self.0.allowances.0.len())];
        let [x, y] =
            [(allowance.area.x, allowance.area.width), (allowance.area.y, allowance.area.height)]
                .map(|(start, length)| (start as u32 + rng.u32(..length)) as u16);
        (x, y, allowance.species)
    }

    fn clump(&self, cells: usize, rng: &mut Rng) -> Vec<Cell> {
        let first = self.random_cell(rng);
        self.distinct((0..cells).map(|_| near(first, 1, rng)).collect())
    }

    fn varied(&self, mut placed: Vec<Cell>, most: usize, rng: &mut Rng) -> Vec<Cell> {
        let Some(at) = (!placed.is_empty()).then(|| rng.usize(..placed.len())) else {
            return self.clump(most.min(1), rng);
        };
        match rng.u8(..10) {
            0 => _ = placed.swap_remove(at),
            1 if placed.len() < most => placed.push(self.random_cell(rng)),
            2 | 3 if placed.len() < most => placed.push(near(placed[at], 1, rng)),
            4 => placed[at] = self.random_cell(rng),
            5 => placed[at] = near(placed[rng.usize(..placed.len())], 1, rng),
            6 => {
                let (dx, dy) = (rng.i16(-2..=2), rng.i16(-2..=2));
                for (x, y, _) in &mut placed {
                    (*x, *y) = (x.wrapping_add_signed(dx), y.wrapping_add_signed(dy));
                }
            }
            _ => placed[at] = near(placed[at], 2, rng),
        }
        self.distinct(placed)
    }

    /// Those that may be placed and change the start, one for each place.
    fn distinct(&self, mut placed: Vec<Cell>) -> Vec<Cell> {
        let is_new = |(x, y, species): Cell| self.0.start.grid.get(x.into(), y.into()) != species;
        placed.retain(|cell| self.0.allowances.admit(*cell) && is_new(*cell));
        placed.sort_unstable();
        placed.dedup_by_key(|cell| (cell.0, cell.1));
        placed
    }
}

fn near((x, y, species): Cell, reach: i16, rng: &mut Rng) -> Cell {
    let [x, y] = [x, y].map(|place| place.wrapping_add_signed(rng.i16(-reach..=reach)));
    (x, y, species)
}
