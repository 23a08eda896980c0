//! Reads and checks a ruleset's TOML.

use std::collections::BTreeMap;

use lifepool_protocol::{ErrorCode::BadRules, Palette, Refusal, Species};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Compiled, Condition, Counts, Rule, sentence};
use crate::species::{MAX_SPECIES, SpeciesSet};

pub(super) const MAX_BYTES: usize = 48 * 1024;
const MAX_GROUPS: usize = 16;
const MAX_RULES_PER_SPECIES: usize = 16;
const MAX_CONDITIONS: usize = 8;
const MAX_NAME: usize = 40;
const MAX_SENTENCE: usize = 300;

type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    name: Text,
    about: Option<Text>,
    #[serde(default)]
    groups: BTreeMap<Text, Vec<Text>>,
    species: Vec<SpeciesEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct SpeciesEntry {
    name: Text,
    #[serde(alias = "colour")]
    color: Text,
    about: Option<Text>,
    #[serde(default)]
    rules: Vec<RuleEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct RuleEntry {
    to: Text,
    #[serde(default)]
    when: BTreeMap<Text, Value>,
    chance: Option<Spanned<f64>>,
    why: Option<Text>,
}

/// What is wrong, and at which byte of the file.
struct Fault(usize, String);

fn fault<T>(at: &Spanned<T>, message: String) -> Fault {
    Fault(at.span().start, message)
}

pub(super) fn compile(source: &str) -> Result<Compiled, Refusal> {
    let syntax = |error: toml::de::Error| {
        Fault(error.span().map_or(0, |span| span.start), error.message().to_owned())
    };
    let compiled =
        toml::from_str::<File>(source).map_err(syntax).and_then(|file| file.compile(source));
    compiled.map_err(|Fault(at, message)| {
        let line = 1 + source.bytes().take(at).filter(|byte| *byte == b'\n').count();
        BadRules.because(format!("Line {line} of the ruleset: {message}."))
    })
}

impl File {
    fn compile(&self, source: &str) -> Result<Compiled, Fault> {
        let names = Names::of(self)?;
        let (mut species, mut rules) = (Vec::new(), Vec::new());
        for entry in &self.species {
            if let Some(extra) = entry.rules.get(MAX_RULES_PER_SPECIES) {
                let message = format!("a species may have {MAX_RULES_PER_SPECIES} rules at most");
                return Err(fault(&extra.to, message));
            }
            let (mut own, mut sentences) = (Vec::new(), Vec::new());
            for written in &entry.rules {
                let rule = written.compile(&names)?;
                let what = sentence::describe(&rule, &names.species);
                sentences.push(format!("{what} {}", prose(&written.why)?).trim_end().to_owned());
                own.push(rule);
            }
            rules.push(own);
            let look = Species::builder().name(name(&entry.name)?).color(color(&entry.color)?);
            species.push(look.about(prose(&entry.about)?).rules(sentences).build());
        }
        let palette = Palette::builder().name(name(&self.name)?).about(prose(&self.about)?);
        Ok(Compiled { source: source.to_owned(), palette: palette.species(species).build(), rules })
    }
}

impl RuleEntry {
    fn compile(&self, names: &Names) -> Result<Rule, Fault> {
        if self.when.len() > MAX_CONDITIONS {
            let message = format!("a rule may have {MAX_CONDITIONS} conditions at most");
            return Err(fault(&self.to, message));
        }
        let condition = |(counted, counts): (&Text, &Value)| {
            let text = counts.as_str().map_or_else(|| counts.to_string(), str::to_owned);
            let accepted = Counts::parse(&text).ok_or_else(|| {
                let forms = r#"write counts from 0 to 8 as "3", "2-3" or "0-1,4-8""#;
                fault(counted, format!("{counts} is no neighbour count: {forms}"))
            })?;
            Ok(Condition { counted: names.members(counted)?, accepted })
        };
        let odds = match &self.chance {
            Some(chance) if !(0.0..=1.0).contains(chance.get_ref()) => {
                return Err(fault(chance, format!("a chance is 0 to 1, not {chance}")));
            }
            Some(chance) if *chance.get_ref() < 1.0 => {
                Some((chance.get_ref() * 2f64.powi(32)) as u64)
            }
            _ => None,
        };
        let when = self.when.iter().map(condition).collect::<Result<_, _>>()?;
        Ok(Rule { to: names.number(&self.to)?, when, odds })
    }
}

/// What the names in a file stand for.
struct Names<'a> {
    species: Vec<&'a str>,
    groups: BTreeMap<&'a str, SpeciesSet>,
}

impl<'a> Names<'a> {
    fn of(file: &'a File) -> Result<Self, Fault> {
        let count = file.species.len();
        if !(2..=MAX_SPECIES).contains(&count) {
            let last = file.species.last().map_or(&file.name, |species| &species.name);
            return Err(fault(
                last,
                format!("a ruleset has 2 to {MAX_SPECIES} species, not {count}"),
            ));
        }
        if let Some(extra) = file.groups.keys().nth(MAX_GROUPS) {
            return Err(fault(extra, format!("a ruleset may have {MAX_GROUPS} groups at most")));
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
        match name(text)? {
            taken if self.species.contains(&taken) => {
                Err(fault(text, format!("there is already a species called {taken:?}")))
            }
            name => Ok(name),
        }
    }

    fn number(&self, text: &Text) -> Result<u8, Fault> {
        let number = self.species.iter().position(|name| name == text.get_ref());
        number.map(|number| number as u8).ok_or_else(|| {
            let known = self.species.join(", ");
            fault(text, format!("{:?} is not one of the species ({known})", text.get_ref()))
        })
    }

    fn members(&self, text: &Text) -> Result<SpeciesSet, Fault> {
        match self.groups.get(text.get_ref().as_str()) {
            Some(members) => Ok(*members),
            None => Ok(SpeciesSet::of(self.number(text)?)),
        }
    }
}

fn name(text: &Text) -> Result<&str, Fault> {
    let name = text.get_ref();
    if name.trim().is_empty() || name.chars().count() > MAX_NAME || name.contains(char::is_control)
    {
        return Err(fault(text, format!("a name is 1 to {MAX_NAME} characters on one line")));
    }
    Ok(name)
}

fn prose(text: &Option<Text>) -> Result<&str, Fault> {
    match text {
        Some(text) if text.get_ref().chars().count() > MAX_SENTENCE => {
            Err(fault(text, format!("a description may have {MAX_SENTENCE} characters at most")))
        }
        _ => Ok(text.as_ref().map_or("", |text| text.get_ref())),
    }
}

fn color(text: &Text) -> Result<String, Fault> {
    let digits = text.get_ref().strip_prefix('#').unwrap_or_default();
    if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(text.get_ref().to_ascii_lowercase());
    }
    Err(fault(text, format!("{:?} is no colour: write it as \"#rrggbb\"", text.get_ref())))
}
