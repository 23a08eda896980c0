//! What time and memory do when a job is made ten times as large.

use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use futures_util::{StreamExt, TryStreamExt, stream};
use lifepool_client::Session;
use lifepool_client::load;
use lifepool_client::protocol::{Intent, Paint};
use reqwest::Method;
use serde_json::json;

use crate::process::Server;
use crate::workloads::{soup, square};

/// A name, an amount and its unit.
type Cost = (&'static str, f64, &'static str);
type Costs = Vec<Cost>;

pub(crate) async fn run() -> Result<()> {
    compare("cells in a pattern", 1_600_000, pattern).await?;
    compare("strokes in a history", 5000, history).await?;
    compare("worlds", 500, worlds).await?;
    compare("players in a world", 500, players).await
}

async fn compare(what: &str, size: u32, job: impl AsyncFn(u32) -> Result<Costs>) -> Result<()> {
    println!("{size} and {} {what}", 10 * size);
    let (few, many) = (best_of_three(&job, size).await?, best_of_three(&job, 10 * size).await?);
    for ((name, few, unit), (_, many, _)) in few.into_iter().zip(many) {
        println!("  {name}: {few:.1} and {many:.1} {unit}, {:.1} times", many / few);
    }
    Ok(())
}

async fn best_of_three(job: &impl AsyncFn(u32) -> Result<Costs>, size: u32) -> Result<Costs> {
    let mut best = job(size).await?;
    for _ in 0..2 {
        best.iter_mut().zip(job(size).await?).for_each(|(best, it)| best.1 = best.1.min(it.1));
    }
    Ok(best)
}

async fn timed<T>(
    name: &'static str,
    costs: &mut Costs,
    work: impl Future<Output = Result<T>>,
) -> Result<T> {
    let start = Instant::now();
    let outcome = work.await;
    costs.push((name, start.elapsed().as_secs_f64() * 1e3, "ms"));
    outcome
}

fn memory(server: &Server, when_empty: u64) -> Cost {
    ("most memory", (server.process.peak_bytes() - when_empty) as f64 / 1e6, "MB")
}

fn start() -> Result<(Server, u64, Costs)> {
    let server = Server::without_limits()?;
    let when_empty = server.process.peak_bytes();
    Ok((server, when_empty, Costs::new()))
}

async fn pattern(cells: u32) -> Result<Costs> {
    let ((server, when_empty, mut costs), side) = (start()?, cells.isqrt());
    let rle = soup(square(side))?.scene().to_rle();
    let settings = json!({"width": side, "height": side, "rules": "life", "paused": true});
    let id = timed("upload", &mut costs, server.create(settings, Some(rle))).await?;
    timed("export", &mut costs, server.call(Method::GET, &format!("/{id}/cells"))).await?;
    costs.push(memory(&server, when_empty));
    Ok(costs)
}

async fn history(strokes: u32) -> Result<Costs> {
    let (mut server, when_empty, mut costs) = start()?;
    let id = server.create(json!({"scene": "commons", "paused": true}), None).await?;
    let mut session = server.join(&id, &[]).await?;
    let paint = async {
        for number in 0..strokes as i32 {
            let points = [[number % 192, number % 107], [number % 191, number % 103]];
            session.submit(Paint::builder().species(1).points(points).build()).await?;
            if number % 250 == 0 {
                session.submit(Intent::Step { generations: 50 }).await?;
                session.until(Session::is_saved).await?;
            }
        }
        Ok(session.until(Session::is_saved).await?)
    };
    timed("painting", &mut costs, paint).await?;
    timed("undo", &mut costs, async { Ok(session.apply(Intent::Undo).await?) }).await?;
    timed("its marks", &mut costs, server.call(Method::GET, &format!("/{id}/history"))).await?;
    costs.push(memory(&server, when_empty));
    server.restart()?;
    timed("loading", &mut costs, server.join(&id, &[])).await?;
    Ok(costs)
}

async fn worlds(count: u32) -> Result<Costs> {
    let (mut server, when_empty, mut costs) = start()?;
    let create = |_| server.create(json!({"scene": "commons", "paused": true}), None);
    let creating = stream::iter(0..count).map(create).buffer_unordered(16);
    timed("making them", &mut costs, creating.try_collect::<Vec<_>>()).await?;
    timed("the lobby", &mut costs, server.call(Method::GET, "")).await?;
    costs.push(memory(&server, when_empty));
    timed("a restart", &mut costs, async { server.restart() }).await?;
    Ok(costs)
}

async fn players(count: u32) -> Result<Costs> {
    // Paused, or it would include the frames for those who are in already.
    let (joining, ..) = crowd(count, true, Duration::ZERO).await?;
    let (_, watching, memory) = crowd(count, false, Duration::from_secs(4)).await?;
    Ok(vec![("joining", joining, "ms of CPU"), ("watching for 5 s", watching, "ms of CPU"), memory])
}

/// The server's CPU time until all are in, and from then on, and its memory.
async fn crowd(count: u32, paused: bool, span: Duration) -> Result<(f64, f64, Cost)> {
    let (server, when_empty, _) = start()?;
    let id = server.create(json!({"scene": "commons", "speed": 5, "paused": paused}), None).await?;
    let (cpu, mut joining) = (|| server.process.cpu_time().as_secs_f64() * 1e3, 0.0);
    let report = load::run(server.url(&id)?, [count, 0], span, || joining = cpu()).await?;
    ensure!((report.disconnects, report.desyncs) == (0, 0), "{}", json!(report));
    Ok((joining, cpu() - joining, memory(&server, when_empty)))
}
