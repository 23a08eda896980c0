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
        let world = create(&base, "commons").await?;
        let mut waits =
            try_join_all((0..painters).map(|row| time_saving(&world, row))).await?.concat();
        waits.sort();
        let at = |percent: usize| waits[waits.len() * percent / 100];
        println!("edit to saved, {painters} painting: median {:.0?}, p95 {:.0?}", at(50), at(95));
    }
    // The second is surf from edge to edge, with chance rolls in every tile.
    for scene in ["commons", "spirals"] {
        let mut times = Vec::new();
        for _ in 0..5 {
            times.push(time_deepest_undo(&create(&base, scene).await?).await?);
        }
        times.sort();
        println!("deepest undo, {scene}: median {:.0?}, worst {:.0?}", times[2], times[4]);
    }
    Ok(())
}

async fn create(base: &str, scene: &str) -> Result<String> {
    let request = reqwest::Client::builder().no_proxy().build()?.post(format!("{base}/api/worlds"));
    let created: Created = request.json(&json!({"scene": scene})).send().await?.json().await?;
    Ok(format!("{base}/w/{}", created.id))
}

fn dot(x: i32, y: i32) -> Paint {
    Paint::builder().species(1).points([[x, y]]).size(3).build()
}

async fn time_saving(world: &str, row: i32) -> Result<Vec<Duration>> {
    let mut session = Session::join(world.parse()?, Identity::default()).await?;
    let mut waits = Vec::new();
    for x in 0..190 {
        let start = Instant::now();
        session.submit(dot(x, row)).await?;
        session.until(Session::is_saved).await?;
        waits.push(start.elapsed());
    }
    Ok(waits)
}

/// The world has a long past first, so that its checkpoints are as thin as they get.
async fn time_deepest_undo(world: &str) -> Result<Duration> {
    let mut session = Session::join(world.parse()?, Identity::default()).await?;
    session.apply(Intent::Pause { paused: true }).await?;
    session.apply(Intent::Step { generations: HORIZON + fastrand::u32(..HORIZON) }).await?;
    session.apply(dot(90, 50)).await?;
    session.apply(Intent::Step { generations: HORIZON }).await?;
    let start = Instant::now();
    session.apply(Intent::Undo).await?;
    Ok(start.elapsed())
}
