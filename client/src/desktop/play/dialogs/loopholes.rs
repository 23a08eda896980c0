//! Where a world's access or links undo what its host means to do, and what would mend that.

use eframe::egui::Ui;
use lifepool_protocol::{Access, Configure, Intent, Role};

use crate::desktop::play::{jobs::Jobs, world::World};
use crate::desktop::widgets::{self, Button};

#[derive(Clone, Copy)]
enum Fix {
    ViewOnly,
    Private,
    /// The link with this name.
    Renew(&'static str),
}

pub(super) struct Loophole(&'static str, Fix);

pub(super) fn of_link(link: Role, access: Access) -> Option<Loophole> {
    let text = "This world is Open, so they can still paint by coming from the lobby.";
    ((link, access) == (Role::Viewer, Access::Open)).then_some(Loophole(text, Fix::ViewOnly))
}

/// The public link has no key, so this is the only renewal on offer that the access defeats.
pub(super) fn of_renewal(link: Role, access: Access) -> Option<Loophole> {
    let text = "This keeps nobody out: anyone can come in from the lobby.";
    ((link, access) == (Role::Viewer, Access::Open)).then_some(Loophole(text, Fix::Private))
}

/// A ban knows a browser or an app, and not a person. These are the ways back in from another.
pub(super) fn of_ban(link: Option<Role>, access: Access) -> impl Iterator<Item = Loophole> {
    let by_access = match access {
        Access::Open => Some(Loophole(
            "This world is Open, so they can paint from another browser.",
            Fix::ViewOnly,
        )),
        Access::Watch => {
            Some(Loophole("They can still watch and chat from another browser.", Fix::Private))
        }
        _ => None,
    };
    let text = "Their link works in any browser.";
    let by_link = match (link, access) {
        (Some(Role::Editor), _) => Some(Loophole(text, Fix::Renew("editor"))),
        (Some(Role::Viewer), Access::Private) => Some(Loophole(text, Fix::Renew("viewer"))),
        _ => None,
    };
    by_access.into_iter().chain(by_link)
}

impl Loophole {
    /// Offers a host the fix. Tells whether they have renewed a link with it.
    pub(super) fn show(self, ui: &mut Ui, world: &World, jobs: &mut Jobs) -> bool {
        let Self(text, fix) = self;
        let (effect, label) = match fix {
            Fix::ViewOnly => (
                "In a View only world, painting takes the editor link.",
                "Make it View only".into(),
            ),
            Fix::Private => {
                ("A Private world sends out everyone who has no link.", "Make it Private".into())
            }
            Fix::Renew(link) => (
                "If you renew it, the others who use it need the new one.",
                format!("Renew the {link} link"),
            ),
        };
        ui.colored_label(widgets::WARNING, format!("{text} {effect}"));
        if !world.is_host() || !ui.add(Button::link(label)).clicked() {
            return false;
        }
        let mut change = Configure::default();
        change.access = Some(match fix {
            Fix::ViewOnly => Access::Watch,
            Fix::Private => Access::Private,
            Fix::Renew(link) => {
                jobs.fetch_keys(world, Some(link));
                return true;
            }
        });
        world.submit(Intent::Configure(change));
        false
    }
}
