//! Tells a dead node from a slow one, so that its worlds need not wait for its lease to run out.
//!
//! The system takes connections for a process however busy that is. So a node that has stopped
//! renewing and also takes no connection is gone. Were that wrong, it could still write nothing.

use std::time::Duration;

use futures_util::future::try_join_all;
use lifepool_protocol::Refusal;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

use super::lease::{HEARTBEAT, LEASE};
use super::node::Node;

/// What is left of a lease that has missed a renewal, and is late with the next.
const OVERDUE: Duration = LEASE.saturating_sub(HEARTBEAT.saturating_mul(2));
const CONNECT_TIMEOUT: Duration = Duration::from_millis(500);

/// Never ends.
pub(super) async fn watch_peers(node: &Node) {
    loop {
        if let Err(why) = look(node).await {
            tracing::debug!("{why}");
        }
        sleep(HEARTBEAT / 2).await;
    }
}

async fn look(node: &Node) -> Result<(), Refusal> {
    let own = node.member()?.record.id;
    let overdue = node.query(|database| database.overdue_nodes(OVERDUE)).await?;
    // If this node is late too, the fault is more likely the database's or its own.
    if overdue.iter().all(|(id, _)| *id != own) {
        try_join_all(overdue.into_iter().map(async |(id, address)| {
            let answers = timeout(CONNECT_TIMEOUT, TcpStream::connect(&address)).await;
            if !matches!(answers, Ok(Ok(_)))
                && node.query(move |it| it.end_lease(id, OVERDUE)).await?
            {
                tracing::warn!(node = id, address, "another node is gone, and its worlds are free");
                node.refresh_peers().await?;
            }
            Ok::<_, Refusal>(())
        }))
        .await?;
    }
    Ok(())
}
