//! Rooms and clients on fake time, with everything going wrong that can. A seed decides it all.
//!
//! `SEEDS=0..20000` runs other seeds than the usual ones.

mod client;
mod host;
mod whims;

use std::collections::BTreeSet;
use std::ops::Range;
use std::panic::catch_unwind;
use std::time::{Duration, Instant};

use fastrand::Rng;
use lifepool_protocol::Intent;
use rayon::prelude::*;
use serde_json::json;
use utoipa::PartialSchema;

use super::rig::Rig;
use client::Client;
use host::Host;

const USUAL_SEEDS: Range<u64> = 0..300;
const TICK: Duration = Duration::from_millis(10);
const TICKS: u32 = 500;
/// Once nothing goes wrong any more, all must come to rest within this many.
const TICKS_TO_SETTLE: u32 = 30_000;
/// Three chunks, so that windows matter.
const MAX_SIDE: u32 = 600;

/// One world and its players.
struct Table {
    host: Host,
    clients: Vec<Client>,
}

struct Simulation {
    rng: Rng,
    now: Instant,
    rig: Rig,
    tables: Vec<Table>,
    /// While it is, commits and reads may fail.
    is_disk_bad: bool,
}

impl Simulation {
    fn new(seed: u64) -> Self {
        let (mut rng, now) = (Rng::with_seed(seed), Instant::now());
        let rig = Rig::new(MAX_SIDE, 16 << rng.u32(..6));
        let table = |number| Table {
            host: Host::new(rig.room(&format!("world-{number}"), &whims::world(&mut rng), now)),
            clients: (0..rng.u8(2..=5)).map(Client::new).collect(),
        };
        let tables = (0..1 + seed % 2).map(table).collect();
        Self { rng, now, rig, tables, is_disk_bad: false }
    }

    fn make_trouble(&mut self) {
        let Self { rng, rig, tables, now, .. } = self;
        if rng.u32(..if self.is_disk_bad { 60 } else { 200 }) == 0 {
            self.is_disk_bad ^= true;
        }
        rig.fail_reads(self.is_disk_bad && rng.bool());
        for Table { host, clients } in tables {
            match rng.u32(..300) {
                0 => host.crash(),
                1 if !self.is_disk_bad => host.stop(rig, rng.bool()),
                2 | 3 => host.act(rig, whims::action(rng)),
                _ => {}
            }
            clients.iter_mut().for_each(|client| client.play(rng, host, *now));
        }
    }

    fn tick(&mut self) {
        self.now += TICK;
        let Self { rng, rig, tables, now, is_disk_bad } = self;
        for Table { host, clients } in tables {
            clients.iter_mut().for_each(|client| client.exchange(rng, rig, host, *now));
            host.tick(rng, rig, *is_disk_bad, *now);
        }
    }

    fn settle(&mut self) {
        self.is_disk_bad = false;
        self.rig.fail_reads(false);
        for _ in 0..TICKS_TO_SETTLE {
            let mut is_at_rest = true;
            for Table { host, clients } in &mut self.tables {
                host.pause(&self.rig);
                clients.iter_mut().for_each(Client::return_to_the_present);
                is_at_rest &= host.is_at_rest() && clients.iter_mut().all(Client::is_at_rest);
            }
            if is_at_rest {
                return;
            }
            self.tick();
        }
        panic!("it never comes to rest");
    }

    /// Gives the kinds of intent that were applied.
    fn run(mut self) -> BTreeSet<String> {
        for _ in 0..TICKS {
            self.make_trouble();
            self.tick();
        }
        self.settle();
        let mut applied = BTreeSet::new();
        for Table { host, clients } in self.tables {
            let room = host.room().expect("it is at rest");
            self.rig.assert_stored(room);
            for client in clients {
                client.assert_mirrors(room);
                client.assert_heard_once(room);
                applied.extend(client.applied_kinds);
            }
        }
        applied
    }
}

fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("SEEDS") else { return USUAL_SEEDS };
    let (first, end) = text.split_once("..").expect("SEEDS is a range, such as 0..20000");
    first.parse().unwrap()..end.parse().unwrap()
}

#[test]
fn whatever_goes_wrong_replicas_equal_the_server_and_the_server_its_store() {
    let run = |seed| catch_unwind(|| Simulation::new(seed).run()).map_err(|_| seed);
    let outcomes: Vec<_> = seeds().into_par_iter().map(run).collect();
    let failed: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.clone().err()).collect();
    let applied: BTreeSet<_> = outcomes.into_iter().flatten().flatten().collect();
    assert_eq!(failed, [0; 0], "these seeds failed");
    let kinds = json!(Intent::schema())["oneOf"].as_array().unwrap().len();
    assert_eq!(applied.len(), kinds, "only these kinds of intent were applied: {applied:?}");
}
