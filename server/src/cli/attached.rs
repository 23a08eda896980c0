//! `serve --attached`: the conversation with the program that has started this server.
//!
//! The system closes standard input however that program ends, so no server is left behind.

use std::io::{self, Write};
use std::net::SocketAddr;

use serde_json::{Value, json};
use tokio::net::TcpListener;
use tokio::sync::mpsc;

use super::network::{bind, explain, network_addresses};

/// It is never stored, so the key that the data folder has stays valid for other runs.
pub(super) fn new_admin_key() -> anyhow::Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

/// Returns when standard input closes. The server takes what is sent to `listeners`.
pub(super) async fn converse(
    address: SocketAddr,
    admin_key: String,
    listeners: mpsc::Sender<TcpListener>,
) {
    say(&json!({"address": super::common::local(address).to_string(), "admin_key": admin_key}));
    let (sender, mut lines) = mpsc::channel(1);
    std::thread::spawn(move || {
        io::stdin().lines().map_while(Result::ok).try_for_each(|line| sender.blocking_send(line))
    });
    let mut bound = vec![address];
    while let Some(line) = lines.recv().await {
        say(&match line.trim() {
            "invite" => invite(address, &mut bound, &listeners).await,
            _ => json!({"error": "The only command is invite."}),
        });
    }
}

/// A machine that has changed networks since the last time gets its new addresses too.
async fn invite(
    first: SocketAddr,
    bound: &mut Vec<SocketAddr>,
    listeners: &mpsc::Sender<TcpListener>,
) -> Value {
    let (mut invited, mut failure) = (Vec::new(), None);
    for address in network_addresses().into_iter().map(|ip| SocketAddr::new(ip, first.port())) {
        if !first.ip().is_unspecified() && !bound.contains(&address) {
            match bind(address) {
                Ok(listener) => _ = listeners.send(listener).await,
                Err(error) => {
                    failure = Some(explain(&error, address));
                    continue;
                }
            }
            bound.push(address);
        }
        invited.push(address);
    }
    match failure {
        Some(why) if invited.is_empty() => json!({"error": why.to_string()}),
        _ => json!({"invited": invited}),
    }
}

fn say(line: &Value) {
    // If nobody reads it, standard input is about to close.
    _ = writeln!(io::stdout(), "{line}");
}
