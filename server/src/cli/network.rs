//! This machine's addresses, and listening on one.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, SocketAddr};

use anyhow::anyhow;
use tokio::net::{TcpListener, TcpSocket};

/// A class that joins at once overflows the usual 128.
const BACKLOG: u32 = 4096;

pub(super) fn bind(address: SocketAddr) -> io::Result<TcpListener> {
    let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
    if address.is_ipv6() {
        // So that [::] takes IPv4 too, whatever the system's default.
        socket2::SockRef::from(&socket).set_only_v6(false)?;
    }
    // On Windows this would let two servers share the port.
    socket.set_reuseaddr(cfg!(unix))?;
    socket.bind(address)?;
    socket.listen(BACKLOG)
}

pub(super) fn explain(error: &io::Error, address: SocketAddr) -> anyhow::Error {
    let port = address.port();
    let other = SocketAddr::new(address.ip(), port.checked_add(1).unwrap_or(7878));
    match error.kind() {
        ErrorKind::AddrInUse => anyhow!(
            "Port {port} is already in use, perhaps by another Lifepool. Stop that program, or \
             choose another port with --listen {other}"
        ),
        ErrorKind::AddrNotAvailable => {
            anyhow!("{} is not an address of this machine.", address.ip())
        }
        _ => anyhow!("Cannot listen on {address}: {error}"),
    }
}

pub(super) fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|interface| !interface.is_loopback() && interface.is_oper_up());
    usable.map(|interface| interface.ip()).filter(IpAddr::is_ipv4).collect()
}
