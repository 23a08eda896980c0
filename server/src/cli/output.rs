//! Where `lifepool run` puts its result.

use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, anyhow, ensure};
use lifepool_engine::{Animation, Format, Scene};

/// About the default speed of a world.
const GIF_DELAY_MS: u32 = 70;

pub(super) struct Output {
    /// Standard output if there is none.
    path: Option<PathBuf>,
    kind: Kind,
}

enum Kind {
    Still(Format),
    Gif { animation: Box<Animation>, every: u64 },
}

impl Output {
    /// Refuses what it can before the run, so that no work is lost to a slip in the name.
    pub(super) fn new(
        path: Option<&Path>,
        start: &Scene,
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
            let animation = Animation::new(start, None, GIF_DELAY_MS)?.into();
            Kind::Gif { animation, every: Animation::spacing(generations, every)? }
        } else {
            Kind::Still(ending.parse().map_err(|_| {
                anyhow!(
                    "Cannot tell the format of {}: end its name in .rle, .cells, .png or .gif",
                    path.display()
                )
            })?)
        };
        Ok(Self { path: Some(path.into()), kind })
    }

    /// Takes each generation in turn.
    pub(super) fn witness(&mut self, scene: &Scene) -> anyhow::Result<()> {
        match &mut self.kind {
            Kind::Gif { animation, every } if scene.generation.is_multiple_of(*every) => {
                Ok(animation.add(scene)?)
            }
            _ => Ok(()),
        }
    }

    pub(super) fn write(self, last: &Scene) -> anyhow::Result<()> {
        let bytes = match self.kind {
            Kind::Still(format) => last.export(format)?,
            Kind::Gif { animation, .. } => animation.finish()?,
        };
        match self.path {
            Some(path) => std::fs::write(&path, bytes)
                .with_context(|| format!("Cannot write {}", path.display())),
            None => match io::stdout().write_all(&bytes) {
                // The reader, such as `head`, has seen enough.
                Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
                outcome => outcome.context("Cannot write the result"),
            },
        }
    }
}
