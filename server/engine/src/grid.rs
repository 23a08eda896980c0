//! A rectangle of cells, cut into tiles.

use lifepool_protocol::codec::{CHUNK_TILES, Plane, TILE_SIDE, species_at};
use lifepool_protocol::{Area, Size};

use crate::runs::set_cells;
use crate::species::{MAX_SPECIES, MAX_STATES, SpeciesMap};
use crate::tile::{BLANK, Extent, SIDE, Tile, occupied};

/// The cells of a world at one moment. A clone shares its tiles, so it is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Grid {
    size: Size,
    columns: u32,
    rows: u32,
    pub(crate) tiles: Vec<Tile>,
}

impl Grid {
    /// An empty grid. `size` should have passed [`Size::checked`].
    pub fn new(size: Size) -> Self {
        let (columns, rows) = (size.width.div_ceil(TILE_SIDE), size.height.div_ceil(TILE_SIDE));
        Self { size, columns, rows, tiles: vec![Tile::VOID.clone(); (columns * rows) as usize] }
    }

    /// The same cells under other numbers.
    pub(crate) fn renumbered(&self, map: &SpeciesMap) -> Self {
        let mut grid = self.clone();
        for (index, tile) in self.tiles.iter().enumerate() {
            let (mut planes, mut is_changed) = (Vec::new(), false);
            tile.for_each_species(|species, cells| {
                let heir = map[usize::from(species)];
                is_changed |= heir != species;
                (0..SIDE).for_each(|row| set_cells(&mut planes, row, cells[row], heir));
            });
            if is_changed {
                grid.tiles[index] = Tile::new(planes, self.extent(index));
            }
        }
        grid
    }

    /// Its size in cells.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The species of one cell; 0 outside the grid.
    pub fn get(&self, x: u32, y: u32) -> u8 {
        species_at(self.tile(x / TILE_SIDE, y / TILE_SIDE).planes(), x, y)
    }

    /// The tile in this column and row; an empty one outside the grid.
    pub fn tile(&self, column: u32, row: u32) -> &Tile {
        self.checked_index(column, row).map_or(Tile::VOID, |index| &self.tiles[index])
    }

    /// The tiles of the chunk in this column and row of chunks, row by row.
    pub fn chunk(&self, x: u32, y: u32) -> [&Tile; (CHUNK_TILES * CHUNK_TILES) as usize] {
        std::array::from_fn(|at| {
            let at = at as u32;
            self.tile(x * CHUNK_TILES + at % CHUNK_TILES, y * CHUNK_TILES + at / CHUNK_TILES)
        })
    }

    /// The column and row of each of its chunks.
    pub(crate) fn chunk_places(&self) -> impl Iterator<Item = (u32, u32)> {
        let along = |tiles: u32| 0..tiles.div_ceil(CHUNK_TILES);
        along(self.rows).flat_map(move |y| along(self.columns).map(move |x| (x, y)))
    }

    /// How many cells each of the first 16 species has, by number.
    pub fn population(&self) -> [u64; MAX_SPECIES] {
        let all = self.full_population();
        std::array::from_fn(|species| all[species])
    }

    /// How many cells each species has, by number.
    pub fn full_population(&self) -> [u64; MAX_STATES] {
        let mut population = [0; MAX_STATES];
        self.tiles.iter().for_each(|tile| tile.count_into(&mut population));
        let area = u64::from(self.size.width) * u64::from(self.size.height);
        population[0] = area - population.iter().sum::<u64>();
        population
    }

    /// Whether any cell along the border is occupied.
    pub fn touches_border(&self) -> bool {
        let Size { width, height } = self.size;
        let occupied = |x, y| self.get(x, y) != 0;
        let across = |y| (0..width).any(|x| occupied(x, y));
        let down = |x| (0..height).any(|y| occupied(x, y));
        across(0) || across(height - 1) || down(0) || down(width - 1)
    }

    /// How many cells are not empty.
    pub fn occupied(&self) -> u64 {
        self.tiles.iter().map(|tile| u64::from(tile.occupied())).sum()
    }

