//! Who has set a world's name, description, speed and pause, so that reverting somebody covers those too.

use std::mem::{discriminant, replace};

use lifepool_engine::Author;
use serde::{Deserialize, Serialize};

use crate::content::settings::Settings;

/// For each setting. Beyond this many, the earliest change can no longer be reverted.
const MAX_CHANGES: usize = 16;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Setting {
    Name(String),
    Description(String),
    Speed(u32),
    Paused(bool),
}

impl Setting {
    pub(crate) fn all_in(settings: &Settings) -> Vec<Self> {
        vec![
            Self::Name(settings.name.clone()),
            Self::Description(settings.description.clone()),
            Self::Speed(settings.speed),
            Self::Paused(settings.paused),
        ]
    }

    /// Returns the value that it replaces.
    pub(super) fn apply(self, settings: &mut Settings) -> Self {
        match self {
            Self::Name(name) => Self::Name(replace(&mut settings.name, name)),
            Self::Description(text) => Self::Description(replace(&mut settings.description, text)),
            Self::Speed(speed) => Self::Speed(replace(&mut settings.speed, speed)),
            Self::Paused(paused) => Self::Paused(replace(&mut settings.paused, paused)),
        }
    }
}

/// Each author's last value for each setting, the latest last. A value without an author is what
/// the setting falls back to.
#[derive(Default, Serialize, Deserialize)]
pub(crate) struct SettingsLog(Vec<Entry>);

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    author: Option<Author>,
    value: Setting,
    is_reverted: bool,
}

impl SettingsLog {
    /// Returns whether that changes anything.
    pub(super) fn set(
        &mut self,
        settings: &mut Settings,
        author: Option<Author>,
        value: Setting,
    ) -> bool {
        let old = value.clone().apply(settings);
        if old == value {
            return false;
        }
        let kind = discriminant(&value);
        let mut own: Vec<_> = self.0.extract_if(.., |it| discriminant(&it.value) == kind).collect();
        if own.is_empty() {
            own.push(Entry { author: None, value: old, is_reverted: false });
        }
        own.retain(|entry| entry.author != author);
        own.push(Entry { author, value, is_reverted: false });
        if own.len() > MAX_CHANGES && own[1].is_reverted {
            own.remove(1);
        } else if own.len() > MAX_CHANGES {
            own.remove(0);
            own[0].author = None;
        }
        self.0.extend(own);
        true
    }

    pub(crate) fn has_any_by(&self, author: Author) -> bool {
        self.0.iter().any(|entry| entry.author == Some(author) && !entry.is_reverted)
    }

    pub(super) fn set_reverted(
        &mut self,
        settings: &mut Settings,
        author: Author,
        is_reverted: bool,
    ) {
        for entry in &mut self.0 {
            if entry.author == Some(author) {
                entry.is_reverted = is_reverted;
            }
            if !entry.is_reverted {
                entry.value.clone().apply(settings);
            }
        }
    }
}
