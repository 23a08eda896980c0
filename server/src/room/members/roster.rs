//! The members of a room: who comes and goes, and what each asks about themselves.

use std::collections::BTreeSet;
use std::sync::Arc;

use bytes::Bytes;
use lifepool_engine::Author;
use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{
    Area, Draft, ErrorCode, Event, Moment, Notice, Player, PlayerId, Refusal, Request, Welcome,
    WorldInfo, encode,
};
use tokio::time::Instant;

use super::connections::Connections;
use super::member::{JoinRequest, Member};
use super::names::NamesInUse;
use super::past_views::PastViews;
use super::presence::Presence;
use super::publisher::Publisher;
use crate::access::{Caller, Visitor};
use crate::room::world::{WorldState, person_id};
use crate::stream::{ClientStream, LinkId, Outbox};
use crate::util::{Metrics, names};

const COLORS: [&str; 10] = [
    "#ff8a80", "#64d8ff", "#ffd166", "#b9a2ff", "#6fe3a5", "#ff9ed2", "#ffab66", "#8fb4ff",
    "#cde66b", "#5fe0d0",
];

pub(crate) struct Members {
    by_id: Connections,
    names: NamesInUse,
    presence: Presence,
    pasts: PastViews,
    publisher: Publisher,
    /// Those with an answer to be sent at the end of this turn.
    answered: BTreeSet<PlayerId>,
    metrics: Arc<Metrics>,
}

impl Members {
    pub(crate) fn new(metrics: Arc<Metrics>, now: Instant) -> Self {
        let (by_id, names, presence, pasts, answered) = Default::default();
        Self { by_id, names, presence, pasts, publisher: Publisher::new(now), answered, metrics }
    }

    pub(crate) fn len(&self) -> usize {
        self.by_id.len()
    }

