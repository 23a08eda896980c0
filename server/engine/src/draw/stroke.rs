//! Checks a brush stroke, and draws it.

use lifepool_protocol::common::stroke;
use lifepool_protocol::limits::{MAX_BRUSH, MAX_STROKE_LENGTH, MAX_STROKE_POINTS};
use lifepool_protocol::{Area, Paint, Refusal};

use super::{Sketch, check_area, out_of_range};

type Point = [i32; 2];

impl Sketch<'_> {
    /// With `may_overhang`, one point inside the world is enough.
    pub(super) fn stroke(&mut self, paint: &Paint, may_overhang: bool) -> Result<(), Refusal> {
        let length = self.check_stroke(paint, may_overhang)?;
        self.count(u64::from(length) * u64::from(paint.size))?;
        stroke::spans(paint)
            .try_for_each(|(y, span)| self.mirrored_span(span, y, paint.species, paint.mirror))
    }

    /// Returns its length.
    fn check_stroke(
        &self,
        Paint { species, points, size, .. }: &Paint,
        may_overhang: bool,
    ) -> Result<u32, Refusal> {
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
        if may_overhang && points.iter().any(|point| self.check_point(*point).is_ok()) {
            let dot = |&[x, y]: &Point| {
                check_area(Area { x, y, width: 1, height: 1 }, &self.scene.grid).map(drop)
            };
            points.iter().try_for_each(dot)?;
        } else {
            points.iter().try_for_each(|point| self.check_point(*point))?;
        }
        let leg = |leg: &[Point]| {
            leg[0][0].abs_diff(leg[1][0]).saturating_add(leg[0][1].abs_diff(leg[1][1]))
        };
        match points.windows(2).map(leg).fold(0, u32::saturating_add) {
            length @ ..=MAX_STROKE_LENGTH => Ok(length),
            _ => out_of_range(format!("A stroke may be {MAX_STROKE_LENGTH} cells long at most.")),
        }
    }
}
