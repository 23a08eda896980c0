//! Lays a scene out in a world of another size or shape than it was drawn for.

use std::iter;

use lifepool_engine::{Grid, Pattern, Size};
use lifepool_protocol::Refusal;
use serde::Deserialize;

/// How a drawing fills a world of another size.
#[derive(Clone, Copy, Default, PartialEq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Fit {
    /// It is centred in empty space.
    #[default]
    Centre,
    /// It is centred, and its outermost cells are repeated out to the world's edges.
    Extend,
    /// Each cell of the world takes the nearest of the drawing. It is never turned.
    Stretch,
}

pub(super) struct Layout {
    pub(super) fit: Fit,
    /// The scene drawn for screens of other shapes.
    pub(super) other_drawings: Vec<Grid>,
}

impl Layout {
    pub(super) fn cells_in(&self, wide: &Pattern, size: Size) -> Result<Grid, Refusal> {
        let has_worlds_shape = |drawing: &&Grid| is_upright(drawing.size()) == is_upright(size);
        let mut drawings = iter::once(wide.grid()).chain(&self.other_drawings);
        match self.fit {
            Fit::Stretch => {
                let drawing = drawings.find(has_worlds_shape);
                return Ok(stretched(drawing.unwrap_or(wide.grid()), size));
            }
            // This costs little however large the world is.
            Fit::Centre if fits(wide.grid(), size) => return wide.centred_in(size),
            Fit::Extend if fits(wide.grid(), size) => {
                return Ok(centred(wide.grid(), size, self.fit));
            }
            _ => {}
        }
        let oriented = drawings.map(|drawing| {
            let needs_turning = is_upright(size) && !has_worlds_shape(&drawing);
            if needs_turning { turned(drawing) } else { drawing.clone() }
        });
        let area = |drawing: &Grid| drawing.size().width * drawing.size().height;
        match oriented.filter(|drawing| fits(drawing, size)).max_by_key(area) {
            Some(drawing) => Ok(centred(&drawing, size, self.fit)),
            // This cuts off empty margins, or says that the world is too small.
            None => wide.centred_in(size),
        }
    }
}

fn is_upright(size: Size) -> bool {
    size.height > size.width
}

fn fits(drawing: &Grid, size: Size) -> bool {
    drawing.size().width <= size.width && drawing.size().height <= size.height
}

/// A quarter turn clockwise.
fn turned(drawing: &Grid) -> Grid {
    let Size { width, height } = drawing.size();
    Grid::from_fn(Size { width: height, height: width }, |x, y| drawing.get(y, height - 1 - x))
}

fn stretched(drawing: &Grid, size: Size) -> Grid {
    let own = drawing.size();
    let nearest = |at: u32, outer: u32, inner: u32| (2 * at + 1) * inner / (2 * outer);
    Grid::from_fn(size, |x, y| {
        drawing.get(nearest(x, size.width, own.width), nearest(y, size.height, own.height))
    })
}

/// The drawing must fit.
fn centred(drawing: &Grid, size: Size, fit: Fit) -> Grid {
    let own = drawing.size();
    let (left, top) = ((size.width - own.width) / 2, (size.height - own.height) / 2);
    let nearest = |at: u32, margin: u32, inner: u32| at.clamp(margin, margin + inner - 1);
    Grid::from_fn(size, |x, y| {
        let inside = (nearest(x, left, own.width), nearest(y, top, own.height));
        let is_empty = fit == Fit::Centre && inside != (x, y);
        if is_empty { 0 } else { drawing.get(inside.0 - left, inside.1 - top) }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pattern(rows: &str) -> Pattern {
        let (width, height) = (rows.find(' ').unwrap_or(rows.len()), rows.split(' ').count());
        let rle = format!("x = {width}, y = {height}, rule = classic\n{}!", rows.replace(' ', "$"));
        Pattern::read(rle.as_bytes(), None, 64).unwrap()
    }

    /// Rows are separated by spaces.
    fn check(fit: Fit, upright: Option<&str>, expected: &str) {
        let other_drawings = Vec::from_iter(upright.map(|rows| pattern(rows).grid().clone()));
        let layout = Layout { fit, other_drawings };
        let expected = pattern(expected);
        let cells = layout.cells_in(&pattern("ABC DEF"), expected.size()).unwrap();
        assert_eq!(&cells, expected.grid());
    }

    #[test]
    fn a_world_with_room_gets_the_wide_drawing_centred() {
        check(Fit::Centre, Some("A B"), "..... .ABC. .DEF. .....");
        check(Fit::Centre, Some("A B"), "... ABC DEF ...");
        check(Fit::Extend, None, "AABCC AABCC DDEFF DDEFF");
    }

    #[test]
    fn a_narrow_world_gets_it_turned_or_else_the_upright_drawing() {
        check(Fit::Centre, Some("A B"), "DA EB FC");
        check(Fit::Centre, Some("A B"), ". A B .");
        check(Fit::Extend, Some("A B"), "A A B B");
    }

    #[test]
    fn a_stretched_scene_fills_any_size_and_is_never_turned() {
        check(Fit::Stretch, Some("A B"), "AABBCC AABBCC DDEEFF DDEEFF");
        check(Fit::Stretch, Some("A B"), "AA AA BB BB");
        check(Fit::Stretch, None, "AC AC DF DF");
    }

    #[test]
    fn a_world_that_is_too_small_is_refused() {
        let layout = Layout { fit: Fit::Centre, other_drawings: Vec::new() };
        let refusal = layout.cells_in(&pattern("ABC DEF"), Size { width: 2, height: 2 });
        assert!(refusal.unwrap_err().message.contains("too big"));
    }
}
