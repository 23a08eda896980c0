//! Reads what a ruleset's TOML means. The limits on new rulesets are not checked here.

use std::collections::BTreeMap;

use lifepool_protocol::{self as wire, Finding, Group, RuleBook, SpeciesRules};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Compiled, CountTest, Counts, Rule, materials, spelling};
use crate::species::{MAX_SPECIES, SpeciesSet};

pub(super) type Text = Spanned<String>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct File {
    pub(super) name: Text,
    pub(super) about: Option<Text>,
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
    pub(super) rules: Vec<RuleEntry>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleEntry {
    pub(super) to: Text,
    #[serde(default)]
    pub(super) when: BTreeMap<Text, Value>,
    pub(super) chance: Option<Spanned<f64>>,
    pub(super) why: Option<Text>,
}

/// What is wrong, and at which byte of the file.
pub(super) struct Fault(usize, String);

pub(super) fn fault<T>(at: &Spanned<T>, message: String) -> Fault {
    Fault(at.span().start, message)
}

pub(super) fn finding(line: u32, sentence: &str) -> Finding {
    Finding::builder().message(format!("Line {line} of the ruleset: {sentence}")).line(line).build()
}

fn line_at(source: &str, byte: usize) -> u32 {
    1 + source.bytes().take(byte).filter(|byte| *byte == b'\n').count() as u32
}

/// `check` may refuse the file before its meaning is worked out.
pub(super) fn compile(
    source: &str,
    check: fn(&File) -> Result<(), Fault>,
) -> Result<Compiled, Finding> {
    let compiled = toml::from_str::<File>(source)
        .map_err(|error| syntax(&error, source))
        .and_then(|file| check(&file).and_then(|()| file.compile(source)));
    compiled.map_err(|Fault(at, message)| {
        let stop = if message.ends_with(['.', '?']) { "" } else { "." };
        finding(line_at(source, at), &format!("{message}{stop}"))
    })
}

fn syntax(error: &toml::de::Error, source: &str) -> Fault {
    let (at, message) = (error.span().map_or(0, |span| span.start), error.message());
    // What a chat or a word processor does to a file, the parser has no words for.
    let line = source.lines().nth(line_at(source, at) as usize - 1).unwrap_or_default();
    if line.trim_start().starts_with("```") {
        return Fault(at, "remove the lines with ``` around the ruleset".into());
    }
    if line.contains(['\u{a0}', '“', '”']) {
        let advice = "The line has curly quotes or a no-break space: type it again";
        return Fault(at, format!("{message}. {advice}"));
    }
    // Such a message quotes the field, and then those that there are.
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next().filter(|_| message.starts_with("unknown field")) {
        Some(field) => Fault(at, format!("{message}{}", spelling::ending(field, quoted))),
        None => Fault(at, message.into()),
    }
}

impl File {
    fn compile(&self, source: &str) -> Result<Compiled, Fault> {
        let names = Names::of(self)?;
        let (mut species, mut rules, mut lines) = (Vec::new(), Vec::new(), Vec::new());
        let materials = materials::of(self)?;
        for (species_entry, material) in self.species.iter().zip(materials) {
            let SpeciesEntry { name, color: hex, about, rules: entries, .. } = species_entry;
            let own = entries.iter().map(|entry| entry.compile(&names));
            let own: Vec<Rule> = own.collect::<Result<_, _>>()?;
            let written = entries.iter().zip(&own).map(|(entry, rule)| entry.as_written(rule));
            let entry = SpeciesRules::builder().name(name.get_ref()).color(color(hex)?);
            species.push(
                entry.material(material).about(prose(about)).rules(written.collect()).build(),
            );
            lines.push(entries.iter().map(|rule| line_at(source, rule.to.span().start)).collect());
            rules.push(own);
        }
        let book = RuleBook::builder().name(self.name.get_ref()).about(prose(&self.about));
        let book = book.groups(self.groups()).species(species).build();
        Ok(Compiled { source: source.to_owned(), book, rules, lines })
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

impl RuleEntry {
    fn as_written(&self, rule: &Rule) -> wire::Rule {
        let mut when: Vec<_> = self.when.keys().zip(&rule.when).collect();
        when.sort_by_key(|(of, _)| of.span().start);
        let when = when.into_iter().map(|(of, it)| {
            wire::Condition::builder().of(of.get_ref()).counts(it.accepted.text()).build()
        });
        let chance = rule.odds.and(self.chance.as_ref()).map(|chance| *chance.get_ref());
        wire::Rule::builder()
            .to(self.to.get_ref())
            .when(when.collect())
            .maybe_chance(chance)
            .why(prose(&self.why))
            .build()
    }

    fn compile(&self, names: &Names) -> Result<Rule, Fault> {
        let condition = |(counted, counts): (&Text, &Value)| {
            let text = counts.as_str().map_or_else(|| counts.to_string(), str::to_owned);
            let accepted = Counts::parse(&text).ok_or_else(|| {
                let forms = r#"write counts from 0 to 8 as "3", "2-3" or "0-1,4-8""#;
                fault(counted, format!("{counts} is no neighbour count: {forms}"))
            })?;
            Ok(CountTest { counted: names.members(counted)?, accepted })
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

    fn number(&self, text: &Text) -> Result<u8, Fault> {
        let number = self.species.iter().position(|name| name == text.get_ref());
        number
            .map(|number| number as u8)
            .ok_or_else(|| unknown(text, "species", self.species.clone()))
    }

    fn members(&self, text: &Text) -> Result<SpeciesSet, Fault> {
        let group = self.groups.get(text.get_ref().as_str()).copied();
        let known = || self.species.iter().chain(self.groups.keys()).copied().collect();
        group
            .or(self.number(text).ok().map(SpeciesSet::of))
            .ok_or_else(|| unknown(text, "species or groups", known()))
    }
}

pub(super) fn unknown(text: &Text, kinds: &str, known: Vec<&str>) -> Fault {
    let (name, list) = (text.get_ref(), known.join(", "));
    let ending = spelling::ending(name, known);
    fault(text, format!("{name:?} is not one of the {kinds} ({list}){ending}"))
}

fn prose(text: &Option<Text>) -> &str {
    text.as_ref().map_or("", |text| text.get_ref())
}

fn color(text: &Text) -> Result<String, Fault> {
    let digits = text.get_ref().strip_prefix('#').unwrap_or_default();
    if digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
        return Ok(text.get_ref().to_ascii_lowercase());
    }
    Err(fault(text, format!("{:?} is no colour: write it as \"#rrggbb\"", text.get_ref())))
}
