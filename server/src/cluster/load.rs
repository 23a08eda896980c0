//! How busy a server is, as it tells other nodes and its admin.

use std::collections::BTreeSet;
use std::sync::Arc;

use lifepool_protocol::{WorldLoad, decode};
use serde::{Deserialize, Serialize};

use crate::limits::Slots;
use crate::registry::Registry;
use crate::room::{LoadState, RoomSummary, Services};
use crate::store::Listing;
use crate::util::unix_time;

/// What decides where a world goes. Nodes of other versions read it, so fields are only added.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct NodeLoad {
    pub(crate) free_memory: u64,
    /// The largest share that is used of its memory, connections or cores.
    pub(crate) fullness: f32,
}

/// The worlds and the load of one server, or of a cluster. Fields are only added here too.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct LoadReport {
    pub(crate) worlds: Vec<WorldLoad>,
    pub(crate) damaged: BTreeSet<String>,
    /// What is used, and the limit.
    pub(crate) connections: [u64; 2],
    pub(crate) memory: [u64; 2],
    /// In seconds since 1970.
    pub(crate) started: u64,
}

/// Measures this server.
#[derive(Clone)]
pub(crate) struct LocalLoad {
    pub(crate) services: Services,
    pub(crate) registry: Arc<Registry>,
    pub(crate) connections: Arc<Slots>,
    /// In seconds since 1970.
    pub(crate) started: u64,
}

impl LocalLoad {
    pub(super) fn load(&self) -> NodeLoad {
        let ([memory, most_memory], [connections, most]) = (self.memory(), self.connections());
        let cpu: f32 = self.registry.collect(|world| Some(world.cpu.get())).iter().sum();
        let cores = rayon::current_num_threads() as f32;
        let shares =
            [memory as f32 / most_memory as f32, connections as f32 / most as f32, cpu / cores];
        NodeLoad {
            free_memory: most_memory.saturating_sub(memory),
            fullness: shares.into_iter().fold(0.0, f32::max),
        }
    }

    pub(super) fn report(&self) -> LoadReport {
        let worlds = self.registry.collect(|it| it.state.is_readable().then(|| load_of(it)));
        LoadReport { worlds, ..self.report_without_worlds() }
    }

    pub(super) fn report_without_worlds(&self) -> LoadReport {
        LoadReport {
            worlds: Vec::new(),
            damaged: self.registry.damaged().into_iter().collect(),
            connections: self.connections(),
            memory: self.memory(),
            started: self.started,
        }
    }

    fn memory(&self) -> [u64; 2] {
        [
            self.services.capacity.used().memory,
            u64::from(self.services.config.limits.max_memory_mib) << 20,
        ]
    }

    fn connections(&self) -> [u64; 2] {
        [self.connections.total().into(), self.services.config.limits.max_connections.into()]
    }
}

impl LoadReport {
    /// Its worlds are sorted by id.
    pub(super) fn sum(reports: &[Vec<u8>]) -> Self {
        let mut all = Self { started: unix_time(), ..Self::default() };
        for report in reports.iter().filter_map(|report| decode::<Self>(report).ok()) {
            all.connections = [0, 1].map(|at| all.connections[at] + report.connections[at]);
            all.memory = [0, 1].map(|at| all.memory[at] + report.memory[at]);
            all.started = all.started.min(report.started);
            all.damaged.extend(report.damaged);
            all.worlds.extend(report.worlds);
        }
        all.worlds.sort_by(|a, b| a.status.info.id.cmp(&b.status.info.id));
        all
    }

    /// The stored settings are newer than a report's, which matters once a world is private.
    pub(super) fn complete(&self, Listing { mut status, last_visit, bytes }: Listing) -> WorldLoad {
        let found = self.worlds.binary_search_by_key(&&status.info.id, |it| &it.status.info.id);
        let live = found.ok().map(|index| &self.worlds[index]);
        status.players = live.map_or(0, |live| live.status.players);
        let load = WorldLoad::builder().status(status).disk_bytes(bytes).last_visit(last_visit);
        let (loaded, cpu, memory) =
            live.map_or((false, 0.0, 0), |it| (it.loaded, it.cpu_percent, it.memory_bytes));
        load.loaded(loaded).cpu_percent(cpu).memory_bytes(memory).build()
    }
}

pub(super) fn load_of(world: &RoomSummary) -> WorldLoad {
    WorldLoad::builder()
        .status(world.status.clone())
        .loaded(world.state == LoadState::Loaded)
        .cpu_percent(100.0 * world.cpu.get())
        .memory_bytes(world.usage.memory)
        .disk_bytes(world.usage.disk)
        .last_visit(world.last_visit)
        .build()
}
