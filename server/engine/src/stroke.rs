//! Turns a brush stroke into cells. `docs/protocol.md` gives the geometry.

use std::collections::BTreeMap;
use std::ops::Range;

use lifepool_protocol::limits::{MAX_BRUSH, MAX_STROKE_LENGTH, MAX_STROKE_POINTS};
use lifepool_protocol::{ErrorCode::OutOfRange, Paint, Refusal};

use crate::edit::Patch;
use crate::world::World;

type Point = [i32; 2];

impl Patch {
    /// The cells that `paint` covers, if it is within the limits and the world.
    pub fn stroke(paint: &Paint, world: &World) -> Result<Self, Refusal> {
        check(paint, world)?;
        let brush = brush(paint.size as i32);
        let mut rows: BTreeMap<i32, Vec<Range<i32>>> = BTreeMap::new();
        let legs = paint.points.windows(2).flat_map(|leg| line(leg[0], leg[1]));
        for [x, y] in paint.points.iter().copied().take(1).chain(legs) {
            for (dy, across) in &brush {
                add(rows.entry(y + dy).or_default(), x + across.start..x + across.end);
            }
        }

        let size = world.grid().size();
        let mut runs = Vec::new();
        for (&y, spans) in rows.range_mut(0..size.height as i32) {
            spans.sort_unstable_by_key(|span| span.start);
            let mut merged = Vec::new();
            spans.drain(..).for_each(|span| add(&mut merged, span));
            runs.extend(merged.into_iter().map(|span| {
                let (x, end) = (span.start.max(0), span.end.min(size.width as i32));
                (x as u16, y as u16, (end - x).max(0) as u16, paint.species)
            }));
        }
        Ok(Self { runs: runs.into() })
    }
}

fn check(paint: &Paint, world: &World) -> Result<(), Refusal> {
    let (size, species) = (world.grid().size(), world.laws().rules.palette().species.len());
    let outside = |[x, y]: &&Point| {
        !(0..size.width as i32).contains(x) || !(0..size.height as i32).contains(y)
    };
    let leg_length = |leg: &[Point]| leg[0][0].abs_diff(leg[1][0]) + leg[0][1].abs_diff(leg[1][1]);
    let fault = if usize::from(paint.species) >= species {
        format!("There is no species {}: this world has 0 to {}.", paint.species, species - 1)
    } else if !(1..=MAX_BRUSH).contains(&paint.size) {
        format!("A brush is 1 to {MAX_BRUSH} cells wide, not {}.", paint.size)
    } else if !(1..=MAX_STROKE_POINTS).contains(&paint.points.len()) {
        format!("A stroke has 1 to {MAX_STROKE_POINTS} points, not {}.", paint.points.len())
    } else if let Some([x, y]) = paint.points.iter().find(outside) {
        format!("The point [{x}, {y}] is outside this {size} world.")
    } else if paint.points.windows(2).map(leg_length).sum::<u32>() > MAX_STROKE_LENGTH {
        format!("A stroke may be {MAX_STROKE_LENGTH} cells long at most.")
    } else {
        return Ok(());
    };
    Err(OutOfRange.because(fault))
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

/// The rows of a round brush and the columns that each covers, relative to its centre.
fn brush(size: i32) -> Vec<(i32, Range<i32>)> {
    let start = -((size - 1) / 2);
    let squared = |index: i32| (2 * index + 1 - size).pow(2);
    let row = |j| {
        let margin = (0..size).find(|i| squared(*i) + squared(j) <= size * size - size)?;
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
