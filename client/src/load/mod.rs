//! A crowd of players on one thread, to see what a server bears.

mod decoder;
mod player;
mod stats;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep};

use crate::{error::Error, url::WorldUrl};
use player::Crowd;
pub use stats::Report;
use stats::Stats;

/// A server's queue of new connections is short.
const JOINING_AT_ONCE: usize = 256;
/// After the end, for the last strokes to arrive.
const GRACE: Duration = Duration::from_secs(1);

/// Joins with everyone, calls `started`, and measures for `duration`.
pub async fn run(
    url: WorldUrl,
    [viewers, painters]: [u32; 2],
    duration: Duration,
    started: impl FnOnce(),
) -> Result<Report, Error> {
    let (join_slots, stats) =
        (Semaphore::new(JOINING_AT_ONCE), Stats::new(viewers, painters).into());
    let crowd = Rc::new(Crowd { url, join_slots, decoder: RefCell::default(), stats });
    let measure = async {
        let mut players = JoinSet::new();
        for number in 0..painters + viewers {
            players.spawn_local(player::play(crowd.clone(), number, number < painters));
        }
        while !crowd.stats.borrow().have_all_tried_to_join()? {
            sleep(Duration::from_millis(20)).await;
        }
        started();
        crowd.stats.borrow_mut().count_until(Instant::now() + duration);
        sleep(duration + GRACE).await;
        Ok(crowd.stats.borrow().report(duration))
    };
    LocalSet::new().run_until(measure).await
}
