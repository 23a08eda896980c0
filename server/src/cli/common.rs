//! Addresses and input that several commands share.

use std::fs::File;
use std::io::{self, Read};
use std::net::SocketAddr;
use std::path::Path;

use anyhow::Context;
use lifepool_engine::Pattern;
use lifepool_protocol::limits::MAX_SIDE;

/// Where this machine reaches a server that listens at `address`.
pub(super) fn local(mut address: SocketAddr) -> SocketAddr {
    if address.ip().is_unspecified() {
        address.set_ip(std::net::Ipv4Addr::LOCALHOST.into());
    }
    address
}

/// A file, or standard input for `-`.
pub(super) fn open(path: &Path) -> anyhow::Result<Box<dyn Read>> {
    Ok(match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).with_context(|| format!("Cannot read {}", path.display()))?),
    })
}

pub(super) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    // The readers refuse a file that is longer than their limit.
    let (mut bytes, most) = (Vec::new(), Pattern::max_file_bytes(MAX_SIDE) as u64 + 1);
    open(path)?
        .take(most)
        .read_to_end(&mut bytes)
        .with_context(|| format!("Cannot read {}", path.display()))?;
    Ok(bytes)
}
