//! What a pattern file says besides its cells.

use lifepool_protocol::{Refusal, codec::rle_rule_name};

use crate::rules::Ruleset;

#[derive(Clone, Debug, Default)]
pub(super) struct Metadata {
    pub(super) name: Option<String>,
    pub(super) rule: Option<String>,
    /// The rule's suffix.
    pub(super) surface: Option<String>,
    /// The top left of the box, counted from the middle of the surface.
    pub(super) position: Option<[i32; 2]>,
}

/// Rules that are Life with marks on its cells: the odd states are alive.
const MARKED_LIFE: [&str; 2] = ["LifeHistory", "LifeSuper"];

impl Metadata {
    pub(super) fn is_marked_life(&self) -> bool {
        self.rule
            .iter()
            .any(|rule| MARKED_LIFE.iter().any(|marked| marked.eq_ignore_ascii_case(rule)))
    }

    pub(super) fn rules(&self) -> Result<Ruleset, Refusal> {
        Ruleset::parse(self.rule.as_deref().filter(|_| !self.is_marked_life()).unwrap_or("Life"))
    }

    /// A header takes only some characters, and an unknown name must not become a known one by that.
    pub(super) fn rule_to_write(&self) -> Option<&str> {
        let rule = self.rule.as_deref().filter(|_| !self.is_marked_life())?;
        let written = Self { rule: Some(rle_rule_name(rule)), ..Self::default() };
        Some(if self.rules().is_err() && written.rules().is_ok() { "unknown" } else { rule })
    }

    pub(super) fn set_rule(&mut self, text: &str) {
        let (rule, surface) = text.split_once(':').unwrap_or((text, ""));
        let given =
            |text: &str| Some(format!("{:.60}", text.trim())).filter(|text| !text.is_empty());
        (self.rule, self.surface) = (given(rule), given(surface));
    }
}
