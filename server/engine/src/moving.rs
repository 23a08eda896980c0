//! Copies the cells of one grid into another, at any offset.

use lifepool_protocol::codec::Plane;
use lifepool_protocol::common::area;
use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Size};

use crate::grid::Grid;
use crate::place::Place;
use crate::tile::{BLANK, SIDE, Tile};

impl Grid {
    /// The rectangle of `size` whose top left cell is this grid's `left`, `top`.
    pub(crate) fn reframed(&self, left: i32, top: i32, size: Size) -> Self {
        self.moved_into(Self::new(size), [left, top].map(i32::saturating_neg))
    }

    /// The cells of `area`, as a grid of its size. That is endless only if no other grid is so large.
    pub(crate) fn cut_out(&self, area: Area) -> Self {
        let size = Size { width: area.width, height: area.height };
        if area.width.max(area.height) <= MAX_SIDE {
            return self.reframed(area.x, area.y, size);
        }
        let mut inside = self.emptied();
        for (place, tile) in self.tiles() {
            let part = Tile::VOID.overlaid(tile, &part_of_tile(place, area), self.extent(place));
            part.into_iter().for_each(|part| inside.set(place, part));
        }
        inside.moved_into(Self::endless(size), [-area.x, -area.y])
    }

    /// `target`, which is empty, with these cells moved `by` some. What falls outside it is lost.
    pub(crate) fn moved_into(&self, mut target: Self, by @ [dx, dy]: [i32; 2]) -> Self {
        if by == [0, 0] && (self.size(), self.is_endless()) == (target.size(), target.is_endless())
        {
            return self.clone();
        }
        let landing = |(place, _): (Place, _)| {
            let Area { x, y, width, height } = place.area();
            area::overlap(
                Area { x: x.checked_add(dx)?, y: y.checked_add(dy)?, width, height },
                target.area(),
            )
        };
        let mut places: Vec<_> =
            match target.is_endless() || target.stored_tiles() > self.stored_tiles() {
                true => self.tiles().filter_map(landing).flat_map(Place::all_in).collect(),
                false => Place::all_in(target.area()).filter(|place| target.has(*place)).collect(),
            };
        places.sort();
        places.dedup();
        for place in places {
            let ([x, y], extent) = (place.corner(), target.extent(place));
            let corner @ [left, top] = [x.saturating_sub(dx), y.saturating_sub(dy)];
            let source = Place::of_cell(left, top);
            if source.corner() == corner && self.has(source) && self.extent(source) == extent {
                target.set(place, self.at(source).clone());
            } else if let planes @ [_, ..] = &mut self.square_at(left, top)[..] {
                target.set(place, Tile::new(planes, extent));
            }
        }
        target
    }

    /// A tile's worth of cells from anywhere. It has no planes if the tiles that it overlaps are empty.
    pub(crate) fn square_at(&self, left: i32, top: i32) -> Vec<Plane> {
        let (side, first) = (SIDE as i32, Place::of_cell(left, top));
        let mut square = Vec::new();
        for (down, across) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
            let planes = self.at(first.beside(across, down)).planes();
            let (dx, dy) =
                (across * side - left.rem_euclid(side), down * side - top.rem_euclid(side));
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

    /// The same cells in a grid of its size that is endless, or that is not.
    pub(crate) fn made_endless(self, is_endless: bool) -> Self {
        match (self.is_endless(), is_endless) {
            (false, true) => self.moved_into(Self::endless(self.size()), [0, 0]),
            (true, false) => self.reframed(0, 0, self.size()),
            _ => self,
        }
    }
}

/// Those of a tile's cells that are in `area`.
pub(crate) fn part_of_tile(place: Place, area: Area) -> Plane {
    let (tile, mut cells) = (place.area(), BLANK);
    if let Some(part) = area::overlap(area, tile) {
        let row = u64::MAX >> (tile.width - part.width) << (part.x - tile.x);
        cells[(part.y - tile.y) as usize..][..part.height as usize].fill(row);
    }
    cells
}
