//! A world and the people in it.
//!
//! A room has no clock or socket of its own. It is handed commands and the time, and puts messages
//! into its members' outboxes; [`task`] drives it.

mod actions;
mod audience;
mod feed;
mod member;
mod outbox;
mod pace;
mod task;

use std::collections::VecDeque;
use std::time::Instant;

use lifepool_engine::World;
use lifepool_protocol::{ErrorCode, PlayerId, Refusal, Request, WorldInfo, WorldStatus};
use tokio::sync::oneshot;

use crate::access::Visitor;
use crate::settings::Settings;
pub(crate) use actions::Action;
use actions::{Order, Origin};
use audience::Audience;
pub(crate) use outbox::{Inbox, Outbox};
use pace::Pace;
pub(crate) use task::{RoomHandle, Seat};

/// The work of one turn, in tiles stepped: some tens of milliseconds. Between turns the room
/// hears its players and sends frames.
const TURN_BUDGET: u64 = 8192;

type Reply<T> = oneshot::Sender<Result<T, Refusal>>;

enum Command {
    Join {
        id: PlayerId,
        visitor: Visitor,
        name: String,
        outbox: Outbox,
    },
    Leave(PlayerId),
    Request(PlayerId, Request),
    /// A member sent something that could not be read.
    Refuse {
        player: PlayerId,
        seq: Option<u32>,
        refusal: Refusal,
    },
    /// Answered with the generation, once it is done.
    Act(Visitor, Action, Reply<u64>),
    Look(Reply<Glimpse>),
}

/// A world as it was at one moment, for slow work outside its room.
pub(crate) struct Glimpse {
    pub(crate) status: WorldStatus,
    pub(crate) world: World,
}

pub(crate) struct Room {
    id: String,
    settings: Settings,
    world: World,
    pace: Pace,
    audience: Audience,
    /// What has been asked for and is not done yet, oldest first.
    orders: VecDeque<Order>,
}

impl Room {
    pub(crate) fn new(id: String, settings: Settings, world: World, now: Instant) -> Self {
        let (pace, audience) = (Pace::new(settings.speed, now), Audience::new(now));
        Self { id, settings, world, pace, audience, orders: VecDeque::new() }
    }

    /// Takes the commands in, does a bounded amount of work, and tells everyone what is new.
    fn turn(&mut self, commands: impl IntoIterator<Item = Command>, now: Instant) {
        commands.into_iter().for_each(|command| self.hear(command));
        let mut budget = TURN_BUDGET;
        self.carry_out_orders(&mut budget, now);
        // However many orders wait, time gets its share.
        budget = budget.max(1);
        while !self.settings.paused && budget > 0 && self.pace.take_generation(now) {
            self.step(&mut budget);
        }
        self.audience.update(&self.info(), &self.world, now);
    }

    /// When the next turn is due, if no command comes before.
    fn next_turn(&self, now: Instant) -> Option<Instant> {
        let orders = (!self.orders.is_empty()).then_some(now);
        let generation = (!self.settings.paused).then(|| self.pace.next_turn(now));
        [orders, generation, self.audience.next_update()].into_iter().flatten().min()
    }

    fn step(&mut self, budget: &mut u64) {
        *budget = budget.saturating_sub(self.world.step());
        self.audience.world_changed();
    }

    fn hear(&mut self, command: Command) {
        match command {
            Command::Join { id, visitor, name, outbox } => {
                self.audience.join(id, visitor, name, outbox)
            }
            Command::Leave(player) => self.audience.leave(player),
            Command::Request(player, request) => self.hear_member(player, request),
            Command::Refuse { player, seq, refusal } => self.audience.refuse(player, seq, refusal),
            Command::Act(visitor, action, reply) => {
                self.order(visitor, action, Origin::Http(reply))
            }
            Command::Look(reply) => {
                _ = reply.send(Ok(Glimpse { status: self.status(), world: self.world.clone() }));
            }
        }
    }

    fn hear_member(&mut self, player: PlayerId, request: Request) {
        let Some(visitor) = self.audience.visitor(player) else { return };
        let audience = &mut self.audience;
        let outcome = match request {
            Request::Submit(submit) => {
                let origin = Origin::Member { player, seq: submit.seq };
                return self.order(visitor, Action::Intent(submit.intent), origin);
            }
            Request::Cursor { at } => audience.point(player, at, self.world.grid().size()),
            Request::Rename { name } => audience.rename(player, &name),
            Request::Ack { frame } => return audience.acknowledge(player, frame),
            Request::Resync => {
                tracing::debug!(world = self.id, "a replica disagreed");
                return audience.resync(player);
            }
            Request::Ping => return audience.pong(player),
            _ => Err(ErrorCode::Malformed.because("That message is not expected now.")),
        };
        if let Err(refusal) = outcome {
            audience.refuse(player, None, refusal);
        }
    }

    fn info(&self) -> WorldInfo {
        let (laws, size) = (self.world.laws(), self.world.grid().size());
        WorldInfo::builder()
            .id(&self.id)
            .name(&self.settings.name)
            .width(size.width)
            .height(size.height)
            .rules(&laws.rules.palette().name)
            .edges(laws.edges)
            .seed(laws.seed)
            .speed(self.settings.speed)
            .lagging(self.pace.is_lagging())
            .paused(self.settings.paused)
            .access(self.settings.access)
            .build()
    }

    fn status(&self) -> WorldStatus {
        let names = self.world.laws().rules.palette().species.iter().map(|kind| kind.name.clone());
        WorldStatus::builder()
            .info(self.info())
            .generation(self.world.generation())
            .players(self.audience.len() as u32)
            .population(names.zip(self.world.grid().population()).collect())
            .build()
    }
}
