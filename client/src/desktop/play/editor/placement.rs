//! Where a floating pattern lies. `placement.json` and `lifted.json` in
//! `protocol/tests/vectors/` have examples.

use lifepool_protocol::{Area, Size, common::area};

use super::shift;
use crate::desktop::render::{Cell, Orientation, Point, middle_of, point};

pub(crate) struct Placement {
    upright: Area,
    pub(crate) orientation: Orientation,
    /// It turns about this, so four turns bring it back to where it was.
    pub(crate) middle: Point,
    /// For a lifted selection: the part of its box that is not empty, and where cells may be.
    lifted: Option<(Area, Area)>,
}

impl Placement {
    pub(crate) fn over(upright: Area) -> Self {
        Self {
            upright,
            orientation: Orientation::default(),
            middle: middle_of(upright),
            lifted: None,
        }
    }

    /// `cells` is counted from the corner of the box `from`.
    pub(crate) fn lifted(from: Area, cells: Area, world: Area) -> Self {
        Self { lifted: Some((cells, world)), ..Self::over(from) }
    }

    /// Where it was lifted from.
    pub(super) fn source(&self) -> Option<Area> {
        self.lifted.map(|_| self.upright)
    }

    pub(crate) fn area(&self) -> Area {
        if self.lifted.is_some() {
            return shift::area(self.turned_in_place(), self.push_back());
        }
        let Size { width, height } = self.orientation.size_of(self.upright);
        let start =
            |middle: f64, length: u32| (middle - f64::from(length) / 2.0 + 0.5).floor() as i32;
        Area { x: start(self.middle.x, width), y: start(self.middle.y, height), width, height }
    }

    /// Half a cell is rounded towards the box before the turn, so that it comes back after four,
    /// also if it is put down after each.
    fn turned_in_place(&self) -> Area {
        let (from, start) = (self.upright, middle_of(self.upright));
        let by = [self.middle.x - start.x, self.middle.y - start.y].map(|it| it.round() as i32);
        let Size { width, height } = self.orientation.size_of(from);
        let half = |before: u32, after: u32| (before as i32 - after as i32) / 2;
        let (x, y) = (from.x + half(from.width, width), from.y + half(from.height, height));
        shift::area(Area { x, y, width, height }, by)
    }

    /// Its cells stop at the world's edge, though an empty margin may hang over. Along a side on
    /// which they cannot fit, they stay.
    fn push_back(&self) -> Cell {
        let Some((Area { x, y, width, height }, world)) = self.lifted else { return [0, 0] };
        let size = Size { width: self.upright.width, height: self.upright.height };
        let corners = [[x, y], [x + width as i32 - 1, y + height as i32 - 1]];
        let [first, last] = corners.map(|corner| self.orientation.turn(corner, size));
        let place = self.turned_in_place();
        let cells = shift::area(area::between(first, last), [place.x, place.y]);
        let push = |at: i32, length: u32, first: i32, room: u32| {
            let last = room.checked_sub(length).map(|spare| first.saturating_add_unsigned(spare));
            last.map_or(0, |last| at.clamp(first, last).saturating_sub(at))
        };
        [
            push(cells.x, cells.width, world.x, world.width),
            push(cells.y, cells.height, world.y, world.height),
        ]
    }

    /// Whether a lifted selection has more cells along a side than the world.
    pub(super) fn is_cut_off(&self) -> bool {
        self.lifted.is_some_and(|(cells, world)| {
            let Size { width, height } = self.orientation.size_of(cells);
            width > world.width || height > world.height
        })
    }

    /// Its middle as it is on show. A move from there takes effect at once, also at an edge.
    pub(super) fn position(&self) -> Point {
        self.middle + self.push_back()
    }

    /// A resize has moved the cells this far.
    pub(super) fn follow_resize(&mut self, by: Cell, world: Area) {
        self.upright = shift::area(self.upright, by);
        self.middle = self.middle + by;
        self.lifted = self.lifted.map(|(cells, _)| (cells, world));
    }

    /// Goes with the pointer, but stays inside the world if it can.
    pub(crate) fn follow(&mut self, to: Point, world: Area) {
        let inside = |at: f64, length: u32, first: i32, room: u32| {
            let (half, first) = (f64::from(length) / 2.0, f64::from(first));
            if length > room { at } else { at.clamp(first + half, first + f64::from(room) - half) }
        };
        let Area { width, height, .. } = self.area();
        self.middle = point(
            inside(to.x, width, world.x, world.width),
            inside(to.y, height, world.y, world.height),
        );
    }
}
