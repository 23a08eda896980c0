//! What a world has besides its cells and laws.

use lifepool_engine::{Grid, Laws, Ruleset, Size, World};
use lifepool_protocol::limits::{MAX_SPEED, MAX_WORLD_NAME};
use lifepool_protocol::{Access, ErrorCode, NewWorld, Refusal};
use serde::{Deserialize, Serialize};

use crate::names;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Settings {
    pub(crate) name: String,
    pub(crate) speed: u32,
    pub(crate) paused: bool,
    pub(crate) access: Access,
    pub(crate) keep_running: bool,
}

pub(crate) fn checked_speed(speed: u32) -> Result<u32, Refusal> {
    if (1..=MAX_SPEED).contains(&speed) {
        return Ok(speed);
    }
    let message = format!("The speed is 1 to {MAX_SPEED} generations a second, not {speed}.");
    Err(ErrorCode::OutOfRange.because(message))
}

/// The empty world that `wish` describes, with defaults for what it leaves out.
pub(crate) fn resolve(wish: &NewWorld, max_side: u32) -> Result<(Settings, World), Refusal> {
    let name = wish.name.as_deref().filter(|name| !name.trim().is_empty());
    let settings = Settings {
        name: names::checked(name.unwrap_or("Untitled world"), MAX_WORLD_NAME)?,
        speed: checked_speed(wish.speed.unwrap_or(15))?,
        paused: wish.paused.unwrap_or(false),
        access: wish.access.unwrap_or_default(),
        keep_running: wish.keep_running.unwrap_or(false),
    };
    let size = Size {
        width: wish.width.unwrap_or(max_side.min(192)),
        height: wish.height.unwrap_or(max_side.min(108)),
    };
    let rules = Ruleset::parse(wish.rules.as_deref().unwrap_or("classic"))?;
    let laws = Laws::new(rules, wish.edges.unwrap_or_default(), wish.seed.unwrap_or(0));
    Ok((settings, World::new(laws, Grid::new(size.checked(max_side)?))?))
}
