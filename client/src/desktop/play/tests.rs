//! The screen's logic, against the test vectors.

#[path = "../../../tests/support/vectors.rs"]
mod vectors;

use std::time::{Duration, Instant};

use lifepool_protocol::{Area, Figure, History, Moment, Paste, Request, Size, common::area};
use serde_json::{Value, json};

use super::editor::undo_history::{UndoHistory, WorldEdit};
use super::editor::{Step, Tool, Toolbox, placement::Placement};
use super::escape::EscapeGuard;
use super::rewind::Rewind;
use super::track::{Track, next_edit, previous_edit};
use crate::desktop::render::point;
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
                "follow" => it.follow(
                    point(0, 0) + read::<[f64; 2]>(&step["to"]),
                    area::whole(read(&case["world"])),
                ),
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

#[test]
fn lifted_selections_follow_the_vectors() {
    let area = |value: &Value| {
        let (x, y, width, height) = read(value);
        Area { x, y, width, height }
    };
    for case in cases("lifted") {
        let world = area::whole(Size { width: 48, height: 24 });
        let mut it = Placement::lifted(area(&case["from"]), area(&case["cells"]), world);
        it.middle = it.middle + read::<[f64; 2]>(&case["by"]);
        it.orientation.turns = read(&case["turns"]);
        assert_eq!(it.area(), area(&case["box"]), "{}", case["name"]);
    }
}

#[test]
fn escape_follows_the_vectors() {
    for case in cases("escape") {
        let mut guard = EscapeGuard::default();
        for step in list(&case["steps"]) {
            let now = read::<f64>(&step["at"]) / 1000.0;
            match step["do"].as_str().unwrap() {
                "press" => {
                    let outcome = format!("{:?}", guard.press(now)).to_lowercase();
                    assert_eq!(step["gives"], outcome, "{}: {step}", case["name"]);
                }
                "back_out" => guard.backed_out(now),
                "edit" => guard.edited(),
                "enter_full_screen" => guard.set_full_screen(true, now),
                "leave_full_screen" => guard.set_full_screen(false, now),
                other => panic!("no such step: {other}"),
            }
        }
    }
}

#[test]
fn undo_around_a_draft_follows_the_vectors() {
    let paste = |name: &str| Figure::Paste(Paste::builder().pattern(name).at([0, 0]).build());
    for case in cases("draft-undo") {
        let (mut history, mut last_edit) = (UndoHistory::default(), 0);
        for (ticket, step) in (1..).zip(list(&case["steps"])) {
            let (action, context) =
                (step[0].as_str().unwrap(), format!("{}: {ticket}", case["name"]));
            let target =
                if action == "undo" { history.undo_target() } else { history.redo_target() };
            if let Some(expected) = step[2].as_str() {
                assert_eq!(format!("{target:?}").to_lowercase(), expected, "{context}");
            }
            match action {
                "start" => history.start_draft(),
                "stop" => history.stop_draft(),
                "land" => history.landed(ticket),
                "edit" => {
                    last_edit = ticket;
                    history.edited(WorldEdit { ticket: Some(ticket), ..WorldEdit::default() });
                }
                "refuse" => _ = history.forget(last_edit),
                "undo" => _ = history.undo(),
                "redo" => _ = history.redo(),
                _ => {
                    let figures = vec![paste(action.strip_prefix("draw ").unwrap())];
                    history.add_to_draft(Step { figures, ..Step::default() });
                }
            }
            let (draft, holds) = (history.draft(), step[1].as_str().unwrap());
            let names = if holds == "off" { "" } else { holds };
            let expected = Vec::from_iter(names.chars().map(|name| paste(&name.to_string())));
            let figures = draft.figures([0, 0], area::between([0, 0], [9, 9]));
            assert_eq!((draft.is_on(), figures), (holds != "off", expected), "{context}");
        }
    }
}
