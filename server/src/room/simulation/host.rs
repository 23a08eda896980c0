//! A keeper's part: turns when they are due, and commits that are slow, lost or in doubt.

use std::time::{Duration, Instant};

use fastrand::Rng;
use lifepool_engine::Scene;
use lifepool_protocol::{ErrorCode, Intent, PlayerId, Role};
use tokio::sync::oneshot;

use crate::access::Visitor;
use crate::room::rig::{ADMIN_KEY, Rig};
use crate::room::{Action, Arrival, Command, Inbox, Room, outbox};
use crate::store::Commit;

struct Writing {
    commit: Commit,
    scene: Scene,
    due: Instant,
}

pub(super) struct Host {
    id: String,
    room: Option<Room>,
    commands: Vec<Command>,
    writing: Option<Writing>,
    /// The world as it was when the last commit was made that reached the disk.
    stored: Scene,
    joins: u32,
    /// Counts the ends of the room, which end its connections too.
    pub(super) life: u32,
}

impl Host {
    pub(super) fn new(room: Room) -> Self {
        let (id, stored, room) = (room.id.clone(), room.present().clone(), Some(room));
        Self { id, room, commands: Vec::new(), writing: None, stored, joins: 0, life: 0 }
    }

    pub(super) fn room(&self) -> Option<&Room> {
        self.room.as_ref()
    }

    pub(super) fn send(&mut self, command: Command) {
        self.commands.push(command);
    }

    pub(super) fn join(&mut self, arrival: Arrival) -> (PlayerId, Inbox) {
        let (outbox, inbox) = outbox::channel();
        self.joins += 1;
        self.send(Command::Join(PlayerId(self.joins), arrival, outbox));
        (PlayerId(self.joins), inbox)
    }

    /// As the admin does over HTTP, without waiting for the answer.
    pub(super) fn act(&mut self, rig: &Rig, action: Action) {
        let visitor = Visitor { caller: rig.caller(255, Some(ADMIN_KEY.into())), role: Role::Host };
        self.send(Command::Act(visitor, action, oneshot::channel().0));
    }

    pub(super) fn pause(&mut self, rig: &Rig) {
        if self.room().is_some_and(|room| !room.settings.paused && !room.has_work()) {
            self.act(rig, Action::Intent(Intent::Pause { paused: true }));
        }
    }

    pub(super) fn crash(&mut self) {
        (self.room, self.writing) = (None, None);
        self.commands.clear();
        self.life += 1;
    }

    /// With a last commit, as when the server stops or the world is unloaded.
    pub(super) fn stop(&mut self, rig: &Rig, checkpoint: bool) {
        self.finish_writing(rig, true, true);
        if let Some(room) = &mut self.room {
            if checkpoint {
                room.timeline.checkpoint()
            } else {
                room.interrupt()
            }
            rig.save(room);
            self.stored = room.present().clone();
        }
        self.crash();
    }

    fn finish_writing(&mut self, rig: &Rig, reaches_disk: bool, is_confirmed: bool) {
        let (Some(room), Some(writing)) = (&mut self.room, self.writing.take()) else { return };
        if reaches_disk {
            rig.write(&writing.commit);
            self.stored = writing.scene;
        }
        let failure = || ErrorCode::NotSaved.because("The disk has failed.");
        room.committed((reaches_disk && is_confirmed).then_some(()).ok_or_else(failure));
    }

    pub(super) fn tick(&mut self, rng: &mut Rng, rig: &Rig, is_disk_bad: bool, now: Instant) {
        let mut is_woken = !self.commands.is_empty();
        if self.room.is_none() {
            let Ok(room) = Room::load(&self.id, &rig.services, now).inspect_err(|why| {
                assert!(is_disk_bad && why.error == ErrorCode::Internal, "cannot load: {why}");
            }) else {
                return;
            };
            assert!(*room.present() == self.stored, "it comes back as another world");
            (self.room, is_woken) = (Some(room), true);
        }
        if self.writing.as_ref().is_some_and(|writing| writing.due <= now) {
            let mut goes_well = || !is_disk_bad || rng.bool();
            self.finish_writing(rig, goes_well(), goes_well());
            is_woken = true;
        }
        let Some(room) = &mut self.room else { return };
        if is_woken || room.next_turn().is_some_and(|due| due <= now) {
            room.turn(self.commands.drain(..), now);
            room.status_news();
            if room.next_commit().is_some_and(|due| due <= now) {
                let due = now + Duration::from_millis(rng.u64(..80));
                let (commit, scene) = (room.commit(), room.present().clone());
                self.writing = Some(Writing { commit, scene, due });
            }
        }
    }

    pub(super) fn is_at_rest(&self) -> bool {
        self.commands.is_empty()
            && self.writing.is_none()
            && self.room().is_some_and(|room| room.next_turn().is_none())
    }
}
