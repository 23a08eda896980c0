//! The cells of a world, cut into tiles.

use std::collections::BTreeMap;

use lifepool_protocol::codec::{self, CHUNK_TILES, PlacedTile, TILE_SIDE, species_at};
use lifepool_protocol::common::area;
use lifepool_protocol::limits::ENDLESS_REACH;
use lifepool_protocol::{Area, Size};

use crate::moving::part_of_tile;
use crate::place::Place;
use crate::runs::set_cells;
use crate::species::{MAX_SPECIES, MAX_STATES, SpeciesMap};
use crate::tile::{Extent, SIDE, Tile, occupied};

/// The least that a tile of an endless grid is counted for. Each costs time in every frame, even if
/// it stores no cells.
pub(crate) const LEAST_TILE_BYTES: usize = 512;

/// The cells of a world at one moment. A clone shares its tiles, so it is cheap.
///
/// An endless grid has cells beyond its size too, and keeps only the tiles that are not empty.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    columns: u32,
    rows: u32,
    /// Row by row, unless it is endless.
    pub(crate) all_tiles: Vec<Tile>,
    endless: Option<BTreeMap<Place, Tile>>,
}

impl Grid {
    /// An empty grid. `size` should have passed [`Size::checked`].
    pub fn new(size: Size) -> Self {
        let (columns, rows) = (size.width.div_ceil(TILE_SIDE), size.height.div_ceil(TILE_SIDE));
        let all_tiles = vec![Tile::VOID.clone(); (columns * rows) as usize];
        Self { size, columns, rows, all_tiles, endless: None }
    }

    /// An empty grid that has cells beyond its size.
    #[doc(hidden)]
    pub fn endless(size: Size) -> Self {
        Self { size, endless: Some(BTreeMap::new()), ..Self::default() }
    }

    /// An empty grid of another size, which is endless if this is.
    pub(crate) fn empty_of(&self, size: Size) -> Self {
        if self.is_endless() { Self::endless(size) } else { Self::new(size) }
    }

    pub(crate) fn emptied(&self) -> Self {
        self.empty_of(self.size)
    }

    /// The same cells under other numbers.
    pub(crate) fn renumbered(&self, map: &SpeciesMap) -> Self {
        let mut grid = self.clone();
        for (place, tile) in self.tiles() {
            let (mut planes, mut is_changed) = (Vec::new(), false);
            tile.for_each_species(|species, cells| {
                let heir = map[usize::from(species)];
                is_changed |= heir != species;
                (0..SIDE).for_each(|row| set_cells(&mut planes, row, cells[row], heir));
            });
            if is_changed {
                grid.set(place, Tile::new(planes, self.extent(place)));
            }
        }
        grid
    }

    /// Its size in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// Whether it has cells beyond its size.
    #[inline]
    pub fn is_endless(&self) -> bool {
        self.endless.is_some()
    }

    /// Where cells may be.
    #[inline]
    pub fn area(&self) -> Area {
        if self.is_endless() { area::ENDLESS } else { area::whole(self.size) }
    }

    /// The species of one cell; 0 outside the grid.
    pub fn get(&self, x: u32, y: u32) -> u8 {
        species_at(self.tile(x / TILE_SIDE, y / TILE_SIDE).planes(), x, y)
    }

    /// As [`Grid::get`], also for the cells of an endless grid that lie left of or above 0, 0.
    #[inline]
    pub fn get_at(&self, [x, y]: [i32; 2]) -> u8 {
        species_at(self.at(Place::of_cell(x, y)).planes(), x as u32, y as u32)
    }

    /// The tile in this column and row; an empty one outside the grid.
    pub fn tile(&self, column: u32, row: u32) -> &Tile {
        let [column, row] = [column, row].map(|at| at.try_into().unwrap_or(i32::MAX));
        self.at(Place { row, column })
    }

    /// The tiles of the chunk in this column and row of chunks, row by row.
    pub fn chunk(&self, x: u32, y: u32) -> [&Tile; (CHUNK_TILES * CHUNK_TILES) as usize] {
        self.chunk_at([x, y].map(|at| at.min(1 << 24) as i32))
    }

