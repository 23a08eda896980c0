//! A healing world over minutes, on a clock that the test turns.

use std::time::Duration;

use fastrand::Rng;
use lifepool_engine::{Grid, World};
use lifepool_protocol::limits::MAX_SPEED;
use lifepool_protocol::{Event, NewWorld, PlayerId};
use serde_json::{Value, from_value, json};
use tokio::time::Instant;

use super::restoration::PATIENCE;
use super::state::{Message, Room};
use super::test_support::{Fixture, Watcher};
use crate::content::{settings, starters};

const TURN: Duration = Duration::from_millis(400);
const HOST: u32 = 0;
const GUEST: u32 = 1;

/// A room with its host and a guest in it.
struct Visit {
    fixture: Fixture,
    room: Room,
    now: Instant,
    players: [Watcher; 2],
    submissions: u32,
    /// Those of the world itself.
    notices: Vec<String>,
}

impl Visit {
    fn new(id: &str, request: &NewWorld) -> Self {
        let (fixture, now) = (Fixture::new(300, 1024), Instant::now());
        let mut room = fixture.room(id, request, now);
        let [(first, host), (second, guest)] = [(HOST, Some("host".into())), (GUEST, None)]
            .map(|(player, key)| Watcher::join(player, fixture.caller(player as u8, key)));
        room.turn([first, second], now);
        Self { fixture, room, now, players: [host, guest], submissions: 0, notices: Vec::new() }
    }

    fn commons() -> Self {
        Self::new("played", &starters::request("commons"))
    }

    fn turn(&mut self, message: Option<Message>, after: Duration) {
        self.now += after;
        self.room.turn(message, self.now);
        let [_, events] = self.players.each_mut().map(|it| it.take_events());
        for event in events {
            match event {
                Event::Notice(it) if it.player.is_none() => self.notices.push(it.text),
                Event::Refused { refusal, .. } => panic!("{refusal}"),
                _ => {}
            }
        }
    }

    fn submit(&mut self, player: u32, intent: Value) {
        self.submissions += 1;
        let request = json!({"type": "submit", "seq": self.submissions, "intent": intent});
        self.turn(
            Some(Message::Request(PlayerId(player), from_value(request).unwrap())),
            TURN / 20,
        );
    }

    fn wait(&mut self, time: Duration) {
        (0..time.as_millis() / TURN.as_millis()).for_each(|_| self.turn(None, TURN));
    }

    fn paint_at_random(&mut self, rng: &mut Rng, species: usize) {
        let size = self.room.world().size();
        let points: Vec<_> =
            (0..3).map(|_| [rng.u32(..size.width), rng.u32(..size.height)]).collect();
        let brush = rng.choice([1, 2, 3, 5, 9, 16, 32]);
        self.submit(
            GUEST,
            json!({"type": "paint", "species": species, "points": points, "size": brush}),
        );
    }

    /// Three minutes later, it is just what it would have been, and that is worth watching.
    fn assert_commons_recovers(mut self) {
        self.wait(Duration::from_secs(180));
        let (settings, mut untouched) =
            settings::resolve(&starters::request("commons"), 300).unwrap();
        let present = self.room.world().present().clone();
        while untouched.generation() < present.generation {
            untouched.step();
        }
        assert_eq!(self.room.world().settings, settings);
        assert!(present.grid == *untouched.grid() && present.laws == *untouched.laws());

        let (population, mut next) = (present.grid.population(), World::from(present.clone()));
        let area: u64 = population.iter().sum();
        next.step();
        assert!(population[1..].iter().filter(|cells| **cells > 0).count() >= 5, "{population:?}");
        assert!(population[1..].iter().all(|cells| cells * 100 <= area * 40), "{population:?}");
        let changing = cells_unlike(&present.grid, next.grid());
        assert!(changing * 100 >= area, "only {changing} of {area} cells change");
        self.fixture.save(&mut self.room);
        self.fixture.assert_stored(self.room.world());
    }
}

fn cells_unlike(one: &Grid, other: &Grid) -> u64 {
    Grid::from_fn(one.size(), |x, y| u8::from(one.get(x, y) != other.get(x, y))).occupied()
}

#[test]
fn the_commons_recovers_from_a_hundred_random_strokes_in_all_or_of_each_species() {
    for (seed, is_of_each) in [(1, false), (2, false), (3, true)] {
        let (mut visit, mut rng) = (Visit::commons(), Rng::with_seed(seed));
        let species = visit.room.world().present().laws.rules.palette().species.len();
        for stroke in 0..if is_of_each { 100 * species } else { 100 } {
            visit.paint_at_random(&mut rng, stroke % species);
        }
        let world = visit.room.world();
        assert!(cells_unlike(&world.present().grid, &world.home().unwrap().grid) > 10_000);
        visit.assert_commons_recovers();
    }
}

