//! All the worlds of a server, loaded or not.

use std::cmp::Reverse;
use std::net::IpAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use dashmap::DashMap;
use lifepool_engine::World;
use lifepool_protocol::{Created, ErrorCode, Refusal, Role, WorldStatus};
use tokio_util::sync::CancellationToken;

use crate::access::{self, AdminKey, Caller, Credentials, Door, Visitor};
use crate::limits::{Allowances, Slot, Slots, naming};
use crate::node::Node;
use crate::room::{Charter, Condition, Head, Posted, Room, RoomHandle, Services, report_damage};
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
    /// In seconds since 1970.
    pub(crate) started: u64,
    /// In a cluster, where the entries are only the worlds that this node owns.
    pub(crate) node: Option<Arc<Node>>,
    admin_key: AdminKey,
    made: Arc<Slots>,
    entries: DashMap<String, Entry>,
}

struct Entry {
    /// A world whose head cannot be read is only the reason for that.
    room: Result<RoomHandle, Refusal>,
    /// None for the server's own worlds and an admin's.
    creator: Option<IpAddr>,
    /// Those of its lease, in a cluster.
    epoch: Option<i64>,
    evicted: CancellationToken,
    last_wanted: Instant,
    _slot: Slot,
}

impl Entry {
    fn new(
        room: Result<RoomHandle, Refusal>,
        creator: Option<IpAddr>,
        slot: Slot,
        services: &Services,
    ) -> Self {
        let (epoch, evicted) = (services.storage.epoch, services.evicted.clone());
        Self { room, creator, epoch, evicted, last_wanted: Instant::now(), _slot: slot }
    }

    fn live_room(&self) -> Option<&RoomHandle> {
        self.room.as_ref().ok().filter(|_| !self.evicted.is_cancelled())
    }
}

pub(crate) fn no_such_world() -> Refusal {
    ErrorCode::NotFound.because("There is no such world here.")
}

impl Worlds {
    /// Unless it is a node, it reads the head of every `stored` world. It blocks.
    pub(crate) fn open(
        config: Config,
        services: Services,
        admin_key: AdminKey,
        node: Option<Arc<Node>>,
        stored: &[String],
    ) -> Self {
        let (allowances, started) = (Allowances::new(&config.limits), unix_time());
        let (connections, forwarded, made, entries) = Default::default();
        let worlds = Self {
            config,
            services,
            allowances,
            connections,
            forwarded,
            started,
            node,
            admin_key,
            made,
            entries,
        };
        for id in stored.iter().filter(|_| worlds.node.is_none()) {
            worlds.take_in(
                id.clone(),
                Head::read(&worlds.services.storage, id),
                worlds.services.clone(),
            );
        }
        worlds
    }

    pub(crate) fn take_in(&self, id: String, head: Result<Head, Refusal>, services: Services) {
        let creator = head.as_ref().ok().and_then(|head| head.creator);
        let room = head.map(|head| RoomHandle::stored(head, services.clone()));
        let room = room.map_err(|why| report_damage(&id, why));
        self.entries.insert(id, Entry::new(room, creator, self.made.take(creator), &services));
    }

