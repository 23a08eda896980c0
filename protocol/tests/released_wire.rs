//! Today's code reads every message as the release wrote it, and writes it so that the release can.
//!
//! Each line of a fixture has a `message`, with only the fields that a sender has to give or chose
//! to, and the `bytes` that the released encoder made of it.
#![allow(clippy::panic, clippy::unwrap_used)]

use std::collections::BTreeSet;
use std::fmt::Debug;
use std::fs;

use base64::prelude::{BASE64_STANDARD, Engine};
use lifepool_protocol::{Event, Request, decode, encode};
use rmpv::Value as Packed;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::Value;

const REQUESTS: &str = "tests/fixtures/released-requests.jsonl";
const EVENTS: &str = "tests/fixtures/released-events.jsonl";

#[derive(Serialize, Deserialize)]
struct Sample {
    message: Value,
    /// In base64. A new sample has none until it is recorded.
    bytes: Option<String>,
}

fn samples(file: &str) -> Vec<Sample> {
    let text = fs::read_to_string(file).unwrap();
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn unpack(mut bytes: &[u8]) -> Packed {
    rmpv::decode::read_value(&mut bytes).unwrap()
}

/// Whether `new` is `old`, apart from fields that it adds.
fn extends(new: &Packed, old: &Packed) -> bool {
    match (new, old) {
        (Packed::Map(new), Packed::Map(old)) => old
            .iter()
            .all(|(name, old)| new.iter().any(|(other, new)| other == name && extends(new, old))),
        (Packed::Array(new), Packed::Array(old)) => {
            new.len() == old.len() && new.iter().zip(old).all(|(new, old)| extends(new, old))
        }
        _ => new == old,
    }
}

fn assert_compatible<T: Serialize + DeserializeOwned + PartialEq + Debug>(file: &str) {
    for Sample { message, bytes } in samples(file) {
        let bytes = BASE64_STANDARD.decode(bytes.expect("a recorded sample")).unwrap();
        let read: T = decode(&bytes).unwrap_or_else(|error| panic!("{message}: {error}"));
        let (old, new) = (unpack(&bytes), unpack(&encode(&read)));
        assert!(extends(&new, &old), "The release wrote\n{old}\nand today's code writes\n{new}");
        // The web client leaves out the fields that have a default, so those may not change either.
        let sparse = T::deserialize(&message).unwrap_or_else(|error| panic!("{message}: {error}"));
        assert_eq!(sparse, read);
    }
}

#[test]
fn released_requests_are_read_and_written_unchanged() {
    assert_compatible::<Request>(REQUESTS);
}

#[test]
fn released_events_are_read_and_written_unchanged() {
    assert_compatible::<Event>(EVENTS);
}

#[test]
fn the_fixtures_have_every_variant_of_the_release() {
    let requests = "hello submit cursor subscribe looking follow preview draft rename ack resync \
        rewind history population ping";
    let intents = "paint draw pause clear step speed resize configure rules undo redo revert \
        restore save load_save rename_save delete_save say moderate";
    let figures = "paint rectangle ellipse fill scatter erase paste";
    let events = "welcome palette world players saves undo_state history population preview \
        drafts view chat you frame notice applied saved refused pong closing unknown";
    for (file, tag, released) in [
        (REQUESTS, "/type", requests),
        (REQUESTS, "/intent/type", intents),
        (REQUESTS, "/intent/figures/0/type", figures),
        (EVENTS, "/type", events),
    ] {
        let samples = samples(file);
        let found = samples.iter().filter_map(|sample| sample.message.pointer(tag)?.as_str());
        assert_eq!(BTreeSet::from_iter(found), released.split_whitespace().collect());
    }
}

#[test]
#[ignore = "run on the commit of a release, to give its new samples their bytes"]
fn record_new_samples() {
    fn record<T: Serialize + DeserializeOwned>(file: &str) {
        let lines = samples(file).into_iter().map(|mut sample| {
            let bytes = encode(&T::deserialize(&sample.message).unwrap());
            sample.bytes.get_or_insert(BASE64_STANDARD.encode(bytes));
            serde_json::to_string(&sample).unwrap() + "\n"
        });
        fs::write(file, lines.collect::<String>()).unwrap();
    }
    record::<Request>(REQUESTS);
    record::<Event>(EVENTS);
}
