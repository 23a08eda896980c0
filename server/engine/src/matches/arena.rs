//! The places where matches are played. They are data, in `arenas/`.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use lifepool_protocol::common::area;
use lifepool_protocol::{self as wire, Area, Edges, ErrorCode, Price, Refusal};
use serde::{Deserialize, Serialize};

use crate::cells::Cell;
use crate::grid::Grid;
use crate::pattern::Pattern;
use crate::rules::Ruleset;
use crate::scene::{Physics, Scene};
use crate::world::World;

const RULESETS: [&str; 2] =
    [include_str!("../../arenas/duel.toml"), include_str!("../../arenas/siege.toml")];

/// A match stores its own, so that it outlasts changes to the list.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Arena {
    /// Its id and its words.
    pub about: wire::Arena,
    /// Its world before the first round.
    pub start: Scene,
    pub(super) homes: [Area; 2],
    pub(super) budget: u32,
    pub(super) prices: Vec<Price>,
    pub(super) generations: u32,
    pub(super) reach: u32,
}

#[derive(Deserialize)]
struct List {
    arena: Vec<Entry>,
}

/// The top of `arenas.toml` explains the fields.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    id: String,
    name: String,
    about: String,
    rules: String,
    edges: Edges,
    cells: String,
    home: Area,
    budget: u32,
    #[serde(default)]
    prices: BTreeMap<String, u32>,
    generations: u32,
    reach: u32,
}

impl Entry {
    fn into_arena(self) -> Option<Arena> {
        let Self { id, name, about, edges, home, budget, generations, reach, .. } = self;
        let mut rulesets = RULESETS.iter().filter_map(|text| Ruleset::parse(text).ok());
        let rules = rulesets.find(|rules| rules.palette().name == self.rules)?;
        let price = |(species, it): (u8, &wire::Species)| {
            Some(Price::builder().species(species).cost(*self.prices.get(&it.name)?).build())
        };
        let prices = (0..).zip(&rules.palette().species).filter_map(price).collect();
        let grid = Pattern::read(self.cells.as_bytes(), Some(&rules), 256).ok()?.grid().clone();
        let size = grid.size();
        let (x, y) = (
            (size.width - home.width) as i32 - home.x,
            (size.height - home.height) as i32 - home.y,
        );
        Some(Arena {
            about: wire::Arena::builder().id(id).name(name).about(about).build(),
            start: World::new(Physics::new(rules, edges, 0), grid).ok()?.scene,
            homes: [home, Area { x, y, ..home }],
            budget,
            prices,
            generations,
            reach,
        })
    }
}

impl Arena {
    /// The simplest first.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Arena>> = LazyLock::new(|| {
            let List { arena } =
                toml::from_str(include_str!("../../arenas/arenas.toml")).expect("it is tested");
            arena.into_iter().map(|entry| entry.into_arena().expect("it is tested")).collect()
        });
        &ALL
    }

    /// The first unless an id is given.
    pub fn find(id: Option<&str>) -> Result<&'static Self, Refusal> {
        Self::all().iter().find(|arena| id.is_none_or(|id| arena.about.id == id)).ok_or_else(|| {
            let ids: Vec<_> = Self::all().iter().map(|arena| &*arena.about.id).collect();
            ErrorCode::NotFound
                .because(format!("There is no such arena. The arenas are {}.", ids.join(", ")))
        })
    }

    /// A small PNG of its start, with each home outlined in its team's colour.
    pub fn thumbnail(&self) -> Vec<u8> {
        let is_on_outline = |home: &Area, x: u32, y: u32| {
            let (cell, Area { x, y, width, height }) = ([x as i32, y as i32], *home);
            let inside = Area { x: x + 1, y: y + 1, width: width - 2, height: height - 2 };
            area::covers(*home, cell) && !area::covers(inside, cell)
        };
        let grid = Grid::from_fn(self.start.grid.size(), |x, y| {
            let team = self.homes.iter().position(|home| is_on_outline(home, x, y));
            team.map_or(self.start.grid.get(x, y), |team| super::LIFE[team])
        });
        Scene { grid, ..self.start.clone() }.thumbnail()
    }

    pub(super) fn cost_of(&self, team: usize, plan: &[Cell]) -> u32 {
        plan.iter().filter_map(|cell| self.cost(team, cell.2)).sum()
    }

    /// Nothing for a species that a team cannot place.
    pub(super) fn cost(&self, team: usize, species: u8) -> Option<u32> {
        let price = self.prices.iter().find(|price| price.species == species);
        price.map(|price| price.cost).or((species == super::LIFE[team]).then_some(1))
    }
}
