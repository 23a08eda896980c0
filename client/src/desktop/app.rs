//! Which screen is on show, and the way from one to the next.

use std::path::PathBuf;

use eframe::egui::{self, Context, Ui, ViewportCommand};
use lifepool_client::{Error, WorldUrl};
use lifepool_protocol::ErrorCode;
use lucide_icons::Icon;

use super::launch::{Launch, Launching};
use super::lobby::{LobbyScreen, Page};
use super::net::{SessionHandle, Status, Task};
use super::play::{PlayScreen, World};
use super::services::{Destination, Services};
use super::widgets::{self, Button};
use super::{files, local_server::Running, profile::THIS_COMPUTER};
use crate::target::Target;

pub(super) enum Screen {
    Lobby(Box<LobbyScreen>),
    /// This computer's server, with a file to open on it.
    Starting(Task<anyhow::Result<Running>>, Option<PathBuf>),
    Launching(Launching),
    /// With a note to show in the world.
    Joining(SessionHandle, Option<String>),
    Playing(Box<World>, Box<PlayScreen>),
    /// A world could not be joined, or has ended the visit.
    Refused(WorldUrl, Error),
    Failed(Failure),
}

pub(super) struct Failure {
    title: String,
    text: String,
    /// Each with its button's label.
    ways_on: Vec<(&'static str, Destination)>,
}

pub(super) struct App {
    services: Services,
    pub(super) screen: Screen,
    title: String,
}

impl App {
    pub(super) fn new(services: Services, target: Option<Target>) -> Self {
        widgets::install(&services.ctx);
        services.ctx.add_plugin(widgets::DoubleClickGuard::default());
        let last_server = match services.profile.read().recent.first().map(String::as_str) {
            Some(THIS_COMPUTER) => Destination::Local(None),
            Some(origin) if let Ok(url) = origin.parse() => Destination::Lobby(url, Page::Worlds),
            _ => Destination::Start,
        };
        let screen = Screen::at(&services, target.map_or(last_server, Into::into));
        Self { services, screen, title: String::new() }
    }

    pub(super) fn update(&mut self) {
        self.watch_local_server();
        while let Some(next) = self.advance() {
            self.screen = next;
        }
        self.set_title();
    }

    pub(super) fn show(&mut self, ui: &mut Ui) {
        let next = match &mut self.screen {
            Screen::Lobby(lobby) => lobby.show(ui),
            Screen::Playing(world, screen) => screen.show(world, ui),
            Screen::Starting(..) => show_waiting(
                ui,
                "Starting…",
                "Your worlds are kept on this computer.",
                Destination::Start,
            ),
            Screen::Launching(it) => {
                show_waiting(ui, &format!("Opening {}…", it.subject), "", it.way_back())
            }
            Screen::Joining(session, _) => {
                show_waiting(ui, "Connecting…", &session.url().to_string(), Destination::Start)
            }
            Screen::Refused(url, error) => show_refusal(ui, url, error),
            Screen::Failed(failure) => failure.show(ui),
        };
        if let Some(destination) = next.or_else(|| self.take_dropped_file()) {
            self.screen = Screen::at(&self.services, destination);
            ui.request_repaint();
        }
    }

    /// The screen that follows by itself, once what this one waits for has happened.
    fn advance(&mut self) -> Option<Screen> {
        let services = &self.services;
        let session = match &mut self.screen {
            Screen::Starting(task, file) => {
                let (started, again) = (task.poll()?, Destination::Local(file.take()));
                return Some(match started {
                    Ok(running) => {
                        services.profile.set_local_origin(services.local.keep(running).to_string());
                        Screen::at(services, again)
                    }
                    Err(error) => Screen::of_local(
                        "Cannot play on this computer",
                        format!("{error:#}"),
                        again,
                    ),
                });
            }
            Screen::Launching(launching) => {
                return Some(match launching.poll(services)? {
                    Ok(destination) => Screen::at(services, destination),
                    Err(error) => Screen::Failed(Failure {
                        title: format!("Cannot open {}", launching.subject),
                        text: format!("{error:#}"),
                        ways_on: vec![("Back", launching.way_back())],
                    }),
                });
            }
            Screen::Joining(session, note) => {
                if let Some(world) = World::new(services.clone(), session.clone(), note.clone()) {
                    return Some(Screen::Playing(world.into(), Box::default()));
                }
                &*session
            }
            Screen::Playing(world, screen) => {
                screen.receive(world);
                world.session()
            }
            _ => return None,
        };
        let Status::Ended(error) = session.status() else { return None };
        Some(Screen::Refused(session.url().clone(), error))
    }

