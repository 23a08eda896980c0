//! All the worlds of a server, loaded or not.

use std::cmp::Reverse;
use std::sync::Arc;
use std::time::Instant;

use dashmap::DashMap;
use lifepool_engine::World;
use lifepool_protocol::{Access, Created, ErrorCode, Keys, Refusal, Role, WorldStatus};

use crate::Config;
use crate::access::{self, Credentials, Visitor};
use crate::room::{Condition, Room, RoomHandle, Services, report_damage};
use crate::settings::Settings;

const MAX_WORLDS: usize = 10_000;

pub(crate) struct Worlds {
    pub(crate) config: Config,
    pub(crate) services: Services,
    /// A world whose head cannot be read is only the reason for that.
    entries: DashMap<String, Result<Arc<Entry>, Refusal>>,
}

struct Entry {
    keys: Keys,
    room: RoomHandle,
}

impl Worlds {
    /// Reads the head of every stored world. It blocks.
    pub(crate) fn open(config: Config, services: Services) -> Result<Self, Refusal> {
        let entry = |id: String| {
            let entry =
                services.storage.head(&id).map_err(|why| report_damage(&id, why)).map(|head| {
                    let room = RoomHandle::stored(&head, services.clone());
                    Arc::new(Entry { keys: head.keys, room })
                });
            (id, entry)
        };
        let entries = services.storage.worlds()?.into_iter().map(entry).collect();
        Ok(Self { config, services, entries })
    }

    /// Returns once the world is saved.
    pub(crate) async fn add(
        self: &Arc<Self>,
        id: String,
        settings: Settings,
        world: World,
    ) -> Result<Created, Refusal> {
        if self.entries.len() >= MAX_WORLDS {
            let message =
                format!("This server already has {MAX_WORLDS} worlds, which is its limit.");
            return Err(ErrorCode::Full.because(message));
        }
        let (worlds, keys) = (self.clone(), access::new_keys()?);
        self.see_through(async move {
            let (services, room_id, room_keys) =
                (worlds.services.clone(), id.clone(), keys.clone());
            let make =
                move || Room::new(room_id, room_keys, settings, world, &services, Instant::now());
            let room = RoomHandle::create(make, worlds.services.clone()).await?;
            worlds.entries.insert(id.clone(), Ok(Arc::new(Entry { keys: keys.clone(), room })));
            Ok(Created::builder().id(id).keys(keys).build())
        })
        .await
    }

    pub(crate) async fn delete(
        self: &Arc<Self>,
        room: RoomHandle,
        visitor: Visitor,
    ) -> Result<(), Refusal> {
        visitor.permit(Role::Host)?;
        let worlds = self.clone();
        self.see_through(async move {
            room.delete().await?;
            worlds.entries.remove(&room.status().info.id);
            Ok(())
        })
        .await
    }

    /// Finishes `change` even if its requester hangs up, so that the list and the store agree.
    async fn see_through<T: Send + 'static>(
        &self,
        change: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.services.tasks.spawn(change).await.map_err(crate::failed)?
    }

    /// The only way to a room.
    pub(crate) fn enter(
        &self,
        id: &str,
        credentials: &Credentials,
    ) -> Result<(RoomHandle, Visitor), Refusal> {
        let entry = self.entries.get(id).map(|entry| entry.clone());
        let entry =
            entry.ok_or_else(|| ErrorCode::NotFound.because("There is no such world here."))??;
        let visitor = credentials.admit(&entry.keys, entry.room.status().info.access)?;
        Ok((entry.room.clone(), visitor))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn contains(&self, id: &str) -> bool {
        self.entries.contains_key(id)
    }

    pub(crate) fn count(&self, condition: Condition) -> usize {
        let of = |entry: &Result<Arc<Entry>, _>| {
            entry.as_ref().map_or(Condition::Damaged, |entry| entry.room.condition())
        };
        self.entries.iter().filter(|entry| of(entry.value()) == condition).count()
    }

    /// The worlds that are not private, the busiest first.
    pub(crate) fn listed(&self) -> Vec<WorldStatus> {
        let all = self.entries.iter().filter_map(|entry| Some(entry.as_ref().ok()?.room.status()));
        let mut listed: Vec<_> = all.filter(|world| world.info.access != Access::Private).collect();
        listed.sort_by_cached_key(|world| {
            (Reverse(world.players), world.info.name.to_lowercase(), world.info.id.clone())
        });
        listed
    }
}
