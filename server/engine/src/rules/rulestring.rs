//! Rulestrings, such as `B3/S23`, `345/2/4`, `B2-a/S12`, `W110` and `R5,C0,M1,S34..58,B34..45,NM`.

use lifepool_protocol::{self as wire, ErrorCode::BadRules, Refusal, RuleBook};

use super::{Compiled, CountTest, Counts, Neighbours, Rule, catalog, spelling};
use crate::families::{Aging, Definition, Neighbourhood, RangeRule, Shape};
use crate::species::{MAX_SPECIES, MAX_STATES, SpeciesSet};

/// It bounds the lists of counts in a range rule, and so the cost of a step.
pub(crate) const MAX_RULESTRING: usize = 240;

pub(super) fn compile(text: &str) -> Result<Compiled, Refusal> {
    let shown: String = text.chars().take(40).collect();
    let refuse = |cause: &str| BadRules.because(format!("The rule {shown:?} {cause}."));
    if text.len() > MAX_RULESTRING {
        return Err(refuse(&format!(
            "is longer than the {MAX_RULESTRING} characters of a rulestring"
        )));
    }
    let definition = match (RangeRule::define(text), parse(text)) {
        (Some(definition), _) => definition.map_err(|cause| refuse(&cause))?,
        (_, Some((_, Aging::Fading(states)))) if !(2..=MAX_STATES).contains(&states) => {
            return Err(refuse(&format!(
                "has {states} states, and Lifepool runs 2 to {MAX_STATES}"
            )));
        }
        (_, Some((shape, aging))) => shape.define(aging).map_err(refuse)?,
        _ => return Err(unsupported(text).map_or_else(|| unknown(&shown), refuse)),
    };
    if definition.name.len() > MAX_RULESTRING {
        return Err(refuse(&format!(
            "is longer than {MAX_RULESTRING} characters when it is spelt out"
        )));
    }
    Ok(match counts_of(&definition.name) {
        Some(counts) if definition.species.len() <= MAX_SPECIES => as_ruleset(definition, counts),
        _ => Compiled::of_family(definition.name.clone(), definition),
    })
}

fn unknown(shown: &str) -> Refusal {
    let names = catalog::titles().collect::<Vec<_>>().join(", ");
    BadRules.because(format!(
        "The rule {shown:?} is unknown{} Lifepool runs {names}, rulestrings such as B3/S23, \
         B2-a/S12 and 345/2/4, ruleset files, and Golly's .rule files.",
        spelling::ending(shown, catalog::titles())
    ))
}

/// Why a rule that other programs have built in is not run.
pub(crate) fn unsupported(text: &str) -> Option<&'static str> {
    let has_base = |suffix| {
        let base = without_suffix(text, suffix);
        base.is_some_and(|base| parse(catalog::source_of(base).unwrap_or(base)).is_some())
    };
    let is_triangular = ["L", "LE", "LV", "LI", "LO"].iter().any(|suffix| {
        without_suffix(text, suffix)
            .is_some_and(|base| base.starts_with(['B', 'b']) && base.contains('/'))
    });
    Some(match text {
        _ if has_base("Super") => "is a Super rule, which Lifepool does not run",
        _ if has_base("Investigator") || text == "StateInvestigator" => {
            "is an Investigator rule, which Lifepool does not run"
        }
        "JvN29" | "Nobili32" | "Hutton32" => {
            "is a von Neumann machine that is built into Golly. Lifepool runs it only from a .rule file"
        }
        _ if is_triangular => "has a triangular neighbourhood, which Lifepool does not run",
        _ if wolfram_number(text).is_some() => {
            "is odd, and only Wolfram's even rules leave empty space empty"
        }
        _ => return None,
    })
}

fn without_suffix<'a>(text: &'a str, suffix: &str) -> Option<&'a str> {
    let (base, end) = text.split_at_checked(text.len().checked_sub(suffix.len())?)?;
    end.eq_ignore_ascii_case(suffix).then_some(base)
}

/// The rule without its marks, if it is a History rule.
pub(crate) fn history_base(text: &str) -> Option<String> {
    let base = without_suffix(text, "History")?;
    parse_base(base).map(|shape| shape.name(Aging::Fading(2)))
}

fn parse_base(text: &str) -> Option<Shape> {
    let (shape, states) = parse_fading(catalog::source_of(text).unwrap_or(text))?;
    (states == 2).then_some(shape)
}

fn parse(text: &str) -> Option<(Shape, Aging)> {
    let marked =
        without_suffix(text, "History").and_then(parse_base).map(|it| (it.with_marks(), it));
    let fading = || parse_fading(text).map(|(shape, states)| (Aging::Fading(states), shape));
    marked.or_else(fading).map(|(aging, shape)| (shape, aging))
}

fn wolfram_number(text: &str) -> Option<u8> {
    text.strip_prefix(['W', 'w'])?.parse().ok()
}

