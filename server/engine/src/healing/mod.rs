//! Makes a world grow back towards its home: the world as it would be if nobody had touched it.
//!
//! From the first edit on, the home is stepped beside the world, with the same dice. After each
//! step, the cells that have waited long enough are copied from it. Copying them in every
//! generation holds a flood back, and leaves guns and spaceships in phase. Once no cell waits, the
//! two are equal, and the home is dropped until the next edit.
//!
//! Stored histories replay through this folder, so what it computes never changes.

mod noise;
mod reach;
mod waits;

use lifepool_protocol::Refusal;
use lifepool_protocol::common::area;
use serde::{Deserialize, Serialize};

use crate::edit::{Edit, RulesChange};
use crate::place::Place;
use crate::scene::Scene;
use crate::stored::damaged;
use crate::world::World;
use reach::Reach;
use waits::{TICKS_A_SECOND, Waits};

/// In seconds: how long the world waits after all its cells were replaced, and after any other
/// change to the whole of it. Parts of it wait longer.
const WAIT_AFTER_NEW_CELLS: u8 = 30;
const WAIT_AFTER_OTHER_CHANGE: u8 = 3;
/// A faster world may not keep its speed, so it is timed as if it had this one.
const FASTEST: u64 = 1000;
/// Comparing this many tiles with the home's costs as much as stepping one.
const TILES_COMPARED: u64 = 32;

/// A change to whether and how a world heals.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum HealingEdit {
    /// Makes it heal, or gives it another home.
    Start {
        /// Its generation is ignored.
        home: Box<Scene>,
        /// The generations a second by which its waits are timed.
        speed: u32,
    },
    /// Leaves the cells as they are from now on.
    Stop,
    /// Times its waits by another speed.
    Speed(u32),
    /// Gives it the size, edges and rules of its home. No cell heals while those differ.
    RestoreLaws,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Healing {
    speed: u32,
    /// Nothing while the world is the same as its home.
    repair: Option<Repair>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Repair {
    #[serde(with = "crate::stored::as_scene")]
    home: World,
    /// Of the world's size.
    waits: Waits,
}

impl Scene {
    /// Which of `size`, `edges` and `rules` it does not share with `other`.
    #[doc(hidden)]
    pub fn laws_unlike(&self, other: &Self) -> impl Iterator<Item = &'static str> + use<> {
        let differences = [
            ("size", (self.grid.size(), self.origin) != (other.grid.size(), other.origin)),
            ("edges", self.laws.border() != other.laws.border()),
            ("rules", self.laws.rules.revision() != other.laws.rules.revision()),
        ];
        differences.into_iter().filter_map(|(name, differs)| differs.then_some(name))
    }
}

impl World {
    /// What it grows back towards, as of this generation, and the speed by which that is timed.
    #[doc(hidden)]
    pub fn home(&self) -> Option<(&Scene, u32)> {
        let Healing { speed, repair } = self.healing.as_deref()?;
        Some((repair.as_ref().map_or(&self.scene, |repair| &repair.home.scene), *speed))
    }

    /// Whether it heals, and may differ from its home.
    pub(crate) fn is_under_repair(&self) -> bool {
        self.healing.as_ref().is_some_and(|healing| healing.repair.is_some())
    }

    /// Adds to its generation and to its home's, and steps neither.
    pub(crate) fn skip(&mut self, generations: u64) {
        self.scene.generation = self.scene.generation.saturating_add(generations);
        if let Some(Healing { repair: Some(repair), .. }) = self.healing.as_deref_mut() {
            repair.home.skip(generations);
        }
    }

    /// From the parts of a checkpoint.
    pub(crate) fn resume(scene: Scene, healing: Option<Box<Healing>>) -> Result<Self, Refusal> {
        let repair = healing.as_ref().and_then(|healing| healing.repair.as_ref());
        if repair.is_some_and(|repair| !repair.waits.fits(scene.grid.size())) {
            return Err(damaged("a checkpoint's healing does not fit its cells"));
        }
        Ok(Self { healing, ..scene.into() })
    }

    /// The edit that does to its home what `edit` is about to do to the world, if that sets the
    /// size, the edges or the rules.
    pub(crate) fn same_for_home(&self, edit: &Edit) -> Option<Edit> {
        let (home, speed) = self.home().filter(|_| {
            matches!(
                edit,
                Edit::Resize { .. }
                    | Edit::Edges(_)
                    | Edit::ShiftedEdges(..)
                    | Edit::Rules(_)
                    | Edit::Restore(_)
            )
        })?;
        let mut home = Self::from(home.clone());
        home.change_scene(self.scene.origin, edit);
        Some(Edit::Healing(HealingEdit::Start { home: home.scene.into(), speed }))
    }

