//! Which species is which, across changes of rules.
//!
//! A species' number and name may change, and its kind does not. So a stroke is still of brick when
//! it is replayed without the change of rules that came before it.

use lifepool_protocol::{ErrorCode, Refusal, Renaming};

use crate::edit::{Edit, NewLaw};
use crate::hash::hash;
use crate::rules::Ruleset;
use crate::scene::Scene;
use crate::species::{Heirs, MAX_SPECIES};

/// Nothing if every number stays. A kind that `to` lacks becomes empty space.
pub(crate) fn heirs(from: &[u32], to: &[u32]) -> Option<Heirs> {
    let heir = |number: usize| {
        to.iter().position(|kind| Some(kind) == from.get(number)).filter(|_| number > 0)
    };
    (!to.starts_with(from)).then(|| std::array::from_fn(|number| heir(number).unwrap_or(0) as u8))
}

impl Ruleset {
    /// What each species becomes under `next`: its namesake, after `renamings`, or else 0.
    pub fn heirs_in(&self, next: &Self, renamings: &[Renaming]) -> [u8; 16] {
        let (old, new) = (&self.palette().species, &next.palette().species);
        let mut heirs = [0; MAX_SPECIES];
        for (heir, species) in heirs.iter_mut().zip(old).skip(1) {
            let renamed = renamings.iter().find(|it| it.from == species.name).map(|it| &it.to);
            let is_displaced = renamings.iter().any(|it| it.to == species.name);
            let name = renamed.or((!is_displaced).then_some(&species.name));
            *heir = new.iter().position(|other| Some(&other.name) == name).unwrap_or(0) as u8;
        }
        // A rulestring has no names of its own, and its living cells are any ruleset's first.
        if (self.is_rulestring() || next.is_rulestring()) && heirs[1] == 0 && !heirs.contains(&1) {
            heirs[1] = 1;
        }
        heirs
    }
}

impl Scene {
    /// By species' number.
    pub(crate) fn kinds(&self) -> Vec<u32> {
        let by_name =
            || self.laws.rules.palette().species.iter().map(|it| hash(&it.name) as u32).collect();
        self.kinds.clone().unwrap_or_else(by_name)
    }

    /// The edit that gives it other rules, under which cells are as [`Ruleset::heirs_in`] says.
    pub fn change_of_rules(&self, rules: Ruleset, renamings: &[Renaming]) -> Result<Edit, Refusal> {
        let (old, heirs) = (self.kinds(), self.laws.rules.heirs_in(&rules, renamings));
        let mut kinds = Vec::new();
        for (number, species) in (0..).zip(&rules.palette().species) {
            let mut forebears = old.iter().zip(heirs).filter(|(_, heir)| *heir == number);
            let mut fresh = (0..).map(|more| (hash(&species.name) as u32).wrapping_add(more));
            let kind = forebears.next().map(|(kind, _)| *kind);
            if number > 0 && forebears.next().is_some() {
                return Err(ErrorCode::BadRules
                    .because(format!("Two species cannot both become {:?}.", species.name)));
            }
            kinds.extend(
                kind.or_else(|| fresh.find(|kind| !old.contains(kind) && !kinds.contains(kind))),
            );
        }
        Ok(Edit::Rules(NewLaw { rules, kinds }.into()))
    }
}
