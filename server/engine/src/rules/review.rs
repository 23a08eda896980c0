//! What the editor and `lifepool rules check` say of a ruleset.

use lifepool_protocol::{Finding, RuleBook};

use super::reach::{self, Reach};
use super::{Ruleset, file, limits, writer};

/// A ruleset as a file, and all that is wrong with it.
#[non_exhaustive]
pub struct Review {
    /// The text whose lines the findings name.
    pub toml: String,
    /// The rules, or their first error.
    pub outcome: Result<Ruleset, Finding>,
    /// What is probably a mistake.
    pub warnings: Vec<Finding>,
}

impl Review {
    /// Of whatever [`Ruleset::parse`] reads.
    pub fn of_text(text: &str) -> Self {
        if Ruleset::is_file(text) {
            return Self::of_file(text.as_bytes());
        }
        match Ruleset::parse(text) {
            Ok(rules) if Ruleset::is_file(rules.source()) => {
                Self::of_file(rules.source().as_bytes())
            }
            Ok(rules) if rules.family().is_some() => {
                Self { toml: rules.source().into(), outcome: Ok(rules), warnings: Vec::new() }
            }
            Ok(rules) => {
                Self { toml: writer::write(rules.book()), outcome: Ok(rules), warnings: Vec::new() }
            }
            Err(why) => Self {
                toml: text.into(),
                outcome: Err(Finding::builder().message(why.message).build()),
                warnings: Vec::new(),
            },
        }
    }

    /// Of a ruleset file.
    pub fn of_file(bytes: &[u8]) -> Self {
        let toml = limits::text_of(bytes).unwrap_or_default();
        let outcome = Ruleset::from_new_file(bytes);
        let warnings = outcome.as_ref().map_or(Vec::new(), Ruleset::warnings);
        Self { toml, outcome, warnings }
    }

    /// Of the file that `book` makes. It gets another name if its own stands for other rules.
    pub fn of_book(book: &RuleBook) -> Self {
        let mut book = book.clone();
        if Ruleset::from_toml(writer::write(&book).as_bytes())
            .is_ok_and(|rules| rules.has_borrowed_name())
        {
            book.name = format!("{:.32} variant", book.name);
        }
        let mut review = Self::of_file(writer::write(&book).as_bytes());
        if let Err(error) = &mut review.outcome
            && let Some(line) = error.line
            && let Some(&(Some((species, rule)), _)) = writer::lines(&book).get(line as usize - 1)
        {
            (error.species, error.rule) = (Some(species as u32), rule.map(|rule| rule as u32));
        }
        review
    }
}

impl Ruleset {
    /// Patterns that it exports would be run under other rules.
    fn has_borrowed_name(&self) -> bool {
        let name = &self.palette().name;
        self.family().is_none()
            && !Self::is_file(name)
            && Self::parse(name).is_ok_and(|it| it.family().is_some() || it.0.rules != self.0.rules)
    }

    fn warnings(&self) -> Vec<Finding> {
        let mut warnings = Vec::new();
        if self.has_borrowed_name() {
            let name = &self.palette().name;
            let message = format!(
                "The name {name:?} stands for other rules, so exported patterns would be misread."
            );
            warnings.push(Finding::builder().message(message).build());
        }
        for (species, (rules, lines)) in self.0.rules.iter().zip(&self.0.lines).enumerate() {
            let reaches = reach::of(rules, self.0.rules.len());
            for (index, ((rule, line), reach)) in rules.iter().zip(lines).zip(reaches).enumerate() {
                let why = match reach {
                    Reach::Impossible => "no eight neighbours meet all its conditions",
                    Reach::Shadowed => "wherever it holds, an earlier rule fires first",
                    Reach::Reached if rule.odds == Some(0) => "its chance is 0",
                    Reach::Reached => continue,
                };
                let name = &self.palette().species[species].name;
                let sentence = format!("rule {} of {name:?} can never fire: {why}.", index + 1);
                let mut warning = file::finding(*line, &sentence);
                (warning.species, warning.rule) = (Some(species as u32), Some(index as u32));
                warnings.push(warning);
            }
        }
        warnings
    }
}
