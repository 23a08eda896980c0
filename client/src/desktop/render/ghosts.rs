//! Cells that are on show but not in the world.

use std::sync::Arc;

use eframe::egui::{Color32, ColorImage, Context, Painter, TextureHandle, TextureOptions, pos2};
use lifepool_protocol::{Area, Ghost, Size, common::area};

use super::camera::{Camera, Cell, cells_of};
use super::shapes::{WHOLE_TEXTURE, fill_cells, quad, shows_hexagons};

const OPACITY: f32 = 0.65;
/// The server draws no ghost with a longer side.
pub(crate) const MOST_DOTS: usize = 1024;

/// First flipped, then turned clockwise.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Orientation {
    pub(crate) flip: bool,
    pub(crate) turns: u8,
}

impl Orientation {
    pub(crate) fn clockwise(self) -> Self {
        Self { turns: (self.turns + 1) % 4, ..self }
    }

    /// In a mirror, the turns made so far go the other way.
    pub(crate) fn left_to_right(self) -> Self {
        Self { flip: !self.flip, turns: (4 - self.turns) % 4 }
    }

    pub(crate) fn top_to_bottom(self) -> Self {
        self.left_to_right().clockwise().clockwise()
    }

    pub(crate) fn size_of(self, Area { width, height, .. }: Area) -> Size {
        let (width, height) = if self.turns % 2 == 1 { (height, width) } else { (width, height) };
        Size { width, height }
    }

    /// Where a cell of an upright pattern of this size goes.
    pub(crate) fn turn(self, [x, y]: Cell, Size { width, height }: Size) -> Cell {
        let (right, bottom) = (width as i32 - 1, height as i32 - 1);
        let x = if self.flip { right - x } else { x };
        match self.turns {
            0 => [x, y],
            1 => [bottom - y, x],
            2 => [right - x, bottom - y],
            _ => [y, right - x],
        }
    }
}

/// A ghost, ready to paint.
#[derive(Clone)]
pub(crate) struct GhostView {
    pub(crate) texture: TextureHandle,
    pub(crate) area: Area,
    pub(crate) orientation: Orientation,
    /// The texture's, if it has one for each cell.
    pixels: Option<Arc<[Color32]>>,
}

impl GhostView {
    pub(crate) fn new(ctx: &Context, ghost: &Ghost, colors: &[Color32]) -> Self {
        let side = |cells: u32| (cells.div_ceil(ghost.scale.max(1)) as usize).clamp(1, MOST_DOTS);
        let size = [side(ghost.area.width), side(ghost.area.height)];
        let color = |species: u8| colors.get(usize::from(species)).copied();
        let dots = ghost.dots().map(|dot| dot.and_then(color).unwrap_or(Color32::TRANSPARENT));
        let pixels = dots.chain(std::iter::repeat(Color32::TRANSPARENT)).take(size[0] * size[1]);
        let pixels: Vec<_> = pixels.collect();
        let kept = (ghost.scale == 1).then(|| pixels[..].into());
        let image = ColorImage::new(size, pixels);
        let texture = ctx.load_texture("ghost", image, TextureOptions::NEAREST);
        Self { texture, area: ghost.area, orientation: Orientation::default(), pixels: kept }
    }

    pub(crate) fn moved(&self, area: Area, orientation: Orientation) -> Self {
        Self { area, orientation, ..self.clone() }
    }

    pub(crate) fn paint(&self, painter: &Painter, camera: Camera) {
        if let Some(pixels) = self.pixels.as_ref().filter(|_| shows_hexagons(camera, self.area)) {
            let [width, height] = self.texture.resolution().map(|side| side as u32);
            let upright = Size { width, height };
            let dots = cells_of(area::whole(upright)).zip(pixels.iter());
            for (cell, color) in dots.filter(|(_, color)| color.a() > 0) {
                let [x, y] = self.orientation.turn(cell, upright);
                let cell = [self.area.x + x, self.area.y + y];
                fill_cells(
                    painter,
                    camera,
                    area::between(cell, cell),
                    color.gamma_multiply(OPACITY),
                );
            }
            return;
        }
        let mut sources = WHOLE_TEXTURE;
        if self.orientation.flip {
            sources = sources.map(|source| pos2(1.0 - source.x, source.y));
        }
        sources.rotate_right(self.orientation.turns.into());
        let color = Color32::WHITE.gamma_multiply(OPACITY);
        painter.add(quad(self.texture.id(), camera.corners(self.area), sources, color));
    }
}

/// The cells that are not empty in a ghost that has a dot for each, with their species.
pub(crate) fn filled_cells(ghost: &Ghost) -> impl Iterator<Item = (Cell, u8)> {
    let dots = cells_of(ghost.area).zip(ghost.dots()).take(MOST_DOTS * MOST_DOTS);
    dots.filter_map(|(cell, dot)| Some((cell, dot.filter(|species| *species > 0)?)))
}
