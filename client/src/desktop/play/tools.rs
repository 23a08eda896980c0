//! The tools, their settings, and the figures that they make.

use lifepool_client::protocol::common::choices::{
    BRUSH_SIZES, DENSITIES, SPRAY_SPREAD, USUAL_BRUSH_SIZE, USUAL_DENSITY,
};
use lifepool_client::protocol::common::controls::Action;
use lifepool_client::protocol::common::{area, stroke};
use lifepool_client::protocol::limits::{MAX_BRUSH, MAX_STROKE_POINTS};
use lifepool_client::protocol::{Area, Figure, Fill, Mirror, Paint, Scatter, Shape};

use super::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tool {
    Brush,
    Spray,
    Eyedropper,
    Eraser,
    Line,
    Rectangle,
    Ellipse,
    Flood,
    Scatter,
    Select,
    Hand,
}

const ACTIONS: [(Tool, Action); 11] = [
    (Tool::Brush, Action::Brush),
    (Tool::Spray, Action::Spray),
    (Tool::Eyedropper, Action::Eyedropper),
    (Tool::Eraser, Action::Eraser),
    (Tool::Line, Action::Line),
    (Tool::Rectangle, Action::Rectangle),
    (Tool::Ellipse, Action::Ellipse),
    (Tool::Flood, Action::Flood),
    (Tool::Scatter, Action::Scatter),
    (Tool::Select, Action::Select),
    (Tool::Hand, Action::Hand),
];

/// The tools that share a place in the rail.
pub(super) const FAMILIES: [&[Tool]; 6] = [
    &[Tool::Brush, Tool::Spray, Tool::Eyedropper],
    &[Tool::Eraser],
    &[Tool::Line, Tool::Rectangle, Tool::Ellipse],
    &[Tool::Flood, Tool::Scatter],
    &[Tool::Select],
    &[Tool::Hand],
];

impl Tool {
    pub(super) fn of(action: Action) -> Option<Self> {
        ACTIONS.iter().find(|(_, it)| *it == action).map(|(tool, _)| *tool)
    }

    pub(super) fn action(self) -> Action {
        ACTIONS[self as usize].1
    }

    /// The switches that it heeds. A tool with none does not draw.
    pub(super) fn switches(self) -> &'static [Action] {
        match self {
            Self::Brush | Self::Spray | Self::Eraser => {
                &[Action::Square, Action::Mirror, Action::Draft]
            }
            Self::Rectangle | Self::Ellipse => &[Action::Filled, Action::Mirror, Action::Draft],
            Self::Line | Self::Flood => &[Action::Mirror, Action::Draft],
            Self::Scatter => &[Action::Draft],
            Self::Eyedropper | Self::Select | Self::Hand => &[],
        }
    }

    pub(super) fn is_brush(self) -> bool {
        matches!(self, Self::Brush | Self::Spray | Self::Eraser)
    }

    /// It does nothing without a drag, so by keyboard it takes two presses.
    pub(super) fn spans_cells(self) -> bool {
        matches!(self, Self::Line | Self::Rectangle | Self::Ellipse | Self::Scatter | Self::Select)
    }
}

pub(super) struct Toolbox {
    /// Each tool that was chosen, the latest last.
    recent: Vec<Tool>,
    pub(super) species: u8,
    brush_size: u32,
    /// Of lines and outlines, which are mostly wanted thinner than a brush.
    line_size: u32,
    density: u32,
    pub(super) square: bool,
    pub(super) filled: bool,
    pub(super) mirror: Option<Mirror>,
    /// A paste's empty cells erase what is under them.
    pub(super) replace: bool,
    /// For the next spray or random fill. It is drawn beforehand, so that the preview is exact.
    pub(super) seed: u32,
}

impl Default for Toolbox {
    fn default() -> Self {
        Self {
            recent: vec![Tool::Brush],
            species: 1,
            brush_size: USUAL_BRUSH_SIZE,
            line_size: 1,
            density: USUAL_DENSITY,
            square: false,
            filled: false,
            mirror: None,
            replace: false,
            seed: fastrand::u32(..),
        }
    }
}

/// The number that `[` and `]` change.
pub(super) struct Amount {
    pub(super) value: u32,
    pub(super) unit: &'static str,
    pub(super) ladder: &'static [u32],
}

