//! What a room needs around it in a test or a fuzzer: a store, callers and members.

use std::net::IpAddr;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use bytes::Bytes;
use futures_util::FutureExt;
use lifepool_protocol::encode;
use lifepool_protocol::{
    ErrorCode, Event, Keys, NewWorld, PlayerId, Refusal, Replica, Request, Window, decode,
};
use tokio::time::Instant;

use super::members::JoinRequest;
use super::persistence;
use super::services::Services;
use super::state::{Message, Room};
use super::world::WorldState;
use crate::access::{AdminKey, Caller, Credentials};
use crate::config::{Address, Config};
use crate::content::settings;
use crate::limits::Allowances;
use crate::store::{Commit, RecordKind, Sqlite, Storage, Store};
use crate::stream::{self, Inbox, Subscription};

pub(crate) const ADMIN_KEY: &str = "the-key-of-the-admin";

/// A database in memory whose reads are counted, and can be made to fail.
pub(crate) struct Disk {
    database: Sqlite,
    pub(crate) is_unreadable: AtomicBool,
    pub(crate) records_read: AtomicUsize,
}

impl Store for Arc<Disk> {
    fn worlds(&self) -> Result<Vec<String>, Refusal> {
        self.database.worlds()
    }

    fn read(
        &self,
        world: &str,
        kind: RecordKind,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal> {
        if self.is_unreadable.load(Relaxed) {
            return Err(ErrorCode::Internal.because("The disk cannot be read."));
        }
        let records = self.database.read(world, kind, numbers)?;
        self.records_read.fetch_add(records.len(), Relaxed);
        Ok(records)
    }

    fn commit(&self, commits: &[&Commit]) -> Result<Vec<Result<(), Refusal>>, Refusal> {
        self.database.commit(commits)
    }
}

pub(crate) struct Fixture {
    pub(crate) services: Services,
    pub(crate) disk: Arc<Disk>,
    admin_key: AdminKey,
    allowances: Allowances,
}

impl Fixture {
    /// With a small `turn_budget`, small jobs take many turns.
    pub(crate) fn new(max_side: u32, turn_budget: u64) -> Self {
        let (is_unreadable, records_read) = Default::default();
        let disk = Arc::new(Disk { database: Sqlite::in_memory(), is_unreadable, records_read });
        let mut config =
            Config { max_side, unload_after: Duration::from_millis(50), ..Config::new("") };
        config.limits.max_endless_mib = 1;
        let allowances = Allowances::new(&config.limits);
        let mut services = Services::new(Storage::new(Arc::new(disk.clone())), config.into());
        services.turn_budget = turn_budget;
        let admin_key = AdminKey::establish(Some(ADMIN_KEY), &services.storage).now_or_never();
        let (admin_key, _) = admin_key.and_then(Result::ok).expect("a given key needs no store");
        Self { services, disk, admin_key, allowances }
    }

    /// It is stored already. Its keys are the names of their roles.
    pub(crate) fn room(&self, id: &str, request: &NewWorld, now: Instant) -> Room {
        let (settings, world) =
            settings::resolve(request, self.services.config.max_side).expect("a world");
        self.room_of(id, WorldState::new(settings, world).expect("randomness"), now)
    }

    pub(crate) fn room_of(&self, id: &str, mut world: WorldState, now: Instant) -> Room {
        let keys = Keys { host: "host".into(), editor: "editor".into(), viewer: "viewer".into() };
        (world.id, Arc::make_mut(&mut world.policy).keys) = (id.into(), keys);
        let mut room = Room::new(world, self.services.clone(), now);
        self.disk.commit_one(&Commit::deleting(id.into())).expect("it is in memory");
        self.save(&mut room);
        room
    }

    /// Free of rates, since those go by the real clock.
    pub(crate) fn caller(&self, player: u8, key: Option<String>) -> Caller {
        let address = Address { network: IpAddr::from([192, 0, 2, player]), is_exempt: true };
        let player = Some(format!("player {player}"));
        Credentials { key, player, address, only_watches: false, understands: None }
            .identify(&self.admin_key, &self.allowances)
    }

