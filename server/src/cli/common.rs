//! Options and input that several commands share.

use std::fs::File;
use std::io::{self, Read};
use std::net::{SocketAddr, ToSocketAddrs};
use std::path::{Path, PathBuf};

use anyhow::Context;
use lifepool_engine::Pattern;
use lifepool_protocol::limits::MAX_SIDE;

#[derive(clap::Args)]
pub(super) struct Data {
    /// The folder that holds the worlds [default: lifepool in the platform's data folder]
    #[arg(long, env = "LIFEPOOL_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Data {
    pub(super) fn folder(self) -> anyhow::Result<PathBuf> {
        let usual = || Some(dirs::data_local_dir()?.join("lifepool"));
        self.data.or_else(usual).context("This user has no data folder. Name one with --data.")
    }
}

#[derive(clap::Args)]
pub(super) struct Listen {
    /// The server's address. 0.0.0.0:7878 lets the local network in
    #[arg(long, env = "LIFEPOOL_LISTEN", default_value = "127.0.0.1:7878")]
    #[arg(value_name = "ADDR", value_parser = socket_address)]
    pub(super) listen: SocketAddr,
}

fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    address.ok_or_else(|| "give a host and a port, such as 127.0.0.1:7878".into())
}

/// Where this machine reaches a server that listens at `address`.
pub(super) fn local(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(std::net::Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(std::net::Ipv6Addr::LOCALHOST.into()),
    }
    address
}

/// A file, or standard input for `-`.
pub(super) fn read(path: &Path) -> anyhow::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let source: io::Result<Box<dyn Read>> = match path.to_str() {
        Some("-") => Ok(Box::new(io::stdin())),
        _ => File::open(path).map(|file| Box::new(file) as _),
    };
    // The readers refuse a file that is longer than their limit.
    let most = Pattern::max_file_bytes(MAX_SIDE) as u64 + 1;
    source
        .and_then(|source| source.take(most).read_to_end(&mut bytes))
        .with_context(|| format!("Cannot read {}", path.display()))?;
    Ok(bytes)
}