impl Toolbox {
    pub(super) fn chosen(&self) -> Tool {
        self.latest(|_| true).unwrap_or(Tool::Brush)
    }

    pub(super) fn latest(&self, among: impl Fn(Tool) -> bool) -> Option<Tool> {
        self.recent.iter().copied().rfind(|tool| among(*tool))
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        self.recent.retain(|other| *other != tool);
        self.recent.push(tool);
    }

    pub(super) fn amount(&self, tool: Tool) -> Option<Amount> {
        let size = |value| Some(Amount { value, unit: "size", ladder: &BRUSH_SIZES });
        match tool {
            Tool::Scatter => {
                Some(Amount { value: self.density, unit: "percent", ladder: &DENSITIES })
            }
            Tool::Rectangle | Tool::Ellipse if !self.filled => size(self.line_size),
            Tool::Line => size(self.line_size),
            _ if tool.is_brush() => size(self.brush_size),
            _ => None,
        }
    }

    pub(super) fn set_amount(&mut self, tool: Tool, value: u32) {
        match tool {
            Tool::Scatter => self.density = value,
            _ if tool.is_brush() => self.brush_size = value,
            _ => self.line_size = value,
        }
    }

    /// What a brush paints along `path`.
    pub(super) fn strokes(
        &self,
        tool: Tool,
        species: u8,
        path: &[Cell],
        world: Area,
    ) -> Vec<Paint> {
        let spray = (tool == Tool::Spray).then_some(self.seed);
        let size = (self.brush_size * spray.map_or(1, |_| SPRAY_SPREAD)).min(MAX_BRUSH);
        let paint = |points: &[Cell]| {
            let paint = Paint::builder().species(species).points(points).size(size);
            paint.square(self.square).maybe_spray(spray).maybe_mirror(self.mirror).build()
        };
        let cells = cells_along(path);
        let inside = cells.split(|cell| !area::covers(world, *cell));
        inside.flat_map(|piece| piece.chunks(MAX_STROKE_POINTS)).map(paint).collect()
    }

    /// What any tool draws along `path`.
    pub(super) fn figures(
        &self,
        tool: Tool,
        species: u8,
        path: &[Cell],
        world: Area,
    ) -> Vec<Figure> {
        if tool.is_brush() {
            return self
                .strokes(tool, species, path, world)
                .into_iter()
                .map(Figure::Paint)
                .collect();
        }
        let ends = path.first().zip(path.last());
        ends.and_then(|(from, to)| self.figure(tool, species, [*from, *to], world))
            .into_iter()
            .collect()
    }

    fn figure(
        &self,
        tool: Tool,
        species: u8,
        [from, to]: [Cell; 2],
        world: Area,
    ) -> Option<Figure> {
        let (area, mirror) = (area::between(from, to), self.mirror);
        let outline = (!self.filled).then_some(self.line_size);
        let shape = Shape::builder()
            .species(species)
            .area(area)
            .maybe_outline(outline)
            .maybe_mirror(mirror);
        Some(match tool {
            Tool::Rectangle => Figure::Rectangle(shape.build()),
            Tool::Ellipse => Figure::Ellipse(shape.build()),
            Tool::Line => {
                let mut cells = cells_along(&[from, to]);
                cells.retain(|cell| area::covers(world, *cell));
                let line =
                    Paint::builder().species(species).points([*cells.first()?, *cells.last()?]);
                Figure::Paint(line.size(self.line_size).maybe_mirror(mirror).build())
            }
            Tool::Flood if area::covers(world, to) => {
                Figure::Fill(Fill::builder().species(species).at(to).maybe_mirror(mirror).build())
            }
            Tool::Scatter => {
                let scatter = Scatter::builder().species(species).area(area).seed(self.seed);
                Figure::Scatter(scatter.percent(self.density as u8).build())
            }
            _ => return None,
        })
    }
}

/// Every cell of a line, so that a piece of it keeps its course up to the border.
fn cells_along(path: &[Cell]) -> Vec<Cell> {
    let legs = path.windows(2).flat_map(|leg| stroke::line(leg[0], leg[1]));
    path.iter().copied().take(1).chain(legs).collect()
}
