//! Runs a selection or a draft alone, for one player to look at.

use lifepool_engine::{Edges, Edit, Grid, Pattern, Scene, Sketch, World};
use lifepool_protocol::limits::{MAX_EXPERIMENT_FRAMES, MAX_STEP};
use lifepool_protocol::{ErrorCode, Experiment, ExperimentFrame, ExperimentRun, Figure, Refusal};

use super::stamps::PREVIEW_RUNS;

/// About a second, in tiles stepped.
const MAX_WORK: u64 = 1 << 20;
/// Of all frames together. No further frame is added beyond it.
const MAX_RUNS: usize = 4 * PREVIEW_RUNS;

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
    let mut world = start(request, present, from, read)?;
    let mut work = 0;
    for done in 0..generations {
        work += world.step();
        if work > MAX_WORK {
            let message =
                format!("That is too much to run at once. Try {done} generations or fewer.");
            return Err(ErrorCode::OutOfRange.because(message));
        }
    }
    let cells = world.grid().bounds().map(|bounds| world.scene().excerpt(bounds)).transpose()?;
    let (pattern, mut frames, mut runs) = (cells.map(|cells| cells.to_rle()), Vec::new(), 0);
    loop {
        let ghost = world.grid().ghost(PREVIEW_RUNS);
        if let Some(ghost) = &ghost {
            // A sparse picture takes few runs, and much longer to make.
            let dots = ghost.area.width.min(1024) * ghost.area.height.min(1024);
            runs += ghost.runs.len().max(dots as usize / 256);
        }
        let population = world.grid().occupied();
        frames.push(ExperimentFrame::builder().maybe_ghost(ghost).population(population).build());
        if frames.len() == count as usize || runs > MAX_RUNS || work > MAX_WORK {
            return Ok(ExperimentRun::builder()
                .from(from)
                .frames(frames)
                .maybe_pattern(pattern)
                .build());
        }
        work += world.step();
    }
}

fn start(
    request: &Experiment,
    present: &Scene,
    generation: u64,
    read: impl Fn(&str) -> Result<Pattern, Refusal>,
) -> Result<World, Refusal> {
    let cells =
        request.area.map_or_else(|| Grid::new(present.grid.size()), |_| present.grid.clone());
    let mut world = World::from(Scene::of(present.laws.clone(), cells, generation));
    if request.open == Some(true) {
        world.apply(&Edit::Edges(Edges::Endless));
    }
    let cropping = Vec::from_iter(request.area.map(|area| Figure::Erase { area, outside: true }));
    for figures in [&cropping[..], request.figures.as_deref().unwrap_or_default()] {
        if !figures.is_empty() {
            world.apply(&Sketch::drawn_at(None, figures, world.scene(), &read)?.to_edit());
        }
    }
    Ok(world)
}
