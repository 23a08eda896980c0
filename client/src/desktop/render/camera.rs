//! Where cells lie in the window.

use std::ops::Add;

use eframe::egui::{Pos2, Rect, Vec2, pos2};
use lifepool_protocol::{Area, common::area};

/// The share by which a scale may change to become a whole number of pixels.
const SNAP_TOLERANCE: f32 = 0.12;
/// How far apart rows of hexagons are, in cells.
pub(super) const HEXAGON_ROW: f64 = 0.866_025_403_784_438_6;

pub(crate) type Cell = [i32; 2];

/// A place in the world, in cells. An `f32` cannot tell the far cells of an endless world apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Point {
    pub(crate) x: f64,
    pub(crate) y: f64,
}

pub(crate) fn point(x: impl Into<f64>, y: impl Into<f64>) -> Point {
    Point { x: x.into(), y: y.into() }
}

impl<T: Into<f64>> Add<[T; 2]> for Point {
    type Output = Self;

    fn add(self, [x, y]: [T; 2]) -> Self {
        point(self.x + x.into(), self.y + y.into())
    }
}

pub(crate) fn cell_at(at: Point) -> Cell {
    [at.x.floor() as i32, at.y.floor() as i32]
}

pub(crate) fn middle_of(Area { x, y, width, height }: Area) -> Point {
    point(x, y) + [f64::from(width) / 2.0, f64::from(height) / 2.0]
}

pub(crate) fn middle_of_cell([x, y]: Cell) -> Point {
    point(x, y) + [0.5, 0.5]
}

pub(crate) fn nearest_in(within: Area, [x, y]: Cell) -> Cell {
    let [right, bottom] = area::end(within);
    [x.min(right - 1).max(within.x), y.min(bottom - 1).max(within.y)]
}

pub(crate) fn with_margin(Area { x, y, width, height }: Area, margin: u32) -> Area {
    let [x, y] = [x, y].map(|start| start.saturating_sub_unsigned(margin));
    let [width, height] = [width, height].map(|side| side.saturating_add(2 * margin));
    Area { x, y, width, height }
}

/// Row by row.
pub(crate) fn cells_of(area: Area) -> impl Iterator<Item = Cell> {
    let [right, bottom] = area::end(area);
    (area.y..bottom).flat_map(move |y| (area.x..right).map(move |x| [x, y]))
}

pub(super) fn snapped(scale: f32, whole: f32) -> f32 {
    if (whole - scale).abs() <= SNAP_TOLERANCE * scale { whole } else { scale }
}

/// Maps cells to points of the window, by way of whole device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The top left corner of the cell at 0, 0, in pixels.
    corner: Point,
    /// Pixels per cell, along a row.
    pub(crate) scale: f32,
    /// Pixels per point.
    pub(crate) ratio: f32,
    /// Each row lies half a cell further left than the one above.
    pub(crate) is_hexagonal: bool,
}

impl Camera {
    /// Shows all of `cells` in the middle of `place`.
    pub(crate) fn fitted(cells: Area, place: Rect, ratio: f32, is_hexagonal: bool) -> Self {
        let [width, height] = [cells.width, cells.height].map(|side| side.max(1) as f32);
        let extent = match is_hexagonal {
            true => Vec2::new(width + height / 2.0, height * HEXAGON_ROW as f32),
            false => Vec2::new(width, height),
        };
        let largest = (place.size().max(Vec2::splat(1.0)) * ratio / extent).min_elem();
        let scale = snapped(largest, largest.floor());
        Self { corner: point(0, 0), scale, ratio, is_hexagonal }
            .pinned(middle_of(cells), place.center())
    }

    fn pixels_to(self, Point { x, y }: Point) -> [f64; 2] {
        let upright = if self.is_hexagonal { [x - y / 2.0, y * HEXAGON_ROW] } else { [x, y] };
        upright.map(|cells| cells * f64::from(self.scale))
    }

    /// Moved so that `at` lies at `place`.
    pub(super) fn pinned(self, at: Point, place: Pos2) -> Self {
        let place = place * self.ratio;
        Self { corner: point(place.x, place.y) + self.pixels_to(at).map(|it| -it), ..self }
    }

    pub(super) fn moved(self, by: Vec2) -> Self {
        Self { corner: self.corner + [by.x * self.ratio, by.y * self.ratio], ..self }
    }

    /// Zoomed about `place`.
    pub(super) fn scaled(self, scale: f32, place: Pos2) -> Self {
        Self { scale, ..self }.pinned(self.to_world(place), place)
    }

