//! Making, finding and deleting worlds, in the same way on one server and in a cluster.

use std::collections::{HashMap, HashSet};
use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use lifepool_protocol::{Access, Created, ErrorCode, Keys, Refusal, Role, WorldInfo, WorldStatus};
use tokio::time::timeout;

use crate::access::{Caller, Visitor};
use crate::cluster::{Cluster, LoadReport, LocalLoad, Page, PageRequest};
use crate::config::limit_note;
use crate::limits::{Slot, Usage};
use crate::registry::{Registry, no_such_world};
use crate::room::{LoadState, RoomHandle, RoomSummary, WorldState, read_policy};
use crate::store::{Commit, world_too_new};
use crate::util::{blocking, task_failed, unix_time};

/// A page waits for it, and must load also while the database is down.
const LONGEST_PEEK: Duration = Duration::from_secs(1);

pub(crate) struct Worlds {
    local: LocalLoad,
    cluster: Option<Arc<Cluster>>,
}

impl Worlds {
    pub(super) fn new(local: LocalLoad, cluster: Option<Arc<Cluster>>) -> Self {
        Self { local, cluster }
    }

    pub(crate) fn registry(&self) -> &Registry {
        &self.local.registry
    }

    pub(super) async fn stored_ids(&self) -> Result<Vec<String>, Refusal> {
        let storage = self.local.services.storage.clone();
        blocking(move || storage.worlds()).await
    }

    /// Gives their ids. A node takes each one in only when it claims it.
    pub(crate) async fn open_stored(&self) -> Result<Vec<String>, Refusal> {
        let ids = self.stored_ids().await?;
        if self.cluster.is_none() {
            self.open(ids.clone()).await?;
        }
        Ok(ids)
    }

    pub(super) async fn retry_unread(&self) {
        _ = self.open(self.registry().unread()).await;
    }

    async fn open(&self, ids: Vec<String>) -> Result<(), Refusal> {
        let LocalLoad { registry, services, .. } = self.local.clone();
        let open = move |id: String| {
            let summary = RoomSummary::read(&services.storage, &id);
            registry.insert_stored(id, summary, &services);
        };
        blocking(move || {
            ids.into_iter().for_each(open);
            Ok(())
        })
        .await
    }

    /// Returns once the world is saved. The server's own have no `creator`.
    pub(crate) async fn create(
        &self,
        creator: Option<&Caller>,
        mut world: WorldState,
    ) -> Result<Created, Refusal> {
        let LocalLoad { registry, services, .. } = self.local.clone();
        let creator = creator.filter(|caller| !caller.is_admin);
        let slot = self.take_slot(creator.and_then(|caller| caller.limited_address)).await?;
        let (creator, is_node) = (creator.map(|caller| caller.network), self.cluster.is_some());
        world.creator = creator;
        let seats = Some(world.policy.seats.clone()).filter(|seats| !seats.is_empty());
        let created = Created::builder().id(world.id.clone()).keys(world.policy.keys.clone());
        let created = created.maybe_seats(seats).build();
        self.finish_anyway(async move {
            if is_node {
                RoomHandle::store_only(world, services).await?;
            } else {
                let room = RoomHandle::create(world, services.clone()).await?;
                registry.insert(created.id.clone(), Ok(room), slot, &services);
            }
            creator.inspect(|_| tracing::info!(world = created.id, "made"));
            Ok(created)
        })
        .await
    }

    async fn take_slot(&self, address: Option<IpAddr>) -> Result<Slot, Refusal> {
        let (slot, limits) = (self.registry().count(address), &self.local.services.config.limits);
        let [of_all, of_address] = match &self.cluster {
            Some(cluster) => {
                cluster.node.query(move |it| it.count_worlds(address)).await?.map(|it| it + 1)
            }
            None => [slot.of_all, slot.of_address],
        };
        let (whose, limit) = if of_all > limits.max_worlds {
            ("This server", limit_note("max-worlds", limits.max_worlds))
        } else if of_address > limits.worlds_per_address {
            ("Your network", limit_note("worlds-per-address", limits.worlds_per_address))
        } else {
            return Ok(slot);
        };
        Err(ErrorCode::Full
            .because(format!("{whose} has too many worlds. Delete one first {limit}.")))
    }