    /// Nothing would come of reconnecting to a server that only this app can start again.
    fn watch_local_server(&mut self) {
        let Some((stopped, why)) = self.services.local.take_failure() else { return };
        let server = match &self.screen {
            Screen::Lobby(lobby) => lobby.server(),
            Screen::Playing(world, _) => Some(world.session().url().server()),
            _ => None,
        };
        if server == Some(&stopped) {
            let title = "The server on this computer has stopped";
            self.screen = Screen::of_local(title, why, Destination::Local(None));
        }
    }

    fn set_title(&mut self) {
        let title = match &self.screen {
            Screen::Playing(world, _) => format!("{} – Lifepool", world.info.name),
            _ => "Lifepool".into(),
        };
        if title != self.title {
            self.services.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }

    /// A world takes a file itself, as a pattern may be meant for it.
    fn take_dropped_file(&self) -> Option<Destination> {
        let path = files::dropped(&self.services.ctx)?;
        match &self.screen {
            Screen::Playing(..) => None,
            Screen::Lobby(lobby) => Some(lobby.destination_of(path)),
            _ => Some(Destination::Local(Some(path))),
        }
    }
}

impl Screen {
    fn at(services: &Services, destination: Destination) -> Self {
        let join = |url| SessionHandle::join(&services.ctx, url, &services.profile);
        let lobby = |server, page| Self::Lobby(Box::new(LobbyScreen::new(services, server, page)));
        let launch = |server, it| Self::Launching(Launching::start(services, server, it));
        match destination {
            Destination::Start => lobby(None, Page::Worlds),
            Destination::Lobby(server, page) => lobby(Some(server), page),
            Destination::Local(file) => match (services.local.url(), file) {
                (None, file) => Self::Starting(services.local.start(&services.ctx), file),
                (Some(server), None) => lobby(Some(server), Page::Worlds),
                (Some(server), Some(path)) => launch(server, Launch::File(path)),
            },
            Destination::Launch(server, it) => launch(server, it),
            Destination::World(url) => Self::Joining(join(url), None),
            Destination::NewWorld(url, note) => Self::Joining(join(url), note),
        }
    }

    fn of_local(title: &str, text: String, again: Destination) -> Self {
        let ways_on = vec![("Try again", again), ("Choose a server", Destination::Start)];
        Self::Failed(Failure { title: title.into(), text, ways_on })
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.update();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        widgets::PAGE.to_normalized_gamma_f32()
    }
}

impl Failure {
    fn show(&mut self, ui: &mut Ui) -> Option<Destination> {
        let chosen = widgets::message(ui, Icon::TriangleAlert, &self.title, &self.text, |ui| {
            let mut buttons = self.ways_on.iter().enumerate();
            buttons
                .position(|(at, (label, _))| ui.add(Button::plain(*label).lit(at == 0)).clicked())
        });
        Some(self.ways_on.remove(chosen?).1)
    }
}

fn show_waiting(ui: &mut Ui, title: &str, text: &str, back: Destination) -> Option<Destination> {
    widgets::message(ui, Icon::Hourglass, title, text, |ui| {
        ui.add(Button::plain("Cancel")).clicked().then_some(back)
    })
}

fn show_refusal(ui: &mut Ui, url: &WorldUrl, error: &Error) -> Option<Destination> {
    let code = match error {
        Error::Refused(refusal) => Some(refusal.error),
        _ => None,
    };
    let (icon, title) = match code {
        None => (Icon::Unplug, "No connection"),
        Some(ErrorCode::NotFound) => (Icon::SearchX, "This link leads nowhere"),
        Some(ErrorCode::Unauthorized) => (Icon::Lock, "This world needs another key"),
        Some(ErrorCode::UnsupportedVersion) => (Icon::RefreshCw, "One side needs an update"),
        Some(ErrorCode::Kicked | ErrorCode::Banned) => {
            (Icon::DoorOpen, "The host has sent you out")
        }
        Some(_) => (Icon::Ban, "The server turned you away"),
    };
    widgets::message(ui, icon, title, &error.to_string(), |ui| {
        if code.is_none() && ui.add(Button::primary("Try again")).clicked() {
            return Some(Destination::World(url.clone()));
        }
        let (label, back) = match code {
            None => ("Choose another server", Destination::Start),
            Some(_) => ("See all worlds", Destination::Lobby(url.server().clone(), Page::Worlds)),
        };
        ui.add(Button::plain(label)).clicked().then_some(back)
    })
}
