//! Reads and checks a ruleset's TOML.

use std::collections::BTreeMap;

use lifepool_protocol::limits::{
    MAX_ALL_CONDITIONS, MAX_CHANCE_RULES, MAX_CONDITIONS, MAX_GROUPS, MAX_RULE_NAME,
    MAX_RULE_SENTENCE, MAX_RULES,
};
use lifepool_protocol::{self as wire, Finding, Group, Palette, RuleBook, Species, SpeciesRules};
use serde::Deserialize;
use toml::{Spanned, Value};

use super::{Compiled, CountTest, Counts, Rule, sentence, spelling};
use crate::species::{MAX_SPECIES, SpeciesSet};

const MAX_BYTES: usize = 48 * 1024;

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

pub(super) fn finding(line: u32, sentence: &str) -> Finding {
    Finding::builder().message(format!("Line {line} of the ruleset: {sentence}")).line(line).build()
}

fn line_at(source: &str, byte: usize) -> u32 {
    1 + source.bytes().take(byte).filter(|byte| *byte == b'\n').count() as u32
}

pub(super) fn text_of(file: &[u8]) -> Result<String, Finding> {
    if file.len() > MAX_BYTES {
        let message = format!("A ruleset may be {} KiB long at most.", MAX_BYTES / 1024);
        return Err(Finding::builder().message(message).build());
    }
    Ok(crate::encoding::decode_text(file).into())
}

pub(super) fn compile(source: &str) -> Result<Compiled, Finding> {
    let compiled = toml::from_str::<File>(source)
        .map_err(|error| syntax(&error, source))
        .and_then(|file| file.compile(source));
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
        return Fault(
            at,
            format!("{message}. The line has curly quotes or a no-break space: type it again"),
        );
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
        self.check_cost()?;
        let (mut species, mut entries, mut rules, mut lines) =
            (Vec::new(), Vec::new(), Vec::new(), Vec::new());
        for entry in &self.species {
            let (mut own, mut written, mut sentences) = (Vec::new(), Vec::new(), Vec::new());
            for rule_entry in &entry.rules {
                let (rule, why) = (rule_entry.compile(&names)?, prose(&rule_entry.why)?);
                sentences.push(
                    format!("{} {why}", sentence::describe(&rule, &names.species))
                        .trim_end()
                        .to_owned(),
                );
                written.push(rule_entry.as_written(&rule, why));
                own.push(rule);
            }
            rules.push(own);
            lines.push(
                entry.rules.iter().map(|rule| line_at(source, rule.to.span().start)).collect(),
            );
            let (name, color, about) =
                (name(&entry.name)?, color(&entry.color)?, prose(&entry.about)?);
            species.push(
                Species::builder().name(name).color(&color).about(about).rules(sentences).build(),
            );
            entries.push(
                SpeciesRules::builder().name(name).color(color).about(about).rules(written).build(),
            );
        }
        let (name, about) = (name(&self.name)?, prose(&self.about)?);
        let palette = Palette::builder().name(name).about(about).species(species).build();
        let book = RuleBook::builder()
            .name(name)
            .about(about)
            .groups(self.groups())
            .species(entries)
            .build();
        Ok(Compiled { source: source.to_owned(), palette, book, rules, lines })
    }

    /// These bounds keep a step within a known multiple of what `classic` costs.
    fn check_cost(&self) -> Result<(), Fault> {
        let mut conditions = 0;
        for entry in &self.species {
            if let Some(extra) = entry.rules.get(MAX_RULES) {
                return Err(fault(
                    &extra.to,
                    format!("a species may have {MAX_RULES} rules at most"),
                ));
            }
            let chances = entry.rules.iter().filter_map(|rule| rule.chance.as_ref());
            if let Some(extra) =
                chances.filter(|chance| *chance.get_ref() < 1.0).nth(MAX_CHANCE_RULES)
            {
                return Err(fault(
                    extra,
                    format!("a species may have {MAX_CHANCE_RULES} rules with a chance at most"),
                ));
            }
            for rule in &entry.rules {
                conditions += rule.when.len();
                if conditions > MAX_ALL_CONDITIONS {
                    return Err(fault(
                        &rule.to,
                        format!("a ruleset may have {MAX_ALL_CONDITIONS} conditions in all"),
                    ));
                }
            }
        }
        Ok(())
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
    fn as_written(&self, rule: &Rule, why: &str) -> wire::Rule {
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
            .why(why)
            .build()
    }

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

fn unknown(text: &Text, kinds: &str, known: Vec<&str>) -> Fault {
    let (name, list) = (text.get_ref(), known.join(", "));
    fault(
        text,
        format!("{name:?} is not one of the {kinds} ({list}){}", spelling::ending(name, known)),
    )
}

fn name(text: &Text) -> Result<&str, Fault> {
    let name = text.get_ref();
    if name.trim().is_empty()
        || name.chars().count() > MAX_RULE_NAME
        || name.contains(char::is_control)
    {
        return Err(fault(text, format!("a name is 1 to {MAX_RULE_NAME} characters on one line")));
    }
    Ok(name)
}

fn prose(text: &Option<Text>) -> Result<&str, Fault> {
    match text {
        Some(text) if text.get_ref().chars().count() > MAX_RULE_SENTENCE => Err(fault(
            text,
            format!("a description may have {MAX_RULE_SENTENCE} characters at most"),
        )),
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
