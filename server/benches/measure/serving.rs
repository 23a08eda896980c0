//! Whether served worlds keep their speed.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::future::try_join_all;
use lifepool_client::protocol::limits::MAX_SPEED;
use lifepool_client::protocol::{Event, Intent};
use lifepool_client::{Session, Update};
use serde_json::json;

use crate::process::Server;
use crate::workloads::{self, a_cell_to_each_pixel, whole_world_on_screen};

const SPAN: Duration = Duration::from_secs(10);

pub(crate) struct Rates {
    pub(crate) generations: f64,
    pub(crate) frames: f64,
    pub(crate) bytes_a_frame: f64,
}

/// What a session sees each second, after a second to catch up.
pub(crate) async fn watch(session: &mut Session) -> Result<Rates> {
    let start = Instant::now();
    session.until(|_| start.elapsed() > Duration::from_secs(1)).await?;
    let (start, first) = (Instant::now(), session.replica().generation());
    let (mut frames, mut bytes) = (0.0, 0);
    while start.elapsed() < SPAN {
        let update = session.next().await?;
        ensure!(matches!(update, Update::Event(_)), "{update:?}");
        if let Update::Event(event @ Event::Frame(frame)) = &update {
            frames += f64::from(!frame.more);
            bytes += lifepool_client::protocol::encode(event).len();
        }
    }
    let (seconds, generations) =
        (start.elapsed().as_secs_f64(), session.replica().generation() - first);
    Ok(Rates {
        generations: generations as f64 / seconds,
        frames: frames / seconds,
        bytes_a_frame: bytes as f64 / frames,
    })
}

/// Full of surf already.
async fn full_tides(server: &Server, speed: u32) -> Result<String> {
    let mut world = workloads::tides(4096)?;
    (0..300).for_each(|_| _ = world.step());
    let settings = json!({"width": 4096, "height": 4096, "rules": "tides", "speed": speed});
    server.create(settings, Some(world.scene().to_rle())).await
}

pub(crate) async fn tides() -> Result<()> {
    let server = Server::without_limits()?;
    let id = full_tides(&server, 30).await?;
    for (view, window) in
        [("a cell to a pixel", a_cell_to_each_pixel()), ("all of it", whole_world_on_screen())]
    {
        let mut session = server.join(&id, &[window]).await?;
        for speed in [30, MAX_SPEED] {
            session.apply(Intent::Speed { speed }).await?;
            let Rates { generations, frames, bytes_a_frame } = watch(&mut session).await?;
            println!(
                "{view}, speed {speed}: {generations:.1} generations and {frames:.1} frames a second, of {:.0} KB",
                bytes_a_frame / 1e3
            );
        }
    }
    Ok(())
}

pub(crate) async fn neighbours() -> Result<()> {
    let (server, window) = (Server::without_limits()?, [whole_world_on_screen()]);
    let huge = full_tides(&server, MAX_SPEED).await?;
    let mut sessions = Vec::new();
    for _ in 0..500 {
        let id = server.create(json!({"scene": "commons", "speed": 15}), None).await?;
        sessions.push(server.join(&id, &window).await?);
    }
    sessions.push(server.join(&huge, &window).await?);
    let watched =
        sessions.into_iter().map(|mut it| tokio::spawn(async move { watch(&mut it).await }));
    let mut rates = try_join_all(watched).await?.into_iter().collect::<Result<Vec<_>>>()?;
    let huge = rates.pop().map_or(0.0, |rates| rates.generations);
    let least = |pick: fn(&Rates) -> f64| rates.iter().map(pick).fold(f64::MAX, f64::min);
    println!(
        "the slowest of 500 at speed 15: {:.1} generations and {:.1} frames a second; tides 4096²: {huge:.0}",
        least(|it| it.generations),
        least(|it| it.frames)
    );
    Ok(())
}
