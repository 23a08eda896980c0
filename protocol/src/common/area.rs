//! Rectangles of cells.

use crate::limits::ENDLESS_REACH;
use crate::{Area, Size};

/// All of an endless world.
pub const ENDLESS: Area = {
    let side = 2 * ENDLESS_REACH as u32;
    Area { x: -ENDLESS_REACH, y: -ENDLESS_REACH, width: side, height: side }
};

/// The first column and row beyond it.
pub fn end(Area { x, y, width, height }: Area) -> [i32; 2] {
    [x.saturating_add_unsigned(width), y.saturating_add_unsigned(height)]
}

pub fn whole(Size { width, height }: Size) -> Area {
    Area { x: 0, y: 0, width, height }
}

/// The smallest area that holds both cells.
pub fn between([ax, ay]: [i32; 2], [bx, by]: [i32; 2]) -> Area {
    Area { x: ax.min(bx), y: ay.min(by), width: ax.abs_diff(bx) + 1, height: ay.abs_diff(by) + 1 }
}

pub fn covers(area: Area, cell: [i32; 2]) -> bool {
    overlap(area, between(cell, cell)).is_some()
}

/// The cells that are in both, if there are any.
pub fn overlap(a: Area, b: Area) -> Option<Area> {
    let (x, y) = (a.x.max(b.x), a.y.max(b.y));
    let rest = |from: i32, ends: [(i32, u32); 2]| {
        let [a, b] = ends.map(|(start, length)| i64::from(start) + i64::from(length));
        u32::try_from(a.min(b) - i64::from(from)).ok().filter(|length| *length > 0)
    };
    let width = rest(x, [(a.x, a.width), (b.x, b.width)])?;
    Some(Area { x, y, width, height: rest(y, [(a.y, a.height), (b.y, b.height)])? })
}

/// The smallest area that holds both.
pub fn around(a: Area, b: Area) -> Area {
    let last = |it: Area| end(it).map(|end| end - 1);
    between([a.x.min(b.x), a.y.min(b.y)], [0, 1].map(|axis| last(a)[axis].max(last(b)[axis])))
}

/// Whether `inner` has a cell, and none outside `outer`. Its numbers may be of any size.
pub fn contains(outer: Area, inner: Area) -> bool {
    let fits = |(start, length): (i32, u32), (from, room): (i32, u32)| {
        length > 0
            && start >= from
            && i64::from(start) + i64::from(length) <= i64::from(from) + i64::from(room)
    };
    fits((inner.x, inner.width), (outer.x, outer.width))
        && fits((inner.y, inner.height), (outer.y, outer.height))
}
