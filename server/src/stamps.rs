//! Pattern files, read for pasting into one world.

use lifepool_engine::{Pattern, Ruleset, Scene};
use lifepool_protocol::{ErrorCode, Refusal, Stamp};

use crate::room::PREVIEW_RUNS;

/// Longer RLE would not fit into a request beside other figures.
const MAX_PORTABLE_BYTES: usize = 32 * 1024;

/// A stamp for `file` in the world of `scene`. If it is not portable, its `pattern` is still empty.
pub(crate) fn read(file: &[u8], scene: &Scene, max_side: u32) -> Result<(Stamp, Pattern), Refusal> {
    let own = &scene.laws.rules;
    let pattern = Pattern::read(file, Some(own), max_side)?;
    if pattern.grid().occupied() == 0 {
        return Err(ErrorCode::BadPattern.because("That pattern has no cells."));
    }
    let misfit = scene.laws.admit(pattern.grid()).err();
    let rules = match pattern.rules() {
        // The file may be this world's own, whose rules no other server knows by name.
        _ if misfit.is_none() && pattern.is_for(own) => Ok(own.clone()),
        rules => rules,
    };
    let warning = match (&misfit, &rules) {
        (Some(misfit), _) => Some(misfit.message.clone()),
        (None, Ok(rules)) if rules == own => None,
        (None, Ok(rules)) => Some(format!(
            "This pattern is for the rule {}, and this world runs {}, so it will act differently.",
            rules.palette().name,
            own.palette().name
        )),
        (None, Err(unknown)) => Some(unknown.message.clone()),
    };

    let rle = pattern.to_rle();
    let portable = rle.len() <= MAX_PORTABLE_BYTES;
    let stamp = Stamp::builder()
        .pattern(if portable { rle } else { String::new() })
        .portable(portable)
        .maybe_name(pattern.name())
        .ghost(pattern.ghost(PREVIEW_RUNS))
        .maybe_rules(rules.as_ref().ok().map(Ruleset::source))
        .maybe_warning(warning)
        .pastable(misfit.is_none());
    Ok((stamp.build(), pattern))
}
