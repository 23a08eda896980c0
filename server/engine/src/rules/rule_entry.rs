//! Reads what one rule of a ruleset file means.

use std::collections::BTreeMap;

use lifepool_protocol as wire;
use lifepool_protocol::common::choices::PLACES;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::file::{Fault, Names, Text, fault, prose, unknown};
use super::{CountTest, Counts, Neighbours, Rule, Swap};

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct RuleEntry {
    to: Option<Text>,
    pub(super) swap: Option<Text>,
    with: Option<Text>,
    /// For each species or group, counts, or a table of counts by place.
    #[serde(default)]
    when: BTreeMap<Text, Value>,
    pub(super) chance: Option<Spanned<f64>>,
    pub(super) why: Option<Text>,
}

impl RuleEntry {
    /// What each counts, where, and how many it accepts.
    pub(super) fn conditions(&self) -> Vec<(&Text, &str, &Value)> {
        let each = self.when.iter().flat_map(|(of, value)| match value {
            Value::Table(places) if !places.is_empty() => {
                places.iter().map(|(place, counts)| (of, place.as_str(), counts)).collect()
            }
            counts => vec![(of, "all", counts)],
        });
        each.collect()
    }
}

/// A rule of the species `own`, compiled and as it is written.
pub(super) fn compile(
    entry: &Spanned<RuleEntry>,
    own: &Text,
    names: &Names,
) -> Result<(Rule, wire::Rule), Fault> {
    let RuleEntry { to, swap, with, chance, why, .. } = entry.get_ref();
    let (to, swap) = match (to, swap, with) {
        (Some(to), None, None) => (to, None),
        (None, Some(places), Some(with)) => {
            (own, Some((with, neighbours(places, places.get_ref())?)))
        }
        _ => {
            let message = "a rule has either `to`, or both `swap` and `with`, as in \
                           { swap = \"below\", with = \"water\" }";
            return Err(fault(entry, message.into()));
        }
    };
    let (mut when, mut written) = (Vec::new(), Vec::new());
    for (of, places, counts) in entry.get_ref().conditions() {
        let (accepted, among) = (accepted(of, counts)?, neighbours(of, places)?);
        when.push(CountTest { counted: names.members(of)?, among, accepted });
        let among = (among != Neighbours::ALL).then(|| among.directions());
        let condition = wire::Condition::builder().of(of.get_ref()).counts(accepted.text());
        written.push((of.span().start, condition.maybe_among(among).build()));
    }
    written.sort_by_key(|(start, _)| *start);

    let odds = chance.as_ref().map(odds).transpose()?.flatten();
    let written = wire::Rule::builder()
        .to(to.get_ref())
        .maybe_swap(swap.map(|(with, among)| {
            wire::Swap::builder().with(with.get_ref()).among(among.directions()).build()
        }))
        .when(written.into_iter().map(|(_, condition)| condition).collect())
        .maybe_chance(odds.and(chance.as_ref()).map(|chance| *chance.get_ref()))
        .why(prose(why));
    let swap = swap.map(|(with, among)| names.members(with).map(|with| Swap { with, among }));
    Ok((Rule { to: names.number(to)?, swap: swap.transpose()?, when, odds }, written.build()))
}

fn neighbours(at: &Text, places: &str) -> Result<Neighbours, Fault> {
    Neighbours::parse(places).map_err(|name| {
        let known = PLACES.iter().map(|(_, name, _)| *name).collect();
        unknown(&Text::new(at.span(), name.into()), "places", known)
    })
}

fn accepted(at: &Text, counts: &Value) -> Result<Counts, Fault> {
    let text = counts.as_str().map_or_else(|| counts.to_string(), str::to_owned);
    Counts::parse(&text).ok_or_else(|| {
        let forms = r#"write counts from 0 to 8 as "3", "2-3" or "0-1,4-8""#;
        fault(at, format!("{counts} is no neighbour count: {forms}"))
    })
}

/// Out of 2³², unless the rule is certain.
fn odds(chance: &Spanned<f64>) -> Result<Option<u64>, Fault> {
    match *chance.get_ref() {
        1.0 => Ok(None),
        fraction @ 0.0..1.0 => Ok(Some((fraction * 2f64.powi(32)) as u64)),
        _ => Err(fault(chance, format!("a chance is 0 to 1, not {chance}"))),
    }
}
