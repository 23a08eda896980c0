//! What only a room's insides can show. The rest is tested through sockets.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::task::{Context, Wake};
use std::time::Duration;

use futures_util::FutureExt;
use lifepool_protocol::{Event, Intent, NewWorld, Paint, PlayerId, Role};
use serde_json::{Value, from_value, json};
use tokio::time::{Instant, sleep, timeout};

use super::state::Message;
use super::test_support::{Fixture, Watcher};
use super::{Action, RoomHandle, RoomSummary};
use crate::access::Visitor;
use crate::limits::{Allowances, Resource};
use crate::store::RecordKind;

const FRAME: Duration = Duration::from_millis(40);

fn paused() -> NewWorld {
    NewWorld::builder().width(250).height(8).paused(true).build()
}

fn request(player: u32, request: Value) -> Message {
    Message::Request(PlayerId(player), from_value(request).unwrap())
}

fn submit(player: u32, seq: u32, intent: Value) -> Message {
    request(player, json!({"type": "submit", "seq": seq, "intent": intent}))
}

fn brick(x: u32) -> Value {
    json!({"type": "paint", "species": 4, "points": [[x, 0]]})
}

fn host(fixture: &Fixture, player: u8) -> (Message, Watcher) {
    Watcher::join(player.into(), fixture.caller(player, Some("host".into())))
}

fn open(fixture: &Fixture, id: &str) -> (RoomHandle, Visitor) {
    let summary = RoomSummary::read(&fixture.services.storage, id).unwrap();
    let visitor = Visitor { caller: fixture.caller(0, Some("host".into())), role: Role::Host };
    (RoomHandle::open(summary, fixture.services.clone()), visitor)
}

#[test]
fn a_crowd_is_not_sent_a_frame_for_each_arrival_and_misses_no_stroke() {
    let (fixture, mut now) = (Fixture::new(300, 1 << 20), Instant::now());
    let (mut room, mut frames) = (fixture.room("full", &paused(), now), Vec::new());
    let (joins, mut crowd): (Vec<_>, Vec<_>) = (0..200).map(|it| host(&fixture, it)).unzip();
    room.turn(joins, now);
    for player in 200..=240 {
        let (join, watcher) = host(&fixture, player as u8);
        crowd.push(watcher);
        let stroke = (player % 20 == 0).then(|| submit(0, player, brick(player)));
        now += FRAME;
        room.turn([join].into_iter().chain(stroke), now);
        let events = crowd.iter_mut().flat_map(|it| it.take_events());
        frames.push(events.filter(|event| matches!(event, Event::Frame(_))).count());
        assert!(crowd.iter().all(|it| it.replica.get(player / 20 * 20, 0) == 4));
    }
    let for_the_newcomer_alone = frames.iter().filter(|sent| **sent == 1).count();
    assert!(for_the_newcomer_alone >= 30, "{frames:?}");
}

#[test]
fn somebody_in_the_past_who_may_replay_no_more_is_told_so_once() {
    let (fixture, mut now) = (Fixture::new(300, 1 << 20), Instant::now());
    let mut room = fixture.room("a", &paused(), now);
    let mut caller = fixture.caller(1, None);
    caller.allowance = Allowances::new(&Default::default()).of(Some(caller.network), None);
    let ((ann, _ann), (ben, mut viewer)) = (host(&fixture, 0), Watcher::join(1, caller.clone()));
    let rewind = request(1, json!({"type": "rewind", "to": {"generation": 0}}));
    room.turn([ann, ben, submit(0, 1, brick(0)), rewind], now);
    caller.allowance.spend(Resource::Work, 1e6);
    room.turn([submit(0, 2, json!({"type": "undo"}))], now);
    for _ in 0..10 {
        now += FRAME;
        room.turn([], now);
    }
    let events = viewer.take_events();
    assert_eq!(events.iter().filter(|it| matches!(it, Event::Refused { .. })).count(), 1);
}

