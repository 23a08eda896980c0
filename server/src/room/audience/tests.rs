use std::time::{Duration, Instant};

use lifepool_protocol::{NewWorld, PlayerId};
use serde_json::{from_value, json};

use crate::room::Command;
use crate::room::rig::Rig;

#[test]
fn a_crowd_is_not_sent_a_frame_for_each_arrival_and_misses_no_stroke() {
    let (rig, mut now) = (Rig::new(300, 1 << 20), Instant::now());
    let wish = NewWorld::builder().width(250).height(8).paused(true).build();
    let (mut room, mut frames) = (rig.room("full", &wish, now), Vec::new());
    let (joins, mut crowd): (Vec<_>, Vec<_>) = (0..200).map(|it| rig.arrive(&room, it)).unzip();
    room.turn(joins, now);
    for player in 200..=240 {
        let (join, watcher) = rig.arrive(&room, player);
        crowd.push(watcher);
        let paint = json!({"type": "paint", "species": 4, "points": [[player, 0]]});
        let submit = from_value(json!({"type": "submit", "seq": player, "intent": paint})).unwrap();
        let stroke = (player % 20 == 0).then_some(Command::Request(PlayerId(0), submit));
        now += Duration::from_millis(40);
        room.turn([join].into_iter().chain(stroke), now);
        frames.push(crowd.iter_mut().map(|it| it.take_frames(now)).sum::<usize>());
        assert!(crowd.iter().all(|it| it.replica.get(u32::from(player / 20 * 20), 0) == 4));
    }
    let for_the_newcomer_alone = frames.iter().filter(|sent| **sent == 1).count();
    assert!(for_the_newcomer_alone >= 30, "{frames:?}");
}
