//! Rectangles that nothing enters or leaves: to each side of a wall, the other is empty space.
//!
//! Each is cut out and stepped as a world of its own, while the rest steps around the holes.

use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Edges, Size};

use crate::grid::Grid;
use crate::runs::words_of;
use crate::scene::{Physics, Scene};
use crate::step::Stepper;
use crate::tile::{BLANK, SIDE, Tile};
use crate::world::World;

impl World {
    /// The walls on the plane that stays put, as [`Edit::Walls`](crate::Edit::Walls) gives them.
    #[doc(hidden)]
    pub fn walls(&self) -> &[Area] {
        &self.walls
    }

    /// As [`Stepper::step`].
    pub(crate) fn step_between_walls(&mut self) -> u64 {
        let Self { scene, stepper, walls, .. } = self;
        let areas: Vec<_> = walls.iter().filter_map(|wall| inside(*wall, scene)).collect();
        let Scene { laws, grid, generation, .. } = scene;
        let (own_laws, mut work) = (Physics { edges: Edges::Dead, ..laws.clone() }, 0);
        let mut insides = Vec::new();
        for area in &areas {
            let size = Size { width: area.width, height: area.height };
            let mut cells = grid.reframed(area.x, area.y, size);
            work += Stepper::new(&cells).step(&mut cells, &own_laws, *generation, &[]);
            work += 2 * cells.tiles.len() as u64;
            insides.push(cells);
            for index in grid.put(*area, &Grid::new(size)) {
                stepper.wake_around(grid, index, laws.edges);
            }
        }
        work += stepper.step(grid, laws, *generation, &areas);
        for (area, cells) in areas.iter().zip(&insides) {
            for index in grid.put(*area, cells) {
                stepper.wake_around(grid, index, laws.edges);
            }
        }
        work
    }
}

/// The cells of the scene that a wall surrounds.
fn inside(wall: Area, scene: &Scene) -> Option<Area> {
    let [dx, dy] = scene.offset_from([wall.x, wall.y]);
    area::overlap(Area { x: dx, y: dy, ..wall }, area::whole(scene.grid.size()))
}

impl Grid {
    /// Sets all cells of `area`, which is inside it. Returns the indices of the tiles that changed.
    fn put(&mut self, area: Area, cells: &Self) -> Vec<usize> {
        let (across, side) = (area.x..area.x + area.width as i32, SIDE as i32);
        let rows = area.y / side..=(area.y + area.height as i32 - 1) / side;
        let tiles = rows.flat_map(|row| words_of(self, across.clone(), row * side));
        let mut indices: Vec<_> = tiles.map(|(index, ..)| index).collect();
        indices.retain(|&index| {
            let ((x, y), extent) = (self.corner(index), self.extent(index));
            let planes = cells.square_at(x as i32 - area.x, y as i32 - area.y);
            let new = Tile::new(planes, extent);
            let tile = self.tiles[index].overlaid(&new, &self.part_of_tile(index, area), extent);
            tile.map(|tile| self.tiles[index] = tile).is_some()
        });
        indices
    }

    /// Those of a tile's cells that are in `area`.
    pub(crate) fn part_of_tile(&self, index: usize, area: Area) -> [u64; SIDE] {
        let ((x, y), side) = (self.corner(index), SIDE as u32);
        let tile = Area { x: x as i32, y: y as i32, width: side, height: side };
        let mut cells = BLANK;
        if let Some(part) = area::overlap(area, tile) {
            let row = u64::MAX >> (side - part.width) << (part.x - tile.x);
            cells[(part.y - tile.y) as usize..][..part.height as usize].fill(row);
        }
        cells
    }
}