#[test]
fn the_commons_recovers_from_whatever_else_a_guest_may_do() {
    for intent in [
        json!({"type": "clear"}),
        json!({"type": "resize", "width": 8, "height": 300, "anchor": "bottom-right"}),
        json!({"type": "rules", "rules": "Star Wars"}),
        json!({"type": "configure", "name": "!!!", "description": "Gone", "edges": "dead"}),
        json!({"type": "pause", "paused": true}),
        json!({"type": "speed", "speed": 1}),
        // At the top speed it would skip more generations than this test can step.
        json!({"type": "speed", "speed": MAX_SPEED - 1}),
    ] {
        let (mut visit, mut rng) = (Visit::commons(), Rng::with_seed(4));
        (0..7).for_each(|species| visit.paint_at_random(&mut rng, species));
        visit.submit(GUEST, intent);
        visit.assert_commons_recovers();
    }
}

#[test]
fn a_guests_settings_last_a_while_and_nobody_can_put_their_end_off_for_good() {
    let mut visit = Visit::commons();
    visit.submit(GUEST, json!({"type": "pause", "paused": true}));
    visit.submit(GUEST, json!({"type": "rules", "rules": "life"}));
    for round in 0..2 {
        visit.submit(GUEST, json!({"type": "configure", "name": format!("Mine {round}")}));
        visit.wait(PATIENCE - 5 * TURN);
        assert!(visit.room.world().settings.paused && visit.notices.is_empty());
    }
    visit.submit(GUEST, json!({"type": "speed", "speed": 2}));
    visit.wait(15 * TURN);
    assert_eq!(
        visit.notices,
        ["heals, so it has its own name, speed and rules back, and runs again"]
    );
    assert_eq!(visit.room.world().timeline.history().marks.len(), 1, "only the guest's is a mark");
}

#[test]
fn what_a_host_sets_stays_and_is_what_comes_back() {
    let mut visit = Visit::commons();
    visit.submit(GUEST, json!({"type": "rules", "rules": "life"}));
    visit.submit(HOST, json!({"type": "configure", "name": "Ours"}));
    visit.submit(HOST, json!({"type": "speed", "speed": 5}));
    visit.submit(HOST, json!({"type": "resize", "width": 100, "height": 50}));
    visit.submit(HOST, json!({"type": "pause", "paused": true}));
    visit.submit(GUEST, json!({"type": "pause", "paused": false}));
    visit.wait(3 * PATIENCE);
    assert_eq!(visit.notices, ["heals, so it has its own rules back, and is paused again"]);
    let info = visit.room.world().info();
    assert_eq!((&*info.name, info.speed, info.width, &*info.rules), ("Ours", 5, 100, "classic"));
    assert_eq!(visit.room.world().timeline.world().home().unwrap().1, 5);
}

#[test]
fn a_defaced_world_stays_loaded_until_it_is_restored() {
    let mut visit = Visit::new("played", &NewWorld::builder().paused(true).heal(true).build());
    visit.submit(GUEST, json!({"type": "configure", "name": "!!!"}));
    [HOST, GUEST].into_iter().for_each(|it| visit.turn(Some(Message::Leave(PlayerId(it))), TURN));
    visit.fixture.save(&mut visit.room);
    while visit.room.unneeded_since().is_none() {
        visit.turn(None, visit.room.next_turn().unwrap() - visit.now);
        visit.fixture.save(&mut visit.room);
    }
    assert_eq!(visit.room.world().settings.name, "Untitled world");
}

#[test]
fn a_starter_from_before_healing_becomes_todays_and_keeps_what_it_held_as_a_save() {
    let reload = |visit: &mut Visit| {
        visit.fixture.save(&mut visit.room);
        visit.room = Room::load("commons", visit.fixture.services.clone(), visit.now).unwrap();
    };
    let ruined = NewWorld::builder().name("Ruin").scene("island").paused(true).build();
    let mut visit = Visit::new("commons", &ruined);
    let old = visit.room.world().present().clone();
    reload(&mut visit);
    assert!(*visit.room.world().present() == old);
    visit.wait(Duration::from_secs(180));
    reload(&mut visit);
    let world = visit.room.world();
    assert!(world.settings.name == "The Commons" && world.home() == Some(world.present()));
    let [save] = &world.saves.list("")[..] else { panic!("there is not just one save") };
    let saved = world.saves.fetch(save.id, &visit.fixture.services.storage, "commons");
    assert!(save.name == "Ruin, before it healed" && saved.unwrap().unpack().unwrap() == old);

    for (request, setting) in [
        (ruined, json!({"access": "watch"})),
        (starters::request("commons"), json!({"heal": false})),
    ] {
        let (mut visit, mut intent) = (Visit::new("commons", &request), setting);
        intent["type"] = "configure".into();
        visit.submit(HOST, intent);
        reload(&mut visit);
        assert!(visit.room.world().home().is_none(), "its admin has decided otherwise");
    }
}
