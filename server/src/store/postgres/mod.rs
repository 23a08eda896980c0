//! The store in PostgreSQL, which several nodes share. All calls block.

mod certificates;
mod connection_url;
mod database;
mod leases;
mod listings;
mod lobby;
mod params;
mod pool;
mod records;
mod statements;
mod tls;

pub(crate) use database::{NodeId, Postgres};
pub(crate) use leases::{NodeRecord, Ownership};
pub(crate) use listings::Listing;
pub(crate) use lobby::{NamedWorld, WorldFilter, sort_name};
