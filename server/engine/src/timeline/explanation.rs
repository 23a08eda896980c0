//! Says in words why a cell changes, or stays.

use crate::rules::Ruleset;
use crate::step::Prediction;

/// Of the step that led to `generation`, if it changed the cell.
pub(super) fn describe_rule(it: &Prediction, rules: &Ruleset, generation: u64) -> Option<String> {
    let was = &rules.palette().species[usize::from(it.species)].name;
    let cause = match (&it.reason, it.accepts) {
        (Some(reason), _) => reason.clone(),
        (_, Some((neighbour, rule))) => rule_of(it.around[neighbour], rule, rules),
        _ => rule_of(it.species, it.fires?, rules),
    };
    (it.next != it.species).then(|| format!("It was {was} until generation {generation}. {cause}"))
}

pub(super) fn describe_next(it: &Prediction, rules: &Ruleset) -> String {
    if let Some(reason) = &it.reason {
        return reason.clone();
    }
    let own = &rules.palette().species[usize::from(it.species)];
    if let Some((neighbour, rule)) = it.accepts {
        return format!("A neighbour moves in. {}", rule_of(it.around[neighbour], rule, rules));
    }
    match (it.fires, it.failed_roll) {
        (Some(rule), _) if it.asks.is_some_and(|asked| it.around[asked] != it.next) => format!(
            "It stays, since the neighbour that rule {} would swap with is busy: {}",
            rule + 1,
            own.rules[rule]
        ),
        (Some(rule), _) => format!("Rule {}: {}", rule + 1, own.rules[rule]),
        (None, Some(rule)) => {
            format!("It stays, since the roll for rule {} fails: {}", rule + 1, own.rules[rule])
        }
        (None, None) if own.rules.is_empty() => {
            format!("It stays, since {} has no rules.", own.name)
        }
        (None, None) => "It stays, since none of its rules fits.".into(),
    }
}

fn rule_of(species: u8, rule: usize, rules: &Ruleset) -> String {
    let species = &rules.palette().species[usize::from(species)];
    format!("Rule {} of {}: {}", rule + 1, species.name, species.rules[rule])
}
