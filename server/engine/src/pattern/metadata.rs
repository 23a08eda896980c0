//! What a pattern file says besides its cells.

use std::sync::{Arc, OnceLock};

use lifepool_protocol::{Credit, Refusal, codec::rle_rule_name};

use super::Macrocell;
use super::blocks::coordinates;
use crate::families::is_rule_file_name;
use crate::rules::{MAX_RULESTRING, Ruleset, history_base, unsupported};

type RuleFile = (String, OnceLock<Result<Ruleset, Refusal>>);

#[derive(Clone, Debug, Default)]
pub(super) struct Metadata {
    pub(super) credit: Credit,
    pub(super) rule: Option<String>,
    /// The `.rule` file that came with it. It is compiled only if it is asked for.
    rule_file: Option<Arc<RuleFile>>,
    /// The rule is this one with marks on its cells, which are left out: the odd states are alive.
    pub(super) base_rule: Option<String>,
    /// It is from an odd generation.
    pub(super) is_odd: bool,
    /// The rule's suffix.
    pub(super) surface: Option<String>,
    /// The top left of the box, counted from the middle of the surface.
    pub(super) position: Option<[i32; 2]>,
    pub(super) macrocell: Option<Arc<Macrocell>>,
    /// Its header gives a side as 0.
    pub(super) lacks_size: bool,
    /// Sentences, at most one of each kind.
    pub(super) warnings: Vec<String>,
}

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
            let field = |name| fields.split_whitespace().find_map(|it| it.strip_prefix(name));
            field("Pos=").and_then(coordinates).inspect(|place| self.set_position(*place));
            field("Gen=").inspect(|generation| self.set_generation(generation));
        } else if let Some(generation) = after(&["#G "]) {
            self.set_generation(generation);
        }
    }

    /// It may have any number of digits.
    fn set_generation(&mut self, digits: &str) {
        self.is_odd = digits.ends_with(['1', '3', '5', '7', '9']);
    }

    pub(super) fn set_position(&mut self, place: [i64; 2]) {
        self.position = Some(place.map(|along| along.clamp(-3 << 29, 3 << 29) as i32));
    }

    pub(super) fn set_rule(&mut self, text: &str) {
        let (rule, surface) = text.split_once(':').unwrap_or((text, ""));
        let most = MAX_RULESTRING + 1;
        let given =
            |text: &str| Some(format!("{:.most$}", text.trim())).filter(|text| !text.is_empty());
        (self.rule, self.surface) = (given(rule), given(surface));
    }

    /// A player's own `rules` keep all their states, whatever they are called.
    pub(super) fn recognise_marks(&mut self, rules: Option<&Ruleset>) {
        let has_marks = rules.is_some_and(|it| it.palette().family.as_deref() == Some("marks"));
        self.base_rule = self.rule.as_deref().and_then(|rule| match rule {
            _ if rules.is_some_and(|it| it.palette().rle_name() == rule) => None,
            _ if rule.eq_ignore_ascii_case("LifeSuper") => Some("B3/S23".into()),
            _ => history_base(rule).filter(|_| !has_marks),
        });
    }

    /// Keeps the one of `files`, which are names and texts, that is the pattern's rule.
    pub(super) fn take_rule_file(&mut self, files: &[(&str, &str)]) {
        let is_named =
            |name: &str| self.rule.as_ref().is_none_or(|it| it.eq_ignore_ascii_case(name));
        if let Some((name, text)) = files.iter().find(|(name, _)| is_named(name)) {
            self.rule.get_or_insert_with(|| (*name).into());
            self.rule_file = Some(Arc::new(((*text).into(), OnceLock::new())));
        }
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
        if let (None, Some((text, rules))) = (&self.base_rule, self.rule_file.as_deref()) {
            return rules.get_or_init(|| Ruleset::parse(text)).clone();
        }
        let name = self.base_rule.as_ref().or(self.rule.as_ref());
        Ruleset::parse(name.map_or("Life", String::as_str)).map_err(|why| {
            match self.missing_rule() {
                Some(name) if unsupported(name).is_none() => why
                    .error
                    .because(format!("{} This pattern needs the file {name}.rule.", why.message)),
                _ => why,
            }
        })
    }

    pub(super) fn has_rule_file(&self) -> bool {
        self.rule_file.is_some()
    }

    pub(super) fn missing_rule(&self) -> Option<&str> {
        let name =
            self.rule.as_deref().filter(|_| self.base_rule.is_none() && self.rule_file.is_none());
        name.filter(|name| is_rule_file_name(name) && Ruleset::parse(name).is_err())
    }

    /// A header takes only some characters, and an unknown name must not become a known one by that.
    pub(super) fn rule_to_write(&self) -> Option<String> {
        let rule = self.rule.as_deref()?;
        let name = match self.rules() {
            Ok(rules) if self.base_rule.is_some() || rules.family().is_some() => {
                return Some(rules.palette().rle_name());
            }
            Ok(_) => return Some(rle_rule_name(rule)),
            Err(_) if self.missing_rule().is_some_and(|it| !it.ends_with('.')) => rule.into(),
            Err(_) => rle_rule_name(rule),
        };
        let mut written = Self { rule: Some(name), ..Self::default() };
        written.recognise_marks(None);
        if written.rules().is_ok() { Some("unknown".into()) } else { written.rule }
    }
}
