//! Runs a selection or a draft alone, for one player to look at.

use lifepool_engine::{Edit, Grid, OpenPlane, Pattern, Scene, Size, Sketch, World};
use lifepool_protocol::limits::{MAX_EXPERIMENT_FRAMES, MAX_SIDE, MAX_STEP};
use lifepool_protocol::{ErrorCode, Experiment, ExperimentFrame, ExperimentRun, Figure, Refusal};

use super::stamps::PREVIEW_RUNS;

/// About a second, in tiles stepped.
const MAX_WORK: u64 = 1 << 20;
/// Of all frames together. No further frame is added beyond it.
const MAX_RUNS: usize = 4 * PREVIEW_RUNS;
/// How far a paste may hang over the border on an open plane.
const OVERHANG: u32 = 2048;

/// `read` reads the text of a paste.
pub(crate) fn run(
    request: &Experiment,
    present: &Scene,
    read: impl Fn(&str) -> Result<Pattern, Refusal>,
) -> Result<ExperimentRun, Refusal> {
    let (generations, count) = (request.generations.unwrap_or(0), request.frames.unwrap_or(1));
    let from = request.from.unwrap_or(present.generation);
    if generations > MAX_STEP || !(1..=MAX_EXPERIMENT_FRAMES).contains(&count) || from >> 53 != 0 {
        return Err(ErrorCode::OutOfRange.because(format!(
            "An experiment starts below generation 2⁵³, steps {MAX_STEP} generations at most, and \
             shows 1 to {MAX_EXPERIMENT_FRAMES} of them."
        )));
    }
    let (mut plane, margin) = start(request, present, from, read)?;
    let mut work = 0;
    for done in 0..generations {
        work += plane.step()?;
        if work > MAX_WORK {
            let message =
                format!("That is too much to run at once. Try {done} generations or fewer.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
    }
    let (pattern, mut frames, mut runs) = (plane.to_rle(), Vec::new(), 0);
    loop {
        let mut ghost = plane.ghost(PREVIEW_RUNS);
        if let Some(ghost) = &mut ghost {
            (ghost.area.x, ghost.area.y) = (ghost.area.x - margin, ghost.area.y - margin);
            // A sparse picture takes few runs, and much longer to make.
            runs += ghost.runs.len().max((ghost.area.width * ghost.area.height / 256) as usize);
        }
        let population = plane.scene().grid.occupied();
        frames.push(ExperimentFrame::builder().maybe_ghost(ghost).population(population).build());
        if frames.len() == count as usize || runs > MAX_RUNS || work > MAX_WORK {
            return Ok(ExperimentRun::builder()
                .from(from)
                .frames(frames)
                .maybe_pattern(pattern)
                .build());
        }
        work += plane.step()?;
    }
}

/// The cells to run, and how far they lie to the right of and below their places in the world.
fn start(
    request: &Experiment,
    present: &Scene,
    generation: u64,
    read: impl Fn(&str) -> Result<Pattern, Refusal>,
) -> Result<(OpenPlane, i32), Refusal> {
    let (size @ Size { width, height }, is_open) =
        (present.grid.size(), request.open == Some(true));
    let cells = if request.area.is_some() { present.grid.clone() } else { Grid::new(size) };
    let mut world = World::from(Scene::of(present.laws.clone(), cells, generation));
    let margin = if is_open { OVERHANG.min((MAX_SIDE - width.max(height)) / 2) } else { 0 };
    let size = Size { width: width + 2 * margin, height: height + 2 * margin };
    world.apply(&Edit::Resize { size, offset: [margin as i32; 2] });

    let cropping = Vec::from_iter(request.area.map(|area| Figure::Erase { area, outside: true }));
    for figures in [&cropping[..], request.figures.as_deref().unwrap_or_default()] {
        if !figures.is_empty() {
            world.apply(&Sketch::drawn_at(Some([0, 0]), figures, world.scene(), &read)?.to_edit());
        }
    }
    let run = if is_open { OpenPlane::new } else { OpenPlane::within_edges };
    Ok((run(world.scene().clone()), margin as i32))
}
