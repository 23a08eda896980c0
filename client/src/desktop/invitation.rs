//! Lets the local network into this computer's server.

use eframe::egui::Ui;
use lucide_icons::Icon;

use super::local_server::{Invitation, LocalServer};
use super::widgets::{self, Button};

/// Offers to invite, and gives the start of every link once that is done.
pub(super) fn show(ui: &mut Ui, local: &LocalServer) -> Option<String> {
    let invitation = local.invitation();
    let failure = match &invitation {
        Invitation::Open(addresses) if !addresses.is_empty() => {
            show_addresses(ui, local, addresses);
            return Some(format!("http://{}", addresses[0]));
        }
        Invitation::Open(_) => Some("This computer is on no network. Join one, and try again."),
        Invitation::Failed(why) => Some(why.as_str()),
        _ => None,
    };
    ui.label("Only this computer can reach your worlds so far.");
    let text = "Invite lets in everyone on your local network, until you close the app. They see \
        the listed worlds, and can make their own. Your system may ask you to allow that.";
    widgets::note(ui, text);
    widgets::failure(ui, failure);
    let is_waiting = matches!(invitation, Invitation::Asked);
    if ui.add(Button::primary("Invite").icon(Icon::Wifi).enabled(!is_waiting)).clicked() {
        local.invite();
    }
    None
}

fn show_addresses(ui: &mut Ui, local: &LocalServer, addresses: &[String]) {
    widgets::note(ui, "Friends on your local network can join for as long as this app is open.");
    if addresses.len() > 1 {
        let mut options = Vec::from_iter(addresses.iter().map(|it| (it.as_str(), it.as_str(), "")));
        options.sort_unstable();
        let legend = "If the link does not work for them, try another of this computer's addresses";
        if let Some(chosen) = widgets::setting(ui, legend, addresses[0].as_str(), &options) {
            local.prefer(chosen);
        }
    }
}
