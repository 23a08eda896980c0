//! Cells on the screen.

mod calm;
mod camera;
mod cells;
mod ghosts;

pub(super) use calm::hold_at;
pub(super) use camera::{Camera, Viewport};
pub(super) use cells::CellLayer;
pub(super) use ghosts::{GhostView, Orientation};
