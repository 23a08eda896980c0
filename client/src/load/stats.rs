//! What a load test measures.

use std::collections::BTreeMap;
use std::time::Duration;

use lifepool_protocol::Refusal;
use serde::Serialize;
use tokio::time::Instant;

use crate::error::Error;

/// About this many players, spread over the crowd, note when each frame reaches them.
const SAMPLED_PLAYERS: u32 = 32;

/// `docs/commands.md` explains the fields.
#[derive(Debug, Serialize)]
#[allow(missing_docs)]
pub struct Report {
    pub viewers: u32,
    pub painters: u32,
    pub seconds: f64,
    pub frames: u64,
    pub frames_per_player_second: f64,
    pub bytes: u64,
    pub desyncs: u64,
    pub disconnects: u32,
    pub strokes: usize,
    pub refusals: u64,
    pub paint_p50_ms: Option<f64>,
    pub paint_p99_ms: Option<f64>,
    pub first_trouble: Option<String>,
}

struct Stroke {
    painter: u32,
    sent: Instant,
    /// The first frame that shows it, once the painter knows.
    frame: Option<u64>,
}

#[derive(Default)]
pub(super) struct Stats {
    viewers: u32,
    painters: u32,
    pub(super) joined: u32,
    turned_away: u32,
    disconnects: u32,
    pub(super) desyncs: u64,
    refusals: u64,
    first_trouble: Option<Error>,
    end: Option<Instant>,
    frames: u64,
    bytes: u64,
    /// Nothing for one that was refused.
    strokes: Vec<Option<Stroke>>,
    /// For each sampled player, its frames' numbers and when they came.
    arrivals: BTreeMap<u32, Vec<(u64, Instant)>>,
}

impl Stats {
    pub(super) fn new(viewers: u32, painters: u32) -> Self {
        let crowd = viewers + painters;
        let sampled = (0..crowd).rev().step_by(crowd.div_ceil(SAMPLED_PLAYERS).max(1) as usize);
        let arrivals = sampled.map(|player| (player, Vec::new())).collect();
        Self { viewers, painters, arrivals, ..Self::default() }
    }

    /// It is an error if nobody could join.
    pub(super) fn have_all_tried_to_join(&self) -> Result<bool, Error> {
        match &self.first_trouble {
            _ if self.joined + self.turned_away < self.viewers + self.painters => Ok(false),
            Some(error) if self.joined == 0 => Err(error.clone()),
            _ => Ok(true),
        }
    }

    pub(super) fn count_until(&mut self, end: Instant) {
        self.end = Some(end);
    }

    fn is_counting(&self) -> bool {
        self.end.is_some_and(|end| Instant::now() < end)
    }

    pub(super) fn count_disconnect(&mut self, error: Error, had_joined: bool) {
        self.disconnects += 1;
        self.turned_away += u32::from(!had_joined);
        self.first_trouble.get_or_insert(error);
    }

    pub(super) fn count_bytes(&mut self, bytes: usize) {
        self.bytes += bytes as u64 * u64::from(self.is_counting());
    }

    pub(super) fn count_frame(&mut self, player: u32, number: u64) {
        self.frames += u64::from(self.is_counting());
        if let Some(arrivals) = self.arrivals.get_mut(&player).filter(|_| self.end.is_some()) {
            arrivals.push((number, Instant::now()));
        }
    }

    /// Gives its index, unless this is no time to paint.
    pub(super) fn begin_stroke(&mut self, painter: u32) -> Option<usize> {
        self.is_counting().then(|| {
            self.strokes.push(Some(Stroke { painter, sent: Instant::now(), frame: None }));
            self.strokes.len() - 1
        })
    }

    pub(super) fn show_stroke(&mut self, index: usize, frame: Option<u64>) {
        self.strokes[index].iter_mut().for_each(|stroke| stroke.frame = frame);
    }

    pub(super) fn count_refusal(&mut self, index: Option<usize>, refusal: &Refusal) {
        self.refusals += 1;
        index.inspect(|index| self.strokes[*index] = None);
        self.first_trouble.get_or_insert_with(|| refusal.clone().into());
    }

    /// A stroke that a sampled player has not seen counts with the time up to now.
    fn latencies(&self) -> Vec<Duration> {
        let (now, mut latencies) = (Instant::now(), Vec::<Duration>::new());
        for stroke in self.strokes.iter().flatten() {
            for (_, frames) in self.arrivals.iter().filter(|(it, _)| **it != stroke.painter) {
                let shown =
                    |first| frames.get(frames.partition_point(|(number, _)| *number < first));
                latencies
                    .push(stroke.frame.and_then(shown).map_or(now, |(_, at)| *at) - stroke.sent);
            }
        }
        latencies.sort_unstable();
        latencies
    }

    pub(super) fn report(&self, duration: Duration) -> Report {
        let (latencies, seconds) = (self.latencies(), duration.as_secs_f64());
        let tenths = |value: f64| (value * 10.0).round() / 10.0;
        let percentile = |percent: usize| {
            latencies
                .get(latencies.len() * percent / 100)
                .map(|it: &Duration| tenths(it.as_secs_f64() * 1000.0))
        };
        let players = f64::from(self.viewers + self.painters);
        Report {
            viewers: self.viewers,
            painters: self.painters,
            seconds,
            frames: self.frames,
            frames_per_player_second: tenths(self.frames as f64 / players / seconds),
            bytes: self.bytes,
            desyncs: self.desyncs,
            disconnects: self.disconnects,
            strokes: self.strokes.len(),
            refusals: self.refusals,
            paint_p50_ms: percentile(50),
            paint_p99_ms: percentile(99),
            first_trouble: self.first_trouble.as_ref().map(Error::to_string),
        }
    }
}
