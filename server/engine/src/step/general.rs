//! Applies any ruleset to a tile, rule by rule.

use lifepool_protocol::codec::Plane;

use super::chance::Dice;
use super::counts::CountCache;
use super::padded_tile::{PaddedTile, neighbour_plane};
use super::surroundings::Surroundings;
use super::swap;
use crate::rules::{OFFSETS, Rule, Ruleset, Swap};
use crate::species::SpeciesSet;
use crate::tile::{BLANK, NarrowPlanes, SIDE, any};

pub(super) struct Kernel {
    padded: PaddedTile,
    counts: CountCache,
    /// By neighbour, the cells that could swap with it under the current rule.
    partners: [Plane; 8],
    /// Whom each cell asks to swap, if the summary says that any does.
    pub(super) requests: NarrowPlanes,
}

/// What is known of a tile's next generation besides its cells.
#[derive(Default)]
pub(super) struct TileSummary {
    pub(super) species: SpeciesSet,
    pub(super) rolled: bool,
    pub(super) has_requests: bool,
}

impl Kernel {
    pub(super) fn new() -> Self {
        Self {
            padded: PaddedTile::NEW,
            counts: CountCache::default(),
            partners: [BLANK; 8],
            requests: [BLANK; 4],
        }
    }

    /// Writes the next cells of the tile at `corner`, unless no rule can fire there.
    #[inline(always)]
    pub(super) fn step(
        &mut self,
        around: &Surroundings,
        rules: &Ruleset,
        dice: Dice,
        corner: [i32; 2],
        next: &mut [Plane],
    ) -> Option<TileSummary> {
        let tile = around.centre();
        let mut candidates = tile.species().iter().flat_map(|species| rules.of(species));
        candidates.find(|rule| rule.can_fire_among(around.species))?;

        self.padded.load(around);
        self.counts.clear();
        for (bit, plane) in next.iter_mut().enumerate() {
            *plane = *tile.planes().get(bit).unwrap_or(&BLANK);
        }
        let (inside, mut summary) = (around.extent.mask(), TileSummary::default());
        'species: for species in tile.species().iter() {
            // Each cell goes to the first of its rules that fires.
            let mut undecided = self.padded.cells(species, &inside);
            for (position, rule) in rules.of(species).iter().enumerate() {
                let mut firing = undecided;
                if !self.narrow(&mut firing, rule) {
                    continue;
                }
                if let Some(swap) = &rule.swap
                    && !self.find_partners(&mut firing, swap, around)
                {
                    continue;
                }
                if let Some(odds) = rule.odds {
                    summary.rolled = true;
                    dice.roll(&mut firing, corner, position, odds);
                    if !any(&firing) {
                        continue;
                    }
                }
                if rule.swap.is_some() {
                    if !std::mem::replace(&mut summary.has_requests, true) {
                        self.requests = [BLANK; 4];
                    }
                    let leans_left = dice.rows_leaning_left(corner[1]);
                    swap::choose(firing, &self.partners, leans_left, |it| it, &mut self.requests);
                }
                summary.species.insert(rule.to);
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
            summary.species.insert(species);
        }
        Some(summary)
    }

    /// Keeps those `cells` that have a neighbour to swap with, and tells whether there are any.
    #[inline(always)]
    fn find_partners(&mut self, cells: &mut Plane, swap: &Swap, around: &Surroundings) -> bool {
        let (board, mut some) = (self.padded.union(swap.with & self.padded.present), BLANK);
        for (neighbour, partners) in self.partners.iter_mut().enumerate() {
            *partners = BLANK;
            if swap.among.contains(neighbour) {
                *partners = neighbour_plane(&board, neighbour, self.padded.width);
                around.keep_inside(partners, OFFSETS[neighbour]);
                for y in 0..SIDE {
                    some[y] |= partners[y] & cells[y];
                }
            }
        }
        *cells = some;
        any(cells)
    }

    /// Keeps those `cells` that meet all conditions of `rule`, and tells whether there are any.
    #[inline(always)]
    fn narrow(&mut self, cells: &mut Plane, rule: &Rule) -> bool {
        if !rule.can_fire_among(self.padded.present) {
            return false;
        }
        for condition in &rule.when {
            if condition.verdict_among(self.padded.present).is_none() {
                self.counts.narrow(cells, condition, &self.padded);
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