    /// Returns the commit that it has made.
    pub(super) fn save(&self, room: &mut Room) -> Commit {
        let commit = room.commit();
        self.disk.commit_one(&commit).expect("it is in memory");
        room.committed(Ok(()));
        commit
    }

    /// The store must give back what `world` is now, and its whole history must lead there too.
    pub(super) fn assert_stored(&self, world: &WorldState) {
        let storage = &self.services.storage;
        let stored = persistence::load(storage, &world.id).expect("a whole world").world;
        assert!(stored.present() == world.present(), "the store has another world");
        let replay = stored.timeline.replay_from(stored.timeline.oldest()).expect("its history");
        assert!(replay.finish() == *world.present(), "its history leads to another world");
        let latest = persistence::load_present(storage, &world.id).expect("its present");
        assert!(latest == *world.present(), "its newest checkpoint leads to another world");
        assert!(stored.home() == world.home(), "the store has another home");
        assert_eq!(
            stored.timeline.world().walls(),
            world.plots.walls(world.settings.plots.as_ref())
        );
        assert!(encode(&stored.game) == encode(&world.game), "the store has another game");
        assert!(encode(&stored.plots) == encode(&world.plots), "the store has other plots");
        assert_eq!(stored.home_settings, world.home_settings);
        assert_eq!(stored.timeline.history(), world.timeline.history());
        assert_eq!(
            (&stored.settings, stored.saves.list("")),
            (&world.settings, world.saves.list(""))
        );
        assert_eq!(stored.snapshots.list(), world.snapshots.list());
        for number in stored.snapshots.numbers() {
            storage.record(&world.id, RecordKind::Snapshots, number).expect("a snapshot's cells");
        }
        assert_eq!(stored.chat.since(None), world.chat.since(None));
        assert!(stored.policy.keys == world.policy.keys, "the store has other keys");
    }
}

pub(super) fn join_request(caller: Caller, name: String, windows: &[Window]) -> JoinRequest {
    let session = caller.session(Some("only".into())).expect("a given name");
    JoinRequest {
        caller,
        name,
        session,
        subscription: Subscription::to(windows).expect("few windows"),
    }
}

pub(super) struct Watcher {
    inbox: Inbox,
    pub(super) replica: Replica,
}

impl Watcher {
    /// Somebody who looks at the whole world, and the message that lets them in.
    pub(super) fn join(player: u32, caller: Caller) -> (Message, Self) {
        let ((outbox, inbox), request) =
            (stream::channel(), join_request(caller, "Host".into(), &[Window::default()]));
        (
            Message::Join(PlayerId(player), request, outbox),
            Self { inbox, replica: Replica::default() },
        )
    }

    /// Applies the frames among those that wait.
    pub(super) fn take_events(&mut self) -> Vec<Event> {
        let mut messages = Vec::new();
        _ = self.inbox.take(&mut messages).now_or_never();
        let events: Vec<_> = messages.iter().map(|it| decode(it).expect("our own event")).collect();
        for event in &events {
            if let Event::Frame(frame) = event {
                self.replica.apply(frame).expect("our own frame");
                self.inbox.note(&Request::Ack { frame: frame.number });
            }
        }
        events
    }
}

/// Plays `requests` as the host of a small world, which must then come back whole from its store.
pub(crate) fn play(requests: Vec<Request>) {
    thread_local!(static FIXTURE: Fixture = Fixture::new(300, 64));
    if requests.is_empty() {
        return;
    }
    FIXTURE.with(|fixture| {
        let mut now = Instant::now();
        let mut room =
            fixture.room("played", &NewWorld::builder().width(70).height(20).build(), now);
        let (join, mut host) = Watcher::join(0, fixture.caller(0, Some("host".into())));
        let requests = requests.into_iter().map(|request| Message::Request(PlayerId(0), request));
        for message in [join].into_iter().chain(requests) {
            now += Duration::from_millis(70);
            room.turn([message], now);
            host.take_events();
        }
        fixture.save(&mut room);
        fixture.assert_stored(room.world());
    });
}
