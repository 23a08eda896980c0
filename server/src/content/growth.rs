//! What spreads on an endless plane, found by running it for a moment.

use std::collections::BTreeSet;

use lifepool_engine::{Edges, Grid, Pattern, Physics, Ruleset, Scene, Size, World};
use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Growth};

/// The most for one run: some tens of milliseconds, in tiles stepped.
const WORK: u64 = 1 << 13;
const GENERATIONS: u64 = 1024;
const SOUP: Size = Size { width: 24, height: 24 };
/// A soup that comes to this many cells is taken to grow without end.
const FLOOD: u64 = 10_000;
/// Oscillators stay within this many cells of their box.
const LEEWAY: u32 = 32;

/// The world at the first of its generations of which `holds` is true.
fn run_until(rules: &Ruleset, cells: Grid, holds: impl Fn(&Grid) -> bool) -> Option<World> {
    let laws = Physics::new(rules.clone(), Edges::Endless, 0);
    let (mut world, mut work) = (World::from(Scene::of(laws, cells, 0)), 0);
    while work < WORK && world.generation() < GENERATIONS {
        work += world.step() + world.grid().stored_tiles() as u64 / 16;
        if world.generation().is_multiple_of(8) && holds(world.grid()) {
            return Some(world);
        }
    }
    None
}

/// The species that fills the plane from a soup of `species`, if one does.
fn flood_from(rules: &Ruleset, species: u8) -> Option<usize> {
    let mut random = fastrand::Rng::with_seed(0);
    let cells: Vec<_> = (0..SOUP.width * SOUP.height).map(|_| random.bool()).collect();
    let soup = Grid::from_fn(SOUP, |x, y| species * u8::from(cells[(y * SOUP.width + x) as usize]));
    let population =
        run_until(rules, soup, |grid| grid.occupied() > FLOOD)?.grid().full_population();
    (1..population.len()).max_by_key(|species| population[*species])
}

/// The species that players paint. Under other rules than our own kind, the rest are stages of the first.
fn painted_species(rules: &Ruleset) -> std::ops::Range<u8> {
    let palette = rules.palette();
    1..if palette.family.is_some() { 2 } else { palette.species.len().min(16) as u8 }
}

pub(crate) fn of_rules(rules: &Ruleset) -> Growth {
    let (floods, all) =
        (painted_species(rules).filter_map(|it| flood_from(rules, it)), &rules.palette().species);
    let names: Vec<_> = BTreeSet::from_iter(floods).into_iter().map(|it| &*all[it].name).collect();
    let what = match &names[..] {
        [] => return Growth::builder().build(),
        _ if rules.palette().family.is_some() || all.len() == 2 => "random cells spread".into(),
        [one] => format!("{one} spreads"),
        [others @ .., last] => format!("{} and {last} spread", others.join(", ")),
    };
    let warning = format!(
        "Under these rules, {what} into empty space without end. An endless world pauses when that \
         takes too much memory."
    );
    Growth::builder().warning(warning).build()
}

/// Why a pattern would soon reach a border, unless it only floods.
pub(super) fn need_for_room(pattern: &Pattern, rules: &Ruleset) -> Option<&'static str> {
    let (cells, Size { width, height }) = (pattern.grid(), pattern.size());
    let start = -(LEEWAY as i32);
    let near = Area { x: start, y: start, width: width + 2 * LEEWAY, height: height + 2 * LEEWAY };
    let has_left = |grid: &Grid| grid.bounds().is_some_and(|it| !area::contains(near, it));
    let later = run_until(rules, cells.clone(), has_left)?;
    let population = cells.full_population();
    let mut others = painted_species(rules).skip(1).filter(|it| population[usize::from(*it)] > 0);
    if others.any(|species| flood_from(rules, species).is_some()) {
        return None;
    }
    Some(
        match later
            .grid()
            .bounds()
            .is_some_and(|it| it.width + it.height < width + height + LEEWAY / 2)
        {
            true => "It moves, so it will reach this world's edge.",
            false => "It spreads out, so it will reach this world's edge.",
        },
    )
}
