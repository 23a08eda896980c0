//! Challenges: what may be placed in a starting world, and whether that meets the goals.

mod allowances;
mod file;
mod goals;
mod run;
mod search;

use std::sync::Arc;

use lifepool_protocol::common::area;
use lifepool_protocol::limits::{
    MAX_CHALLENGE_SIDE, MAX_DESCRIPTION, MAX_GOALS, MAX_WORLD_NAME, MAX_ZONES,
};
use lifepool_protocol::{Area, Challenge as Definition, ErrorCode, Refusal};

use crate::cells::{Cell, cells_in};
use crate::edit::Edit;
use crate::grid::Grid;
use crate::hash::hash;
use crate::pattern::Pattern;
use crate::scene::Scene;
use crate::world::World;
use allowances::Allowances;
use goals::Goal;
pub use run::ChallengeRun;

/// A challenge that has been checked. A clone is cheap.
#[derive(Clone, Debug)]
pub struct Challenge(Arc<Checked>);

#[derive(Debug)]
struct Checked {
    definition: Definition,
    /// At generation 0.
    start: Scene,
    speed: Option<u32>,
    allowances: Allowances,
    goals: Vec<Goal>,
}

fn faulty(message: impl Into<String>) -> Refusal {
    ErrorCode::BadFile.because(message)
}

/// Line breaks become spaces, since people write paragraphs.
fn tidy(what: &str, text: &mut String, most: usize) -> Result<(), Refusal> {
    *text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let fits = (1..=most).contains(&text.chars().count()) && !text.contains(char::is_control);
    fits.then_some(()).ok_or_else(|| faulty(format!("{what} is 1 to {most} characters of text.")))
}

fn check_zones(definition: &mut Definition, world: Area) -> Result<(), Refusal> {
    for at in 0..definition.zones.len() {
        tidy("A zone's name", &mut definition.zones[at].name, 40)?;
        let zone = &definition.zones[at];
        if !area::contains(world, zone.area) {
            let (name, width, height) = (&zone.name, world.width, world.height);
            return Err(faulty(format!(
                "The zone “{name}” must lie inside the {width} × {height} world, and hold a cell."
            )));
        } else if definition.zones[..at].iter().any(|other| other.name == zone.name) {
            return Err(faulty(format!("Two zones are called “{}”.", zone.name)));
        }
    }
    Ok(())
}

/// The whole world if no zone is named.
fn zone(name: Option<&str>, definition: &Definition, start: &Scene) -> Result<Area, Refusal> {
    let Some(name) = name else { return Ok(area::whole(start.grid.size())) };
    let zone = definition.zones.iter().find(|zone| zone.name == name);
    zone.map(|zone| zone.area).ok_or_else(|| {
        unknown("zone", name, definition.zones.iter().map(|zone| &*zone.name).collect())
    })
}

fn unknown(what: &str, name: &str, known: Vec<&str>) -> Refusal {
    let known = if known.is_empty() { "none".into() } else { known.join(", ") };
    faulty(format!("There is no {what} “{name}”. This challenge has: {known}."))
}

impl Challenge {
    /// It begins with the cells, rules, edges and seed of `scene`, and runs at `speed`.
    pub fn new(
        mut definition: Definition,
        scene: &Scene,
        speed: Option<u32>,
    ) -> Result<Self, Refusal> {
        if scene.grid.is_endless() {
            return Err(lifepool_protocol::ErrorCode::OutOfRange
                .because("A challenge's world cannot be endless."));
        }
        scene.grid.size().checked(MAX_CHALLENGE_SIDE)?;
        let start = World::new(scene.laws.clone(), scene.grid.clone())?.scene;
        for (count, least, most, what) in [
            (definition.zones.len(), 0, MAX_ZONES, "zones"),
            (definition.allow.len(), 1, MAX_GOALS, "kinds of cells to place"),
            (definition.goals.len(), 1, MAX_GOALS, "goals"),
            (definition.hints.len(), 0, MAX_GOALS, "hints"),
        ] {
            if !(least..=most).contains(&count) {
                return Err(faulty(format!(
                    "A challenge has {least} to {most} {what}, not {count}."
                )));
            }
        }
        tidy("A title", &mut definition.title, MAX_WORLD_NAME)?;
        tidy("A brief", &mut definition.brief, MAX_DESCRIPTION)?;
        definition.hints.iter_mut().try_for_each(|hint| tidy("A hint", hint, MAX_DESCRIPTION))?;
        check_zones(&mut definition, area::whole(start.grid.size()))?;
        if definition.stars.is_some_and(|[two, three]| three > two) {
            return Err(faulty(
                "`stars` gives the most cells for two stars, and then fewer for three.",
            ));
        }
        let allowances = Allowances::new(&definition, &start)?;
        let goals = (1..).zip(&definition.goals).map(|(number, goal)| {
            let numbered = |why: Refusal| faulty(format!("Goal {number}: {}", why.message));
            Goal::new(goal, &definition, &start).map_err(numbered)
        });
        let goals = goals.collect::<Result<_, _>>()?;
        Ok(Self(Checked { definition, start, speed, allowances, goals }.into()))
    }

