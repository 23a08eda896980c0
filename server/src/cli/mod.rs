//! A module for each command.

pub(crate) mod backup;
mod config_file;
pub(crate) mod health;
mod output;
pub(crate) mod run;
pub(crate) mod serve;
mod serve_options;

use std::net::{SocketAddr, ToSocketAddrs};
use std::path::PathBuf;

use anyhow::Context;

#[derive(clap::Args)]
struct Data {
    /// The folder that holds the worlds [default: lifepool in the platform's data folder]
    #[arg(long, env = "LIFEPOOL_DATA", value_name = "DIR")]
    data: Option<PathBuf>,
}

impl Data {
    fn folder(self) -> anyhow::Result<PathBuf> {
        let usual = || Some(dirs::data_local_dir()?.join("lifepool"));
        self.data.or_else(usual).context("This user has no data folder. Name one with --data.")
    }
}

#[derive(clap::Args)]
struct Listen {
    /// The server's address. 0.0.0.0:7878 lets the local network in
    #[arg(long, env = "LIFEPOOL_LISTEN", default_value = "127.0.0.1:7878")]
    #[arg(value_name = "ADDR", value_parser = socket_address)]
    listen: SocketAddr,
}

fn socket_address(text: &str) -> Result<SocketAddr, String> {
    let address = text.to_socket_addrs().ok().and_then(|all| all.min_by_key(SocketAddr::is_ipv6));
    address.ok_or_else(|| "give a host and a port, such as 127.0.0.1:7878".into())
}

/// Where this machine reaches a server that listens at `address`.
fn local(mut address: SocketAddr) -> SocketAddr {
    match address {
        _ if !address.ip().is_unspecified() => {}
        SocketAddr::V4(_) => address.set_ip(std::net::Ipv4Addr::LOCALHOST.into()),
        SocketAddr::V6(_) => address.set_ip(std::net::Ipv6Addr::LOCALHOST.into()),
    }
    address
}
