//! One frame's way to every client.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::mem::{replace, take};
use std::rc::Rc;

use bytes::Bytes;
use lifepool_engine::{Grid, Scene};
use lifepool_protocol::{Event, Frame, Palette, encode};
use tokio::time::Instant;

use super::broadcast::{Broadcast, FRAME_INTERVAL};
use super::client::ClientStream;
use super::feed::{Bookmark, Delivery, Feed};
use super::outbox::total_bytes;
use super::subscription::Panes;
use super::writes::Writes;
use crate::util::Metrics;

/// What frames are made from.
pub(crate) trait Shown {
    fn grid(&self) -> &Grid;
    fn generation(&self) -> u64;
    /// With a number that is the same for equal ones.
    fn palette(&self) -> (u64, &Palette);
}

impl Shown for Scene {
    fn grid(&self) -> &Grid {
        &self.grid
    }

    fn generation(&self) -> u64 {
        self.generation
    }

    fn palette(&self) -> (u64, &Palette) {
        (self.laws.rules.revision(), self.laws.rules.palette())
    }
}

/// What one client is shown in place of the present.
pub(crate) struct PastScene<S = Scene>(pub(crate) S, Feed);

impl<S> PastScene<S> {
    /// It is sent as a change to the one `before`.
    pub(crate) fn new(scene: S, before: Option<Self>) -> Self {
        Self(scene, before.map_or_else(Feed::default, |Self(_, feed)| feed))
    }
}

/// Clients that are alike in all this are sent the same frame.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Audience {
    bookmark: Option<Bookmark>,
    panes: Panes,
    density: bool,
    lacks_cursors: bool,
}

/// Holds what is encoded once, and shared by all who need it.
pub(crate) struct Round<'a, S> {
    broadcast: &'a mut Broadcast,
    present: &'a S,
    is_paused: bool,
    is_for_all: bool,
    metrics: &'a Metrics,
    now: Instant,
    notices: Vec<Bytes>,
    frames: HashMap<Audience, Rc<Delivery>>,
    /// In a crowd, the next client mostly needs the same one, and hashing would be much of its cost.
    last_frame: Option<(Audience, Rc<Delivery>)>,
    palettes: HashMap<u64, Bytes>,
    population: OnceCell<Bytes>,
    writes: Writes,
}

impl<'a, S: Shown> Round<'a, S> {
    pub(crate) fn begin(
        broadcast: &'a mut Broadcast,
        present: &'a S,
        is_paused: bool,
        metrics: &'a Metrics,
        now: Instant,
    ) -> Self {
        // Counted from when it was due, so that late timers do not lower the rate.
        broadcast.next_frame =
            (broadcast.next_frame + FRAME_INTERVAL).max(now + FRAME_INTERVAL / 2);
        broadcast.frame_number += 1;
        broadcast.has_newcomers = false;
        let (is_for_all, notices) = (take(&mut broadcast.has_news), take(&mut broadcast.notices));
        // Otherwise the grid is as it was, and those who are left out must miss no capture.
        if is_for_all {
            broadcast.feed.capture(present.grid());
        }
        let (frames, palettes, population) = Default::default();
        Self {
            broadcast,
            present,
            is_paused,
            is_for_all,
            metrics,
            now,
            notices,
            frames,
            last_frame: None,
            palettes,
            population,
            writes: Writes::default(),
        }
    }

    /// Sends the client its frame, unless it is behind. `send_state` adds what goes before that,
    /// and is told whether a submission or a notice follows. False if the client has to go.
    pub(crate) fn send(
        &mut self,
        client: &mut ClientStream,
        past: Option<&mut PastScene<S>>,
        send_state: impl FnOnce(&mut ClientStream, bool),
    ) -> bool {
        if !self.is_for_all && client.bookmark.is_some() {
            return true;
        }
        let Some(most_bytes) = client.outbox.offer_frame(self.now) else {
            self.metrics.skipped_frames.increment(1);
            return true;
        };
        self.send_palette(client, past.as_ref().map_or(self.present, |past| &past.0));
        send_state(client, client.applied.is_some() || self.has_notices());
        match past {
            Some(past) => self.send_past(client, past),
            // A picture that stands still is worth waiting for.
            None if self.is_paused => self.send_present(client, usize::MAX),
            None => self.send_present(client, most_bytes),
        }
        client.send_encoded(self.notices.iter().cloned());
        self.finish(client)
    }

