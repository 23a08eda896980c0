//! Runs cells where no edge is in their way, by moving the border before they reach it.

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Edges, ErrorCode, Ghost, Refusal, Size};

use crate::credits::Credits;
use crate::ghost::ghost;
use crate::grid::Grid;
use crate::scene::Scene;
use crate::world::World;

/// The least room that is made around the cells, in generations.
const ROOM: u32 = 16;
/// Looking at this many tiles costs as much as stepping one.
const TILES_LOOKED_AT: u64 = 64;

/// Cells that run alone, on an open plane or between the edges of their scene.
pub struct OpenPlane {
    world: World,
    /// Where the world's top left cell lies, counted from that of the first scene.
    corner: [i64; 2],
    /// How many more steps cannot reach the border.
    safe_steps: u64,
}

impl OpenPlane {
    /// The scene's own edges are ignored.
    pub fn new(mut scene: Scene) -> Self {
        scene.laws.edges = Edges::Dead;
        Self { safe_steps: 0, ..Self::within_edges(scene) }
    }

    /// The scene's size and edges stay.
    pub fn within_edges(scene: Scene) -> Self {
        let world = Scene { credits: Credits::default(), ..scene }.into();
        Self { world, corner: [0, 0], safe_steps: u64::MAX }
    }

    /// As it is now. Its cells may have been moved within it.
    pub fn scene(&self) -> &Scene {
        self.world.scene()
    }

    pub(crate) fn has_rolled(&self) -> bool {
        self.world.stepper.has_rolled
    }

    /// Returns the work that it took. It fails once the cells span more than the largest world.
    pub fn step(&mut self) -> Result<u64, Refusal> {
        if self.safe_steps == 0 {
            self.make_room()?;
        }
        self.safe_steps -= 1;
        Ok(self.world.step() + self.world.grid().tiles.len() as u64 / TILES_LOOKED_AT)
    }

    fn make_room(&mut self) -> Result<(), Refusal> {
        let (Scene { grid, laws, .. }, has_rolled) = (self.scene(), self.has_rolled());
        let (cells, radius) = (
            grid.bounds().unwrap_or(Area { x: 0, y: 0, width: 1, height: 1 }),
            laws.rules.radius(),
        );
        let (size, [x, y]) = (grid.size(), [cells.x as u32, cells.y as u32]);
        let mut room =
            x.min(y).min(size.width - x - cells.width).min(size.height - y - cells.height);
        let longest = cells.width.max(cells.height);
        let wanted = (ROOM * radius).max(longest / 4).max(32).min((MAX_SIDE - longest) / 2);
        if room < wanted / 2 || size.width.max(size.height) > 2 * (longest + 2 * wanted) {
            let size = Size { width: cells.width + 2 * wanted, height: cells.height + 2 * wanted };
            let [left, top] = [cells.x, cells.y].map(|start| start - wanted as i32);
            self.world =
                Scene { grid: grid.reframed(left, top, size), ..self.scene().clone() }.into();
            self.world.stepper.has_rolled = has_rolled;
            (self.corner, room) =
                ([self.corner[0] + i64::from(left), self.corner[1] + i64::from(top)], wanted);
        }
        self.safe_steps = (room / radius).into();
        match self.safe_steps {
            0 => {
                Err(ErrorCode::TooLarge
                    .because(format!("It grows beyond {MAX_SIDE} cells across.")))
            }
            _ => Ok(()),
        }
    }

    /// The smallest box around the cells, and where its top left lies, unless there are none.
    pub(crate) fn cells(&self) -> Option<(Grid, [i64; 2])> {
        let Area { x, y, width, height } = self.world.grid().bounds()?;
        let cells = self.world.grid().reframed(x, y, Size { width, height });
        Some((cells, [self.corner[0] + i64::from(x), self.corner[1] + i64::from(y)]))
    }

    /// A picture of that box in at most `max_runs`.
    pub fn ghost(&self, max_runs: usize) -> Option<Ghost> {
        let grid = self.world.grid();
        let mut picture = ghost(grid.bounds()?, grid.runs(), max_runs);
        picture.area.x += self.corner[0] as i32;
        picture.area.y += self.corner[1] as i32;
        Some(picture)
    }

    /// That box as RLE.
    pub fn to_rle(&self) -> Option<String> {
        self.scene().excerpt(self.world.grid().bounds()?).ok().map(|cells| cells.to_rle())
    }
}
