//! The rules of the rule browser, and small pictures of any rules at work.

use std::sync::{LazyLock, OnceLock};

use bytes::Bytes;
use lifepool_engine::{Animation, Edges, Grid, Physics, Ruleset, Scene, Size, World};
use lifepool_protocol::{NamedRule, Refusal};
use serde::Deserialize;

use super::library;

const SIZE: Size = Size { width: 96, height: 64 };
const FRAMES: u32 = 60;
const FRAME_MS: u32 = 80;
/// A soup looks the same under all rules at first, so these generations are not shown.
const SKIPPED: u32 = 12;
const USUAL_DENSITY: u8 = 35;

#[derive(Clone)]
pub(crate) struct Pictures {
    pub(crate) gif: Bytes,
    pub(crate) png: Bytes,
}

#[derive(Deserialize)]
struct List {
    rule: Vec<NamedRule>,
}

static ALL: LazyLock<Vec<(NamedRule, OnceLock<Pictures>)>> = LazyLock::new(|| {
    let List { rule } =
        toml::from_str(include_str!("../../library/rules.toml")).expect("it is tested");
    rule.into_iter().map(|rule| (rule, OnceLock::new())).collect()
});

pub(crate) fn all() -> impl Iterator<Item = &'static NamedRule> {
    ALL.iter().map(|(rule, _)| rule)
}

/// The listed rule of this name, unless it is asked for with another start.
fn listed(
    name: &str,
    density: Option<u8>,
    patch: Option<u32>,
) -> Option<&'static (NamedRule, OnceLock<Pictures>)> {
    ALL.iter().find(|(rule, _)| {
        rule.name == name
            && density.is_none_or(|it| it == rule.density)
            && (patch.is_none() || patch == rule.patch)
    })
}

/// The density and the patch of a soup that suits these rules.
pub(super) fn start_for(rules: &Ruleset) -> (u8, Option<u32>) {
    let listed = listed(&rules.palette().name, None, None);
    listed.map_or((USUAL_DENSITY, None), |(rule, _)| (rule.density, rule.patch))
}

/// Always the same random cells: of every species under a table, and else of the first.
pub(super) fn soup(size: Size, rules: &Ruleset, density: u8, patch: Option<u32>) -> Grid {
    let is_table = rules.palette().family.as_deref() == Some("table");
    let last = if is_table { rules.palette().species.len() - 1 } else { 1 } as u8;
    let mut random = fastrand::Rng::with_seed(1);
    let cells: Vec<u8> = (0..size.width * size.height)
        .map(|_| if random.u8(..100) < density { random.u8(1..=last) } else { 0 })
        .collect();
    let is_near = |at: u32, side: u32| {
        patch.is_none_or(|patch| (at + patch / 2).wrapping_sub(side / 2) < patch)
    };
    // Under Wolfram's rules everything grows downwards.
    let rows = if rules.source().starts_with('W') { 0 } else { size.height };
    Grid::from_fn(size, |x, y| match is_near(x, size.width) && is_near(y, rows) {
        true => cells[(y * size.width + x) as usize],
        false => 0,
    })
}

/// Those of a listed rule, once they have been made.
pub(crate) fn kept_pictures(
    name: &str,
    density: Option<u8>,
    patch: Option<u32>,
) -> Option<Pictures> {
    listed(name, density, patch)?.1.get().cloned()
}

pub(crate) fn pictures(
    name: &str,
    density: Option<u8>,
    patch: Option<u32>,
) -> Result<Pictures, Refusal> {
    let (rules, listed) = (Ruleset::parse(name)?, listed(name, density, patch));
    let rule = listed.map(|(rule, _)| rule);
    let density = density.or(rule.map(|it| it.density)).unwrap_or(USUAL_DENSITY);
    let patch = patch.or(rule.and_then(|it| it.patch)).map(|side| side.min(SIZE.width));
    let scene = rule.and_then(|it| it.scene.as_deref()).map(library::find).transpose()?;
    let (grid, edges) = match scene {
        Some(item) => (item.cells_in(item.pattern.size())?, item.edges),
        None => (soup(SIZE, &rules, density, patch), Edges::Wrap),
    };
    let steps = rules.book().speed.map_or(1, |speed| (speed * FRAME_MS / 1000).clamp(1, 8));
    let mut world = World::from(Scene::of(Physics::new(rules, edges, 0), grid, 0));
    (0..if patch.is_some() { 0 } else { SKIPPED }).for_each(|_| _ = world.step());

    let (mut animation, mut png) = (Animation::unscaled(world.scene(), FRAME_MS)?, Vec::new());
    for frame in 0..FRAMES {
        animation.add(world.scene())?;
        if frame == FRAMES / 2 {
            png = world.scene().thumbnail();
        }
        (0..steps).for_each(|_| _ = world.step());
    }
    let pictures = Pictures { gif: animation.finish()?.into(), png: png.into() };
    Ok(listed.map_or(&pictures, |(_, kept)| kept.get_or_init(|| pictures.clone())).clone())
}
