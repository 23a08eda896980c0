//! What is done over HTTP or with files. One at a time, so that a double click forks once.

use std::path::PathBuf;
use std::sync::{Arc, atomic::AtomicU8, atomic::Ordering};

use anyhow::Result;
use lifepool_protocol::common::choices::ACCESS;
use lifepool_protocol::{Access, Created, Fork, Keys, LibraryEntry, NewWorld, Stamp};
use serde_json::json;

use super::world::World;
use crate::desktop::net::{Task, WorldApi};
use crate::desktop::{files, opening::File, profile::OwnStamp, services::Destination};

#[derive(Default)]
pub(super) struct Jobs {
    /// With what it does, in words.
    current: Option<(&'static str, Task<Result<Answer>>)>,
    /// In percent. Dropping it calls a download off.
    progress: Arc<AtomicU8>,
}

/// A pattern that the server has read.
pub(super) struct Pattern {
    pub(super) stamp: Box<Stamp>,
    pub(super) file: Vec<u8>,
    /// It stays in hand, to be put down again.
    pub(super) repeats: bool,
}

/// What a finished job leaves for the screen to do.
pub(super) enum JobResult {
    Read(Pattern),
    Created(Destination),
    Deleted,
}

trait Work<T>: FnOnce(&WorldApi) -> Result<T> + Send + 'static {}
impl<T, F: FnOnce(&WorldApi) -> Result<T> + Send + 'static> Work<T> for F {}

enum Answer {
    Result(JobResult),
    ToKeep(Box<Stamp>, String),
    Created(Created),
    Keys(Keys),
    Written(PathBuf),
}

/// Something to write to a file.
#[derive(Clone)]
pub(super) enum Download {
    Route(String),
    /// Its options, each after an `&`.
    Animation(String),
}

impl Jobs {
    /// What is under way, in words.
    pub(super) fn status(&self) -> Option<String> {
        let (text, _) = self.current.as_ref()?;
        Some(match self.progress.load(Ordering::Relaxed) {
            0 => format!("{text}…"),
            percent => format!("{text}… {percent}%"),
        })
    }

    /// Tells whether one was under way.
    pub(super) fn cancel(&mut self) -> bool {
        std::mem::take(self).current.is_some()
    }

    fn start(&mut self, world: &World, text: &'static str, work: impl Work<Answer>) {
        if let Some((current, _)) = &self.current {
            return world.toasts.warn(format!("{current} has to finish first."));
        }
        let api = world.api();
        self.current = Some((text, Task::start(world.ctx(), move || work(&api))));
    }

    fn read(&mut self, world: &World, repeats: bool, fetch: impl Work<Vec<u8>>) {
        self.start(world, "Reading the pattern", move |api| {
            let file = fetch(api)?;
            let stamp = api.stamp(&file)?.into();
            Ok(Answer::Result(JobResult::Read(Pattern { stamp, file, repeats })))
        });
    }

    pub(super) fn paste_text(&mut self, world: &World, text: String, repeats: bool) {
        self.read(world, repeats, |_| Ok(text.into()));
    }

    pub(super) fn take_from_library(&mut self, world: &World, entry: &LibraryEntry) {
        let route = format!("/library/{}", entry.id);
        self.read(world, !entry.scene, move |api| api.server.file(&route));
    }

    pub(super) fn open_file(&mut self, world: &World, path: PathBuf) {
        self.start(world, "Opening the file", move |api| {
            let mut file = File::read(&path)?;
            if !file.is_pattern() {
                return file.make_world(&api.server).map(Answer::Created);
            }
            let stamp = file.stamp(api)?.into();
            Ok(Answer::Result(JobResult::Read(Pattern { stamp, file: file.bytes, repeats: false })))
        });
    }

    pub(super) fn open_in_new_world(&mut self, world: &World, mut new: NewWorld, file: Vec<u8>) {
        // An access that this version does not know cannot be passed on.
        let is_known = ACCESS.iter().any(|it| it.0 == world.info.access);
        new.access = Some(if is_known { world.info.access } else { Access::Private });
        self.start(world, "Making a new world", move |api| {
            api.server.create_with_cells(&new, &file).map(Answer::Created)
        });
    }

    /// Has the server read `rle`, and then calls [`keep_stamp`].
    pub(super) fn keep_cells(&mut self, world: &World, rle: String, name: String) {
        self.start(world, "Reading the pattern", move |api| {
            Ok(Answer::ToKeep(api.stamp(rle.as_bytes())?.into(), name))
        });
    }

    pub(super) fn fork(&mut self, world: &World, mut from: Fork) {
        from.unlisted = Some(true);
        self.start(world, "Making a new world", move |api| api.fork(&from).map(Answer::Created));
    }

    /// `renewed` is the name of a role.
    pub(super) fn fetch_keys(&mut self, world: &World, renewed: Option<&'static str>) {
        self.start(world, "Getting the links", move |api| {
            renewed.map_or_else(|| api.keys(), |role| api.renew(role)).map(Answer::Keys)
        });
    }

    pub(super) fn delete_world(&mut self, world: &World) {
        self.start(world, "Deleting", |api| {
            api.delete().map(|()| Answer::Result(JobResult::Deleted))
        });
    }

    pub(super) fn download(&mut self, world: &World, what: Download, path: PathBuf) {
        let (ctx, progress) = (world.ctx().clone(), Arc::downgrade(&self.progress));
        let report = move |percent| {
            ctx.request_repaint();
            progress.upgrade().map(|it| it.store(percent, Ordering::Relaxed)).is_some()
        };
        self.start(world, "Exporting", move |api| {
            let bytes = match what {
                Download::Route(route) => api.server.file(&api.path(&route))?,
                Download::Animation(query) => api.animation(&query, report)?,
            };
            files::write(&path, &bytes).map(|()| Answer::Written(path))
        });
    }

    pub(super) fn poll(&mut self, world: &mut World) -> Option<JobResult> {
        let answer = self.current.as_ref()?.1.poll()?;
        *self = Self::default();
        let result = answer.map(|answer| finish(world, answer));
        result.inspect_err(|error| world.toasts.warn(format!("{error:#}"))).ok()?
    }
}

fn finish(world: &mut World, answer: Answer) -> Option<JobResult> {
    match answer {
        Answer::Result(result) => return Some(result),
        Answer::Created(new) => {
            let destination = world.services.keep_world(world.session().url().server(), &new);
            return Some(JobResult::Created(destination));
        }
        Answer::ToKeep(stamp, name) => keep_stamp(world, *stamp, name),
        Answer::Keys(keys) => world.set_keys(keys),
        Answer::Written(path) => world.toasts.tell(format!("saved {}", path.display())),
    }
    None
}

/// Adds it to the player's own library.
pub(super) fn keep_stamp(world: &World, stamp: Stamp, name: String) {
    let Stamp { portable, pattern, ghost, .. } = stamp;
    if !portable {
        return world.toasts.warn("This is too large for a stamp. Export it as a file.");
    }
    let own = OwnStamp { name, pattern, ghost: json!(ghost), unknown: Default::default() };
    world.services.profile.change(|data| {
        data.stamps.retain(|other| *other != own);
        data.stamps.insert(0, own.clone());
    });
    match world.services.profile.error() {
        Some(error) => world.toasts.warn(error),
        None => world.toasts.tell("kept it in the library"),
    }
}
