//! Changing the rules of a live world.

use lifepool_engine::Ruleset;
use lifepool_protocol::{ErrorCode, NewRules, NoticeKind, Refusal};

use super::Room;
use super::orders::Asker;
use crate::rule_drafts::revision_of;

impl Room {
    pub(super) fn change_rules(
        &mut self,
        wish: NewRules,
        asker: &Asker,
        budget: &mut u64,
    ) -> Result<(), Refusal> {
        let (rules, old) = (Ruleset::parse(&wish.rules)?, &self.present().laws.rules);
        if wish.base.is_some_and(|base| base != revision_of(old)) {
            let message =
                "Somebody else has changed the rules since you began. Look at theirs first.";
            return Err(ErrorCode::Conflict.because(message));
        }
        if rules == *old && wish.renamings.is_empty() {
            return Ok(());
        }
        let text = match &rules.palette().name {
            name if *name == old.palette().name => "changed the rules".into(),
            name => format!("changed the rules to “{name}”"),
        };
        let edit = self.present().change_of_rules(rules, &wish.renamings)?;
        self.sweep(edit, asker, NoticeKind::Rules, &text, budget);
        Ok(())
    }
}
