//! All the worlds of a server.

use std::cmp::Reverse;
use std::sync::Arc;

use dashmap::DashMap;
use lifepool_engine::World;
use lifepool_protocol::{Access, Created, ErrorCode, Keys, Refusal, WorldStatus};
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use crate::Config;
use crate::access::{self, Credentials, Visitor};
use crate::room::{Room, RoomHandle};
use crate::settings::Settings;

const MAX_WORLDS: usize = 2000;

pub(crate) struct Worlds {
    pub(crate) config: Config,
    pub(crate) stopping: CancellationToken,
    /// What the server waits for when it stops.
    pub(crate) tasks: TaskTracker,
    entries: DashMap<String, Arc<Entry>>,
}

struct Entry {
    keys: Keys,
    room: RoomHandle,
}

impl Worlds {
    pub(crate) fn new(config: Config) -> Self {
        let (stopping, tasks) = (CancellationToken::new(), TaskTracker::new());
        Self { config, stopping, tasks, entries: DashMap::new() }
    }

    pub(crate) fn add(
        &self,
        id: String,
        settings: Settings,
        world: World,
    ) -> Result<Created, Refusal> {
        if self.entries.len() >= MAX_WORLDS {
            let message =
                format!("This server already has {MAX_WORLDS} worlds, which is its limit.");
            return Err(ErrorCode::Full.because(message));
        }
        let keys = access::new_keys()?;
        let room = Room::new(id.clone(), settings, world, std::time::Instant::now());
        let room = RoomHandle::spawn(room, &self.tasks, self.stopping.clone());
        self.entries.insert(id.clone(), Arc::new(Entry { keys: keys.clone(), room }));
        tracing::debug!(world = id, "created");
        Ok(Created::builder().id(id).keys(keys).build())
    }

    /// The only way to a room.
    pub(crate) fn enter(
        &self,
        id: &str,
        credentials: &Credentials,
    ) -> Result<(RoomHandle, Visitor), Refusal> {
        let entry = self.entries.get(id).map(|entry| entry.clone());
        let entry =
            entry.ok_or_else(|| ErrorCode::NotFound.because("There is no such world here."))?;
        let visitor = credentials.admit(&entry.keys, entry.room.status().info.access)?;
        Ok((entry.room.clone(), visitor))
    }

    /// The worlds that are not private, the busiest first.
    pub(crate) fn listed(&self) -> Vec<WorldStatus> {
        let all = self.entries.iter().map(|entry| entry.room.status());
        let mut listed: Vec<_> = all.filter(|world| world.info.access != Access::Private).collect();
        listed.sort_by_cached_key(|world| {
            (Reverse(world.players), world.info.name.to_lowercase(), world.info.id.clone())
        });
        listed
    }
}
