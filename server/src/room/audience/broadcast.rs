//! What everyone is sent, a frame at a time.

use std::cmp::Reverse;
use std::collections::HashMap;
use std::time::Instant;

use bytes::Bytes;
use lifepool_engine::World;
use lifepool_protocol::{Cursor, Event, Frame, Notice, PlayerId, WorldInfo, encode};

use super::Audience;
use super::bulletin::Bulletin;
use crate::room::feed::{Feed, Plan};
use crate::room::pace::FRAME_INTERVAL;

/// These three keep presence from growing with the square of the crowd.
const MAX_LISTED: usize = 100;
const MAX_CURSORS: usize = 32;
const MAX_NOTICES_PER_FRAME: usize = 8;

pub(super) struct Broadcast {
    /// Kept only while somebody watches.
    feed: Option<Feed>,
    frame_number: u64,
    next_frame: Instant,
    has_news: bool,
    palette: Bulletin,
    info: Bulletin,
    players: Bulletin,
    /// The players in that bulletin, unless it is out of date.
    listed: Option<Vec<PlayerId>>,
    cursors: Vec<Cursor>,
    cursors_edition: u64,
    notices: Vec<Bytes>,
}

impl Broadcast {
    pub(super) fn new(now: Instant) -> Self {
        Self {
            feed: None,
            frame_number: 0,
            next_frame: now,
            has_news: false,
            palette: Bulletin::default(),
            info: Bulletin::default(),
            players: Bulletin::default(),
            listed: None,
            cursors: Vec::new(),
            cursors_edition: 1,
            notices: Vec::new(),
        }
    }

    pub(super) fn roster_changed(&mut self) {
        (self.listed, self.has_news) = (None, true);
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
        self.broadcast.has_news.then_some(self.broadcast.next_frame)
    }

    /// Ends a turn: sends the answers, and a frame if one is wanted and due.
    pub(in crate::room) fn update(&mut self, info: &WorldInfo, world: &World, now: Instant) {
        if self.members.is_empty() {
            self.broadcast = Broadcast::new(now);
        } else if self.next_update().is_some_and(|due| due <= now) {
            let broadcast = &mut self.broadcast;
            // Counted from when it was due, so that late timers do not lower the rate.
            broadcast.next_frame =
                (broadcast.next_frame + FRAME_INTERVAL).max(now + FRAME_INTERVAL / 2);
            broadcast.has_news = false;
            broadcast.palette.post(&Event::Palette(world.laws().rules.palette().clone()));
            broadcast.info.post(&Event::World(info.clone()));
            self.gather_presence();
            self.send_frame(world);
            self.flush(self.members.keys().copied().collect::<Vec<_>>());
        }
        let answered = std::mem::take(&mut self.answered);
        self.flush(answered);
    }

    fn gather_presence(&mut self) {
        let (members, broadcast) = (&self.members, &mut self.broadcast);
        let listed = broadcast.listed.get_or_insert_with(|| {
            let mut players: Vec<_> = members.values().map(|member| &member.player).collect();
            players.sort_by_key(|player| Reverse(player.role));
            let players: Vec<_> = players.into_iter().take(MAX_LISTED).cloned().collect();
            let ids = players.iter().map(|player| player.id).collect();
            broadcast.players.post(&Event::Players { count: members.len() as u32, players });
            ids
        });

        let mut latest: Vec<_> = listed.iter().filter_map(|id| members.get(id)).collect();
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

    fn send_frame(&mut self, world: &World) {
        let broadcast = &mut self.broadcast;
        let (notices, size) = (std::mem::take(&mut broadcast.notices), world.grid().size());
        if broadcast.feed.take_if(|feed| feed.size() != size).is_some() {
            self.members.values_mut().for_each(|member| member.bookmark = None);
        }
        let feed = broadcast.feed.get_or_insert_with(|| Feed::new(size));
        feed.capture(world.grid());
        broadcast.frame_number += 1;

        let number = broadcast.frame_number;
        let mut frames: HashMap<(Plan, bool), Vec<Bytes>> = HashMap::new();
        for member in self.members.values_mut().filter(|member| member.keeps_up()) {
            let told = &mut member.told;
            let bulletins = [
                broadcast.palette.news_since(&mut told.palette),
                broadcast.info.news_since(&mut told.world),
                broadcast.players.news_since(&mut told.players),
            ];
            let edition = std::mem::replace(&mut told.cursors, broadcast.cursors_edition);
            member.pass_on(bulletins.into_iter().flatten());

            let needs = (feed.plan(&mut member.bookmark), edition != broadcast.cursors_edition);
            let frame = frames.entry(needs).or_insert_with_key(|(plan, with_cursors)| {
                let cursors = with_cursors.then(|| broadcast.cursors.clone());
                let frame = Frame::builder().number(number).generation(world.generation());
                feed.encode(plan, frame.maybe_cursors(cursors).build())
            });
            member.show(number, frame);

            member.pass_on(notices.iter().cloned());
            if let Some(seq) = member.applied.take() {
                member.tell(&Event::Applied { seq });
            }
        }
    }
}
