//! Cells that are on show but not in the world.

use eframe::egui::epaint::Vertex;
use eframe::egui::{
    Color32, ColorImage, Context, Mesh, Painter, TextureHandle, TextureOptions, pos2,
};
use lifepool_protocol::{Area, Ghost, Size};

use super::camera::{Camera, Cell};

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
}

impl GhostView {
    pub(crate) fn new(ctx: &Context, ghost: &Ghost, colors: &[Color32]) -> Self {
        let side = |cells: u32| (cells.div_ceil(ghost.scale.max(1)) as usize).clamp(1, MOST_DOTS);
        let size = [side(ghost.area.width), side(ghost.area.height)];
        let color = |species: u8| colors.get(usize::from(species)).copied();
        let dots = ghost.dots().map(|dot| dot.and_then(color).unwrap_or(Color32::TRANSPARENT));
        let pixels = dots.chain(std::iter::repeat(Color32::TRANSPARENT)).take(size[0] * size[1]);
        let image = ColorImage::new(size, pixels.collect());
        let texture = ctx.load_texture("ghost", image, TextureOptions::NEAREST);
        Self { texture, area: ghost.area, orientation: Orientation::default() }
    }

    pub(crate) fn paint(&self, painter: &Painter, camera: Camera) {
        let mut sources = [pos2(0.0, 0.0), pos2(1.0, 0.0), pos2(1.0, 1.0), pos2(0.0, 1.0)];
        if self.orientation.flip {
            sources = sources.map(|source| pos2(1.0 - source.x, source.y));
        }
        sources.rotate_right(self.orientation.turns.into());
        let place = camera.place(self.area);
        let corners = [place.min, place.right_top(), place.max, place.left_bottom()];
        let color = Color32::WHITE.gamma_multiply(OPACITY);
        let mut mesh = Mesh::with_texture(self.texture.id());
        let vertex = |(pos, uv)| Vertex { pos, uv, color };
        mesh.vertices.extend(corners.into_iter().zip(sources).map(vertex));
        mesh.indices.extend([0, 1, 2, 0, 2, 3]);
        painter.add(mesh);
    }
}
