//! A loaded world with its members: passes each message to the part that it is for.

mod questions;
mod time;

use bytes::Bytes;
use lifepool_protocol::{
    ErrorCode, Event, PlayerId, Refusal, Request, Role, WorldInfo, WorldStatus, encode,
};
use tokio::time::Instant;

use super::cached::Cached;
use super::commands::{Action, CommandQueue, Context, HeldPatterns, Requester, usage};
use super::members::{JoinRequest, Members};
use super::pace::Pace;
use super::persistence::{self, Persistence, Reply};
use super::previews::{PreviewQueue, Purpose};
use super::referee::Referee;
use super::restoration::Restoration;
use super::services::Services;
use super::world::WorldState;
use crate::access::{Caller, Visitor};
use crate::config::limit_note;
use crate::limits::Usage;
use crate::store::Commit;
use crate::stream::{ClientStream, LinkId, Outbox};
use crate::util::unix_time;

type Question = Box<dyn FnOnce(Result<&mut Room, Refusal>) + Send>;

pub(super) enum Message {
    Join(PlayerId, JoinRequest, Outbox),
    Leave(PlayerId),
    Request(PlayerId, Request),
    /// A node that follows the world asks for itself.
    FromNode(LinkId, Request),
    /// A member sent something that could not be read, perhaps as a numbered submission.
    Refuse(PlayerId, Option<u32>, Refusal),
    /// Answered with the generation, once it is done and saved.
    Act(Visitor, Action, Reply<u64>),
    Ask(Question),
    /// Unlike the others, it is no visit: it keeps no world loaded.
    Thumbnail(Reply<Bytes>),
}

impl Message {
    /// Answers it without a room.
    pub(super) fn fail(self, why: Refusal) {
        match self {
            Self::Join(_, _, outbox) => outbox.close(why),
            Self::Act(_, _, reply) => _ = reply.send(Err(why)),
            Self::Ask(question) => question(Err(why)),
            Self::Thumbnail(reply) => _ = reply.send(Err(why)),
            Self::Leave(_) | Self::Request(..) | Self::FromNode(..) | Self::Refuse(..) => {}
        }
    }
}

pub(crate) struct Room {
    world: WorldState,
    members: Members,
    commands: CommandQueue,
    previews: PreviewQueue,
    held: HeldPatterns,
    persistence: Persistence,
    pace: Pace,
    restoration: Restoration,
    referee: Referee,
    reports: Reports,
    services: Services,
    /// The time of this turn.
    now: Instant,
    last_visit: Instant,
}

#[derive(Default)]
struct Reports {
    status: Cached<WorldStatus>,
    history: Cached<Bytes>,
    thumbnail: Cached<Bytes>,
}

impl Room {
    /// A room of which nothing is stored yet.
    pub(super) fn new(world: WorldState, services: Services, now: Instant) -> Self {
        let (previews, held, restoration, referee, reports) = Default::default();
        Self {
            world,
            members: Members::new(services.metrics.clone(), now),
            commands: CommandQueue::new(0),
            previews,
            held,
            persistence: Persistence::new(now),
            pace: Pace::new(None, now),
            restoration,
            referee,
            reports,
            services,
            now,
            last_visit: now,
        }
    }

    /// It blocks.
    pub(super) fn load(id: &str, services: Services, now: Instant) -> Result<Self, Refusal> {
        let mut loaded = persistence::load(&services.storage, id)?;
        let (mut persistence, commands) =
            (Persistence::of(&loaded, now), CommandQueue::new(loaded.owed_generations));
        match loaded.world.heal_if_old_starter(services.config.max_side) {
            Ok(true) => persistence.request_commit(),
            Ok(false) => {}
            Err(why) => tracing::info!(world = id, "this starter world does not heal: {why}"),
        }
        Ok(Self { persistence, commands, ..Self::new(loaded.world, services, now) })
    }

    pub(crate) fn world(&self) -> &WorldState {
        &self.world
    }

