//! What is done over HTTP or with files. One at a time, so that a double click forks once.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use anyhow::Result;
use lifepool_client::protocol::{Created, Fork, Keys, LibraryEntry, NewWorld, Stamp};

use super::Play;
use super::ui::{Dialog, Misfit};
use crate::desktop::app::Goto;
use crate::desktop::files;
use crate::desktop::net::{Pending, Progress, WorldApi};
use crate::desktop::profile::OwnStamp;

pub(super) struct Errand {
    /// What is under way, in words.
    pub(super) text: &'static str,
    progress: Progress,
    outcome: Pending<Result<Outcome>>,
}

enum Outcome {
    Read { stamp: Box<Stamp>, file: Vec<u8>, repeats: bool },
    ToKeep { stamp: Box<Stamp>, name: String },
    Made(Created),
    Keys(Keys),
    Written(PathBuf),
    Deleted,
}

/// Something to write to a file.
#[derive(Clone)]
pub(super) enum Download {
    Route(String),
    /// Its options, each after an `&`.
    Animation(String),
}

impl Errand {
    pub(super) fn percent(&self) -> u8 {
        self.progress.load(Ordering::Relaxed)
    }
}

fn read(api: &WorldApi, file: Vec<u8>, repeats: bool) -> Result<Outcome> {
    Ok(Outcome::Read { stamp: api.stamp(&file)?.into(), file, repeats })
}

impl Play {
    fn start(
        &mut self,
        text: &'static str,
        work: impl FnOnce(WorldApi) -> Result<Outcome> + Send + 'static,
    ) {
        if let Some(errand) = &self.errand {
            return self.toasts.warn(format!("{} has to finish first.", errand.text));
        }
        let api = self.api.clone();
        let outcome = Pending::start(&self.desk.ctx, move || work(api));
        self.errand = Some(Errand { text, progress: Progress::default(), outcome });
    }

    pub(super) fn paste_text(&mut self, text: String, repeats: bool) {
        self.start("Reading the pattern", move |api| read(&api, text.into(), repeats));
    }

    pub(super) fn take_from_library(&mut self, entry: &LibraryEntry) {
        let (route, repeats) = (format!("/library/{}", entry.id), !entry.scene);
        self.start("Reading the pattern", move |api| read(&api, api.server.file(&route)?, repeats));
    }

    pub(super) fn open_file(&mut self, path: PathBuf) {
        if files::is_world_file(&path) {
            self.start("Uploading the world", move |api| {
                Ok(Outcome::Made(api.server.upload(&files::read(&path)?)?))
            });
        } else {
            self.start("Reading the pattern", move |api| read(&api, files::read(&path)?, false));
        }
    }

    pub(super) fn open_in_new_world(&mut self, mut wish: NewWorld, file: Vec<u8>) {
        wish.access = Some(self.seen.world.access);
        self.start("Making a new world", move |api| {
            let created = api.server.create(&wish)?;
            api.server.world(&created.id, Some(created.keys.host.clone())).replace_cells(&file)?;
            Ok(Outcome::Made(created))
        });
    }

    pub(super) fn keep_stamp(&mut self, name: String) {
        if let Some((stamp, _)) = self.floating.as_ref().and_then(|floating| floating.stamp.clone())
        {
            self.remember_stamp(stamp, name);
        } else if let Some(rle) = self.selected_rle() {
            self.start("Reading the pattern", move |api| {
                Ok(Outcome::ToKeep { stamp: api.stamp(rle.as_bytes())?.into(), name })
            });
        }
    }

    fn remember_stamp(&mut self, Stamp { portable, pattern, ghost, .. }: Stamp, name: String) {
        if !portable {
            return self.toasts.warn("This is too large for a stamp. Export it as a file.");
        }
        let own = OwnStamp { name, pattern, ghost };
        self.desk.profile.change(|stored| {
            stored.stamps.retain(|other| *other != own);
            stored.stamps.insert(0, own.clone());
        });
        match self.desk.profile.trouble() {
            Some(trouble) => self.toasts.warn(trouble),
            None => self.toasts.tell("kept it in the library"),
        }
    }

    pub(super) fn fork(&mut self, from: Fork) {
        self.start("Making a new world", move |api| Ok(Outcome::Made(api.fork(&from)?)));
    }

    /// `renewed` is the name of a role.
    pub(super) fn fetch_keys(&mut self, renewed: Option<&'static str>) {
        self.start("Getting the links", move |api| {
            renewed.map_or_else(|| api.keys(), |role| api.renew(role)).map(Outcome::Keys)
        });
    }

    pub(super) fn delete_world(&mut self) {
        self.start("Deleting", |api| api.delete().map(|()| Outcome::Deleted));
    }

    pub(super) fn download(&mut self, what: Download, path: PathBuf) {
        let (ctx, progress, is_idle) =
            (self.desk.ctx.clone(), Progress::default(), self.errand.is_none());
        let watcher = Arc::downgrade(&progress);
        self.start("Exporting", move |api| {
            let bytes = match what {
                Download::Route(route) => api.file(&route)?,
                Download::Animation(query) => api.animation(&query, &ctx, &watcher)?,
            };
            files::write(&path, &bytes).map(|()| Outcome::Written(path))
        });
        if let Some(errand) = self.errand.as_mut().filter(|_| is_idle) {
            errand.progress = progress;
        }
    }

    pub(super) fn finish_errand(&mut self) {
        let Some(outcome) = self.errand.as_ref().and_then(|errand| errand.outcome.poll()) else {
            return;
        };
        self.errand = None;
        if let Err(error) = outcome.and_then(|outcome| self.conclude(outcome)) {
            self.toasts.warn(format!("{error:#}"));
        }
    }

    fn conclude(&mut self, outcome: Outcome) -> Result<()> {
        let origin = self.remote.url().origin();
        match outcome {
            Outcome::Read { stamp, file, repeats } => {
                self.rewind.go_to(None);
                if stamp.pastable && stamp.warning.is_none() && stamp.too_big.is_none() {
                    self.hold(*stamp, repeats);
                } else {
                    self.dialog = Some(Dialog::Misfit(Misfit { stamp, file, repeats }));
                }
            }
            Outcome::ToKeep { stamp, name } => self.remember_stamp(*stamp, name),
            Outcome::Made(created) => self.leave_for(self.desk.adopt(&origin, &created)?),
            Outcome::Keys(keys) => {
                let url = self.remote.url();
                let old =
                    self.desk.profile.read().known(url).and_then(|known| known.best_key().cloned());
                self.desk.profile.change(|stored| stored.world(url).keep(&keys));
                if self.api.key() == old.as_deref() {
                    self.remote.use_key(&keys.host);
                    self.api = self.api.server.world(url.id(), Some(keys.host));
                }
            }
            Outcome::Written(path) => self.toasts.tell(format!("saved {}", path.display())),
            Outcome::Deleted => {
                self.desk.profile.change(|stored| stored.forget(self.remote.url()));
                self.next = Some(Goto::Lobby(Some(origin)));
            }
        }
        Ok(())
    }
}