    /// The edit that gives another world the home of this one, or none.
    pub(crate) fn same_healing(&self) -> Edit {
        let start =
            |(home, speed): (&Scene, u32)| HealingEdit::Start { home: home.clone().into(), speed };
        Edit::Healing(self.home().map_or(HealingEdit::Stop, start))
    }

    /// Returns the work that it took.
    pub(crate) fn change_healing(&mut self, edit: &HealingEdit) -> u64 {
        match edit {
            HealingEdit::Start { home, speed } => {
                let home = Scene { generation: self.scene.generation, ..(**home).clone() };
                let old = self.healing.take().and_then(|healing| healing.repair);
                let repair = (home != self.scene).then(|| Repair {
                    home: home.into(),
                    waits: old.map_or_else(|| Waits::none(self.scene.grid.size()), |it| it.waits),
                });
                self.healing = Some(Healing { speed: *speed, repair }.into());
                return self.wait_everywhere(WAIT_AFTER_NEW_CELLS);
            }
            HealingEdit::Stop => self.healing = None,
            HealingEdit::Speed(speed) => self.healing.iter_mut().for_each(|it| it.speed = *speed),
            HealingEdit::RestoreLaws => {
                let Some((home, _)) = self.home() else { return 0 };
                let home = home.clone();
                let (rules, species_ids) = (home.laws.rules.clone(), home.species_ids());
                for edit in [
                    Edit::Resize { size: home.grid.size(), offset: [0, 0] },
                    Edit::of_border(home.laws.border()),
                    Edit::Rules(RulesChange { rules, species_ids }.into()),
                ] {
                    self.change_scene(home.origin, &edit);
                }
                return self.wait_everywhere(WAIT_AFTER_OTHER_CHANGE);
            }
        }
        0
    }

    /// As [`World::change_scene`], in a world that heals. Returns the work that this adds.
    pub(crate) fn change_scene_for_a_while(&mut self, origin: [i32; 2], edit: &Edit) -> u64 {
        let Some(mut healing) = self.healing.take() else { return 0 };
        let repair = healing.repair.get_or_insert_with(|| Repair {
            home: Self { walls: Vec::new(), ..self.clone() },
            waits: Waits::none(self.scene.grid.size()),
        });
        let offset = self.scene.offset_from(origin);
        let work = Reach::of(edit, offset, &self.scene).map(|reach| reach.delay(&mut repair.waits));
        self.change_scene(origin, edit);
        self.healing = Some(healing);
        work.unwrap_or_else(|| match edit {
            Edit::Replace(_) | Edit::Restore(_) => self.wait_everywhere(WAIT_AFTER_NEW_CELLS),
            _ => self.wait_everywhere(WAIT_AFTER_OTHER_CHANGE),
        })
    }

    fn wait_everywhere(&mut self, seconds: u8) -> u64 {
        let Some(Healing { repair: Some(repair), .. }) = self.healing.as_deref_mut() else {
            return 0;
        };
        repair.waits.extend_all(self.scene.grid.size(), seconds);
        self.scene.grid.stored_tiles() as u64
    }

    /// Follows each step. Returns the work that it took.
    pub(crate) fn heal(&mut self) -> u64 {
        let Self { scene, stepper, healing: Some(healing), .. } = self else { return 0 };
        let Some(Repair { home, waits }) = &mut healing.repair else { return 0 };
        let mut work = home.step() + scene.grid.stored_tiles() as u64 / TILES_COMPARED;
        let speed = u64::from(healing.speed).clamp(1, FASTEST);
        let ticks_until = |generation: u64| generation * u64::from(TICKS_A_SECOND) / speed;
        let ticks = ticks_until(scene.generation) - ticks_until(scene.generation - 1);
        let is_over = ticks > 0 && !waits.count_down(ticks as u8);
        if scene.laws_unlike(&home.scene).next().is_some() {
            return work;
        }
        // An endless world heals only within its size.
        for place in Place::all_in(area::whole(scene.grid.size())) {
            let (own, wanted) = (scene.grid.at(place), home.scene.grid.at(place));
            if own == wanted {
                continue;
            }
            work += 1;
            let due = waits.cells_due(place.corner());
            if let Some(healed) = own.overlaid(wanted, &due, scene.grid.extent(place)) {
                scene.grid.set(place, healed);
                stepper.wake_around(&scene.grid, place, scene.laws.edges);
            }
        }
        if is_over {
            healing.repair = None;
        }
        work
    }
}
