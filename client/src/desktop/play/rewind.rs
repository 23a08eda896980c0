//! This player's private view of the past. `protocol/tests/vectors/rewind.json` has examples.

use std::time::{Duration, Instant};

use lifepool_protocol::{History, Moment, Request};

/// How long a request may hold up the next.
const TIMEOUT: Duration = Duration::from_secs(10);
/// Another moment of the generation on show may look the same, and so bring no frame.
const SAME_GENERATION_TIMEOUT: Duration = Duration::from_millis(150);
/// As often as the server sends frames.
const TICK: Duration = Duration::from_millis(33);

#[derive(Default)]
pub(super) struct Rewind {
    moment: Option<Moment>,
    present: u64,
    history: Option<History>,
    /// The generation in the frames, while they show the past.
    shown: Option<u64>,
    /// However fast the player moves, one request is out at a time, until its deadline.
    asked: Option<(Moment, Instant)>,
    /// The last request that was answered.
    reached: Option<Moment>,
    /// When the playback last moved on, and the share of a generation that was left over.
    playback: Option<(Instant, f64)>,
}

impl Rewind {
    /// Where the player wants to be. Nothing stands for the present.
    pub(super) fn moment(&self) -> Option<Moment> {
        self.moment
    }

    /// The generation of the shared world.
    pub(super) fn present(&self) -> u64 {
        self.present
    }

    pub(super) fn history(&self) -> Option<&History> {
        self.history.as_ref()
    }

    /// From asking for the past until the present is on show again.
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

    /// Stops the playback there.
    pub(super) fn go_to(&mut self, moment: Option<Moment>) {
        self.playback = None;
        self.moment = moment.filter(|it| it.before.is_some() || it.generation < self.present);
    }

    pub(super) fn step(&mut self, generations: i64) {
        let generation = self.generation().saturating_add_signed(generations).max(self.oldest());
        self.go_to(Some(generation.into()));
    }

    pub(super) fn toggle_playback(&mut self, now: Instant) {
        self.playback = self.playback.is_none().then_some((now, 0.0));
    }

    pub(super) fn stop_playback(&mut self) {
        self.playback = None;
    }

    pub(super) fn receive_history(&mut self, history: History) {
        self.present = self.present.max(history.newest);
        self.history = Some(history);
    }

    pub(super) fn receive_frame(&mut self, generation: u64, live: Option<u64>) {
        (self.present, self.shown) = (live.unwrap_or(generation), live.map(|_| generation));
        self.finish_request_if(|moment, _| live.is_some() && moment.generation == generation);
    }

    /// A new connection shows the present, so the player's moment is asked for again.
    pub(super) fn reconnected(&mut self) {
        (self.asked, self.reached) = (None, None);
        self.go_to(self.moment);
    }

    /// The view stays as it was.
    pub(super) fn refused(&mut self) {
        if self.asked.take().is_some() {
            self.go_to(self.reached);
        }
    }

    /// Gives what to send now. `speed` is that of the playback, in generations a second.
    pub(super) fn poll(&mut self, now: Instant, speed: u32) -> Option<Request> {
        if let Some((last, left_over)) = self.playback {
            let due = left_over + (now - last).as_secs_f64() * f64::from(speed);
            if due >= 1.0 {
                self.step(due as i64);
            }
            self.playback = self.moment.map(|_| (now, due.fract()));
        }
        self.finish_request_if(|_, deadline| now >= deadline);
        match self.moment {
            None if self.asked.is_none() && self.reached.is_none() => return None,
            None => (self.asked, self.reached) = (None, None),
            Some(to) if self.asked.is_some() || self.reached == Some(to) => return None,
            Some(to) => {
                let is_same = Some(to.generation) == self.shown;
                let timeout = if is_same { SAME_GENERATION_TIMEOUT } else { TIMEOUT };
                self.asked = Some((to, now + timeout));
            }
        }
        Some(Request::Rewind { to: self.moment })
    }

    /// How soon [`Rewind::poll`] has more to do.
    pub(super) fn next_poll(&self, now: Instant) -> Option<Duration> {
        self.playback.map(|_| TICK).or(self.asked.map(|(_, deadline)| deadline - now))
    }

    fn finish_request_if(&mut self, is_over: impl FnOnce(Moment, Instant) -> bool) {
        if let Some((moment, _)) = self.asked.take_if(|it| is_over(it.0, it.1)) {
            self.reached = Some(moment);
        }
    }
}
