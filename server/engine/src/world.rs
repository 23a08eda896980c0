//! A scene that moves through time.

use lifepool_protocol::limits::MAX_SIDE;
use lifepool_protocol::{Area, Edges, Refusal};

use crate::credits::Credits;
use crate::edit::Edit;
use crate::grid::Grid;
use crate::healing::Healing;
use crate::pattern::Pattern;
use crate::place::Place;
use crate::scene::{Physics, Scene};
use crate::species_ids::species_map;
use crate::step::Stepper;

/// A scene that can be stepped and edited. The same edits and steps always give the same cells.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) scene: Scene,
    pub(crate) stepper: Stepper,
    /// It is no part of the scene, so a world that is made from a scene does not heal.
    pub(crate) healing: Option<Box<Healing>>,
    /// Nor are these, so a copy has no walls that nobody owns.
    pub(crate) walls: Vec<Area>,
}

impl From<Scene> for World {
    fn from(scene: Scene) -> Self {
        Self { stepper: Stepper::new(&scene.grid), scene, healing: None, walls: Vec::new() }
    }
}

impl World {
    /// A world at generation 0, if the grid has a world's size and only species of the rules.
    pub fn new(laws: Physics, grid: Grid) -> Result<Self, Refusal> {
        grid.size().checked(MAX_SIDE)?;
        laws.edges.checked(grid.size())?;
        laws.admit(&grid)?;
        Ok(Scene::of(laws, grid, 0).into())
    }

    /// The same world, whose exports have the name, author and comments of `pattern`.
    pub fn crediting(mut self, pattern: &Pattern) -> Self {
        self.scene.credits = Credits::of_whole(pattern.credit(), self.scene.grid.frame());
        self
    }

    /// All of it, as it is now.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// Its rules, edges and seed.
    pub fn laws(&self) -> &Physics {
        &self.scene.laws
    }

    /// Its cells.
    pub fn grid(&self) -> &Grid {
        &self.scene.grid
    }

    pub(crate) fn grid_before(&self) -> &Grid {
        self.stepper.before()
    }

    /// How many steps it has taken.
    pub fn generation(&self) -> u64 {
        self.scene.generation
    }

    /// Goes one generation on. Returns the work that this took: 1, and 1 for each awake tile
    /// that needs the general kernel or for eight others. Range rules and tables count for more.
    pub fn step(&mut self) -> u64 {
        let Scene { laws, grid, generation, .. } = &mut self.scene;
        let work = match self.walls.is_empty() {
            true => self.stepper.step(grid, laws, *generation, &[]),
            false => self.step_between_walls(),
        };
        self.scene.generation += 1;
        1 + work + self.heal()
    }

    /// Changes this generation.
    pub fn apply(&mut self, edit: &Edit) {
        self.apply_from(self.scene.origin, edit);
    }

    /// Applies an edit that was made when the top left cell was at `origin`. It lands beside the
    /// same cells as then, even if a resize before it has been undone. Returns the work it took.
    pub(crate) fn apply_from(&mut self, origin: [i32; 2], edit: &Edit) -> u64 {
        let more = match edit {
            Edit::Healing(edit) => self.change_healing(edit),
            Edit::Skip(generations) => {
                self.skip(*generations);
                0
            }
            Edit::Walls(walls) => {
                (self.walls, self.stepper) = (walls.clone(), Stepper::new(&self.scene.grid));
                0
            }
            _ if self.healing.is_some() => self.change_scene_for_a_while(origin, edit),
            _ => {
                self.change_scene(origin, edit);
                0
            }
        };
        edit.work(&self.scene.grid) + more
    }

    /// The part of [`World::apply_from`] that knows nothing of healing.
    pub(crate) fn change_scene(&mut self, origin: [i32; 2], edit: &Edit) {
        let scene = &mut self.scene;
        let [dx, dy] = scene.offset_from(origin);
        match edit {
            Edit::Paint(patch) => {
                let touched = patch.draw(&mut scene.grid, [dx, dy]);
                return self.wake_around(touched);
            }
            Edit::Stencil(stencil) => {
                let touched = stencil.draw(&mut scene.grid, [dx, dy]);
                return self.wake_around(touched);
            }
            Edit::Credit(change) => {
                return scene.credits = change.applied(&scene.credits, [dx, dy], scene.grid.area());
            }
            Edit::Clear => {
                (scene.grid, scene.credits) = (scene.grid.emptied(), Credits::default());
            }
            Edit::Replace(grid) => {
                scene.grid = grid.moved_into(scene.grid.emptied(), [dx, dy]);
                scene.credits = Credits::default();
            }
            Edit::Resize { size, offset } => {
                let by = [offset[0] - dx, offset[1] - dy];
                scene.grid = scene.grid.moved_into(scene.grid.empty_of(*size), by);
                scene.credits = scene.credits.moved(by, scene.grid.area());
                scene.origin = [0, 1].map(|axis| origin[axis].wrapping_sub(offset[axis]));
            }
            Edit::Edges(edges) | Edit::ShiftedEdges(edges, _) => {
                scene.laws.shift = if let Edit::ShiftedEdges(_, shift) = edit { *shift } else { 0 };
                scene.grid = std::mem::take(&mut scene.grid).made_endless(*edges == Edges::Endless);
                (scene.laws.edges, scene.credits) =
                    (*edges, scene.credits.moved([0, 0], scene.grid.area()));
            }
            Edit::Rules(change) => {
                if let Some(map) = species_map(&scene.species_ids(), &change.species_ids) {
                    scene.grid = scene.grid.renumbered(&map);
                }
                (scene.laws.rules, scene.species_ids) =
                    (change.rules.clone(), Some(change.species_ids.clone()));
            }
            Edit::Restore(other) => {
                *scene = Scene { generation: scene.generation, ..(**other).clone() }
            }
            Edit::Healing(_) | Edit::Walls(_) | Edit::Skip(_) => return,
        }
        self.stepper = Stepper::new(&scene.grid);
    }

    fn wake_around(&mut self, tiles: Vec<Place>) {
        for place in tiles {
            self.stepper.wake_around(&self.scene.grid, place, self.scene.laws.edges);
        }
    }
}
