//! The worlds that are measured, and the screen that they are seen on.

use anyhow::Result;
use lifepool_client::protocol::{Area, Window};
use lifepool_engine::{Edges, Grid, Physics, Ruleset, Size, World};

const SCREEN: Size = Size { width: 1920, height: 1080 };

pub(crate) fn square(side: u32) -> Size {
    Size { width: side, height: side }
}

/// Noise, with so many cells in a thousand of each species from the first on.
pub(crate) fn noise(size: Size, rules: &str, shares: &[u32], edges: Edges) -> Result<World> {
    fastrand::seed(1);
    let cell = |_, _| {
        let mut roll = fastrand::u32(..1000);
        let mut has_it = |share: &u32| roll.checked_sub(*share).map(|rest| roll = rest).is_none();
        shares.iter().position(&mut has_it).map_or(0, |before| before as u8 + 1)
    };
    Ok(World::new(Physics::new(Ruleset::parse(rules)?, edges, 0), Grid::from_fn(size, cell))?)
}

pub(crate) fn soup(size: Size) -> Result<World> {
    noise(size, "B3/S23", &[350], Edges::Dead)
}

/// Standard cells, builders and bricks, and a few parasites that infect them.
pub(crate) fn colony(side: u32) -> Result<World> {
    noise(square(side), "classic", &[200, 1, 100, 50], Edges::Wrap)
}

/// Strips of sea with bars of sand along them, which soon is surf in every tile.
pub(crate) fn tides(side: u32) -> Result<World> {
    let cell = |x: u32, y: u32| match (x % 64, y % 64) {
        (..32, _) => 5,
        (32..34, 16..32) => 6,
        _ => 0,
    };
    let laws = Physics::new(Ruleset::parse("tides")?, Edges::Dead, 0);
    Ok(World::new(laws, Grid::from_fn(square(side), cell))?)
}

pub(crate) fn whole_world_on_screen() -> Window {
    Window::builder().pixels(SCREEN).build()
}

pub(crate) fn a_cell_to_each_pixel() -> Window {
    let area = Area { x: 1000, y: 1000, width: SCREEN.width, height: SCREEN.height };
    Window::builder().area(area).pixels(SCREEN).build()
}
