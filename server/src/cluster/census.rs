//! What nodes tell each other, and the sum of it.

use std::collections::{BTreeSet, HashMap};

use lifepool_protocol::{Refusal, WorldLoad, decode};
use serde::{Deserialize, Serialize};

use crate::node::Vitals;
use crate::room::{Condition, Posted};
use crate::store::Listing;
use crate::worlds::Worlds;

/// The worlds and the load of one server, or of a cluster. Fields are only added here too.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct Census {
    pub(crate) worlds: Vec<WorldLoad>,
    pub(crate) damaged: BTreeSet<String>,
    /// What is used, and the limit.
    pub(crate) connections: [u64; 2],
    pub(crate) memory: [u64; 2],
    /// In seconds since 1970.
    pub(crate) started: u64,
}

pub(super) fn vitals_of(worlds: &Worlds) -> Vitals {
    let ([memory, most_memory], [connections, most]) = (memory_of(worlds), connections_of(worlds));
    let effort: f32 = worlds.survey(|world| Some(world.effort.share())).iter().sum();
    let cores = rayon::current_num_threads() as f32;
    let shares =
        [memory as f32 / most_memory as f32, connections as f32 / most as f32, effort / cores];
    Vitals {
        free_memory: most_memory.saturating_sub(memory),
        fullness: shares.into_iter().fold(0.0, f32::max),
    }
}

fn memory_of(worlds: &Worlds) -> [u64; 2] {
    [worlds.services.capacity.used().memory, u64::from(worlds.config.limits.max_memory_mib) << 20]
}

fn connections_of(worlds: &Worlds) -> [u64; 2] {
    [worlds.connections.total().into(), worlds.config.limits.max_connections.into()]
}

impl Census {
    pub(super) fn local(worlds: &Worlds) -> Self {
        Self {
            worlds: worlds.survey(|it| (it.condition != Condition::Damaged).then(|| load_of(it))),
            damaged: worlds.damaged().into_iter().collect(),
            connections: connections_of(worlds),
            memory: memory_of(worlds),
            started: worlds.started,
        }
    }

    /// In a cluster it all comes from the database, so that every node gives the same.
    pub(crate) async fn take(worlds: &Worlds) -> Result<Self, Refusal> {
        let Some(node) = &worlds.node else { return Ok(Self::local(worlds)) };
        node.ask(|database| Ok(Self::sum(database.listings()?, &database.reports()?))).await
    }

    fn sum(listings: Vec<Listing>, reports: &[Vec<u8>]) -> Self {
        let (mut all, mut live) =
            (Self { started: crate::unix_time(), ..Self::default() }, HashMap::new());
        for report in reports.iter().filter_map(|report| decode::<Self>(report).ok()) {
            all.connections = [0, 1].map(|at| all.connections[at] + report.connections[at]);
            all.memory = [0, 1].map(|at| all.memory[at] + report.memory[at]);
            all.started = all.started.min(report.started);
            all.damaged.extend(report.damaged);
            live.extend(report.worlds.into_iter().map(|it| (it.status.info.id.clone(), it)));
        }
        for Listing { id, status, last_visit, bytes } in listings {
            let Some(mut status) = status.filter(|_| !all.damaged.contains(&id)) else {
                all.damaged.insert(id);
                continue;
            };
            // The stored settings are newer than a report's, which matters once a world is private.
            let live = live.remove(&id);
            status.players = live.as_ref().map_or(0, |live| live.status.players);
            let load = WorldLoad::builder().status(status).disk_bytes(bytes).last_visit(last_visit);
            let (loaded, cpu, memory) =
                live.map_or((false, 0.0, 0), |it| (it.loaded, it.cpu_percent, it.memory_bytes));
            all.worlds.push(load.loaded(loaded).cpu_percent(cpu).memory_bytes(memory).build());
        }
        all
    }
}

fn load_of(world: &Posted) -> WorldLoad {
    WorldLoad::builder()
        .status(world.status.clone())
        .loaded(world.condition == Condition::Loaded)
        .cpu_percent(100.0 * world.effort.share())
        .memory_bytes(world.usage.memory)
        .disk_bytes(world.usage.disk)
        .last_visit(world.last_visit)
        .build()
}
