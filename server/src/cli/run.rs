//! `lifepool run`.

use std::path::PathBuf;

use anyhow::{Context, anyhow};
use lifepool_engine::{
    Edges, FastForward, Grid, HashLife, Overflow, Pattern, Physics, Ruleset, Scene, Size, World,
};
use lifepool_protocol::limits::{MAX_SIDE, MIN_SIDE};

use super::input::Input;
use super::output::Output;
use super::progress::Progress;
use super::values::generations;

/// Between slices of this much work, some tens of milliseconds, a run looks for Ctrl-C.
const SLICE: u64 = 1 << 16;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    #[command(flatten)]
    input: Input,
    /// How many generations to step
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = generations)]
    generations: u64,
    /// The size of the world [default: big enough that nothing reaches an edge]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// dead, wrap, cross, sphere, klein:top, shifted:top and so on [default: dead, or without --size the pattern's]
    #[arg(long, value_name = "EDGES", value_parser = edges)]
    edges: Option<Edges>,
    /// The cells by which the seam of those edges is shifted
    #[arg(long, value_name = "N", requires = "edges", allow_negative_numbers = true)]
    shift: Option<i16>,
    /// Step on a plane with no edge, with HashLife where the rules allow
    #[arg(long, conflicts_with_all = ["size", "edges"])]
    endless: bool,
    /// The memory for an endless plane. HashLife slows down to stay below it
    #[arg(long, value_name = "N", default_value_t = 2048, value_parser = clap::value_parser!(u32).range(1..))]
    max_memory_mib: u32,
    /// Decides the rolls of chance rules
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads step; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write the result to this .rle, .mc, .cells, .png or .gif file, not to standard output
    #[arg(long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Generations between the pictures of a GIF [default: as few as 600 pictures allow]
    #[arg(long, value_name = "N", requires = "output")]
    every: Option<u64>,
}

fn size(text: &str) -> anyhow::Result<Size> {
    let sides = text.split_once(['x', 'X', '×']);
    let size =
        sides.and_then(|(w, h)| Some(Size { width: w.parse().ok()?, height: h.parse().ok()? }));
    Ok(size.context("give width and height, such as 192x108")?.checked(MAX_SIDE)?)
}

fn edges(text: &str) -> Result<Edges, &'static str> {
    serde_json::from_value(text.into())
        .map_err(|_| "edges are dead or wrap, or such as cross, sphere, klein:top and shifted:top")
}

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    let threads = options.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;

    let output = Output::new(options.output.as_deref(), options.generations, options.every)?;
    if !options.endless && options.edges != Some(Edges::Endless) {
        let (world, may_reach_edge) = options.bounded_world()?;
        return options.run_world(world, may_reach_edge, output);
    }
    let is_still = output.spacing().is_none();
    let (pattern, rules) = options.input.read_endless(options.max_bytes(), is_still)?;
    if is_still && HashLife::runs_pattern(&rules, &pattern) {
        return options.run_tree(&pattern, rules, output);
    }
    // A GIF shows this much.
    let side = |side: u32| side.saturating_mul(2).clamp(64, MAX_SIDE);
    let home = Size { width: side(pattern.size().width), height: side(pattern.size().height) };
    let grid = pattern.placed_in(options.size.unwrap_or(home), Edges::Endless)?;
    options.run_world(options.world_of(&pattern, rules, Edges::Endless, grid)?, false, output)
}

/// Adds to the reason why a run has ended early that its result has been written.
fn ended(outcome: anyhow::Result<()>, done: u64) -> anyhow::Result<()> {
    outcome.map_err(|why| anyhow!("{why:#}. The cells after {done} generations have been written."))
}

impl Options {
    fn max_bytes(&self) -> usize {
        (self.max_memory_mib as usize).saturating_mul(1 << 20)
    }

    fn out_of_memory(&self) -> anyhow::Error {
        anyhow!("The cells need more than --max-memory-mib {}", self.max_memory_mib)
    }

