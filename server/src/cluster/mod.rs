//! Several servers that share their worlds through PostgreSQL, which does all the coordination.
//! `docs/cluster.md` tells how.

mod lease;
mod listing;
mod liveness;
mod load;
mod node;
mod placement;

pub(crate) use listing::{Page, PageRequest};
pub(crate) use load::{LoadReport, LocalLoad};
pub(crate) use node::Peer;
pub(crate) use placement::{Cluster, Location};
