//! A challenge as a TOML file, and as a stored record.

use std::collections::BTreeMap;

use lifepool_protocol::limits::{MAX_CHALLENGE_SIDE, MAX_SPEED};
use lifepool_protocol::{self as wire, Allow, Area, Edges, ErrorCode, Goal, Refusal, Zone};
use serde::{Deserialize, Serialize};

use super::{Challenge, faulty};
use crate::encoding::decode_text;
use crate::pattern::Pattern;
use crate::rules::Ruleset;
use crate::scene::Physics;
use crate::toml_errors;
use crate::world::World;

const VERSION: u32 = 1;
const MAX_BYTES: usize = 2 << 20;

/// The wire's types let unknown keys pass, but in a file those are slips.
const KEYS: [(&str, &[&str]); 2] = [
    ("allow", &["species", "cells", "zone"]),
    ("goals", &["species", "zone", "at_least", "at_most", "until", "at", "by"]),
];

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: Option<u32>,
    title: String,
    brief: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    hints: Vec<String>,
    stars: Option<[u32; 2]>,
    speed: Option<u32>,
    edges: Option<Edges>,
    shift: Option<i16>,
    /// Its bits, since TOML's numbers have a sign.
    seed: Option<i64>,
    rules: Option<String>,
    cells: String,
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    zones: BTreeMap<String, Area>,
    #[serde(default)]
    allow: Vec<Allow>,
    #[serde(default)]
    goals: Vec<Goal>,
}

fn parse(text: &str) -> Result<File, Refusal> {
    let located = |error: toml::de::Error| {
        let (at, cause) = toml_errors::explain(&error, text, "challenge");
        let stop = if cause.ends_with('?') { "" } else { "." };
        faulty(format!("Line {} of the challenge: {cause}{stop}", toml_errors::line_at(text, at)))
    };
    let table: toml::Table = toml::from_str(text).map_err(located)?;
    if table.get("version").and_then(|it| it.as_integer()).is_some_and(|it| it > VERSION.into()) {
        return Err(ErrorCode::UnsupportedVersion.because("This challenge needs a newer Lifepool."));
    }
    for (list, known) in KEYS {
        let entries = table.get(list).and_then(|it| it.as_array()).into_iter().flatten();
        let mut keys = entries.filter_map(|entry| entry.as_table()).flat_map(|entry| entry.keys());
        if let Some(key) = keys.find(|key| !known.contains(&key.as_str())) {
            return Err(faulty(format!(
                "`{key}` is no key of [[{list}]]. Those are: {}.",
                known.join(", ")
            )));
        }
    }
    toml::from_str(text).map_err(located)
}

impl Challenge {
    /// Reads a challenge file.
    pub fn read(file: &[u8]) -> Result<Self, Refusal> {
        if file.len() > MAX_BYTES {
            let message = format!("A challenge file is {} MiB at most.", MAX_BYTES >> 20);
            return Err(ErrorCode::TooLarge.because(message));
        }
        let File {
            title,
            brief,
            hints,
            stars,
            speed,
            edges,
            shift,
            seed,
            rules,
            cells,
            zones,
            allow,
            goals,
            ..
        } = parse(&decode_text(file))?;
        if speed.is_some_and(|speed| !(1..=MAX_SPEED).contains(&speed)) {
            return Err(faulty(format!("A speed is 1 to {MAX_SPEED} generations a second.")));
        }
        let rules = rules.as_deref().map(Ruleset::parse).transpose()?;
        let pattern = Pattern::read(cells.as_bytes(), rules.as_ref(), MAX_CHALLENGE_SIDE)?;
        let rules = rules.map_or_else(|| pattern.rules(), Ok)?;
        let surface = pattern.on_its_surface()?;
        let shift = shift.or(pattern.shift().filter(|_| edges.is_none()));
        let edges = edges.or(surface.as_ref().map(|(_, edges)| *edges)).unwrap_or_default();
        let laws = Physics::new(rules, edges, seed.unwrap_or(0).cast_unsigned()).shifted(shift)?;
        let world =
            World::new(laws, surface.map_or_else(|| pattern.grid().clone(), |(grid, _)| grid))?;
        let zones =
            zones.into_iter().map(|(name, area)| Zone::builder().name(name).area(area).build());
        let definition =
            wire::Challenge::builder().title(title).brief(brief).zones(zones.collect());
        Self::new(
            definition.allow(allow).goals(goals).hints(hints).maybe_stars(stars).build(),
            world.scene(),
            speed,
        )
    }

    /// The file that gives it again. It holds its rules whole, so it does not depend on built-in ones.
    pub fn write(&self) -> Result<String, Refusal> {
        let wire::Challenge { title, brief, zones, allow, goals, hints, stars, .. } =
            self.definition().clone();
        let Physics { rules, edges, shift, seed } = &self.start().laws;
        let file = File {
            version: Some(VERSION),
            title,
            brief,
            hints,
            stars,
            speed: self.speed(),
            edges: Some(*edges),
            shift: Some(*shift).filter(|it| *it != 0),
            seed: Some(seed.cast_signed()),
            rules: Some(rules.source().into()),
            cells: self.start().grid.to_rle(),
            zones: zones.into_iter().map(|zone| (zone.name, zone.area)).collect(),
            allow,
            goals,
        };
        toml::to_string(&file).map_err(|error| ErrorCode::Internal.because(error.to_string()))
    }
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Stored<D, S> {
    definition: D,
    start: S,
    speed: Option<u32>,
}

impl Serialize for Challenge {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Stored { definition: self.definition(), start: self.start(), speed: self.speed() }
            .serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Challenge {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { definition, start, speed } = Stored::deserialize(deserializer)?;
        Self::new(definition, &start, speed).map_err(serde::de::Error::custom)
    }
}
