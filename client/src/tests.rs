//! The session's parts, against the test vectors.

#[path = "../tests/support/vectors.rs"]
mod vectors;

use std::time::Duration;

use lifepool_protocol::{ErrorCode, Event, Intent};

use crate::{backoff::Backoff, outbox::Outbox};
use vectors::{cases, list, read};

#[test]
fn backoff_follows_the_vectors() {
    for case in cases("backoff") {
        let mut backoff = Backoff::default();
        for step in list(&case["steps"]) {
            let uptime = Duration::from_millis(read(&step["uptime_ms"]));
            let delay = backoff.delay(uptime, read(&step["retry_after"]), read(&step["random"]));
            assert_eq!(delay, Duration::from_millis(read(&step["delay_ms"])), "{}", case["name"]);
        }
    }
}

#[test]
fn outbox_follows_the_vectors() {
    for case in cases("outbox") {
        let mut outbox = Outbox::default();
        for step in list(&case["steps"]) {
            let number = |name: &str| read::<Option<u32>>(&step[name]);
            if let Some(count) = number("add") {
                let accepted =
                    (0..count).filter_map(|_| outbox.add(Intent::Clear, None, None)).count();
                assert_eq!(step["accepted"], accepted, "{}", case["name"]);
                continue;
            }
            outbox.receive(&match (number("applied"), number("saved")) {
                (Some(seq), _) => Event::Applied { seq },
                (_, Some(seq)) => Event::Saved { seq },
                _ => {
                    Event::Refused { seq: number("refused"), refusal: ErrorCode::Busy.because("") }
                }
            });
        }
        let ranges: Vec<[u32; 2]> = read(&case["resent"]);
        let expected: Vec<_> = ranges.into_iter().flat_map(|[first, last]| first..=last).collect();
        let resent: Vec<_> = outbox.unsaved().iter().map(|submit| submit.seq).collect();
        assert_eq!(resent, expected, "{}", case["name"]);
    }
}