/// Gives its number of states too.
fn parse_fading(text: &str) -> Option<(Shape, usize)> {
    if let Some(number) = wolfram_number(text) {
        return (number % 2 == 0).then(|| (Shape::of_wolfram(number), 2));
    }
    if let Some(code) = text.strip_prefix("MAP").or(text.strip_prefix("map")) {
        let (shape, rest) = Shape::of_map(code)?;
        return Some((shape, rest.strip_prefix('/').map_or(Some(2), |it| it.parse().ok())?));
    }
    let lower = text.to_ascii_lowercase().replace(' ', "").replace('_', "/") + "/";
    let suffixes = [("h/", Neighbourhood::Hexagonal), ("v/", Neighbourhood::VonNeumann)];
    let (suffix, on) =
        suffixes.into_iter().find(|it| lower.contains(it.0)).unwrap_or(("/", Neighbourhood::Moore));
    let lower = lower.replacen(suffix, "/", 1);
    let lower = &lower[..lower.len() - 1];
    let read = |starts: &[char], may_have_letters: bool| {
        let (birth, survival, states) = halves(lower, starts)?;
        let is_plain = birth.chars().chain(survival.chars()).all(|it| it.is_ascii_digit());
        Shape::of_halves(&birth, &survival, on)
            .filter(|_| is_plain || may_have_letters)
            .zip(Some(states))
    };
    // A `c` is one of Hensel's letters. It gives the states in `B2/S/C3`, `B2/SC3` and `b2sc3`.
    let may_give_states = text.contains('C') || !lower.contains('/');
    let with_states = may_give_states.then(|| read(&['b', 's', 'c', 'g'], false)).flatten();
    with_states
        .or_else(|| read(&['b', 's', 'g'], true))
        .or_else(|| read(&['b', 's', 'c', 'g'], false))
}

/// Birth, survival and the number of states. Each of `starts` begins a part, as a slash does.
fn halves(text: &str, starts: &[char]) -> Option<(String, String, usize)> {
    let states = |parts: &[&str]| match parts {
        [] => Some(2),
        [states] => states.trim_start_matches(['c', 'g']).parse().ok(),
        _ => None,
    };
    if !text.contains('b') {
        let parts: Vec<&str> = text.split('/').collect();
        let [survival, birth, rest @ ..] = parts.as_slice() else { return None };
        return Some(((*birth).into(), (*survival).into(), states(rest)?));
    }
    let spaced =
        starts.iter().fold(text.replace('/', " "), |text, it| text.replace(*it, &format!(" {it}")));
    let mut parts: Vec<&str> = spaced.split_whitespace().collect();
    // Catagolue puts the states first.
    if text.starts_with('g') {
        parts.rotate_left(1);
    }
    // Lettered halves come in either order.
    let (halves, rest) = parts.split_at(parts.len().min(2));
    let half = |letter| halves.iter().find_map(|half| half.strip_prefix(letter));
    let survival = if halves.len() == 1 { "" } else { half('s')? };
    Some((half('b')?.into(), survival.into(), states(rest)?))
}

/// Birth and survival, if a ruleset file could say the same as the rule of this name.
fn counts_of(name: &str) -> Option<[Counts; 2]> {
    let (birth, survival, _) = halves(&name.to_ascii_lowercase(), &['b', 's'])?;
    let counts = [Counts::from_digits(&birth)?, Counts::from_digits(&survival)?];
    (!counts[0].contains(0)).then_some(counts)
}

/// Such rules can be edited sentence by sentence, and mixed with other species.
fn as_ruleset(
    Definition { name, mut species, .. }: Definition,
    [birth, survival]: [Counts; 2],
) -> Compiled {
    let states = species.len();
    let rule_of = |state: usize| {
        let accepted = [birth, survival.others()].get(state).copied();
        let test =
            |accepted| CountTest { counted: SpeciesSet::of(1), among: Neighbours::ALL, accepted };
        let (to, when) = (((state + 1) % states) as u8, accepted.map(test).into_iter().collect());
        accepted.is_none_or(|it| !it.is_empty()).then_some(Rule {
            to,
            swap: None,
            when,
            odds: None,
        })
    };
    let rules: Vec<_> = (0..states).map(|state| Vec::from_iter(rule_of(state))).collect();
    let names: Vec<String> = species.iter().map(|it| it.name.clone()).collect();
    let written = |rule: &Rule| {
        let when = rule
            .when
            .iter()
            .map(|it| wire::Condition::builder().of(&names[1]).counts(it.accepted.text()).build());
        wire::Rule::builder().to(&names[usize::from(rule.to)]).when(when.collect()).build()
    };
    for (species, rules) in species.iter_mut().zip(&rules) {
        species.rules = rules.iter().map(written).collect();
    }
    let about = catalog::about(&name).unwrap_or(if states == 2 {
        "Cells are born and die by how many living neighbours they have."
    } else {
        "Cells are born and die by their living neighbours, and fade before they vanish."
    });
    let book = RuleBook::builder().name(&name).about(about).species(species).build();
    Compiled { source: name, book, rules, lines: Vec::new(), family: None }
}
