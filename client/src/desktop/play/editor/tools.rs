//! The tools, their settings, and the figures that they make.

use lifepool_protocol::common::choices::{
    BRUSH_SIZES, DENSITIES, SPRAY_SPREAD, USUAL_BRUSH_SIZE, USUAL_DENSITY,
};
use lifepool_protocol::common::{area, controls::Action, stroke};
use lifepool_protocol::limits::{MAX_BRUSH, MAX_STROKE_POINTS};
use lifepool_protocol::{Area, Brush, Figure, Fill, Mirror, Paint, Scatter, Shape};

use crate::desktop::play::actions::{ActionState, enabled, next_step, switch};
use crate::desktop::render::Cell;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Tool {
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

const MIRRORS: [(Option<Mirror>, Action); 4] = [
    (None, Action::Mirror),
    (Some(Mirror::LeftRight), Action::MirrorAcross),
    (Some(Mirror::TopBottom), Action::MirrorDown),
    (Some(Mirror::Both), Action::MirrorBoth),
];

/// A tool, and the species that it draws.
pub(crate) type Pen = (Tool, u8);

/// The tools that share a place in the rail.
pub(crate) const FAMILIES: [&[Tool]; 6] = [
    &[Tool::Brush, Tool::Spray, Tool::Eyedropper],
    &[Tool::Eraser],
    &[Tool::Line, Tool::Rectangle, Tool::Ellipse],
    &[Tool::Flood, Tool::Scatter],
    &[Tool::Select],
    &[Tool::Hand],
];

impl Tool {
    pub(crate) fn of(action: Action) -> Option<Self> {
        ACTIONS.iter().find(|(_, it)| *it == action).map(|(tool, _)| *tool)
    }

    pub(crate) fn action(self) -> Action {
        ACTIONS[self as usize].1
    }

    /// The switches that it heeds. A tool with none does not draw.
    pub(crate) fn switches(self) -> &'static [Action] {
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

    pub(crate) fn is_brush(self) -> bool {
        matches!(self, Self::Brush | Self::Spray | Self::Eraser)
    }

    /// It does nothing without a drag, so by keyboard it takes two presses.
    pub(crate) fn spans_cells(self) -> bool {
        matches!(self, Self::Line | Self::Rectangle | Self::Ellipse | Self::Scatter | Self::Select)
    }
}

pub(crate) struct Toolbox {
    /// Each tool that was chosen, the latest last.
    recent: Vec<Tool>,
    species: u8,
    brush_size: u32,
    /// Of lines and outlines, which are mostly wanted thinner than a brush.
    line_size: u32,
    density: u32,
    square: bool,
    filled: bool,
    /// Cells are hexagons, among which a round brush has another shape.
    hexagonal: bool,
    /// An index into [`MIRRORS`].
    mirror: usize,
    /// A paste's empty cells erase what is under them.
    replace: bool,
    /// For the next spray or random fill. It is drawn beforehand, so that the preview is exact.
    seed: u32,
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
            hexagonal: false,
            mirror: 0,
            replace: false,
            seed: fastrand::u32(..),
        }
    }
}

/// The number that `[` and `]` change.
pub(crate) struct Amount {
    pub(crate) value: u32,
    pub(crate) unit: &'static str,
    steps: &'static [u32],
}

impl Toolbox {
    pub(crate) fn species(&self) -> u8 {
        self.species
    }

    pub(super) fn set_species(&mut self, species: u8) {
        self.species = species;
    }

    /// Takes up the brush that a world suggests. `species` are the names in its rules.
    pub(super) fn start_with(&mut self, brush: &Brush, species: &[String]) {
        self.species = species.iter().position(|name| *name == brush.species).unwrap_or(1) as u8;
        self.brush_size = brush.size.clamp(1, MAX_BRUSH);
        self.choose(if brush.spray { Tool::Spray } else { Tool::Brush });
    }

    pub(super) fn set_hexagonal(&mut self, hexagonal: bool) {
        self.hexagonal = hexagonal;
    }

    pub(super) fn replaces(&self) -> bool {
        self.replace
    }

    pub(super) fn renew_seed(&mut self) {
        self.seed = fastrand::u32(..);
    }

    pub(crate) fn latest(&self, among: impl Fn(Tool) -> bool) -> Option<Tool> {
        self.recent.iter().copied().rfind(|tool| among(*tool))
    }

    pub(super) fn choose(&mut self, tool: Tool) {
        self.recent.retain(|other| *other != tool);
        self.recent.push(tool);
    }

