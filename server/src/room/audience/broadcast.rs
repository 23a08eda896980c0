//! The state that everyone is sent, and when the next frame is due.

use std::cmp::Reverse;
use std::time::{Duration, Instant};

use bytes::Bytes;
use lifepool_engine::Timeline;
use lifepool_protocol::{Cursor, Event, Notice, PlayerId, WorldInfo, encode};

use super::Audience;
use super::bulletin::Bulletin;
use crate::room::feed::Feed;
use crate::room::member::Member;
use crate::room::pace::FRAME_INTERVAL;
use crate::room::{Chat, Saves};

/// These three keep presence from growing with the square of the crowd.
const MAX_LISTED: usize = 100;
const MAX_CURSORS: usize = 32;
const MAX_NOTICES_PER_FRAME: usize = 8;
/// Beyond those that are listed, cursors move only in one of this many frames.
const CURSORS_IN_A_CROWD: u64 = 4;
/// A new list goes to everyone, so the next waits this long for each member that it leaves out.
const LIST_PAUSE: Duration = Duration::from_millis(2);

pub(super) struct Broadcast {
    pub(super) feed: Feed,
    pub(super) frame_number: u64,
    next_frame: Instant,
    has_news: bool,
    /// A round for them alone spares the crowd a frame for each arrival.
    pub(super) has_newcomers: bool,
    info: Bulletin,
    saves: Bulletin,
    /// The edition of the saves in that bulletin.
    saves_posted: Option<u64>,
    drafts: Bulletin,
    drafts_are_posted: bool,
    players: Bulletin,
    /// The players in that bulletin.
    listed: Vec<PlayerId>,
    list_is_outdated: bool,
    next_list: Instant,
    pub(super) cursors: Vec<Cursor>,
    pub(super) cursors_edition: u64,
    /// The audience's count of moves when those were gathered.
    cursor_moves: u64,
    pub(super) notices: Vec<Bytes>,
}

impl Broadcast {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            feed: Feed::default(),
            frame_number: 0,
            next_frame: now,
            has_news: false,
            has_newcomers: false,
            info: Bulletin::default(),
            players: Bulletin::default(),
            saves: Bulletin::default(),
            saves_posted: None,
            drafts: Bulletin::default(),
            drafts_are_posted: false,
            listed: Vec::new(),
            list_is_outdated: true,
            next_list: now,
            cursors: Vec::new(),
            cursors_edition: 1,
            cursor_moves: 0,
            notices: Vec::new(),
        }
    }

    pub(super) fn roster_changed(&mut self) {
        self.list_is_outdated = true;
    }

    pub(super) fn drafts_changed(&mut self) {
        (self.drafts_are_posted, self.has_news) = (false, true);
    }

    pub(super) fn post_bulletins(&self, member: &mut Member) {
        let told = &mut member.told;
        let news = [
            self.info.news_since(&mut told.world),
            self.players.news_since(&mut told.players),
            self.saves.news_since(&mut told.saves),
            self.drafts.news_since(&mut told.drafts),
        ];
        member.pass_on(news.into_iter().flatten());
    }
}

impl Audience {
    /// Asks for a frame.
    pub(in crate::room) fn world_changed(&mut self) {
        self.broadcast.has_news = true;
    }

    pub(in crate::room) fn announce(&mut self, notice: Notice) {
        if self.broadcast.notices.len() < MAX_NOTICES_PER_FRAME {
            self.broadcast.notices.push(encode(&Event::Notice(notice)));
        }
        self.world_changed();
    }

    pub(in crate::room) fn next_update(&self) -> Option<Instant> {
        let Broadcast { has_news, next_frame, list_is_outdated, next_list, .. } = self.broadcast;
        let list =
            (list_is_outdated && !self.members.is_empty()).then_some(next_list.max(next_frame));
        (has_news || self.broadcast.has_newcomers).then_some(next_frame).or(list)
    }

    /// Ends a turn: sends the answers, and a frame if one is wanted and due.
    pub(in crate::room) fn update(
        &mut self,
        info: &WorldInfo,
        timeline: &Timeline,
        saves: &Saves,
        chat: &Chat,
        now: Instant,
    ) {
        if self.members.is_empty() {
            self.broadcast = Broadcast::new(now);
        } else if self.next_update().is_some_and(|due| due <= now) {
            let broadcast = &mut self.broadcast;
            // Counted from when it was due, so that late timers do not lower the rate.
            broadcast.next_frame =
                (broadcast.next_frame + FRAME_INTERVAL).max(now + FRAME_INTERVAL / 2);
            let is_for_all =
                broadcast.has_news || broadcast.list_is_outdated && now >= broadcast.next_list;
            (broadcast.has_news, broadcast.has_newcomers) = (false, false);
            broadcast.info.post(&Event::World(info.clone()));
            if broadcast.saves_posted.replace(saves.edition) != Some(saves.edition) {
                broadcast.saves.post(&Event::Saves { saves: saves.list() });
            }
            if !std::mem::replace(&mut broadcast.drafts_are_posted, true) {
                broadcast.drafts.post(&Event::Drafts { drafts: self.drafts.clone() });
            }
            self.list_players(now);
            self.gather_cursors();
            self.send_round(timeline, chat, info.paused, is_for_all, now);
        }
        let answered = std::mem::take(&mut self.answered);
        self.flush(answered);
    }

    fn list_players(&mut self, now: Instant) {
        let (count, broadcast) = (self.members.len(), &mut self.broadcast);
        if !broadcast.list_is_outdated || now < broadcast.next_list {
            return;
        }
        let mut players: Vec<_> = self.members.values().map(|member| &member.player).collect();
        players.sort_by_key(|player| Reverse(player.role));
        let players: Vec<_> = players.into_iter().take(MAX_LISTED).cloned().collect();
        broadcast.listed = players.iter().map(|player| player.id).collect();
        broadcast.next_list = now + LIST_PAUSE * (count - players.len()) as u32;
        broadcast.list_is_outdated = false;
        broadcast.players.post(&Event::Players { count: count as u32, players });
    }

    fn gather_cursors(&mut self) {
        let (members, broadcast) = (&self.members, &mut self.broadcast);
        if members.len() > MAX_LISTED && !broadcast.frame_number.is_multiple_of(CURSORS_IN_A_CROWD)
        {
            // Or else the last move might never be shown.
            return broadcast.has_news = broadcast.cursor_moves != self.cursor_moves;
        }
        broadcast.cursor_moves = self.cursor_moves;
        let mut latest: Vec<_> = broadcast.listed.iter().filter_map(|id| members.get(id)).collect();
        latest.sort_by_key(|member| Reverse(member.moved));
        let cursors = latest.into_iter().filter_map(|member| {
            let [x, y] = member.cursor?;
            Some(Cursor::builder().player(member.player.id).x(x).y(y).build())
        });
        let cursors: Vec<_> = cursors.take(MAX_CURSORS).collect();
        if cursors != broadcast.cursors {
            broadcast.cursors = cursors;
            broadcast.cursors_edition += 1;
        }
    }
}
