//! When generations are due.

use std::time::Duration;

use lifepool_protocol::limits::MAX_SPEED;
use tokio::time::Instant;

use crate::stream::FRAME_INTERVAL;

/// A world that is further behind gives those generations up, rather than race to catch up.
const MAX_BACKLOG: Duration = Duration::from_millis(500);
/// How long it is called lagging after that.
const LAG_MEMORY: Duration = Duration::from_secs(2);

pub(super) struct Pace {
    /// None while time stands still.
    speed: Option<u32>,
    period: Duration,
    due: Instant,
    lagging_until: Option<Instant>,
}

impl Pace {
    pub(super) fn new(speed: Option<u32>, now: Instant) -> Self {
        let period = Duration::from_secs(1) / speed.unwrap_or(1).max(1);
        Self { speed, period, due: now + period, lagging_until: None }
    }

    /// Time that stood still or ran at another speed is not made up for.
    pub(super) fn set_speed(&mut self, speed: Option<u32>, now: Instant) {
        if speed != self.speed {
            *self = Self::new(speed, now);
        }
    }

    /// How many generations are due.
    pub(super) fn due(&mut self, now: Instant) -> u32 {
        self.lagging_until = self.lagging_until.filter(|until| now < *until);
        if self.due + MAX_BACKLOG < now {
            (self.due, self.lagging_until) = (now, Some(now + LAG_MEMORY));
        }
        let late = now.checked_duration_since(self.due);
        late.map_or(0, |late| 1 + (late.as_nanos() / self.period.as_nanos()) as u32)
    }

    pub(super) fn count_as_taken(&mut self, generations: u32) {
        self.due += self.period * generations;
    }

    /// A world that is faster than its frames takes a frame's worth of generations in one turn.
    pub(super) fn next_turn(&self, now: Instant) -> Instant {
        if self.due <= now { now } else { self.due + FRAME_INTERVAL.saturating_sub(self.period) }
    }

    /// A world that is to run as fast as it can is never too slow.
    pub(super) fn is_lagging(&self) -> bool {
        self.lagging_until.is_some() && self.period > Duration::from_secs(1) / MAX_SPEED
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn take_all(pace: &mut Pace, now: Instant) -> usize {
        let due = pace.due(now);
        pace.count_as_taken(due);
        due as usize
    }

    #[test]
    fn any_speed_is_kept_in_few_turns() {
        for speed in [1, 15, 30, 47, 1000] {
            let start = Instant::now();
            let (mut pace, mut now, mut turns, mut generations) =
                (Pace::new(Some(speed), start), start, 0, 0);
            while now < start + Duration::from_secs(100) {
                now = pace.next_turn(now);
                generations += take_all(&mut pace, now);
                turns += 1;
            }
            assert_eq!(generations / 100, speed as usize);
            assert!(turns <= 100 * 47.min(speed + 1), "{turns} turns at speed {speed}");
            assert!(!pace.is_lagging());
        }
    }

    #[test]
    fn after_a_stall_there_is_no_burst_and_the_world_says_that_it_lags() {
        let start = Instant::now();
        let mut pace = Pace::new(Some(10), start);
        assert_eq!(take_all(&mut pace, start + Duration::from_secs(60)), 1);
        assert!(pace.is_lagging());
        for tenth in 601..=620 {
            assert_eq!(take_all(&mut pace, start + Duration::from_millis(tenth * 100)), 1);
        }
        assert!(!pace.is_lagging());
    }
}
