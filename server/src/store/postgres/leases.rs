//! Which nodes are alive, and which of them owns a world.

use std::net::{IpAddr, ToSocketAddrs, UdpSocket};
use std::time::Duration;

use lifepool_protocol::{Refusal, WorldStatus};
use tokio_postgres::Row;

use super::database::{NodeId, Postgres, unavailable};
use super::listings::{format_in, status_in};
use super::params::params;
use super::pool::{Outcome, QUICK};
use crate::store::record::{FORMAT, SERVER};

/// A node, as the others know it.
#[derive(Clone)]
pub(crate) struct NodeRecord {
    pub(crate) id: NodeId,
    pub(crate) address: String,
    /// What another node shows to this one, and what this one answers.
    pub(crate) password: String,
    pub(crate) countersign: String,
    /// The newest that it reads.
    pub(crate) format: usize,
    pub(crate) load: Option<Vec<u8>>,
}

pub(crate) struct Ownership {
    pub(crate) owner: Option<NodeId>,
    pub(crate) status: Option<WorldStatus>,
    pub(crate) format: usize,
}

fn node_in(row: &Row) -> Outcome<NodeRecord> {
    Ok(NodeRecord {
        id: row.try_get("id")?,
        address: row.try_get("address")?,
        password: row.try_get("password")?,
        countersign: row.try_get("countersign")?,
        format: format_in(row)?,
        load: row.try_get("vitals")?,
    })
}

impl Postgres {
    /// The address that the database sees this node come from. If that is a pooler's, it is the one
    /// from which this machine reaches the pooler.
    pub(crate) fn own_ip(&self) -> Result<Option<IpAddr>, Refusal> {
        let read = |row: &Row| Ok([row.try_get::<_, Option<IpAddr>>(0)?, row.try_get(1)?]);
        let [seen, database] = self
            .rows("SELECT inet_client_addr(), inet_server_addr()", &[], read)?
            .pop()
            .unwrap_or_default();
        let peers = Vec::from_iter(
            self.pool.peer.iter().flat_map(ToSocketAddrs::to_socket_addrs).flatten(),
        );
        let is_pooler = |ip: &IpAddr| {
            ip.is_loopback() || Some(*ip) == database || peers.iter().any(|it| it.ip() == *ip)
        };
        let route = || {
            let peer = peers.iter().min_by_key(|peer| peer.is_ipv6())?;
            let socket =
                UdpSocket::bind(if peer.is_ipv4() { "0.0.0.0:0" } else { "[::]:0" }).ok()?;
            // This only looks the route up, and sends nothing.
            socket.connect(peer).and_then(|()| socket.local_addr()).ok().map(|own| own.ip())
        };
        Ok(seen.filter(|ip| !is_pooler(ip)).or_else(route))
    }

    pub(crate) fn enrol(
        &self,
        address: &str,
        [password, countersign]: [String; 2],
        lease: Duration,
    ) -> Result<NodeRecord, Refusal> {
        let insert = "INSERT INTO lifepool_nodes (address, password, countersign, format, expires)
            VALUES ($1, $2, $3, $5, clock_timestamp() + make_interval(secs => $4)) RETURNING *";
        let node = self.lease_pool.run(QUICK, async |client| {
            let (seconds, format) = (lease.as_secs_f64(), FORMAT as i32);
            node_in(
                &client
                    .query_typed_one(
                        insert,
                        params![address, password, countersign, seconds, format],
                    )
                    .await?,
            )
        });
        node.map_err(unavailable)
    }

    /// False if the lease has run out, which is for good.
    pub(crate) fn renew(
        &self,
        node: NodeId,
        lease: Duration,
        [load, report]: [&[u8]; 2],
    ) -> Result<bool, Refusal> {
        let update = "UPDATE lifepool_nodes
            SET (expires, vitals, report) = (clock_timestamp() + make_interval(secs => $2), $3, $4)
            WHERE id = $1 AND expires > clock_timestamp()";
        let rows = self.lease_pool.run(QUICK, async |client| {
            Ok(client
                .execute_typed(update, params![node, lease.as_secs_f64(), load, report])
                .await?)
        });
        Ok(rows.map_err(unavailable)? == 1)
    }

