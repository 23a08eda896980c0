//! Opens a server's pages in the browser. Secrets go into the fragment, which no server is sent.

use lifepool_client::ServerUrl;

use super::{net::escaped, services::Services};

/// `page` with those of the `fields` that have a value.
pub(super) fn link(page: String, fields: &[(&str, Option<&str>)]) -> String {
    let field = |&(name, value): &(&str, Option<&str>)| Some(format!("{name}={}", escaped(value?)));
    let fields = Vec::from_iter(fields.iter().filter_map(field));
    if fields.is_empty() { page } else { format!("{page}#{}", fields.join("&")) }
}

/// Gives a sentence on what has happened.
pub(super) fn open(services: &Services, link: String) -> &'static str {
    if services.uses_other_programs && webbrowser::open(&link).is_ok() {
        return "It is opening in your browser.";
    }
    services.ctx.copy_text(link);
    "No browser could be started, so the link is on the clipboard. It signs in as you, so do not share it."
}

/// Another server's page asks for its key.
pub(super) fn open_admin(services: &Services, server: &ServerUrl) -> &'static str {
    let key = services.local.admin_key_of(server);
    open(services, link(format!("{server}/admin"), &[("key", key.as_deref())]))
}
