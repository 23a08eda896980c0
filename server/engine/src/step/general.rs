//! Applies any ruleset to a tile, rule by rule.

use lifepool_protocol::codec::Plane;

use super::counts::Census;
use super::row::Task;
use super::surroundings::Surroundings;
use super::window::{Window, any};
use crate::rules::Rule;
use crate::species::SpeciesSet;
use crate::tile::{BLANK, Planes, SIDE};

pub(super) struct Kernel {
    window: Window,
    census: Census,
}

/// What is known of a tile's next generation besides its cells.
#[derive(Default)]
pub(super) struct Draft {
    pub(super) species: SpeciesSet,
    pub(super) rolled: bool,
}

impl Kernel {
    pub(super) fn new() -> Self {
        Self { window: Window::NEW, census: Census::default() }
    }

    /// Writes the next cells of the tile at `corner`, unless no rule can fire there.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        around: &Surroundings,
        Task { laws, dice, .. }: &Task,
        corner: (u32, u32),
        next: &mut Planes,
    ) -> Option<Draft> {
        let tile = around.centre();
        let mut rules = tile.species().iter().flat_map(|species| laws.rules.of(species));
        rules.find(|rule| rule.can_fire_among(around.species))?;

        self.window.load(around);
        self.census.forget();
        for (bit, plane) in next.iter_mut().enumerate() {
            *plane = *tile.planes().get(bit).unwrap_or(&BLANK);
        }
        let (inside, mut draft) = (around.extent.mask(), Draft::default());
        'species: for species in tile.species().iter() {
            // Each cell goes to the first of its rules that fires.
            let mut undecided = self.window.cells(species, &inside);
            for (position, rule) in laws.rules.of(species).iter().enumerate() {
                let mut firing = undecided;
                if !self.narrow(&mut firing, rule) {
                    continue;
                }
                if let Some(odds) = rule.odds {
                    draft.rolled = true;
                    dice.roll(&mut firing, corner, position, odds);
                    if !any(&firing) {
                        continue;
                    }
                }
                draft.species.insert(rule.to);
                for (bit, plane) in next.iter_mut().enumerate() {
                    if (species ^ rule.to) >> bit & 1 == 1 {
                        flip(plane, &firing);
                    }
                }
                flip(&mut undecided, &firing);
                if !any(&undecided) {
                    continue 'species;
                }
            }
            draft.species.insert(species);
        }
        Some(draft)
    }

    /// Keeps those `cells` that meet all conditions of `rule`, and tells whether there are any.
    #[inline(always)]
    fn narrow(&mut self, cells: &mut Plane, rule: &Rule) -> bool {
        if !rule.can_fire_among(self.window.present) {
            return false;
        }
        for condition in &rule.when {
            if condition.verdict_among(self.window.present).is_none() {
                self.census.narrow(cells, condition, &self.window);
                if !any(cells) {
                    return false;
                }
            }
        }
        true
    }
}

#[inline(always)]
fn flip(plane: &mut Plane, cells: &Plane) {
    for y in 0..SIDE {
        plane[y] ^= cells[y];
    }
}