#[test]
fn a_commit_writes_only_what_has_changed() {
    let (fixture, now) = (Fixture::new(300, 1 << 20), Instant::now());
    let mut room = fixture.room("a", &paused(), now);
    let say = json!({"type": "say", "text": "Hello"});
    for player in 0..1030 {
        let (mut join, _watcher) = Watcher::join(player, fixture.caller(0, None));
        let Message::Join(_, request, _) = &mut join else { unreachable!() };
        request.session.number = player.into();
        room.turn([join, submit(player, 1, say.clone()), Message::Leave(PlayerId(player))], now);
    }
    let (join, _watcher) = host(&fixture, 1);
    room.turn(
        [join, submit(1, 1, json!({"type": "save", "name": "One"})), submit(1, 2, brick(1))],
        now,
    );
    let receipts =
        fixture.save(&mut room).put.into_iter().filter(|it| it.0 == RecordKind::Receipts);
    assert_eq!(receipts.count(), 1024);

    room.turn([submit(1, 3, brick(0))], now);
    let commit = fixture.save(&mut room);
    let kinds: Vec<_> = commit.put.iter().map(|(kind, ..)| *kind).collect();
    assert_eq!(kinds, [RecordKind::Journal, RecordKind::Receipts, RecordKind::Head]);
    let bytes: usize = commit.put.iter().map(|(.., data)| data.len()).sum();
    assert!(bytes < 1000 && commit.remove.len() == 1, "{bytes} bytes, {:?}", commit.remove);
    fixture.assert_stored(room.world());
}

#[tokio::test]
async fn the_thumbnail_of_an_unloaded_world_reads_nothing_before_its_newest_checkpoint() {
    let (fixture, now) = (Fixture::new(300, 1 << 20), Instant::now());
    let mut room = fixture.room("a", &paused(), now);
    let (join, _watcher) = host(&fixture, 0);
    room.turn([join].into_iter().chain((1..200).map(|it| submit(0, it, brick(it)))), now);
    room.prepare_to_unload();
    room.turn([submit(0, 200, brick(200))], now);
    fixture.save(&mut room);

    let (handle, _) = open(&fixture, "a");
    fixture.disk.records_read.store(0, Relaxed);
    assert_eq!(handle.thumbnail().await.unwrap(), room.world().present().thumbnail());
    // The head, the checkpoint for its place and for its cells, and one journal entry.
    assert_eq!(fixture.disk.records_read.load(Relaxed), 4);
    assert_eq!(fixture.services.capacity.used().memory, 0);
}

#[tokio::test]
async fn a_panic_in_the_last_save_is_reported_as_a_loss() {
    struct Bug;
    impl Wake for Bug {
        fn wake(self: Arc<Self>) {
            panic!("a bug")
        }
    }
    let fixture = Fixture::new(300, 16);
    fixture.room("a", &paused(), Instant::now());
    let (room, visitor) = open(&fixture, "a");
    // The last save begins by answering a step that is under way, which wakes whoever waits for that.
    let step = room.act(visitor, Action::Intent(Intent::Step { generations: 100_000 }));
    let mut step = Box::pin(step);
    assert!(step.poll_unpin(&mut Context::from_waker(&Arc::new(Bug).into())).is_pending());
    room.ask(|_| Ok(())).await.unwrap();

    let services = &fixture.services;
    services.stopping.cancel();
    services.tasks.close();
    services.tasks.wait().await;
    assert!(services.loss.get().is_some());
}

#[tokio::test]
async fn a_panic_closes_one_room_which_comes_back_from_its_store() {
    let fixture = Fixture::new(300, 64);
    let [(frail, visitor), (other, _)] = ["frail", "other"].map(|id| {
        fixture.room(id, &paused(), Instant::now());
        open(&fixture, id)
    });
    let paint = Intent::from(Paint::builder().species(4).points([[1, 1], [3, 1]]).build());
    frail.act(visitor, Action::Intent(paint)).await.unwrap();

    assert!(frail.ask::<()>(|_| panic!("a bug")).await.is_err());
    assert_eq!(frail.ask(|room| Ok(room.status().population["brick"])).await, Ok(3));
    assert!(other.ask(|_| Ok(())).await.is_ok());
    assert!(fixture.services.metrics.render(&[]).contains("lifepool_room_failures_total 1"));
}

#[tokio::test]
async fn a_world_that_keeps_running_comes_back_from_a_panic_unvisited() {
    let fixture = Fixture::new(300, 64);
    fixture.room("a", &NewWorld::builder().keep_running(true).build(), Instant::now());
    let (room, _) = open(&fixture, "a");
    assert!(room.ask::<()>(|_| panic!("a bug")).await.is_err());
    let generation = room.summary().status.generation;
    let runs_on = async {
        while room.summary().status.generation < generation + 5 {
            sleep(Duration::from_millis(20)).await;
        }
    };
    timeout(Duration::from_secs(30), runs_on).await.unwrap();
}
