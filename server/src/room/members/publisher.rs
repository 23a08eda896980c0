//! Decides which of a room's state goes to each member with a frame.

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use lifepool_engine::{Credits, Reversal, Size};
use lifepool_protocol::{Event, PlayerId, UndoState, WorldInfo, encode};
use tokio::time::Instant;

use super::member::Member;
use super::past_views::PastViews;
use super::presence::Presence;
use crate::access::Visitor;
use crate::room::world::WorldState;
use crate::stream::{Broadcast, LatestEvent, Round};
use crate::util::{Metrics, exact_unix_time};

const MAX_LISTED: usize = 100;
/// Beyond those that are listed, cursors move only in one of this many frames.
const CURSORS_IN_A_CROWD: u64 = 4;
/// A new list goes to everyone, so the next waits this long for each member that it leaves out.
const LIST_PAUSE: Duration = Duration::from_millis(2);
/// Time alone can put an undo out of reach, which is looked for once in this many frames.
const UNDO_CHECK_EVERY: u64 = 16;

pub(super) struct Publisher {
    pub(super) broadcast: Broadcast,
    /// The world's settings, the players, the saves, the drafts, the labels, the credits, the plots
    /// and two for the game, in the order that they are sent.
    events: [LatestEvent; 9],
    /// Each goes only to its team.
    plans: [LatestEvent; 2],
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
        (members, presence, pasts): (&mut BTreeMap<PlayerId, Member>, &Presence, &mut PastViews),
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
        let (chat, mut chat_news, mut dropped) = (&world.chat, HashMap::new(), Vec::new());
        for (&id, Member { stream, sent, visitor, .. }) in members {
            let stays = round.send(stream, pasts.shown_to(id), |stream, may_have_edited| {
                let events = self.events.iter().zip(&mut sent.versions);
                stream.send_encoded(events.filter_map(|(event, version)| event.since(version)));
                let team = world.policy.seat_of(&visitor.caller);
                stream.send_encoded(team.and_then(|team| self.plans[team].since(&mut sent.plan)));
                let read = sent.chat.replace(chat.end());
                if read != sent.chat {
                    let news = chat_news.entry(read).or_insert_with(|| encode(&chat.since(read)));
                    stream.send_encoded([news.clone()]);
                }
                let is_check_due = may_have_edited || number.is_multiple_of(UNDO_CHECK_EVERY);
                if let Some(budget) = &world.settings.budget
                    && (is_check_due || sent.budget.as_ref().is_none_or(|(sent, _)| sent != budget))
                {
                    let cells = world.budgets.left(&visitor.caller, budget, exact_unix_time());
                    if sent.budget.replace((budget.clone(), cells)) != sent.budget {
                        stream.send(&Event::BudgetLeft { cells });
                    }
                }
                if is_check_due || team.is_some() || sent.undo.is_none() {
                    let state = undo_state(world, visitor);
                    if sent.undo.replace(state.clone()) != sent.undo {
                        stream.send(&Event::UndoState(state));
                    }
                }
                if let Some((&player, &at)) = presence.view_followed_by(id)
                    && sent.view.replace(at) != sent.view
                {
                    stream.send(&Event::View { player, at });
                }
            });
            dropped.extend((!stays).then_some(id));
        }
        // Or else the last move in a crowd might never be shown.
        if self.cursor_moves != presence.moves() {
            self.broadcast.request_frame();
        }
        dropped
    }

    fn update_events(
        &mut self,
        members: &BTreeMap<PlayerId, Member>,
        presence: &Presence,
        (world, info): (&WorldState, &WorldInfo),
        now: Instant,
    ) {
        let [
            info_event,
            players_event,
            saves_event,
            drafts_event,
            labels_event,
            credits_event,
            plots_event,
            game_events @ ..,
        ] = &mut self.events;
        game_events
            .iter_mut()
            .zip(world.game_events())
            .for_each(|(latest, event)| latest.set(&event));
        for (team, latest) in self.plans.iter_mut().enumerate() {
            world.plan_of(team).into_iter().for_each(|plan| latest.set(&Event::Plan(plan)));
        }
        info_event.set(&Event::World(info.clone()));
        if self.saves_version.replace(world.saves.version()) != self.saves_version {
            saves_event.set(&Event::Saves { saves: world.saves.list(&world.id) });
        }
        let scene = world.present();
        let labels_version = (world.labels.version(), scene.origin(), world.size());
        if self.labels_version.replace(labels_version) != self.labels_version {
            labels_event.set(&Event::Labels { labels: world.labels.list(&world.id, scene) });
        }
        let plots_version =
            world.plots.were_ever_used().then(|| (world.plots.version(), scene.origin()));
        if std::mem::replace(&mut self.plots_version, plots_version) != plots_version {
            plots_event.set(&Event::Plots { plots: world.plots.list(&world.id, scene) });
        }
        if self.credits.replace(scene.credits().clone()) != self.credits {
            credits_event.set(&Event::Credits { credits: scene.credits().clone().into() });
        }
        let (version, drafts) = presence.drafts();
        if self.drafts_version.replace(version) != self.drafts_version {
            drafts_event.set(&Event::Drafts { drafts: drafts.into() });
        }
        if self.list_is_outdated && now >= self.next_list {
            let mut players: Vec<_> = members.values().map(|member| &member.player).collect();
            players.sort_by_key(|player| Reverse(player.role));
            let players: Vec<_> = players.into_iter().take(MAX_LISTED).cloned().collect();
            self.listed = players.iter().map(|player| player.id).collect();
            self.next_list = now + LIST_PAUSE * (members.len() - players.len()) as u32;
            self.list_is_outdated = false;
            players_event.set(&Event::Players { count: members.len() as u32, players });
            self.broadcast.request_frame();
        }
    }
}

fn undo_state(world: &WorldState, visitor: &Visitor) -> UndoState {
    let why_not = |reversal| Some(world.check_reversal(visitor, reversal).err()?.message);
    let state = UndoState::builder().maybe_no_undo(why_not(Reversal::Undo));
    state.maybe_no_redo(why_not(Reversal::Redo)).build()
}
