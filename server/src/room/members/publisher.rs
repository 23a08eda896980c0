//! Decides which of a room's state goes to each member with a frame.

use std::cmp::Reverse;
use std::time::Duration;

use bytes::Bytes;
use lifepool_engine::{Credits, Scene, Size};
use lifepool_protocol::{Event, PlayerId, WorldInfo, encode};
use tokio::time::Instant;

use super::connections::{Connections, FollowingNode};
use super::member::Member;
use super::own_state::OwnState;
use super::past_views::PastViews;
use super::presence::Presence;
use super::shared_state::SharedState;
use crate::room::world::WorldState;
use crate::stream::{Broadcast, LinkEvent, Round};
use crate::util::Metrics;

const MAX_LISTED: usize = 100;
/// Beyond those that are listed, cursors move only in one of this many frames.
const CURSORS_IN_A_CROWD: u64 = 4;
/// A new list goes to everyone, so the next waits this long for each member that it leaves out.
const LIST_PAUSE: Duration = Duration::from_millis(2);
/// Time alone can put an undo out of reach, which is looked for once in this many frames.
const UNDO_CHECK_EVERY: u64 = 16;
/// That is done for at most this many members on other nodes in a frame.
const MAX_REMOTE_CHECKS: u64 = 64;

pub(super) struct Publisher {
    pub(super) broadcast: Broadcast,
    events: SharedState,
    /// Each goes only to its team.
    plans: [Option<Bytes>; 2],
    /// The versions that were last published.
    world_version: u64,
    saves_version: Option<u64>,
    drafts_version: Option<u64>,
    /// With the origin and the size that they were placed by.
    labels_version: Option<(u64, [i32; 2], Size)>,
    plots_version: Option<(u64, [i32; 2])>,
    credits: Option<Credits>,
    cursor_moves: u64,
    listed: Vec<PlayerId>,
    list_is_outdated: bool,
    next_list: Instant,
}

impl Publisher {
    pub(super) fn new(now: Instant) -> Self {
        let (events, world_version, saves_version, drafts_version, cursor_moves, listed) =
            Default::default();
        let broadcast = Broadcast::new(now);
        Self {
            broadcast,
            events,
            world_version,
            saves_version,
            drafts_version,
            labels_version: None,
            plots_version: None,
            plans: Default::default(),
            credits: None,
            cursor_moves,
            listed,
            list_is_outdated: false,
            next_list: now,
        }
    }

    pub(super) fn players_changed(&mut self) {
        self.list_is_outdated = true;
    }

    pub(super) fn next_frame(&self) -> Option<Instant> {
        self.broadcast.next_frame(self.list_is_outdated.then_some(self.next_list))
    }

    /// Sends a frame if one is due, and returns the members who could not take it.
    pub(super) fn publish(
        &mut self,
        (members, presence, pasts): (&mut Connections, &Presence, &mut PastViews),
        (world, info): (&WorldState, &WorldInfo),
        metrics: &Metrics,
        now: Instant,
    ) -> Vec<PlayerId> {
        if std::mem::replace(&mut self.world_version, world.version) != world.version {
            self.broadcast.request_frame();
        }
        if self.next_frame().is_none_or(|due| now < due) {
            return Vec::new();
        }
        self.update_events(members, presence, (world, info), now);
        let number = self.broadcast.frame_number();
        if members.len() <= MAX_LISTED || number.is_multiple_of(CURSORS_IN_A_CROWD) {
            self.cursor_moves = presence.moves();
            self.broadcast.set_cursors(presence.cursors(&self.listed));
        }

        let mut round = Round::begin(&mut self.broadcast, world.shown(), info.paused, metrics, now);
        let (own, mut dropped) = (OwnState { world, presence, plans: &self.plans }, Vec::new());
        for (&id, Member { stream, sent, visitor, .. }) in &mut members.direct {
            let stays = round.send(stream, pasts.shown_to(id), |stream, may_have_edited| {
                self.events.send(&world.chat, &mut sent.shared, stream);
                let is_check_due = may_have_edited || number.is_multiple_of(UNDO_CHECK_EVERY);
                own.send((id, visitor), sent, stream, is_check_due);
            });
            dropped.extend((!stays).then_some(id));
        }
        // A link that is full closes, and its members leave with it.
        for FollowingNode { stream, sent, .. } in members.nodes.values_mut() {
            round.send(stream, None, |stream, _| self.events.send(&world.chat, sent, stream));
        }
        send_to_remote_members(&mut round, number, (members, pasts), &own);
        drop(round);
        // Or else the last move in a crowd might never be shown.
        if self.cursor_moves != presence.moves() {
            self.broadcast.request_frame();
        }
        dropped
    }

