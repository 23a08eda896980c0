//! Which screen is on show, and the way from one to the next.

use eframe::egui::{self, Context, Ui, ViewportCommand};
use lifepool_client::{Error, WorldUrl};
use lifepool_protocol::ErrorCode;
use lucide_icons::Icon;

use super::lobby::LobbyScreen;
use super::net::{SessionHandle, Status};
use super::play::{PlayScreen, World};
use super::services::{Destination, Services};
use super::widgets::{self, Button};

pub(super) enum Screen {
    Lobby(Box<LobbyScreen>),
    /// With a note to show in the world.
    Joining(SessionHandle, Option<String>),
    Playing(Box<World>, Box<PlayScreen>),
    Failed(WorldUrl, Error),
}

pub(super) struct App {
    services: Services,
    pub(super) screen: Screen,
    title: String,
}

impl App {
    pub(super) fn new(services: Services, world: Option<WorldUrl>) -> Self {
        widgets::install(&services.ctx);
        services.ctx.add_plugin(widgets::DoubleClickGuard::default());
        let last_server = || {
            Destination::Lobby(
                services.profile.read().recent.first().and_then(|it| it.parse().ok()),
            )
        };
        let screen = Screen::at(&services, world.map_or_else(last_server, Destination::World));
        Self { services, screen, title: String::new() }
    }

    fn follow_connection(&mut self) {
        if let Screen::Joining(session, note) = &self.screen
            && let Some(world) = World::new(self.services.clone(), session.clone(), note.clone())
        {
            self.screen = Screen::Playing(world.into(), Box::default());
        }
        let session = match &mut self.screen {
            Screen::Joining(session, _) => &*session,
            Screen::Playing(world, screen) => {
                screen.receive(world);
                world.session()
            }
            _ => return,
        };
        if let Status::Ended(error) = session.status() {
            self.screen = Screen::Failed(session.url().clone(), error);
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
}

impl Screen {
    fn at(services: &Services, destination: Destination) -> Self {
        let join = |url| SessionHandle::join(&services.ctx, url, &services.profile);
        match destination {
            Destination::Lobby(server) => Self::Lobby(Box::new(LobbyScreen::new(services, server))),
            Destination::World(url) => Self::Joining(join(url), None),
            Destination::NewWorld(url, note) => Self::Joining(join(url), note),
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.follow_connection();
        self.set_title();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let next = match &mut self.screen {
            Screen::Lobby(lobby) => lobby.show(ui),
            Screen::Playing(world, screen) => screen.show(world, ui),
            Screen::Joining(session, _) => {
                let text = session.url().to_string();
                widgets::message(ui, Icon::Plug, "Connecting…", &text, |ui| {
                    ui.add(Button::plain("Cancel")).clicked().then_some(Destination::Lobby(None))
                })
            }
            Screen::Failed(url, error) => show_failure(ui, url, error),
        };
        if let Some(destination) = next {
            self.screen = Screen::at(&self.services, destination);
            ui.request_repaint();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        widgets::PAGE.to_normalized_gamma_f32()
    }
}

fn show_failure(ui: &mut Ui, url: &WorldUrl, error: &Error) -> Option<Destination> {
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
        let (label, server) = match code {
            None => ("Choose another server", None),
            Some(_) => ("See all worlds", Some(url.server().clone())),
        };
        ui.add(Button::plain(label)).clicked().then_some(Destination::Lobby(server))
    })
}
