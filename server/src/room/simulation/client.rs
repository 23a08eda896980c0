//! A player behind a bad network, who keeps to the protocol.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::{Duration, Instant};

use bytes::Bytes;
use fastrand::Rng;
use futures_util::FutureExt;
use lifepool_engine::Grid;
use lifepool_protocol::codec::{CHUNK_SIDE, species_at};
use lifepool_protocol::limits::{ACK_BYTES, ACK_FRAMES, MAX_CHAT_LINES};
use lifepool_protocol::{
    ErrorCode, Event, Intent, Palette, Pane, PlayerId, Replica, Request, Save, Say, Submit, Window,
    WorldInfo, decode,
};
use serde_json::json;

use super::host::Host;
use super::whims;
use crate::room::rig::Rig;
use crate::room::{Arrival, Command, Inbox, Room, Subscription};

struct Link {
    player: PlayerId,
    inbox: Inbox,
    /// That of the room at its other end.
    life: u32,
    upstream: VecDeque<Request>,
    downstream: VecDeque<Bytes>,
    is_closed: bool,
    frames_since_ack: u32,
    bytes_since_ack: usize,
}

impl Link {
    fn deliver(&mut self, host: &mut Host, most: usize, now: Instant) {
        for request in self.upstream.drain(..most.min(self.upstream.len())) {
            if !matches!(request, Request::Ack { frame } if !self.inbox.acknowledge(frame, now)) {
                host.send(Command::Request(self.player, request));
            }
        }
    }

    fn fetch(&mut self) {
        let mut messages = Vec::new();
        self.is_closed |= matches!(self.inbox.take(&mut messages).now_or_never(), Some(Err(_)));
        self.downstream.extend(messages);
    }
}

#[derive(Default)]
struct View {
    replica: Replica,
    is_in_the_past: bool,
    world: Option<WorldInfo>,
    palette: Option<Palette>,
    saves: Vec<Save>,
    chat: Vec<String>,
}

#[derive(Default)]
pub(super) struct Client {
    number: u8,
    link: Option<Link>,
    /// Those that it has given up, and that the server has not: they still deliver what was sent.
    abandoned: Vec<Link>,
    stalled_until: Option<Instant>,
    is_shut_out: bool,
    has_rewound: bool,
    windows: Vec<Window>,
    view: View,
    submitted: u32,
    unsaved: VecDeque<Submit>,
    /// Its lines of chat, and whether each must be in the world or must not, once that is known.
    said: BTreeMap<u32, (String, Option<bool>)>,
    pub(super) applied_kinds: BTreeSet<String>,
}

impl Client {
    pub(super) fn new(number: u8) -> Self {
        Self { number, windows: vec![Window::default()], ..Self::default() }
    }

    pub(super) fn play(&mut self, rng: &mut Rng, host: &Host, now: Instant) {
        let Some(room) = host.room() else { return };
        match rng.u32(..400) {
            0 | 1 => self.abandoned.extend(self.link.take()),
            2 | 3 => self.stalled_until = Some(now + Duration::from_millis(rng.u64(..2500))),
            4..8 => {
                self.windows = whims::windows(rng);
                self.send(Request::Subscribe { windows: self.windows.clone() });
            }
            8..16 => {
                let request = whims::request(rng, room);
                self.has_rewound |= matches!(request, Request::Rewind { .. });
                self.send(request);
            }
            // Few enough that the chat forgets none.
            16..22 if self.said.len() < MAX_CHAT_LINES / 5 => {
                let text = format!("{} says {}", self.number, self.said.len());
                self.submit(Intent::Say(Say::builder().text(&text).build()));
                self.said.insert(self.submitted, (text, None));
            }
            22..45 => self.submit(whims::intent(rng, room)),
            _ => {}
        }
    }