    /// The smallest area around those cells, if there are any.
    pub(crate) fn bounds(&self) -> Option<Area> {
        let tiles = self.tiles.iter().enumerate().filter(|(_, tile)| !tile.planes().is_empty());
        bounds_of(tiles.map(|(index, tile)| (self.corner(index), occupied(tile.planes()))))
    }

    pub(crate) fn occupied_tiles(&self) -> usize {
        self.tiles.iter().filter(|tile| *tile != Tile::VOID).count()
    }

    /// At least the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.tiles.iter().map(|tile| size_of::<Tile>() + size_of_val(tile.planes())).sum()
    }

    pub(crate) fn highest_species(&self) -> u8 {
        self.tiles.iter().map(Tile::highest_species).max().unwrap_or(0)
    }

    pub(crate) fn columns(&self) -> usize {
        self.columns as usize
    }

    pub(crate) fn rows(&self) -> usize {
        self.rows as usize
    }

    pub(crate) fn index(&self, column: u32, row: u32) -> usize {
        (row * self.columns + column) as usize
    }

    pub(crate) fn checked_index(&self, column: u32, row: u32) -> Option<usize> {
        (column < self.columns && row < self.rows).then(|| self.index(column, row))
    }

    fn place(&self, index: usize) -> (u32, u32) {
        (index as u32 % self.columns, index as u32 / self.columns)
    }

    pub(crate) fn corner(&self, index: usize) -> (u32, u32) {
        let (column, row) = self.place(index);
        (column * TILE_SIDE, row * TILE_SIDE)
    }

    pub(crate) fn extent(&self, index: usize) -> Extent {
        let (left, top) = self.corner(index);
        Extent {
            width: SIDE.min((self.size.width - left) as usize),
            height: SIDE.min((self.size.height - top) as usize),
        }
    }

    /// The rectangle of `size` whose top left cell is this grid's `left`, `top`.
    pub(crate) fn reframed(&self, left: i32, top: i32, size: Size) -> Self {
        if (left, top, size) == (0, 0, self.size) {
            return self.clone();
        }
        let mut grid = Self::new(size);
        for index in 0..grid.tiles.len() {
            let (x, y) = grid.corner(index);
            let planes = self.square_at(left + x as i32, top + y as i32);
            if !planes.is_empty() {
                grid.tiles[index] = Tile::new(planes, grid.extent(index));
            }
        }
        grid
    }

    /// A tile's worth of cells from anywhere. It has no planes if the tiles that it overlaps are empty.
    pub(crate) fn square_at(&self, left: i32, top: i32) -> Vec<Plane> {
        let side = SIDE as i32;
        let mut square = Vec::new();
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (column, row) = (left.div_euclid(side) + across, top.div_euclid(side) + down);
            // A negative place becomes a huge one, which is outside too.
            let planes = self.tile(column as u32, row as u32).planes();
            let (dx, dy) = (column * side - left, row * side - top);
            for (bit, plane) in planes.iter().enumerate().filter(|_| dx < side) {
                square.resize(square.len().max(bit + 1), BLANK);
                let target = &mut square[bit];
                for y in dy.max(0)..side.min(side + dy) {
                    let cells = plane[(y - dy) as usize];
                    target[y as usize] |= if dx < 0 { cells >> -dx } else { cells << dx };
                }
            }
        }
        square
    }
}

/// The smallest area around some cells of tiles, each given with its top left cell.
pub(crate) fn bounds_of(tiles: impl Iterator<Item = ((u32, u32), Plane)>) -> Option<Area> {
    let bounds = tiles.filter_map(|((left, top), cells)| {
        let columns = cells.iter().fold(0, |all, row| all | row);
        let (first, last) =
            (cells.iter().position(|row| *row != 0)?, cells.iter().rposition(|row| *row != 0)?);
        let right = left + TILE_SIDE - columns.leading_zeros();
        Some([left + columns.trailing_zeros(), top + first as u32, right, top + last as u32 + 1])
    });
    let [left, top, right, bottom] =
        bounds.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
    Some(Area { x: left as i32, y: top as i32, width: right - left, height: bottom - top })
}
