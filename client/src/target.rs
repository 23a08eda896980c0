//! What the app is asked to open.

use std::path::PathBuf;

use lifepool_client::{ServerUrl, WorldUrl};

#[derive(Clone)]
#[cfg_attr(not(feature = "desktop"), expect(dead_code, reason = "only the window opens it"))]
pub(crate) enum Target {
    World(WorldUrl),
    /// With its code.
    Class(ServerUrl, String),
    /// With its id in the gallery.
    Creation(ServerUrl, String),
    File(PathBuf),
}

impl Target {
    pub(crate) fn of_link(link: &str) -> Option<Self> {
        let page = |section: &str| {
            let (server, name) = link.split(['#', '?']).next()?.rsplit_once(section)?;
            let name = name.trim_end_matches(|it: char| !it.is_alphanumeric());
            let is_plain = name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it));
            Some((server.parse().ok().filter(|_| is_plain && !name.is_empty())?, name.into()))
        };
        let class = || page("/class/").map(|(server, code)| Self::Class(server, code));
        let creation = || page("/gallery/").map(|(server, id)| Self::Creation(server, id));
        link.parse().ok().map(Self::World).or_else(class).or_else(creation)
    }
}
