//! Life-like and Generations rulestrings, such as `B3/S23` and `345/2/4`.

use lifepool_protocol::{
    self as wire, ErrorCode::BadRules, Material, Refusal, RuleBook, SpeciesRules,
};

use super::{Compiled, CountTest, Counts, Neighbours, Rule, catalog, spelling};
use crate::species::{MAX_SPECIES, SpeciesSet};

struct Rulestring {
    birth: Counts,
    survival: Counts,
    /// Beyond two, a cell that does not survive fades through the further states.
    states: usize,
}

pub(super) fn compile(text: &str) -> Result<Compiled, Refusal> {
    let shown: String = text.chars().take(40).collect();
    let parsed = parse(text).ok_or_else(|| {
        let names = catalog::titles().collect::<Vec<_>>().join(", ");
        BadRules.because(format!(
            "The rule {shown:?} is unknown{} Lifepool runs {names}, Life-like rules such as \
             B3/S23, Generations rules such as 345/2/4, and ruleset files.",
            spelling::ending(&shown, catalog::titles())
        ))
    })?;
    if !(2..=MAX_SPECIES).contains(&parsed.states) {
        let states = parsed.states;
        return Err(BadRules.because(format!(
            "The rule {shown:?} has {states} states, and Lifepool runs 2 to {MAX_SPECIES}."
        )));
    }
    if parsed.birth.contains(0) {
        return Err(BadRules.because(format!(
            "The rule {shown:?} gives birth with no neighbours (B0), which Lifepool does not run."
        )));
    }
    Ok(parsed.compile())
}

fn parse(text: &str) -> Option<Rulestring> {
    let text = text.to_ascii_lowercase().replace(' ', "");
    let (survival, birth, states) = if text.contains('b') {
        // Lettered halves come in either order, and the slashes are optional.
        let mut spaced = text.replace(['/', '_'], " ");
        for letter in ["b", "s", "c", "g"] {
            spaced = spaced.replace(letter, &format!(" {letter}"));
        }
        let parts: Vec<&str> = spaced.split_whitespace().collect();
        let (halves, rest) = parts.split_at(parts.len().min(2));
        let half = |letter| halves.iter().find_map(|half| half.strip_prefix(letter));
        let survival = if halves.len() == 1 { "" } else { half('s')? };
        let states: Vec<_> = rest.iter().map(|part| part.trim_start_matches(['c', 'g'])).collect();
        (Counts::from_digits(survival)?, Counts::from_digits(half('b')?)?, state_count(&states)?)
    } else {
        let parts: Vec<&str> = text.split('/').collect();
        let [survival, birth, rest @ ..] = parts.as_slice() else { return None };
        (Counts::from_digits(survival)?, Counts::from_digits(birth)?, state_count(rest)?)
    };
    Some(Rulestring { birth, survival, states })
}

fn state_count(parts: &[&str]) -> Option<usize> {
    match parts {
        [] => Some(2),
        [states] => states.parse().ok(),
        _ => None,
    }
}

impl Rulestring {
    /// As Golly spells it.
    fn name(&self) -> String {
        let (birth, survival) = (self.birth.digits(), self.survival.digits());
        match self.states {
            2 => format!("B{birth}/S{survival}"),
            states => format!("{survival}/{birth}/{states}"),
        }
    }

    fn rules(&self, state: usize) -> Vec<Rule> {
        let to = ((state + 1) % self.states) as u8;
        let accepted = match state {
            0 => self.birth,
            1 => self.survival.others(),
            _ => return vec![Rule { to, swap: None, when: Vec::new(), odds: None }],
        };
        let when = vec![CountTest { counted: SpeciesSet::of(1), among: Neighbours::ALL, accepted }];
        if accepted.is_empty() {
            Vec::new()
        } else {
            vec![Rule { to, swap: None, when, odds: None }]
        }
    }

    /// A state's name, colour and description.
    fn look(&self, state: usize) -> (String, String, &'static str) {
        match state {
            0 => ("void".into(), "#0e1016".into(), "Empty space. Paint with it to erase."),
            1 => (
                "alive".into(),
                "#ebeef5".into(),
                "Is born, lives on or dies by how many of its eight neighbours are alive.",
            ),
            _ => {
                let fade =
                    |from: usize, to: usize| from - (from - to) * (state - 2) / (self.states - 2);
                let color =
                    format!("#{:02x}{:02x}{:02x}", fade(90, 40), fade(160, 36), fade(255, 96));
                (
                    format!("dying{}", state - 1),
                    color,
                    "A cell that has died and is fading. Nothing is born here until it is gone.",
                )
            }
        }
    }

    fn compile(&self) -> Compiled {
        let looks: Vec<_> = (0..self.states).map(|state| self.look(state)).collect();
        let rules: Vec<_> = (0..self.states).map(|state| self.rules(state)).collect();
        let names: Vec<&str> = looks.iter().map(|(name, ..)| name.as_str()).collect();
        let about = if self.states == 2 {
            "Cells are born and die by how many living neighbours they have."
        } else {
            "Cells are born and die by their living neighbours, and fade before they vanish."
        };
        let about = catalog::about(&self.name()).unwrap_or(about);
        let written = |rule: &Rule| {
            let when = rule.when.iter().map(|it| {
                wire::Condition::builder().of(names[1]).counts(it.accepted.text()).build()
            });
            wire::Rule::builder().to(names[usize::from(rule.to)]).when(when.collect()).build()
        };
        let entries = looks.iter().zip(&rules).map(|((name, color, about), rules)| {
            let material = if name == names[1] { Material::Life } else { Material::Flat };
            let species = SpeciesRules::builder().name(name).color(color).about(*about);
            species.material(material).rules(rules.iter().map(written).collect()).build()
        });
        let book =
            RuleBook::builder().name(self.name()).about(about).species(entries.collect()).build();
        Compiled { source: self.name(), book, rules, lines: Vec::new() }
    }
}
