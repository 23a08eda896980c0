//! Cells that are about to be painted.

use std::collections::BTreeMap;
use std::ops::Range;

use lifepool_protocol::codec::{self, Plane};
use lifepool_protocol::common::{area, stroke};
use lifepool_protocol::{Area, Ghost, Mirror, Refusal};

use super::out_of_range;
use crate::cells::{Cell, cells_in};
use crate::credits::CreditChange;
use crate::edit::{Edit, Patch, Stencil};
use crate::ghost::ghost;
use crate::moving::part_of_tile;
use crate::place::Place;
use crate::runs::{Run, runs_in, set_cells, words_of};
use crate::scene::Scene;
use crate::tile::{BLANK, Tile, differences, occupied};

/// The most spans and words in one drawing: about a second's work.
const MAX_MARKS: u64 = 1 << 25;
/// The most tiles that it may add to an endless world.
const MAX_ENDLESS_TILES: usize = 1 << 15;
/// This many take about as long as a tile's step.
pub(super) const MARKS_PER_WORK: u64 = 128;
/// More runs than this are kept as tiles.
const MAX_RUNS: usize = 8192;
/// Removing this many cells is no wiping out, however empty the world is.
const SMALL_CORRECTION: u64 = 100;

/// A drawing over a scene, which can be looked at or made into an edit.
pub struct Sketch<'a> {
    pub(super) scene: &'a Scene,
    /// For each tile: which of its cells are painted, and with what.
    layers: BTreeMap<Place, Box<(Plane, Vec<Plane>)>>,
    marks: u64,
    /// What it does to the credit of the scene's patterns.
    pub credits: CreditChange,
}

impl<'a> Sketch<'a> {
    pub(super) fn over(scene: &'a Scene) -> Self {
        Self { scene, layers: BTreeMap::new(), marks: 0, credits: CreditChange::default() }
    }

    pub(super) fn count(&mut self, marks: u64) -> Result<(), Refusal> {
        self.marks += marks;
        let most_tiles = MAX_ENDLESS_TILES.max(self.scene.grid.stored_tiles());
        if self.marks <= MAX_MARKS && self.layers.len() <= most_tiles {
            return Ok(());
        }
        out_of_range("That is too much to draw at once. Do it in parts.".into())
    }

    /// What it took to make, as [`World::step`](crate::World::step) counts work.
    pub fn work(&self) -> u64 {
        self.marks / MARKS_PER_WORK + self.layers.len() as u64
    }

    /// How many cells it paints, or for a stroke that crosses itself, how many it passes over.
    pub fn cells(&self) -> u64 {
        let rows = self.layers.values().flat_map(|layer| &layer.0);
        self.marks.max(rows.map(|row| u64::from(row.count_ones())).sum())
    }

    /// Whether it amounts to clearing the world: it removes half of what lives there, and is no
    /// small correction.
    pub fn wipes_out(&self) -> bool {
        let (grid, mut covered, mut removed) = (&self.scene.grid, 0, 0);
        for (place, layer) in &self.layers {
            let ((mask, new), old) = (&**layer, grid.at(*place).planes());
            let (occupied, changed) = (occupied(old), differences(old, new));
            for (y, painted) in mask.iter().enumerate() {
                covered += u64::from(painted.count_ones());
                removed += u64::from((painted & occupied[y] & changed[y]).count_ones());
            }
        }
        let area = u64::from(grid.size().width) * u64::from(grid.size().height);
        let is_large = removed > SMALL_CORRECTION || removed > 0 && 4 * covered >= area;
        is_large && 2 * removed >= grid.occupied()
    }

    /// How many cells it gives another species.
    pub fn cells_changed(&self) -> u64 {
        let changed = |place: Place, (mask, new): &(Plane, Vec<Plane>)| -> u32 {
            let differing = differences(self.scene.grid.at(place).planes(), new);
            mask.iter().zip(differing).map(|(painted, row)| (painted & row).count_ones()).sum()
        };
        self.layers.iter().map(|(place, layer)| u64::from(changed(*place, layer))).sum()
    }

    /// Every cell that it paints.
    pub fn each_cell(&self) -> impl Iterator<Item = Cell> {
        cells_in(self.runs())
    }

