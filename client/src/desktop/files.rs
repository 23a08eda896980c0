//! Asks which file to open or to write.

use std::fs::File;
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use anyhow::{Context as _, ensure};
use eframe::egui::{Context, Ui};

use super::widgets::{self, Button};
use super::{net::Task, services::Services};

/// No server takes a larger one.
const MAX_FILE_BYTES: u64 = 512 << 20;
/// Where the system has no file dialog, it answers "cancelled" sooner than a person could.
const QUICKEST_CANCEL: Duration = Duration::from_millis(500);

pub(super) struct FilePrompt {
    is_for_saving: bool,
    typed: String,
    is_mistyped: bool,
    dialog: Option<Task<(Option<PathBuf>, Duration)>>,
}

impl FilePrompt {
    pub(super) fn open(services: &Services) -> Self {
        Self::new(services, None)
    }

    pub(super) fn save(services: &Services, name: &str, extension: &str) -> Self {
        let name = name.replace(|c: char| c.is_control() || r#"/\:*?"<>|"#.contains(c), "-");
        Self::new(services, Some(format!("{}.{extension}", name.trim_matches('.'))))
    }

    fn new(services: &Services, name: Option<String>) -> Self {
        let folder = dirs::download_dir().or_else(dirs::home_dir).unwrap_or_default();
        let typed = folder.join(name.as_deref().unwrap_or_default()).display().to_string();
        let is_for_saving = name.is_some();
        let ask = move || {
            let (dialog, start) = (rfd::FileDialog::new().set_directory(folder), Instant::now());
            let path = match name {
                Some(name) => dialog.set_file_name(name).save_file(),
                None => dialog.pick_file(),
            };
            (path, start.elapsed())
        };
        let dialog = services.uses_other_programs.then(|| Task::start(&services.ctx, ask));
        Self { is_for_saving, typed, is_mistyped: false, dialog }
    }

    /// Gives nothing once it has closed, after calling `then` if a file was chosen.
    pub(super) fn show(&mut self, ctx: &Context, then: impl FnOnce(PathBuf)) -> Option<()> {
        let title = if self.is_for_saving { "Save a file" } else { "Open a file" };
        let chosen = match Task::finish(&mut self.dialog) {
            Some((Some(path), _)) => Some(path),
            Some((None, took)) if took >= QUICKEST_CANCEL => return None,
            _ => widgets::dialog(ctx, title, 480.0, |ui| self.ask(ui))?,
        };
        chosen.map(then).is_none().then_some(())
    }

    fn ask(&mut self, ui: &mut Ui) -> Option<PathBuf> {
        if self.dialog.is_some() {
            widgets::note(ui, "Choose it in the other window.");
            return None;
        }
        let entered = widgets::Field::new("Path", &mut self.typed).focused().show(ui);
        let typed = self.typed.trim();
        let at_home =
            typed.strip_prefix("~/").zip(dirs::home_dir()).map(|(rest, home)| home.join(rest));
        let path = at_home.unwrap_or_else(|| typed.into());
        let is_possible = if self.is_for_saving { !path.is_dir() } else { path.is_file() };
        if !is_possible && (entered || self.is_mistyped) {
            self.is_mistyped = true;
            let why = if path.is_dir() { "That is a folder." } else { "There is no such file." };
            widgets::failure(ui, Some(why));
        }
        let replaces = self.is_for_saving && path.is_file();
        let label = match (self.is_for_saving, replaces) {
            (false, _) => "Open",
            (true, false) => "Save",
            (true, true) => "Replace the file that is there",
        };
        let is_clicked = ui.add(Button::primary(label).enabled(is_possible)).clicked();
        (is_clicked || entered && is_possible && !replaces).then_some(path)
    }
}

/// The file that was dropped on the window in this frame.
pub(super) fn dropped(ctx: &Context) -> Option<PathBuf> {
    ctx.input(|input| Some(input.raw.dropped_files.first()?.path().to_owned()))
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes))
        .with_context(|| format!("Cannot read {}", path.display()))?;
    ensure!(bytes.len() as u64 <= MAX_FILE_BYTES, "{} is too large.", path.display());
    Ok(bytes)
}

/// A file that is there stays whole until the new one is.
pub(super) fn write(path: &Path, bytes: &[u8]) -> anyhow::Result<()> {
    let folder = path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let write = || {
        let mut file = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().map_err(|error| anyhow::anyhow!("Cannot write {}: {}.", path.display(), error.kind()))
}
