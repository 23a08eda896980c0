//! The members of a room: who is here, and what each has asked about themselves.

mod broadcast;
mod bulletin;
mod glances;
mod past;
mod round;

use std::collections::{BTreeMap, BTreeSet};
use std::time::Instant;

use bytes::Bytes;
use lifepool_protocol::limits::MAX_PLAYER_NAME;
use lifepool_protocol::{
    Area, Draft, ErrorCode, Event, Player, PlayerId, Refusal, Size, Welcome, encode,
};

use super::member::{Arrival, Member};
use super::outbox::Outbox;
use crate::names;
use broadcast::Broadcast;
use past::Past;

const MAX_MEMBERS: usize = 20_000;

const COLORS: [&str; 10] = [
    "#ff8a80", "#64d8ff", "#ffd166", "#b9a2ff", "#6fe3a5", "#ff9ed2", "#ffab66", "#8fb4ff",
    "#cde66b", "#5fe0d0",
];

pub(super) struct Audience {
    members: BTreeMap<PlayerId, Member>,
    /// Those with an answer to be sent at the end of this turn.
    answered: BTreeSet<PlayerId>,
    pasts: BTreeMap<PlayerId, Past>,
    /// The latest is last.
    drafts: Vec<Draft>,
    /// What each member's screen shows.
    views: BTreeMap<PlayerId, Area>,
    cursor_moves: u64,
    broadcast: Broadcast,
}

impl Audience {
    pub(super) fn new(now: Instant) -> Self {
        let broadcast = Broadcast::new(now);
        let (members, answered, pasts, drafts, views) = Default::default();
        Self { members, answered, pasts, drafts, views, cursor_moves: 0, broadcast }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id)
    }

    pub(super) fn join(&mut self, id: PlayerId, arrival: Arrival, outbox: Outbox) {
        if self.len() >= MAX_MEMBERS {
            let message = format!("This world has {MAX_MEMBERS} players, which is its limit.");
            return outbox.close(ErrorCode::Full.because(message));
        }
        let Arrival { visitor, name, session } = arrival;
        let color = self.free_color(id).to_owned();
        let player = Player::builder().id(id).name(name).color(color).role(visitor.role).build();
        self.members.insert(id, Member::new(player.clone(), visitor, session, outbox));
        self.tell(id, &Event::Welcome(Welcome::builder().you(player).build()));
        self.broadcast.roster_changed();
    }

    fn free_color(&self, id: PlayerId) -> &'static str {
        let newest = || self.members.values().rev().take(2 * COLORS.len());
        let unused = COLORS.into_iter().find(|color| newest().all(|m| m.player.color != *color));
        unused.unwrap_or(COLORS[id.0 as usize % COLORS.len()])
    }

    pub(super) fn leave(&mut self, id: PlayerId) {
        self.pasts.remove(&id);
        self.views.remove(&id);
        self.set_draft(id, None);
        if self.members.remove(&id).is_some() {
            self.broadcast.roster_changed();
        }
    }

    /// Lets everyone go.
    pub(super) fn dismiss(&mut self, why: Refusal) {
        for member in std::mem::take(&mut self.members).into_values() {
            member.outbox.close(why.clone());
        }
    }

    pub(super) fn rename(&mut self, id: PlayerId, name: &str) -> Result<(), Refusal> {
        if let Some(member) = self.members.get_mut(&id) {
            member.player.name = names::checked(name, MAX_PLAYER_NAME)?;
            self.broadcast.roster_changed();
        }
        Ok(())
    }

    pub(super) fn point(
        &mut self,
        id: PlayerId,
        at: Option<[f32; 2]>,
        size: Size,
    ) -> Result<(), Refusal> {
        if at.is_some_and(|at| !at.iter().all(|place| place.is_finite())) {
            return Err(ErrorCode::OutOfRange.because("A cursor is at two finite numbers."));
        }
        if let Some(member) = self.members.get_mut(&id) {
            let within = |place: f32, side: u32| (0.0..=side as f32).contains(&place);
            member.cursor = at.filter(|[x, y]| within(*x, size.width) && within(*y, size.height));
            self.cursor_moves += 1;
            member.moved = self.cursor_moves;
            self.world_changed();
        }
        Ok(())
    }

    pub(super) fn acknowledge(&mut self, id: PlayerId, frame: u64) {
        if let Some(member) = self.members.get_mut(&id) {
            member.acknowledge(frame);
        }
    }

    /// Asks for a frame if this member has missed one and can take it now.
    pub(super) fn catch_up(&mut self, id: PlayerId) {
        if self.members.get(&id).is_some_and(|member| member.was_skipped && member.keeps_up()) {
            self.world_changed();
        }
    }

    pub(super) fn resync(&mut self, id: PlayerId) {
        if let Some(member) = self.members.get_mut(&id) {
            member.bookmark = None;
            self.world_changed();
        }
    }

    pub(super) fn confirm(&mut self, id: PlayerId, seq: u32) {
        if let Some(member) = self.members.get_mut(&id) {
            member.applied = Some(seq);
            self.world_changed();
        }
    }

    pub(super) fn confirm_saved(&mut self, id: PlayerId, seq: u32) {
        if let Some(member) = self.members.get_mut(&id) {
            member.saved = Some(seq);
            self.world_changed();
        }
    }

    pub(super) fn refuse(&mut self, id: PlayerId, seq: Option<u32>, refusal: Refusal) {
        self.tell(id, &Event::Refused { seq, refusal });
    }

    pub(super) fn tell(&mut self, id: PlayerId, event: &Event) {
        self.pass_on(id, encode(event));
    }

    pub(super) fn pass_on(&mut self, id: PlayerId, message: Bytes) {
        if let Some(member) = self.members.get_mut(&id) {
            member.pass_on([message]);
            self.answered.insert(id);
        }
    }

    /// Sends what is pending for these members, and lets go of those who cannot take it.
    fn flush(&mut self, ids: impl IntoIterator<Item = PlayerId>) {
        for id in ids {
            if self.members.get_mut(&id).is_some_and(|member| !member.flush()) {
                self.leave(id);
            }
        }
    }
}
