//! Figures that fill or follow a rectangle.

use std::ops::Range;

use lifepool_protocol::limits::MAX_BRUSH;
use lifepool_protocol::{Area, Refusal, Scatter, Shape};

use super::{Sketch, check_area, check_large_area, out_of_range};
use crate::hash::mix;

#[derive(Clone, Copy)]
pub(super) enum Form {
    Rectangle,
    Ellipse,
}

pub(super) fn columns_of(area: Area) -> Range<i32> {
    area.x..area.x + area.width as i32
}

impl Form {
    /// How many cells of a row are outside the form on each side; nothing above and below it.
    fn margin(self, area: Area, row: i32) -> Option<i32> {
        let (width, height) = (f64::from(area.width), f64::from(area.height));
        (0..area.height as i32).contains(&row).then(|| match self {
            Self::Rectangle => 0,
            Self::Ellipse => {
                // Slightly inside the box, or the smallest circles would be squares.
                let down = (f64::from(row) + 0.5 - height / 2.0) / (height / 2.0 - 0.1);
                let reach = (width / 2.0 - 0.1) * (1.0 - down * down).sqrt();
                ((width / 2.0 - reach - 0.5).ceil() as i32).min((area.width as i32 - 1) / 2)
            }
        })
    }
}

impl Sketch<'_> {
    /// An outline is what is left when the form, shrunk in all eight directions, is taken away.
    /// So nothing inside touches the outside, even at a corner.
    pub(super) fn shape(&mut self, form: Form, shape: &Shape) -> Result<(), Refusal> {
        let Shape { species, area, outline, mirror, .. } = *shape;
        self.check_species(species)?;
        let Range { start, end } = columns_of(check_area(area, &self.scene.grid)?);
        if let Some(outline) = outline.filter(|outline| !(1..=MAX_BRUSH).contains(outline)) {
            return out_of_range(format!(
                "An outline is 1 to {MAX_BRUSH} cells thick, not {outline}."
            ));
        }
        for y in self.rows_of(area) {
            let margin = |dy: i32| form.margin(area, y - area.y + dy);
            let outer = margin(0).unwrap_or(0);
            let inner = outline.and_then(|thick| {
                Some(margin(-(thick as i32))?.max(margin(thick as i32)?) + thick as i32)
            });
            let inner = inner.unwrap_or(area.width as i32).min(area.width as i32 - outer);
            self.mirrored_span(start + outer..start + inner, y, species, mirror)?;
            self.mirrored_span(end - inner..end - outer, y, species, mirror)?;
        }
        Ok(())
    }

    pub(super) fn erase(&mut self, area: Area, outside: bool) -> Result<(), Refusal> {
        let area = check_large_area(area, &self.scene.grid)?;
        if self.scene.grid.is_endless() {
            return self.erase_occupied(area, outside);
        }
        let (across, down) = (columns_of(area), self.rows_of(area));
        if !outside {
            return down.into_iter().try_for_each(|y| self.span(across.clone(), y, 0));
        }
        for y in 0..self.scene.grid.size().height as i32 {
            let kept = if down.contains(&y) { across.clone() } else { 0..0 };
            self.span(0..kept.start, y, 0)?;
            self.span(kept.end..i32::MAX, y, 0)?;
        }
        Ok(())
    }

    pub(super) fn scatter(&mut self, scatter: &Scatter) -> Result<(), Refusal> {
        let Scatter { species, area, percent, seed, .. } = *scatter;
        self.check_species(species)?;
        if percent > 100 {
            return out_of_range(format!("A density is 0 to 100 percent, not {percent}."));
        }
        self.erase(check_area(area, &self.scene.grid)?, false)?;
        let mut counter = u64::from(seed) << 32;
        let mut random = || {
            counter = counter.wrapping_add(0x9E37_79B9_7F4A_7C15);
            mix(counter)
        };
        // Each binary digit of the density, lowest first, halves the odds and perhaps adds a half.
        let density = u32::from(percent) * 1024 / 100;
        let mut word = || {
            let digit = |cells: u64, place: u32| {
                if density >> place & 1 == 1 { cells | random() } else { cells & random() }
            };
            if percent == 100 { u64::MAX } else { (0..10).fold(0, digit) }
        };
        self.rows_of(area)
            .try_for_each(|y| self.span_where(columns_of(area), y, species, &mut word))
    }
}