    pub(crate) fn get(&self, id: PlayerId) -> Option<&Member> {
        self.by_id.get(id)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &Member> {
        self.by_id.iter()
    }

    /// One for each of their connections.
    pub(crate) fn of(&self, author: Author) -> impl Iterator<Item = &Member> {
        self.iter().filter(move |member| member.visitor.caller.author == author)
    }

    /// What somebody who acts over HTTP is called, if they are here or have said so.
    pub(crate) fn name_of(&self, caller: &Caller) -> Option<String> {
        let given = || Some(self.names.free_form_of(caller.name.as_deref()?, caller.author, 1));
        self.of(caller.author).next().map(|member| member.player.name.clone()).or_else(given)
    }

    pub(crate) fn join(
        &mut self,
        id: PlayerId,
        request: JoinRequest,
        visitor: Visitor,
        world: &mut WorldState,
        outbox: Outbox,
    ) {
        let (author, muted) = (visitor.caller.author, world.policy.is_muted(&visitor));
        let color = self.color_for(id, author, world);
        let name = self.names.claim(id, author, &request.name);
        if !visitor.caller.only_watches {
            world.remember(&visitor.caller, &name, &color);
        }
        let player = Player::builder()
            .id(id)
            .name(name)
            .color(color)
            .role(visitor.role)
            .muted(muted)
            .build();
        let welcome = Event::Welcome(
            Welcome::builder().you(player.clone()).person(person_id(&world.id, author)).build(),
        );
        let (session, stream) = (request.session, ClientStream::new(outbox, request.subscription));
        self.by_id.insert(Member { player, visitor, session, stream, sent: Default::default() });
        self.tell(id, &welcome);
        self.publisher.broadcast.request_first_frame();
        self.publisher.players_changed();
    }

    /// Somebody who has been here keeps their colour. A newcomer gets one that nobody here has,
    /// and if possible one that nobody had lately.
    fn color_for(&self, id: PlayerId, author: Author, world: &WorldState) -> String {
        let known = world.people.get(author).map(|it| &*it.color).filter(|it| COLORS.contains(it));
        let newest = || self.by_id.newest(2 * COLORS.len());
        let unused =
            COLORS.into_iter().filter(|color| newest().all(|it| it.player.color != *color));
        let least_known = || {
            unused.min_by_key(|color| world.people.iter().filter(|it| it.color == *color).count())
        };
        known.or_else(least_known).unwrap_or(COLORS[id.0 as usize % COLORS.len()]).into()
    }

    pub(crate) fn leave(&mut self, id: PlayerId) -> Option<ClientStream> {
        self.pasts.remove(id);
        self.presence.forget(id);
        self.set_draft(id, None);
        let member = self.by_id.remove(id)?;
        self.names.release(&member.player.name);
        self.publisher.players_changed();
        Some(member.stream)
    }

    /// Closes the connection of each member for whom there is a reason to.
    pub(crate) fn disconnect(&mut self, reason: impl Fn(&Member) -> Option<Refusal>) {
        let leaving: Vec<_> =
            self.iter().filter_map(|it| Some((it.player.id, reason(it)?))).collect();
        for (id, why) in leaving {
            self.leave(id).into_iter().for_each(|stream| stream.close(why.clone()));
        }
    }

    pub(crate) fn swap_key(&mut self, author: Author, old: &str, new: &str) {
        let callers = self.by_id.iter_mut().map(|member| &mut member.visitor.caller);
        callers.filter(|it| it.author == author).for_each(|it| it.swap_key(old, new));
    }

    /// Gives everyone the role that the world grants them now, and lets go of those who have none.
    pub(crate) fn review_access(&mut self, world: &WorldState) {
        self.disconnect(|member| world.admit(&member.visitor.caller).err());
        let admit = |it: &Member| Some((it.player.clone(), world.admit(&it.visitor.caller).ok()?));
        for (mut player, visitor) in self.iter().filter_map(admit).collect::<Vec<_>>() {
            if visitor.role < player.role {
                self.set_draft(player.id, None);
            }
            (player.role, player.muted) = (visitor.role, world.policy.is_muted(&visitor));
            self.update_player(player);
        }
    }

    fn update_player(&mut self, player: Player) {
        let Some(member) = self.by_id.get_mut(player.id).filter(|it| it.player != player) else {
            return;
        };
        (member.player, member.visitor.role, member.sent.undo) =
            (player.clone(), player.role, None);
        self.tell(player.id, &Event::You(player));
        self.publisher.players_changed();
    }

    /// Takes a request that concerns only the member and what they are sent.
    pub(crate) fn handle(
        &mut self,
        id: PlayerId,
        request: Request,
        world: Area,
    ) -> Result<(), Refusal> {
        let Some(member) = self.by_id.get_mut(id) else { return Ok(()) };
        match request {
            Request::Cursor { at } => self.presence.point(id, at, world)?,
            Request::Looking { at } => self.presence.look(id, at, world)?,
            Request::Follow { player } => {
                self.presence.follow(id, player);
                member.sent.view = None;
            }
            Request::Population => member.stream.request_population(),
            Request::Subscribe { windows } => member.stream.subscribe(&windows)?,
            Request::Resync => {
                self.metrics.resyncs.increment(1);
                member.stream.restart();
            }
            Request::Rewind { to: None } if self.pasts.remove(id) => member.stream.restart(),
            // The connection has noted an ack, and passes it on only to have a member caught up.
            Request::Ack { .. } | Request::Rewind { to: None } => return Ok(()),
            Request::Rename { name } => {
                let (wanted, mut player) =
                    (names::checked(&name, MAX_PLAYER_NAME)?, member.player.clone());
                self.names.release(&player.name);
                player.name = self.names.claim(id, member.visitor.caller.author, &wanted);
                self.update_player(player);
                return Ok(());
            }
            _ => return Err(ErrorCode::Malformed.because("That message is not expected now.")),
        }
        self.publisher.broadcast.request_frame();
        Ok(())
    }

    /// Asks for a frame if this member has missed one and can take it now.
    pub(crate) fn catch_up(&mut self, id: PlayerId) {
        if self.get(id).is_some_and(|member| member.stream.can_catch_up()) {
            self.publisher.broadcast.request_frame();
        }
    }

    /// Does something to the stream of a node that follows the world, and then catches it up.
    pub(crate) fn with_node(&mut self, link: LinkId, change: impl FnOnce(&mut ClientStream)) {
        if let Some(node) = self.by_id.nodes.get_mut(&link) {
            change(&mut node.stream);
            if node.stream.flush() && node.stream.can_catch_up() {
                self.publisher.broadcast.request_frame();
            }
        }
    }

    pub(crate) fn set_draft(&mut self, id: PlayerId, draft: Option<Draft>) {
        if self.presence.set_draft(id, draft) {
            self.publisher.broadcast.request_frame();
        }
    }

    pub(crate) fn rewind(
        &mut self,
        id: PlayerId,
        to: Moment,
        tiles: u32,
        has_memory: Result<(), Refusal>,
    ) -> Result<(), Refusal> {
        let allowance =
            self.by_id.get_mut(id).map(|member| member.visitor.caller.allowance.clone());
        allowance.map_or(Ok(()), |it| self.pasts.show((id, it), to, tiles, has_memory))
    }

    pub(crate) fn in_the_past(&self) -> usize {
        self.pasts.len()
    }

    pub(crate) fn is_replaying(&self) -> bool {
        self.pasts.is_replaying()
    }

    pub(crate) fn replay_pasts(&mut self, world: &WorldState, budget: u64) {
        for (id, outcome) in self.pasts.advance(&world.timeline, budget) {
            match outcome {
                Ok(true) => self.with_next_frame(id, ClientStream::restart),
                Ok(false) => self.publisher.broadcast.request_frame(),
                Err(why) => self.refuse(id, None, why),
            }
        }
    }

    /// Makes a change to a member's stream that takes effect with a frame, and asks for one.
    pub(crate) fn with_next_frame(&mut self, id: PlayerId, change: impl FnOnce(&mut ClientStream)) {
        if let Some(member) = self.by_id.get_mut(id) {
            change(&mut member.stream);
            self.publisher.broadcast.request_frame();
        }
    }

    pub(crate) fn announce(&mut self, notice: Notice) {
        self.publisher.broadcast.announce(notice);
    }

    pub(crate) fn refuse(&mut self, id: PlayerId, seq: Option<u32>, refusal: Refusal) {
        self.metrics.count_refusal(refusal.error);
        self.tell(id, &Event::Refused { seq, refusal });
    }

    pub(crate) fn tell(&mut self, id: PlayerId, event: &Event) {
        self.tell_encoded(id, encode(event));
    }

    pub(crate) fn tell_encoded(&mut self, id: PlayerId, message: Bytes) {
        if let Some(member) = self.by_id.get_mut(id) {
            member.stream.send_encoded([message]);
            self.answered.insert(id);
        }
    }

    pub(crate) fn next_frame(&self) -> Option<Instant> {
        self.publisher.next_frame()
    }

    /// Ends a turn: sends the answers, and a frame if one is wanted and due.
    pub(crate) fn publish(&mut self, world: &WorldState, info: &WorldInfo, now: Instant) {
        if self.by_id.len() == 0 {
            return (self.publisher, self.answered) = (Publisher::new(now), BTreeSet::new());
        }
        let audience = (&mut self.by_id, &self.presence, &mut self.pasts);
        let mut dropped = self.publisher.publish(audience, (world, info), &self.metrics, now);
        let is_dropped =
            |id: &PlayerId| self.by_id.get_mut(*id).is_some_and(|it| !it.stream.flush());
        dropped.extend(std::mem::take(&mut self.answered).into_iter().filter(is_dropped));
        dropped.into_iter().for_each(|id| _ = self.leave(id));
    }
}
