//! A world at one moment.

use lifepool_protocol::limits::{ENDLESS_REACH, MAX_SIDE};
use lifepool_protocol::{Credit, Edges, ErrorCode, Refusal};
use serde::{Deserialize, Serialize};

use crate::credits::Credits;
use crate::grid::Grid;
use crate::rules::Ruleset;

/// All that decides a grid's future: its rules, edges and seed. `Laws` is another name for it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Physics {
    /// What cells become.
    pub rules: Ruleset,
    /// What lies beyond the border.
    pub edges: Edges,
    /// By how many cells their seam is shifted, for the kinds of edges that have one.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub shift: i16,
    /// Decides the rolls of chance rules.
    pub seed: u64,
}

fn is_zero(shift: &i16) -> bool {
    *shift == 0
}

impl Physics {
    /// Gathers the three, with no shift.
    pub fn new(rules: Ruleset, edges: Edges, seed: u64) -> Self {
        Self { rules, edges, shift: 0, seed }
    }

    /// The same with that shift or none, if its edges can have it.
    pub fn shifted(self, shift: Option<i16>) -> Result<Self, Refusal> {
        Ok(Self { shift: self.edges.checked_shift(shift)?, ..self })
    }

    /// Its edges, and their shift.
    #[doc(hidden)]
    pub fn border(&self) -> (Edges, i16) {
        (self.edges, self.shift)
    }

    /// Refuses a grid with a species that the rules lack.
    pub fn admit(&self, grid: &Grid) -> Result<(), Refusal> {
        check_state(grid.highest_species().into(), &self.rules)
    }
}

/// Refuses a pattern that has a cell in `state`, if the rules lack that.
pub(crate) fn check_state(state: u32, rules: &Ruleset) -> Result<(), Refusal> {
    let palette = rules.palette();
    if (state as usize) < palette.species.len() {
        return Ok(());
    }
    Err(ErrorCode::BadPattern.because(format!(
        "The pattern has cells in state {state}, but the rules {} have only states 0 to {}.",
        palette.name,
        palette.species.len() - 1
    )))
}

/// Cells, their physics and their generation. A clone is cheap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scene {
    /// Its rules, edges and seed.
    pub laws: Physics,
    /// Its cells.
    pub grid: Grid,
    /// How many steps led to it.
    pub generation: u64,
    /// Where resizing has moved the top left cell to, on a plane that stays put.
    pub(crate) origin: [i32; 2],
    /// Its species' ids, once the rules have changed. Until then they follow from the names.
    #[serde(default, rename = "kinds", skip_serializing_if = "Option::is_none")]
    pub(crate) species_ids: Option<Vec<u32>>,
    #[serde(default, skip_serializing_if = "Credits::is_empty")]
    pub(crate) credits: Credits,
}

impl Scene {
    /// Where resizing has moved the top left cell to, on a plane that stays put.
    #[doc(hidden)]
    pub fn origin(&self) -> [i32; 2] {
        self.origin
    }

    /// What the files of the patterns in it said of them.
    #[doc(hidden)]
    pub fn credits(&self) -> &Credits {
        &self.credits
    }

    /// Whether its rules show this generation inverted, so that empty space does not flash.
    #[doc(hidden)]
    pub fn is_inverted(&self) -> bool {
        self.laws.rules.palette().alternates && self.generation % 2 == 1
    }

    /// A scene of any size, even one that no world has. Its edges decide whether the grid is endless.
    #[doc(hidden)]
    pub fn of(laws: Physics, grid: Grid, generation: u64) -> Self {
        let (origin, species_ids, credits) = Default::default();
        let grid = grid.made_endless(laws.edges == Edges::Endless);
        Self { laws, grid, generation, origin, species_ids, credits }
    }

    /// What its exports say of the patterns in it.
    pub fn credit(&self) -> Credit {
        self.credits.of_all()
    }

    /// How far cells have moved since the top left one was at `origin`.
    pub(crate) fn offset_from(&self, origin: [i32; 2]) -> [i32; 2] {
        let far = if self.grid.is_endless() { ENDLESS_REACH } else { 4 * MAX_SIDE as i32 };
        [0, 1].map(|axis| origin[axis].wrapping_sub(self.origin[axis]).clamp(-far, far))
    }
}
