//! Short runs of a small world that show what one species does, under any rules.

mod casting;
mod setup;

use std::collections::VecDeque;
use std::sync::{Mutex, PoisonError};

use lifepool_engine::Ruleset;
use lifepool_protocol::{Demo, ErrorCode, Refusal};

use setup::{Run, SIZE};

/// Demos of all worlds together, at about 25 KB each. The oldest makes room for a new one.
const MOST_KEPT: usize = 128;

static KEPT: Mutex<VecDeque<(Ruleset, u8, Demo)>> = Mutex::new(VecDeque::new());

pub(crate) fn demo(rules: &Ruleset, species: u8) -> Result<Demo, Refusal> {
    let count = rules.palette().species.len();
    if usize::from(species) >= count {
        let message = format!("These rules have the species 0 to {}.", count - 1);
        return Err(ErrorCode::OutOfRange.because(message));
    }
    let kept = || KEPT.lock().unwrap_or_else(PoisonError::into_inner);
    // A revision is no secure hash, so one world could otherwise choose another's demos.
    let is_it = |other: &Ruleset| other.revision() == rules.revision() && other == rules;
    if let Some((.., demo)) = kept().iter().find(|it| it.1 == species && is_it(&it.0)) {
        return Ok(demo.clone());
    }

    let run = if species == 0 { Run::erasing() } else { casting::most_telling(rules, species)? };
    let demo =
        Demo::builder().width(SIZE.width).height(SIZE.height).frames(run.digits(rules)).build();
    let mut kept = kept();
    kept.push_front((rules.clone(), species, demo.clone()));
    kept.truncate(MOST_KEPT);
    Ok(demo)
}