    fn submit(&mut self, intent: Intent) {
        self.submitted += 1;
        let submit = Submit::builder().seq(self.submitted).gesture(self.submitted / 3);
        let submit = submit.intent(intent).build();
        self.unsaved.push_back(submit.clone());
        self.send(Request::Submit(submit));
    }

    fn send(&mut self, request: Request) {
        self.link.iter_mut().for_each(|link| link.upstream.push_back(request.clone()));
    }

    pub(super) fn exchange(&mut self, rng: &mut Rng, rig: &Rig, host: &mut Host, now: Instant) {
        self.link.take_if(|link| link.life != host.life);
        self.abandoned.retain(|link| link.life == host.life);
        self.abandoned.retain_mut(|link| {
            link.deliver(host, usize::from(rng.u32(..8) == 0), now);
            let ends = rng.u32(..30) == 0;
            if ends {
                host.send(Command::Leave(link.player));
            }
            !ends
        });
        self.stalled_until.take_if(|until| *until <= now);
        let Some(mut link) = self.link.take() else {
            self.link = (rng.u32(..10) == 0).then(|| self.connect(rig, host)).flatten();
            return;
        };
        link.deliver(host, rng.usize(..4), now);
        if self.stalled_until.is_none() {
            link.fetch();
            for _ in 0..rng.usize(..12) {
                let Some(message) = link.downstream.pop_front() else { break };
                link.bytes_since_ack += message.len();
                self.hear(decode(&message).unwrap(), &mut link);
            }
        }
        if link.is_closed && link.downstream.is_empty() {
            return host.send(Command::Leave(link.player));
        }
        self.link = Some(link);
    }

    /// The first is the host, and the second an editor. They learn of a renewed link at once.
    fn connect(&mut self, rig: &Rig, host: &mut Host) -> Option<Link> {
        let room = host.room()?;
        let keys = &room.door.keys;
        let key = [&keys.host, &keys.editor, &keys.editor, &keys.viewer]
            .get(self.number as usize)
            .copied();
        let caller = rig.caller(self.number, key.cloned());
        let visitor = room.admit(&caller);
        self.is_shut_out = visitor.is_err();
        let (player, inbox) = host.join(Arrival {
            visitor: visitor.ok()?,
            name: format!("Player {}", self.number),
            session: caller.session(Some("only".into())).unwrap(),
            subscription: Subscription::to(&self.windows).unwrap(),
        });
        self.view = View::default();
        Some(Link {
            player,
            inbox,
            life: host.life,
            upstream: self.unsaved.iter().cloned().map(Request::Submit).collect(),
            downstream: VecDeque::new(),
            is_closed: false,
            frames_since_ack: 0,
            bytes_since_ack: 0,
        })
    }

    fn hear(&mut self, event: Event, link: &mut Link) {
        let view = &mut self.view;
        match event {
            Event::Frame(frame) => {
                view.replica.apply(&frame).unwrap();
                view.is_in_the_past = frame.live.is_some();
                link.frames_since_ack += u32::from(!frame.more);
                let is_due =
                    link.frames_since_ack >= ACK_FRAMES || link.bytes_since_ack >= ACK_BYTES;
                if is_due && !frame.more {
                    link.upstream.push_back(Request::Ack { frame: frame.number });
                    (link.frames_since_ack, link.bytes_since_ack) = (0, 0);
                }
            }
            Event::World(world) => view.world = Some(world),
            Event::Palette(palette) => view.palette = Some(palette),
            Event::Saves { saves } => view.saves = saves,
            Event::Chat { lines, replace } => {
                view.chat.retain(|_| !replace);
                view.chat.extend(lines.into_iter().map(|line| line.text));
            }
            Event::Saved { seq } => {
                while let Some(Submit { seq, intent, .. }) =
                    self.unsaved.pop_front_if(|submit| submit.seq <= seq)
                {
                    self.applied_kinds.insert(json!(intent)["type"].to_string());
                    self.said.entry(seq).and_modify(|(_, is_there)| *is_there = Some(true));
                }
            }
            Event::Refused { seq: Some(seq), refusal } => {
                self.unsaved.retain(|submit| submit.seq != seq);
                let is_there = (refusal.error != ErrorCode::Busy).then_some(false);
                self.said.entry(seq).and_modify(|(_, known)| *known = is_there);
            }
            _ => {}
        }
    }

