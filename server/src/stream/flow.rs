//! How much a client may be sent, judged by how long its acknowledgements take.
//!
//! The kernel and the network buffer megabytes for a slow reader, so nothing else shows how far
//! behind it is.

use std::collections::VecDeque;
use std::time::Duration;

use tokio::time::Instant;

const MAX_FRAMES: usize = 30;
/// The bounds of the unacknowledged bytes, and where they start. The least leaves room beside what
/// a client may hold without acknowledging it.
const MIN_IN_FLIGHT: usize = 24 * 1024;
const FIRST_IN_FLIGHT: usize = 64 * 1024;
const MAX_IN_FLIGHT: usize = 2 * 1024 * 1024;
/// An acknowledgement may take this much longer than the quickest did, within the two bounds.
const SLACK: Duration = Duration::from_millis(200);
const MIN_ACK_DELAY: Duration = Duration::from_millis(550);
const MAX_ACK_DELAY: Duration = Duration::from_millis(750);
/// One late acknowledgement may be a hiccup, or a hidden tab. So many in a row are a slow link.
const LATE_ON_A_SLOW_LINK: u32 = 2;
/// Small frames cannot show that a link has recovered, so it is tried with larger ones after this.
const DOUBLING_TIME: Duration = Duration::from_secs(20);

struct Sent {
    number: u64,
    at: Instant,
    bytes: usize,
    /// Its bytes and those of the unacknowledged frames before it.
    load: usize,
}

pub(super) struct Flow {
    in_flight: VecDeque<Sent>,
    bytes_in_flight: usize,
    /// What the link delivers within the delay that we accept.
    capacity: usize,
    quickest: Duration,
    late_in_a_row: u32,
    /// The capacity of a slow link, and when it was last found slow.
    slow: Option<(usize, Instant)>,
}

impl Default for Flow {
    fn default() -> Self {
        Self {
            in_flight: VecDeque::new(),
            bytes_in_flight: 0,
            capacity: FIRST_IN_FLIGHT,
            quickest: MAX_ACK_DELAY,
            late_in_a_row: 0,
            slow: None,
        }
    }
}

impl Flow {
    /// For most of another frame like the last.
    pub(super) fn has_room(&self) -> bool {
        self.in_flight.back().is_none_or(|last| {
            self.in_flight.len() < MAX_FRAMES
                && self.bytes_in_flight + last.bytes / 2 <= self.capacity
        })
    }

    /// The bytes of a frame that would keep the client within a second of the present.
    pub(super) fn largest_frame(&self, now: Instant) -> usize {
        self.slow.map_or(usize::MAX, |(capacity, since)| {
            let doublings = now.duration_since(since).div_duration_f32(DOUBLING_TIME) as u32;
            (capacity / 3).saturating_mul(2usize.saturating_pow(doublings))
        })
    }

    pub(super) fn send(&mut self, number: u64, bytes: usize, now: Instant) {
        self.bytes_in_flight += bytes;
        self.in_flight.push_back(Sent { number, at: now, bytes, load: self.bytes_in_flight });
    }

    pub(super) fn acknowledge(&mut self, frame: u64, now: Instant) {
        let arrived = std::iter::from_fn(|| self.in_flight.pop_front_if(|it| it.number <= frame));
        let Some(last) = arrived.inspect(|it| self.bytes_in_flight -= it.bytes).last() else {
            return;
        };
        let delay = now.duration_since(last.at).max(Duration::from_millis(1));
        self.quickest = self.quickest.min(delay);
        let max_wait = (self.quickest + SLACK).clamp(MIN_ACK_DELAY, MAX_ACK_DELAY);
        let proven = (last.load as f32 * max_wait.div_duration_f32(delay)) as usize;
        let proven = proven.clamp(MIN_IN_FLIGHT, MAX_IN_FLIGHT);
        if delay > max_wait {
            (self.capacity, self.late_in_a_row) = (proven, self.late_in_a_row.saturating_add(1));
        } else {
            (self.capacity, self.late_in_a_row) = (proven.max(self.capacity), 0);
        }
        if self.late_in_a_row >= LATE_ON_A_SLOW_LINK {
            self.slow = Some((self.capacity, now));
        } else if let Some((capacity, _)) = &mut self.slow {
            *capacity = proven.max(*capacity);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::stream::FRAME_INTERVAL;

    /// Offers frames for 15 s, shrunk as far as the flow asks. Gives the age on arrival of those
    /// sent in the last five.
    fn ages(bytes_a_second: f32, one_way: Duration, frame_bytes: usize) -> Vec<Duration> {
        let (mut flow, start) = (Flow::default(), Instant::now());
        let (mut link_free, mut acks, mut ages) = (start, VecDeque::new(), Vec::new());
        for number in 0..450 {
            let now = start + FRAME_INTERVAL * number;
            while let Some((at, frame)) = acks.pop_front_if(|(at, _)| *at <= now) {
                flow.acknowledge(frame, at);
            }
            if flow.has_room() {
                let bytes = frame_bytes.min(flow.largest_frame(now));
                flow.send(number.into(), bytes, now);
                link_free =
                    link_free.max(now) + Duration::from_secs_f32(bytes as f32 / bytes_a_second);
                acks.push_back((link_free + 2 * one_way, number.into()));
                ages.extend((number >= 300).then(|| link_free + one_way - now));
            }
        }
        ages
    }

    #[test]
    fn a_slow_link_gets_fewer_and_fresher_frames() {
        for frame_bytes in [4000, 15_000, 200_000] {
            let ages = ages(64_000.0, Duration::from_millis(100), frame_bytes);
            assert!(ages.len() >= 10, "{} frames of {frame_bytes} bytes", ages.len());
            assert!(ages.iter().all(|age| age.as_millis() < 700), "{frame_bytes}: {ages:?}");
        }
    }

    #[test]
    fn a_fast_link_gets_every_frame_however_far_it_reaches() {
        assert_eq!(ages(50e6, Duration::from_millis(150), 100_000).len(), 150);
    }

    #[test]
    fn one_long_silence_is_no_slow_link() {
        let (mut flow, start) = (Flow::default(), Instant::now());
        flow.send(1, 100_000, start);
        assert!(!flow.has_room());
        flow.acknowledge(1, start + Duration::from_secs(600));
        assert!(flow.has_room() && flow.largest_frame(start) == usize::MAX);
    }
}
