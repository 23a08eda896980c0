//! How long saving and the deepest undo take, through a real server and its disk.

use std::time::{Duration, Instant};

use anyhow::Result;
use futures_util::future::try_join_all;
use lifepool_client::protocol::{Intent, Paint};
use lifepool_client::{Identity, Session, WorldUrl};
use serde_json::json;

use crate::percentile;
use crate::process::Server;

/// The furthest that undo reaches.
const HORIZON: u32 = 12_000;

pub(crate) async fn run() -> Result<()> {
    let server = Server::without_limits()?;
    let create = async |scene| server.url(&server.create(json!({"scene": scene}), None).await?);
    for painters in [1, 40] {
        let world = create("commons").await?;
        let mut waits =
            try_join_all((0..painters).map(|row| time_saving(&world, row))).await?.concat();
        let mut at = |percent| percentile(&mut waits, percent);
        println!("edit to saved, {painters} painting: median {:.0?}, p95 {:.0?}", at(50), at(95));
    }
    // The second is surf from edge to edge, with chance rolls in every tile.
    for scene in ["commons", "spirals"] {
        let mut times = Vec::new();
        for _ in 0..5 {
            times.push(time_deepest_undo(&create(scene).await?).await?);
        }
        times.sort();
        println!("deepest undo, {scene}: median {:.0?}, worst {:.0?}", times[2], times[4]);
    }
    Ok(())
}

fn dot(x: i32, y: i32) -> Paint {
    Paint::builder().species(1).points([[x, y]]).size(3).build()
}

async fn time_saving(world: &WorldUrl, row: i32) -> Result<Vec<Duration>> {
    let mut session = Session::join(world.clone(), Identity::default()).await?;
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
async fn time_deepest_undo(world: &WorldUrl) -> Result<Duration> {
    let mut session = Session::join(world.clone(), Identity::default()).await?;
    session.apply(Intent::Pause { paused: true }).await?;
    session.apply(Intent::Step { generations: HORIZON + fastrand::u32(..HORIZON) }).await?;
    session.apply(dot(90, 50)).await?;
    session.apply(Intent::Step { generations: HORIZON }).await?;
    let start = Instant::now();
    session.apply(Intent::Undo).await?;
    Ok(start.elapsed())
}

pub(crate) async fn jumps() -> Result<()> {
    let mut server = Server::without_limits()?;
    for (scene, edges, generations) in
        [("glider", "wrap", 1_000_000_000), ("gosper-gun", "endless", 1_000_000)]
    {
        let settings =
            json!({"scene": scene, "edges": edges, "width": 64, "height": 64, "paused": true});
        let id = server.create(settings, None).await?;
        let mut player = server.join(&id, &[]).await?;
        for intent in [Intent::Jump { generations }, Intent::Undo, Intent::Redo] {
            let start = Instant::now();
            player.apply(intent.clone()).await?;
            println!("{scene}, {intent:?}: {:.0?}", start.elapsed());
        }
        server.restart()?;
        let start = Instant::now();
        server.join(&id, &[]).await?;
        println!("{scene}, joining after a restart: {:.0?}", start.elapsed());
    }
    Ok(())
}
