//! Rules in words, for the help.

use lifepool_protocol::{Palette, RuleBook, Species};

use super::{CountTest, Counts, Neighbours, Rule, Swap};
use crate::species::SpeciesSet;

/// The species of `book`, each with its compiled `rules` in words.
pub(super) fn palette(book: &RuleBook, rules: &[Vec<Rule>]) -> Palette {
    let names: Vec<&str> = book.species.iter().map(|species| species.name.as_str()).collect();
    let species = book.species.iter().zip(rules).map(|(it, rules)| {
        let sentences = rules.iter().zip(&it.rules).map(|(rule, written)| {
            format!("{} {}", describe(rule, &names), written.why).trim_end().to_owned()
        });
        let species = Species::builder().name(&it.name).color(&it.color).about(&it.about);
        species.material(it.material).rules(sentences.collect()).build()
    });
    Palette::builder().name(&book.name).about(&book.about).species(species.collect()).build()
}

/// Such as "Becomes water with 1 to 8 water neighbours." `names` are those of all species.
fn describe(rule: &Rule, names: &[&str]) -> String {
    let (mut sentence, first) = match &rule.swap {
        Some(Swap { with, among }) => (
            format!("Changes places with {} {}", kinds(*with, names), places(*among)),
            ", if it has ",
        ),
        None => (format!("Becomes {}", names[usize::from(rule.to)]), " with "),
    };
    for (index, condition) in rule.when.iter().enumerate() {
        sentence += if index == 0 { first } else { " and " };
        sentence += &neighbours(condition, names);
    }
    if let Some(odds) = rule.odds {
        let percent = (odds as f64 / 2f64.powi(32) * 1e6).round() / 1e4;
        sentence += &format!(", {percent}% of the time");
    }
    sentence + "."
}

fn neighbours(condition: &CountTest, names: &[&str]) -> String {
    let how_many = match condition.accepted {
        Counts::NONE => "no".into(),
        Counts::SOME => "any".into(),
        counts => either(counts.spans().into_iter().flat_map(|span| match span.into_inner() {
            (low, high) if high > low + 1 => vec![format!("{low} to {high}")],
            (low, high) => (low..=high).map(|count| count.to_string()).collect(),
        })),
    };
    let CountTest { counted, among, accepted } = *condition;
    if among != Neighbours::ALL {
        let is_any = (0..=among.len()).all(|count| accepted.contains(count) == (count > 0));
        let how_many = if is_any { String::new() } else { how_many + " " };
        return format!("{how_many}{} {}", kinds(counted, names), places(among));
    }
    if !counted.contains(0) && counted.len() == names.len() - 1 {
        return format!("{how_many} neighbours");
    }
    format!("{how_many} {} neighbours", kinds(counted, names))
}

fn kinds(species: SpeciesSet, names: &[&str]) -> String {
    either(species.iter().map(|species| names[usize::from(species)].to_owned()))
}

fn places(among: Neighbours) -> String {
    either(among.places().map(|(_, words)| words.into()))
}

/// "a, b or c".
fn either(words: impl Iterator<Item = String>) -> String {
    match words.collect::<Vec<_>>().as_slice() {
        [first @ .., last] if !first.is_empty() => format!("{} or {last}", first.join(", ")),
        words => words.concat(),
    }
}
