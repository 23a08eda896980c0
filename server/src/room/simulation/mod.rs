//! Room actors and clients on tokio's paused clock, with everything going wrong that can. A seed
//! decides it all.
//!
//! `SEEDS=0..20000` runs other seeds than the usual ones.

mod client;
mod random_input;
mod server;

use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::catch_unwind;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use fastrand::Rng;
use lifepool_protocol::Intent;
use serde_json::json;
use tokio::time::{Instant, sleep};
use utoipa::PartialSchema;

use super::Action;
use super::test_support::Fixture;
use client::Client;
use random_input::MAX_SIDE;
use server::Server;

const USUAL_SEEDS: Range<u64> = 0..140;
const TICK: Duration = Duration::from_millis(10);
const TICKS: u32 = 500;
/// Once nothing goes wrong any more, all must come to rest within this many.
const TICKS_TO_SETTLE: u32 = 30_000;
/// Longer than a room waits before it saves or sends anything.
const QUIET_TICKS: u32 = 150;

struct Simulation {
    rng: Rng,
    fixture: Fixture,
    /// Each with its players.
    worlds: Vec<(Server, Vec<Client>)>,
    /// While it is, commits and reads may fail.
    is_disk_bad: Arc<AtomicBool>,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut fixture = Fixture::new(MAX_SIDE, 16 << rng.u32(..6));
        fixture.services.patience = 20 * TICK;
        let world = |number| {
            let id = format!("world-{number}");
            let room = fixture.room_of(&id, random_input::world(&mut rng), Instant::now());
            let clients = (0..rng.u8(2..=5)).map(Client::new).collect();
            (Server::new(id, room.world().present().clone()), clients)
        };
        let worlds = (0..1 + seed % 2).map(world).collect();
        Self { rng, fixture, worlds, is_disk_bad: Arc::default() }
    }

    async fn make_trouble(&mut self) {
        let Self { rng, fixture, worlds, is_disk_bad } = self;
        if rng.u32(..if is_disk_bad.load(Relaxed) { 60 } else { 200 }) == 0 {
            is_disk_bad.fetch_not(Relaxed);
        }
        fixture.disk.is_unreadable.store(is_disk_bad.load(Relaxed) && rng.bool(), Relaxed);
        for (server, clients) in worlds {
            match rng.u32(..300) {
                0 => server.crash(),
                1 if !is_disk_bad.load(Relaxed) => server.stop().await,
                2 | 3 => server.act(fixture, random_input::action(rng)),
                // For long enough that the world is unloaded.
                4 => clients.iter_mut().for_each(|client| client.leave_for(30 * TICK)),
                _ => {}
            }
            clients.iter_mut().for_each(|client| client.play(rng, fixture, &server.id));
        }
    }

    /// Returns whether anything was sent or waits to be.
    async fn tick(&mut self) -> bool {
        sleep(TICK).await;
        let (Self { rng, fixture, worlds, is_disk_bad }, mut is_busy) = (self, false);
        for (server, clients) in worlds {
            for client in clients {
                is_busy |= client.exchange(rng, fixture, server.room()).await;
            }
            server.start_if_down(rng, fixture, is_disk_bad);
        }
        is_busy
    }

    async fn settle(&mut self) {
        self.is_disk_bad.store(false, Relaxed);
        self.fixture.disk.is_unreadable.store(false, Relaxed);
        let mut quiet = 0;
        for _ in 0..TICKS_TO_SETTLE {
            quiet = if self.tick().await { 0 } else { quiet + 1 };
            for (server, clients) in &mut self.worlds {
                clients.iter_mut().for_each(Client::return_to_the_present);
                let info = server.room().map(|room| room.summary().status.info.clone());
                if info.as_ref().is_some_and(|info| !info.paused && info.busy.is_none()) {
                    server.act(&self.fixture, Action::Intent(Intent::Pause { paused: true }));
                }
                if info.is_none_or(|info| !info.paused || info.busy.is_some()) {
                    quiet = 0;
                }
            }
            if quiet == QUIET_TICKS {
                return;
            }
        }
        panic!("it never comes to rest");
    }

    /// Gives the kinds of intent that were applied.
    async fn run(mut self) -> BTreeSet<String> {
        for _ in 0..TICKS {
            self.make_trouble().await;
            self.tick().await;
        }
        self.settle().await;
        let (fixture, mut applied) = (Arc::new(self.fixture), BTreeSet::new());
        for (server, clients) in self.worlds {
            applied.extend(clients.iter().flat_map(|client| client.applied_kinds.clone()));
            let fixture = fixture.clone();
            // This turn is the first that we cause, and it compares before it does anything else.
            let compare = server.room().expect("it is at rest").ask(move |room| {
                fixture.assert_stored(room.world());
                for client in clients {
                    client.assert_mirrors(room);
                    client.assert_heard_once(room.world());
                }
                Ok(())
            });
            compare.await.unwrap();
        }
        assert!(fixture.services.metrics.render(&[]).contains("lifepool_room_failures_total 0"));
        applied
    }
}

fn simulate(seed: u64) -> BTreeSet<String> {
    let runtime =
        tokio::runtime::Builder::new_current_thread().enable_time().start_paused(true).build();
    runtime.unwrap().block_on(async { Simulation::new(seed).run().await })
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return USUAL_SEEDS };
    let (first, end) = text.split_once("..").expect("SEEDS is a range, such as 0..20000");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn whatever_goes_wrong_replicas_equal_the_server_and_the_server_its_store() {
    // Not on rayon, whose threads would begin one seed's runtime in the middle of another's step.
    let threads = std::thread::available_parallelism().unwrap().get();
    let share = move |first| {
        let seeds = seeds().skip(first).step_by(threads);
        Vec::from_iter(seeds.map(|seed| catch_unwind(|| simulate(seed)).map_err(|_| seed)))
    };
    let threads =
        Vec::from_iter((0..threads).map(|first| std::thread::spawn(move || share(first))));
    let outcomes: Vec<_> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    let failed: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    let applied: BTreeSet<_> = outcomes.into_iter().flatten().flatten().collect();
    assert_eq!(failed, [0; 0], "these seeds failed");
    // On a socket, a cancel waits for the jump.
    let kinds = json!(Intent::schema())["oneOf"].as_array().unwrap().len() - 1;
    assert_eq!(applied.len(), kinds, "only these kinds of intent were applied: {applied:?}");
}
