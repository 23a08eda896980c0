//! Pattern files, read for pasting into one world.

use lifepool_engine::{Pattern, Scene};
use lifepool_protocol::common::choices::USUAL_SIZE;
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{ErrorCode, NewWorld, Refusal, Size, Stamp};

/// Enough for a full picture of noise in a world of the default size.
pub(crate) const PREVIEW_RUNS: usize = 32 * 1024;
/// Longer RLE would not fit into a request beside other figures.
const MAX_PORTABLE_BYTES: usize = 32 * 1024;
const LEAST_MARGIN: u32 = 16;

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

    let (size, world) = (pattern.grid().size(), scene.grid.size());
    let too_big = (size.width > world.width || size.height > world.height).then(|| {
        let [size, world] = [size, world].map(|it| format!("{} × {}", it.width, it.height));
        format!("It is {size} cells, and this world is {world}.")
    });
    let new_world = rules.ok().zip(room_for(size, USUAL_SIZE, max_side)).map(|(rules, room)| {
        let name = pattern.name().map(|name| String::from_iter(name.chars().take(MAX_WORLD_NAME)));
        let request = NewWorld::builder().maybe_name(name).rules(rules.source()).paused(true);
        request.width(room.width).height(room.height).build()
    });

    let rle = pattern.to_rle();
    let portable = rle.len() <= MAX_PORTABLE_BYTES;
    let stamp = Stamp::builder()
        .pattern(if portable { rle } else { String::new() })
        .portable(portable)
        .maybe_name(pattern.name())
        .ghost(pattern.ghost(PREVIEW_RUNS))
        .maybe_new_world(new_world)
        .maybe_resize(
            room_for(size, world, max_side).filter(|_| too_big.is_some() && misfit.is_none()),
        )
        .maybe_too_big(too_big)
        .maybe_warning(warning)
        .pastable(misfit.is_none());
    Ok((stamp.build(), pattern))
}

/// A world that leaves a pattern some room to move, and is no smaller than `least`.
fn room_for(pattern: Size, least: Size, max_side: u32) -> Option<Size> {
    let side = |length: u32, least: u32| {
        let margin = length.div_ceil(4).max(LEAST_MARGIN);
        (length <= max_side).then(|| (length + 2 * margin).max(least).min(max_side))
    };
    Some(Size {
        width: side(pattern.width, least.width)?,
        height: side(pattern.height, least.height)?,
    })
}
