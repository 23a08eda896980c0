//! What rules come to where only empty space and one species meet.

use super::{Counts, Rule};

/// The numbers of neighbours with which a cell of that species is born, and lives on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LifeLike {
    pub(crate) birth: Counts,
    pub(crate) survival: Counts,
}

impl LifeLike {
    pub(crate) const LIFE: Self = Self { birth: Counts::span(3, 3), survival: Counts::span(2, 3) };

    /// Nothing if chance, a direction or another species comes into it. `rules` are by species.
    pub(super) fn of(species: u8, rules: &[Vec<Rule>]) -> Option<Self> {
        let lives = |subject: u8, count: u8| {
            let around =
                std::array::from_fn(|at| if at < usize::from(count) { species } else { 0 });
            let mut own = rules.get(usize::from(subject))?.iter();
            match own.find(|it| it.is_directional() || it.holds_with(around)) {
                None => Some(subject == species),
                Some(rule) if rule.is_directional() => None,
                Some(&Rule { to, odds: None, .. }) if to == 0 || to == species => Some(to != 0),
                Some(_) => None,
            }
        };
        let counts = |subject| {
            (0..=8).try_fold(Counts::EMPTY, |all, count| {
                Some(if lives(subject, count)? {
                    all.with(Counts::span(count, count))
                } else {
                    all
                })
            })
        };
        (species != 0).then_some(Self { birth: counts(0)?, survival: counts(species)? })
    }

    /// As Golly spells it.
    pub(super) fn rulestring(self) -> String {
        format!("B{}/S{}", self.birth.digits(), self.survival.digits())
    }
}
