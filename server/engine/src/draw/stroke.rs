//! Turns a brush stroke into cells. `docs/protocol.md` gives the geometry.

use std::collections::BTreeMap;
use std::ops::Range;

use lifepool_protocol::limits::{MAX_BRUSH, MAX_STROKE_LENGTH, MAX_STROKE_POINTS};
use lifepool_protocol::{Paint, Refusal};

use super::{Sketch, out_of_range};

type Point = [i32; 2];

impl Sketch<'_> {
    pub(super) fn stroke(&mut self, paint: &Paint) -> Result<(), Refusal> {
        let length = self.check_stroke(paint)?;
        self.count(u64::from(length) * u64::from(paint.size))?;
        let brush = brush(paint.size as i32, paint.square);
        let mut rows: BTreeMap<i32, Vec<Range<i32>>> = BTreeMap::new();
        let legs = paint.points.windows(2).flat_map(|leg| line(leg[0], leg[1]));
        for [x, y] in paint.points.iter().copied().take(1).chain(legs) {
            for (dy, across) in &brush {
                add(rows.entry(y + dy).or_default(), x + across.start..x + across.end);
            }
        }
        for (y, span) in
            rows.into_iter().flat_map(|(y, spans)| spans.into_iter().map(move |span| (y, span)))
        {
            let mut draw = |span| self.mirrored_span(span, y, paint.species, paint.mirror);
            match paint.spray {
                None => draw(span)?,
                Some(seed) => {
                    span.filter(|x| is_sprayed(*x, y, seed)).try_for_each(|x| draw(x..x + 1))?
                }
            }
        }
        Ok(())
    }

    /// Returns its length.
    fn check_stroke(&self, Paint { species, points, size, .. }: &Paint) -> Result<u32, Refusal> {
        self.check_species(*species)?;
        if !(1..=MAX_BRUSH).contains(size) {
            return out_of_range(format!("A brush is 1 to {MAX_BRUSH} cells wide, not {size}."));
        }
        if !(1..=MAX_STROKE_POINTS).contains(&points.len()) {
            return out_of_range(format!(
                "A stroke has 1 to {MAX_STROKE_POINTS} points, not {}.",
                points.len()
            ));
        }
        points.iter().try_for_each(|point| self.check_point(*point))?;
        let leg = |leg: &[Point]| leg[0][0].abs_diff(leg[1][0]) + leg[0][1].abs_diff(leg[1][1]);
        match points.windows(2).map(leg).sum() {
            length @ ..=MAX_STROKE_LENGTH => Ok(length),
            _ => out_of_range(format!("A stroke may be {MAX_STROKE_LENGTH} cells long at most.")),
        }
    }
}

/// Clients repeat this for their preview, so it is simple in 32 bits.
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

/// The cells after `from` up to `to`. It never moves diagonally, or water would pass through it.
fn line(from: Point, to: Point) -> impl Iterator<Item = Point> {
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