    /// As [`Grid::chunk`], also left of or above 0, 0.
    #[doc(hidden)]
    pub fn chunk_at(&self, [x, y]: [i32; 2]) -> [&Tile; (CHUNK_TILES * CHUNK_TILES) as usize] {
        let side = CHUNK_TILES as i32;
        let first = Place { row: y * side, column: x * side };
        std::array::from_fn(|at| self.at(first.beside(at as i32 % side, at as i32 / side)))
    }

    /// The reverse of [`Grid::chunk_at`]. What lies outside the grid is left out.
    #[doc(hidden)]
    pub fn set_chunk_at(&mut self, [x, y]: [i32; 2], tiles: &codec::OwnedTiles) {
        let side = CHUNK_TILES as i32;
        for (at, planes) in (0..).zip(tiles) {
            let place = Place { row: y * side + at / side, column: x * side + at % side };
            if self.has(place) && self.at(place).planes() != planes {
                self.set(place, Tile::new(planes.clone(), self.extent(place)));
            }
        }
    }

    /// The column and row of each cell in `within` that is not empty, with its species.
    #[doc(hidden)]
    pub fn for_each_cell(&self, within: Area, mut found: impl FnMut([i32; 2], u8)) {
        for (place, tile) in self.tiles().filter(|it| area::overlap(it.0.area(), within).is_some())
        {
            let ([left, top], planes) = (place.corner(), tile.planes());
            for ((y, row), inside) in (0..).zip(occupied(planes)).zip(part_of_tile(place, within)) {
                let mut row = row & inside;
                while row != 0 {
                    let x = row.trailing_zeros();
                    found([left + x as i32, top + y as i32], species_at(planes, x, y));
                    row &= row - 1;
                }
            }
        }
    }

    /// The column and row of each chunk that is not empty, row by row.
    #[doc(hidden)]
    pub fn occupied_chunks(&self) -> Vec<[i32; 2]> {
        let mut chunks: Vec<_> = self.tiles().map(|(place, _)| place.halved().halved()).collect();
        chunks.sort();
        chunks.dedup();
        chunks.into_iter().map(|chunk| [chunk.column, chunk.row]).collect()
    }

    /// How many cells each of the first 16 species has, by number.
    pub fn population(&self) -> [u64; MAX_SPECIES] {
        let all = self.full_population();
        std::array::from_fn(|species| all[species])
    }

    /// How many cells each species has, by number. Empty space is counted as what the others leave
    /// of its size.
    pub fn full_population(&self) -> [u64; MAX_STATES] {
        let mut population = [0; MAX_STATES];
        self.tiles().for_each(|(_, tile)| tile.count_into(&mut population));
        let area = u64::from(self.size.width) * u64::from(self.size.height);
        population[0] = area.saturating_sub(population.iter().sum());
        population
    }

    /// Whether any cell along the border is occupied.
    pub fn touches_border(&self) -> bool {
        self.room_to_border() == Some(0)
    }

    /// The fewest empty cells between an occupied one and the border, if any is occupied.
    #[doc(hidden)]
    pub fn room_to_border(&self) -> Option<u32> {
        let corners = |area: Area| [area.x, area.y].into_iter().chain(area::end(area));
        corners(self.bounds()?).zip(corners(self.area())).map(|(a, b)| a.abs_diff(b)).min()
    }

    /// How many cells are not empty.
    pub fn occupied(&self) -> u64 {
        self.tiles().map(|(_, tile)| u64::from(tile.occupied())).sum()
    }

    /// The smallest area around those cells, if there are any.
    pub fn bounds(&self) -> Option<Area> {
        codec::bounds(self.placed_tiles())
    }

    /// What a file of it holds: all of it, or of an endless grid the box around its cells.
    #[doc(hidden)]
    pub fn frame(&self) -> Area {
        self.is_endless().then(|| self.bounds()).flatten().unwrap_or(area::whole(self.size))
    }

