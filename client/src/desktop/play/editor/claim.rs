//! The rectangle that a player marks for a plot.

use lifepool_protocol::{Area, common::area};

use super::shift;
use crate::desktop::play::world::World;
use crate::desktop::render::{Cell, nearest_in};

#[derive(Default)]
pub(crate) struct Claim {
    area: Option<Area>,
    /// Where it lay when a drag began inside it.
    grabbed: Option<Area>,
}

fn usual_cells(world: &World) -> u32 {
    world.info.plots.as_ref().map_or(1, |rules| rules.max_cells.max(1))
}

fn pushed_into(world: Area, area: Area) -> Area {
    let room = Area {
        width: world.width.saturating_sub(area.width) + 1,
        height: world.height.saturating_sub(area.height) + 1,
        ..world
    };
    let [x, y] = nearest_in(room, [area.x, area.y]);
    Area { x, y, ..area }
}

/// From one corner towards another. It stops growing at `most` cells.
fn dragged(from: Cell, to: Cell, most: u32) -> Area {
    let Area { width: across, height: down, .. } = area::between(from, to);
    let shrink = (f64::from(most) / (f64::from(across) * f64::from(down))).sqrt().min(1.0);
    let height = ((f64::from(down) * shrink).round() as u32).clamp(1, most);
    let width = across.min(most / height);
    let start = |from: i32, to: i32, length: u32| match to < from {
        true => from.saturating_sub_unsigned(length - 1),
        false => from,
    };
    Area { x: start(from[0], to[0], width), y: start(from[1], to[1], height), width, height }
}

impl Claim {
    pub(crate) fn area(&self) -> Option<Area> {
        self.area
    }

    /// Outside the rectangle, it marks the largest square, but no more than half the world each way.
    pub(super) fn press(&mut self, world: &World, [x, y]: Cell) {
        self.grabbed = self.area.filter(|it| area::covers(*it, [x, y]));
        let side = usual_cells(world).isqrt().min(world.info.width.min(world.info.height) / 2);
        let square = shift::area(Area { x, y, width: side, height: side }, [-(side as i32) / 2; 2]);
        self.area = self.grabbed.or(Some(pushed_into(world.area(), square)));
    }

    pub(super) fn drag(&mut self, world: &World, from: Cell, to: Cell) {
        let (reach, most) =
            (world.area(), if world.is_host() { u32::MAX } else { usual_cells(world) });
        self.area = match self.grabbed {
            Some(held) => Some(pushed_into(reach, shift::area(held, shift::between(to, from)))),
            None if from == to => self.area,
            None => Some(dragged(nearest_in(reach, from), nearest_in(reach, to), most)),
        };
    }
}
