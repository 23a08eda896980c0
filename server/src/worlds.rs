//! All the worlds of a server, loaded or not.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use lifepool_engine::World;
use lifepool_protocol::{Access, Created, ErrorCode, Refusal, Role, WorldStatus};

use crate::access::{self, AdminKey, Caller, Credentials, Door, Visitor};
use crate::limits::{Allowances, Slot, Slots, naming};
use crate::room::{Charter, Condition, Posted, Room, RoomHandle, Services, report_damage};
use crate::settings::Settings;
use crate::{Config, unix_time};

const HOUSEKEEPING: Duration = Duration::from_secs(5);

pub(crate) struct Worlds {
    pub(crate) config: Config,
    pub(crate) services: Services,
    pub(crate) allowances: Allowances,
    pub(crate) connections: Arc<Slots>,
    /// The requests and sockets that come through trusted proxies.
    pub(crate) forwarded: Arc<Slots>,
    pub(crate) started: Instant,
    admin_key: AdminKey,
    made: Arc<Slots>,
    /// A world whose head cannot be read is only the reason for that.
    entries: DashMap<String, Result<Entry, Refusal>>,
}

struct Entry {
    room: RoomHandle,
    /// None for the server's own worlds and an admin's.
    creator: Option<IpAddr>,
    _slot: Slot,
}

impl Worlds {
    /// Reads the head of every stored world. It blocks.
    pub(crate) fn open(
        config: Config,
        services: Services,
        admin_key: AdminKey,
    ) -> Result<Self, Refusal> {
        let made = Arc::<Slots>::default();
        let entry = |id: String| {
            let head = services.storage.head(&id).map_err(|why| report_damage(&id, why));
            let entry = head.map(|head| Entry {
                creator: head.creator,
                _slot: made.take(head.creator),
                room: RoomHandle::stored(head, services.clone()),
            });
            (id, entry)
        };
        let entries = services.storage.worlds()?.into_iter().map(entry).collect();
        let (allowances, started) = (Allowances::new(&config.limits), Instant::now());
        let (connections, forwarded) = Default::default();
        Ok(Self {
            config,
            services,
            allowances,
            connections,
            forwarded,
            started,
            admin_key,
            made,
            entries,
        })
    }

    pub(crate) fn identify(&self, credentials: Credentials) -> Caller {
        credentials.identify(&self.admin_key, &self.allowances)
    }

    /// Returns once the world is saved. The server's own have no `maker`.
    pub(crate) async fn add(
        self: &Arc<Self>,
        id: String,
        maker: Option<&Caller>,
        settings: Settings,
        world: World,
    ) -> Result<Created, Refusal> {
        let maker = maker.filter(|maker| !maker.is_admin);
        let slot = self.take_slot(maker.and_then(|maker| maker.limited_address))?;
        if settings.keep_running && maker.is_some() {
            self.services.capacity.admit_running(maker.map(|maker| maker.household))?;
        }
        let (worlds, keys, creator) =
            (self.clone(), access::new_keys()?, maker.map(|it| it.household));
        let door = Door { keys: keys.clone(), standings: Vec::new() }.into();
        let charter = Charter { id: id.clone(), door, settings, creator };
        self.see_through(async move {
            let services = worlds.services.clone();
            let make = move || Room::new(charter, world, &services, Instant::now());
            let room = RoomHandle::create(make, worlds.services.clone()).await?;
            worlds.entries.insert(id.clone(), Ok(Entry { room, creator, _slot: slot }));
            creator.inspect(|_| tracing::info!(world = id, "made"));
            Ok(Created::builder().id(id).keys(keys).build())
        })
        .await
    }

    fn take_slot(&self, address: Option<IpAddr>) -> Result<Slot, Refusal> {
        let (slot, limits) = (self.made.take(address), &self.config.limits);
        let full = |whose, limit| {
            ErrorCode::Full
                .because(format!("{whose} has too many worlds. Delete one first {limit}."))
        };
        if slot.of_all > limits.max_worlds {
            return Err(full("This server", naming("max-worlds", limits.max_worlds)));
        }
        if slot.of_address > limits.worlds_per_address {
            return Err(full(
                "Your network",
                naming("worlds-per-address", limits.worlds_per_address),
            ));
        }
        Ok(slot)
    }

    pub(crate) async fn delete(
        self: &Arc<Self>,
        room: RoomHandle,
        visitor: &Visitor,
    ) -> Result<(), Refusal> {
        visitor.permit(Role::Host)?;
        self.remove(room, "deleted").await
    }

