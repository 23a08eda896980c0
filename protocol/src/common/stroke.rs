//! The cells that a brush stroke covers. `docs/protocol.md` gives the geometry.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::{Mirror, Paint, Size};

type Point = [i32; 2];

/// A row, and columns in it.
pub type Span = (i32, Range<i32>);

/// Before any mirror. They may overlap, and hang over the border.
pub fn spans(paint: &Paint) -> impl Iterator<Item = Span> + use<> {
    let brush = match paint.hexagonal && !paint.square {
        true => hexagonal_brush(paint.size as i32),
        false => brush(paint.size as i32, paint.square),
    };
    let mut rows: BTreeMap<i32, Vec<Range<i32>>> = BTreeMap::new();
    let legs = paint.points.windows(2).flat_map(|leg| line(leg[0], leg[1]));
    for [x, y] in paint.points.iter().copied().take(1).chain(legs) {
        for (dy, across) in &brush {
            add(rows.entry(y + dy).or_default(), x + across.start..x + across.end);
        }
    }
    let spray = paint.spray;
    let solid = rows.into_iter().flat_map(|(y, row)| row.into_iter().map(move |span| (y, span)));
    solid.flat_map(move |(y, span)| {
        let whole = spray.is_none().then(|| span.clone());
        let dots =
            spray.map(|seed| span.filter(move |x| is_sprayed(*x, y, seed)).map(|x| x..x + 1));
        whole.into_iter().chain(dots.into_iter().flatten()).map(move |span| (y, span))
    })
}

/// A span and its mirror images.
pub fn mirrored(
    (y, Range { start, end }): Span,
    mirror: Option<Mirror>,
    world: Size,
) -> impl Iterator<Item = Span> {
    let (width, height) = (world.width as i32, world.height as i32);
    let images: &[(bool, bool)] = match mirror {
        None => &[(false, false)],
        Some(Mirror::LeftRight) => &[(false, false), (true, false)],
        Some(Mirror::TopBottom) => &[(false, false), (false, true)],
        Some(Mirror::Both) => &[(false, false), (true, false), (false, true), (true, true)],
    };
    images.iter().map(move |&(sideways, upside_down)| {
        let across = if sideways { width - end..width - start } else { start..end };
        (if upside_down { height - 1 - y } else { y }, across)
    })
}

/// The web client repeats this for its preview, so it is simple in 32 bits.
fn is_sprayed(x: i32, y: i32, seed: u32) -> bool {
    let hash = (x as u32 ^ seed).wrapping_mul(0x9E37_79B1).wrapping_add(y as u32);
    let hash = (hash ^ hash >> 15).wrapping_mul(0x85EB_CA6B);
    (hash ^ hash >> 13).wrapping_mul(0xC2B2_AE35) >> 29 == 0
}

/// Appends `span`, as part of the last one if they touch.
fn add(spans: &mut Vec<Range<i32>>, span: Range<i32>) {
    match spans.last_mut() {
        Some(last) if span.start <= last.end && last.start <= span.end => {
            *last = last.start.min(span.start)..last.end.max(span.end);
        }
        _ => spans.push(span),
    }
}

/// The rows of a brush and the columns that each covers, relative to its centre.
fn brush(size: i32, square: bool) -> Vec<(i32, Range<i32>)> {
    let start = -((size - 1) / 2);
    let squared = |index: i32| (2 * index + 1 - size).pow(2);
    let row = |j| {
        let margin =
            (0..size).find(|i| square || squared(*i) + squared(j) <= size * size - size)?;
        Some((start + j, start + margin..start + size - margin))
    };
    (0..size).filter_map(row).collect()
}

/// As [`brush`], where each row lies half a cell further left than the one above. An even size is
/// centred on the corner that a cell shares with those to its right and lower right.
fn hexagonal_brush(size: i32) -> Vec<(i32, Range<i32>)> {
    let is_even = 1 - size % 2;
    let row = |j: i32| {
        let mut inside = (-size..=size).filter(|i| {
            let (across, down) = (3 * i - 2 * is_even, 3 * j - is_even);
            4 * (across * across + down * down - across * down) <= 9 * size * size
        });
        let first = inside.next()?;
        Some((j, first..inside.next_back().unwrap_or(first) + 1))
    };
    (-size..=size).filter_map(row).collect()
}

/// The cells after `from` up to `to`. It never moves diagonally, or water would pass through it.
pub fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
    let (dx, dy) = (to[0] - from[0], to[1] - from[1]);
    let (mut across, mut down) = (0, 0);
    (0..dx.abs() + dy.abs()).map(move |_| {
        if (2 * across + 1) * dy.abs() < (2 * down + 1) * dx.abs() {
            across += 1;
        } else {
            down += 1;
        }
        [from[0] + across * dx.signum(), from[1] + down * dy.signum()]
    })
}
