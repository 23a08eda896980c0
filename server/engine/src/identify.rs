//! Finds out what a pattern does, by running it.

use crate::grid::Grid;
use crate::pattern::apgcode_of;
use crate::world::World;

/// The population is searched for a period this often, in generations.
const SEARCH_EVERY: usize = 512;
/// It must have had that period for this long, and for four periods.
const LEAST_PROOF: usize = 1024;
const LONGEST_PERIOD: usize = 1024;
/// Bounds the record of populations.
const MAX_GENERATIONS: usize = 1 << 21;
/// Cells in all phases together, above which no apgcode is made.
const MAX_CODED_CELLS: u64 = 1 << 23;

/// What a pattern does.
#[derive(Clone, Debug, PartialEq)]
pub enum Behaviour {
    /// It comes back: a still life, an oscillator or a spaceship.
    Repeats {
        /// In generations.
        period: u64,
        /// Across and down, in that time.
        displacement: [i64; 2],
        /// Under rules of two states, or that are Life-like for its one species.
        apgcode: Option<String>,
    },
    /// It never comes back, and its population has a period in the end.
    Settles {
        /// Where that begins.
        generation: u64,
        /// The population then.
        population: u64,
        /// That of the population.
        period: u64,
        /// The cells that it gains in each period.
        growth: u64,
    },
    /// The limit was reached before it did either.
    Unsettled {
        /// How far it was run.
        generations: u64,
    },
    /// Chance decides what it does.
    Random,
}

/// One generation, to which later ones are compared.
struct Sighting {
    generation: usize,
    population: u64,
    cells: Option<(Grid, [i64; 2])>,
}

/// The smallest box around its cells, and where that lies, unless there are none.
fn cells_of(world: &World) -> Option<(Grid, [i64; 2])> {
    world.grid().bounds().map(|area| (world.grid().cut_out(area), [area.x.into(), area.y.into()]))
}

impl Sighting {
    fn of(world: &World, generation: usize) -> Self {
        Self { generation, population: world.scene().grid.occupied(), cells: cells_of(world) }
    }

    /// How far it has moved, if `now` has the same cells.
    fn displacement_in(&self, now: &Self) -> Option<[i64; 2]> {
        match (&self.cells, &now.cells) {
            (Some((cells, from)), Some((same, to))) if cells == same => {
                Some([to[0] - from[0], to[1] - from[1]])
            }
            (None, None) => Some([0, 0]),
            _ => None,
        }
    }

    fn span(&self) -> u32 {
        self.cells
            .as_ref()
            .map_or(0, |(cells, _)| cells.size().width.saturating_add(cells.size().height))
    }
}

impl Behaviour {
    /// It gives up after `budget`, as [`World::step`](crate::World::step) counts work.
    pub fn of(mut world: World, mut budget: u64) -> Self {
        let phases = if world.laws().rules.palette().alternates { 2 } else { 1 };
        // The later one is renewed at each power of two, so that any cycle is found in the end.
        let (first, mut later) = (Sighting::of(&world, 0), Sighting::of(&world, 0));
        let (mut populations, mut span) = (vec![first.population], first.span());
        for generation in 1..MAX_GENERATIONS {
            let Some(left) = budget.checked_sub(world.step()) else {
                break;
            };
            if world.stepper.has_rolled {
                return Self::Random;
            }
            let grid = &world.scene().grid;
            let (population, tiles) = (grid.occupied(), grid.stored_tiles() as u64);
            populations.push(population);
            budget = left.saturating_sub(tiles / 16);
            let may_repeat = [first.population, later.population].contains(&population);
            let is_due = generation.is_power_of_two() || generation % SEARCH_EVERY == 0;
            if generation % phases != 0 || !(may_repeat || is_due) {
                continue;
            }
            let now = Sighting::of(&world, generation);
            budget = budget.saturating_sub(2 * tiles);
            if let Some(displacement) = first.displacement_in(&now) {
                let apgcode = apgcode(world, &populations[1..], displacement != [0, 0]);
                return Self::Repeats { period: generation as u64, displacement, apgcode };
            }
            if later.displacement_in(&now).is_some() {
                return settling(&populations, generation - later.generation);
            }
            // What flies away keeps the cells from ever repeating, but not their number.
            if generation % SEARCH_EVERY == 0 {
                let is_spreading = now.span() > std::mem::replace(&mut span, now.span());
                if let Some(period) = period_of(&populations).filter(|_| is_spreading) {
                    return settling(&populations, period);
                }
            }
            if generation.is_power_of_two() {
                later = now;
            }
        }
        Self::Unsettled { generations: populations.len() as u64 - 1 }
    }
}

/// The first generation from which the population changes by the same in each `period`, and by what.
fn steady_since(populations: &[u64], period: usize) -> (usize, i64) {
    let gain = |from: usize| populations[from + period] as i64 - populations[from] as i64;
    let last = populations.len() - 1 - period;
    ((0..last).rfind(|from| gain(*from) != gain(last)).map_or(0, |from| from + 1), gain(last))
}

fn period_of(populations: &[u64]) -> Option<usize> {
    (1..=LONGEST_PERIOD.min(populations.len() / 4)).find(|period| {
        let (since, gain) = steady_since(populations, *period);
        gain >= 0 && populations.len() - since >= LEAST_PROOF.max(4 * period)
    })
}

fn settling(populations: &[u64], period: usize) -> Behaviour {
    let (since, gain) = steady_since(populations, period);
    let (generation, population) = (since as u64, populations[since]);
    Behaviour::Settles { generation, population, period: period as u64, growth: gain as u64 }
}

/// Of the pattern in `world`, which has these `populations` in one period.
fn apgcode(mut world: World, populations: &[u64], moves: bool) -> Option<String> {
    let rules = world.scene().laws.rules.clone();
    let has_two_states = rules.palette().species.len() == 2 || rules.palette().life_like.is_some();
    if !has_two_states || populations.iter().sum::<u64>() > MAX_CODED_CELLS {
        return None;
    }
    let (mut codes, is_isotropic) = (Vec::new(), rules.is_isotropic());
    for _ in populations {
        let (cells, _) = cells_of(&world).filter(|(cells, _)| cells.highest_species() == 1)?;
        codes.extend(
            (!world.scene().is_inverted()).then(|| apgcode_of(&cells, is_isotropic)).flatten(),
        );
        world.step();
    }
    let code = codes.into_iter().min_by(|a, b| (a.len(), a).cmp(&(b.len(), b)))?;
    Some(match populations {
        _ if moves => format!("xq{}_{code}", populations.len()),
        [population] => format!("xs{population}_{code}"),
        _ => format!("xp{}_{code}", populations.len()),
    })
}
