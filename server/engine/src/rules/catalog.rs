//! The rules that can be asked for by name.

use std::sync::OnceLock;

use lifepool_protocol::{Preset, Refusal};

use super::Ruleset;

/// Each is a title and a ruleset file or a rulestring, and for a rulestring a sentence about it.
const CATALOG: [(&str, &str, &str); 11] = [
    ("Classic", include_str!("../../rules/classic.toml"), ""),
    ("Tides", include_str!("../../rules/tides.toml"), ""),
    ("Frontier", include_str!("../../rules/frontier.toml"), ""),
    ("Garden", include_str!("../../rules/garden.toml"), ""),
    ("Life", "B3/S23", "Conway's Life: born with three neighbours, and lives with two or three."),
    ("HighLife", "B36/S23", "Life, but six neighbours give birth too, which allows a replicator."),
    (
        "Day & Night",
        "B3678/S34678",
        "Living and empty space behave alike, so each grows islands in the other.",
    ),
    (
        "Seeds",
        "B2/S",
        "Every cell dies at once, and two neighbours give birth. Nearly all explodes.",
    ),
    (
        "Brian's Brain",
        "/2/3",
        "Cells fire once and then rest, which fills the world with spaceships.",
    ),
    ("Star Wars", "345/2/4", "Still structures grow, and ships fly between them."),
    ("Wireworld", include_str!("../../rules/wireworld.toml"), ""),
];

/// A name as it is compared: in any case, with any punctuation, and with `and` for `&`.
fn plain(name: &str) -> String {
    name.to_lowercase().replace('&', "and").replace(|it: char| !it.is_alphanumeric(), "")
}

pub(super) fn source_of(name: &str) -> Option<&'static str> {
    let name = match plain(name) {
        name if ["conway", "conwayslife", "gameoflife"].contains(&name.as_str()) => "life".into(),
        name => name,
    };
    CATALOG.iter().find(|(title, ..)| plain(title) == name).map(|(_, source, _)| *source)
}

/// The rules of this name. Each is compiled once.
pub(super) fn compiled(name: &str) -> Option<Result<Ruleset, Refusal>> {
    compiled_from(source_of(name)?)
}

pub(super) fn compiled_from(source: &str) -> Option<Result<Ruleset, Refusal>> {
    static COMPILED: [OnceLock<Result<Ruleset, Refusal>>; CATALOG.len()] =
        [const { OnceLock::new() }; _];
    let index = CATALOG.iter().position(|(_, own, _)| *own == source)?;
    Some(COMPILED[index].get_or_init(|| Ruleset::compile(source)).clone())
}

pub(super) fn about(rulestring: &str) -> Option<&'static str> {
    CATALOG.iter().find(|(_, source, _)| *source == rulestring).map(|(.., about)| *about)
}

pub(super) fn titles() -> impl Iterator<Item = &'static str> {
    CATALOG.iter().map(|(title, ..)| *title)
}

impl Ruleset {
    /// The rules that have a name, the default first.
    pub fn presets() -> Vec<Preset> {
        let preset = |title| {
            let palette = Self::parse(title).ok()?.palette().clone();
            Some(Preset::builder().name(palette.name).title(title).about(palette.about).build())
        };
        titles().filter_map(preset).collect()
    }
}
