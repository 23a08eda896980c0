//! What the reader of messages accepts and refuses.

use lifepool_protocol::{Event, Intent, Paint, Request, decode, encode};
use serde_json::json;

#[test]
fn intents_keep_their_json_spelling() {
    let paint = Paint::builder().species(1).points([[10, 5], [14, 5]]).build();
    for (text, intent) in [
        (r#"{"type":"paint","species":1,"points":[[10,5],[14,5]],"size":1}"#, paint.into()),
        (r#"{"type":"pause","paused":true}"#, Intent::Pause { paused: true }),
        (r#"{"type":"clear"}"#, Intent::Clear),
        (r#"{"type":"step","generations":10}"#, Intent::Step { generations: 10 }),
        (r#"{"type":"speed","speed":30}"#, Intent::Speed { speed: 30 }),
    ] {
        assert_eq!(serde_json::from_str::<Intent>(text).unwrap(), intent);
        assert_eq!(serde_json::to_string(&intent).unwrap(), text);
    }
}

#[test]
fn unknown_events_and_fields_are_ignored() {
    let later_event = encode(&json!({"type": "weather", "rain": [1, 2]}));
    assert_eq!(decode::<Event>(&later_event).unwrap(), Event::Unknown);
    let later_field = encode(&json!({"type": "ack", "frame": 7, "mood": "calm"}));
    assert_eq!(decode::<Request>(&later_field).unwrap(), Request::Ack { frame: 7 });
}

#[test]
fn trailing_bytes_are_refused() {
    let bytes = [&encode(&Request::Ping)[..], &[0]].concat();
    assert!(decode::<Request>(&bytes).is_err());
}

#[test]
fn deep_nesting_is_refused_without_exhausting_the_stack() {
    let start = b"\x82\xa4type\xa4ping\xa1x";
    let bytes = [&start[..], &[0x91; 60_000], &[0]].concat();
    assert!(decode::<Request>(&bytes).is_err());
    assert_eq!(decode::<Request>(&[&start[..], &[0x91, 0]].concat()).unwrap(), Request::Ping);
}

#[test]
fn a_length_that_is_only_claimed_is_refused() {
    for marker in [0xc6, 0xdb, 0xdd, 0xdf] {
        let bytes = [&b"\x82\xa4type\xa4ping\xa1x"[..], &[marker, 0xff, 0xff, 0xff, 0xff]].concat();
        assert!(decode::<Request>(&bytes).is_err());
    }
}