    /// Takes the messages in, does a bounded amount of work, and tells everyone what is new.
    pub(super) fn turn(&mut self, messages: impl IntoIterator<Item = Message>, now: Instant) {
        self.now = now;
        self.world.timeline.set_time(unix_time());
        messages.into_iter().for_each(|message| self.receive(message));
        let (turn_budget, max_side) = (self.services.turn_budget, self.services.config.max_side);
        let needs = self.world.needs();
        let (commands, mut context) = self.commands(turn_budget);
        commands.run(&mut context);
        // However many commands wait, time gets its share.
        let mut budget = context.budget.max(1);
        self.restore_if_due();
        self.follow_game(&mut budget);
        self.let_time_pass(budget);
        self.follow_game(&mut 0);
        self.previews.answer(&mut self.members, turn_budget, |figures, budget| {
            self.held.sketch(None, figures, self.world.present(), max_side, budget)
        });
        if self.world.needs() != needs {
            self.members.review_access(&self.world);
        }
        self.members.replay_pasts(&self.world, turn_budget);
        self.members.publish(&self.world, &self.info(), now);
    }

    /// Any use of a seat's key takes that seat.
    pub(crate) fn note_visit(&mut self, caller: &Caller) {
        if self.world.seat(caller).is_none() {
            return;
        }
        if self.world.take_seat(caller, self.members.name_of(caller).as_deref()) {
            self.persistence.request_commit();
        }
    }

    fn commands(&mut self, budget: u64) -> (&mut CommandQueue, Context<'_>) {
        let Self { world, members, persistence, held, services, now, .. } = self;
        (
            &mut self.commands,
            Context { world, members, persistence, held, services, now: *now, budget },
        )
    }

    fn submit(&mut self, action: Action, by: Requester) {
        let (commands, mut context) = self.commands(0);
        commands.submit(action, by, &mut context);
    }

    fn receive(&mut self, message: Message) {
        if !matches!(message, Message::Thumbnail(_)) {
            (self.last_visit, self.world.last_visit) = (self.now, unix_time());
        }
        match message {
            Message::Join(id, request, outbox) => match self.admit_member(&request) {
                Ok(visitor) => {
                    let caller = visitor.caller.clone();
                    self.members.join(id, request, visitor, &mut self.world, outbox);
                    self.note_visit(&caller);
                }
                Err(why) => outbox.close(why),
            },
            Message::Leave(player) => {
                self.members.leave(player);
                self.persistence.forget(player);
            }
            Message::Request(player, request) => {
                if let Err(why) = self.receive_request(player, request) {
                    self.members.refuse(player, None, why);
                }
                self.members.catch_up(player);
            }
            Message::FromNode(link, request) => {
                let history = (request == Request::History).then(|| self.history());
                self.members.with_node(link, |stream| stream.send_encoded(history));
                if request == Request::Resync {
                    self.members.with_node(link, ClientStream::restart);
                }
            }
            Message::Refuse(player, seq, refusal) => self.members.refuse(player, seq, refusal),
            Message::Act(visitor, action, reply) => {
                self.note_visit(&visitor.caller);
                self.submit(
                    action,
                    Requester::over_http(visitor, reply, &self.members, &self.world),
                );
            }
            Message::Ask(question) => question(Ok(self)),
            Message::Thumbnail(reply) => {
                let draw = || self.world.shown().thumbnail().into();
                _ = reply.send(Ok(self.reports.thumbnail.get_or(&self.world, self.now, draw)));
            }
        }
    }

    fn admit_member(&self, request: &JoinRequest) -> Result<Visitor, Refusal> {
        let (visitor, most) =
            (self.world.admit(&request.caller)?, self.services.config.limits.max_players);
        if visitor.role < Role::Host && self.members.len() >= most as usize {
            let message = format!("This world is full {}.", limit_note("max-players", most));
            return Err(ErrorCode::Full.because(message).retry_in(10));
        }
        Ok(visitor)
    }

    fn receive_request(&mut self, player: PlayerId, request: Request) -> Result<(), Refusal> {
        let Some(member) = self.members.get(player) else {
            return Ok(());
        };
        match request {
            Request::Submit(submit) => {
                let by = Requester::member(member, &submit);
                self.submit(Action::Intent(submit.intent), by);
            }
            Request::Cursor { .. } | Request::Looking { .. } | Request::Draft { .. }
                if self.world.game.has_secrets() => {}
            Request::Preview { id, figures } => {
                self.previews.add(player, Purpose::Preview { id }, figures)
            }
            Request::Draft { figures } => self.previews.add(player, Purpose::Draft, figures),
            Request::Rewind { to: Some(to) } => {
                self.members.rewind(
                    player,
                    to,
                    self.world.tiles(),
                    self.admit_growth(self.world.memory_for_grids()),
                )?;
            }
            Request::History => {
                let history = self.history();
                self.members.tell_encoded(player, history);
            }
            Request::Ping => self.members.tell(player, &Event::Pong),
            request => self.members.handle(player, request, self.world.present().grid.area())?,
        }
        Ok(())
    }

