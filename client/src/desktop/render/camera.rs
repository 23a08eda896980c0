//! Where the world lies in the window, and where the player points.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use lifepool_protocol::{Area, Size, common::area};

const LARGEST_CELL: f32 = 64.0;
const KEPT_VISIBLE: f32 = 64.0;
const ZOOM_STEP: f32 = 1.3;
/// The share by which a scale may change to become a whole number of pixels.
const SNAP_TOLERANCE: f32 = 0.12;

pub(crate) type Cell = [i32; 2];

pub(crate) fn cell_at(point: Pos2) -> Cell {
    [point.x.floor() as i32, point.y.floor() as i32]
}

pub(crate) fn middle_of(Area { x, y, width, height }: Area) -> Pos2 {
    pos2(x as f32 + width as f32 / 2.0, y as f32 + height as f32 / 2.0)
}

pub(crate) fn middle_of_cell(cell: Cell) -> Pos2 {
    middle_of(area::between(cell, cell))
}

/// Maps cells to points of the window, by way of whole device pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camera {
    /// The world's top left corner, in pixels.
    corner: Vec2,
    /// Pixels per cell.
    pub(crate) scale: f32,
    /// Pixels per point.
    pub(crate) ratio: f32,
}

fn snapped(scale: f32, whole: f32) -> f32 {
    if (whole - scale).abs() <= SNAP_TOLERANCE * scale { whole } else { scale }
}

fn extent(size: Size) -> Vec2 {
    vec2(size.width.max(1) as f32, size.height.max(1) as f32)
}

impl Camera {
    /// Shows the whole world in the middle of `place`.
    pub(crate) fn fitted(world: Size, place: Rect, ratio: f32) -> Self {
        let largest = (place.size().max(Vec2::splat(1.0)) * ratio / extent(world)).min_elem();
        let camera = Self { corner: Vec2::ZERO, scale: snapped(largest, largest.floor()), ratio };
        camera.pinned((extent(world) / 2.0).to_pos2(), place.center())
    }

    /// Moved so that `cell` lies at `point`.
    fn pinned(self, cell: Pos2, point: Pos2) -> Self {
        Self { corner: point.to_vec2() * self.ratio - cell.to_vec2() * self.scale, ..self }
    }

    pub(crate) fn to_world(self, point: Pos2) -> Pos2 {
        (point * self.ratio - self.corner.round()) / self.scale
    }

    pub(crate) fn to_screen(self, cell: Pos2) -> Pos2 {
        (cell * self.scale + self.corner.round()).round() / self.ratio
    }

    /// Neighbouring areas meet with no gap and no overlap.
    pub(crate) fn place(self, Area { x, y, width, height }: Area) -> Rect {
        let corner = pos2(x as f32, y as f32);
        let far = corner + vec2(width as f32, height as f32);
        Rect::from_min_max(self.to_screen(corner), self.to_screen(far))
    }

    /// The cells that a part of the window spans, in the world or beyond it.
    pub(crate) fn cells_in(self, place: Rect) -> Area {
        let (near, far) = (self.to_world(place.min).floor(), self.to_world(place.max).ceil());
        let size = (far - near).max(Vec2::splat(1.0));
        Area { x: near.x as i32, y: near.y as i32, width: size.x as u32, height: size.y as u32 }
    }
}

/// What the player looks at. Until they pan or zoom, the world stays fitted to the window.
pub(crate) struct Viewport {
    world: Size,
    /// The part of the window that no controls cover.
    uncovered: Rect,
    ratio: f32,
    chosen: Option<Camera>,
    /// Counts the player's own pans and zooms.
    moves: u32,
    /// On the screen, while it is over the world.
    mouse: Option<Pos2>,
    /// Stands in for the mouse.
    key_cursor: Option<Cell>,
}

impl Default for Viewport {
    fn default() -> Self {
        let uncovered = Rect::from_min_size(Pos2::ZERO, Vec2::splat(1.0));
        let (world, chosen, moves, mouse, key_cursor) = Default::default();
        Self { world, uncovered, ratio: 1.0, chosen, moves, mouse, key_cursor }
    }
}

impl Viewport {
    pub(crate) fn arrange(&mut self, world: Size, uncovered: Rect, ratio: f32) {
        if (world, ratio) != (self.world, self.ratio) {
            self.chosen = None;
        }
        (self.world, self.uncovered, self.ratio) = (world, uncovered, ratio);
    }

    /// Some of the world always stays in sight, so that it cannot get lost.
    pub(crate) fn camera(&self) -> Camera {
        let Some(camera) = self.chosen else { return self.fitting() };
        let (size, room) = (extent(self.world) * camera.scale, self.uncovered * self.ratio);
        let overlap = Vec2::splat(KEPT_VISIBLE * self.ratio).min(size).min(room.size());
        let (least, most) = (room.min.to_vec2() + overlap - size, room.max.to_vec2() - overlap);
        Camera { corner: camera.corner.max(least).min(most), ..camera }
    }

    fn fitting(&self) -> Camera {
        Camera::fitted(self.world, self.uncovered, self.ratio)
    }

    fn choose(&mut self, camera: Option<Camera>) {
        self.chosen = camera;
        self.moves += 1;
    }

    pub(crate) fn fit(&mut self) {
        self.choose(None);
    }

