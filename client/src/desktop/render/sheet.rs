//! One texture with the pictures of cells, each drawn when it is first needed.

use eframe::egui::{
    Color32, ColorImage, Context, Pos2, Rect, TextureHandle, TextureId, TextureOptions, pos2, vec2,
};

use super::{camera::HEXAGON_ROW, glyphs, materials::Square};

const COUNT: usize = 1 + glyphs::COUNT + Square::COUNT;
const COLUMNS: usize = 20;
/// Keeps the sheet within every GPU's limit.
const LARGEST_SIDE: usize = 64;
/// A thin gap shows the shape of hexagons of one colour.
const HEXAGON_SHARE: f32 = 0.94;

/// It is grey, and takes its colour from the cell.
#[derive(Clone, Copy)]
pub(super) enum Sprite {
    Hexagon,
    Glyph(usize),
    Square(Square),
}

impl Sprite {
    fn number(self) -> usize {
        match self {
            Self::Hexagon => 0,
            Self::Glyph(glyph) => 1 + glyph,
            Self::Square(square) => 1 + glyphs::COUNT + square.number(),
        }
    }

    /// Its brightness at a place in the unit square, and how far that lies inside its outline.
    fn sample(self, at: Pos2, side: f32) -> (f32, f32) {
        match self {
            Self::Hexagon => {
                let (from_middle, row) = ((at - pos2(0.5, 0.5)).abs(), HEXAGON_ROW as f32);
                let reach = from_middle.x.max(from_middle.dot(vec2(0.5, row)));
                (1.0, HEXAGON_SHARE * row / 2.0 - reach)
            }
            Self::Glyph(glyph) => (1.0, glyphs::depth(glyph, at)),
            Self::Square(square) => square.sample(at, side),
        }
    }
}

pub(super) struct Sheet {
    texture: TextureHandle,
    /// Of a sprite, without the pixel around it that keeps its neighbours from bleeding in.
    side: usize,
    places: Vec<Option<Rect>>,
}

fn side_for(scale: f32) -> usize {
    (scale.round() as usize).clamp(1, LARGEST_SIDE)
}

impl Sheet {
    /// For cells of `scale` pixels.
    pub(super) fn new(ctx: &Context, scale: f32) -> Self {
        let side = side_for(scale);
        let size = [COLUMNS, COUNT.div_ceil(COLUMNS)].map(|sprites| sprites * (side + 2));
        let empty = ColorImage::filled(size, Color32::TRANSPARENT);
        let texture = ctx.load_texture("sprites", empty, TextureOptions::LINEAR);
        Self { texture, side, places: vec![None; COUNT] }
    }

    pub(super) fn suits(&self, scale: f32) -> bool {
        self.side == side_for(scale)
    }

    pub(super) fn texture_id(&self) -> TextureId {
        self.texture.id()
    }

    pub(super) fn place_of(&mut self, sprite: Sprite) -> Rect {
        self.places[sprite.number()].unwrap_or_else(|| self.draw(sprite))
    }

    fn draw(&mut self, sprite: Sprite) -> Rect {
        let (number, padded, side) = (sprite.number(), self.side + 2, self.side as f32);
        let pixel = |at: usize| {
            let [x, y] =
                [at % padded, at / padded].map(|it| (it.clamp(1, self.side) as f32 - 0.5) / side);
            let (brightness, depth) = sprite.sample(pos2(x, y), side);
            let cover = (depth * side + 0.5).clamp(0.0, 1.0);
            Color32::from_gray((255.0 * brightness) as u8).gamma_multiply(cover)
        };
        let image = ColorImage::new([padded; 2], (0..padded * padded).map(pixel).collect());
        let corner = [number % COLUMNS, number / COLUMNS].map(|it| it * padded);
        self.texture.set_partial(corner, image, TextureOptions::LINEAR);
        let (size, first) = (self.texture.resolution_vec2(), corner.map(|it| it as f32 + 1.0));
        let place = Rect::from_min_size(
            (vec2(first[0], first[1]) / size).to_pos2(),
            vec2(side, side) / size,
        );
        *self.places[number].insert(place)
    }
}
