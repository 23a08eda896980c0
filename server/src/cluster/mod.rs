//! Several servers that share their worlds through PostgreSQL, which does all the coordination.
//! `docs/cluster.md` tells how.

mod census;
mod tenancy;

use std::net::SocketAddr;
use std::sync::Arc;

use lifepool_protocol::{Refusal, encode};

use crate::node::Node;
use crate::worlds::Worlds;
pub(crate) use census::Census;
use census::vitals_of;
pub(crate) use tenancy::{Location, locate, tend};

/// As [`Node::join`], for a node that reports on `worlds`.
pub(crate) async fn join(
    node: Arc<Node>,
    worlds: Arc<Worlds>,
    listening: SocketAddr,
) -> Result<impl Future<Output = ()>, Refusal> {
    let advertise = worlds.config.advertise.clone();
    let news = move || (vitals_of(&worlds), encode(&Census::local(&worlds)));
    node.join(advertise, listening, news).await
}
