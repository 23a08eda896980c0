//! A world and the people in it.
//!
//! A room has no clock or socket of its own. It is handed commands and the time, puts messages into
//! its members' outboxes, and hands out commits. Its [`keeper`] drives it.

mod actions;
mod audience;
mod bounds;
mod chat;
mod feed;
mod flow;
mod ghosts;
mod handle;
mod head;
mod held;
mod job;
mod keeper;
mod ledger;
mod member;
mod moderation;
mod orders;
mod outbox;
mod pace;
mod permissions;
mod posted;
mod receipts;
mod reports;
#[cfg(any(test, fuzzing))]
pub(crate) mod rig;
mod rules;
mod saves;
mod services;
#[cfg(test)]
mod simulation;
mod subscription;

use std::collections::VecDeque;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Instant;

use lifepool_engine::{Timeline, World};
use lifepool_protocol::{ErrorCode, Event, PlayerId, Refusal, Request, Role};
use tokio::sync::oneshot;

use crate::access::{Door, Visitor};
use crate::limits::naming;
use crate::settings::Settings;
use crate::unix_time;
pub(crate) use actions::Action;
use audience::Audience;
pub(crate) use bounds::memory_for;
use chat::Chat;
pub(crate) use ghosts::PREVIEW_RUNS;
use ghosts::{Purpose, Wishes};
pub(crate) use handle::{RoomHandle, Seat};
pub(crate) use head::Head;
use held::HeldPatterns;
use job::Job;
pub(crate) use keeper::report_damage;
use ledger::Ledger;
pub(crate) use member::Arrival;
use orders::Order;
pub(crate) use outbox::Inbox;
use outbox::Outbox;
use pace::Pace;
pub(crate) use posted::{Condition, Posted};
use receipts::Receipts;
use reports::Reports;
use saves::Saves;
pub(crate) use services::Services;
pub(crate) use subscription::Subscription;

type Reply<T> = oneshot::Sender<Result<T, Refusal>>;
type Question = Box<dyn FnOnce(Result<&mut Room, Refusal>) + Send>;

enum Command {
    Join(PlayerId, Arrival, Outbox),
    Leave(PlayerId),
    Request(PlayerId, Request),
    /// A member sent something that could not be read.
    Refuse {
        player: PlayerId,
        seq: Option<u32>,
        refusal: Refusal,
    },
    /// Answered with the generation, once it is done and saved.
    Act(Visitor, Action, Reply<u64>),
    Ask(Question),
    /// Unlike the others, it is no visit: it keeps no world loaded.
    Thumbnail(Reply<bytes::Bytes>),
}

impl Command {
    /// Answers it without a room.
    fn fail(self, why: Refusal) {
        match self {
            Self::Join(_, _, outbox) => outbox.close(why),
            Self::Act(_, _, reply) => _ = reply.send(Err(why)),
            Self::Ask(question) => question(Err(why)),
            Self::Thumbnail(reply) => _ = reply.send(Err(why)),
            Self::Leave(_) | Self::Request(..) | Self::Refuse { .. } => {}
        }
    }
}

pub(crate) struct Room {
    id: String,
    door: Arc<Door>,
    settings: Settings,
    creator: Option<IpAddr>,
    timeline: Timeline,
    saves: Saves,
    chat: Chat,
    receipts: Receipts,
    pace: Pace,
    audience: Audience,
    /// What has been asked for and is not begun yet, oldest first.
    orders: VecDeque<Order>,
    /// An order that takes more than one turn. Time and most other orders wait for it.
    job: Option<Job>,
    wishes: Wishes,
    held: HeldPatterns,
    ledger: Ledger,
    reports: Reports,
    services: Services,
    /// The time of this turn.
    now: Instant,
    last_visit: Instant,
    /// The same in seconds since 1970, which outlasts the process.
    visited_at: u64,
}

/// What a world has besides its timeline.
pub(crate) struct Charter {
    pub(crate) id: String,
    pub(crate) door: Arc<Door>,
    pub(crate) settings: Settings,
    pub(crate) creator: Option<IpAddr>,
}

impl Room {
    /// A room of which nothing is stored yet.
    pub(crate) fn new(charter: Charter, world: World, services: &Services, now: Instant) -> Self {
        Self::around(Timeline::new(world), charter, services, now)
    }

    /// It blocks. A world that cannot be read whole is an error, never an emptier world.
    fn load(id: &str, services: &Services, now: Instant) -> Result<Self, Refusal> {
        let head = Head::read(&services.storage, id)?;
        let timeline = head.read_timeline(&services.storage, id)?;
        let Head { keys, standings, settings, creator, saves, receipts, chat, .. } = head;
        let charter =
            Charter { id: id.into(), door: Door { keys, standings }.into(), settings, creator };
        let ledger = Ledger::holding(head.timeline, &saves, now);
        let (job, visited_at) = (Job::owing(head.owed_generations), head.last_visit);
        let room = Self::around(timeline, charter, services, now);
        Ok(Self { saves, receipts, chat, ledger, job, visited_at, ..room })
    }

    fn around(timeline: Timeline, charter: Charter, services: &Services, now: Instant) -> Self {
        let Charter { id, door, settings, creator } = charter;
        Self {
            pace: Pace::new(settings.speed, now),
            id,
            door,
            settings,
            creator,
            timeline,
            saves: Saves::default(),
            chat: Chat::default(),
            receipts: Receipts::default(),
            audience: Audience::new(services.metrics.clone(), now),
            orders: VecDeque::new(),
            job: None,
            wishes: Wishes::default(),
            held: HeldPatterns::default(),
            ledger: Ledger::empty(now),
            reports: Reports::default(),
            services: services.clone(),
            now,
            last_visit: now,
            visited_at: unix_time(),
        }
    }

