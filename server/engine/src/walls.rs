//! Rectangles that nothing enters or leaves: to each side of a wall, the other is empty space.
//!
//! Each is cut out and stepped as a world of its own, while the rest steps around the holes.

use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Edges, Size};

use crate::grid::Grid;
use crate::moving::part_of_tile;
use crate::place::Place;
use crate::scene::{Physics, Scene};
use crate::step::Stepper;
use crate::tile::Tile;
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
            work += 2 * cells.stored_tiles() as u64;
            insides.push(cells);
            for place in grid.put(*area, &Grid::new(size)) {
                stepper.wake_around(grid, place, laws.edges);
            }
        }
        work += stepper.step(grid, laws, *generation, &areas);
        for (area, cells) in areas.iter().zip(&insides) {
            for place in grid.put(*area, cells) {
                stepper.wake_around(grid, place, laws.edges);
            }
        }
        work
    }
}

/// The cells of the scene that a wall surrounds.
fn inside(wall: Area, scene: &Scene) -> Option<Area> {
    let [dx, dy] = scene.offset_from([wall.x, wall.y]);
    area::overlap(Area { x: dx, y: dy, ..wall }, scene.grid.area())
}

impl Grid {
    /// Sets all cells of `area`, which is inside it. Returns the places of the tiles that changed.
    fn put(&mut self, area: Area, cells: &Self) -> Vec<Place> {
        let changes = |place: &Place| {
            let ([x, y], extent) = (place.corner(), self.extent(*place));
            let new = Tile::new(cells.square_at(x - area.x, y - area.y), extent);
            let tile = self.at(*place).overlaid(&new, &part_of_tile(*place, area), extent);
            tile.map(|tile| self.set(*place, tile)).is_some()
        };
        Place::all_in(area).filter(changes).collect()
    }
}
