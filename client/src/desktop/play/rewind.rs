//! This player's private view of the past.

use std::time::{Duration, Instant};

use eframe::egui::Context;
use lifepool_client::protocol::common::choices::FASTEST_REPLAY;
use lifepool_client::protocol::{History, Mark, Moment, Request};

use crate::desktop::net::{Remote, Seen, Throttle};

/// How long a request may hold up the next.
const PATIENCE: Duration = Duration::from_secs(10);
/// Another moment of the generation on show may look the same, and so bring no frame.
const SAME_GENERATION_PATIENCE: Duration = Duration::from_millis(150);
const HISTORY_MS: u64 = 500;
const FRAME: Duration = Duration::from_millis(33);

#[derive(Default)]
pub(super) struct Rewind {
    pub(super) is_open: bool,
    /// Where the player wants to be. Nothing stands for the present.
    pub(super) moment: Option<Moment>,
    /// The generation of the shared world.
    pub(super) present: u64,
    pub(super) history: Option<History>,
    /// How many seconds the timeline shows, once the player has chosen.
    pub(super) span: Option<u32>,
    /// The generation in the frames, while they show the past.
    shown: Option<u64>,
    /// What the server was last asked for, and what it showed before that.
    asked: Option<Moment>,
    reached: Option<Moment>,
    /// However fast the player moves, one request is out at a time.
    waiting_until: Option<Instant>,
    /// When the playback began, and from which generation.
    playback: Option<(Instant, u64)>,
    history_asked: Throttle<(u64, u64)>,
}

impl Rewind {
    /// A new connection shows the present.
    pub(super) fn start_afresh(&mut self) {
        (self.asked, self.reached, self.waiting_until, self.history_asked) = Default::default();
    }

    /// From the wish to leave the present until the present is on show again.
    pub(super) fn is_in_past(&self) -> bool {
        self.moment.is_some() || self.shown.is_some()
    }

    pub(super) fn is_playing(&self) -> bool {
        self.playback.is_some()
    }

    pub(super) fn generation(&self) -> u64 {
        self.moment.map_or(self.present, |moment| moment.generation)
    }

    pub(super) fn oldest(&self) -> u64 {
        self.history.as_ref().map_or(0, |history| history.oldest)
    }

    pub(super) fn marks(&self) -> &[Mark] {
        self.history.as_ref().filter(|_| self.is_open).map_or(&[], |history| &history.marks)
    }

    /// Stops the playback there.
    pub(super) fn go_to(&mut self, moment: Option<Moment>) {
        self.playback = None;
        self.moment = moment.filter(|it| it.before.is_some() || it.generation < self.present);
    }

    pub(super) fn step(&mut self, generations: i64) {
        let generation = self.generation().saturating_add_signed(generations).max(self.oldest());
        self.go_to(Some(generation.into()));
    }

    pub(super) fn toggle_playback(&mut self) {
        self.playback = self.playback.is_none().then(|| (Instant::now(), self.generation()));
    }

    pub(super) fn note_frame(&mut self, generation: u64, live: Option<u64>) {
        let newest = self.history.as_ref().map_or(0, |history| history.newest);
        self.present = live.map_or(generation, |live| live.max(newest));
        let before = std::mem::replace(&mut self.shown, live.map(|_| generation));
        if before != self.shown && self.shown == self.asked.map(|asked| asked.generation) {
            (self.reached, self.waiting_until) = (self.asked, None);
        }
    }

    /// The view stays as it was.
    pub(super) fn refused(&mut self) {
        if self.waiting_until.take().is_some() {
            self.asked = self.reached;
            self.go_to(self.reached);
        }
    }

    pub(super) fn update(&mut self, ctx: &Context, remote: &Remote, seen: &Seen) {
        if let Some((start, from)) = self.playback {
            let generation = from
                + (start.elapsed().as_secs_f64() * f64::from(seen.world.speed.min(FASTEST_REPLAY)))
                    as u64;
            self.go_to(Some(generation.into()));
            self.playback = self.moment.map(|_| (start, from));
            ctx.request_repaint_after(FRAME);
        }
        let wait =
            self.waiting_until.and_then(|until| until.checked_duration_since(Instant::now()));
        match (self.moment, wait) {
            (wanted, _) if wanted == self.asked => {}
            (Some(_), Some(wait)) => ctx.request_repaint_after(wait),
            (to, _) => {
                let is_same = to.map(|to| to.generation) == self.shown;
                let patience = if is_same { SAME_GENERATION_PATIENCE } else { PATIENCE };
                (self.asked, self.waiting_until) = (to, to.map(|_| Instant::now() + patience));
                remote.send(Request::Rewind { to });
            }
        }
        // No frame tells a player in the past that the present moves on.
        let moves_unseen = self.shown.is_some() && !seen.world.paused;
        let tick = if moves_unseen { (ctx.time() * 1000.0) as u64 / HISTORY_MS } else { 0 };
        if moves_unseen {
            ctx.request_repaint_after(Duration::from_millis(HISTORY_MS));
        }
        if self.is_open
            && self.history_asked.passes(
                ctx,
                &(seen.tally.revision + seen.tally.answered, tick),
                HISTORY_MS,
            )
        {
            remote.send(Request::History);
        }
    }
}
