//! A room's members by how they are connected: to this node, or to another that follows the world.
//!
//! A frame goes once to each such node. Its members are looked at only when something concerns
//! them, so a frame costs the room the same however many of them watch.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Bound::{Excluded, Unbounded};

use lifepool_protocol::PlayerId;

use super::member::Member;
use super::shared_state::SharedSent;
use crate::stream::{ClientStream, LinkId, Subscription};

#[derive(Default)]
pub(super) struct Connections {
    pub(super) direct: BTreeMap<PlayerId, Member>,
    pub(super) remote: BTreeMap<PlayerId, Member>,
    /// Each for as long as it has a member.
    pub(super) nodes: BTreeMap<LinkId, FollowingNode>,
    /// The remote members who may have something to be sent with the next frame.
    pub(super) concerned: BTreeSet<PlayerId>,
    last_in_turn: Option<PlayerId>,
}

pub(super) struct FollowingNode {
    pub(super) stream: ClientStream,
    pub(super) sent: SharedSent,
    members: usize,
}

impl Connections {
    pub(super) fn len(&self) -> usize {
        self.direct.len() + self.remote.len()
    }

    pub(super) fn get(&self, id: PlayerId) -> Option<&Member> {
        self.direct.get(&id).or_else(|| self.remote.get(&id))
    }

    pub(super) fn get_mut(&mut self, id: PlayerId) -> Option<&mut Member> {
        let remote = self.remote.get_mut(&id).inspect(|_| _ = self.concerned.insert(id));
        remote.or(self.direct.get_mut(&id))
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &Member> {
        self.direct.values().chain(self.remote.values())
    }

    pub(super) fn iter_mut(&mut self) -> impl Iterator<Item = &mut Member> {
        self.direct.values_mut().chain(self.remote.values_mut())
    }

    /// Among them are the last `count` to have come.
    pub(super) fn newest(&self, count: usize) -> impl Iterator<Item = &Member> {
        [&self.direct, &self.remote].into_iter().flat_map(move |it| it.values().rev().take(count))
    }

    pub(super) fn insert(&mut self, member: Member) {
        let id = member.player.id;
        let Some(link) = member.stream.link() else {
            self.direct.insert(id, member);
            return;
        };
        let node = self.nodes.entry(link.id()).or_insert_with(|| FollowingNode {
            stream: ClientStream::new(link.outbox(), Subscription::to_everything()),
            sent: SharedSent::default(),
            members: 0,
        });
        node.members += 1;
        self.remote.insert(id, member);
        self.concerned.insert(id);
    }

    pub(super) fn remove(&mut self, id: PlayerId) -> Option<Member> {
        let member = self.direct.remove(&id).or_else(|| self.remote.remove(&id))?;
        if let Some(link) = member.stream.link()
            && let Some(node) = self.nodes.get_mut(&link.id())
        {
            node.members -= 1;
            self.nodes.retain(|_, node| node.members > 0);
            self.concerned.remove(&id);
        }
        Some(member)
    }

    /// Marks so many remote members as concerned, taking them in turn.
    pub(super) fn concern_next(&mut self, count: usize) {
        let later = self.remote.range((self.last_in_turn.map_or(Unbounded, Excluded), Unbounded));
        for (&id, _) in later.chain(&self.remote).take(count.min(self.remote.len())) {
            self.concerned.insert(id);
            self.last_in_turn = Some(id);
        }
    }
}
