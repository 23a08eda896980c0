//! The ways into a world that the server has to make first.

use std::path::PathBuf;

use anyhow::Result;
use lifepool_client::ServerUrl;
use lifepool_protocol::{Created, NewMatch};

use super::campaign::{Opened, Opener};
use super::services::{Destination, Services};
use super::{lobby::Page, net::Task, opening::File};

pub(super) enum Launch {
    File(PathBuf),
    /// One of the campaign, by its id.
    Challenge(String),
    /// The next that is not won yet.
    ChallengeAfter(String),
    /// A copy of one in the gallery.
    Creation(String),
    Match(NewMatch),
}

enum Outcome {
    Created(Created),
    Campaign(Option<Opened>),
}

pub(super) struct Launching {
    /// What is opened, for a sentence.
    pub(super) subject: String,
    server: ServerUrl,
    page: Page,
    task: Task<Result<Outcome>>,
}

impl Launching {
    pub(super) fn start(services: &Services, server: ServerUrl, launch: Launch) -> Self {
        let (subject, page) = match &launch {
            Launch::File(path) => {
                (path.file_name().unwrap_or_default().display().to_string(), Page::Worlds)
            }
            Launch::Challenge(_) | Launch::ChallengeAfter(_) => {
                ("the challenge".into(), Page::Challenges)
            }
            Launch::Creation(_) => ("the creation".into(), Page::Gallery),
            Launch::Match(_) => ("the match".into(), Page::Match),
        };
        let (api, opener) = (services.api(&server), Opener::new(services, &server));
        let task = Task::start(&services.ctx, move || match launch {
            Launch::File(path) => File::read(&path)?.make_world(&api).map(Outcome::Created),
            Launch::Challenge(id) => opener.open(id).map(Some).map(Outcome::Campaign),
            Launch::ChallengeAfter(id) => opener.open_after(&id).map(Outcome::Campaign),
            Launch::Creation(id) => api.play_creation(&id).map(Outcome::Created),
            Launch::Match(new) => api.start_match(&new).map(Outcome::Created),
        });
        Self { subject, server, page, task }
    }

    /// The page that such things are opened from.
    pub(super) fn way_back(&self) -> Destination {
        Destination::Lobby(self.server.clone(), self.page.clone())
    }

    pub(super) fn poll(&self, services: &Services) -> Option<Result<Destination>> {
        Some(self.task.poll()?.map(|outcome| match outcome {
            Outcome::Created(created) => services.keep_world(&self.server, &created),
            Outcome::Campaign(Some(opened)) => opened.keep(services, &self.server),
            Outcome::Campaign(None) => self.way_back(),
        }))
    }
}