    fn history(&mut self) -> Bytes {
        let make = || encode(&Event::History(self.world.timeline.history()));
        self.reports.history.get_or(&self.world, self.now, make)
    }

    fn admit_growth(&self, memory: u64) -> Result<(), Refusal> {
        self.services.capacity.admit_growth(self.world.creator, self.usage(), memory)
    }

    pub(super) fn usage(&self) -> Usage {
        let usage = usage(&self.world, &self.members, &self.held);
        Usage { memory: usage.memory + self.commands.job_bytes() as u64, ..usage }
    }

    fn info(&self) -> WorldInfo {
        let mut info = self.world.info();
        (info.lagging, info.busy) = (self.pace.is_lagging(), self.commands.progress());
        info.outgrown = self
            .world
            .check_not_outgrown(&self.services.config.limits)
            .err()
            .map(|why| why.message);
        info.not_saved = self.persistence.failure().map(Refusal::to_string);
        info
    }

    pub(super) fn status(&self) -> WorldStatus {
        self.world.status(self.info(), self.members.len())
    }

    /// Its population may be a moment old.
    pub(super) fn recent_status(&mut self) -> WorldStatus {
        let (world, info, players) = (&self.world, self.info(), self.members.len());
        self.reports.status.forget_if(|old| old.players as usize != players || old.info != info);
        self.reports.status.get_or(world, self.now, || world.status(info, players))
    }

    fn is_running(&self) -> bool {
        !self.world.settings.paused
            && !self.commands.has_job()
            && !self.services.stopping.is_cancelled()
    }

    fn has_work(&self) -> bool {
        self.commands.has_work() || !self.previews.is_empty() || self.members.is_replaying()
    }

    /// When the next turn is due, if no message comes before.
    pub(super) fn next_turn(&self) -> Option<Instant> {
        let world = match self.is_running() {
            true => Some(self.pace.next_turn(self.now)),
            false => self.reports.status.expiry(&self.world),
        };
        let (work, commit) =
            (self.has_work().then_some(self.now), self.persistence.next_commit(&self.world));
        [work, world, commit, self.members.next_frame(), self.restoration.due(), self.referee.due()]
            .into_iter()
            .flatten()
            .min()
    }

    /// Since when nobody has needed it, if that is so and unloading it would lose nothing.
    pub(super) fn unneeded_since(&self) -> Option<Instant> {
        let is_needed = self.members.len() > 0
            || self.has_work()
            || self.world.settings.keep_running
            || self.restoration.due().or(self.referee.due()).is_some();
        (!is_needed && self.persistence.failure().is_none()).then_some(self.last_visit)
    }

    /// Its outcome must come back through [`Room::committed`].
    pub(super) fn commit(&mut self) -> Commit {
        // It is what the lobby shows while the world is not loaded.
        let mut status = self.recent_status();
        (status.info, status.generation, status.players) =
            (self.world.info(), self.world.present().generation, 0);
        self.persistence.commit(&self.world, status, self.commands.owed_generations(), self.now)
    }

    pub(super) fn commit_if_due(&mut self) -> Option<Commit> {
        self.persistence
            .next_commit(&self.world)
            .is_some_and(|due| due <= self.now)
            .then(|| self.commit())
    }

    pub(super) fn committed(&mut self, outcome: Result<(), Refusal>) {
        for (player, seq) in
            self.persistence.committed(outcome, &mut self.world, &self.services.metrics)
        {
            self.members.with_next_frame(player, |stream| stream.confirm_saved(seq));
        }
    }

    /// So that the next visit needs no replay.
    pub(super) fn prepare_to_unload(&mut self) {
        self.world.timeline.checkpoint();
        self.reports = Reports::default();
    }

    pub(super) fn prepare_to_stop(&mut self) {
        self.commands.interrupt();
        self.reports = Reports::default();
    }

    pub(super) fn disconnect_everyone(&mut self, why: &Refusal) {
        self.members.disconnect(|_| Some(why.clone()));
    }
}