    /// Takes the commands in, does a bounded amount of work, and tells everyone what is new.
    fn turn(&mut self, commands: impl IntoIterator<Item = Command>, now: Instant) {
        self.now = now;
        commands.into_iter().for_each(|command| self.hear(command));
        let turn_budget = self.services.turn_budget;
        let mut budget = turn_budget;
        self.carry_out_orders(&mut budget);
        // However many orders wait, time gets its share.
        budget = budget.max(1);
        while self.is_running() && budget > 0 && self.pace.take_generation(now) {
            self.step(&mut budget);
        }
        self.draw_ghosts(turn_budget);
        self.audience.replay_pasts(&self.timeline, turn_budget);
        self.audience.update(&self.info(), &self.timeline, &self.saves, &self.chat, now);
    }

    fn is_running(&self) -> bool {
        !self.settings.paused && self.job.is_none()
    }

    fn has_work(&self) -> bool {
        self.job.is_some()
            || !self.orders.is_empty()
            || !self.wishes.is_empty()
            || self.audience.is_replaying()
    }

    /// When the next turn is due, if no command comes before.
    fn next_turn(&self) -> Option<Instant> {
        let work = self.has_work().then_some(self.now);
        let generation = self.is_running().then(|| self.pace.next_turn(self.now));
        let deadlines =
            [work, generation, self.audience.next_update(), self.next_commit(), self.next_status()];
        deadlines.into_iter().flatten().min()
    }

    /// Since when nobody has needed it, if that is so and unloading it would lose nothing.
    fn unneeded_since(&self) -> Option<Instant> {
        let is_needed = self.audience.len() > 0 || self.has_work() || self.settings.keep_running;
        (!is_needed && self.ledger.trouble().is_none()).then_some(self.last_visit)
    }

    fn step(&mut self, budget: &mut u64) {
        *budget = budget.saturating_sub(self.timeline.step());
        self.changed();
    }

    fn changed(&mut self) {
        self.audience.world_changed();
        self.reports.outdate();
    }

    fn hear(&mut self, command: Command) {
        if !matches!(command, Command::Thumbnail(_)) {
            (self.last_visit, self.visited_at) = (self.now, unix_time());
        }
        match command {
            Command::Thumbnail(reply) => _ = reply.send(Ok(self.thumbnail())),
            Command::Join(id, arrival, outbox) => match self.seat(arrival) {
                Ok(arrival) => {
                    let muted = self.door.is_muted(&arrival.visitor);
                    self.audience.join(id, arrival, muted, outbox);
                }
                Err(why) => outbox.close(why),
            },
            Command::Leave(player) => {
                self.audience.leave(player);
                self.ledger.forget(player);
            }
            Command::Request(player, request) => {
                self.hear_member(player, request);
                self.audience.catch_up(player);
            }
            Command::Refuse { player, seq, refusal } => self.audience.refuse(player, seq, refusal),
            Command::Act(visitor, action, reply) => {
                self.order(Order::over_http(visitor, action, reply, &self.audience))
            }
            Command::Ask(question) => question(Ok(self)),
        }
    }

    fn seat(&self, arrival: Arrival) -> Result<Arrival, Refusal> {
        let (visitor, most) = (self.admit(&arrival.visitor.caller)?, self.services.max_players);
        if visitor.role < Role::Host && self.audience.len() >= most as usize {
            let message = format!("This world is full {}.", naming("max-players", most));
            return Err(ErrorCode::Full.because(message).retry_in(10));
        }
        Ok(Arrival { visitor, ..arrival })
    }

    fn hear_member(&mut self, player: PlayerId, request: Request) {
        let Some(member) = self.audience.member(player) else { return };
        let size = self.timeline.world().grid().size();
        let outcome = match request {
            Request::Submit(submit) => return self.order(Order::from_member(member, submit)),
            Request::Cursor { at } => self.audience.point(player, at, size),
            Request::Looking { at } => self.audience.look(player, at),
            Request::Follow { player: leader } => return self.audience.follow(player, leader),
            Request::Population => return self.audience.count_cells_for(player),
            Request::Preview { id, figures } => {
                return self.wishes.add(player, Purpose::Preview { id }, figures);
            }
            Request::Draft { figures } => return self.wishes.add(player, Purpose::Draft, figures),
            Request::Rename { name } => self.audience.rename(player, &name),
            Request::Subscribe { windows } => self.audience.subscribe(player, &windows),
            // The seat has noted it, and passes it on only to have a skipped member caught up.
            Request::Ack { .. } => return,
            Request::Resync => {
                self.services.metrics.resyncs.increment(1);
                return self.audience.resync(player);
            }
            Request::Rewind { to } => {
                let (capacity, memory) = (&self.services.capacity, memory_for(size));
                let has_room = capacity.admit_growth(self.creator, self.usage(), memory);
                self.audience.rewind(player, to, size, has_room)
            }
            Request::History => {
                let history = self.history_message();
                return self.audience.pass_on(player, history);
            }
            Request::Ping => return self.audience.tell(player, &Event::Pong),
            _ => Err(ErrorCode::Malformed.because("That message is not expected now.")),
        };
        if let Err(refusal) = outcome {
            self.audience.refuse(player, None, refusal);
        }
    }
}
