//! What a second node and a shared database cost, and how soon a world is back without its owner.

#[path = "../../tests/server/support/postgres.rs"]
#[allow(clippy::unwrap_used)]
mod postgres;

use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use lifepool_client::protocol::{Event, Paint, Request};
use lifepool_client::{Update, load};
use serde_json::json;

use crate::percentile;
use crate::process::Server;
use postgres::Postgres;

const SPAN: Duration = Duration::from_secs(10);

fn node(database: &Postgres) -> Result<Server> {
    Server::with(&["--exempt", "127.0.0.1", "--database", &database.url()])
}

/// The node that is visited first becomes its owner.
async fn world_on(node: &Server) -> Result<String> {
    let id = node.create(json!({"scene": "commons", "speed": 30}), None).await?;
    node.join(&id, &[]).await.map(|_| id)
}

pub(crate) async fn run() -> Result<()> {
    let scratch = tempfile::tempdir()?;
    let database = Postgres::start_in(scratch.path());
    for signal in ["TERM", "KILL"] {
        hand_over(&database, signal).await?;
    }
    let (owner, other) = (node(&database)?, node(&database)?);
    hop(&owner, &other).await?;
    writes(&database, &owner).await
}

async fn hand_over(database: &Postgres, signal: &str) -> Result<()> {
    let mut times = Vec::new();
    for _ in 0..3 {
        database.sql(
            "DO $$ BEGIN DELETE FROM lifepool_nodes; EXCEPTION WHEN undefined_table THEN END $$",
        );
        let owner = node(database)?;
        let (id, other) = (world_on(&owner).await?, node(database)?);
        let (mut player, start) = (other.join(&id, &[]).await?, Instant::now());
        Command::new("kill")
            .args([format!("-{signal}"), owner.process.0.id().to_string()])
            .status()?;
        while player.next().await? != Update::Reconnected {}
        player.apply(Paint::builder().species(4).points([[1, 1]]).build()).await?;
        times.push(start.elapsed());
    }
    println!("from SIG{signal} until a stroke is applied elsewhere: {times:.2?}");
    Ok(())
}

async fn hop(owner: &Server, other: &Server) -> Result<()> {
    let id = world_on(owner).await?;
    for (way, node) in [("direct", owner), ("relayed", other)] {
        let (mut session, mut pings, mut requests) =
            (node.join(&id, &[]).await?, Vec::new(), Vec::new());
        for _ in 0..500 {
            let start = Instant::now();
            session.send(&Request::Ping).await?;
            while session.next().await? != Update::Event(Event::Pong) {}
            pings.push(start.elapsed());
            let start = Instant::now();
            node.peek(&id).await?;
            requests.push(start.elapsed());
        }
        let (ping, request) = (percentile(&mut pings, 50), percentile(&mut requests, 50));
        println!("{way}: a socket's round trip {ping:.2?}, an HTTP request {request:.2?}");
    }
    let mut before = [Duration::ZERO; 2];
    let cpu = || [owner, other].map(|node| node.process.cpu_time());
    let report = load::run(other.url(&id)?, [500, 0], SPAN, || before = cpu()).await?;
    // The crowd stays a second longer than it counts.
    let frames = report.frames as f64 * (1.0 + 1.0 / SPAN.as_secs_f64());
    let [own, relay] = [0, 1].map(|at| (cpu()[at] - before[at]).div_f64(frames));
    println!("a frame to one of 500: {own:.1?} on the owner, and {relay:.1?} on the relay");
    Ok(())
}

async fn writes(database: &Postgres, node: &Server) -> Result<()> {
    const WORLDS: usize = 20;
    let counters = || -> Result<[f64; 2]> {
        let row = database.sql("SELECT txid_current(), pg_current_wal_lsn() - '0/0'");
        let (transactions, log) = row.split_once('|').unwrap_or_default();
        Ok([transactions.parse()?, log.parse()?])
    };
    let ids = try_join_all((0..WORLDS).map(|_| world_on(node))).await?;
    for painters in [0, 1, 5] {
        let crowds = ids.iter().map(async |id| {
            anyhow::Ok(load::run(node.url(id)?, [1, painters], SPAN, || ()).await?)
        });
        let before = counters()?;
        try_join_all(crowds).await?;
        let after = counters()?;
        let [transactions, log] =
            [0, 1].map(|at| (after[at] - before[at]) / SPAN.as_secs_f64() / WORLDS as f64);
        println!(
            "each of {WORLDS} running worlds with {painters} painting: {transactions:.1} transactions and {:.1} KB of log a second",
            log / 1e3
        );
    }
    Ok(())
}
