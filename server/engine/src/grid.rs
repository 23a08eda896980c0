//! A rectangle of cells, cut into tiles.

use lifepool_protocol::Size;
use lifepool_protocol::codec::{CHUNK_TILES, TILE_SIDE, species_at};

use crate::species::{MAX_SPECIES, SpeciesMap, SpeciesSet};
use crate::tile::{BLANK, Extent, Planes, SIDE, Tile, cells_of, spread};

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
            if tile.species().iter().all(|species| map[usize::from(species)] == species) {
                continue;
            }
            let (mut planes, extent) = ([BLANK; 4], self.extent(index));
            for species in tile.species().iter() {
                let cells = cells_of(species, tile.planes(), extent.mask());
                for (bit, plane) in planes.iter_mut().enumerate() {
                    let is_set = spread(u64::from(map[usize::from(species)] >> bit));
                    (0..SIDE).for_each(|row| plane[row] |= cells[row] & is_set);
                }
            }
            grid.tiles[index] = Tile::new(planes, extent);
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

    /// How many cells each species has, by number.
    pub fn population(&self) -> [u64; MAX_SPECIES] {
        let mut population = [0; MAX_SPECIES];
        for tile in self.tiles.iter().filter(|tile| tile.species() != SpeciesSet::VOID) {
            tile.count_into(&mut population);
        }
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
        self.population()[1..].iter().sum()
    }

    pub(crate) fn occupied_tiles(&self) -> usize {
        self.tiles.iter().filter(|tile| *tile != Tile::VOID).count()
    }

    /// At least the memory that it takes.
    pub fn bytes(&self) -> usize {
        self.tiles.iter().map(|tile| size_of::<Tile>() + size_of_val(tile.planes())).sum()
    }

    pub(crate) fn species(&self) -> SpeciesSet {
        self.tiles.iter().fold(SpeciesSet::VOID, |all, tile| all | tile.species())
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
            if let Some(planes) = self.square_at(left + x as i32, top + y as i32) {
                grid.tiles[index] = Tile::new(planes, grid.extent(index));
            }
        }
        grid
    }

    /// A tile's worth of cells from anywhere, unless the tiles that it overlaps are all empty.
    pub(crate) fn square_at(&self, left: i32, top: i32) -> Option<Planes> {
        let side = SIDE as i32;
        let mut square = None;
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let (column, row) = (left.div_euclid(side) + across, top.div_euclid(side) + down);
            // A negative place becomes a huge one, which is outside too.
            let planes = self.tile(column as u32, row as u32).planes();
            let (dx, dy) = (column * side - left, row * side - top);
            for (bit, plane) in planes.iter().enumerate().filter(|_| dx < side) {
                let target = &mut square.get_or_insert([BLANK; 4])[bit];
                for y in dy.max(0)..side.min(side + dy) {
                    let cells = plane[(y - dy) as usize];
                    target[y as usize] |= if dx < 0 { cells >> -dx } else { cells << dx };
                }
            }
        }
        square
    }
}
