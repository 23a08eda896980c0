//! A room that is driven by hand, in place of its keeper and its connections.

use std::net::IpAddr;
use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};

use bytes::Bytes;
use futures_util::FutureExt;
use lifepool_protocol::{
    ErrorCode, Event, Keys, NewWorld, PlayerId, Refusal, Replica, Request, Window, decode,
};

use super::{Arrival, Charter, Command, Room, Services, Subscription, outbox};
use crate::access::{AdminKey, Caller, Credentials, Door};
use crate::config::Address;
use crate::limits::Allowances;
use crate::store::{Commit, Shelf, Sqlite, Storage, Store};
use crate::{Config, settings};

pub(super) const ADMIN_KEY: &str = "the-rig's-admin-key";

/// A database in memory whose reads can be made to fail.
struct Disk {
    database: Sqlite,
    is_unreadable: AtomicBool,
}

impl Store for Arc<Disk> {
    fn worlds(&self) -> Result<Vec<String>, Refusal> {
        self.database.worlds()
    }

    fn read(
        &self,
        world: &str,
        shelf: Shelf,
        numbers: Range<u64>,
    ) -> Result<Vec<(u64, Bytes)>, Refusal> {
        if self.is_unreadable.load(Relaxed) {
            return Err(ErrorCode::Internal.because("The disk cannot be read."));
        }
        self.database.read(world, shelf, numbers)
    }

    fn commit(&self, commits: &[&Commit]) -> Result<(), Refusal> {
        self.database.commit(commits)
    }
}

/// What rooms need around them.
pub(super) struct Rig {
    pub(super) services: Services,
    disk: Arc<Disk>,
    admin_key: AdminKey,
    allowances: Allowances,
}

impl Rig {
    /// With a small `turn_budget`, small jobs take many turns.
    pub(super) fn new(max_side: u32, turn_budget: u64) -> Self {
        let disk = Arc::new(Disk { database: Sqlite::in_memory(), is_unreadable: false.into() });
        let config = Config { max_side, ..Config::new("") };
        let mut services = Services::new(Storage::new(disk.clone()), &config);
        services.turn_budget = turn_budget;
        let admin_key = AdminKey::establish(Some(ADMIN_KEY), &services.storage).now_or_never();
        let (admin_key, _) = admin_key.and_then(Result::ok).expect("a given key needs no store");
        Self { services, disk, admin_key, allowances: Allowances::new(&config.limits) }
    }

    /// It is stored already. Its keys are the names of their roles.
    pub(super) fn room(&self, id: &str, wish: &NewWorld, now: Instant) -> Room {
        let (settings, world) = settings::resolve(wish, self.services.max_side).expect("a world");
        let keys = Keys { host: "host".into(), editor: "editor".into(), viewer: "viewer".into() };
        let door = Door { keys, standings: Vec::new() }.into();
        let charter = Charter { id: id.into(), door, settings, creator: None };
        let mut room = Room::new(charter, world, &self.services, now);
        self.write(&Commit::deleting(id.into()));
        self.save(&mut room);
        room
    }

    /// Free of rates, since those go by the real clock.
    pub(super) fn caller(&self, player: u8, key: Option<String>) -> Caller {
        let address = Address { household: IpAddr::from([192, 0, 2, player]), is_exempt: true };
        let player = Some(format!("player {player}"));
        Credentials { key, player, address, only_watches: false }
            .identify(&self.admin_key, &self.allowances)
    }

    /// A host who looks at the whole world, and the command that lets them in.
    pub(super) fn arrive(&self, room: &Room, player: u8) -> (Command, Watcher) {
        let (caller, (outbox, inbox)) =
            (self.caller(player, Some("host".into())), outbox::channel());
        let arrival = Arrival {
            visitor: room.admit(&caller).expect("the host's key"),
            name: "Host".into(),
            session: caller.session(Some("only".into())).expect("a given name"),
            subscription: Subscription::to(&[Window::default()]).expect("one window"),
        };
        let watcher = Watcher { inbox, replica: Replica::default() };
        (Command::Join(PlayerId(player.into()), arrival, outbox), watcher)
    }

    pub(super) fn write(&self, commit: &Commit) {
        self.disk.commit(&[commit]).expect("it is in memory");
    }

    pub(super) fn save(&self, room: &mut Room) {
        self.write(&room.commit());
        room.committed(Ok(()));
    }

    #[cfg(test)]
    pub(super) fn fail_reads(&self, failing: bool) {
        self.disk.is_unreadable.store(failing, Relaxed);
    }

    /// The store must give back what `room` is now, and its whole history must lead there too.
    pub(super) fn assert_stored(&self, room: &Room) {
        let stored = Room::load(&room.id, &self.services, room.now).expect("a whole world");
        assert!(stored.present() == room.present(), "the store has another world");
        let replay = stored.timeline.replay_from(stored.timeline.oldest()).expect("its history");
        assert!(replay.finish() == *room.present(), "its history leads to another world");
        assert_eq!(stored.history(), room.history());
        assert_eq!((stored.settings(), stored.saves()), (room.settings(), room.saves()));
    }
}

pub(super) struct Watcher {
    inbox: outbox::Inbox,
    pub(super) replica: Replica,
}

impl Watcher {
    /// Applies those that wait, and counts them.
    pub(super) fn take_frames(&mut self, now: Instant) -> usize {
        let (mut messages, mut frames) = (Vec::new(), 0);
        _ = self.inbox.take(&mut messages).now_or_never();
        for message in messages {
            if let Event::Frame(frame) = decode(&message).expect("our own event") {
                self.replica.apply(&frame).expect("our own frame");
                self.inbox.acknowledge(frame.number, now);
                frames += 1;
            }
        }
        frames
    }
}

/// Plays `requests` as the host of a small world, which must then come back whole from its store.
pub(crate) fn play(requests: Vec<Request>) {
    thread_local!(static RIG: Rig = Rig::new(300, 64));
    if requests.is_empty() {
        return;
    }
    RIG.with(|rig| {
        let mut now = Instant::now();
        let mut room = rig.room("played", &NewWorld::builder().width(70).height(20).build(), now);
        let (join, mut host) = rig.arrive(&room, 0);
        let requests = requests.into_iter().map(|request| Command::Request(PlayerId(0), request));
        for command in [join].into_iter().chain(requests) {
            now += Duration::from_millis(70);
            room.turn([command], now);
            host.take_frames(now);
        }
        rig.save(&mut room);
        rig.assert_stored(&room);
    });
}
