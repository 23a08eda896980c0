//! Lets a game's world run exactly while its game goes on, and keeps a match's clock.

use std::time::Duration;

use lifepool_protocol::{AttemptPhase, MatchPhase};
use tokio::time::Instant;

use super::world::{Game, WorldState};

/// A clock stands still while its world is not loaded, so a restart costs nobody their turn.
#[derive(Default)]
pub(super) struct Referee {
    last_look: Option<Instant>,
    due: Option<Instant>,
}

impl Referee {
    /// When it must look again, even if nobody is in the world.
    pub(super) fn due(&self) -> Option<Instant> {
        self.due
    }

    /// Returns whether the world has changed in a way that must be saved. It may edit the timeline,
    /// so no undo must be under way.
    pub(super) fn follow(
        &mut self,
        world: &mut WorldState,
        now: Instant,
        budget: &mut u64,
    ) -> bool {
        let WorldState { game, timeline, settings, version, .. } = world;
        let (was_paused, mut has_changed) = (settings.paused, false);
        match game {
            Game::Sandbox => {}
            Game::Challenge(game) => {
                // After a restart, a run that was under way begins again.
                if !settings.paused && game.phase() == AttemptPhase::Placing {
                    _ = game.begin(timeline.world().scene());
                }
                settings.paused |= game.phase() != AttemptPhase::Running;
            }
            Game::Match(game) => {
                let seconds = |left: Option<Duration>| left.map(|it| it.as_secs_f64().ceil());
                let (before, elapsed) = (game.time_left(), self.last_look.map(|last| now - last));
                has_changed = game.advance(timeline, elapsed.unwrap_or_default(), budget);
                let left = game.time_left();
                *version += u64::from(seconds(before) != seconds(left));
                settings.paused = game.phase() != MatchPhase::Running;
                self.last_look = left.map(|_| now);
                self.due = match left {
                    _ if game.is_thinking() => Some(now),
                    Some(left) => Some(now + until_next_second(left)),
                    None => (!settings.paused).then(|| now + Duration::from_secs(1)),
                };
            }
        }
        has_changed |= settings.paused != was_paused;
        *version += u64::from(has_changed);
        has_changed
    }
}

fn until_next_second(left: Duration) -> Duration {
    match left.subsec_nanos() {
        0 => Duration::from_secs(1),
        nanos => Duration::from_nanos(nanos.into()),
    }
}
