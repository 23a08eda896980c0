//! What a pattern file says besides its cells.

use lifepool_protocol::{Credit, Refusal, codec::rle_rule_name};

use super::blocks::coordinates;
use crate::rules::Ruleset;

#[derive(Clone, Debug, Default)]
pub(super) struct Metadata {
    pub(super) credit: Credit,
    pub(super) rule: Option<String>,
    /// The rule is Life with marks on its cells: the odd states are alive.
    pub(super) is_marked_life: bool,
    /// The rule's suffix.
    pub(super) surface: Option<String>,
    /// The top left of the box, counted from the middle of the surface.
    pub(super) position: Option<[i32; 2]>,
    /// Sentences, at most one of each kind.
    pub(super) warnings: Vec<String>,
}

const MARKED_LIFE: [&str; 2] = ["LifeHistory", "LifeSuper"];

impl Metadata {
    /// Takes from a comment what it says of rule or position.
    pub(super) fn read_comment(&mut self, line: &str) {
        let after = |prefixes: &[&str]| {
            prefixes.iter().find_map(|prefix| line.strip_prefix(prefix)).map(str::trim)
        };
        if let Some(rule) = after(&["#R ", "#r ", "!Rule:"]) {
            // In old RLE files, `#R` gives a position.
            if coordinates(rule).is_none() {
                self.set_rule(rule);
            }
        } else if let Some(fields) = after(&["#CXRLE"]) {
            let position = fields.split_whitespace().find_map(|field| field.strip_prefix("Pos="));
            position.and_then(coordinates).inspect(|place| self.set_position(*place));
        }
    }

    pub(super) fn set_position(&mut self, place: [i64; 2]) {
        self.position = Some(place.map(|along| along.clamp(-1 << 20, 1 << 20) as i32));
    }

    pub(super) fn set_rule(&mut self, text: &str) {
        let (rule, surface) = text.split_once(':').unwrap_or((text, ""));
        let given =
            |text: &str| Some(format!("{:.60}", text.trim())).filter(|text| !text.is_empty());
        (self.rule, self.surface) = (given(rule), given(surface));
    }

    /// A player's own `rules` keep all their states, whatever they are called.
    pub(super) fn recognise_marks(&mut self, rules: Option<&Ruleset>) {
        self.is_marked_life = self.rule.as_ref().is_some_and(|rule| {
            MARKED_LIFE.iter().any(|marked| marked.eq_ignore_ascii_case(rule))
                && rules.is_none_or(|rules| rle_rule_name(&rules.palette().name) != *rule)
        });
    }

    /// Warns if one of the `others` that the text gives is not the rule that was taken.
    pub(super) fn warn_if_overruled<'a>(&mut self, others: impl Iterator<Item = &'a str>) {
        let Some(taken) = &self.rule else { return };
        let mut others = others.filter_map(|rule| rule.split(':').next());
        let differs = |other: &&str| {
            other != taken && Ruleset::parse(other).is_ok_and(|other| self.rules() != Ok(other))
        };
        if let Some(other) = others.find(differs) {
            let warning = format!("The text gives two rules, {taken} and {other:.60}.");
            self.warnings.push(format!("{warning} The pattern was read as {taken}."));
        }
    }

    pub(super) fn rules(&self) -> Result<Ruleset, Refusal> {
        Ruleset::parse(self.rule.as_deref().filter(|_| !self.is_marked_life).unwrap_or("Life"))
    }

    /// A header takes only some characters, and an unknown name must not become a known one by that.
    pub(super) fn rule_to_write(&self) -> Option<&str> {
        let rule = self.rule.as_deref().filter(|_| !self.is_marked_life)?;
        let mut written = Self { rule: Some(rle_rule_name(rule)), ..Self::default() };
        written.recognise_marks(None);
        Some(if self.rules().is_err() && written.rules().is_ok() { "unknown" } else { rule })
    }
}
