//! Cells on the screen.

mod calm;
mod camera;
mod cells;
mod ghosts;

pub(super) use {calm::hold_at, camera::*, cells::CellLayer, ghosts::*};