    fn run_world(
        &self,
        mut world: World,
        mut may_reach_edge: bool,
        mut output: Output,
    ) -> anyhow::Result<()> {
        let (progress, mut fast) =
            (Progress::start(self.generations)?, FastForward::new(self.max_bytes()));
        let (mut done, mut outcome) = (0, Ok(()));
        output.witness(world.scene())?;
        while done < self.generations && outcome.is_ok() {
            let to_picture = output.spacing().map(|every| every - world.generation() % every);
            let room = may_reach_edge.then(|| world.grid().room_to_border()).flatten();
            if room == Some(0) {
                may_reach_edge = false;
                progress.warn(&format!(
                    "The pattern reached the edge of the largest world in generation {done}. From \
                     there on, the result may differ from that with --endless."
                ));
            }
            let to_edge = room.map(|room| (room / world.laws().rules.radius()).max(1).into());
            let most =
                to_picture.into_iter().chain(to_edge).fold(self.generations - done, u64::min);
            let leap = fast.advance(&mut world, most, &mut { SLICE });
            done += leap.generations;
            if leap.generations > 0 {
                output.witness(world.scene())?;
            }
            outcome = match leap.overflow {
                Some(Overflow::TooMany) if world.grid().bytes() > self.max_bytes() => {
                    Err(self.out_of_memory())
                }
                Some(Overflow::TooFar) => Err(anyhow!("The cells would fly too far apart")),
                _ => progress.report(done),
            };
        }
        drop(progress);
        output.write(world.scene())?;
        ended(outcome, done)
    }

    fn run_tree(&self, pattern: &Pattern, rules: Ruleset, output: Output) -> anyhow::Result<()> {
        let mut tree = HashLife::of(pattern, rules.clone(), self.max_bytes())?;
        let (progress, mut done, mut outcome) = (Progress::start(self.generations)?, 0, Ok(()));
        while done < self.generations && outcome.is_ok() {
            let step = tree.step(self.generations - done, &mut { SLICE });
            done += step.as_ref().unwrap_or(&0);
            outcome = step.map_err(|_| self.out_of_memory()).and_then(|_| progress.report(done));
        }
        drop(progress);
        output.write_tree(&tree, &pattern.credit().to_rle(), || {
            let grid =
                tree.to_grid(Size { width: MIN_SIDE, height: MIN_SIDE }, self.max_bytes())?;
            let scene =
                Scene::of(Physics::new(rules, Edges::Endless, self.seed), grid, tree.generation());
            Ok(World::from(scene).crediting(pattern).scene().clone())
        })?;
        ended(outcome, done)
    }

    fn world_of(
        &self,
        pattern: &Pattern,
        rules: Ruleset,
        edges: Edges,
        grid: Grid,
    ) -> anyhow::Result<World> {
        let generation = pattern.is_inverted_under(&rules).into();
        let has_own_edges = self.edges.is_none() && edges.is_twisted();
        let shift = if has_own_edges { pattern.shift() } else { self.shift };
        let mut scene = World::new(Physics::new(rules, edges, self.seed).shifted(shift)?, grid)?
            .crediting(pattern)
            .scene()
            .clone();
        scene.generation = generation;
        Ok(scene.into())
    }

    /// The world to step, and whether it stands for an endless plane that it may be too small for.
    fn bounded_world(&self) -> anyhow::Result<(World, bool)> {
        let (pattern, rules) = self.input.read_bounded(self.max_bytes())?;
        let bounded = match self.size {
            Some(size) => Some((pattern.centred_in(size)?, Edges::Dead)),
            None => pattern.on_its_surface().with_context(|| self.input.name())?,
        };
        let reach = self.generations.saturating_mul(rules.radius().into());
        let needed = |side: u32| reach.saturating_mul(2).saturating_add(side.into());
        let (width, height) = (needed(pattern.size().width), needed(pattern.size().height));
        let may_reach_edge = bounded.is_none() && width.max(height) > MAX_SIDE.into();
        let side = |needed: u64| needed.clamp(MIN_SIDE.into(), MAX_SIDE.into()) as u32;
        let (grid, edges) = match bounded {
            Some(bounded) => bounded,
            None => (
                pattern.centred_in(Size { width: side(width), height: side(height) })?,
                Edges::Dead,
            ),
        };
        Ok((self.world_of(&pattern, rules, self.edges.unwrap_or(edges), grid)?, may_reach_edge))
    }
}
