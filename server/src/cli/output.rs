//! Where `lifepool run` puts its result.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use lifepool_engine::{Animation, Format, HashLife, Overflow, Scene};

/// About the default speed of a world.
const GIF_DELAY_MS: u32 = 70;

pub(super) struct Output {
    /// Standard output if there is none.
    path: Option<PathBuf>,
    kind: Kind,
}

enum Kind {
    Still(Format),
    Gif { animation: Option<Box<Animation>>, every: u64 },
}

impl Output {
    /// Refuses what it can before the run, so that no work is lost to a slip in the name.
    pub(super) fn new(
        path: Option<&Path>,
        generations: u64,
        every: Option<u64>,
    ) -> anyhow::Result<Self> {
        let Some(path) = path else {
            return Ok(Self { path: None, kind: Kind::Still(Format::Rle) });
        };
        let folder = std::path::absolute(path)?.with_file_name("");
        ensure!(folder.is_dir(), "Cannot write {}: there is no such folder.", path.display());
        let ending = path.extension().unwrap_or_default().to_string_lossy();
        let kind = if ending.eq_ignore_ascii_case("gif") {
            Kind::Gif { animation: None, every: Animation::spacing(generations, every)? }
        } else {
            Kind::Still(ending.parse().map_err(|_| {
                anyhow!(
                    "Cannot tell the format of {}: end its name in .rle, .mc, .cells, .png or .gif",
                    path.display()
                )
            })?)
        };
        Ok(Self { path: Some(path.into()), kind })
    }

    /// The generations between those that it must be shown.
    pub(super) fn spacing(&self) -> Option<u64> {
        if let Kind::Gif { every, .. } = self.kind { Some(every) } else { None }
    }

    pub(super) fn witness(&mut self, scene: &Scene) -> anyhow::Result<()> {
        if let Kind::Gif { animation, every } = &mut self.kind
            && scene.generation.is_multiple_of(*every)
        {
            let start = || Animation::new(scene, None, GIF_DELAY_MS).map(Box::new);
            let begun = animation.take().map_or_else(start, Ok)?;
            animation.insert(begun).add(scene)?;
        }
        Ok(())
    }

    pub(super) fn write(mut self, last: &Scene) -> anyhow::Result<()> {
        let bytes = match &mut self.kind {
            Kind::Still(format) => last.export(*format)?,
            Kind::Gif { animation, .. } => {
                let empty = || Animation::new(last, None, GIF_DELAY_MS);
                animation.take().map_or_else(empty, |it| Ok(*it))?.finish()?
            }
        };
        self.write_bytes(&bytes)
    }

    /// Cells that no other format can hold are written as macrocell, so that no work is lost.
    pub(super) fn write_tree(
        mut self,
        tree: &HashLife,
        comments: &str,
        to_scene: impl FnOnce() -> Result<Scene, Overflow>,
    ) -> anyhow::Result<()> {
        if !matches!(self.kind, Kind::Still(Format::Macrocell)) {
            let cause = match to_scene() {
                Ok(scene) => return self.write(&scene),
                Err(Overflow::TooFar) => "lie too far apart",
                Err(Overflow::TooMany) => "are too many",
            };
            self.path = self.path.map(|path| path.with_added_extension("mc"));
            let place = self.path.as_ref().map(|path| format!(", to {}", path.display()));
            eprintln!(
                "lifepool: The cells {cause} for that format, so they are written as macrocell{}.",
                place.unwrap_or_default()
            );
        }
        self.write_bytes(tree.to_macrocell(comments).as_bytes())
    }

    fn write_bytes(self, bytes: &[u8]) -> anyhow::Result<()> {
        match self.path {
            Some(path) => std::fs::write(&path, bytes)
                .with_context(|| format!("Cannot write {}", path.display())),
            None => match io::stdout().write_all(bytes) {
                // The reader, such as `head`, has seen enough.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                outcome => outcome.context("Cannot write the result"),
            },
        }
    }
}
