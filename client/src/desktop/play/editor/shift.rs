//! Moves areas and figures along with the cells, when a resize changes the world's origin.

use lifepool_protocol::{Area, Figure, Scatter, Shape, common::area};

use crate::desktop::render::Cell;

/// How far the cells moved when the origin changed.
pub(super) fn between(before: Cell, after: Cell) -> Cell {
    [before[0].wrapping_sub(after[0]), before[1].wrapping_sub(after[1])]
}

pub(super) fn cell([x, y]: Cell, by: Cell) -> Cell {
    [x.wrapping_add(by[0]), y.wrapping_add(by[1])]
}

pub(super) fn area(area: Area, by: Cell) -> Area {
    let [x, y] = cell([area.x, area.y], by);
    Area { x, y, ..area }
}

/// Without the parts that the server would refuse as outside the `world`.
pub(super) fn figure(mut figure: Figure, by: Cell, world: Area) -> Vec<Figure> {
    match &mut figure {
        Figure::Paint(paint) => {
            paint.points.iter_mut().for_each(|point| *point = cell(*point, by));
            if !paint.points.iter().all(|point| area::covers(world, *point)) {
                let pieces = super::tools::pieces_inside(&std::mem::take(&mut paint.points), world);
                let with_points = |points| {
                    let mut piece = paint.clone();
                    piece.points = points;
                    Figure::Paint(piece)
                };
                return pieces.into_iter().map(with_points).collect();
            }
        }
        Figure::Fill(fill) if !area::covers(world, cell(fill.at, by)) => return Vec::new(),
        Figure::Fill(fill) => fill.at = cell(fill.at, by),
        Figure::Paste(paste) => paste.at = cell(paste.at, by),
        Figure::Rectangle(Shape { area: it, .. })
        | Figure::Ellipse(Shape { area: it, .. })
        | Figure::Scatter(Scatter { area: it, .. })
        | Figure::Erase { area: it, .. } => *it = area(*it, by),
        _ => {}
    }
    vec![figure]
}
