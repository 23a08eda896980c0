//! What the app remembers, in `client.json`. `docs/desktop.md` describes the file.

mod data;
mod file;
mod migrations;

use std::cell::{Ref, RefCell};
use std::path::PathBuf;
use std::rc::Rc;

use anyhow::Result;

pub(super) use data::{CampaignWorld, ChallengeProgress, OwnStamp, ProfileData, THIS_COMPUTER};
use file::ProfileFile;
pub(super) use migrations::Migration;

#[derive(Default)]
struct State {
    /// Nothing once it has failed, so that it is left alone.
    file: Option<ProfileFile>,
    data: ProfileData,
    error: Option<String>,
}

impl State {
    /// Tells whether the file could be used.
    fn use_file(&mut self, action: impl FnOnce(&ProfileFile) -> Result<ProfileData>) -> bool {
        let Some(file) = self.file.take() else { return false };
        match action(&file) {
            Ok(data) => (self.data, self.file) = (data, Some(file)),
            Err(error) => {
                let why = format!("{}: {error:#}", file.path().display());
                self.error = Some(format!("Your name and keys are not being remembered. {why}"));
            }
        }
        self.file.is_some()
    }
}

/// A handle on what is remembered. Without a usable file, that lasts until the app ends.
#[derive(Clone, Default)]
pub(super) struct Profile(Rc<RefCell<State>>);

impl Profile {
    pub(super) fn open(folder: Option<PathBuf>) -> Self {
        Self::open_with(folder, migrations::MIGRATIONS)
    }

    pub(super) fn open_with(folder: Option<PathBuf>, migrations: &'static [Migration]) -> Self {
        let file = folder.map(|folder| ProfileFile { folder, migrations });
        let error = file.is_none().then(|| "With no config folder, nothing is remembered.".into());
        let mut state = State { file, error, data: ProfileData::default() };
        state.use_file(ProfileFile::load);
        Self(Rc::new(RefCell::new(state)))
    }

    pub(super) fn read(&self) -> Ref<'_, ProfileData> {
        Ref::map(self.0.borrow(), |state| &state.data)
    }

    /// Why changes do not reach the disk, if they do not.
    pub(super) fn error(&self) -> Option<String> {
        self.0.borrow().error.clone()
    }

    pub(super) fn change(&self, change: impl Fn(&mut ProfileData)) {
        let state = &mut *self.0.borrow_mut();
        let local_origin = state.data.local_origin.clone();
        if !state.use_file(|file| file.rewrite(local_origin, &change)) {
            change(&mut state.data);
        }
    }

    /// From now on, what is remembered of this computer's server goes for this origin.
    pub(super) fn set_local_origin(&self, origin: String) {
        self.0.borrow_mut().data.local_origin = Some(origin);
    }

    pub(super) fn secret_for(&self, origin: &str) -> String {
        let origin = &self.read().name_of(origin);
        let known = || self.read().servers.get(origin).map(|server| server.secret.clone());
        if known().is_none_or(|secret| secret.is_empty()) {
            self.change(|data| {
                let secret = &mut data.servers.entry(origin.into()).or_default().secret;
                if secret.is_empty() {
                    *secret = lifepool_client::Identity::new_secret();
                }
            });
        }
        known().unwrap_or_default()
    }
}
