//! Keeps out DNS rebinding, by which a page points its own name at this server and then uses it as
//! its own site. Such a request still has that name in `Host`.

use std::net::IpAddr;

use axum::http::{HeaderMap, uri::Authority};
use lifepool_protocol::{ErrorCode, Refusal};

use crate::config::Config;

/// No stranger can register a name that ends in one of these.
const PRIVATE_ENDINGS: [&str; 7] =
    [".localhost", ".local", ".localdomain", ".internal", ".lan", ".home.arpa", ".test"];

/// A server does not know its public names unless it is told. Until then, only what comes from its
/// own machine is checked.
pub(super) fn check(config: &Config, peer: IpAddr, headers: &HeaderMap) -> Result<(), Refusal> {
    let text = |name| headers.get(name).map(|value| value.to_str().unwrap_or_default());
    let (Some(host), has_list) = (text("host"), !config.allowed_hosts.is_empty()) else {
        return Ok(());
    };
    let name = name_in(host);
    let is_named =
        |own: &String| own == "*" || name_in(own.rsplit('/').next().unwrap_or(own)) == name;
    let is_known = config
        .allowed_hosts
        .iter()
        .chain(&config.allowed_origins)
        .chain(&config.advertise)
        .any(is_named);
    let is_private = !name.contains('.')
        || name.trim_matches(['[', ']']).parse::<IpAddr>().is_ok()
        || PRIVATE_ENDINGS.iter().any(|ending| name.ends_with(ending));
    // A page can add X-Forwarded-For, but cannot change these two headers, and it is not on https.
    let is_not_a_page = match text("origin") {
        Some(origin) => origin.starts_with("https://"),
        None => !text("connection").is_some_and(|it| it.eq_ignore_ascii_case("keep-alive")),
    };
    let is_from_proxy =
        headers.contains_key("x-forwarded-for") && (config.trusts(peer) || is_not_a_page);
    if is_known || is_private || !has_list && (is_from_proxy || !peer.to_canonical().is_loopback())
    {
        return Ok(());
    }
    Err(ErrorCode::Forbidden.because(format!(
        "This server does not answer to the name {name:.80}. If that is its name, add it to the setting allow-host."
    )))
}

/// Without the port, in lower case.
fn name_in(host: &str) -> String {
    let authority = host.parse::<Authority>();
    authority.as_ref().map_or(host, Authority::host).trim_end_matches('.').to_ascii_lowercase()
}
