//! `lifepool serve`.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::net::{IpAddr, SocketAddr};
use std::path::Path;

use anyhow::anyhow;
use lifepool::{Config, Server};
use tokio::net::{TcpListener, TcpSocket};
use tracing_subscriber::EnvFilter;

use super::serve_options::LogFormat;
pub(crate) use super::serve_options::Options;

/// A class that joins at once overflows the usual 128.
const BACKLOG: u32 = 4096;
/// For the database, the log and connections that are being refused.
const SPARE_FILES: u64 = 128;
const FEW_CONNECTIONS: u32 = 4000;

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    let (mut config, address, log_format) = options.with_file()?.resolve()?;
    start_logging(log_format);
    // A socket that is relayed to another node takes two.
    let files_each = 1 + u64::from(config.database.is_some());
    fit_to_open_files(&mut config.limits.max_connections, files_each);
    let runtime = tokio::runtime::Runtime::new()?;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    runtime.spawn(super::heap::keep_trimming());
    let outcome = runtime.block_on(serve(config, address));
    // Everything is saved by now, and a replay for a request that is gone is not worth waiting for.
    runtime.shutdown_background();
    outcome
}

fn start_logging(format: LogFormat) {
    let log = tracing_subscriber::fmt()
        .with_env_filter(
            EnvFilter::builder()
                .with_default_directive(tracing::Level::INFO.into())
                .from_env_lossy()
                .add_directive(
                    // At lower levels it writes out whole messages, and a hello holds a key.
                    "tungstenite=info".parse().unwrap_or_default(),
                ),
        )
        .with_ansi(io::stderr().is_terminal())
        .with_writer(io::stderr)
        // That would panic when the log's disk is full, in whichever thread was logging.
        .log_internal_errors(false);
    match format {
        LogFormat::Text => log.init(),
        LogFormat::Json => log.json().flatten_event(true).init(),
    }
}

/// Asks the system for enough open files, and lets in no more connections than it gives.
fn fit_to_open_files(connections: &mut u32, files_each: u64) {
    let wanted = u64::from(*connections) * files_each + SPARE_FILES;
    if let Some(given) = rlimit::increase_nofile_limit(wanted).ok().filter(|given| *given < wanted)
    {
        *connections = (given.saturating_sub(SPARE_FILES) / files_each).max(1) as u32;
        if *connections < FEW_CONNECTIONS {
            tracing::warn!(
                "the system allows {given} open files, so max-connections is {connections}"
            );
        }
    }
}

async fn serve(config: Config, address: SocketAddr) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let listener = bind(address).map_err(|error| explain(&error, address))?;
    let folder = if config.database.is_some() {
        "PostgreSQL".into()
    } else {
        config.data.display().to_string()
    };
    let address = listener.local_addr()?;
    let server = Server::open(config).await?;
    let mut text = greeting(address, &server.front_door(), &folder);
    if let Some(key) = server.new_admin_key() {
        let here = super::common::local(address);
        text += &format!(
            "\nThis link holds the admin key, and is shown only once. Keep it to yourself.\n  Admin:       http://{here}/admin#key={key}\n"
        );
    }
    // A closed standard output is no reason not to serve.
    _ = io::stdout().write_all(text.as_bytes());
    tracing::info!(%address, "serving");
    server.serve(listener, stop).await?;
    tracing::info!("stopped, with everything saved");
    Ok(())
}

fn bind(address: SocketAddr) -> io::Result<TcpListener> {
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

fn explain(error: &io::Error, address: SocketAddr) -> anyhow::Error {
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

fn greeting(address: SocketAddr, front_door: &str, folder: &str) -> String {
    let (here, port) = (super::common::local(address), address.port());
    let mut text = format!(
        "Lifepool is running, and keeps its worlds in {folder}. Ctrl-C stops it.\n\n  \
         Play:        http://{here}{front_door}\n  \
         All worlds:  http://{here}/\n"
    );
    if address.ip().is_loopback() {
        return text
            + &format!(
                "\nOnly this computer can join. To let your local network in, start it with\n\
                 --listen 0.0.0.0:{port} (from a checkout: cargo run --release -- --listen 0.0.0.0:{port})\n"
            );
    }
    if ["/.dockerenv", "/run/.containerenv"].iter().any(|mark| Path::new(mark).exists()) {
        text += "\nIn a container, friends may need the address and port of its host instead of:\n";
    }
    let public =
        if address.ip().is_unspecified() { network_addresses() } else { vec![address.ip()] };
    for ip in &public {
        text += &format!("  For friends: http://{}{front_door}\n", SocketAddr::new(*ip, port));
    }
    if public.is_empty() {
        text += "\nThis computer is on no network, so there is no address for friends yet.\n";
    }
    text
}

fn network_addresses() -> Vec<IpAddr> {
    let interfaces = if_addrs::get_if_addrs().unwrap_or_default().into_iter();
    let usable = interfaces.filter(|interface| !interface.is_loopback() && interface.is_oper_up());
    usable.map(|interface| interface.ip()).filter(IpAddr::is_ipv4).collect()
}

/// The handlers are in place when this returns, so no signal is missed while the server starts.
#[cfg(unix)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};
    // Unhandled, a limit on file sizes would kill the server, rather than fail a write.
    drop(signal(SignalKind::from_raw(libc::SIGXFSZ))?);
    let (mut interrupt, mut terminate) =
        (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn stop_signal() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_c()?;
    Ok(async move { _ = interrupt.recv().await })
}
