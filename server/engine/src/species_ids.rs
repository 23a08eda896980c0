//! Gives each species an id that lasts across changes of rules.
//!
//! A species' number and name may change, and its id does not. So a stroke is still of brick when
//! it is replayed without the change of rules that came before it.

use lifepool_protocol::{ErrorCode, Refusal, Renaming};

use crate::edit::{Edit, RulesChange};
use crate::hash::hash;
use crate::rules::Ruleset;
use crate::scene::Scene;
use crate::species::{MAX_STATES, SpeciesMap};

/// Nothing if every number stays. An id that `to` lacks becomes empty space.
pub(crate) fn species_map(from: &[u32], to: &[u32]) -> Option<SpeciesMap> {
    let target = |number: usize| {
        to.iter().position(|id| Some(id) == from.get(number)).filter(|_| number > 0)
    };
    (!to.starts_with(from)).then(|| std::array::from_fn(|number| target(number).unwrap_or(0) as u8))
}

impl Ruleset {
    /// What each species becomes under `next`: the one of its name after `renamings`, or else 0.
    /// It tells of the first 16.
    pub fn heirs_in(&self, next: &Self, renamings: &[Renaming]) -> [u8; 16] {
        let all = self.all_heirs_in(next, renamings);
        std::array::from_fn(|species| all[species])
    }

    /// As [`Ruleset::heirs_in`], for every species.
    pub fn all_heirs_in(&self, next: &Self, renamings: &[Renaming]) -> [u8; MAX_STATES] {
        let (old, new) = (&self.palette().species, &next.palette().species);
        let mut map = [0; MAX_STATES];
        for (target, species) in map.iter_mut().zip(old).skip(1) {
            let renamed = renamings.iter().find(|it| it.from == species.name).map(|it| &it.to);
            let is_displaced = renamings.iter().any(|it| it.to == species.name);
            let name = renamed.or((!is_displaced).then_some(&species.name));
            *target = new.iter().position(|other| Some(&other.name) == name).unwrap_or(0) as u8;
        }
        // A rulestring has no names of its own, and its living cells are any ruleset's first.
        if !(self.has_own_names() && next.has_own_names()) && map[1] == 0 && !map.contains(&1) {
            map[1] = 1;
        }
        map
    }
}

impl Scene {
    /// By species' number.
    pub(crate) fn species_ids(&self) -> Vec<u32> {
        let by_name =
            || self.laws.rules.palette().species.iter().map(|it| hash(&it.name) as u32).collect();
        self.species_ids.clone().unwrap_or_else(by_name)
    }

    /// The edit that gives it other rules, under which cells are as [`Ruleset::heirs_in`] says.
    pub fn change_of_rules(&self, rules: Ruleset, renamings: &[Renaming]) -> Result<Edit, Refusal> {
        let (old, map) = (self.species_ids(), self.laws.rules.all_heirs_in(&rules, renamings));
        let mut ids = Vec::new();
        for (number, species) in (0..=u8::MAX).zip(&rules.palette().species) {
            let mut sources = old.iter().zip(map).filter(|(_, target)| *target == number);
            let mut fresh = (0..).map(|more| (hash(&species.name) as u32).wrapping_add(more));
            let id = sources.next().map(|(id, _)| *id);
            if number > 0 && sources.next().is_some() {
                return Err(ErrorCode::BadRules
                    .because(format!("Two species cannot both become {:?}.", species.name)));
            }
            ids.extend(id.or_else(|| fresh.find(|id| !old.contains(id) && !ids.contains(id))));
        }
        Ok(Edit::Rules(RulesChange { rules, species_ids: ids }.into()))
    }
}
