//! `lifepool health`, for an image that has no other HTTP client.

use std::io::{Read, Write};
use std::net::TcpStream;
use std::time::Duration;

use anyhow::{Context, ensure};

const TIMEOUT: Duration = Duration::from_secs(3);

#[derive(clap::Args)]
#[group(skip)]
pub(crate) struct Options {
    #[command(flatten)]
    settings: super::serve_options::ServerSettings,
    /// The server's address [default: the one that `serve` would use]
    #[arg(long, value_name = "ADDR")]
    listen: Option<String>,
}

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    let (_, address, _) = options.settings.with([("--listen", options.listen.map(Into::into))])?;
    let address = super::common::local(address);
    let ask = || {
        let mut socket = TcpStream::connect_timeout(&address, TIMEOUT)?;
        socket.set_read_timeout(Some(TIMEOUT))?;
        socket.write_all(b"GET /healthz HTTP/1.0\r\n\r\n")?;
        std::io::read_to_string(socket.take(64 * 1024))
    };
    let response = ask().with_context(|| format!("No server answers at {address}"))?;
    let body = response.split_once("\r\n\r\n").map_or("", |(_, body)| body);
    ensure!(response.split(' ').nth(1) == Some("200"), "The server is not healthy: {body}");
    Ok(())
}
