//! A player behind a bad network, who keeps to the protocol.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::time::Duration;

use bytes::Bytes;
use fastrand::Rng;
use futures_util::FutureExt;
use lifepool_engine::Grid;
use lifepool_protocol::codec::{CHUNK_SIDE, species_at};
use lifepool_protocol::limits::{ACK_BYTES, ACK_FRAMES, MAX_CHAT_LINES};
use lifepool_protocol::{
    ErrorCode, Event, Intent, Mark, Palette, Pane, Replica, Request, Save, Say, Submit, Window,
    WorldInfo, decode,
};
use serde_json::json;
use tokio::time::Instant;

use super::random_input::{self, Known};
use crate::room::test_support::{Fixture, join_request};
use crate::room::world::person_id;
use crate::room::{Membership, Room, RoomHandle, WorldState};
use crate::stream::Inbox;

/// Dropping it leaves the room.
struct Connection {
    membership: Membership,
    inbox: Inbox,
    upstream: VecDeque<Request>,
    downstream: VecDeque<Bytes>,
    is_closed: bool,
    frames_since_ack: u32,
    bytes_since_ack: usize,
}

impl Connection {
    async fn deliver(&mut self, most: usize) {
        for request in self.upstream.drain(..most.min(self.upstream.len())) {
            self.membership.request(request).await;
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
    marks: Vec<Mark>,
}

#[derive(Default)]
pub(super) struct Client {
    number: u8,
    link: Option<Connection>,
    /// Those that it has given up, and that the server has not: they still deliver what was sent.
    abandoned: Vec<Connection>,
    stalled_until: Option<Instant>,
    away_until: Option<Instant>,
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

    pub(super) fn leave_for(&mut self, time: Duration) {
        (self.link, self.abandoned, self.away_until) =
            (None, Vec::new(), Some(Instant::now() + time));
    }

    pub(super) fn play(&mut self, rng: &mut Rng, fixture: &Fixture, world: &str) {
        let View { replica, palette: Some(palette), world: Some(info), saves, marks, .. } =
            &self.view
        else {
            return;
        };
        let known = Known {
            game: info.game.as_deref(),
            size: info.size(),
            generation: replica.generation(),
            species: palette.species.len(),
            saves: saves.len(),
            marks,
            person: &|number| person_id(world, fixture.caller(number, None).author),
        };
        match rng.u32(..400) {
            0 | 1 => self.abandoned.extend(self.link.take()),
            2 | 3 => {
                self.stalled_until = Some(Instant::now() + Duration::from_millis(rng.u64(..2500)))
            }
            4..8 => {
                self.windows = random_input::windows(rng);
                self.send(Request::Subscribe { windows: self.windows.clone() });
            }
            8..16 => {
                let request = random_input::request(rng, &known);
                self.has_rewound |= matches!(request, Request::Rewind { .. });
                self.send(request);
            }
            // Few enough that the chat forgets none.
            16..22 if self.said.len() < MAX_CHAT_LINES / 5 => {
                let text = format!("{} says {}", self.number, self.said.len());
                self.submit(Intent::Say(Say::builder().text(&text).build()));
                self.said.insert(self.submitted, (text, None));
            }
            22..45 => self.submit(random_input::intent(rng, &known)),
            45..55 => self.send(Request::History),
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

    /// Returns whether it has heard anything, or waits for anything.
    pub(super) async fn exchange(
        &mut self,
        rng: &mut Rng,
        fixture: &Fixture,
        room: Option<&RoomHandle>,
    ) -> bool {
        let Some(room) = room else {
            (self.link, self.abandoned) = (None, Vec::new());
            return true;
        };
        for link in &mut self.abandoned {
            link.deliver(usize::from(rng.u32(..8) == 0)).await;
        }
        self.abandoned.retain(|_| rng.u32(..30) != 0);
        self.stalled_until.take_if(|until| *until <= Instant::now());
        self.away_until.take_if(|until| *until <= Instant::now());
        let Some(mut link) = self.link.take() else {
            if self.away_until.is_none() && rng.u32(..10) == 0 {
                self.link = self.connect(fixture, room).await;
            }
            return !self.is_shut_out || !self.abandoned.is_empty();
        };
        let is_waiting =
            !self.unsaved.is_empty() || !self.abandoned.is_empty() || self.stalled_until.is_some();
        let mut is_busy = is_waiting || !link.upstream.is_empty();
        link.deliver(rng.usize(..4)).await;
        if self.stalled_until.is_none() {
            link.fetch();
            is_busy |= !link.downstream.is_empty();
            for _ in 0..rng.usize(..12) {
                let Some(message) = link.downstream.pop_front() else { break };
                link.bytes_since_ack += message.len();
                self.hear(decode(&message).unwrap(), &mut link);
            }
        }
        self.link = Some(link).filter(|link| !link.is_closed || !link.downstream.is_empty());
        is_busy || self.link.is_none()
    }

    /// The first is the host, and the second an editor. They learn of a renewed link at once.
    async fn connect(&mut self, fixture: &Fixture, room: &RoomHandle) -> Option<Connection> {
        let (policy, access) = (room.summary().policy.clone(), room.summary().status.info.access);
        let [first, second] =
            [0, 1].map(|team| policy.seats.get(team).unwrap_or(&policy.keys.editor));
        let keys = [&policy.keys.host, first, second, &policy.keys.viewer];
        let caller = fixture.caller(self.number, keys.get(self.number as usize).copied().cloned());
        let visitor = policy.admit(caller, access);
        self.is_shut_out = visitor.is_err();
        let request =
            join_request(visitor.ok()?.caller, format!("Player {}", self.number), &self.windows);
        let (outbox, inbox) = crate::stream::channel();
        let membership = room.join(request, outbox).await;
        self.view = View::default();
        Some(Connection {
            membership,
            inbox,
            upstream: self.unsaved.iter().cloned().map(Request::Submit).collect(),
            downstream: VecDeque::new(),
            is_closed: false,
            frames_since_ack: 0,
            bytes_since_ack: 0,
        })
    }

    fn hear(&mut self, event: Event, link: &mut Connection) {
        let view = &mut self.view;
        match event {
            Event::Plan(plan) => {
                assert_eq!(plan.team + 1, self.number, "it is told another's plan")
            }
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
            Event::History(history) => view.marks = history.marks,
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

    pub(super) fn assert_mirrors(&self, room: &Room) {
        if self.is_shut_out {
            return;
        }
        let (View { replica, .. }, scene) = (&self.view, room.world().shown());
        assert!(!self.view.is_in_the_past);
        assert_eq!((replica.size(), replica.generation()), (scene.grid.size(), scene.generation));
        assert_eq!(replica.panes().len(), self.windows.len());
        for (pane, window) in replica.panes().iter().zip(&self.windows) {
            let whole = scene.grid.area();
            assert!(window.pixels.is_some() || replica.knows(window.area.unwrap_or(whole)));
            let check =
                if scene.grid.is_endless() { assert_endless_pane_shows } else { assert_pane_shows };
            check(replica, *pane, &scene.grid);
        }
        assert_eq!(self.view.world, Some(room.status().info));
        assert_eq!(self.view.palette.as_ref(), Some(scene.laws.rules.palette()));
        assert_eq!(self.view.saves, room.world().saves.list(&room.world().id));
        assert_eq!(self.view.chat, chat_of(room.world()));
    }

    /// Unlike a stroke, a line of chat shows whether it was applied twice. A ban removes it.
    pub(super) fn assert_heard_once(&self, world: &WorldState) {
        let (chat, stays) = (chat_of(world), !random_input::may_be_banned(self.number));
        for (text, is_there) in self.said.values() {
            let times = chat.iter().filter(|line| *line == text).count();
            let least = usize::from(*is_there == Some(true) && stays);
            let most = usize::from(*is_there != Some(false));
            assert!((least..=most).contains(&times), "{text:?} is there {times} times");
        }
    }
}

fn chat_of(world: &WorldState) -> Vec<String> {
    world.chat.lines().map(|(_, line)| line.text.clone()).collect()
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

/// It may have far too many chunks to look at all.
fn assert_endless_pane_shows(replica: &Replica, pane: Pane, grid: &Grid) {
    let (mut pyramid, origin) =
        (lifepool_engine::Pyramid::default(), Pane::endless_origin(pane.level));
    pyramid.show(grid);
    let dots = pyramid.level(pane.level);
    let near = (0..64).map(|at| [at % 8 - 4, at / 8 - 4]);
    for place in dots.occupied_chunks().into_iter().chain(near) {
        let [x, y] = place.map(|at| origin.wrapping_add_signed(at));
        let held = replica.chunk(pane.level, x, y).cloned().unwrap_or_default();
        let [held, expected] =
            [held.each_ref().map(Vec::as_slice), dots.chunk_at(place).map(|it| it.planes())];
        let checksum = lifepool_protocol::codec::checksum;
        assert!(!pane.has(pane.level, x, y) || checksum(&held) == checksum(&expected), "{place:?}");
    }
}
