//! The desktop app. `docs/architecture.md` has a map of it.

mod app;
mod browser;
mod campaign;
mod files;
mod invitation;
mod launch;
mod lobby;
mod local_server;
mod net;
mod opening;
mod play;
mod profile;
mod render;
mod services;
#[cfg(test)]
mod tests;
mod widgets;

use anyhow::{anyhow, ensure};
use eframe::egui::ViewportBuilder;

use crate::target::Target;
use {app::App, local_server::LocalServer, profile::Profile, services::Services};

const WITHOUT_A_WINDOW: &str =
    "To follow a world without one, run: lifepool-client watch WORLD_URL --seconds 5";

pub(crate) fn run(target: Option<Target>) -> anyhow::Result<()> {
    ensure!(has_display(), "There is no display to open a window on. {WITHOUT_A_WINDOW}");
    let viewport = ViewportBuilder::default()
        .with_app_id("lifepool")
        .with_icon(widgets::window_icon())
        .with_inner_size([1280.0, 800.0])
        .with_min_inner_size([880.0, 620.0]);
    let profile = Profile::open(dirs::config_dir().map(|folder| folder.join("lifepool")));
    let options = eframe::NativeOptions { viewport, ..Default::default() };
    let create: eframe::AppCreator = Box::new(|new| {
        let (ctx, local) = (new.egui_ctx.clone(), LocalServer::beside_the_app());
        let services = Services { ctx, profile, local, uses_other_programs: true };
        Ok(Box::new(App::new(services, target)))
    });
    eframe::run_native("Lifepool", options, create).map_err(|error| {
        let cause = match error {
            eframe::Error::WinitEventLoop(_) => "it does not answer, or its libraries are missing",
            _ => "it needs OpenGL 2 or later",
        };
        anyhow!("Cannot open a window on this display: {cause}. {WITHOUT_A_WINDOW}\n({error})")
    })
}

fn has_display() -> bool {
    let is_set = |name: &&str| std::env::var_os(name).is_some_and(|value| !value.is_empty());
    cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET"].iter().any(is_set)
}
