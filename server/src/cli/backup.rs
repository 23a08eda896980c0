//! `lifepool backup`, `restore` and `copies`.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, ensure};

use super::serve_options::ServerSettings;

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    /// It holds every world with its history, saves and keys; - is standard output or input
    file: PathBuf,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct CopiesOptions {
    /// Delete this copy for good. May be repeated
    #[arg(long, value_name = "NAME")]
    delete: Vec<String>,
    #[command(flatten)]
    folder: Folder,
}

#[derive(clap::Args)]
struct Folder {
    #[command(flatten)]
    settings: ServerSettings,
    /// The folder that holds the worlds [default: the one that `serve` would use]
    #[arg(long, value_name = "DIR")]
    data: Option<PathBuf>,
    #[arg(long, hide = true)]
    database: Option<String>,
}

impl Folder {
    fn find(self) -> anyhow::Result<PathBuf> {
        let flags =
            [("--data", self.data.map(Into::into)), ("--database", self.database.map(Into::into))];
        let (config, ..) = self.settings.with(flags)?;
        let advice = "This server keeps its worlds in PostgreSQL. Use pg_dump and pg_restore.";
        ensure!(config.database.is_none(), advice);
        Ok(config.data)
    }
}

pub(crate) fn backup(Options { file, folder }: Options) -> anyhow::Result<()> {
    let folder = folder.find()?;
    if file != Path::new("-") {
        return Ok(lifepool::backup(&folder, &file)?);
    }
    // A terminal would also change the bytes on their way.
    let advice = "A backup is not text. Send it to a file with >, and give `docker compose exec` the flag -T.";
    ensure!(!io::stdout().is_terminal(), advice);
    // In a container, the data folder is the only place to write to.
    let scratch = tempfile::tempdir_in(&folder).or_else(|_| tempfile::tempdir())?;
    lifepool::backup(&folder, &scratch.path().join("backup"))?;
    let mut copy = File::open(scratch.path().join("backup"))?;
    // Where an open file can be deleted, an interruption now leaves nothing behind.
    _ = fs::remove_dir_all(scratch.path());
    let mut output = io::stdout().lock();
    io::copy(&mut copy, &mut output).and_then(|_| output.flush()).context("Cannot write the backup")
}

pub(crate) fn restore(Options { file, folder }: Options) -> anyhow::Result<()> {
    let (folder, source) = (folder.find()?, super::common::open(&file)?);
    let kept = lifepool::restore(&folder, source)?
        .map(|old| format!(" What it replaces is kept as {}.", old.display()));
    Ok(writeln!(
        io::stdout(),
        "The backup is restored in {}.{}",
        folder.display(),
        kept.unwrap_or_default()
    )?)
}

/// A container has no shell to do this with.
pub(crate) fn copies(CopiesOptions { delete, folder }: CopiesOptions) -> anyhow::Result<()> {
    let (folder, mut copies) = (folder.find()?, Vec::new());
    for entry in
        fs::read_dir(&folder).with_context(|| format!("Cannot read {}", folder.display()))?
    {
        let (entry, mut start) = (entry?, [0; 16]);
        let is_database =
            File::open(entry.path()).and_then(|mut file| file.read_exact(&mut start)).is_ok()
                && start == *b"SQLite format 3\0";
        let name = entry.file_name().to_string_lossy().into_owned();
        if name != "lifepool.db"
            && (is_database || name.starts_with("lifepool-") && name.ends_with(".db"))
        {
            copies.push((name, entry.metadata()?.len()));
        }
    }
    copies.sort();
    for name in &delete {
        ensure!(
            copies.iter().any(|(own, _)| own == name),
            "{} has no copy named {name}.",
            folder.display()
        );
    }
    for (name, bytes) in copies {
        if delete.contains(&name) {
            fs::remove_file(folder.join(&name)).with_context(|| format!("Cannot delete {name}"))?;
            ["-wal", "-shm"]
                .iter()
                .for_each(|ending| _ = fs::remove_file(folder.join(name.clone() + ending)));
        } else {
            writeln!(io::stdout(), "{name}\t{}", indicatif::HumanBytes(bytes))?;
        }
    }
    Ok(())
}
