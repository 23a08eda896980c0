//! Cells on the screen.

mod calm;
mod camera;
mod cells;
mod chunks;
mod ghosts;
mod glow;
mod glyphs;
mod materials;
mod shapes;
mod sheet;
mod sprites;
mod viewport;

pub(super) use {
    calm::hold_at, camera::*, cells::*, ghosts::*, glyphs::paint_glyph, shapes::*, viewport::*,
};
