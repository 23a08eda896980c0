//! `lifepool serve`.

use std::io::{self, IsTerminal, Write};
use std::net::SocketAddr;
use std::path::Path;

use lifepool::{Config, Server};
use tracing_subscriber::EnvFilter;

use super::attached;
use super::network::{bind, explain, network_addresses};
use super::serve_options::LogFormat;
pub(crate) use super::serve_options::Options;

/// For the database, the log and connections that are being refused.
const SPARE_FILES: u64 = 128;
const FEW_CONNECTIONS: u32 = 4000;

pub(crate) fn main(options: Options) -> anyhow::Result<()> {
    let options = options.with_file()?;
    let is_attached = options.attached;
    let (mut config, address, log_format) = options.resolve()?;
    if is_attached && config.admin_key.is_none() {
        config.admin_key = Some(attached::new_admin_key()?);
    }
    start_logging(log_format);
    // A socket that is relayed to another node takes two.
    let files_each = 1 + u64::from(config.database.is_some());
    fit_to_open_files(&mut config.limits.max_connections, files_each);
    let runtime = tokio::runtime::Runtime::new()?;
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    runtime.spawn(super::heap::keep_trimming());
    let outcome = runtime.block_on(serve(config, address, is_attached));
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

async fn serve(config: Config, address: SocketAddr, is_attached: bool) -> anyhow::Result<()> {
    let stop = stop_signal()?;
    let listener = bind(address).map_err(|error| explain(&error, address))?;
    let folder = if config.database.is_some() {
        "PostgreSQL".into()
    } else {
        config.data.display().to_string()
    };
    let (address, admin_key) = (listener.local_addr()?, config.admin_key.clone());
    let server = Server::open(config).await?;
    tracing::info!(%address, "serving");
    if let Some(key) = admin_key.filter(|_| is_attached) {
        let conversation = attached::converse(address, key, server.more_listeners());
        let stop = async {
            tokio::select! {
                () = stop => {}
                () = conversation => {}
            }
        };
        server.serve(listener, stop).await?;
    } else {
        let mut text = greeting(address, &server.front_door(), &folder);
        if let Some(key) = server.new_admin_key() {
            let here = super::common::local(address);
            text += &format!(
                "\nThis link holds the admin key, and is shown only once. Keep it to yourself.\n  Admin:       http://{here}/admin#key={key}\n"
            );
        }
        // A closed standard output is no reason not to serve.
        _ = io::stdout().write_all(text.as_bytes());
        server.serve(listener, stop).await?;
    }
    tracing::info!("stopped, with everything saved");
    Ok(())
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
