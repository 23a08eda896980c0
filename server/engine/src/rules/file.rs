//! Reads what a ruleset's TOML means. The limits on new rulesets are not checked here.

use std::collections::BTreeMap;

use lifepool_protocol::limits::MAX_SPEED;
use lifepool_protocol::{Finding, Group, RuleBook, SpeciesRules};
use serde::Deserialize;
use toml::Spanned;

use super::rule_entry::{self, RuleEntry};
use super::{Compiled, materials, spelling};
use crate::species::{MAX_SPECIES, SpeciesSet};
use crate::toml_errors::{self, line_at};

pub(super) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub(super) name: Text,
    pub(super) about: Option<Text>,
    speed: Option<Spanned<u32>>,
    #[serde(default)]
    pub(super) groups: BTreeMap<Text, Vec<Text>>,
    pub(super) species: Vec<SpeciesEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct SpeciesEntry {
    pub(super) name: Text,
    #[serde(alias = "colour")]
    color: Text,
    pub(super) material: Option<Text>,
    pub(super) about: Option<Text>,
    #[serde(default)]
    pub(super) rules: Vec<Spanned<RuleEntry>>,
}

/// What is wrong, and at which byte of the file.
pub(super) struct Fault(usize, String);

pub(super) fn fault<T>(at: &Spanned<T>, message: String) -> Fault {
    Fault(at.span().start, message)
}

pub(super) fn finding(line: u32, sentence: &str) -> Finding {
    Finding::builder().message(format!("Line {line} of the ruleset: {sentence}")).line(line).build()
}

/// `check` may refuse the file before its meaning is worked out.
pub(super) fn compile(
    source: &str,
    check: fn(&File) -> Result<(), Fault>,
) -> Result<Compiled, Finding> {
    let compiled = toml::from_str::<File>(source)
        .map_err(|error| toml_errors::explain(&error, source, "ruleset"))
        .map_err(|(at, message)| Fault(at, message))
        .and_then(|file| check(&file).and_then(|()| file.compile(source)));
    compiled.map_err(|Fault(at, message)| {
        let stop = if message.ends_with(['.', '?']) { "" } else { "." };
        finding(line_at(source, at), &format!("{message}{stop}"))
    })
}

impl File {
    fn compile(&self, source: &str) -> Result<Compiled, Fault> {
        let names = Names::of(self)?;
        let (mut species, mut rules, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        let materials = materials::of(self)?;
        for (species_entry, material) in self.species.iter().zip(materials) {
            let SpeciesEntry { name, color: hex, about, rules: entries, .. } = species_entry;
            let own = entries.iter().map(|entry| rule_entry::compile(entry, name, &names));
            let (own, written): (Vec<_>, Vec<_>) = own.collect::<Result<_, _>>()?;
            let entry = SpeciesRules::builder().name(name.get_ref()).color(color(hex)?);
            species.push(entry.material(material).about(prose(about)).rules(written).build());
            lines.push(entries.iter().map(|rule| line_at(source, rule.span().start)).collect());
            rules.push(own);
        }
        if let Some(speed) =
            self.speed.as_ref().filter(|it| !(1..=MAX_SPEED).contains(it.get_ref()))
        {
            return Err(fault(speed, format!("a speed is 1 to {MAX_SPEED}, not {speed}")));
        }
        let book = RuleBook::builder().name(self.name.get_ref()).about(prose(&self.about));
        let book = book.maybe_speed(self.speed.as_ref().map(|speed| *speed.get_ref()));
        let book = book.groups(self.groups()).species(species).build();
        Ok(Compiled { source: source.to_owned(), book, rules, lines, family: None })
    }

    /// In the file's order.
    fn groups(&self) -> Vec<Group> {
        let mut groups: Vec<_> = self.groups.iter().collect();
        groups.sort_by_key(|(name, _)| name.span().start);
        let text = |text: &Text| text.get_ref().clone();
        groups
            .into_iter()
            .map(|(name, all)| {
                Group::builder().name(text(name)).members(all.iter().map(text).collect()).build()
            })
            .collect()
    }
}

/// What the names in a file stand for.
pub(super) struct Names<'a> {
    species: Vec<&'a str>,
    groups: BTreeMap<&'a str, SpeciesSet>,
}

impl<'a> Names<'a> {
    fn of(file: &'a File) -> Result<Self, Fault> {
        let count = file.species.len();
        if !(2..=MAX_SPECIES).contains(&count) {
            let last = file.species.last().map_or(&file.name, |species| &species.name);
            let message = format!("a ruleset has 2 to {MAX_SPECIES} species, not {count}");
            return Err(fault(last, message));
        }
        let mut names = Self { species: Vec::new(), groups: BTreeMap::new() };
        for species in &file.species {
            names.species.push(names.unused(&species.name)?);
        }
        for (group, members) in &file.groups {
            let members =
                members.iter().map(|name| names.number(name)).collect::<Result<_, _>>()?;
            names.groups.insert(names.unused(group)?, members);
        }
        Ok(names)
    }

    fn unused(&self, text: &'a Text) -> Result<&'a str, Fault> {
        match text.get_ref().as_str() {
            taken if self.species.contains(&taken) => {
                Err(fault(text, format!("there is already a species called {taken:?}")))
            }
            name => Ok(name),
        }
    }

    pub(super) fn number(&self, text: &Text) -> Result<u8, Fault> {
        let number = self.species.iter().position(|name| name == text.get_ref());
        number
            .map(|number| number as u8)
            .ok_or_else(|| unknown(text, "species", self.species.clone()))
    }

    pub(super) fn members(&self, text: &Text) -> Result<SpeciesSet, Fault> {
        let group = self.groups.get(text.get_ref().as_str()).copied();
        let known = || self.species.iter().chain(self.groups.keys()).copied().collect();
        group
            .or_else(|| self.number(text).ok().map(SpeciesSet::of))
            .ok_or_else(|| unknown(text, "species or groups", known()))
    }
}

pub(super) fn unknown(text: &Text, kinds: &str, known: Vec<&str>) -> Fault {
    let (name, list) = (text.get_ref(), known.join(", "));
    let ending = spelling::ending(name, known);
    fault(text, format!("{name:?} is not one of the {kinds} ({list}){ending}"))
}

pub(super) fn prose(text: &Option<Text>) -> &str {
    text.as_ref().map_or("", |text| text.get_ref())
}

fn color(text: &Text) -> Result<String, Fault> {
    let digits = text.get_ref().strip_prefix('#').unwrap_or_default();
    if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(text.get_ref().to_ascii_lowercase());
    }
    Err(fault(text, format!("{:?} is no colour: write it as \"#rrggbb\"", text.get_ref())))
}