    /// `why` is for the log.
    pub(crate) async fn delete(&self, id: &str, why: &'static str) -> Result<(), Refusal> {
        let (registry, id) = (self.local.registry.clone(), id.to_owned());
        let mut storage = self.local.services.storage.clone();
        storage.epoch = registry.epoch_of(&id);
        let room = self.find(&id);
        self.finish_anyway(async move {
            match room {
                // It may have kinds of record that this version would leave behind.
                Ok(room) if room.summary().state == LoadState::TooNew => Err(world_too_new()),
                Ok(room) => room.delete().await,
                Err(why) if why.error == ErrorCode::Damaged => {
                    storage.commit(Commit::deleting(id.clone())).await
                }
                Err(why) => Err(why),
            }?;
            registry.remove(&id);
            tracing::info!(world = id, "{why}");
            Ok(())
        })
        .await
    }

    /// Finishes `change` even if its requester hangs up, so that the registry and the store agree.
    async fn finish_anyway<T: Send + 'static>(
        &self,
        change: impl Future<Output = Result<T, Refusal>> + Send + 'static,
    ) -> Result<T, Refusal> {
        self.local.services.tasks.spawn(change).await.map_err(task_failed)?
    }

    pub(crate) fn find(&self, id: &str) -> Result<RoomHandle, Refusal> {
        self.registry().get(id).ok_or_else(|| match self.cluster {
            // This node has just found the world to be its own, so it can only have lost it since.
            Some(_) if !id.is_empty() => {
                ErrorCode::Unavailable.because("This world has moved. Try again.")
            }
            _ => no_such_world(),
        })?
    }

    /// A world's settings, without loading it or claiming it. Nothing if they are not soon at hand.
    pub(crate) async fn peek(&self, id: &str) -> Option<WorldInfo> {
        if let Some(room) = self.registry().get(id) {
            return Some(room.ok()?.summary().status.info.clone());
        }
        // PostgreSQL's text cannot hold every character.
        let id = id.bytes().all(|letter| letter.is_ascii_alphanumeric()).then(|| id.to_owned())?;
        let stored = self.cluster.as_ref()?.node.query(move |database| database.ownership(&id));
        Some(timeout(LONGEST_PEEK, stored).await.ok()?.ok()??.status?.info)
    }

    /// A world's keys as they are now, wherever it is. Nothing only if it is sure to be gone.
    pub(crate) async fn keys(&self, id: &str) -> Result<Option<Keys>, Refusal> {
        let owned_id = id.to_owned();
        let exists = match (self.registry().get(id), &self.cluster) {
            (Some(Ok(room)), _) => return Ok(Some(room.summary().policy.keys.clone())),
            (None, Some(cluster)) => {
                cluster.node.query(move |it| it.ownership(&owned_id)).await?.is_some()
            }
            (entry, _) => entry.is_some(),
        };
        if !exists {
            return Ok(None);
        }
        let (storage, id) = (self.local.services.storage.clone(), id.to_owned());
        let unread = || ErrorCode::Unavailable.because("This world cannot be read just now.");
        blocking(move || Ok(Some(read_policy(&storage, &id).ok_or_else(unread)?.keys))).await
    }

    /// The state and the keys of those that can be read, without loading or claiming any.
    pub(crate) async fn look_up(
        &self,
        ids: HashSet<String>,
    ) -> Result<HashMap<String, (WorldStatus, Keys)>, Refusal> {
        let Some(cluster) = &self.cluster else {
            let look = |id: String| {
                let room = self.find(&id).ok()?;
                let summary = room.summary();
                Some((id, (summary.status.clone(), summary.policy.keys.clone())))
            };
            return Ok(ids.into_iter().filter_map(look).collect());
        };
        let wanted =
            cluster.loads(ids.into_iter().collect()).await?.into_iter().map(|it| it.status);
        let storage = self.local.services.storage.clone();
        let with_keys = move |status: WorldStatus| {
            let keys = read_policy(&storage, &status.info.id)?.keys;
            Some((status.info.id.clone(), (status, keys)))
        };
        blocking(move || Ok(wanted.filter_map(with_keys).collect())).await
    }

    /// Lets in a world's host, also if its head is damaged. If its keys are too, only the admin.
    pub(crate) async fn permit_host(&self, id: &str, caller: Caller) -> Result<(), Refusal> {
        let why = match self.enter(id, caller.clone()) {
            Err(why) if why.error == ErrorCode::Damaged => why,
            outcome => return outcome?.1.permit(Role::Host),
        };
        let (storage, id) = (self.local.services.storage.clone(), id.to_owned());
        match blocking(move || Ok(read_policy(&storage, &id))).await? {
            _ if caller.is_admin => Ok(()),
            Some(policy) => policy.admit(caller, Access::Watch)?.permit(Role::Host),
            None => Err(why.error.because(
                "This world's keys cannot be read, so only the server's admin can do that.",
            )),
        }
    }

    pub(crate) fn enter(&self, id: &str, caller: Caller) -> Result<(RoomHandle, Visitor), Refusal> {
        let room = self.find(id)?;
        let (policy, access) = {
            let summary = room.summary();
            (summary.policy.clone(), summary.status.info.access)
        };
        Ok((room, policy.admit(caller, access)?))
    }

    pub(crate) async fn page(&self, request: PageRequest) -> Result<Page, Refusal> {
        let local = self.local.clone();
        match &self.cluster {
            Some(cluster) => cluster.page(&request).await,
            None => blocking(move || Ok(local.page(&request))).await,
        }
    }

    /// The load of all nodes, and parts that add up to what all worlds take.
    pub(crate) async fn totals(&self) -> Result<(LoadReport, Vec<Usage>), Refusal> {
        match &self.cluster {
            Some(cluster) => cluster.totals().await,
            None => Ok(self.local.totals()),
        }
    }

    /// An admin's worlds stay, and so do those that cannot be read.
    pub(super) async fn delete_expired(&self) {
        let Some(lifetime) = self.local.services.config.expire_after else { return };
        let has_expired = |world: &RoomSummary| {
            let is_left = world.status.players == 0
                && unix_time().saturating_sub(world.last_visit) > lifetime.as_secs();
            is_left && world.creator.is_some() && world.state.is_readable()
        };
        for id in self.registry().collect(|it| has_expired(it).then(|| it.status.info.id.clone())) {
            // Somebody may have come since.
            if let Some(Ok(room)) = self.registry().get(&id)
                && has_expired(&room.summary())
            {
                _ = self.delete(&id, "expired").await;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::Ordering::Relaxed;

    use super::*;
    use crate::room::test_support::Fixture;

    #[tokio::test]
    async fn a_read_error_at_the_start_is_no_damage_and_the_world_is_read_again() {
        let fixture = Fixture::new(300, 64);
        fixture.room("a", &Default::default(), tokio::time::Instant::now());
        let (services, (registry, connections)) = (fixture.services.clone(), Default::default());
        let worlds = Worlds::new(LocalLoad { services, registry, connections, started: 0 }, None);
        let enter =
            || worlds.enter("a", fixture.caller(0, None)).map(drop).map_err(|why| why.error);

        fixture.disk.is_unreadable.store(true, Relaxed);
        worlds.open_stored().await.unwrap();
        assert_eq!((enter(), worlds.registry().damaged()), (Err(ErrorCode::Internal), vec![]));
        fixture.disk.is_unreadable.store(false, Relaxed);
        worlds.retry_unread().await;
        assert_eq!(enter(), Ok(()));
    }
}
