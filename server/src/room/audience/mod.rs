//! The members of a room: who is here, and what each has asked about themselves.

mod broadcast;
mod bulletin;
mod glances;
mod past;
mod roster;
mod round;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::sync::Arc;
use std::time::Instant;

use bytes::Bytes;
use lifepool_engine::Author;
use lifepool_protocol::{
    Area, Draft, ErrorCode, Event, Player, PlayerId, Refusal, Size, Window, encode,
};

use super::member::Member;
use crate::metrics::Metrics;
use broadcast::Broadcast;
use past::Past;

pub(super) struct Audience {
    members: BTreeMap<PlayerId, Member>,
    /// By its likeness: whose each name is, and in how many connections.
    names: HashMap<String, (Author, u32)>,
    /// Those with an answer to be sent at the end of this turn.
    answered: BTreeSet<PlayerId>,
    pasts: BTreeMap<PlayerId, Past>,
    /// The latest is last.
    drafts: Vec<Draft>,
    /// What each member's screen shows.
    views: BTreeMap<PlayerId, Area>,
    cursor_moves: u64,
    broadcast: Broadcast,
    metrics: Arc<Metrics>,
}

impl Audience {
    pub(super) fn new(metrics: Arc<Metrics>, now: Instant) -> Self {
        let broadcast = Broadcast::new(now);
        let (members, names, answered, pasts, drafts, views) = Default::default();
        Self { members, names, answered, pasts, drafts, views, cursor_moves: 0, broadcast, metrics }
    }

    pub(super) fn len(&self) -> usize {
        self.members.len()
    }

    pub(super) fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id)
    }

    pub(super) fn player_of(&self, author: Author) -> Option<&Player> {
        self.members().find(|it| it.visitor.caller.author == author).map(|it| &it.player)
    }

    pub(super) fn members(&self) -> impl Iterator<Item = &Member> {
        self.members.values()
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

    pub(super) fn subscribe(&mut self, id: PlayerId, windows: &[Window]) -> Result<(), Refusal> {
        if let Some(member) = self.members.get_mut(&id) {
            member.subscription.change(windows)?;
            self.world_changed();
        }
        Ok(())
    }

    /// Asks for a frame if this member has missed one and can take it now.
    pub(super) fn catch_up(&mut self, id: PlayerId) {
        if self.members.get(&id).is_some_and(|member| member.outbox.can_catch_up()) {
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
            member.applied = member.applied.max(Some(seq));
            self.world_changed();
        }
    }

    pub(super) fn confirm_saved(&mut self, id: PlayerId, seq: u32) {
        if let Some(member) = self.members.get_mut(&id) {
            member.saved = member.saved.max(Some(seq));
            self.world_changed();
        }
    }

    pub(super) fn refuse(&mut self, id: PlayerId, seq: Option<u32>, refusal: Refusal) {
        self.metrics.count_refusal(refusal.error);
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