    pub(crate) fn amount(&self, tool: Tool) -> Option<Amount> {
        let size = |value| Some(Amount { value, unit: "size", steps: &BRUSH_SIZES });
        match tool {
            Tool::Scatter => {
                Some(Amount { value: self.density, unit: "percent", steps: &DENSITIES })
            }
            Tool::Rectangle | Tool::Ellipse if !self.filled => size(self.line_size),
            Tool::Line => size(self.line_size),
            _ if tool.is_brush() => size(self.brush_size),
            _ => None,
        }
    }

    fn next_amount(&self, tool: Tool, action: Action) -> Option<u32> {
        self.amount(tool).and_then(|it| next_step(it.steps, it.value, action == Action::More))
    }

    pub(super) fn state(&self, tool: Tool, action: Action) -> Option<ActionState> {
        let shown_as = Some(MIRRORS[self.mirror].1);
        Some(match action {
            Action::Less | Action::More => enabled(self.next_amount(tool, action).is_some()),
            Action::Square => switch(self.square),
            Action::Filled => switch(self.filled),
            Action::Replace => switch(self.replace),
            Action::Mirror => ActionState { shown_as, ..switch(self.mirror > 0) },
            _ => return None,
        })
    }

    pub(super) fn run(&mut self, tool: Tool, action: Action) {
        match (action, self.next_amount(tool, action)) {
            (Action::Less | Action::More, Some(value)) => match tool {
                Tool::Scatter => self.density = value,
                _ if tool.is_brush() => self.brush_size = value,
                _ => self.line_size = value,
            },
            (Action::Square, _) => self.square ^= true,
            (Action::Filled, _) => self.filled ^= true,
            (Action::Replace, _) => self.replace ^= true,
            (Action::Mirror, _) => self.mirror = (self.mirror + 1) % MIRRORS.len(),
            _ => {}
        }
    }

    /// What a brush paints along `path`.
    pub(crate) fn strokes(&self, (tool, species): Pen, path: &[Cell], world: Area) -> Vec<Paint> {
        let (spray, mirror) = ((tool == Tool::Spray).then_some(self.seed), MIRRORS[self.mirror].0);
        let size = (self.brush_size * spray.map_or(1, |_| SPRAY_SPREAD)).min(MAX_BRUSH);
        let paint = |points: Vec<Cell>| {
            let paint = Paint::builder().species(species).points(points).size(size);
            paint
                .square(self.square)
                .hexagonal(self.hexagonal)
                .maybe_spray(spray)
                .maybe_mirror(mirror)
                .build()
        };
        pieces_inside(path, world).into_iter().map(paint).collect()
    }

    /// What any tool draws along `path`.
    pub(super) fn figures(&self, pen: Pen, path: &[Cell], world: Area) -> Vec<Figure> {
        if pen.0.is_brush() {
            return self.strokes(pen, path, world).into_iter().map(Figure::Paint).collect();
        }
        Vec::from_iter(self.figure(pen, path, world))
    }

    fn figure(&self, (tool, species): Pen, path: &[Cell], world: Area) -> Option<Figure> {
        let (from, to) = (*path.first()?, *path.last()?);
        let (area, mirror) = (area::between(from, to), MIRRORS[self.mirror].0);
        let outline = (!self.filled).then_some(self.line_size);
        let shape = Shape::builder().species(species).area(area).maybe_outline(outline);
        let shape = shape.maybe_mirror(mirror);
        Some(match tool {
            Tool::Rectangle => Figure::Rectangle(shape.build()),
            Tool::Ellipse => Figure::Ellipse(shape.build()),
            Tool::Line => {
                let mut cells = cells_along(&[from, to]);
                cells.retain(|cell| area::covers(world, *cell));
                let line =
                    Paint::builder().species(species).points([*cells.first()?, *cells.last()?]);
                Figure::Paint(
                    line.size(self.line_size)
                        .hexagonal(self.hexagonal)
                        .maybe_mirror(mirror)
                        .build(),
                )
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

/// The parts of a path that lie in the world, each short enough for one stroke.
pub(super) fn pieces_inside(path: &[Cell], world: Area) -> Vec<Vec<Cell>> {
    let cells = cells_along(path);
    let inside = cells.split(|cell| !area::covers(world, *cell));
    inside.flat_map(|piece| piece.chunks(MAX_STROKE_POINTS)).map(Vec::from).collect()
}

/// Every cell of a line, so that a piece of it keeps its course up to the border.
fn cells_along(path: &[Cell]) -> Vec<Cell> {
    let legs = path.windows(2).flat_map(|leg| stroke::line(leg[0], leg[1]));
    path.iter().copied().take(1).chain(legs).collect()
}
