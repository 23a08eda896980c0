//! What a world has besides its cells and laws.

use lifepool_engine::{Grid, Laws, Ruleset, Size, World};
use lifepool_protocol::common::choices::USUAL_SIZE;
use lifepool_protocol::limits::{MAX_SPEED, MAX_WORLD_NAME};
use lifepool_protocol::{Access, ErrorCode, NewWorld, Power, Refusal};
use serde::{Deserialize, Serialize};

use crate::{library, names};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) speed: u32,
    pub(crate) paused: bool,
    pub(crate) access: Access,
    pub(crate) keep_running: bool,
    #[serde(default)]
    pub(crate) reserved: Vec<Power>,
}

pub(crate) fn checked_speed(speed: u32) -> Result<u32, Refusal> {
    if (1..=MAX_SPEED).contains(&speed) {
        return Ok(speed);
    }
    let message = format!("The speed is 1 to {MAX_SPEED} generations a second, not {speed}.");
    Err(ErrorCode::OutOfRange.because(message))
}

/// The world that `wish` describes, with defaults for what it leaves out.
pub(crate) fn resolve(wish: &NewWorld, max_side: u32) -> Result<(Settings, World), Refusal> {
    let item = wish.scene.as_deref().map(library::find).transpose()?;
    let scene = item.map(|item| &item.entry).filter(|entry| entry.scene);
    let name = wish.name.as_deref().filter(|name| !name.trim().is_empty());
    let name = name.or(item.map(|item| item.entry.name.as_str()));
    let settings = Settings {
        name: names::checked(name.unwrap_or("Untitled world"), MAX_WORLD_NAME)?,
        speed: checked_speed(wish.speed.unwrap_or(15))?,
        paused: wish.paused.unwrap_or(false),
        access: wish.access.unwrap_or_default(),
        keep_running: wish.keep_running.unwrap_or(false),
        reserved: Vec::new(),
    };
    let side = |wanted: Option<u32>, scene: Option<u32>, usual: u32| {
        wanted.or(scene).unwrap_or(usual.min(max_side))
    };
    let size = Size {
        width: side(wish.width, scene.map(|scene| scene.width), USUAL_SIZE.width),
        height: side(wish.height, scene.map(|scene| scene.height), USUAL_SIZE.height),
    }
    .checked(max_side)?;
    let rules = wish.rules.as_ref().or(scene.map(|scene| &scene.rules));
    let rules = Ruleset::parse(rules.map_or("classic", String::as_str))?;
    let edges = wish.edges.or(item.map(|item| item.edges)).unwrap_or_default();
    let grid = item.map_or_else(|| Ok(Grid::new(size)), |item| item.pattern.centred_in(size))?;
    Ok((settings, World::new(Laws::new(rules, edges, wish.seed.unwrap_or(0)), grid)?))
}
