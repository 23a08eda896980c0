//! `lifepool run`.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use anyhow::Context;
use indicatif::{ProgressBar, ProgressStyle};
use lifepool_engine::{Edges, Physics, Size, World};
use lifepool_protocol::limits::{MAX_SIDE, MIN_SIDE};

use super::input::Input;
use super::output::Output;

/// A run that ends sooner shows no progress.
const SHORT_RUN: Duration = Duration::from_millis(500);

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    #[command(flatten)]
    input: Input,
    /// How many generations to step
    #[arg(long, value_name = "N", default_value_t = 0)]
    generations: u64,
    /// The size of the world [default: big enough that nothing reaches an edge]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<Size>,
    /// dead, wrap, cross, sphere, klein:top or shifted:top+5 [default: dead, or without --size the pattern's]
    #[arg(long, value_name = "EDGES", value_parser = edges)]
    edges: Option<Edges>,
    /// Decides the rolls of chance rules
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// How many threads step; the result is the same [default: one for each core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
    /// Write the result to this .rle, .cells, .png or .gif file, not to standard output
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
    serde_json::from_value(text.into()).map_err(
        |_| "edges are dead or wrap, or such as cross, sphere, klein:top and shifted:top+5",
    )
}

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    let threads = options.threads.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new().num_threads(threads).build_global()?;

    let (mut world, mut may_reach_edge) = options.world()?;
    let mut output =
        Output::new(options.output.as_deref(), world.scene(), options.generations, options.every)?;
    output.witness(world.scene())?;
    let (progress, start) = (progress_bar(options.generations)?, Instant::now());
    for done in 0..options.generations {
        if may_reach_edge && world.grid().touches_border() {
            may_reach_edge = false;
            progress.suspend(|| {
                eprintln!(
                    "lifepool: The pattern reached the edge of the largest world in generation {}. \
                     From there on, the result may differ from that on an endless plane.",
                    done
                );
            });
        }
        world.step();
        output.witness(world.scene())?;
        if start.elapsed() > SHORT_RUN {
            progress.set_position(done);
        }
    }
    progress.finish_and_clear();
    output.write(world.scene())
}

/// It shows only on a terminal.
fn progress_bar(generations: u64) -> anyhow::Result<ProgressBar> {
    let style = ProgressStyle::with_template(
        "{wide_bar} {human_pos} of {human_len} generations, {eta} left",
    )?;
    Ok(ProgressBar::new(generations).with_style(style))
}

impl Options {
    /// The world to step, and whether it stands for an endless plane that it may be too small for.
    fn world(&self) -> anyhow::Result<(World, bool)> {
        let (pattern, rules) = self.input.read()?;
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
        let generation = pattern.is_inverted_under(&rules).into();
        let laws = Physics::new(rules, self.edges.unwrap_or(edges), self.seed);
        let mut scene = World::new(laws, grid)?.crediting(&pattern).scene().clone();
        scene.generation = generation;
        Ok((scene.into(), may_reach_edge))
    }
}