    pub(crate) fn to_world(self, place: Pos2) -> Point {
        let cells = |points: f32, corner: f64| {
            (f64::from(points * self.ratio) - corner.round()) / f64::from(self.scale)
        };
        let (x, y) = (cells(place.x, self.corner.x), cells(place.y, self.corner.y));
        if self.is_hexagonal {
            point(x + y / HEXAGON_ROW / 2.0, y / HEXAGON_ROW)
        } else {
            point(x, y)
        }
    }

    /// As [`Camera::to_world`], but always within the cell that is drawn there.
    pub(crate) fn point_under(self, place: Pos2) -> Point {
        let at = self.to_world(place);
        if !self.is_hexagonal {
            return at;
        }
        // The sides of the hexagons lie on three families of lines. This counts the lines crossed.
        let (x, y) = (at.x - 0.5, at.y - 0.5);
        let along = |lines: f64| ((lines.floor() + (x + y).floor() + 2.0) / 3.0).floor();
        let within = |at: f64, cell: f64| at.max(cell).min(cell + 0.999);
        point(within(at.x, along(2.0 * x - y)), within(at.y, along(2.0 * y - x)))
    }

    /// Squares begin on whole pixels, so that neighbours meet with no gap and no overlap.
    pub(crate) fn to_screen(self, at: Point) -> Pos2 {
        let Point { x, y } =
            point(self.corner.x.round(), self.corner.y.round()) + self.pixels_to(at);
        let [x, y] = [x, y].map(|it| if self.is_hexagonal { it } else { it.round() } as f32);
        pos2(x, y) / self.ratio
    }

    /// Clockwise from the top left.
    pub(crate) fn corners(self, Area { x, y, width, height }: Area) -> [Pos2; 4] {
        [[0, 0], [width, 0], [width, height], [0, height]]
            .map(|by| self.to_screen(point(x, y) + by))
    }

    /// The upright box around some cells.
    pub(crate) fn place(self, cells: Area) -> Rect {
        Rect::from_points(&self.corners(cells))
    }

    /// The cells that a part of the window spans, in the world or beyond it.
    pub(crate) fn cells_in(self, place: Rect) -> Area {
        let tips = f64::from(u8::from(self.is_hexagonal));
        let near = self.to_world(place.min) + [-tips, -tips];
        let far = self.to_world(place.max) + [tips, tips];
        let [first, last] = [cell_at(near), cell_at(point(far.x.ceil() - 1.0, far.y.ceil() - 1.0))];
        area::between(nearest_in(area::ENDLESS, first), nearest_in(area::ENDLESS, last))
    }
}

#[cfg(test)]
mod tests {
    use eframe::egui::vec2;

    use super::*;

    #[test]
    fn cells_are_equally_wide_and_on_whole_pixels_at_any_ratio_and_distance() {
        let place = Rect::from_min_size(pos2(61.3, 62.0), vec2(1150.0, 620.0));
        for (ratio, left) in [(1.25, 0), (1.5, 0), (1.75, -1_000_000_000), (3.0, 999_999_999)] {
            let cells = Area { x: left, y: left, width: 192, height: 108 };
            let camera = Camera::fitted(cells, place, ratio, false);
            for cell in cells_of(Area { height: 1, ..cells }) {
                let shown = camera.place(area::between(cell, cell));
                let pixels = shown * ratio;
                assert!((pixels.min - pixels.min.round()).length() < 0.01, "{ratio} {pixels}");
                assert!((pixels.width() - camera.scale).abs() < 0.01, "{ratio} {pixels}");
                assert_eq!(cell_at(camera.point_under(shown.center())), cell);
            }
        }
    }

    #[test]
    fn the_hexagon_under_the_pointer_is_the_one_with_the_nearest_middle() {
        let cells = Area { x: -6, y: -6, width: 12, height: 12 };
        let window = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0));
        let camera = Camera::fitted(cells, window, 1.0, true);
        for [x, y] in cells_of(Area { x: 0, y: 0, width: 30, height: 30 }) {
            let pointer = pos2(340.3 + 4.0 * x as f32, 240.1 + 4.0 * y as f32);
            let distance = |cell| camera.to_screen(middle_of_cell(cell)).distance(pointer);
            let least = cells_of(cells).map(distance).fold(f32::MAX, f32::min);
            assert!(distance(cell_at(camera.point_under(pointer))) < least + 0.01, "{pointer}");
        }
    }
}
