//! Which screen is on show, and the way from one to the next.

use eframe::egui::{self, Context, Ui, ViewportCommand};
use lifepool_client::protocol::{Created, ErrorCode};
use lifepool_client::{Error, WorldUrl};
use lucide_icons::Icon;

use super::files::Chooser;
use super::lobby::Lobby;
use super::look::{self, Button};
use super::net::{Api, Remote, Status};
use super::play::Play;
use super::profile::Profile;

/// What every screen works with.
#[derive(Clone)]
pub(super) struct Desk {
    pub(super) ctx: Context,
    pub(super) profile: Profile,
    pub(super) chooser: Chooser,
}

pub(super) enum Goto {
    /// A server's lobby, or the connect screen alone.
    Lobby(Option<String>),
    World(WorldUrl),
}

impl Desk {
    pub(super) fn api(&self, origin: &str) -> Api {
        Api::new(origin, self.profile.secret_for(origin))
    }

    /// Keeps a new world's keys, and leads into it.
    pub(super) fn adopt(&self, origin: &str, created: &Created) -> Result<Goto, Error> {
        let url = format!("{origin}/w/{}", created.id).parse()?;
        self.profile.change(|stored| stored.world(&url).keep(&created.keys));
        Ok(Goto::World(url))
    }
}

pub(super) enum Screen {
    Lobby(Box<Lobby>),
    Joining(Remote),
    Playing(Box<Play>),
    Failed(WorldUrl, Error),
}

pub(super) struct App {
    desk: Desk,
    pub(super) screen: Screen,
    title: String,
}

impl App {
    pub(super) fn new(
        ctx: &Context,
        profile: Profile,
        chooser: Chooser,
        world: Option<WorldUrl>,
    ) -> Self {
        look::install(ctx);
        let desk = Desk { ctx: ctx.clone(), profile, chooser };
        let last_server = || Goto::Lobby(desk.profile.read().recent.first().cloned());
        let screen = Screen::at(&desk, world.map_or_else(last_server, Goto::World));
        Self { desk, screen, title: String::new() }
    }

    fn follow_connection(&mut self) {
        let remote = match &mut self.screen {
            Screen::Joining(remote) => remote,
            Screen::Playing(play) => play.catch_up(),
            _ => return,
        };
        if let Status::Ended(error) = remote.status() {
            self.screen = Screen::Failed(remote.url().clone(), error);
        } else if let Screen::Joining(remote) = &self.screen
            && let Some(seen) = remote.take_seen()
        {
            self.screen = Screen::Playing(Box::new(Play::new(&self.desk, remote.clone(), seen)));
        }
    }

    fn name_window(&mut self) {
        let title = match &self.screen {
            Screen::Playing(play) => format!("{} – Lifepool", play.world_name()),
            _ => "Lifepool".into(),
        };
        if title != self.title {
            self.desk.ctx.send_viewport_cmd(ViewportCommand::Title(title.clone()));
            self.title = title;
        }
    }
}

impl Screen {
    fn at(desk: &Desk, place: Goto) -> Self {
        match place {
            Goto::Lobby(origin) => Self::Lobby(Box::new(Lobby::new(desk, origin))),
            Goto::World(url) => Self::Joining(Remote::join(&desk.ctx, url, &desk.profile)),
        }
    }
}

impl eframe::App for App {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.follow_connection();
        self.name_window();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        let next = match &mut self.screen {
            Screen::Lobby(lobby) => lobby.show(ui),
            Screen::Playing(play) => play.show(ui),
            Screen::Joining(remote) => {
                let text = remote.url().to_string();
                look::message(ui, Icon::Plug, "Connecting…", &text, |ui| {
                    ui.add(Button::plain("Cancel")).clicked().then_some(Goto::Lobby(None))
                })
            }
            Screen::Failed(url, error) => show_failure(ui, url, error),
        };
        if let Some(place) = next {
            self.screen = Screen::at(&self.desk, place);
            ui.request_repaint();
        }
    }

    fn clear_color(&self, _: &egui::Visuals) -> [f32; 4] {
        look::PAGE.to_normalized_gamma_f32()
    }
}

fn show_failure(ui: &mut Ui, url: &WorldUrl, error: &Error) -> Option<Goto> {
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
    look::message(ui, icon, title, &error.to_string(), |ui| {
        if code.is_none() && ui.add(Button::primary("Try again")).clicked() {
            return Some(Goto::World(url.clone()));
        }
        let (label, server) = match code {
            None => ("Choose another server", None),
            Some(_) => ("See all worlds", Some(url.origin())),
        };
        ui.add(Button::plain(label)).clicked().then_some(Goto::Lobby(server))
    })
}
