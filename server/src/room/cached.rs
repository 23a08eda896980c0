//! Keeps a costly report on a world for a little while, however many ask for it.

use std::time::Duration;

use tokio::time::Instant;

use super::world::WorldState;

/// How long after a change the old report may still be given.
const MAX_AGE: Duration = Duration::from_millis(200);

/// The report, when it was made, and of which version of the world.
pub(super) struct Cached<T>(Option<(T, Instant, u64)>);

impl<T> Default for Cached<T> {
    fn default() -> Self {
        Self(None)
    }
}

impl<T: Clone> Cached<T> {
    pub(super) fn get_or(
        &mut self,
        world: &WorldState,
        now: Instant,
        make: impl FnOnce() -> T,
    ) -> T {
        if self.expiry(world).is_some_and(|expiry| expiry <= now) {
            self.0 = None;
        }
        self.0.get_or_insert_with(|| (make(), now, world.version)).0.clone()
    }

    pub(super) fn forget_if(&mut self, is_wrong: impl FnOnce(&T) -> bool) {
        self.0.take_if(|(value, ..)| is_wrong(value));
    }

    /// Nothing while the world is as it was.
    pub(super) fn expiry(&self, world: &WorldState) -> Option<Instant> {
        self.0
            .as_ref()
            .filter(|(.., version)| *version != world.version)
            .map(|(_, made, _)| *made + MAX_AGE)
    }
}
