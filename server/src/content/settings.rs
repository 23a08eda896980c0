//! What a world has besides its cells and rules.

use lifepool_engine::{
    Arena, Challenge, Edit, Grid, HealingEdit, Physics, Ruleset, Scene, Size, World,
};
use lifepool_protocol::common::choices::USUAL_SIZE;
use lifepool_protocol::limits::{MAX_DESCRIPTION, MAX_SPEED, MAX_WORLD_NAME, MIN_SIDE};
use lifepool_protocol::{Access, Brush, Budget, ErrorCode, NewWorld, PlotRules, Power, Refusal};
use serde::{Deserialize, Serialize};

use super::library;
use crate::util::names;

const USUAL_SPEED: u32 = 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Settings {
    pub(crate) name: String,
    #[serde(default)]
    pub(crate) description: String,
    #[serde(default)]
    pub(crate) brush: Option<Brush>,
    pub(crate) speed: u32,
    pub(crate) paused: bool,
    pub(crate) access: Access,
    #[serde(default)]
    pub(crate) unlisted: bool,
    /// The id of the gallery's creation that it was started from.
    #[serde(default)]
    pub(crate) remix_of: Option<String>,
    pub(crate) keep_running: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) plots: Option<PlotRules>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) budget: Option<Budget>,
    /// The code of the class in which it is a pupil's copy.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) class: Option<String>,
    #[serde(default)]
    pub(crate) frozen: bool,
    #[serde(default)]
    pub(crate) reserved: Vec<Power>,
    /// The features that a client must understand.
    #[serde(default)]
    pub(crate) needs: Vec<String>,
}

pub(crate) fn checked_speed(speed: u32) -> Result<u32, Refusal> {
    if (1..=MAX_SPEED).contains(&speed) {
        return Ok(speed);
    }
    let message = format!("The speed is 1 to {MAX_SPEED} generations a second, not {speed}.");
    Err(ErrorCode::OutOfRange.because(message))
}

pub(crate) fn checked_description(text: &str) -> Result<String, Refusal> {
    names::paragraph("A description", text, MAX_DESCRIPTION)
}

/// The world that `request` describes, with defaults for what it leaves out.
pub(crate) fn resolve(request: &NewWorld, max_side: u32) -> Result<(Settings, World), Refusal> {
    let item = request.scene.as_deref().map(library::find).transpose()?;
    let scene = item.map(|item| &item.entry).filter(|entry| entry.scene);
    let name = request.name.as_deref().filter(|name| !names::is_blank(name));
    let name = name.or(item.map(|item| item.entry.name.as_str()));
    let description = request.description.as_ref().or(scene.map(|scene| &scene.about));
    let rules = request.rules.as_ref().or(scene.map(|scene| &scene.rules));
    let rules = Ruleset::parse(rules.map_or("classic", String::as_str))?;
    let speed = request.speed.or(item.and_then(|item| item.speed)).or(rules.book().speed);
    let settings = Settings {
        name: names::checked(name.unwrap_or("Untitled world"), MAX_WORLD_NAME)?,
        description: checked_description(description.map_or("", String::as_str))?,
        brush: item.and_then(|item| item.brush.clone()),
        speed: checked_speed(speed.unwrap_or(USUAL_SPEED))?,
        paused: request.paused.unwrap_or(false),
        access: request.access.unwrap_or_default(),
        unlisted: request.unlisted.unwrap_or(false),
        remix_of: None,
        plots: None,
        budget: None,
        class: None,
        frozen: false,
        keep_running: request.keep_running.unwrap_or(false),
        reserved: Vec::new(),
        needs: Vec::new(),
    };
    let side = |wanted: Option<u32>, scene: Option<u32>, usual: u32| {
        wanted.or(scene).unwrap_or(usual.min(max_side))
    };
    let size = Size {
        width: side(request.width, scene.map(|scene| scene.width), USUAL_SIZE.width),
        height: side(request.height, scene.map(|scene| scene.height), USUAL_SIZE.height),
    }
    .checked(max_side)?;
    let edges = request.edges.or(item.map(|item| item.edges)).unwrap_or_default();
    let grid = item.map_or_else(|| Ok(Grid::new(size)), |item| item.cells_in(size))?;
    let mut world = World::new(
        Physics::new(rules, edges, request.seed.unwrap_or(0)).shifted(request.shift)?,
        grid,
    )?;
    if request.heal == Some(true) {
        world.apply(&healing_towards(world.scene(), &settings));
    }
    Ok((settings, world))
}

/// For an unlisted world that waits, with a brush of one cell.
fn for_game(name: &str, description: &str, speed: u32, species: &str) -> Result<Settings, Refusal> {
    let request = NewWorld::builder().name(name).description(description).speed(speed);
    let (usual, _) = resolve(&request.paused(true).unlisted(true).build(), MIN_SIDE)?;
    Ok(Settings {
        brush: Some(Brush::builder().species(species).size(1).spray(false).build()),
        ..usual
    })
}

pub(crate) fn for_challenge(challenge: &Challenge) -> Result<Settings, Refusal> {
    let (speed, words) =
        (challenge.speed().or(challenge.start().laws.rules.book().speed), challenge.definition());
    let species = words.allow.first().map_or("", |allow| &allow.species);
    for_game(&words.title, &words.brief, speed.unwrap_or(USUAL_SPEED), species)
}

/// Anyone who has its address may watch.
pub(crate) fn for_match(Arena { about, start, .. }: &Arena) -> Result<Settings, Refusal> {
    let life = &start.laws.rules.palette().species[1].name;
    Ok(Settings {
        access: Access::Watch,
        ..for_game(&about.name, &about.about, USUAL_SPEED, life)?
    })
}

/// The edit that gives a world with these settings this home.
pub(crate) fn healing_towards(home: &Scene, settings: &Settings) -> Edit {
    Edit::Healing(HealingEdit::Start { home: home.clone().into(), speed: settings.speed })
}
