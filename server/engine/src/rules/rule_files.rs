//! Compiles each `.rule` file once, since every checkpoint of a world holds its text again.

use std::sync::{Arc, Mutex, PoisonError, Weak};

use lifepool_protocol::Finding;

use super::{Compiled, Derived, Ruleset};
use crate::families::read_rule_file;

/// Those that something holds, and no others for long.
static IN_USE: Mutex<Vec<(Weak<Compiled>, Weak<Derived>)>> = Mutex::new(Vec::new());

pub(super) fn compile(source: &str) -> Result<Ruleset, Finding> {
    let in_use = || IN_USE.lock().unwrap_or_else(PoisonError::into_inner);
    let held = |it: &(Weak<_>, Weak<_>)| Some(Ruleset(it.0.upgrade()?, it.1.upgrade()?));
    if let Some(rules) = in_use().iter().filter_map(held).find(|it| it.source() == source) {
        return Ok(rules);
    }
    let rules = Ruleset::from_compiled(Compiled::of_family(source.into(), read_rule_file(source)?));
    let mut in_use = in_use();
    in_use.retain(|(compiled, _)| compiled.strong_count() > 0);
    in_use.push((Arc::downgrade(&rules.0), Arc::downgrade(&rules.1)));
    Ok(rules)
}
