//! Pattern files, read for pasting into one world.

use lifepool_engine::{Pattern, Reading, Ruleset, Scene};
use lifepool_protocol::common::choices::USUAL_SIZE;
use lifepool_protocol::limits::MAX_WORLD_NAME;
use lifepool_protocol::{Edges, ErrorCode, NewWorld, Refusal, Size, Stamp};

use super::growth;
use crate::config::Config;

/// Enough for a full picture of noise in a world of the default size.
pub(crate) const PREVIEW_RUNS: usize = 32 * 1024;
/// Longer RLE would not fit into a request beside other figures.
const MAX_PORTABLE_BYTES: usize = 32 * 1024;
/// In an endless world, the cells of a paste that is given as text take at most this.
pub(crate) const MAX_PORTABLE_CELL_BYTES: usize = 4 << 20;
const LEAST_MARGIN: u32 = 16;

/// A stamp for `file` in the world of `scene`. If it is not portable, its `pattern` is still empty,
/// and the pattern is returned to be held, unless only an endless world could take it.
pub(crate) fn read(
    file: &[u8],
    scene: &Scene,
    config: &Config,
) -> Result<(Stamp, Option<Pattern>), Refusal> {
    let (own, max_side, is_endless) = (&scene.laws.rules, config.max_side, scene.grid.is_endless());
    let reading = config.reading(&scene.laws);
    let (pattern, is_within_limit) = match Pattern::read_as(file, reading) {
        Err(why) if !is_endless => {
            let endless_bytes = Some(config.limits.endless_bytes());
            (Pattern::read_as(file, Reading { endless_bytes, ..reading }).map_err(|_| why)?, false)
        }
        outcome => (outcome?, true),
    };
    if pattern.grid().occupied() == 0 {
        return Err(ErrorCode::BadPattern.because("That pattern has no cells."));
    }
    let misfit = scene.laws.admit(pattern.grid()).err();
    // The file may be this world's own, whose rules no other server knows by name.
    let rules =
        if misfit.is_none() && pattern.is_for(own) { Ok(own.clone()) } else { pattern.rules() };
    let rules_warning = match (&misfit, &rules) {
        (_, Err(unknown)) => Some(unknown.message.clone()),
        (None, Ok(rules)) if rules == own => None,
        (Some(misfit), Ok(rules)) if rules == own || pattern.is_for(own) => {
            Some(misfit.message.clone())
        }
        (misfit, Ok(rules)) => Some(format!(
            "This pattern is for the rule {}, and this world runs {}, {}.",
            rules.palette().name,
            own.palette().name,
            if misfit.is_some() {
                "which has too few species for it"
            } else {
                "so it will act differently"
            }
        )),
    };

    let (world, edges) = (scene.grid.size(), scene.laws.edges);
    let surface = surface_of(&pattern, max_side);
    let surface_warning = match &surface {
        Ok(Some(surface))
            if *surface != (world, edges) || pattern.shift().unwrap_or(0) != scene.laws.shift =>
        {
            Some(format!(
                "This pattern is for a world of {}, and this one has {}, so it may act differently.",
                describe(*surface),
                describe((world, edges))
            ))
        }
        Ok(_) => None,
        Err(unsupported) => Some(unsupported.message.clone()),
    };
    let warnings = rules_warning.into_iter().chain(surface_warning);
    let warnings: Vec<_> = warnings.chain(pattern.warnings().iter().cloned()).collect();

    // The margin that keeps its place on its surface must not make it too big for this world.
    let fits = |size: Size| is_endless || size.width <= world.width && size.height <= world.height;
    let balanced = pattern.balanced_on_its_surface().filter(|_| surface.is_ok());
    let pattern = balanced.filter(|it| fits(it.size()) || !fits(pattern.size())).unwrap_or(pattern);
    let size = pattern.size();
    let too_big = (!fits(size))
        .then(|| format!("It is {} cells, and this world is {}.", sides(size), sides(world)));

    let needs_room = match (&surface, &rules) {
        (Ok(None), Ok(rules)) if !is_endless => {
            too_big.clone().or_else(|| growth::need_for_room(&pattern, rules).map(String::from))
        }
        _ => None,
    };

    let usual =
        Size { width: USUAL_SIZE.width.min(max_side), height: USUAL_SIZE.height.min(max_side) };
    let endless = (room_for(size, USUAL_SIZE, max_side).unwrap_or(usual), Some(Edges::Endless));
    let suitable = match surface {
        Ok(Some((size, edges))) => Some((size, Some(edges))),
        Ok(None) if is_endless => Some(endless),
        Ok(None) => room_for(size, USUAL_SIZE, max_side).map(|room| (room, None)),
        Err(_) => None,
    };
    let world_with = |rules: Option<Ruleset>, plane: Option<(Size, Option<Edges>)>| {
        let (rules, (room, its_edges)) = rules.zip(plane)?;
        let name = pattern.name().map(|name| String::from_iter(name.chars().take(MAX_WORLD_NAME)));
        let request = NewWorld::builder().maybe_name(name).rules(rules.source()).paused(true);
        Some(
            request
                .width(room.width)
                .height(room.height)
                .maybe_edges(its_edges)
                .maybe_shift(pattern.shift())
                .build(),
        )
    };

    let may_be_portable =
        is_within_limit && (!is_endless || pattern.grid().bytes() <= MAX_PORTABLE_CELL_BYTES);
    let rle =
        may_be_portable.then(|| pattern.to_rle()).filter(|rle| rle.len() <= MAX_PORTABLE_BYTES);
    let portable = rle.is_some();
    let stamp = Stamp::builder()
        .pattern(rle.unwrap_or_default())
        .portable(portable)
        .maybe_name(pattern.name())
        .maybe_author(pattern.credit().author.clone())
        .comments(pattern.credit().comments.clone())
        .ghost(pattern.ghost(PREVIEW_RUNS))
        .maybe_missing_rule(pattern.missing_rule().filter(|_| rules.is_err()))
        .maybe_endless_world(world_with(rules.clone().ok(), needs_room.as_ref().and(Some(endless))))
        .maybe_needs_room(needs_room)
        .maybe_new_world(world_with(rules.ok(), suitable))
        .maybe_new_world_with_marks(world_with(pattern.rules_with_marks(), suitable))
        .maybe_resize(
            room_for(size, world, max_side).filter(|_| too_big.is_some() && misfit.is_none()),
        )
        .maybe_too_big(too_big)
        .maybe_warning((!warnings.is_empty()).then(|| warnings.join(" ")))
        .pastable(misfit.is_none() && is_within_limit);
    Ok((stamp.build(), (is_within_limit && !portable).then_some(pattern)))
}

/// The size and edges that the pattern asks for, or why this server has no such world.
fn surface_of(pattern: &Pattern, max_side: u32) -> Result<Option<(Size, Edges)>, Refusal> {
    let Some((grid, edges)) = pattern.on_its_surface()? else { return Ok(None) };
    let size = grid.size().checked(max_side).map_err(|why| {
        let surface = describe((grid.size(), edges));
        why.error.because(format!("This pattern is for a world of {surface}. {}", why.message))
    })?;
    Ok(Some((size, edges)))
}

fn describe((size, edges): (Size, Edges)) -> String {
    let edges = match edges {
        Edges::Wrap => "edges that wrap",
        Edges::ShiftedTop | Edges::ShiftedSides => "edges that wrap with a shift",
        Edges::KleinTop | Edges::KleinSides => "the edges of a Klein bottle",
        Edges::Cross => "the edges of a cross-surface",
        Edges::Sphere => "the edges of a sphere",
        Edges::Endless => "no edges",
        _ => "dead edges",
    };
    format!("{} cells with {edges}", sides(size))
}

fn sides(size: Size) -> String {
    format!("{} × {}", size.width, size.height)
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