    /// In a cluster: forgets the worlds whose lease has ended or that nobody has wanted lately,
    /// and gives their ids and epochs. A damaged one is kept, to be reported.
    pub(crate) fn let_idle_ones_go(&self) -> Vec<(String, i64)> {
        let is_idle = |room: &RoomHandle| {
            let posted = room.posted();
            room.is_alone()
                && posted.condition == Condition::Stored
                && !posted.status.info.keep_running
        };
        let mut gone = Vec::new();
        self.entries.retain(|id, entry| {
            let is_unwanted = entry.last_wanted.elapsed() > self.config.unload_after;
            let goes = entry.evicted.is_cancelled()
                || is_unwanted && entry.room.as_ref().is_ok_and(is_idle);
            if goes {
                entry.evicted.cancel();
                gone.extend(entry.epoch.map(|epoch| (id.clone(), epoch)));
            }
            !goes
        });
        gone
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
        let slot = self.take_slot(maker.and_then(|maker| maker.limited_address)).await?;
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
            if worlds.node.is_some() {
                RoomHandle::store_only(make, worlds.services.clone()).await?;
            } else {
                let room = RoomHandle::create(make, worlds.services.clone()).await?;
                worlds
                    .entries
                    .insert(id.clone(), Entry::new(Ok(room), creator, slot, &worlds.services));
            }
            creator.inspect(|_| tracing::info!(world = id, "made"));
            Ok(Created::builder().id(id).keys(keys).build())
        })
        .await
    }

    async fn take_slot(&self, address: Option<IpAddr>) -> Result<Slot, Refusal> {
        let (slot, limits) = (self.made.take(address), &self.config.limits);
        let [of_all, of_address] = match &self.node {
            Some(node) => {
                node.ask(move |database| database.count_worlds(address)).await?.map(|it| it + 1)
            }
            None => [slot.of_all, slot.of_address],
        };
        let full = |whose, limit| {
            ErrorCode::Full
                .because(format!("{whose} has too many worlds. Delete one first {limit}."))
        };
        if of_all > limits.max_worlds {
            return Err(full("This server", naming("max-worlds", limits.max_worlds)));
        }
        if of_address > limits.worlds_per_address {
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

    /// Nothing unless this server has that world. Visitors come through [`Worlds::enter`].
    pub(crate) fn room(&self, id: &str) -> Option<Result<RoomHandle, Refusal>> {
        let mut entry = self.entries.get_mut(id).filter(|entry| !entry.evicted.is_cancelled())?;
        entry.last_wanted = Instant::now();
        Some(entry.room.clone())
    }

    pub(crate) fn enter(&self, id: &str, caller: Caller) -> Result<(RoomHandle, Visitor), Refusal> {
        let room = self.room(id).unwrap_or_else(|| Err(self.missing()))?;
        let (door, access) = {
            let posted = room.posted();
            (posted.door.clone(), posted.status.info.access)
        };
        Ok((room, door.admit(caller, access)?))
    }

    /// A node has just found the world to be its own, so it can only have lost it since.
    fn missing(&self) -> Refusal {
        let moved = || ErrorCode::Unavailable.because("This world has moved. Try again.");
        if self.node.is_some() { moved() } else { no_such_world() }
    }

    /// What `pick` takes of each world whose head can be read.
    pub(crate) fn survey<T>(&self, pick: impl Fn(&Posted) -> Option<T>) -> Vec<T> {
        self.entries.iter().filter_map(|entry| pick(&entry.live_room()?.posted())).collect()
    }

    pub(crate) fn damaged(&self) -> Vec<String> {
        let is_whole = |room: &RoomHandle| room.posted().condition != Condition::Damaged;
        let damaged = self.entries.iter().filter(|entry| !entry.room.as_ref().is_ok_and(is_whole));
        damaged.map(|entry| entry.key().clone()).collect()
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
            for id in expiry.map_or(Vec::new(), |after| self.survey(|it| abandoned(it, after))) {
                // Somebody may have come since, and an admin's worlds stay.
                let room = self.entries.get(&id).and_then(|entry| {
                    let room = entry.creator.and(entry.live_room())?;
                    abandoned(&room.posted(), expiry?).map(|_| room.clone())
                });
                if let Some(room) = room {
                    _ = self.remove(room, "expired").await;
                }
            }
        }
    }
}

/// Its id, if nobody has been in it for longer than `after`.
fn abandoned(world: &Posted, after: Duration) -> Option<String> {
    let is_left =
        world.status.players == 0 && unix_time().saturating_sub(world.last_visit) > after.as_secs();
    (is_left && world.condition != Condition::Damaged).then(|| world.status.info.id.clone())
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
    async fn a_world_that_keeps_running_comes_back_from_a_panic_unvisited() {
        let data = tempfile::tempdir().unwrap();
        let server = Server::open(Config::new(data.path())).await.unwrap();
        let room = server.worlds.room("commons").unwrap().unwrap();
        assert!(room.ask::<()>(|_| panic!("a bug")).await.is_err());
        let generation = room.posted().status.generation;
        let runs_on = async {
            while room.posted().status.generation < generation + 5 {
                tokio::time::sleep(Duration::from_millis(20)).await;
            }
        };
        tokio::time::timeout(Duration::from_secs(30), runs_on).await.unwrap();
    }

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