    /// As [`Self::send`], for the client of a node that has been sent this round's frame. That node
    /// makes the client's frames of the present.
    pub(crate) fn send_through_node(
        &mut self,
        client: &mut ClientStream,
        past: Option<&mut PastScene<S>>,
    ) -> bool {
        if let Some(past) = past {
            self.send_palette(client, &past.0);
            self.send_past(client, past);
        } else if client.palette.take().is_some() {
            let frame = Frame::builder().number(self.broadcast.frame_number);
            client.send(&Event::Frame(frame.generation(self.present.generation()).build()));
        }
        self.finish(client)
    }

    pub(crate) fn has_notices(&self) -> bool {
        !self.notices.is_empty()
    }

    fn finish(&mut self, client: &mut ClientStream) -> bool {
        client.applied.take().inspect(|&seq| client.send(&Event::Applied { seq }));
        client.saved.take().inspect(|&seq| client.send(&Event::Saved { seq }));
        client.pending.is_empty() || client.outbox.send_with(&mut client.pending, &mut self.writes)
    }

    fn send_palette(&mut self, client: &mut ClientStream, scene: &S) {
        let (revision, palette) = scene.palette();
        if client.palette.replace(revision) != Some(revision) {
            let message = || encode(&Event::Palette(palette.clone()));
            client.send_encoded([self.palettes.entry(revision).or_insert_with(message).clone()]);
        }
    }

    fn send_present(&mut self, client: &mut ClientStream, most_bytes: usize) {
        let Broadcast { feed, frame_number, cursors, cursors_version, .. } = self.broadcast;
        let scene = self.present;
        let lacks_cursors =
            replace(&mut client.cursors_version, *cursors_version) != *cursors_version;
        let (bookmark, density, extent) =
            (client.bookmark, client.subscription.density, feed.extent());
        let deliver = |panes| {
            let make = || {
                let frame = Frame::builder().number(*frame_number).generation(scene.generation());
                let frame = frame.maybe_cursors(lacks_cursors.then(|| cursors.clone())).build();
                Rc::new(feed.deliver(bookmark, panes, density, frame))
            };
            let audience = Audience { bookmark, panes, density, lacks_cursors };
            self.last_frame.take_if(|(last, _)| *last != audience);
            let find = || (audience, self.frames.entry(audience).or_insert_with(make).clone());
            self.last_frame.get_or_insert_with(find).1.clone()
        };
        let bounds = (extent, most_bytes, self.now);
        let delivery = client.subscription.fit(bounds, deliver, |it| total_bytes(&it.messages));
        self.send_frame(client, &delivery);
        if take(&mut client.wants_population) {
            client.send_encoded([self.population.get_or_init(|| population(scene)).clone()]);
        }
    }

    fn send_past(&self, client: &mut ClientStream, PastScene(scene, feed): &mut PastScene<S>) {
        let frame =
            Frame::builder().number(self.broadcast.frame_number).generation(scene.generation());
        let frame = frame.live(self.present.generation()).cursors(Vec::new()).build();
        client.cursors_version = 0;
        feed.capture(scene.grid());
        let (density, extent) = (client.subscription.density, feed.extent());
        let deliver = |panes| feed.deliver(client.bookmark, panes, density, frame.clone());
        let delivery = client.subscription.fit((extent, usize::MAX, self.now), deliver, |_| 0);
        self.send_frame(client, &delivery);
        if take(&mut client.wants_population) {
            client.send_encoded([population(scene)]);
        }
    }

    fn send_frame(&self, client: &mut ClientStream, frame: &Delivery) {
        let bytes = total_bytes(&frame.messages);
        self.metrics.frames.increment(1);
        self.metrics.frame_bytes.increment(bytes as u64);
        client.outbox.count_frame(self.broadcast.frame_number, bytes, self.now);
        client.send_encoded(frame.messages.iter().cloned());
        client.bookmark = Some(frame.bookmark);
    }
}

fn population(scene: &impl Shown) -> Bytes {
    let counts = scene.grid().full_population().into_iter().take(scene.palette().1.species.len());
    encode(&Event::Population { generation: scene.generation(), counts: counts.collect() })
}