    /// All but its world.
    pub fn definition(&self) -> &Definition {
        &self.0.definition
    }

    /// Its world before anything is placed.
    pub fn start(&self) -> &Scene {
        &self.0.start
    }

    /// In generations a second, if it asks for one.
    pub fn speed(&self) -> Option<u32> {
        self.0.speed
    }

    /// Each goal in words.
    pub fn goal_sentences(&self) -> Vec<String> {
        self.0.definition.goals.iter().map(goals::sentence).collect()
    }

    /// The same for challenges that differ only in their words. Records are stored under it.
    pub fn fingerprint(&self) -> u64 {
        let Checked { definition: Definition { zones, allow, goals, .. }, start, .. } = &*self.0;
        let Scene { laws, grid, .. } = start;
        let world = (
            laws.rules.book().species.iter().map(|it| &it.rules).collect::<Vec<_>>(),
            laws.edges,
            laws.seed,
            grid.to_rle(),
        );
        // The book of such rules has only their species.
        let source = laws.rules.family().map_or("", |_| laws.rules.source());
        let shift = if laws.shift == 0 { String::new() } else { laws.shift.to_string() };
        hash(&format!(
            "{:x}{source}{shift}",
            lifepool_protocol::encode(&(zones, allow, goals, world))
        ))
    }

    /// What a win with so many cells earns.
    pub fn stars(&self, cells: u32) -> u8 {
        let beaten = |most: [u32; 2]| most.iter().filter(|most| cells <= **most).count() as u8;
        1 + self.0.definition.stars.map_or(2, beaten)
    }

    /// If it has no stars yet, one in which a win with `cells` earns three.
    pub fn with_stars_for(&self, cells: u32) -> Result<Self, Refusal> {
        let mut definition = self.0.definition.clone();
        definition.stars.get_or_insert([cells + cells.div_ceil(2), cells]);
        Self::new(definition, &self.0.start, self.0.speed)
    }

    /// The cells in which a grid of its size differs from its start.
    pub fn placed_in(&self, grid: &Grid) -> Vec<Cell> {
        grid.cells_unlike(&self.0.start.grid)
    }

    /// How many of `placed` each allowance pays for. It does not check them.
    pub fn used(&self, placed: &[Cell]) -> Vec<u32> {
        self.0.allowances.used(placed)
    }

    /// What a drawing does to `present`: empty space takes placed cells away, and what may not be
    /// placed is left out. It is refused if nothing is left of it, or if it takes too many cells.
    pub fn edit_for(
        &self,
        present: &Scene,
        drawn: impl Iterator<Item = Cell>,
    ) -> Result<Edit, Refusal> {
        let (mut kept, mut refusal) = (Vec::new(), None);
        for cell @ (x, y, species) in drawn {
            let original = self.0.start.grid.get(x.into(), y.into());
            if species == 0 {
                kept.push((x, y, original));
            } else if self.0.allowances.admit(cell) {
                kept.push(cell);
            } else {
                refusal = refusal.or_else(|| Some(self.0.allowances.why_not_drawn(species)));
            }
        }
        if let Some(why) = refusal.filter(|_| kept.is_empty()) {
            return Err(why);
        }
        kept.retain(|&(x, y, species)| present.grid.get(x.into(), y.into()) != species);
        let (edit, mut after) = (Edit::of_cells(kept), World::from(present.clone()));
        after.apply(&edit);
        let placed = self.placed_in(after.grid());
        // An undo may have brought back too many, and taking them away must stay possible.
        if placed.len() >= self.placed_in(&present.grid).len() {
            let message = "That takes more cells than you have left. The eraser takes some back.";
            self.0.allowances.check(&placed).map_err(|why| why.error.because(message))?;
        }
        Ok(edit)
    }

    /// Reads a pattern file of the world's size, with only the cells that are placed.
    pub fn read_solution(&self, file: &[u8]) -> Result<Vec<Cell>, Refusal> {
        let Scene { laws, grid, .. } = &self.0.start;
        let pattern = Pattern::read(file, Some(&laws.rules), MAX_CHALLENGE_SIDE)?;
        if pattern.size() != grid.size() {
            let (wanted, size) = (grid.size(), pattern.size());
            let message = format!(
                "A solution has the world's size, {wanted}, so that its cells have a place. This one is {size}."
            );
            return Err(ErrorCode::BadPattern.because(message));
        }
        laws.admit(pattern.grid())?;
        let placed: Vec<_> = cells_in(pattern.grid().runs()).collect();
        self.0.allowances.check(&placed).map(|()| placed)
    }

    /// The RLE that [`Challenge::read_solution`] reads.
    pub fn write_solution(&self, placed: &[Cell]) -> String {
        let mut world = World::from(Scene {
            grid: Grid::new(self.0.start.grid.size()),
            ..self.0.start.clone()
        });
        world.apply(&Edit::of_cells(placed.iter().copied()));
        world.scene.to_rle()
    }

    /// Its start with these cells in it.
    pub fn world_with(&self, placed: &[Cell]) -> World {
        let mut world = World::from(self.0.start.clone());
        world.apply(&Edit::of_cells(placed.iter().copied()));
        world
    }
}