    pub(super) fn return_to_the_present(&mut self) {
        if std::mem::take(&mut self.has_rewound) {
            self.send(Request::Rewind { to: None });
        }
    }

    pub(super) fn is_at_rest(&mut self) -> bool {
        let Some(link) = &mut self.link else { return self.is_shut_out };
        link.fetch();
        let is_quiet = link.upstream.is_empty() && link.downstream.is_empty() && !link.is_closed;
        is_quiet && self.abandoned.is_empty() && self.unsaved.is_empty()
    }

    pub(super) fn assert_mirrors(&self, room: &Room) {
        if self.is_shut_out {
            return;
        }
        let (View { replica, .. }, scene) = (&self.view, room.present());
        assert!(!self.view.is_in_the_past);
        assert_eq!((replica.size(), replica.generation()), (scene.grid.size(), scene.generation));
        assert_eq!(replica.panes().len(), self.windows.len());
        for (pane, window) in replica.panes().iter().zip(&self.windows) {
            let whole = lifepool_protocol::common::area::whole(replica.size());
            assert!(window.pixels.is_some() || replica.knows(window.area.unwrap_or(whole)));
            assert_pane_shows(replica, *pane, &scene.grid);
        }
        assert_eq!(self.view.world, Some(room.info()));
        assert_eq!(self.view.palette.as_ref(), Some(scene.laws.rules.palette()));
        assert_eq!(self.view.saves, room.saves());
        assert_eq!(self.view.chat, chat_of(room));
    }

    /// Unlike a stroke, a line of chat shows whether it was applied twice. A ban removes it.
    pub(super) fn assert_heard_once(&self, room: &Room) {
        let (chat, stays) = (chat_of(room), !whims::may_be_banned(self.number));
        for (text, is_there) in self.said.values() {
            let times = chat.iter().filter(|line| *line == text).count();
            let least = usize::from(*is_there == Some(true) && stays);
            let most = usize::from(*is_there != Some(false));
            assert!((least..=most).contains(&times), "{text:?} is there {times} times");
        }
    }
}

fn chat_of(room: &Room) -> Vec<String> {
    room.chat.lines().map(|(_, line)| line.text.clone()).collect()
}

fn assert_pane_shows(replica: &Replica, pane: Pane, grid: &Grid) {
    let (size, level) = (grid.size(), pane.level);
    for (column, row) in pane.places() {
        let mut expected = vec![0; CHUNK_SIDE.pow(2) as usize];
        let cells = |at: u32, side: u32| {
            at * (CHUNK_SIDE << level)..side.min((at + 1) * (CHUNK_SIDE << level))
        };
        for y in cells(row, size.height) {
            for x in cells(column, size.width) {
                let dot = (y >> level) % CHUNK_SIDE * CHUNK_SIDE + (x >> level) % CHUNK_SIDE;
                expected[dot as usize] = grid.get(x, y).max(expected[dot as usize]);
            }
        }
        let chunk = replica.chunk(level, column, row).cloned().unwrap_or_default();
        for y in cells(row, size.height).step_by(1 << level).map(|y| (y >> level) % CHUNK_SIDE) {
            for x in
                cells(column, size.width).step_by(1 << level).map(|x| (x >> level) % CHUNK_SIDE)
            {
                let shown = species_at(&chunk[(y / 64 * 4 + x / 64) as usize], x, y);
                assert_eq!(shown, expected[(y * CHUNK_SIDE + x) as usize], "{pane:?} at {x}, {y}");
            }
        }
    }
}
