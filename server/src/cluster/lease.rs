//! Keeps this node's lease, and stops its rooms before that could run out.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use lifepool_protocol::{Refusal, encode};
use tokio::time::{Instant, sleep, timeout_at};

use super::load::NodeLoad;
use super::node::{Node, Peer, unavailable};
use crate::access::new_key;

/// How long after its last renewal a node's worlds may be taken over, unless it is seen to be dead.
pub(super) const LEASE: Duration = Duration::from_secs(7);
/// How long after it the node runs them. The rest is for clocks that run at different speeds.
const TRUSTED: Duration = Duration::from_secs(6);
pub(super) const HEARTBEAT: Duration = Duration::from_secs(1);

/// A lease, and until when it is safe to act on it.
type Term = (Arc<Peer>, Instant);

/// Enrols, and returns what keeps the node enrolled from then on. That never ends, and
/// with each renewal it passes on `news`: the load, and an encoded report.
pub(super) async fn join(
    node: Arc<Node>,
    advertise: Option<String>,
    listening: SocketAddr,
    news: impl Fn() -> (NodeLoad, Bytes),
) -> Result<impl Future<Output = ()>, Refusal> {
    let address = match advertise {
        Some(address) => address,
        None if listening.ip().is_unspecified() => {
            let ip = node.query(|database| database.own_ip()).await?;
            SocketAddr::new(ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), listening.port()).to_string()
        }
        None => listening.to_string(),
    };
    let mut term = enrol(&node, &address).await?;
    Ok(async move {
        loop {
            let why = hold(&node, &term, &news).await;
            tracing::error!("the lease is lost, and this node's worlds are stopped: {why}");
            _ = node.own.send_replace(Err(why));
            term.0.ended.cancel();
            term = enrol_again(&node, &address, &term.0).await;
        }
    })
}

async fn enrol(node: &Node, address: &str) -> Result<Term, Refusal> {
    let (asked, address, secrets) = (Instant::now(), address.to_owned(), [new_key()?, new_key()?]);
    let record =
        node.query_at_once(move |database| database.enrol(&address, secrets, LEASE)).await?;
    tracing::info!(node = record.id, advertised = record.address, "joined the cluster");
    let member = Arc::new(Peer { record, load: None, ended: Default::default() });
    _ = node.own.send_replace(Ok(member.clone()));
    Ok((member, asked + TRUSTED))
}

async fn enrol_again(node: &Node, address: &str, former: &Peer) -> Term {
    loop {
        let id = former.record.id;
        let attempt = async {
            node.query_at_once(move |database| database.resign(id)).await?;
            enrol(node, address).await
        };
        match attempt.await {
            Ok(term) => return term,
            Err(why) => _ = node.own.send_replace(Err(why)),
        }
        sleep(HEARTBEAT / 2).await;
    }
}

/// Renews until that is no longer possible, and tells why.
async fn hold(
    node: &Node,
    (member, until): &Term,
    news: impl Fn() -> (NodeLoad, Bytes),
) -> Refusal {
    let (id, mut until) = (member.record.id, *until);
    let silent = || {
        unavailable("The server has lost touch with its database. Play goes on when that is back.")
    };
    while Instant::now() < until {
        let (asked, (load, report)) = (Instant::now(), news());
        let renewal = node
            .query_at_once(move |database| database.renew(id, LEASE, [&encode(&load), &report]));
        match timeout_at(until, renewal).await {
            Ok(Ok(true)) => until = asked + TRUSTED,
            Ok(Ok(false)) | Err(_) => break,
            Ok(Err(_)) => {}
        }
        tokio::time::sleep_until(until.min(asked + HEARTBEAT)).await;
    }
    silent()
}
