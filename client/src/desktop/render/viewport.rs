//! What the player looks at, and where they point.

use eframe::egui::{Pos2, Rect, Vec2};
use lifepool_protocol::{Area, Size, common::area};

use super::camera::*;

const LARGEST_CELL: f32 = 64.0;
const KEPT_VISIBLE: f32 = 64.0;
const ZOOM_STEP: f32 = 1.3;
/// The least that is shown around the cells of an endless world when it is fitted.
const LEAST_MARGIN: u32 = 8;

/// What the view depends on in a world.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct WorldShape {
    pub(crate) size: Size,
    pub(crate) is_endless: bool,
    pub(crate) is_hexagonal: bool,
}

impl WorldShape {
    /// All of a world that has a border.
    pub(crate) fn home(self) -> Area {
        area::whole(self.size)
    }

    /// Where cells may be.
    pub(crate) fn reach(self) -> Area {
        if self.is_endless { area::ENDLESS } else { self.home() }
    }
}

/// Until the player pans or zooms, the world stays fitted to the window.
pub(crate) struct Viewport {
    world: WorldShape,
    /// Around the cells of an endless world.
    bounds: Option<Area>,
    /// What is fitted to the window.
    fitted: Area,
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
        let (world, bounds, chosen, moves, mouse, key_cursor) = Default::default();
        let fitted = area::whole(Size::default());
        Self { world, bounds, fitted, uncovered, ratio: 1.0, chosen, moves, mouse, key_cursor }
    }
}

impl Viewport {
    /// An endless world begins at home, unless that would show none of its cells, or only a part of
    /// those that it `is_new` with.
    pub(crate) fn arrange(
        &mut self,
        (world, bounds, is_new): (WorldShape, Option<Area>, bool),
        uncovered: Rect,
        ratio: f32,
    ) {
        if (world, ratio) != (self.world, self.ratio) {
            let away = bounds.filter(|cells| match is_new {
                true => !area::contains(world.home(), *cells),
                false => area::overlap(world.home(), *cells).is_none(),
            });
            (self.chosen, self.fitted) = (None, away.map_or(world.home(), with_room));
        }
        (self.world, self.bounds, self.uncovered, self.ratio) = (world, bounds, uncovered, ratio);
    }

    /// Some of the world always stays in sight, so that it cannot get lost.
    pub(crate) fn camera(&self) -> Camera {
        let Some(camera) = self.chosen else { return self.fitting(self.fitted) };
        let (world, room) = (self.world.reach(), self.uncovered);
        let middle = camera.to_world(room.center());
        let [right, bottom] = area::end(world);
        let between = |at: f64, start: i32, end: i32| at.max(start.into()).min(end.into());
        let nearest = point(between(middle.x, world.x, right), between(middle.y, world.y, bottom));
        let (at, inner) = (camera.to_screen(nearest), room.shrink(KEPT_VISIBLE));
        if nearest == middle || inner.contains(at) {
            return camera;
        }
        camera.pinned(nearest, at.max(inner.min).min(inner.max))
    }

    fn fitting(&self, cells: Area) -> Camera {
        Camera::fitted(cells, self.uncovered, self.ratio, self.world.is_hexagonal)
    }

    fn choose(&mut self, camera: Option<Camera>) {
        self.chosen = camera;
        self.moves += 1;
    }

    /// Shows the whole world, or in an endless one all its cells.
    pub(crate) fn fit(&mut self) {
        self.fitted = self.bounds.map_or(self.world.home(), with_room);
        self.choose(None);
    }

    pub(crate) fn go_home(&mut self) {
        self.fitted = self.world.home();
        self.choose(None);
    }

    pub(crate) fn go_to(&mut self, cells: Area) {
        self.show(with_room(cells));
        self.moves += 1;
    }

    pub(crate) fn pan(&mut self, by: Vec2) {
        self.choose(Some(self.camera().moved(by)));
    }

    pub(crate) fn center_on(&mut self, at: Point) {
        self.choose(Some(self.camera().pinned(at, self.uncovered.center())));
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
        self.choose(Some(self.camera().scaled(self.limited(scale), at)));
    }

    /// Fits some cells to the window. This is no move of the player's.
    pub(crate) fn show(&mut self, cells: Area) {
        let (camera, middle) = (self.fitting(cells), self.uncovered.center());
        self.chosen = Some(camera.scaled(self.limited(camera.scale), middle));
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

    /// Where the keyboard's cursor or the mouse is.
    pub(crate) fn pointed_at(&self) -> Option<Point> {
        self.key_cursor.map(middle_of_cell).or(self.mouse.map(|at| self.camera().point_under(at)))
    }

    pub(crate) fn pointed_cell(&self) -> Option<Cell> {
        self.pointed_at().map(cell_at).filter(|cell| area::covers(self.world.reach(), *cell))
    }

    /// Where the player points, or else the middle of what they see.
    pub(crate) fn focal_point(&self) -> Point {
        let visible = area::overlap(self.visible(), self.world.reach());
        self.pointed_at().unwrap_or(middle_of(visible.unwrap_or(self.world.home())))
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
    pub(crate) fn move_key_cursor(&mut self, by: Vec2) -> Point {
        let to = self.focal_point() + self.key_cursor.map_or([0.0; 2], |_| [by.x, by.y]);
        let cell = nearest_in(self.world.reach(), cell_at(to));
        let shortfall =
            self.nearest_visible(cell, 8.0) - self.camera().to_screen(middle_of_cell(cell));
        if shortfall != Vec2::ZERO {
            self.pan(shortfall);
        }
        middle_of_cell(*self.key_cursor.insert(cell))
    }

    fn limited(&self, scale: f32) -> f32 {
        let largest = self.fitting(self.fitted).scale.max((LARGEST_CELL * self.ratio).round());
        scale.max(self.fitting(self.world.reach()).scale / 2.0).min(largest)
    }
}

fn with_room(cells: Area) -> Area {
    with_margin(cells, LEAST_MARGIN.max(cells.width.max(cells.height) / 16))
}

#[cfg(test)]
mod tests {
    use eframe::egui::{pos2, vec2};

    use super::*;

    #[test]
    fn zooming_keeps_the_cell_under_the_pointer_and_panning_cannot_lose_the_world() {
        for (is_endless, is_hexagonal) in [(false, false), (false, true), (true, false)] {
            let world =
                WorldShape { size: Size { width: 100, height: 100 }, is_endless, is_hexagonal };
            let (mut viewport, pointer) = (Viewport::default(), pos2(300.0, 200.0));
            viewport.arrange(
                (world, None, false),
                Rect::from_min_size(Pos2::ZERO, vec2(800.0, 600.0)),
                2.0,
            );
            let before = viewport.camera().to_world(pointer);
            viewport.zoom_step(3.0, Some(pointer));
            assert!(viewport.camera().to_screen(before).distance(pointer) < 1.0);
            viewport.pan(vec2(1e12, -1e12));
            let seen = area::overlap(viewport.visible(), world.reach());
            assert!(seen.is_some_and(|seen| seen.width > 1 && seen.height > 1), "{seen:?}");
        }
    }
}
