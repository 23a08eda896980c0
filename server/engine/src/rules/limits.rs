//! The limits on new rulesets. Stored ones are not held to them, so they can be tightened.

use lifepool_protocol::Finding;
use lifepool_protocol::limits::{
    MAX_ALL_CONDITIONS, MAX_CHANCE_RULES, MAX_CONDITIONS, MAX_GROUPS, MAX_RULE_FILE_BYTES,
    MAX_RULE_NAME, MAX_RULE_SENTENCE, MAX_RULES,
};

use super::file::{Fault, File, Text, fault};
use crate::families::is_rule_file;

const MAX_BYTES: usize = 48 * 1024;

/// Decodes a file, unless it is too long.
pub(super) fn text_of(file: &[u8]) -> Result<String, Finding> {
    // Every encoding takes at most two bytes for a character of ASCII.
    let text = crate::encoding::decode_text(&file[..file.len().min(2 * MAX_RULE_FILE_BYTES + 4)]);
    let (kind, length, most) = match is_rule_file(&text) {
        true => ("A rule file", text.len(), MAX_RULE_FILE_BYTES),
        false => ("A ruleset", file.len(), MAX_BYTES),
    };
    if length > most {
        let message = format!("{kind} may be {} KiB long at most.", most / 1024);
        return Err(Finding::builder().message(message).build());
    }
    Ok(text.into())
}

/// The limits on rules and conditions keep a step within a known multiple of what `classic` costs.
pub(super) fn check(file: &File) -> Result<(), Fault> {
    check_name(&file.name)?;
    check_description(&file.about)?;
    if let Some(extra) = file.groups.keys().nth(MAX_GROUPS) {
        return Err(fault(extra, format!("a ruleset may have {MAX_GROUPS} groups at most")));
    }
    file.groups.keys().try_for_each(check_name)?;
    let mut conditions = 0;
    for species in &file.species {
        check_name(&species.name)?;
        check_description(&species.about)?;
        let mut chances = 0;
        for (index, entry) in species.rules.iter().enumerate() {
            let rule = entry.get_ref();
            let own = rule.conditions().len();
            check_description(&rule.why)?;
            chances += rule.chance.iter().filter(|chance| *chance.get_ref() < 1.0).count();
            conditions += own + rule.swap.iter().len();
            for (count, most, holder, what) in [
                (index + 1, MAX_RULES, "a species", "rules at most"),
                (chances, MAX_CHANCE_RULES, "a species", "rules with a chance at most"),
                (own, MAX_CONDITIONS, "a rule", "conditions at most"),
                (conditions, MAX_ALL_CONDITIONS, "a ruleset", "conditions in all"),
            ] {
                if count > most {
                    return Err(fault(entry, format!("{holder} may have {most} {what}")));
                }
            }
        }
    }
    Ok(())
}

fn check_name(text: &Text) -> Result<(), Fault> {
    let (name, length) = (text.get_ref(), text.get_ref().chars().count());
    if name.trim().is_empty() || length > MAX_RULE_NAME || name.contains(char::is_control) {
        return Err(fault(text, format!("a name is 1 to {MAX_RULE_NAME} characters on one line")));
    }
    Ok(())
}

fn check_description(text: &Option<Text>) -> Result<(), Fault> {
    let too_long = text.as_ref().filter(|text| text.get_ref().chars().count() > MAX_RULE_SENTENCE);
    let message = || format!("a description may have {MAX_RULE_SENTENCE} characters at most");
    too_long.map_or(Ok(()), |text| Err(fault(text, message())))
}
