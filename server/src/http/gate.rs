//! What every request passes: who it is from, whether it may come in, and the headers that go back.

use std::net::{IpAddr, SocketAddr};
use std::sync::Arc;

use axum::Extension;
use axum::extract::{Request, State};
use axum::http::header::AsHeaderName;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use lifepool_protocol::{ErrorCode, Refusal};

use super::error::Failure;
use super::host_names;
use super::listener::{RemoteEnd, too_many_from_address};
use crate::app::App;
use crate::config::{Address, Config};
use crate::follower::Follower;
use crate::limits::{Resource, Slot};
use crate::room::RoomHandle;

/// The other node's password on the way there, and its countersign on the way back.
pub(super) const NODE: header::HeaderName = header::HeaderName::from_static("lifepool-node");
/// The client's address. It is believed only beside the right password.
pub(super) const CLIENT: header::HeaderName =
    header::HeaderName::from_static("lifepool-client-address");

macro_rules! policy {
    ($framed_by:literal) => {
        concat!(
            "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob: data:; ",
            "connect-src 'self'; manifest-src 'self'; base-uri 'none'; form-action 'none'; ",
            "frame-ancestors ",
            $framed_by
        )
    };
}

pub(super) const EMBED_POLICY: &str = policy!("*");

/// Who a request is from.
#[derive(Clone)]
pub(super) struct Client {
    pub(super) ip: IpAddr,
    pub(super) address: Address,
    /// It came through another node.
    pub(super) is_relayed: bool,
    /// Keeps its world on this node meanwhile.
    pub(super) room: Option<RoomHandle>,
    /// For a socket, this node's copy of a world that another has.
    pub(super) follower: Option<Follower>,
    /// Counts it against its address, if it came through a proxy or a node.
    pub(super) slot: Arc<Slot>,
    /// A limit that a socket is told of once it is open, as browsers cannot read a refused upgrade.
    pub(super) refusal: Option<Refusal>,
}

pub(super) fn is_socket(path: &str) -> bool {
    path.starts_with("/api/worlds/") && path.ends_with("/ws")
}

pub(super) async fn pass(
    State(app): State<Arc<App>>,
    Extension(peer): Extension<RemoteEnd>,
    mut request: Request,
    next: Next,
) -> Response {
    let (config, path) = (&app.config, request.uri().path());
    let shown = app.cluster.as_ref().zip(text(request.headers(), NODE));
    let countersign =
        shown.and_then(|(cluster, password)| cluster.node.recognise(peer.ip, password));
    if shown.is_some() && countersign.is_none() {
        let refusal = ErrorCode::Forbidden.because("That is not this node's password.");
        return Failure(refusal).into_response();
    }
    let (is_relayed, is_forwarded) = (countersign.is_some(), config.trusts(peer.ip));
    let relayed_for =
        text(request.headers(), CLIENT).filter(|_| is_relayed).and_then(|ip| ip.parse().ok());
    let ip = relayed_for.unwrap_or_else(|| client_ip(config, peer.ip, request.headers()));
    let (address, is_socket) = (config.address_of(ip), is_socket(path));
    let is_over_limit = peer.refusal.is_some();
    let slot =
        Arc::new(app.forwarded.take(address.limited().filter(|_| is_relayed || !peer.is_counted)));
    let is_one_too_many = slot.of_address > config.limits.connections_per_address;
    let refusal =
        peer.refusal.or_else(|| is_one_too_many.then(|| too_many_from_address(&config.limits)));
    let refusal = refusal.filter(|_| path != "/healthz");
    let refusal = refusal
        .or_else(|| app.allowances.of(address.limited(), None).take(Resource::Requests, 1).err());

    // The first node has looked at the origin of what it relays.
    let acts = !is_relayed && (is_socket || !request.method().is_safe());
    // Health checks come by whichever name their sender has for the machine.
    let name_check = (!is_relayed && path != "/healthz")
        .then(|| host_names::check(config, peer.ip, request.headers()));
    let has_proxy_password =
        text(request.headers(), header::AUTHORIZATION).is_some_and(|it| it.starts_with("Basic "));
    let mut response = match refusal {
        _ if let Some(Err(why)) = name_check => Failure(why).into_response(),
        _ if acts && !is_from_own_page(config, request.headers(), is_forwarded) => {
            let message = "Pages of other sites may not use this server. If a proxy is in front of it, \
                           that must pass the Host header on; or name the site in allow-origin.";
            Failure(ErrorCode::Forbidden.because(message)).into_response()
        }
        Some(refusal) if !is_socket => Failure(refusal).into_response(),
        refusal => {
            request.extensions_mut().insert(Client {
                ip,
                address,
                is_relayed,
                slot: slot.clone(),
                room: None,
                follower: None,
                refusal,
            });
            next.run(request).await
        }
    };
    if let Some(code) = response.extensions().get::<ErrorCode>() {
        app.services.metrics.count_refusal(*code);
    }
    // After a 401, a browser forgets the proxy's password and asks for it again.
    if has_proxy_password && response.status() == StatusCode::UNAUTHORIZED {
        *response.status_mut() = StatusCode::FORBIDDEN;
        response.headers_mut().remove(header::WWW_AUTHENTICATE);
    }
    let headers = response.headers_mut();
    headers.extend(countersign.and_then(|it| Some((NODE, HeaderValue::try_from(it).ok()?))));
    let mut set = |name, value| _ = headers.entry(name).or_insert(HeaderValue::from_static(value));
    set(header::CONTENT_SECURITY_POLICY, policy!("'none'"));
    set(header::X_CONTENT_TYPE_OPTIONS, "nosniff");
    set(header::REFERRER_POLICY, "same-origin");
    set(header::CACHE_CONTROL, "no-store");
    if is_over_limit {
        set(header::CONNECTION, "close");
    }
    response
}

fn text(headers: &HeaderMap, name: impl AsHeaderName) -> Option<&str> {
    headers.get(name).map(|value| value.to_str().unwrap_or_default())
}

/// Each proxy appends whom it heard from, so only the right end of the list can be believed.
fn client_ip(config: &Config, peer: IpAddr, headers: &HeaderMap) -> IpAddr {
    let lists =
        headers.get_all("x-forwarded-for").iter().map(|list| list.to_str().unwrap_or_default());
    let parse = |hop: &str| hop.parse().ok().or_else(|| Some(hop.parse::<SocketAddr>().ok()?.ip()));
    let mut hops = lists.flat_map(|list| list.split(',')).rev().map_while(|hop| parse(hop.trim()));
    let mut client = peer;
    while config.trusts(client)
        && let Some(hop) = hops.next()
    {
        client = hop;
    }
    client
}

/// Programs other than browsers send no origin, and act for nobody but themselves.
fn is_from_own_page(config: &Config, headers: &HeaderMap, is_forwarded: bool) -> bool {
    let text = |name| text(headers, name);
    let (origin, site) = (text("origin"), text("sec-fetch-site"));
    let Some(origin) = origin else { return matches!(site, None | Some("same-origin" | "none")) };
    let host =
        text("x-forwarded-host").filter(|_| is_forwarded).or(text("host")).unwrap_or_default();
    let is_own =
        origin.parse::<Uri>().ok().filter(|uri| uri.scheme().is_some()).is_some_and(|uri| {
            let usual_port = if uri.scheme_str() == Some("https") { ":443" } else { ":80" };
            uri.authority()
                .is_some_and(|own| own == host.trim_end_matches(usual_port) || own == host)
        });
    is_own
        || site == Some("same-origin")
        || config.allowed_origins.iter().any(|it| it.eq_ignore_ascii_case(origin))
}