    /// At least the memory that it takes.
    pub fn bytes(&self) -> usize {
        let least = if self.is_endless() { LEAST_TILE_BYTES } else { 0 };
        let cells = self.tiles().map(|(_, tile)| size_of_val(tile.planes()).max(least));
        self.stored_tiles() * size_of::<Tile>() + cells.sum::<usize>()
    }

    /// How many tiles it keeps, which is what it costs to look at all of it.
    #[doc(hidden)]
    pub fn stored_tiles(&self) -> usize {
        self.endless.as_ref().map_or(self.all_tiles.len(), BTreeMap::len)
    }

    pub(crate) fn highest_species(&self) -> u8 {
        self.tiles().map(|(_, tile)| tile.highest_species()).max().unwrap_or(0)
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns as usize
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows as usize
    }

    /// Those that are not empty, row by row.
    pub(crate) fn tiles(&self) -> impl Iterator<Item = (Place, &Tile)> {
        let rows = (0..).zip(self.all_tiles.chunks(self.columns().max(1)));
        let all =
            rows.flat_map(|(row, tiles)| (0..).map(move |column| Place { row, column }).zip(tiles));
        let kept = self.endless.iter().flatten().map(|(place, tile)| (*place, tile));
        all.filter(|(_, tile)| !tile.is_void()).chain(kept)
    }

    pub(crate) fn placed_tiles(&self) -> impl Iterator<Item = PlacedTile<'_>> {
        self.tiles().map(|(place, tile)| (place.corner(), tile.planes()))
    }

    /// Where its tiles may differ from those of a grid like it, as far as a glance tells.
    pub(crate) fn places_unlike(&self, other: &Self) -> Vec<Place> {
        let own = self.tiles().filter(|(place, tile)| !tile.shares(other.at(*place)));
        let gone = other.tiles().filter(|(place, _)| self.at(*place).is_void());
        own.chain(gone).map(|(place, _)| place).collect()
    }

    #[inline(always)]
    pub(crate) fn has(&self, Place { row, column }: Place) -> bool {
        const REACH: i32 = ENDLESS_REACH / TILE_SIDE as i32;
        match self.is_endless() {
            true => (-REACH..REACH).contains(&row) && (-REACH..REACH).contains(&column),
            false => (row as u32) < self.rows && (column as u32) < self.columns,
        }
    }

    /// An empty tile outside the grid.
    #[inline]
    pub(crate) fn at(&self, place: Place) -> &Tile {
        match &self.endless {
            Some(tiles) => tiles.get(&place).unwrap_or(Tile::VOID),
            None if self.has(place) => &self.all_tiles[self.index(place)],
            None => Tile::VOID,
        }
    }

    /// Three tiles of an endless grid, from the one before `middle` to the one after.
    pub(crate) fn three_at(&self, middle: Place) -> [&Tile; 3] {
        let mut three = [Tile::VOID; 3];
        let kept = self.endless.iter().flat_map(|tiles| tiles.range(middle.beside(-1, 0)..));
        for (place, tile) in kept.take_while(|(place, _)| **place <= middle.beside(1, 0)) {
            three[(place.column + 1 - middle.column) as usize] = tile;
        }
        three
    }

    /// `place` is inside it.
    pub(crate) fn set(&mut self, place: Place, tile: Tile) {
        let index = if self.is_endless() { 0 } else { self.index(place) };
        match &mut self.endless {
            Some(tiles) if tile.is_void() => _ = tiles.remove(&place),
            Some(tiles) => _ = tiles.insert(place, tile),
            None => self.all_tiles[index] = tile,
        }
    }

    #[inline(always)]
    fn index(&self, place: Place) -> usize {
        place.row as usize * self.columns() + place.column as usize
    }

    #[inline]
    pub(crate) fn extent(&self, place: Place) -> Extent {
        let ([right, bottom], [left, top]) = (area::end(self.area()), place.corner());
        let length = |start: i32, end: i32| SIDE.min(end.abs_diff(start) as usize);
        Extent { width: length(left, right), height: length(top, bottom) }
    }
}
