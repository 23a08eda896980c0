//! From what somebody asks for to what happens.

use std::time::Instant;

use lifepool_engine::{Edit, Patch, Pattern};
use lifepool_protocol::codec::TILE_SIDE;
use lifepool_protocol::limits::MAX_STEP;
use lifepool_protocol::{ErrorCode, Intent, Notice, NoticeKind, PlayerId, Refusal, Role};

use super::{Pace, Reply, Room};
use crate::access::Visitor;
use crate::{names, settings};

/// Beyond this many waiting orders, new ones are refused.
const MAX_ORDERS: usize = 1024;
/// The most tiles times generations in one step: some tens of seconds, while other orders wait.
const MAX_STEP_WORK: u32 = 1 << 24;
/// What an edit counts for in a turn's budget.
const EDIT_WORK: u64 = 32;

/// A change that somebody asks for.
pub(crate) enum Action {
    Intent(Intent),
    /// Replaces the cells with a pattern.
    Replace(Pattern),
}

pub(super) enum Origin {
    Member { player: PlayerId, seq: u32 },
    Http(Reply<u64>),
}

/// A permitted action that waits for those before it.
pub(super) struct Order {
    visitor: Visitor,
    origin: Origin,
    stage: Stage,
}

enum Stage {
    Waiting(Action),
    Stepping { left: u32 },
    Done,
}

impl Room {
    pub(super) fn order(&mut self, visitor: Visitor, action: Action, origin: Origin) {
        if let Err(refusal) = visitor.permit(Role::Editor) {
            self.answer(origin, Err(refusal));
        } else if self.orders.len() >= MAX_ORDERS {
            let message =
                format!("{MAX_ORDERS} changes to this world are waiting. Try again soon.");
            self.answer(origin, Err(ErrorCode::Busy.because(message)));
        } else {
            self.orders.push_back(Order { visitor, origin, stage: Stage::Waiting(action) });
        }
    }

    pub(super) fn carry_out_orders(&mut self, budget: &mut u64, now: Instant) {
        while *budget > 0
            && let Some(mut order) = self.orders.pop_front()
        {
            match self.advance(&mut order, budget, now) {
                Ok(Stage::Done) => self.answer(order.origin, Ok(())),
                Ok(stage) => self.orders.push_front(Order { stage, ..order }),
                Err(refusal) => self.answer(order.origin, Err(refusal)),
            }
        }
    }

    fn advance(
        &mut self,
        order: &mut Order,
        budget: &mut u64,
        now: Instant,
    ) -> Result<Stage, Refusal> {
        match std::mem::replace(&mut order.stage, Stage::Done) {
            Stage::Waiting(action) => {
                *budget = budget.saturating_sub(EDIT_WORK);
                self.begin(action, order, now)
            }
            Stage::Stepping { left: 0 } | Stage::Done => Ok(Stage::Done),
            Stage::Stepping { left } => {
                self.step(budget);
                Ok(Stage::Stepping { left: left - 1 })
            }
        }
    }

    fn begin(&mut self, action: Action, order: &Order, now: Instant) -> Result<Stage, Refusal> {
        match action {
            Action::Intent(Intent::Paint(paint)) => {
                self.edit(&Edit::Paint(Patch::stroke(&paint, &self.world)?));
            }
            Action::Intent(Intent::Clear) => {
                self.edit(&Edit::Clear);
                self.announce(order, NoticeKind::Cleared, "cleared the world");
            }
            Action::Replace(pattern) => {
                let grid = pattern.centred_in(self.world.grid().size())?;
                self.world.laws().admit(&grid)?;
                self.edit(&Edit::Replace(grid));
                self.announce(order, NoticeKind::Replaced, "replaced the cells");
            }
            Action::Intent(Intent::Pause { paused }) => self.set_paused(paused, order, now),
            Action::Intent(Intent::Speed { speed }) => self.set_speed(speed, order, now)?,
            Action::Intent(Intent::Step { generations }) => {
                return Ok(Stage::Stepping { left: self.checked_step(generations)? });
            }
            Action::Intent(_) => {
                return Err(ErrorCode::Malformed.because("This server does not know that intent."));
            }
        }
        Ok(Stage::Done)
    }

    fn edit(&mut self, edit: &Edit) {
        self.world.apply(edit);
        self.audience.world_changed();
    }

    fn set_paused(&mut self, paused: bool, order: &Order, now: Instant) {
        if std::mem::replace(&mut self.settings.paused, paused) != paused {
            self.pace = Pace::new(self.settings.speed, now);
            match paused {
                true => self.announce(order, NoticeKind::Paused, "paused the world"),
                false => self.announce(order, NoticeKind::Resumed, "resumed the world"),
            }
        }
    }

    fn set_speed(&mut self, speed: u32, order: &Order, now: Instant) -> Result<(), Refusal> {
        if std::mem::replace(&mut self.settings.speed, settings::checked_speed(speed)?) != speed {
            self.pace = Pace::new(speed, now);
            self.announce(order, NoticeKind::Speed, &format!("set the speed to {speed} a second"));
        }
        Ok(())
    }

    fn checked_step(&self, generations: u32) -> Result<u32, Refusal> {
        let size = self.world.grid().size();
        let tiles = size.width.div_ceil(TILE_SIDE) * size.height.div_ceil(TILE_SIDE);
        let most = MAX_STEP.min(MAX_STEP_WORK / tiles);
        if (1..=most).contains(&generations) {
            return Ok(generations);
        }
        let message =
            format!("A step in this world is 1 to {most} generations, not {generations}.");
        Err(ErrorCode::OutOfRange.because(message))
    }

    fn announce(&mut self, order: &Order, kind: NoticeKind, text: &str) {
        let player = match order.origin {
            Origin::Member { player, .. } => Some(player),
            Origin::Http(_) => None,
        };
        let name = player.and_then(|player| self.audience.name(player));
        let name = name.unwrap_or_else(|| names::made_up(order.visitor.author));
        let notice = Notice::builder().maybe_player(player).name(name).kind(kind).text(text);
        self.audience.announce(notice.build());
    }

    fn answer(&mut self, origin: Origin, outcome: Result<(), Refusal>) {
        match (origin, outcome) {
            (Origin::Member { player, seq }, Ok(())) => self.audience.confirm(player, seq),
            (Origin::Member { player, seq }, Err(why)) => {
                self.audience.refuse(player, Some(seq), why)
            }
            (Origin::Http(reply), outcome) => {
                _ = reply.send(outcome.map(|()| self.world.generation()));
            }
        }
    }
}
