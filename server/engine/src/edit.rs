//! Concrete changes to a world.

use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Edges, Size};
use serde::{Deserialize, Serialize};

use crate::canvas::Canvas;
use crate::credits::CreditChange;
use crate::grid::Grid;
use crate::healing::HealingEdit;
use crate::place::Place;
use crate::rules::Ruleset;
use crate::runs::Run;
use crate::scene::Scene;
use crate::species::SpeciesMap;

/// A change that needs no further interpretation: it says which cells become what.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Edit {
    /// Sets some cells.
    Paint(Patch),
    /// Sets many cells.
    Stencil(Box<Stencil>),
    /// Sets no cell. It follows an edit that brings patterns in or erases them, in the same gesture.
    Credit(CreditChange),
    /// Empties every cell.
    Clear,
    /// Sets every cell.
    Replace(Grid),
    /// Moves the border.
    Resize {
        /// The new size, which should have passed [`Size::checked`].
        size: Size,
        /// Where the old top left cell ends up.
        offset: [i32; 2],
    },
    /// Sets what lies beyond the border.
    Edges(Edges),
    /// The same, with a shift.
    ShiftedEdges(Edges, i16),
    /// Sets the rules. [`Scene::change_of_rules`] makes it.
    Rules(Box<RulesChange>),
    /// Sets everything but the generation.
    Restore(Box<Scene>),
    /// Sets whether and how the world heals. No other edit changes that.
    Healing(HealingEdit),
    /// Sets all walls, on the plane that stays put. They must not overlap. No other edit changes them.
    Walls(Vec<Area>),
    /// Adds to the generation, and steps nothing. It comes before the cells that a jump has found.
    Skip(u64),
}

/// New rules, and the id of each of their species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RulesChange {
    pub(crate) rules: Ruleset,
    #[serde(rename = "kinds")]
    pub(crate) species_ids: Vec<u32>,
}

impl Edit {
    /// Sets these edges and this shift.
    pub fn of_border((edges, shift): (Edges, i16)) -> Self {
        if shift == 0 { Self::Edges(edges) } else { Self::ShiftedEdges(edges, shift) }
    }

    /// Whether it changes the world as a whole.
    pub fn is_sweeping(&self) -> bool {
        !matches!(self, Self::Paint(_) | Self::Stencil(_) | Self::Credit(_))
    }

    /// The same with other species, if it names any by number.
    pub(crate) fn renumbered(&self, map: &SpeciesMap) -> Option<Self> {
        Some(match self {
            Self::Paint(Patch { runs }) => {
                let renumber =
                    |&(x, y, length, species): &Run| (x, y, length, map[usize::from(species)]);
                Self::Paint(Patch { runs: runs.iter().map(renumber).collect() })
            }
            Self::Stencil(it) => Self::Stencil(
                Stencil { mask: it.mask.clone(), cells: it.cells.renumbered(map) }.into(),
            ),
            Self::Replace(grid) => Self::Replace(grid.renumbered(map)),
            _ => return None,
        })
    }

    /// How many of a stroke's living cells are lost if it is moved by `dx`, `dy` into a grid like
    /// `target`, and renumbered by `map`.
    pub(crate) fn cells_lost(
        &self,
        [dx, dy]: [i32; 2],
        target: &Grid,
        map: Option<SpeciesMap>,
    ) -> u64 {
        match self {
            Self::Paint(Patch { runs }) => {
                let lost = |&(x, y, length, species): &Run| {
                    let stays = map.is_none_or(|map| map[usize::from(species)] != 0);
                    let moved = Area {
                        x: x.saturating_add(dx),
                        y: y.saturating_add(dy),
                        width: length.into(),
                        height: 1,
                    };
                    let kept = area::overlap(moved, target.area()).filter(|_| stays);
                    u64::from(moved.width - kept.map_or(0, |it| it.width))
                };
                runs.iter().filter(|run| run.3 != 0).map(lost).sum()
            }
            Self::Stencil(stencil) => {
                let moved = stencil.cells.moved_into(target.emptied(), [dx, dy]);
                let kept =
                    map.map_or_else(|| moved.occupied(), |map| moved.renumbered(&map).occupied());
                stencil.cells.occupied() - kept
            }
            _ => 0,
        }
    }

    /// Whether the world comes out the same after it, with `earlier` or without.
    pub(crate) fn hides(&self, earlier: &Self) -> bool {
        let sets_only_cells =
            !earlier.is_sweeping() || matches!(earlier, Self::Clear | Self::Replace(_));
        matches!(self, Self::Restore(_)) && !matches!(earlier, Self::Healing(_))
            || sets_only_cells && matches!(self, Self::Clear | Self::Replace(_))
    }

    /// The size that it gives the world or its home, if it sets one.
    pub fn new_size(&self) -> Option<Size> {
        match self {
            Self::Resize { size, .. } => Some(*size),
            Self::Restore(scene) | Self::Healing(HealingEdit::Start { home: scene, .. }) => {
                Some(scene.grid.size())
            }
            _ => None,
        }
    }

    /// About how much memory its cells take.
    pub(crate) fn bytes(&self) -> usize {
        match self {
            Self::Paint(patch) => size_of_val(&patch.runs[..]),
            Self::Stencil(stencil) => stencil.mask.bytes() + stencil.cells.bytes(),
            Self::Credit(change) => change.bytes(),
            Self::Replace(grid) => grid.bytes(),
            Self::Restore(scene) | Self::Healing(HealingEdit::Start { home: scene, .. }) => {
                scene.grid.bytes()
            }
            Self::Walls(walls) => size_of_val(&walls[..]),
            Self::Rules(change) => change.rules.bytes(),
            Self::Clear
            | Self::Resize { .. }
            | Self::Edges(_)
            | Self::ShiftedEdges(..)
            | Self::Healing(_)
            | Self::Skip(_) => 0,
        }
    }

    /// About as many tiles could be stepped in the time that it takes to apply to `grid`.
    pub(crate) fn work(&self, grid: &Grid) -> u64 {
        let tiles = if self.is_sweeping() { grid.stored_tiles() } else { 0 };
        (1 + tiles + self.bytes() / 1024) as u64
    }
}

/// Some cells and their new species.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Patch {
    pub(crate) runs: Box<[Run]>,
}

impl Patch {
    /// Returns the places of the tiles that it touched.
    pub(crate) fn draw(&self, grid: &mut Grid, [dx, dy]: [i32; 2]) -> Vec<Place> {
        let mut canvas = Canvas::over(std::mem::take(grid));
        for &(x, y, length, species) in &self.runs {
            let left = x.saturating_add(dx);
            canvas.fill(left..left.saturating_add(length.into()), y.saturating_add(dy), species);
        }
        let touched;
        (*grid, touched) = canvas.finish();
        touched
    }
}

/// As a [`Patch`], for more cells than are worth listing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Stencil {
    /// Species 1 where a cell is set.
    pub(crate) mask: Grid,
    pub(crate) cells: Grid,
}

impl Stencil {
    /// Returns the places of the tiles that it touched.
    pub(crate) fn draw(&self, grid: &mut Grid, [dx, dy]: [i32; 2]) -> Vec<Place> {
        let [mask, cells] =
            [&self.mask, &self.cells].map(|own| own.moved_into(grid.emptied(), [dx, dy]));
        let mut touched = Vec::new();
        for (place, mask) in mask.tiles() {
            let (mask, extent) = (&mask.planes()[0], grid.extent(place));
            if let Some(tile) = grid.at(place).overlaid(cells.at(place), mask, extent) {
                grid.set(place, tile);
                touched.push(place);
            }
        }
        touched
    }
}
