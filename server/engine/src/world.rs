//! A grid that moves through time.

use lifepool_protocol::codec::{RleHeader, write_rle};
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Edges, ErrorCode, Refusal};

use crate::edit::Edit;
use crate::grid::Grid;
use crate::rules::Ruleset;
use crate::step::Stepper;

/// All that decides a grid's future.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Laws {
    /// What cells become.
    pub rules: Ruleset,
    /// What lies beyond the border.
    pub edges: Edges,
    /// Decides the rolls of chance rules.
    pub seed: u64,
}

impl Laws {
    /// Gathers the three.
    pub fn new(rules: Ruleset, edges: Edges, seed: u64) -> Self {
        Self { rules, edges, seed }
    }

    /// Refuses a grid with a species that the rules lack.
    pub fn admit(&self, grid: &Grid) -> Result<(), Refusal> {
        let (state, palette) = (grid.species().highest(), self.rules.palette());
        if usize::from(state) < palette.species.len() {
            return Ok(());
        }
        Err(ErrorCode::BadPattern.because(format!(
            "The pattern has cells in state {state}, but the rules {} have only states 0 to {}.",
            palette.name,
            palette.species.len() - 1
        )))
    }
}

/// Cells, their laws and their age. The same edits and steps always give the same cells.
#[derive(Clone, Debug)]
pub struct World {
    laws: Laws,
    grid: Grid,
    generation: u64,
    stepper: Stepper,
}

impl World {
    /// A world at generation 0, if the grid has a world's size and only species of the rules.
    pub fn new(laws: Laws, grid: Grid) -> Result<Self, Refusal> {
        grid.size().checked(MAX_SIDE)?;
        laws.admit(&grid)?;
        Ok(Self { laws, stepper: Stepper::new(&grid), grid, generation: 0 })
    }

    /// Its laws.
    pub fn laws(&self) -> &Laws {
        &self.laws
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// How many steps it has taken.
    pub fn generation(&self) -> u64 {
        self.generation
    }

    /// Goes one generation on. Returns the work that this took: 1 and the tiles that were awake.
    pub fn step(&mut self) -> u64 {
        let awake = self.stepper.step(&mut self.grid, &self.laws, self.generation);
        self.generation += 1;
        1 + awake as u64
    }

    /// Changes the cells of this generation.
    pub fn apply(&mut self, edit: &Edit) {
        match edit {
            Edit::Paint(patch) => {
                for index in patch.draw(&mut self.grid) {
                    self.stepper.disturb(&self.grid, index, self.laws.edges);
                }
            }
            Edit::Clear => self.replace(Grid::new(self.grid.size())),
            Edit::Replace(grid) => self.replace(grid.clone()),
        }
    }

    fn replace(&mut self, grid: Grid) {
        self.stepper = Stepper::new(&grid);
        self.grid = grid;
    }

    /// The whole world as RLE, with each cell in its place.
    pub fn to_rle(&self) -> String {
        let palette = self.laws.rules.palette();
        let header = RleHeader {
            size: self.grid.size(),
            rules: &palette.name,
            species: palette.species.len(),
            edges: self.laws.edges,
        };
        write_rle(header, |column, row| self.grid.tile(column, row).planes())
    }
}
