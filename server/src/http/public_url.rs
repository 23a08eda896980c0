//! The address at which a request's sender reaches this server, which may be a proxy's.

use std::sync::Arc;

use axum::extract::FromRequestParts;
use axum::http::request::Parts;
use axum::http::uri::Authority;

use super::error::{Answer, Failure};
use super::listener::RemoteEnd;
use crate::app::App;

const MAX_PREFIX_BYTES: usize = 200;

/// Such as `https://example.org/life`, with no slash at its end.
pub(super) struct PublicUrl(pub(super) String);

impl FromRequestParts<Arc<App>> for PublicUrl {
    type Rejection = Failure;

    /// The scheme and the path are taken from anybody, since neither can lead to another host.
    async fn from_request_parts(parts: &mut Parts, app: &Arc<App>) -> Answer<Self> {
        // Where each of several proxies has added its value, the first is the visitor's.
        let header = |name| Some(parts.headers.get(name)?.to_str().ok()?.split(',').next()?.trim());
        let host_in = |name| header(name).filter(|it| !it.contains('@'))?.parse::<Authority>().ok();
        let peer = parts.extensions.get::<RemoteEnd>();
        let is_trusted = peer.is_some_and(|peer| app.config.trusts(peer.ip));
        let host = host_in("x-forwarded-host").filter(|_| is_trusted).or(host_in("host"));
        let host = host.as_ref().map_or("localhost", Authority::as_str);
        let scheme = if header("x-forwarded-proto") == Some("https") { "https" } else { "http" };
        let prefix =
            header("x-forwarded-prefix").filter(|it| is_plain_path(it)).unwrap_or_default();
        Ok(Self(format!("{scheme}://{host}{}", prefix.trim_end_matches('/'))))
    }
}

fn is_plain_path(text: &str) -> bool {
    let is_plain = |it: u8| it.is_ascii_alphanumeric() || b"/-_.~%".contains(&it);
    text.starts_with('/') && text.len() <= MAX_PREFIX_BYTES && text.bytes().all(is_plain)
}
