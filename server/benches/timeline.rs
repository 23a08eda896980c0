//! How long saving and the deepest undo take, through a real server and its disk.
//!
//! `cargo bench --bench timeline`. Set `TMPDIR` to choose the disk.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use lifepool::{Config, Server};
use lifepool_client::protocol::{Created, Intent, Paint};
use lifepool_client::{Identity, Session};
use serde_json::json;
use tokio::net::TcpListener;

/// The furthest that undo reaches.
const HORIZON: u32 = 12_000;

#[tokio::main]
async fn main() -> Result<()> {
    let (data, listener) = (tempfile::tempdir()?, TcpListener::bind("127.0.0.1:0").await?);
    let base = format!("http://{}", listener.local_addr()?);
    tokio::spawn(
        Server::open(Config::new(data.path())).await?.serve(listener, std::future::pending()),
    );

    for painters in [1, 40] {
        let world = fork(&base, "commons").await?;
        let mut waits =
            try_join_all((0..painters).map(|row| time_saving(&world, row))).await?.concat();
        waits.sort();
        let at = |percent: usize| waits[waits.len() * percent / 100];
        println!("edit to saved, {painters} painting: median {:.0?}, p95 {:.0?}", at(50), at(95));
    }
    for (name, starter, breakwater) in [("commons", "commons", 4), ("sea full of surf", "tides", 6)]
    {
        let mut times = Vec::new();
        for _ in 0..5 {
            times.push(time_deepest_undo(&fork(&base, starter).await?, breakwater).await?);
        }
        times.sort();
        println!("deepest undo, {name}: median {:.0?}, worst {:.0?}", times[2], times[4]);
    }
    Ok(())
}

async fn fork(base: &str, starter: &str) -> Result<String> {
    let request = reqwest::Client::builder()
        .no_proxy()
        .build()?
        .post(format!("{base}/api/worlds/{starter}/fork"));
    let created: Created = request.json(&json!({})).send().await?.json().await?;
    Ok(format!("{base}/w/{}", created.id))
}

fn dot(species: u8, x: i32, y: i32) -> Paint {
    Paint::builder().species(species).points([[x, y]]).size(3).build()
}

async fn time_saving(world: &str, row: i32) -> Result<Vec<Duration>> {
    let mut session = Session::join(world.parse()?, Identity::default()).await?;
    let mut waits = Vec::new();
    for x in 0..190 {
        let start = Instant::now();
        session.submit(dot(1, x, row)).await?;
        session.until(Session::is_saved).await?;
        waits.push(start.elapsed());
    }
    Ok(waits)
}

/// Another player first scatters `species`, which keeps the world as busy with the undone edit as
/// without it. The world has a long past by then, so the checkpoints are as thin as they get.
async fn time_deepest_undo(world: &str, species: u8) -> Result<Duration> {
    let mut other = Session::join(world.parse()?, Identity::default()).await?;
    other.apply(Intent::Pause { paused: true }).await?;
    for x in (0..190).step_by(7) {
        other.apply(dot(species, x, 54)).await?;
    }
    other.apply(Intent::Step { generations: HORIZON + fastrand::u32(..HORIZON) }).await?;

    let mut session = Session::join(world.parse()?, Identity::default()).await?;
    session.apply(dot(1, 90, 50)).await?;
    session.apply(Intent::Step { generations: HORIZON }).await?;
    let start = Instant::now();
    session.apply(Intent::Undo).await?;
    Ok(start.elapsed())
}