    pub(crate) fn pan(&mut self, by: Vec2) {
        let camera = self.camera();
        self.choose(Some(Camera { corner: camera.corner + by * self.ratio, ..camera }));
    }

    pub(crate) fn center_on(&mut self, cell: Pos2) {
        self.choose(Some(self.camera().pinned(cell, self.uncovered.center())));
    }

    /// Follows a pinch exactly.
    pub(crate) fn zoom(&mut self, factor: f32, at: Pos2) {
        self.zoom_to(self.camera().scale * factor, at);
    }

    pub(crate) fn zoom_step(&mut self, notches: f32, at: Option<Pos2>) {
        let scale = self.camera().scale * ZOOM_STEP.powf(notches);
        let scale = if notches.abs() < 1.0 { scale } else { snapped(scale, scale.round()) };
        self.zoom_to(scale, at.unwrap_or(self.uncovered.center()));
    }

    fn zoom_to(&mut self, scale: f32, at: Pos2) {
        let cell = self.camera().to_world(at);
        self.choose(Some(self.scaled(scale).pinned(cell, at)));
    }

    /// Fits some cells to the window. This is no move of the player's.
    pub(crate) fn show(&mut self, Area { x, y, width, height }: Area) {
        let size = extent(Size { width, height });
        let camera = self.scaled((self.uncovered.size() * self.ratio / size).min_elem());
        let middle = pos2(x as f32, y as f32) + size / 2.0;
        self.chosen = Some(camera.pinned(middle, self.uncovered.center()));
    }

    pub(crate) fn moves(&self) -> u32 {
        self.moves
    }

    /// The cells that no controls cover, in the world or beyond it.
    pub(crate) fn visible(&self) -> Area {
        self.camera().cells_in(self.uncovered)
    }

    /// The point nearest to `cell` that is `margin` away from the controls.
    pub(crate) fn nearest_visible(&self, cell: Cell, margin: f32) -> Pos2 {
        self.uncovered.shrink(margin).clamp(self.camera().to_screen(middle_of_cell(cell)))
    }

    /// Where the keyboard's cursor or the mouse is, in cells.
    pub(crate) fn pointed_at(&self) -> Option<Pos2> {
        self.key_cursor.map(middle_of_cell).or(self.mouse.map(|at| self.camera().to_world(at)))
    }

    pub(crate) fn pointed_cell(&self) -> Option<Cell> {
        self.pointed_at().map(cell_at).filter(|cell| area::covers(area::whole(self.world), *cell))
    }

    /// Where the player points, or else the middle of what they see.
    pub(crate) fn focal_point(&self) -> Pos2 {
        let whole = area::whole(self.world);
        let visible = area::overlap(self.visible(), whole).unwrap_or(whole);
        self.pointed_at().unwrap_or(middle_of(visible))
    }

    pub(crate) fn set_mouse(&mut self, at: Option<Pos2>) {
        self.mouse = at;
    }

    pub(crate) fn key_cursor(&self) -> Option<Cell> {
        self.key_cursor
    }

    /// Tells whether it was on show.
    pub(crate) fn hide_key_cursor(&mut self) -> bool {
        self.key_cursor.take().is_some()
    }

    /// The first move only shows where it is. Gives its new place.
    pub(crate) fn move_key_cursor(&mut self, by: Vec2) -> Pos2 {
        let to = self.focal_point() + self.key_cursor.map_or(Vec2::ZERO, |_| by);
        let cell = cell_at(to.clamp(Pos2::ZERO, (extent(self.world) - Vec2::splat(1.0)).to_pos2()));
        let shortfall =
            self.nearest_visible(cell, 8.0) - self.camera().to_screen(middle_of_cell(cell));
        if shortfall != Vec2::ZERO {
            self.pan(shortfall);
        }
        middle_of_cell(*self.key_cursor.insert(cell))
    }

    fn scaled(&self, scale: f32) -> Camera {
        let fitting = self.fitting();
        let largest = fitting.scale.max((LARGEST_CELL * self.ratio).round());
        Camera { scale: scale.max(fitting.scale / 2.0).min(largest), ..fitting }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cells_are_equally_wide_and_on_whole_pixels_at_any_ratio() {
        let place = Rect::from_min_size(pos2(61.3, 62.0), vec2(1150.0, 620.0));
        for ratio in [1.25, 1.5, 1.75, 2.0, 3.0] {
            let camera = Camera::fitted(Size { width: 192, height: 108 }, place, ratio);
            for x in 0..192 {
                let pixels = camera.place(Area { x, y: 3, width: 1, height: 1 }) * ratio;
                assert!((pixels.min - pixels.min.round()).length() < 0.01, "{ratio} {pixels}");
                assert!((pixels.width() - camera.scale).abs() < 0.01, "{ratio} {pixels}");
            }
        }
    }

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_panning_cannot_lose_the_world() {
        let (mut viewport, pointer) = (Viewport::default(), pos2(300.0, 200.0));
        let window = Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0));
        viewport.arrange(Size { width: 100, height: 100 }, window, 2.0);
        let before = viewport.camera().to_world(pointer);
        viewport.zoom_step(3.0, Some(pointer));
        assert!((viewport.camera().to_world(pointer) - before).length() < 0.1);
        viewport.pan(vec2(1e6, -1e6));
        assert!(
            viewport
                .camera()
                .place(Area { x: 0, y: 0, width: 100, height: 100 })
                .intersects(window)
        );
    }
}
