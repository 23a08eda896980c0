//! The hop from the node that a client reached to another. A socket is passed on as plain bytes.

use std::time::Duration;

use axum::body::Body;
use axum::http::request::Parts;
use axum::http::{HeaderValue, Request, StatusCode, Version, header};
use axum::response::Response;
use bytes::Bytes;
use hyper::upgrade::OnUpgrade;
use hyper_util::rt::TokioIo;
use tokio::io::copy_bidirectional_with_sizes;
use tokio::net::TcpStream;
use tokio::time::timeout;

use super::gate::{CLIENT, Client, NODE};
use super::socket::SOCKET_BUFFER;
use crate::access::KeyDigest;
use crate::app::App;
use crate::cluster::Peer;
use crate::util::LogThrottle;

const CONNECT_TIMEOUT: Duration = Duration::from_secs(1);

/// A request that may have to be sent more than once.
pub(super) struct RelayedRequest {
    pub(super) parts: Parts,
    pub(super) body: Body,
    /// In place of that, if it was small.
    pub(super) kept: Option<Bytes>,
}

pub(super) enum RelayError {
    /// Nothing has come of it.
    Retryable,
    /// It may have had its effect, or its body is gone.
    Final,
}

impl RelayedRequest {
    pub(super) async fn relay(
        &mut self,
        to: &Peer,
        client: &Client,
        app: &App,
    ) -> Result<Response, RelayError> {
        let socket = timeout(CONNECT_TIMEOUT, TcpStream::connect(&to.record.address)).await;
        let socket = socket.unwrap_or_else(|late| Err(late.into())).map_err(|error| {
            static THROTTLE: LogThrottle = LogThrottle::new();
            let address = &to.record.address;
            THROTTLE.run(|| tracing::warn!(address, "cannot reach another node: {error}"));
            RelayError::Retryable
        })?;
        _ = socket.set_nodelay(true);
        let handshake = hyper::client::conn::http1::handshake(TokioIo::new(socket)).await;
        let (mut sender, connection) = handshake.map_err(|_| RelayError::Retryable)?;
        // A frozen node never closes its sockets, so its lease is what ends them.
        tokio::spawn(to.ended.clone().run_until_cancelled_owned(connection.with_upgrades()));

        let miss = |is_harmless| {
            if is_harmless && self.kept.is_some() {
                RelayError::Retryable
            } else {
                RelayError::Final
            }
        };
        let (unanswered, turned_away) = (miss(self.parts.method.is_safe()), miss(true));
        let request = self.request(to, client).ok_or(RelayError::Final)?;
        let mut response = sender.send_request(request).await.map_err(|_| unanswered)?;
        let countersign = response.headers_mut().remove(NODE);
        let is_genuine = countersign.is_some_and(|shown| {
            KeyDigest::of(shown.to_str().unwrap_or_default())
                .matches(KeyDigest::of(&to.record.countersign))
        });
        if !is_genuine || response.status() == StatusCode::MISDIRECTED_REQUEST {
            return Err(turned_away);
        }
        if response.status() == StatusCode::SWITCHING_PROTOCOLS
            && let Some(near) = self.parts.extensions.remove::<OnUpgrade>()
        {
            let (far, slot) = (hyper::upgrade::on(&mut response), client.slot.clone());
            let tunnel = to.ended.clone().run_until_cancelled_owned(async move {
                _ = join(near, far).await;
                drop(slot);
            });
            tokio::spawn(app.services.stopping.clone().run_until_cancelled_owned(tunnel));
        }
        Ok(response.map(Body::new))
    }

    fn request(&mut self, to: &Peer, client: &Client) -> Option<Request<Body>> {
        let body = self.kept.clone().map_or_else(|| std::mem::take(&mut self.body), Body::from);
        let request = Request::builder().method(&self.parts.method).version(Version::HTTP_11);
        let mut request = request.uri(self.parts.uri.path_and_query()?.as_str()).body(body).ok()?;
        let headers = request.headers_mut();
        headers.clone_from(&self.parts.headers);
        headers.remove(header::EXPECT);
        headers.insert(NODE, HeaderValue::from_str(&to.record.password).ok()?);
        headers.insert(CLIENT, HeaderValue::from_str(&client.ip.to_string()).ok()?);
        Some(request)
    }
}

async fn join(near: OnUpgrade, far: OnUpgrade) -> Option<(u64, u64)> {
    let (mut near, mut far) = (TokioIo::new(near.await.ok()?), TokioIo::new(far.await.ok()?));
    copy_bidirectional_with_sizes(&mut near, &mut far, SOCKET_BUFFER / 4, 2 * SOCKET_BUFFER)
        .await
        .ok()
}
