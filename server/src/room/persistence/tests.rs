use lifepool_protocol::{NewWorld, encode};
use tokio::time::Instant;

use super::read_head;
use crate::content::settings;
use crate::room::state::Room;
use crate::room::test_support::Fixture;
use crate::room::world::WorldState;
use crate::store::{Commit, RecordKind, Store};

#[test]
fn a_checkpoint_that_falls_due_while_a_world_is_loaded_is_stored_with_the_next_commit() {
    let (fixture, now) = (Fixture::new(300, 64), Instant::now());
    let (settings, cells) = settings::resolve(&NewWorld::builder().build(), 300).unwrap();
    let mut world = WorldState::new(settings, cells).unwrap();
    while world.timeline.outline().checkpoints.len() < 2 {
        world.timeline.step();
    }
    fixture.room_of("a", world, now);
    // A replay may count more work than the first run did, and so reach a checkpoint sooner.
    let (mut head, _) = read_head(&fixture.services.storage, "a").unwrap();
    let newest = head.timeline.checkpoints.pop().unwrap();
    let remove = vec![(RecordKind::Checkpoints, newest..newest + 1)];
    let put = vec![(RecordKind::Head, 0, encode(&head))];
    fixture.disk.commit_one(&Commit { remove, put, ..Commit::on("a".into()) }).unwrap();

    let mut room = Room::load("a", fixture.services.clone(), now).unwrap();
    assert!(room.world().timeline.outline().checkpoints.contains(&newest));
    fixture.save(&mut room);
    fixture.assert_stored(room.world());
}