    async fn remove(self: &Arc<Self>, room: RoomHandle, why: &'static str) -> Result<(), Refusal> {
        let worlds = self.clone();
        self.see_through(async move {
            room.delete().await?;
            let id = room.posted().status.info.id.clone();
            worlds.entries.remove(&id);
            tracing::info!(world = id, "{why}");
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
    pub(crate) fn enter(&self, id: &str, caller: Caller) -> Result<(RoomHandle, Visitor), Refusal> {
        let entry = self
            .entries
            .get(id)
            .ok_or_else(|| ErrorCode::NotFound.because("There is no such world here."))?;
        let room = entry.as_ref().map_err(Refusal::clone)?.room.clone();
        let (door, access) = {
            let posted = room.posted();
            (posted.door.clone(), posted.status.info.access)
        };
        Ok((room, door.admit(caller, access)?))
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.entries.is_empty()
    }

    pub(crate) fn contains(&self, id: &str) -> bool {
        self.entries.contains_key(id)
    }

    /// What `pick` takes of each world whose head can be read.
    pub(crate) fn survey<T>(&self, pick: impl Fn(&Posted) -> Option<T>) -> Vec<T> {
        self.entries.iter().filter_map(|entry| pick(&entry.as_ref().ok()?.room.posted())).collect()
    }

    pub(crate) fn damaged(&self) -> Vec<String> {
        let is_whole = |it: &Entry| it.room.posted().condition != Condition::Damaged;
        let damaged = self.entries.iter().filter(|entry| !entry.as_ref().is_ok_and(is_whole));
        damaged.map(|entry| entry.key().clone()).collect()
    }

    /// The worlds that are not private, the busiest first.
    pub(crate) fn listed(&self) -> Vec<WorldStatus> {
        let mut listed =
            self.survey(|it| (it.status.info.access != Access::Private).then(|| it.status.clone()));
        listed.sort_by_cached_key(rank);
        listed
    }

    /// Never ends.
    pub(crate) async fn keep_house(self: Arc<Self>) {
        let expiry = self.config.expire_after;
        let pause =
            expiry.map_or(HOUSEKEEPING, |expiry| expiry.clamp(HOUSEKEEPING / 10, HOUSEKEEPING));
        loop {
            tokio::time::sleep(pause).await;
            self.allowances.sweep();
            self.services.metrics.tidy();
            while let Some(room) = expiry.and_then(|expiry| self.abandoned(expiry))
                && self.remove(room, "expired").await.is_ok()
            {}
        }
    }

    fn abandoned(&self, after: Duration) -> Option<RoomHandle> {
        self.entries.iter().find_map(|entry| {
            let Entry { room, creator, .. } = entry.as_ref().ok()?;
            let posted = room.posted();
            let is_left = posted.status.players == 0
                && unix_time().saturating_sub(posted.last_visit) > after.as_secs();
            (is_left && creator.is_some() && posted.condition != Condition::Damaged)
                .then(|| room.clone())
        })
    }
}

pub(crate) fn rank(world: &WorldStatus) -> impl Ord + use<> {
    (Reverse(world.players), world.info.name.to_lowercase(), world.info.id.clone())
}

#[cfg(test)]
mod tests {
    use lifepool_protocol::{Intent, NewWorld, Paint};

    use crate::room::Action;
    use crate::{Server, settings};

    use super::*;

    #[tokio::test]
    async fn a_panic_closes_one_room_which_comes_back_from_its_store() {
        let data = tempfile::tempdir().unwrap();
        let server = Server::open(Config::new(data.path())).await.unwrap();
        let worlds = &server.worlds;
        let (settings, world) =
            settings::resolve(&NewWorld::builder().paused(true).build(), 4096).unwrap();
        worlds.add("frail".into(), None, settings, world).await.unwrap();
        let enter = |id| {
            let address = worlds.config.address_of([127, 0, 0, 1].into());
            let credentials = Credentials { key: None, player: None, address, only_watches: false };
            worlds.enter(id, worlds.identify(credentials)).unwrap()
        };
        let ((frail, visitor), (other, _)) = (enter("frail"), enter("commons"));
        let paint = Intent::from(Paint::builder().species(4).points([[1, 1], [3, 1]]).build());
        frail.act(visitor.clone(), Action::Intent(paint)).await.unwrap();

        assert!(frail.ask::<()>(|_| panic!("a bug")).await.is_err());
        assert_eq!(frail.ask(|room| Ok(room.status().population["brick"])).await, Ok(3));
        assert!(
            other.posted().condition != Condition::Damaged && other.ask(|_| Ok(())).await.is_ok()
        );
        assert!(worlds.services.metrics.render(&[]).contains("lifepool_room_failures_total 1"));
    }
}
