//! A crowd of players on one thread, to see what a server bears.

mod player;
mod reader;
mod tally;

use std::cell::RefCell;
use std::rc::Rc;
use std::time::Duration;

use tokio::sync::Semaphore;
use tokio::task::{JoinSet, LocalSet};
use tokio::time::{Instant, sleep};

use crate::{Error, WorldUrl};
use reader::Reader;
pub use tally::Report;
use tally::Tally;

/// A server's queue of new connections is short.
const JOINING_AT_ONCE: usize = 256;
/// After the end, for the last strokes to arrive.
const GRACE: Duration = Duration::from_secs(1);

/// What all players share.
struct Crowd {
    url: WorldUrl,
    door: Semaphore,
    reader: RefCell<Reader>,
    tally: RefCell<Tally>,
}

/// Joins with everyone, calls `started`, and measures for `duration`.
pub async fn run(
    url: WorldUrl,
    [viewers, painters]: [u32; 2],
    duration: Duration,
    started: impl FnOnce(),
) -> Result<Report, Error> {
    let (door, tally) = (Semaphore::new(JOINING_AT_ONCE), Tally::new(viewers, painters).into());
    let crowd = Rc::new(Crowd { url, door, reader: RefCell::default(), tally });
    let measure = async {
        let mut players = JoinSet::new();
        for number in 0..painters + viewers {
            players.spawn_local(player::play(crowd.clone(), number, number < painters));
        }
        while !crowd.tally.borrow().has_heard_of_all()? {
            sleep(Duration::from_millis(20)).await;
        }
        started();
        crowd.tally.borrow_mut().count_until(Instant::now() + duration);
        sleep(duration + GRACE).await;
        Ok(crowd.tally.borrow().report(duration))
    };
    LocalSet::new().run_until(measure).await
}