    /// Leaves the cells of `area` unpainted. Returns whether it painted any of them.
    pub fn leave_out(&mut self, area: Area) -> bool {
        let mut painted_any = false;
        self.layers.retain(|place, layer| {
            for (row, inside) in layer.0.iter_mut().zip(part_of_tile(*place, area)) {
                painted_any |= *row & inside != 0;
                *row &= !inside;
            }
            layer.0 != BLANK
        });
        painted_any
    }

    /// Paints those cells of a span that `choose` keeps of each word. What lies outside is left out.
    pub(super) fn span_where(
        &mut self,
        across: Range<i32>,
        y: i32,
        species: u8,
        mut choose: impl FnMut() -> u64,
    ) -> Result<(), Refusal> {
        let grid = &self.scene.grid;
        let mut marks = 1;
        for (place, row, cells) in words_of(grid, across, y) {
            let cells = cells & choose();
            let (mask, planes) =
                &mut **self.layers.entry(place).or_insert_with(|| Box::new((BLANK, Vec::new())));
            mask[row] |= cells;
            set_cells(planes, row, cells, species);
            marks += 1;
        }
        self.count(marks)
    }

    pub(super) fn span(&mut self, across: Range<i32>, y: i32, species: u8) -> Result<(), Refusal> {
        self.span_where(across, y, species, || u64::MAX)
    }

    pub(super) fn mirrored_span(
        &mut self,
        across: Range<i32>,
        y: i32,
        species: u8,
        mirror: Option<Mirror>,
    ) -> Result<(), Refusal> {
        stroke::mirrored((y, across), mirror, self.scene.grid.size())
            .try_for_each(|(y, across)| self.span(across, y, species))
    }

    /// The rows of `area` that are in the world.
    pub(super) fn rows_of(&self, area: Area) -> Range<i32> {
        let world = self.scene.grid.area();
        area.y.max(world.y)..area::end(area)[1].min(area::end(world)[1])
    }

    /// Empties the cells in `area`, or all others. It visits only the tiles that have cells.
    pub(super) fn erase_occupied(&mut self, area: Area, outside: bool) -> Result<(), Refusal> {
        let occupied = self.scene.grid.tiles().map(|(place, _)| place);
        for place in Vec::from_iter(occupied.chain(self.layers.keys().copied())) {
            let cells = part_of_tile(place, area).map(|row| if outside { !row } else { row });
            if cells != BLANK {
                let (mask, planes) = &mut **self
                    .layers
                    .entry(place)
                    .or_insert_with(|| Box::new((BLANK, Vec::new())));
                for (row, cells) in cells.into_iter().enumerate() {
                    mask[row] |= cells;
                    set_cells(planes, row, cells, 0);
                }
            }
            self.marks += 8;
        }
        self.count(0)
    }

    fn runs(&self) -> impl Iterator<Item = Run> {
        self.layers.iter().flat_map(|(place, layer)| runs_in(&layer.1, layer.0, place.corner()))
    }

    pub(super) fn stencil(&self) -> Stencil {
        let empty = self.scene.grid.emptied();
        let mut stencil = Stencil { mask: empty.clone(), cells: empty };
        for (&place, layer) in &self.layers {
            let extent = stencil.mask.extent(place);
            stencil.mask.set(place, Tile::new([layer.0], extent));
            stencil.cells.set(place, Tile::new(layer.1.clone(), extent));
        }
        stencil
    }

    /// The edit that paints it.
    pub fn to_edit(&self) -> Edit {
        let runs: Box<[Run]> = self.runs().take(MAX_RUNS + 1).collect();
        if runs.len() <= MAX_RUNS {
            Edit::Paint(Patch { runs })
        } else {
            Edit::Stencil(self.stencil().into())
        }
    }

    /// A picture of it in at most `max_runs`, unless it paints nothing.
    pub fn ghost(&self, max_runs: usize) -> Option<Ghost> {
        let masks =
            self.layers.iter().map(|(at, layer)| (at.corner(), std::slice::from_ref(&layer.0)));
        let area = codec::bounds(masks)?;
        Some(ghost(area, self.runs(), max_runs))
    }
}
