//! A jump is worked out on a copy of the world, and changes the world only when it has arrived.

use indicatif::HumanCount;
use lifepool_engine::{Edit, FastForward, HashLife, Overflow, World};
use lifepool_protocol::limits::MAX_GENERATION;
use lifepool_protocol::{ErrorCode, Refusal};

use super::command::Requester;
use super::context::Context;
use super::requirements::Effect;
use crate::config::limit_note;

/// About half a minute, while other commands wait.
const MAX_WORK: u64 = 1 << 25;
/// After this part of that, a jump that has no shortcut to hope for is judged by its pace.
const TRIAL_PART: u64 = 16;

pub(super) struct Jump {
    world: World,
    fast: FastForward,
    generations: u64,
    done: u64,
    work: u64,
    effect: Effect,
}

impl Jump {
    pub(super) fn new(generations: u64, effect: Effect, room: &Context) -> Result<Self, Refusal> {
        let world = room.world.timeline.world().clone();
        let most = MAX_GENERATION.saturating_sub(world.generation());
        if !(1..=most).contains(&generations) {
            let message = format!("A jump here is 1 to {most} generations, not {generations}.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
        let fast = FastForward::new(room.services.config.limits.endless_bytes());
        Ok(Self { world, fast, generations, done: 0, work: 0, effect })
    }

    /// It ends when either the generations or the work are used up.
    pub(super) fn percent(&self) -> u8 {
        (100 * self.done / self.generations).max(100 * self.work / MAX_WORK).min(99) as u8
    }

    pub(super) fn text(&self) -> String {
        format!("Jumping {} ahead", self.distance())
    }

    fn distance(&self) -> String {
        let unit = if self.generations == 1 { "generation" } else { "generations" };
        format!("{} {unit}", HumanCount(self.generations))
    }

    pub(super) fn bytes(&self) -> usize {
        self.fast.bytes() + self.world.grid().bytes()
    }

    /// Returns whether it has arrived.
    pub(super) fn advance(&mut self, by: &Requester, room: &mut Context) -> Result<bool, Refusal> {
        let before = room.budget;
        let leap =
            self.fast.advance(&mut self.world, self.generations - self.done, &mut room.budget);
        (self.done, self.work) = (self.done + leap.generations, self.work + before - room.budget);
        if let Some(overflow) = leap.overflow {
            return Err(self.too_far(
                &match overflow {
                    Overflow::TooFar => "some cells would fly beyond this world's reach".into(),
                    Overflow::TooMany => {
                        let limit = limit_note(
                            "max-endless-mib",
                            room.services.config.limits.max_endless_mib,
                        );
                        format!("the world would outgrow its memory {limit}")
                    }
                },
                self.done,
            ));
        }
        if self.done == self.generations {
            return self.arrive(by, room).map(|()| true);
        }
        let expected = self.done.saturating_mul(MAX_WORK / self.work.max(1));
        let is_hopeless = self.work > MAX_WORK / TRIAL_PART
            && !HashLife::runs(&self.world.laws().rules, self.world.grid())
            && expected < self.generations / 4;
        match is_hopeless || self.work > MAX_WORK {
            true => Err(self.too_far("it would take too long", expected.max(self.done))),
            false => Ok(false),
        }
    }

    fn too_far(&self, cause: &str, possible: u64) -> Refusal {
        // Two digits, since it is an estimate.
        let unit = 10u64.pow(possible.max(10).ilog10() - 1);
        let advice = match possible / unit * unit {
            0 => String::new(),
            possible => format!(" Try {} generations or fewer.", HumanCount(possible)),
        };
        ErrorCode::OutOfRange.because(format!("That jump was not made: {cause}.{advice}"))
    }

    fn arrive(&self, by: &Requester, room: &mut Context) -> Result<(), Refusal> {
        let (scene, present) = (self.world.scene(), room.world.present());
        let more = scene.grid.bytes().saturating_sub(present.grid.bytes()) as u64;
        let more = if scene.grid.is_endless() { more } else { 0 };
        room.services.capacity.admit_growth(room.world.creator, room.usage(), more)?;
        room.world.timeline.skip_to(scene.generation);
        let text = format!("jumped {} ahead", self.distance());
        room.edit(by, self.effect, Edit::Restore(scene.clone().into()), &text)?;
        room.world.timeline.checkpoint();
        Ok(())
    }
}
