//! One world's real actor, with a disk whose commits are slow, lost or in doubt.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use fastrand::Rng;
use futures_util::FutureExt;
use lifepool_engine::Scene;
use lifepool_protocol::{ErrorCode, Role};
use tokio::time::sleep;

use crate::access::Visitor;
use crate::room::test_support::{ADMIN_KEY, Fixture};
use crate::room::{Action, LoadState, RoomHandle, RoomSummary, Services, persistence};
use crate::store::{Storage, Store};

pub(super) struct Server {
    pub(super) id: String,
    /// Nothing while it is down.
    running: Option<(RoomHandle, Services)>,
    /// The world as it was when the last commit was made that reached the disk.
    stored: Arc<Mutex<Scene>>,
}

impl Server {
    pub(super) fn new(id: String, stored: Scene) -> Self {
        Self { id, running: None, stored: Arc::new(stored.into()) }
    }

    pub(super) fn room(&self) -> Option<&RoomHandle> {
        self.running.as_ref().map(|(room, _)| room)
    }

    /// While `is_disk_bad`, that may fail.
    pub(super) fn start_if_down(
        &mut self,
        rng: &mut Rng,
        fixture: &Fixture,
        is_disk_bad: &Arc<AtomicBool>,
    ) {
        if self.running.is_some() || fixture.disk.is_unreadable.load(Relaxed) {
            return;
        }
        let (storage, mut commits) = Storage::without_writer(Arc::new(fixture.disk.clone()));
        let loaded = persistence::load(&storage, &self.id).unwrap().world;
        assert!(
            *loaded.present() == *self.stored.lock().unwrap(),
            "it comes back as another world"
        );
        let (stopping, evicted, tasks, loss) = Default::default();
        let simulated_work = Some(Duration::from_millis(rng.u64(1..10)));
        let services = Services {
            storage,
            stopping,
            evicted,
            tasks,
            loss,
            simulated_work,
            ..fixture.services.clone()
        };
        let room = RoomHandle::open(
            RoomSummary::read(&services.storage, &self.id).unwrap(),
            services.clone(),
        );

        let (handle, disk, stored) = (room.clone(), fixture.disk.clone(), self.stored.clone());
        let (mut rng, is_disk_bad) = (rng.fork(), is_disk_bad.clone());
        tokio::spawn(services.evicted.clone().run_until_cancelled_owned(async move {
            while let Some((commit, reply)) = commits.recv().await {
                // No time has passed since the turn that made it.
                let scene = handle.summary().present.clone().unwrap();
                sleep(Duration::from_millis(rng.u64(..80))).await;
                let [reaches_disk, is_confirmed] =
                    [(); 2].map(|()| !is_disk_bad.load(Relaxed) || rng.bool());
                if reaches_disk {
                    disk.commit_one(&commit).unwrap();
                    *stored.lock().unwrap() = scene;
                }
                let failure = || ErrorCode::NotSaved.because("The disk has failed.");
                _ = reply.send((reaches_disk && is_confirmed).then_some(()).ok_or_else(failure));
            }
        }));
        self.running = Some((room, services));
    }

    /// As the admin does over HTTP, without waiting for the answer.
    pub(super) fn act(&self, fixture: &Fixture, action: Action) {
        let visitor =
            Visitor { caller: fixture.caller(255, Some(ADMIN_KEY.into())), role: Role::Host };
        self.room().map(|room| room.act(visitor, action).now_or_never());
    }

    pub(super) fn crash(&mut self) {
        self.running.take().inspect(|(_, services)| services.evicted.cancel());
    }

    /// As at SIGTERM. The disk must be good.
    pub(super) async fn stop(&mut self) {
        let Some((room, services)) = &self.running else { return };
        services.stopping.cancel();
        services.tasks.close();
        services.tasks.wait().await;
        assert_eq!(services.loss.get(), None);
        let last = Some(room.summary())
            .filter(|it| it.state == LoadState::Loaded)
            .and_then(|it| it.present.clone());
        assert!(
            last.is_none_or(|it| it == *self.stored.lock().unwrap()),
            "its last commit is not all"
        );
        self.crash();
    }
}
