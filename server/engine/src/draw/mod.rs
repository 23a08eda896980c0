//! Turns the figures that players ask for into cells.

mod flood;
mod paste;
mod shapes;
mod sketch;
mod stroke;

use lifepool_protocol::common::area;
use lifepool_protocol::limits::{ENDLESS_REACH, MAX_FIGURES, MAX_SIDE};
use lifepool_protocol::{Area, ErrorCode, Figure, Fill, Paste, Refusal, Scatter, Shape};

use crate::grid::Grid;
use crate::pattern::Pattern;
use crate::scene::Scene;
use shapes::Form;
pub use sketch::Sketch;

fn out_of_range<T>(message: String) -> Result<T, Refusal> {
    Err(ErrorCode::OutOfRange.because(message))
}

/// Refuses an area that is empty, or so large or so far out that sums with it could overflow.
pub(crate) fn check_area(area: Area, grid: &Grid) -> Result<Area, Refusal> {
    let reach = 4 * MAX_SIDE;
    let sides_fit = [area.width, area.height].iter().all(|side| (1..=reach).contains(side));
    let beyond = if grid.is_endless() { ENDLESS_REACH as u32 } else { 0 };
    if sides_fit && area.x.unsigned_abs().max(area.y.unsigned_abs()) <= beyond + reach {
        return Ok(area);
    }
    let place = if sides_fit { ", and lies within as many of the world" } else { "" };
    out_of_range(format!("An area has sides of 1 to {reach} cells{place}."))
}

/// As [`check_area`], for work that does not grow with an area's size. In an endless world, any
/// area inside it will do.
pub(crate) fn check_large_area(area: Area, grid: &Grid) -> Result<Area, Refusal> {
    if area::contains(grid.area(), area) { Ok(area) } else { check_area(area, grid) }
}

fn moved(figure: &Figure, [dx, dy]: [i32; 2]) -> Figure {
    let shift = |x: &mut i32, y: &mut i32| (*x, *y) = (x.saturating_add(dx), y.saturating_add(dy));
    let mut figure = figure.clone();
    match &mut figure {
        Figure::Paint(paint) => paint.points.iter_mut().for_each(|[x, y]| shift(x, y)),
        Figure::Fill(Fill { at: [x, y], .. }) | Figure::Paste(Paste { at: [x, y], .. }) => {
            shift(x, y)
        }
        Figure::Rectangle(Shape { area, .. })
        | Figure::Ellipse(Shape { area, .. })
        | Figure::Scatter(Scatter { area, .. })
        | Figure::Erase { area, .. } => shift(&mut area.x, &mut area.y),
        _ => {}
    }
    figure
}

impl<'a> Sketch<'a> {
    /// The cells that `figures` would paint in `scene`. `pattern` reads the text of a paste.
    pub fn of(
        figures: &[Figure],
        scene: &'a Scene,
        pattern: impl Fn(&str) -> Result<Pattern, Refusal>,
    ) -> Result<Self, Refusal> {
        Self::drawn_at(None, figures, scene, pattern)
    }

    /// As [`Sketch::of`], for figures that were drawn when the scene had this `origin`. They land
    /// beside the same cells as then, and what a resize has left outside is cut off.
    pub fn drawn_at(
        origin: Option<[i32; 2]>,
        figures: &[Figure],
        scene: &'a Scene,
        pattern: impl Fn(&str) -> Result<Pattern, Refusal>,
    ) -> Result<Self, Refusal> {
        if !(1..=MAX_FIGURES).contains(&figures.len()) {
            return out_of_range(format!(
                "A drawing has 1 to {MAX_FIGURES} figures, not {}.",
                figures.len()
            ));
        }
        let mut sketch = Self::over(scene);
        for figure in figures {
            match &moved(figure, origin.map_or([0, 0], |origin| scene.offset_from(origin))) {
                Figure::Paint(paint) => sketch.stroke(paint, origin.is_some()),
                Figure::Rectangle(shape) => sketch.shape(Form::Rectangle, shape),
                Figure::Ellipse(shape) => sketch.shape(Form::Ellipse, shape),
                Figure::Fill(fill) => sketch.flood(fill),
                Figure::Scatter(scatter) => sketch.scatter(scatter),
                Figure::Erase { area, outside } => {
                    sketch.erase(*area, *outside).map(|()| sketch.credits.erase(*area, *outside))
                }
                Figure::Paste(paste) => sketch.paste(paste, &pattern(&paste.pattern)?),
                _ => Err(ErrorCode::Malformed.because("This server does not know that figure.")),
            }?;
        }
        Ok(sketch)
    }

    fn check_species(&self, species: u8) -> Result<(), Refusal> {
        let last = self.scene.laws.rules.palette().species.len() - 1;
        if usize::from(species) <= last {
            return Ok(());
        }
        out_of_range(format!("There is no species {species}: this world has 0 to {last}."))
    }

    fn check_point(&self, [x, y]: [i32; 2]) -> Result<(), Refusal> {
        match &self.scene.grid {
            grid if area::covers(grid.area(), [x, y]) => Ok(()),
            grid if grid.is_endless() => out_of_range(format!(
                "The point [{x}, {y}] is over {ENDLESS_REACH} cells from the start."
            )),
            grid => {
                out_of_range(format!("The point [{x}, {y}] is outside this {} world.", grid.size()))
            }
        }
    }
}
