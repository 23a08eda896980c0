//! The screen's logic, against the test vectors.

#[path = "../../../tests/support/vectors.rs"]
mod vectors;

use std::time::{Duration, Instant};

use lifepool_protocol::{History, Moment, Request, common::area};
use serde_json::{Value, json};

use super::editor::{Tool, Toolbox, placement::Placement};
use super::rewind::Rewind;
use super::track::{Track, next_edit, previous_edit};
use vectors::{cases, list, read};

fn history(given: &Value) -> History {
    let mark = |(gesture, generation): (u32, _)| json!({ "gesture": gesture, "generation": generation, "name": "", "color": "", "text": "", "sweeping": false });
    let marks: Vec<_> = (1..).zip(list(&given["edits"])).map(mark).collect();
    read(&json!({ "oldest": given["oldest"], "newest": given["newest"], "marks": marks }))
}

#[test]
fn track_follows_the_vectors() {
    for case in cases("track") {
        let (history, name) = (history(&case["history"]), &case["name"]);
        let track = Track::new(&history, read(&case["since"]));
        let marks: Vec<_> = track.marks().map(|(_, place)| place).collect();
        assert_eq!(json!([track.length, marks]), json!([case["length"], case["marks"]]), "{name}");
        for it in list(&case["moment_at"]) {
            assert_eq!(json!(track.moment_at(read(&it["place"]))), it["moment"], "{name}");
        }
        for it in list(&case["place_of"]) {
            assert_eq!(track.place_of(read(&it["moment"])), it["place"], "{name}");
        }
        for it in list(&case["edits_around"]) {
            let found =
                [previous_edit, next_edit].map(|find| find(&history.marks, read(&it["moment"])));
            assert_eq!(json!(found), json!([it["previous"], it["next"]]), "{name}");
        }
    }
}

#[test]
fn rewind_follows_the_vectors() {
    const TICK_MS: u64 = 33;
    for case in cases("rewind") {
        let (mut rewind, mut now, mut speed) = (Rewind::default(), Instant::now(), 10);
        rewind.receive_frame(100, None);
        for step in list(&case["steps"]) {
            let (value, mut requests) = (&step["with"], Vec::new());
            match step["do"].as_str().unwrap() {
                "go_to" => rewind.go_to(read(value)),
                "step" => rewind.step(read(value)),
                "frame" => rewind.receive_frame(read(&value["generation"]), read(&value["live"])),
                "refused" => rewind.refused(),
                "play" => rewind.toggle_playback(now),
                "speed" => speed = read(value),
                "lost" => rewind.stop_playback(),
                "reconnected" => {
                    rewind.receive_frame(read(value), None);
                    rewind.reconnected();
                }
                "wait" => {
                    for _ in 0..read::<u64>(value) / TICK_MS {
                        now += Duration::from_millis(TICK_MS);
                        requests.extend(rewind.poll(now, speed));
                    }
                }
                other => panic!("no such step: {other}"),
            }
            requests.extend(rewind.poll(now, speed));
            let sent: Vec<Option<Moment>> = read(&step["sent"]);
            let expected: Vec<_> = sent.into_iter().map(|to| Request::Rewind { to }).collect();
            assert_eq!(
                (rewind.moment(), requests),
                (read(&step["moment"]), expected),
                "{}: {step}",
                case["name"]
            );
        }
    }
}

#[test]
fn strokes_follow_the_vectors() {
    for case in cases("stroke") {
        let (path, world): (Vec<_>, _) = (read(&case["path"]), area::whole(read(&case["world"])));
        let strokes = Toolbox::default().strokes((Tool::Brush, 1), &path, world);
        let pieces = strokes.iter().map(
            |it| json!({ "from": it.points[0], "to": it.points.last(), "cells": it.points.len() }),
        );
        assert_eq!(Value::from_iter(pieces), case["pieces"], "{}", case["name"]);
    }
}

#[test]
fn placement_follows_the_vectors() {
    for case in cases("placement") {
        let mut it = Placement::over(area::whole(read(&case["pattern"])));
        for step in list(&case["steps"]) {
            match step["do"].as_str().unwrap() {
                "follow" => it.follow(read::<[f32; 2]>(&step["to"]).into(), read(&case["world"])),
                "clockwise" => it.orientation = it.orientation.clockwise(),
                "left_to_right" => it.orientation = it.orientation.left_to_right(),
                "top_to_bottom" => it.orientation = it.orientation.top_to_bottom(),
                other => panic!("no such step: {other}"),
            }
            let (area, lies) = (it.area(), it.orientation);
            let found = json!([[area.x, area.y, area.width, area.height], lies.flip, lies.turns]);
            assert_eq!(
                found,
                json!([step["area"], step["flip"], step["turns"]]),
                "{}",
                case["name"]
            );
        }
    }
}
