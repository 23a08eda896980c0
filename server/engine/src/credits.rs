//! The credit of the patterns in a scene. It is a part of the scene, so it is undone, saved, forked
//! and replayed together with their cells.

use std::sync::Arc;

use lifepool_protocol::common::area;
use lifepool_protocol::{Area, Credit, PlacedCredit};
use serde::{Deserialize, Serialize};

/// Beyond this many patterns, the earliest but the first is forgotten.
const MAX_PATTERNS: usize = 32;
/// Beyond this many bytes of comments, the earliest patterns keep only their names and authors.
const MAX_BYTES: usize = 32 * 1024;

/// Oldest first, and all inside the world. A clone is cheap.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(from = "Vec<PlacedCredit>", into = "Vec<PlacedCredit>")]
pub struct Credits(Arc<Vec<PlacedCredit>>);

impl From<Vec<PlacedCredit>> for Credits {
    fn from(placed: Vec<PlacedCredit>) -> Self {
        Self(placed.into())
    }
}

impl From<Credits> for Vec<PlacedCredit> {
    fn from(credits: Credits) -> Self {
        Arc::unwrap_or_clone(credits.0)
    }
}

impl Credits {
    /// Those of a world that is all one pattern, which lies in `area`.
    pub(crate) fn of_whole(credit: &Credit, area: Area) -> Self {
        let mut credits = Self::default();
        credits.add(credit, area, true);
        credits
    }

    /// For a copy of `part` of their world. A pattern that is alone there gives the copy its name.
    pub(crate) fn of_part(&self, part: Area) -> Self {
        Self::of_whole(&Credit::of_part(&self.0, part), Area { x: 0, y: 0, ..part })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What a file of all their cells says.
    pub(crate) fn of_all(&self) -> Credit {
        Credit::of_all(&self.0)
    }

    fn bytes(&self) -> usize {
        self.0.iter().flat_map(|it| &it.credit.comments).map(|it| it.len() + size_of_val(it)).sum()
    }

    fn add(&mut self, credit: &Credit, area: Area, is_main: bool) {
        if credit.is_empty() {
            return;
        }
        let placed = Arc::make_mut(&mut self.0);
        if let Some(same) = placed.iter_mut().find(|it| it.credit == *credit) {
            (same.area, same.is_main) = (area::around(same.area, area), same.is_main || is_main);
            return;
        }
        let new = PlacedCredit::builder().credit(credit.clone()).area(area).is_main(is_main);
        placed.push(new.build());
        if placed.len() > MAX_PATTERNS {
            placed.remove(1);
        }
        for earlier in 0..self.0.len() - 1 {
            if self.bytes() > MAX_BYTES {
                Arc::make_mut(&mut self.0)[earlier].credit.comments.clear();
            }
        }
    }

    /// Forgets those of which nothing is left when `area`, or all that is `outside` it, is emptied.
    fn erase(&mut self, area: Area, outside: bool) {
        Arc::make_mut(&mut self.0).retain(|it| match area::overlap(it.area, area) {
            inside if outside => inside.is_some(),
            inside => inside != Some(it.area),
        });
    }

    /// Moved by `by`, and without what then lies outside the `world`.
    pub(crate) fn moved(&self, by: [i32; 2], world: Area) -> Self {
        let inside = self.0.iter().cloned().filter_map(|mut it| {
            it.area = area::overlap(shifted(it.area, by), world)?;
            Some(it)
        });
        Vec::from_iter(inside).into()
    }
}

fn shifted(area: Area, [dx, dy]: [i32; 2]) -> Area {
    Area { x: area.x.saturating_add(dx), y: area.y.saturating_add(dy), ..area }
}

/// What one drawing does to a scene's credits.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct CreditChange {
    /// Each with whether it is what lies outside that is emptied.
    erased: Vec<(Area, bool)>,
    added: Credits,
}

impl CreditChange {
    /// For a world whose cells a pattern in `area` has just replaced.
    pub fn of_whole(credit: &Credit, area: Area) -> Self {
        Self { erased: Vec::new(), added: Credits::of_whole(credit, area) }
    }

    pub(crate) fn add(&mut self, credit: &Credit, area: Area, is_main: bool) {
        self.added.add(credit, area, is_main);
    }

    pub(crate) fn erase(&mut self, area: Area, outside: bool) {
        self.erased.push((area, outside));
        self.added.erase(area, outside);
    }

    pub(crate) fn bytes(&self) -> usize {
        size_of_val(&self.erased[..]) + self.added.bytes()
    }

    /// What it makes of the `credits` of a `world` whose cells have moved `by` since.
    pub(crate) fn applied(&self, credits: &Credits, by: [i32; 2], world: Area) -> Credits {
        let mut credits = credits.clone();
        self.erased.iter().for_each(|(area, outside)| credits.erase(shifted(*area, by), *outside));
        for it in self.added.moved(by, world).0.iter() {
            credits.add(&it.credit, it.area, it.is_main);
        }
        credits
    }
}