    fn update_events(
        &mut self,
        members: &Connections,
        presence: &Presence,
        (world, info): (&WorldState, &WorldInfo),
        now: Instant,
    ) {
        let events = &mut self.events;
        events.set(&Event::World(info.clone()));
        if self.list_is_outdated && now >= self.next_list {
            let mut players: Vec<_> = members.iter().map(|member| &member.player).collect();
            players.sort_by_key(|player| (Reverse(player.role), player.id));
            let players: Vec<_> = players.into_iter().take(MAX_LISTED).cloned().collect();
            self.listed = players.iter().map(|player| player.id).collect();
            self.next_list = now + LIST_PAUSE * (members.len() - players.len()) as u32;
            self.list_is_outdated = false;
            events.set(&Event::Players { count: members.len() as u32, players });
            self.broadcast.request_frame();
        }
        if self.saves_version.replace(world.saves.version()) != self.saves_version {
            events.set(&Event::Saves { saves: world.saves.list(&world.id) });
        }
        let (version, drafts) = presence.drafts();
        if self.drafts_version.replace(version) != self.drafts_version {
            events.set(&Event::Drafts { drafts: drafts.into() });
        }
        let scene = world.present();
        let labels_version = (world.labels.version(), scene.origin(), world.size());
        if self.labels_version.replace(labels_version) != self.labels_version {
            events.set(&Event::Labels { labels: world.labels.list(&world.id, scene) });
        }
        if self.credits.replace(scene.credits().clone()) != self.credits {
            events.set(&Event::Credits { credits: scene.credits().clone().into() });
        }
        let plots_version =
            world.plots.were_ever_used().then(|| (world.plots.version(), scene.origin()));
        if std::mem::replace(&mut self.plots_version, plots_version) != plots_version {
            events.set(&Event::Plots { plots: world.plots.list(&world.id, scene) });
        }
        world.game_events().iter().for_each(|event| events.set(event));
        self.plans = [0, 1].map(|team| Some(encode(&Event::Plan(world.plan_of(team)?))));
    }
}

/// Those whose node has missed the frame wait for one that it takes.
fn send_to_remote_members(
    round: &mut Round<Scene>,
    number: u64,
    (members, pasts): (&mut Connections, &mut PastViews),
    own: &OwnState,
) {
    let all = members.remote.len() as u64;
    let share = (all + number % UNDO_CHECK_EVERY) / UNDO_CHECK_EVERY;
    members.concern_next(if round.has_notices() { all } else { share.min(MAX_REMOTE_CHECKS) } as usize);
    members.concerned.retain(|&id| {
        let Some(Member { stream, sent, visitor, .. }) = members.remote.get_mut(&id) else {
            return false;
        };
        if stream.is_behind() {
            return true;
        }
        own.send((id, visitor), sent, stream, true);
        round.send_through_node(stream, pasts.shown_to(id));
        sent.plan.is_some() || pasts.has(id) || own.presence.is_following(id)
    });
    for node in members.nodes.values_mut().filter(|node| !node.stream.is_behind()) {
        node.stream.send_encoded([encode(&LinkEvent::EndOfRound)]);
        node.stream.flush();
    }
}
