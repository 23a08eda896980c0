//! Keeps this node's lease, and stops its rooms before that could run out.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Duration;

use bytes::Bytes;
use lifepool_protocol::{Refusal, encode};
use tokio::time::{Instant, sleep, timeout_at};

use super::{Node, Peer, Vitals, unavailable};
use crate::access::new_key;

/// How long after its last renewal a node's worlds may be taken over.
const LEASE: Duration = Duration::from_secs(7);
/// How long after it the node runs them. The rest is for clocks that run at different speeds.
const TRUSTED: Duration = Duration::from_secs(6);
pub(crate) const BEAT: Duration = Duration::from_secs(1);

/// A lease, and until when it is safe to act on it.
type Term = (Arc<Peer>, Instant);

impl Node {
    /// Enrols, and returns what keeps the node enrolled from then on. That never ends, and
    /// with each renewal it passes on `news`: the vitals, and an encoded report.
    pub(crate) async fn join(
        self: Arc<Self>,
        advertise: Option<String>,
        listening: SocketAddr,
        news: impl Fn() -> (Vitals, Bytes),
    ) -> Result<impl Future<Output = ()>, Refusal> {
        let address = match advertise {
            Some(address) => address,
            None if listening.ip().is_unspecified() => {
                let ip = self.ask(|database| database.own_ip()).await?;
                SocketAddr::new(ip.unwrap_or(Ipv4Addr::LOCALHOST.into()), listening.port())
                    .to_string()
            }
            None => listening.to_string(),
        };
        let mut term = self.enrol(&address).await?;
        Ok(async move {
            loop {
                let why = self.hold(&term, &news).await;
                tracing::error!("the lease is lost, and this node's worlds are stopped: {why}");
                _ = self.own.send_replace(Err(why));
                term.0.ended.cancel();
                term = self.enrol_again(&address, &term.0).await;
            }
        })
    }

    async fn enrol(&self, address: &str) -> Result<Term, Refusal> {
        let (asked, address, secrets) =
            (Instant::now(), address.to_owned(), [new_key()?, new_key()?]);
        let enrolled =
            self.ask_at_once(move |database| database.enrol(&address, secrets, LEASE)).await?;
        tracing::info!(node = enrolled.id, advertised = enrolled.address, "joined the cluster");
        let member = Arc::new(Peer { enrolled, vitals: None, ended: Default::default() });
        _ = self.own.send_replace(Ok(member.clone()));
        Ok((member, asked + TRUSTED))
    }

    async fn enrol_again(&self, address: &str, former: &Peer) -> Term {
        loop {
            let id = former.enrolled.id;
            let attempt = async {
                self.ask_at_once(move |database| database.resign(id)).await?;
                self.enrol(address).await
            };
            match attempt.await {
                Ok(term) => return term,
                Err(why) => _ = self.own.send_replace(Err(why)),
            }
            sleep(BEAT / 2).await;
        }
    }

    /// Renews until that is no longer possible, and tells why.
    async fn hold(&self, (member, until): &Term, news: impl Fn() -> (Vitals, Bytes)) -> Refusal {
        let (id, mut until) = (member.enrolled.id, *until);
        let silent = || {
            unavailable(
                "The server has lost touch with its database. Play goes on when that is back.",
            )
        };
        while Instant::now() < until {
            let (asked, (vitals, report)) = (Instant::now(), news());
            let renewal = self.ask_at_once(move |database| {
                database.renew(id, LEASE, [&encode(&vitals), &report])
            });
            match timeout_at(until, renewal).await {
                Ok(Ok(true)) => until = asked + TRUSTED,
                Ok(Ok(false)) | Err(_) => break,
                Ok(Err(_)) => {}
            }
            tokio::time::sleep_until(until.min(asked + BEAT)).await;
        }
        silent()
    }

    /// Lets the others take its worlds now, and not when the lease runs out.
    pub(crate) async fn resign(&self) {
        let Ok(member) = self.member() else { return };
        member.ended.cancel();
        if let Err(why) =
            self.ask_at_once(move |database| database.resign(member.enrolled.id)).await
        {
            tracing::warn!("cannot hand the worlds over: {why}");
        }
    }
}
