//! The least that a broadcast over tokio-tungstenite can cost: one message to all, 30 times a second.

use std::process::Command;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};
use std::time::Duration;

use anyhow::Result;
use bytes::Bytes;
use futures_util::{SinkExt, StreamExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::broadcast;
use tokio::task::JoinSet;
use tokio_tungstenite::tungstenite::protocol::WebSocketConfig;
use tokio_tungstenite::{accept_async_with_config, connect_async_with_config};

use crate::process::Process;

/// The argument that makes this program such a server.
pub(crate) const COMMAND: &str = "serve-bare";

fn config() -> Option<WebSocketConfig> {
    Some(WebSocketConfig::default().read_buffer_size(4096))
}

pub(crate) fn serve(bytes: usize) -> Result<()> {
    let runtime = tokio::runtime::Runtime::new()?;
    _ = std::thread::spawn(move || runtime.block_on(runtime.spawn(broadcast(bytes)))).join();
    Ok(())
}

async fn broadcast(bytes: usize) -> Result<()> {
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    println!("ws://{}/", listener.local_addr()?);
    let (everyone, mut ticks) =
        (broadcast::Sender::new(64), tokio::time::interval(Duration::from_secs(1) / 30));
    loop {
        tokio::select! {
            _ = ticks.tick() => drop(everyone.send(Bytes::from(vec![7; bytes]))),
            accepted = listener.accept() => drop(tokio::spawn(attend(accepted?.0, everyone.subscribe()))),
        }
    }
}

async fn attend(socket: TcpStream, mut messages: broadcast::Receiver<Bytes>) -> Result<()> {
    socket.set_nodelay(true)?;
    let mut socket = accept_async_with_config(socket, config()).await?;
    loop {
        tokio::select! {
            message = messages.recv() => socket.send(message?.into()).await?,
            None = socket.next() => return Ok(()),
        }
    }
}

pub(crate) async fn cpu_per_message(bytes: u64, clients: u32, span: Duration) -> Result<Duration> {
    let mut command = Command::new(std::env::current_exe()?);
    let (server, host) = Process::listening(command.args([COMMAND, &bytes.to_string()]))?;
    let (mut readers, received) = (JoinSet::new(), Arc::<AtomicU32>::default());
    for _ in 0..clients {
        let (socket, _) =
            connect_async_with_config(format!("ws://{host}/"), config(), true).await?;
        let received = received.clone();
        readers.spawn(
            socket.for_each(move |_| std::future::ready(_ = received.fetch_add(1, Relaxed))),
        );
    }
    let before = (server.cpu_time(), received.load(Relaxed));
    tokio::time::sleep(span).await;
    Ok((server.cpu_time() - before.0) / (received.load(Relaxed) - before.1))
}
