//! Where a floating pattern lies. `protocol/tests/vectors/placement.json` has examples.

use eframe::egui::{Pos2, pos2};
use lifepool_protocol::{Area, Size};

use crate::desktop::render::{Orientation, middle_of};

pub(crate) struct Placement {
    upright: Area,
    pub(crate) orientation: Orientation,
    /// It turns about this, so four turns bring it back to where it was.
    pub(crate) middle: Pos2,
}

impl Placement {
    pub(crate) fn over(upright: Area) -> Self {
        Self { upright, orientation: Orientation::default(), middle: middle_of(upright) }
    }

    pub(crate) fn area(&self) -> Area {
        let Size { width, height } = self.orientation.size_of(self.upright);
        let start = |middle: f32, length: u32| (middle - length as f32 / 2.0 + 0.5).floor() as i32;
        Area { x: start(self.middle.x, width), y: start(self.middle.y, height), width, height }
    }

    /// Goes with the pointer, but stays inside the world if it can.
    pub(crate) fn follow(&mut self, to: Pos2, world: Size) {
        let inside = |at: f32, length: u32, room: u32| {
            let half = length as f32 / 2.0;
            if length > room { at } else { at.clamp(half, room as f32 - half) }
        };
        let Area { width, height, .. } = self.area();
        self.middle = pos2(inside(to.x, width, world.width), inside(to.y, height, world.height));
    }
}
