//! The state of a running server.

use std::sync::Arc;
use std::time::Duration;

use super::classes::Classes;
use super::gallery::Gallery;
use super::worlds::Worlds;
use crate::access::{AdminKey, Caller, Credentials};
use crate::cluster::{Cluster, LocalLoad};
use crate::config::Config;
use crate::follower::Followers;
use crate::limits::{Allowances, Slots};
use crate::room::Services;
use crate::store::{ClassStore, GalleryStore, Postgres};
use crate::util::unix_time;

const MAINTENANCE_INTERVAL: Duration = Duration::from_secs(5);

pub(crate) struct App {
    pub(crate) config: Arc<Config>,
    pub(crate) services: Services,
    pub(crate) worlds: Worlds,
    pub(crate) gallery: Gallery,
    pub(crate) classes: Classes,
    pub(crate) cluster: Option<Arc<Cluster>>,
    pub(crate) followers: Followers,
    pub(crate) allowances: Allowances,
    pub(crate) connections: Arc<Slots>,
    /// The requests and sockets that come through trusted proxies.
    pub(crate) forwarded: Arc<Slots>,
    admin_key: AdminKey,
}

impl App {
    /// With a `shared` database it is a node of a cluster.
    pub(crate) fn new(
        services: Services,
        admin_key: AdminKey,
        gallery: GalleryStore,
        classes: ClassStore,
        shared: Option<Postgres>,
    ) -> Self {
        let (registry, connections, forwarded) = Default::default();
        let local =
            LocalLoad { services: services.clone(), registry, connections, started: unix_time() };
        let cluster = shared.map(|database| Arc::new(Cluster::new(database, local.clone())));
        Self {
            config: services.config.clone(),
            allowances: Allowances::new(&services.config.limits),
            gallery: Gallery::new(gallery, &services),
            classes: Classes::new(classes, services.config.clone()),
            services,
            connections: local.connections.clone(),
            worlds: Worlds::new(local, cluster.clone()),
            cluster,
            followers: Followers::default(),
            forwarded,
            admin_key,
        }
    }

    pub(crate) fn identify(&self, credentials: Credentials) -> Caller {
        credentials.identify(&self.admin_key, &self.allowances)
    }

    /// Never ends.
    pub(crate) async fn maintain(self: Arc<Self>) {
        let pause = self.config.expire_after.unwrap_or(Duration::MAX);
        loop {
            tokio::time::sleep(pause.clamp(MAINTENANCE_INTERVAL / 10, MAINTENANCE_INTERVAL)).await;
            self.allowances.sweep();
            self.followers.sweep();
            self.services.metrics.run_upkeep();
            self.worlds.retry_unread().await;
            self.worlds.delete_expired().await;
            _ = self.classes.delete_expired(&self.worlds).await;
            if self.cluster.is_some() {
                _ = self.gallery.recount().await;
            }
        }
    }
}
