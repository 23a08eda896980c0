//! One drag of a tool, by mouse or by keyboard.

use eframe::egui::{Pos2, Vec2, vec2};
use lifepool_protocol::{Area, common::area, limits::MAX_SIDE};

use super::{selection::Selection, tools::Pen};
use crate::desktop::play::world::World;
use crate::desktop::render::{Cell, cell_at, middle_of};

/// A drafted stroke follows no more moves than this, which is more than a draft holds.
const MOST_POINTS: usize = 16_384;

pub(super) enum Gesture {
    /// Paints while it moves. `path` is what has not been sent, after the last cell that has.
    Stroke { pen: Pen, id: u32, path: Vec<Cell>, has_sent: bool },
    /// Shows a ghost, and draws when it ends.
    Drawing { pen: Pen, path: Vec<Cell> },
    /// With what was selected before.
    Selecting { from: Cell, before: Option<Area> },
    /// Moves a selection, or a pattern that floats.
    Moving { from: Cell, area: Area },
    /// The eyedropper.
    Picking(Cell),
    /// Moves the view.
    Panning,
}

/// Far beyond any world, a drag goes no further.
pub(super) fn reachable_cell(at: Pos2) -> Cell {
    cell_at(at).map(|it| it.clamp(-(MAX_SIDE as i32) / 2, MAX_SIDE as i32 * 3 / 2))
}

impl Gesture {
    /// Tells whether it can go on.
    pub(super) fn move_to(&mut self, world: &World, selection: &mut Selection, at: Pos2) -> bool {
        let cell = reachable_cell(at);
        match self {
            Self::Stroke { pen: (tool, _), path, .. }
            | Self::Drawing { pen: (tool, _), path, .. } => {
                path.truncate(if tool.is_brush() { MOST_POINTS } else { 1 });
                if path.last() != Some(&cell) {
                    path.push(cell);
                }
            }
            Self::Selecting { from, .. } if selection.area(world).is_some() || *from != cell => {
                selection.mark(Some(area::between(*from, cell)));
            }
            Self::Moving { from, area } => {
                let shift = vec2((cell[0] - from[0]) as f32, (cell[1] - from[1]) as f32);
                if shift != Vec2::ZERO || selection.floating_area().is_some() {
                    let Some(placement) = selection.lift(world) else { return false };
                    placement.middle = middle_of(*area) + shift;
                    selection.follow(world, at);
                }
            }
            Self::Picking(picked) => *picked = cell,
            _ => {}
        }
        true
    }
}
