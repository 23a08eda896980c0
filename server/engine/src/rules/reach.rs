//! Finds the rules that can never fire, by trying every kind of neighbourhood.
//!
//! It does not try where the neighbours lie, so a rule that depends on that gets the benefit of the doubt.

use std::collections::BTreeSet;

use super::{CountTest, Rule};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Reach {
    /// No eight neighbours meet its conditions.
    Impossible,
    /// Wherever it holds, an earlier rule is certain to fire.
    Shadowed,
    Reached,
}

struct Search<'a> {
    rules: &'a [Rule],
    /// For each kind of neighbour, which of all the rules' conditions count it.
    kinds: Vec<Vec<bool>>,
    /// For each of those conditions, among the neighbours that are placed so far.
    counts: Vec<usize>,
    found: Vec<Reach>,
}

/// `rules` are those of one species, in a ruleset that has `species` of them.
pub(super) fn of(rules: &[Rule], species: usize) -> Vec<Reach> {
    let conditions: Vec<&CountTest> = rules.iter().flat_map(|rule| &rule.when).collect();
    // Species that every condition treats alike are one kind.
    let kind =
        |species: usize| conditions.iter().map(|it| it.counted.contains(species as u8)).collect();
    let kinds = Vec::from_iter(BTreeSet::<Vec<bool>>::from_iter((0..species).map(kind)));
    let mut search = Search {
        rules,
        kinds,
        counts: vec![0; conditions.len()],
        found: vec![Reach::Impossible; rules.len()],
    };
    search.place(8, 0);
    search.found
}

impl Search<'_> {
    fn place(&mut self, neighbours: usize, first_kind: usize) {
        if neighbours == 0 {
            return self.judge();
        }
        for kind in first_kind..self.kinds.len() {
            if self.found.iter().all(|reach| *reach == Reach::Reached) {
                return;
            }
            self.counts
                .iter_mut()
                .zip(&self.kinds[kind])
                .for_each(|(count, is)| *count += usize::from(*is));
            self.place(neighbours - 1, kind);
            self.counts
                .iter_mut()
                .zip(&self.kinds[kind])
                .for_each(|(count, is)| *count -= usize::from(*is));
        }
    }

    fn judge(&mut self) {
        let (mut counts, mut reach) = (&self.counts[..], Reach::Reached);
        for (rule, found) in self.rules.iter().zip(&mut self.found) {
            let (own, rest) = counts.split_at(rule.when.len());
            counts = rest;
            // Of `count` such neighbours, so many may be among those that the condition looks at.
            let may_hold = |(condition, count): (&CountTest, &usize)| {
                let seen = condition.among.len();
                (count.saturating_sub(8 - seen)..=seen.min(*count))
                    .any(|count| condition.accepted.contains(count))
            };
            if rule.when.iter().zip(own).all(may_hold) {
                *found = reach.max(*found);
                if rule.odds.is_none() && !rule.is_directional() {
                    reach = Reach::Shadowed;
                }
            }
        }
    }
}