    /// Frees its worlds at once.
    pub(crate) fn resign(&self, node: NodeId) -> Result<(), Refusal> {
        self.rows("DELETE FROM lifepool_nodes WHERE id = $1", params![node], |_| Ok(())).map(drop)
    }

    /// Frees the worlds of those whose lease has run out, and gives the others.
    pub(crate) fn living_nodes(&self) -> Result<Vec<NodeRecord>, Refusal> {
        self.rows(
            "DELETE FROM lifepool_nodes WHERE expires <= clock_timestamp()",
            &[],
            |_| Ok(()),
        )?;
        self.rows(
            "SELECT id, address, password, countersign, format, vitals FROM lifepool_nodes",
            &[],
            node_in,
        )
    }

    /// The id and the address of each node whose lease ends within `left`.
    pub(crate) fn overdue_nodes(&self, left: Duration) -> Result<Vec<(NodeId, String)>, Refusal> {
        let query = "SELECT id, address FROM lifepool_nodes
            WHERE expires < clock_timestamp() + make_interval(secs => $1)";
        self.rows(query, params![left.as_secs_f64()], |row| Ok((row.try_get(0)?, row.try_get(1)?)))
    }

    /// Frees its worlds at once, if it is still overdue. Returns whether it was.
    pub(crate) fn end_lease(&self, node: NodeId, left: Duration) -> Result<bool, Refusal> {
        let delete = "DELETE FROM lifepool_nodes
            WHERE id = $1 AND expires < clock_timestamp() + make_interval(secs => $2) RETURNING id";
        Ok(!self.rows(delete, params![node, left.as_secs_f64()], |_| Ok(()))?.is_empty())
    }

    /// Its address. This works in every format.
    pub(crate) fn any_living_node(&self) -> Result<Option<String>, Refusal> {
        let query = "SELECT address FROM lifepool_nodes WHERE expires > clock_timestamp()";
        Ok(self.rows(query, &[], |row| Ok(row.try_get(0)?))?.pop())
    }

    /// What each node said of its worlds when it last renewed.
    pub(crate) fn reports(&self) -> Result<Vec<Vec<u8>>, Refusal> {
        let query = "SELECT report FROM lifepool_nodes WHERE report IS NOT NULL ORDER BY id";
        self.rows(query, &[], |row| Ok(row.try_get(0)?))
    }

    /// Nothing if there is no such world.
    pub(crate) fn ownership(&self, world: &str) -> Result<Option<Ownership>, Refusal> {
        let query = "SELECT node, status, format FROM lifepool_worlds WHERE id = $1 AND id <> $2";
        let read = |row: &Row| {
            Ok(Ownership {
                owner: row.try_get("node")?,
                status: status_in(row)?,
                format: format_in(row)?,
            })
        };
        Ok(self.rows(query, params![world, SERVER], read)?.pop())
    }

    /// Gives the new epoch, unless another node owns the world. It waits for a commit under way.
    pub(crate) fn claim(&self, world: &str, node: NodeId) -> Result<Option<i64>, Refusal> {
        let update = "UPDATE lifepool_worlds SET node = $2, epoch = epoch + 1
            WHERE id = $1 AND (node IS NULL OR node = $2) RETURNING epoch";
        Ok(self.rows(update, params![world, node], |row| Ok(row.try_get(0)?))?.pop())
    }

    /// Frees each world whose epoch is still the one given.
    pub(crate) fn release(&self, leases: Vec<(String, i64)>) -> Result<(), Refusal> {
        let update = "UPDATE lifepool_worlds SET node = NULL
            WHERE (id, epoch) IN (SELECT * FROM unnest($1::text[], $2::bigint[]))";
        let (worlds, epochs): (Vec<_>, Vec<_>) = leases.into_iter().unzip();
        self.rows(update, params![worlds, epochs], |_| Ok(())).map(drop)
    }
}
